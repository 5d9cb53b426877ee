"""Long work says how far it is, stops when its watcher raises, and gives the same answer in slices."""

import threading
from functools import partial
from importlib import import_module

import numpy as np
import pytest
from hypothesis import given

from tests import oracle
from tests.cases import cases, examples, growths, random_case, sample
from treeviz import progress
from treeviz.analysis.compare import cross_validate
from treeviz.analysis.leaderboard import Leaderboard
from treeviz.analysis.trials import mean_gains, seed_trees, spread_over_seeds, sweep
from treeviz.data.holdout import with_hold_out
from treeviz.data.load import load, load_rows
from treeviz.data.samples import SAMPLES
from treeviz.data.source import Source
from treeviz.experiment import grow_on, prune
from treeviz.homework.check import Checker
from treeviz.render.spreadsheet import predictions_csv
from treeviz.settings import Settings

GROWTH = Settings().growth
TRIALS = import_module("treeviz.pruning.random_trials")  # the package has a function of the same name


@pytest.fixture(scope="module")
def jobs():
    exam, sources = sample("exam"), SAMPLES["exam"].sources
    grown, trees = grow_on(exam, GROWTH), seed_trees(exam, Settings(), 4)
    homework = Source("tree.txt", str(grown.tree).encode())
    table, rows, _ = load_rows(exam.schema, sources[2])
    return {
        "reading": partial(load, *sources),
        "reading rows to predict": partial(load_rows, exam.schema, sources[2]),
        "growth": partial(grow_on, exam, GROWTH),
        "trials": partial(prune, grown, Settings(L=500)),
        "seeds": partial(seed_trees, sample("penguins"), Settings(), 4),
        "gains": partial(mean_gains, trees, [5], [1, 2]),
        "spread": partial(spread_over_seeds, trees, 200, 10),
        "sweep": partial(sweep, [grown], [(200, 10), (300, 10)], 0),
        "leaderboard": partial(Leaderboard.of, exam, Settings(), partial(grow_on, exam)),
        "search": partial(grow_on, exam, Settings("optimal", max_depth=5).growth),
        "folds": partial(cross_validate, with_hold_out(sample("iris"), 20, 0), [Settings()], 0),
        "homework": partial(Checker(exam, [GROWTH]).check_all, [homework]),
        "predictions": lambda: list(predictions_csv(grown.tree, table, rows, with_rules=True)),
    }


def test_each_job_reports_steadily_and_can_be_stopped(jobs, monkeypatch):
    monkeypatch.setattr("treeviz.learn.id3.PAUSE_AFTER", 2_000)
    monkeypatch.setattr("treeviz.learn.optimal.PAUSE_AFTER", 100_000)
    monkeypatch.setattr(TRIALS, "PAUSE_AFTER", 5_000)
    monkeypatch.setattr("treeviz.render.spreadsheet.CELLS_A_PIECE", 5_000)

    def stop_halfway(share):
        if share > 0.5:
            raise TimeoutError

    for name, job in jobs.items():
        heard = []
        with progress.watched_by(heard.append):
            job()
        steps = np.diff([0, *heard, 1])
        assert steps.min() > -1e-9 and steps.max() < 0.4, name
        with pytest.raises(TimeoutError), progress.watched_by(stop_halfway):
            job()


@examples(40)
@given(cases(), growths)
def test_growth_that_pauses_after_every_node_gives_the_same_tree(case, growth):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("treeviz.learn.id3.PAUSE_AFTER", 1)
        assert case.printed(**growth) == case.text(case.id3(**growth).grow())


def test_trials_and_routing_in_slices_give_the_same_tree(monkeypatch):
    monkeypatch.setattr(TRIALS, "PAUSE_AFTER", 50)
    monkeypatch.setattr("treeviz.learn.storage.ROWS_A_CALL", 7)
    case = random_case(11, 60, "bbbbb")
    for seed in range(5):
        expected = oracle.random_pruning(case.id3().grow(), case.validation, 40, 3, seed)
        assert str(prune(case.grown(), Settings(L=40, K=3, seed=seed)).pruned) == case.text(expected)


def test_a_stop_does_not_wait_for_columns_that_are_under_way():
    release, finished = threading.Event(), []
    reports = iter(range(2))  # the third raises, and comes while the first column is still being read

    def slow_column(number):
        release.wait(60)
        finished.append(number)

    with pytest.raises(StopIteration), progress.watched_by(lambda share: next(reports)):
        progress.each_on_threads(slow_column, range(20))
    assert not finished
    release.set()
