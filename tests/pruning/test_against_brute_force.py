"""The deterministic methods, against a search of every subtree."""

import math
import random
from collections import Counter
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from scipy.stats import chi2_contingency
from sklearn.metrics import balanced_accuracy_score

from tests import oracle
from tests.cases import Case, cases, examples, growths, walk
from treeviz.experiment import prune
from treeviz.pruning import METHODS
from treeviz.pruning.cost_complexity import weakest_links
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
    rounds = weakest_links(grown.evidence).rounds
    members = [str(grown.tree.with_cuts(rounds <= last)) for last in range(rounds.max() + 1)]
    assert members == list(map(case.text, sequence))
    assert pruned(case, "cost-complexity", **growth) == case.text(best_on_validation(case, sequence))


DEVIATES = {0.25: 0.6925, 0.01: 2.33, 0.075: 1.465, 0.4: 0.25}


def c45_errors(errors, rows, confidence):
    """The errors that C4.5 expects of a leaf: the p at which errors + ½ lies z deviations below rows·p."""
    if errors == 0:
        return rows and rows * (1 - confidence ** (1 / rows))
    z = DEVIATES[confidence]
    a, b, c = rows + z**2, -2 * (errors + 0.5) - z**2, (errors + 0.5) ** 2 / rows
    return rows * (-b + math.sqrt(b * b - 4 * a * c)) / (2 * a)


@examples(80)
@given(cases(30), growths, st.sampled_from(list(DEVIATES)))
def test_pessimistic_is_the_subtree_with_the_fewest_expected_errors(case, growth, confidence):
    def expected(tree):
        ends = [(node, rows) for node, rows, _ in walk(tree, case.train) if not node.branches]
        errors = sum(c45_errors(len(rows) - oracle.correct(node, rows), len(rows), confidence) for node, rows in ends)
        return round(errors, 9), len(ends)

    found = prune(case.grown(**growth), Settings(pruning="pessimistic", confidence=confidence)).pruned
    assert str(found) == case.text(min(all_prunings(case, growth), key=expected))


@pytest.mark.parametrize(("errors", "rows", "limit"), [(0, 6, 0.206), (0, 9, 0.143), (0, 1, 0.75), (1, 16, 0.157)])
def test_quinlans_upper_limits(errors, rows, limit):
    assert upper_error_rate(np.array(errors), np.array(rows), 0.25) == pytest.approx(limit, abs=5e-4)


def test_quinlans_voting_subtree_becomes_a_leaf():
    case = Case([["n", "democrat"]] * 6 + [["y", "democrat"]] * 9 + [["u", "republican"]])
    assert case.grown().tree.leaves == 3
    assert pruned(case, "pessimistic") == "democrat"


def rebalanced(case, tree):
    """The oracle's tree, each node with the class that has the largest share of its own rows there."""
    sizes = Counter(row[-1] for row in case.train)
    for node, rows, _ in walk(tree, case.train):
        if rows:
            here = Counter(row[-1] for row in rows)
            node.label = max(sorted(sizes), key=lambda label: Fraction(here[label], sizes[label]))
        for _, child in node.branches:
            child.label = node.label
    return tree


def prunings(case, growth, balanced):
    plain = case.id3(**growth).grow()
    assume(len(oracle.forks(plain)) <= 10)
    return subtrees(rebalanced(case, plain) if balanced else plain)


def recalls(tree, rows, balanced):
    """For each group of rows that counts equally, the share that a tree gets right, and its size."""
    groups = {}
    for row in rows:
        if row[-1] is not None:
            groups.setdefault(row[-1] if balanced else None, []).append(row)
    return [(Fraction(oracle.correct(tree, group), len(group)), len(group)) for group in groups.values()]


def accuracy(tree, rows, balanced):
    shares = [share for share, _ in recalls(tree, rows, balanced)]
    return sum(shares) / len(shares)


@examples(60)
@given(cases(30), growths, st.booleans())
def test_size_is_the_best_subtree_with_at_most_so_many_leaves(case, growth, balanced):
    scores = {
        case.text(tree): (accuracy(tree, case.train, balanced), -oracle.leaves(tree))
        for tree in prunings(case, growth, balanced)
    }
    grown = case.grown(**growth, balanced=balanced)
    for leaves in [*range(1, grown.tree.leaves + 1), 256]:
        found = prune(grown, Settings(pruning="size", leaves=leaves)).pruned
        assert scores[str(found)] == max(score for score in scores.values() if -score[1] <= leaves)


