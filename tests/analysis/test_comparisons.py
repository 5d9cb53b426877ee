"""The leaderboard, the disagreement, cross-validation and the first difference."""

from collections import Counter
from dataclasses import replace
from functools import cache, partial
from itertools import product

import numpy as np
import pytest
from hypothesis import given

from tests import oracle
from tests.cases import Case, cases, examples, growths, random_case, sample
from treeviz.analysis import compare
from treeviz.analysis.compare import FOLDS, REPEATS, Disagreement, cross_validate, first_difference
from treeviz.analysis.leaderboard import Leaderboard
from treeviz.experiment import grow_on, run
from treeviz.learn.id3 import BRANCHINGS
from treeviz.learn.impurity import DISTINCT
from treeviz.pruning import METHODS
from treeviz.settings import Settings


def ranked(dataset):
    return Leaderboard.of(dataset, Settings(), cache(partial(grow_on, dataset))).entries


def test_the_leaderboard_ranks_every_contender_by_validation_then_size():
    dataset = random_case(2, 120, "cccn").dataset
    entries = ranked(dataset)
    contenders = [(entry.settings.heuristic, entry.settings.branching, entry.settings.pruning) for entry in entries]
    assert sorted(contenders) == sorted(product([*DISTINCT, "optimal"], BRANCHINGS, METHODS))
    trees = [run(dataset, entry.settings).pruned for entry in entries]
    keys = [(-(tree.predict(dataset.validation) == dataset.validation.labels).sum(), tree.leaves) for tree in trees]
    rows = dataset.validation.labelled
    assert keys == sorted(keys) == [(-round(rows * entry.accuracy["validation"]), entry.leaves) for entry in entries]


def test_shuffling_the_test_labels_changes_no_ranking():
    exam = sample("exam")
    labels = np.random.default_rng(0).permutation(exam.test.labels)
    before, after = ranked(exam), ranked(replace(exam, test=replace(exam.test, labels=labels)))
    assert [(entry.settings, entry.leaves) for entry in before] == [(entry.settings, entry.leaves) for entry in after]
    assert before[0].accuracy["test"] > after[0].accuracy["test"]


@examples(20)
@given(cases(), growths, growths)
def test_a_duel_counts_the_rows_that_only_one_tree_gets_right(case, first, second):
    trees = [case.id3(**growth).grow() for growth in (first, second)]
    labelled = [row for row in case.test if row[-1] is not None]
    outcomes = Counter(tuple(oracle.predict(tree, row) == row[-1] for tree in trees) for row in labelled)
    found = Disagreement.between(*(run(case.dataset, Settings(pruning="none", **growth)) for growth in (first, second)))
    assert (found.only_first, found.only_second) == (outcomes[True, False], outcomes[False, True])
    assert found.rows == len(labelled)


@pytest.mark.parametrize("method", METHODS)
def test_cross_validation_prunes_only_inside_the_training_fold(method, monkeypatch):
    def numbered(start, count):
        return [[float(number), number % 7 % 3] for number in range(start, start + count)]

    results = []

    def recorded(dataset, settings):
        results.append(run(dataset, settings))
        return results[-1]

    monkeypatch.setattr(compare, "run", recorded)
    case = Case(numbered(0, 43), (0,), numbered(100, 9), numbered(200, 9))
    accuracies = cross_validate(case.dataset, [Settings(pruning=method)], seed=0)

    assert len(accuracies) == REPEATS * FOLDS
    tested = Counter()
    for [accuracy], result in zip(accuracies, results, strict=True):
        train, validation, test = (rows.numbers[:, 0].tolist() for rows in result.dataset.sets.values())
        assert sorted(train + validation + test) == list(range(43))
        assert bool(validation) == METHODS[method].needs_validation
        assert accuracy == np.mean(result.pruned.predict(result.dataset.test) == result.dataset.test.labels)
        tested.update(test)
    assert tested == dict.fromkeys(range(43), REPEATS)


def test_cross_validation_ignores_row_order_and_survives_rare_classes():
    case = random_case(4, 2 * FOLDS, classes=4)
    tables = [
        cross_validate(each.dataset, [Settings()], 1).tolist() for each in (case, replace(case, train=case.train[::-1]))
    ]
    assert tables[0] == tables[1]


@examples(80)
@given(cases(), growths, growths)
def test_the_first_difference_is_the_shallowest_then_leftmost(case, first, second):
    second |= {"branching": first["branching"]}
    results = [run(case.dataset, Settings(L=2, K=2, **growth)) for growth in (first, second)]

    def tests_by_path(tree):
        nodes = sorted(tree.order.tolist(), key=lambda node: tree.depths[node])
        return {tuple(tree.conditions(node)): list(map(tree.condition, tree.children(node))) for node in nodes}

    ours, theirs = (tests_by_path(result.pruned) for result in results)
    difference = first_difference(*results)
    if str(results[0].pruned) == str(results[1].pruned):
        assert difference is None
    else:
        expected = next(path for path in ours if ours[path] != theirs[path])
        for result, node in zip(results, difference.nodes, strict=True):
            assert tuple(result.pruned.conditions(node)) == expected


def reasons(dataset, first, second):
    found = first_difference(*(run(dataset, Settings(**{"pruning": "none"} | options)) for options in (first, second)))
    return found and found.reasons


def test_each_tree_says_why_it_differs():
    restaurant = sample("restaurant")
    first, last = reasons(restaurant, {}, {"ties": "last"})
    assert "ties with it, but does not come first" in first and "does not come last" in last
    assert "growth stopped" in reasons(restaurant, {}, {"max_depth": 1})[1]
    assert "pessimistic pruning cut its fork" in reasons(restaurant, {}, {"pruning": "pessimistic"})[1]
    assert "in 3 branches" in reasons(restaurant, {}, {"branching": "one-vs-rest"})[0]


def test_two_heuristics_that_cut_one_attribute_differently_say_so():
    case = next(
        case
        for case in (random_case(seed, kinds="n", gaps=0) for seed in range(200))
        if len({case.printed(heuristic=name).split(" :")[0] for name in DISTINCT[:2]}) > 1
    )
    first, second = reasons(case.dataset, {}, {"heuristic": "variance-impurity"})
    assert "best threshold by entropy" in first and "best threshold by variance impurity" in second


def test_two_values_branch_alike_either_way():
    assert reasons(sample("exam"), {}, {"branching": "one-vs-rest"}) is None
