"""The deterministic methods, against a search of every subtree."""

import math
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from hypothesis import assume, given

from tests import oracle
from tests.cases import Case, cases, examples, growths, walk
from treeviz.experiment import prune
from treeviz.pruning.cost_complexity import weakest_link_rounds
from treeviz.pruning.pessimistic import upper_error_rate
from treeviz.settings import Settings


def subtrees(node):
    found = [oracle.Node(node.label)]
    if node.branches:
        conditions, children = zip(*node.branches, strict=True)
        for below in product(*map(subtrees, children)):
            found.append(oracle.Node(node.label, list(zip(conditions, below, strict=True))))
    return found


def all_prunings(case, growth):
    plain = case.id3(**growth).grow()
    assume(len(oracle.forks(plain)) <= 12)
    return subtrees(plain)


def pruned(case, method, **growth):
    return str(prune(case.grown(**growth), Settings(pruning=method)).pruned)


def best_on_validation(case, trees):
    return max(trees, key=lambda tree: (oracle.correct(tree, case.validation), -oracle.leaves(tree)))


@examples(80)
@given(cases(30), growths)
def test_reduced_error_is_the_smallest_best_subtree(case, growth):
    assert pruned(case, "reduced-error", **growth) == case.text(best_on_validation(case, all_prunings(case, growth)))


def cart_sequence(case, trees):
    """The full tree, then the smallest minimiser of errors + α·leaves for every α from 0 up."""
    costs = {tree: (len(case.train) - oracle.correct(tree, case.train), oracle.leaves(tree)) for tree in trees}
    points = set(costs.values())
    alphas = {Fraction(e2 - e1, l1 - l2) for e1, l1 in points for e2, l2 in points if l1 > l2 and e2 >= e1}
    winners = [min(points, key=lambda p: (p[0] + alpha * p[1], p[1])) for alpha in sorted({0, *alphas})]
    with_cost = {cost: tree for tree, cost in costs.items()}
    return list(dict.fromkeys([max(trees, key=oracle.leaves), *(with_cost[winner] for winner in winners)]))


@examples(80)
@given(cases(30), growths)
def test_cost_complexity_picks_the_best_of_carts_sequence(case, growth):
    sequence, grown = cart_sequence(case, all_prunings(case, growth)), case.grown(**growth)
    rounds = weakest_link_rounds(grown.tallies["train"])
    members = [str(grown.tree.with_cuts(rounds <= last)) for last in range(rounds.max() + 1)]
    assert members == list(map(case.text, sequence))
    assert pruned(case, "cost-complexity", **growth) == case.text(best_on_validation(case, sequence))


def c45_errors(errors, rows):
    """The errors that C4.5 expects of a leaf: the p at which errors + ½ lies 0.6925 deviations below rows·p."""
    if errors == 0:
        return rows and rows * (1 - 0.25 ** (1 / rows))
    a, b, c = rows + 0.6925**2, -2 * (errors + 0.5) - 0.6925**2, (errors + 0.5) ** 2 / rows
    return rows * (-b + math.sqrt(b * b - 4 * a * c)) / (2 * a)


@examples(80)
@given(cases(30), growths)
def test_pessimistic_is_the_subtree_with_the_fewest_expected_errors(case, growth):
    def expected(tree):
        ends = [(node, rows) for node, rows, _ in walk(tree, case.train) if not node.branches]
        errors = sum(c45_errors(len(rows) - oracle.correct(node, rows), len(rows)) for node, rows in ends)
        return round(errors, 9), len(ends)

    assert pruned(case, "pessimistic", **growth) == case.text(min(all_prunings(case, growth), key=expected))


@pytest.mark.parametrize(("errors", "rows", "limit"), [(0, 6, 0.206), (0, 9, 0.143), (0, 1, 0.75), (1, 16, 0.157)])
def test_quinlans_upper_limits(errors, rows, limit):
    assert upper_error_rate(np.array(errors), np.array(rows)) == pytest.approx(limit, abs=5e-4)


def test_quinlans_voting_subtree_becomes_a_leaf():
    case = Case([["n", "democrat"]] * 6 + [["y", "democrat"]] * 9 + [["u", "republican"]])
    assert case.grown().tree.leaves == 3
    assert pruned(case, "pessimistic") == "democrat"