@examples(60)
@given(cases(30), growths, st.booleans())
def test_size_unset_is_the_smallest_within_one_standard_error(case, growth, balanced):
    by_text = {case.text(tree): tree for tree in prunings(case, growth, balanced)}
    grown = case.grown(**growth, balanced=balanced)
    sizes = range(1, grown.tree.leaves + 1)
    members = [by_text[str(prune(grown, Settings(pruning="size", leaves=leaves)).pruned)] for leaves in sizes]
    best = recalls(max(members, key=lambda tree: accuracy(tree, case.validation, balanced)), case.validation, balanced)
    least = (sum(share for share, _ in best) - math.sqrt(sum(p * (1 - p) / rows for p, rows in best))) / len(best)
    chosen = next(tree for tree in members if accuracy(tree, case.validation, balanced) >= least - 1e-9)
    assert str(prune(grown, Settings(pruning="size")).pruned) == case.text(chosen)


def test_size_keeps_to_its_limit_in_a_large_tree():
    rows = [[float(number), number // 4 % 2] for number in range(2_000)]
    grown = Case(rows, (0,)).grown()
    for leaves in (2, 255, 256):
        found = prune(grown, Settings(pruning="size", leaves=leaves))
        assert (found.pruned.leaves, found.note) == (leaves - leaves % 2, "")
        assert grown.correct(found.pruned)["train"] == 1_000 + 4 * (leaves // 2)


@examples(60)
@given(cases(30), growths, st.booleans(), st.sampled_from(["0", "0.01", "0.025", "0.05", "0.1", "0.2", "1"]))
def test_alpha_gives_the_smallest_subtree_of_least_cost(case, growth, balanced, alpha):
    def cost(tree):
        return -accuracy(tree, case.train, balanced) + Fraction(alpha) * oracle.leaves(tree), oracle.leaves(tree)

    found = prune(case.grown(**growth, balanced=balanced), Settings(pruning="cost-complexity", alpha=float(alpha)))
    assert str(found.pruned) == case.text(min(prunings(case, growth, balanced), key=cost))


@examples(60)
@given(cases(60), growths, st.sampled_from([0.01, 0.05, 0.3, 0.9]))
def test_chi_square_cuts_from_the_bottom_what_scipy_finds_insignificant(case, growth, significance):
    plain = case.id3(**growth).grow()
    for node, rows, _ in reversed(list(walk(plain, case.train))):
        if node.branches and not any(child.branches for _, child in node.branches):
            parts = [Counter(row[-1] for row in rows if condition.holds(row)) for condition, _ in node.branches]
            table = [[part[label] for label in {row[-1] for row in rows}] for part in parts if part]
            if chi2_contingency(table, correction=False).pvalue >= significance:
                node.branches = []
    found = prune(case.grown(**growth), Settings(pruning="chi-square", significance=significance))
    assert str(found.pruned) == case.text(plain)


@pytest.mark.filterwarnings("ignore:y_pred contains classes", "ignore:A single label")
@examples(60)
@given(cases(30), growths)
def test_balanced_reduced_error_is_best_by_scikit_learns_balanced_accuracy(case, growth):
    trees = prunings(case, growth, balanced=True)
    best = max(trees, key=lambda tree: (accuracy(tree, case.validation, True), -oracle.leaves(tree)))
    grown = case.grown(**growth, balanced=True)
    found = prune(grown, Settings(pruning="reduced-error")).pruned
    assert str(found) == case.text(best)
    test = grown.dataset.test
    labelled = test.take(test.labels >= 0)
    predictions = found.predict(labelled)
    assert grown.accuracy(found)["test"] == pytest.approx(balanced_accuracy_score(labelled.labels, predictions))
    assert grown.correct(found)["test"] == np.count_nonzero(predictions == labelled.labels)


@pytest.mark.parametrize("method", METHODS)
def test_balance_changes_nothing_where_the_classes_are_of_one_size(method):
    rng = random.Random(0)
    train, validation = (
        [[rng.random() + label / 2, rng.choice("abc"), label] for label in [0, 1, 2] * 40] for _ in "tv"
    )
    case = Case(train, (0,), validation)
    plain, balanced = (prune(case.grown(balanced=each), Settings(pruning=method)) for each in (False, True))
    assert str(plain.pruned) == str(balanced.pruned)


def test_balanced_scores_hold_where_the_classes_sizes_have_no_small_multiple():
    rng = random.Random(1)
    labels = [label for label, size in enumerate([1009, 1013, 1019, 1021, 1031, 7]) for _ in range(size)]
    rows = [[float(rng.randrange(20) + 2 * label), label] for label in labels]
    grown = Case(rows, (0,), rows).grown(balanced=True)
    for method in METHODS:
        tree = prune(grown, Settings(pruning=method)).pruned
        expected = balanced_accuracy_score(labels, tree.predict(grown.dataset.train))
        assert grown.accuracy(tree)["validation"] == pytest.approx(expected, abs=1e-7)
