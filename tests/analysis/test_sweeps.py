"""Each curve against trees that the plain oracle grows afresh."""

from dataclasses import replace
from functools import partial

import numpy as np
import pytest
from hypothesis import given

from tests import oracle
from tests.cases import Case, cases, examples, growths, random_case
from treeviz.analysis import sweeps
from treeviz.experiment import grow_on
from treeviz.settings import Settings


def swept(over, case, seed=0, **options):
    return sweeps.SWEEPS[over](case.dataset, Settings(**options).growth, seed, partial(grow_on, case.dataset))


def figures(case, tree):
    labelled = {name: [row for row in rows if row[-1] is not None] for name, rows in case.sets.items()}
    return [oracle.leaves(tree), *(oracle.correct(tree, rows) / len(rows) for rows in labelled.values())]


def found(sweep, place, sample=0):
    return [sweep.leaves[place, sample], *(shares[place, sample] for shares in sweep.accuracy.values())]


@pytest.mark.parametrize("over", ["max-depth", "min-rows"])
@examples(25)
@given(cases(), growths)
def test_a_limit_gives_the_tree_that_is_grown_under_it(over, case, options):
    sweep = swept(over, case, **options)
    for place, value in enumerate(sweep.values):
        tree = case.id3(**options, **{over.replace("-", "_"): value}).grow()
        assert found(sweep, place) == pytest.approx(figures(case, tree))
    assert sorted(sweep.leaves[[0, -1], 0]) == [1, oracle.leaves(case.id3(**options).grow())]


@pytest.mark.parametrize("over", ["max-depth", "min-rows"])
def test_an_optimal_tree_is_searched_for_again_under_each_limit(over):
    case = random_case(3, rows=30, kinds="ccc", gaps=0)
    sweep = swept(over, case, heuristic="optimal", max_depth=2)
    for place, value in enumerate(sweep.values):
        limits = {"max_depth": 2} | {over.replace("-", "_"): value}
        errors, leaves, _ = oracle.best_tree(case.id3(**limits), case.train, limits["max_depth"])
        assert found(sweep, place)[:2] == pytest.approx([leaves, 1 - errors / 30])


def prunings(node, rows):
    """For each number of leaves, the most training rows that a pruning gets right."""
    best = {0: 0} if node.branches else {}
    for condition, child in node.branches:
        below, above, best = prunings(child, [row for row in rows if condition.holds(row)]), best, {}
        for ours in above:
            for theirs in below:
                best[ours + theirs] = max(best.get(ours + theirs, 0), above[ours] + below[theirs])
    return best | {1: sum(row[-1] == node.label for row in rows)}


@examples(25)
@given(cases(), growths)
def test_each_size_has_the_pruning_with_the_fewest_training_errors(case, options):
    best = prunings(case.id3(**options).grow(), case.train)
    sweep = swept("leaves", case, **options)
    assert sweep.mean("train") == pytest.approx([best[leaves] / len(case.train) for leaves in sweep.values])
    assert sweep.values[-1] == max(best)


@pytest.mark.parametrize("seed", range(4))
def test_the_learning_curve_has_the_trees_of_its_samples(seed):
    case = random_case(seed, rows=60)
    sweep = swept("rows", case, seed, heuristic="gain-ratio")
    assert sweep.values == [2, 3, 6, 12, 18, 24, 30, 36, 48, 60]
    for number in range(sweeps.SAMPLES):
        order = sweeps.shuffled(case.dataset, seed, number)
        assert sorted(order) == list(range(60))
        for place, size in enumerate(sweep.values):
            sample = replace(case, train=[case.train[row] for row in order[:size]])
            assert found(sweep, place, number) == pytest.approx(
                figures(sample, sample.id3(heuristic="gain-ratio").grow())
            )
    record, shares = sweeps.records("rows", [sweep])[3], 100 * sweep.accuracy["test"][3]
    assert [record["test min"], record["test"], record["test max"]] == pytest.approx(
        [shares.min(), shares.mean(), shares.max()], abs=0.006
    )


def test_the_learning_curve_depends_on_the_seed_and_not_on_the_order_of_the_rows():
    case = random_case(1, rows=60)
    backwards = Case(case.train[::-1], case.numeric, case.validation, case.test)
    ours, theirs, other = (swept("rows", *each).accuracy["test"] for each in [(case, 0), (backwards, 0), (case, 1)])
    assert np.array_equal(ours, theirs) and not np.array_equal(ours, other)
