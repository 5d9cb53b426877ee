"""The optimal tree, against a search of every tree and against STreeD."""

import random
import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests import oracle
from tests.cases import Case, examples, random_case, sample, seeds, shapes
from treeviz import TreeClassifier, progress
from treeviz.errors import TreevizError
from treeviz.experiment import grow_on
from treeviz.learn import optimal
from treeviz.learn.impurity import GREEDY
from treeviz.learn.optimal.tests import FEW_THRESHOLDS
from treeviz.settings import Settings

DEPTHS = {"ccnn": 2, "ncb": 3, "ccc": 3, "nn": 3, "bbbb": 5, "n": 4, "c": 4}
"""For each kind of table, as deep as the oracle can go."""


def errors(grown):
    return len(grown.dataset.train) - grown.correct(grown.tree)["train"]


@pytest.mark.parametrize("kinds", DEPTHS)
@examples(40)
@given(seeds, shapes, st.sampled_from([1, 2, 2, 2, 6]))
def test_it_is_the_tree_that_brute_force_finds(kinds, seed, shape, min_rows):
    rng = random.Random(seed)
    case = random_case(seed, rng.choice([1, 6, 20, 45, 140]), kinds, rng.randint(2, 4), rng.choice([0, 0.1]))
    depth, options = max(DEPTHS[kinds] - rng.choice([0, 0, 0, 1, 9]), 0), shape | {"min_rows": min_rows}
    fewest, leaves, tree = oracle.best_tree(case.id3(**options), case.train, depth)
    grown = case.grown(heuristic="optimal", max_depth=depth, **options)
    assert (errors(grown), grown.tree.leaves, str(grown.tree)) == (fewest, leaves, case.text(tree))
    assert not grown.tree.skips_thresholds


@pytest.mark.parametrize(("rows", "columns", "classes"), [(300, 12, 2), (700, 14, 3), (2_000, 10, 6)])
@pytest.mark.parametrize("depth", [2, 4, 5])
def test_it_makes_as_few_errors_as_streed(rows, columns, classes, depth):
    streed = pytest.importorskip("pystreed")
    rng = np.random.default_rng(rows)
    X = (rng.random((rows, columns)) < rng.uniform(0.1, 0.7, columns)).astype(int)
    y = np.where(rng.random(rows) < 0.3, rng.integers(classes, size=rows), X[:, :6].sum(axis=1) % classes)
    theirs = streed.STreeDClassifier(max_depth=depth)
    theirs.fit(X, y)
    ours = TreeClassifier("optimal", max_depth=depth).fit(X, y)
    assert (ours.predict(X) != y).sum() == (theirs.predict(X) != y).sum()
    assert ours.tree_.leaves <= theirs.get_n_leaves()


def test_xor_needs_four_leaves_where_greed_takes_sixteen():
    greedy, best = (grow_on(sample("xor"), Settings(name).growth) for name in ("information-gain", "optimal"))
    assert (greedy.tree.leaves, best.tree.leaves, errors(best)) == (16, 4, 0)


def test_the_depth_is_three_unless_it_is_set():
    assert grow_on(sample("exam"), Settings("optimal").growth).tree.depth == 3
    assert grow_on(sample("tennis"), Settings("optimal", max_depth=5_000).growth).tree.leaves == 5


def noisy_numbers(seed, rows=160):
    rng = random.Random(seed)
    cells = [[round(rng.gauss(0, 1), 3), rng.random(), rng.choice("abc")] for _ in range(rows)]
    train = [[None if rng.random() < 0.1 else x, y, c, (x * y > 0.2) != (rng.random() < 0.2)] for x, y, c in cells]
    return Case(train, numeric=(0, 1))


@examples(20)
@given(seeds, shapes, st.integers(1, 3))
def test_with_many_thresholds_it_says_so_and_no_greedy_tree_beats_it(seed, shape, depth):
    case = noisy_numbers(seed)
    best, *greedy = (case.grown(heuristic=name, max_depth=depth, **shape) for name in ("optimal", *GREEDY))
    assert best.tree.skips_thresholds and best.tree.with_cuts([0]).skips_thresholds
    assert (errors(best), best.tree.leaves) <= min((errors(each), each.tree.leaves) for each in greedy)
    assert (best.tree.predict(case.dataset.train) != case.dataset.train.labels).sum() == errors(best)


@pytest.mark.parametrize("thresholds", [FEW_THRESHOLDS, FEW_THRESHOLDS + 1])
def test_where_all_thresholds_stop_being_tried(thresholds):
    case = Case([[float(number), number % 3] for number in range(thresholds + 1)], numeric=(0,))
    assert case.grown(heuristic="optimal").tree.skips_thresholds == (thresholds > FEW_THRESHOLDS)


def test_the_order_of_the_rows_changes_nothing():
    case = noisy_numbers(1)
    assert case.printed(heuristic="optimal") == Case(case.train[::-1], case.numeric).printed(heuristic="optimal")


def test_pauses_and_a_forgetful_memo_change_nothing(monkeypatch):
    growth = Settings("optimal", max_depth=4).growth
    expected = str(grow_on(sample("exam"), growth).tree)
    monkeypatch.setattr(optimal, "PAUSE_AFTER", 1)
    monkeypatch.setattr(optimal, "MOST_REMEMBERED", 4)
    assert str(grow_on(sample("exam"), growth).tree) == expected


def test_a_search_that_is_too_large_is_refused_before_it_starts_with_a_depth_that_would_do(monkeypatch):
    monkeypatch.setattr(optimal, "MOST_STEPS", 10**8)
    case, heard = noisy_numbers(2), []
    with pytest.raises(TreevizError, match="depth 9 is too large") as refusal, progress.watched_by(heard.append):
        case.grown(heuristic="optimal", max_depth=9)
    assert max(heard) <= optimal.PREPARING
    depth = int(re.search("maximum depth to ([0-9]+)", str(refusal.value))[1])
    assert case.grown(heuristic="optimal", max_depth=depth).tree.depth == depth
    with pytest.raises(TreevizError, match="too large"):
        case.grown(heuristic="optimal", max_depth=depth + 1)


def test_balance_changes_the_classes_but_not_the_tests():
    case = noisy_numbers(3)
    plain, balanced = (case.grown(heuristic="optimal", balanced=each).tree for each in (False, True))
    assert balanced.is_balanced and list(map(plain.split, plain.forks)) == list(map(balanced.split, balanced.forks))
