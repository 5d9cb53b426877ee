"""What any pruning method must do."""

import random
from dataclasses import replace

import pytest
from hypothesis import given

from tests.cases import Case, cases, examples, growths, random_case, seeds
from treeviz.experiment import prune, run
from treeviz.pruning import METHODS
from treeviz.settings import Settings

pytestmark = pytest.mark.parametrize("method", METHODS)


@examples(25)
@given(cases(), growths)
def test_it_only_cuts_forks_and_stays_under_the_ceiling(method, case, growth):
    grown = case.grown(**growth)
    before = str(grown.tree)
    pruned, ceiling = (prune(grown, Settings(pruning=name)).pruned for name in (method, "reduced-error"))
    assert pruned.full is grown.tree and str(grown.tree) == before
    assert all(pruned.label(cut) == grown.tree.counts[cut].argmax() for cut in pruned.cuts)
    full, ours, most = (grown.correct(tree)["validation"] for tree in (grown.tree, pruned, ceiling))
    assert ours <= most
    assert ours >= full or not METHODS[method].needs_validation or method == "size"


@examples(15)
@given(cases(), seeds)
def test_test_labels_and_row_order_change_nothing(method, case, seed):
    rng, settings = random.Random(seed), Settings(pruning=method, seed=seed)
    labels = rng.sample([row[-1] for row in case.test], len(case.test))
    other = replace(
        case,
        train=case.train[::-1],
        validation=case.validation[::-1],
        test=[[*row[:-1], label] for row, label in zip(case.test, labels, strict=True)],
    )
    assert str(run(other.dataset, settings).pruned) == str(run(case.dataset, settings).pruned)


def test_without_validation_rows(method):
    case, settings = random_case(3), Settings(pruning=method)
    result = run(replace(case, validation=[]).dataset, settings)
    if METHODS[method].needs_validation:
        assert result.pruned.size == result.full.size and "needs validation rows" in result.note
    else:
        assert str(result.pruned) == str(run(case.dataset, settings).pruned) and not result.note


def test_a_one_leaf_tree(method):
    case = Case([["x", "yes"]], validation=[["x", "no"]])
    assert str(run(case.dataset, Settings(pruning=method)).pruned) == "yes"


def test_a_tree_deeper_than_python_can_recurse(method):
    rows = [[float(number), number % 2] for number in range(1_500)]
    result = run(Case(rows, (0,), validation=rows).dataset, Settings(pruning=method))
    assert (
        result.grown.correct(result.pruned)["train"] == len(rows)
        or not METHODS[method].needs_validation
        or method == "size"
    )
    assert result.pruned.leaves == len(result.pruned.forks) + 1
