"""Each method's reasons: they agree with its cuts, and their arithmetic with the oracle, SciPy and Quinlan."""

import copy
import re
from collections import Counter
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import chi2_contingency
from test_against_brute_force import accuracy, c45_errors, rebalanced

from tests import oracle
from tests.cases import Case, cases, examples, growths, sample, walk
from treeviz.experiment import grow_on, prune
from treeviz.pruning import METHODS
from treeviz.pruning.explanation import digits
from treeviz.settings import Settings

CHOICES = [
    *({"pruning": name} for name, method in METHODS.items() if method.reasons),
    {"pruning": "random", "L": 0},
    {"pruning": "cost-complexity", "alpha": 0.025},
    {"pruning": "size", "leaves": 4},
    {"pruning": "chi-square", "significance": 0.3},
]


def numbers(text):
    return [float(each.replace(",", "")) for each in re.findall(r"\d[\d,]*\.?\d*(?:e-\d+)?", text)]


def explained(case, growth, balanced=False, **settings):
    """The result, the oracle's full tree, and each of its forks in printed order with its number and training rows."""
    result = prune(case.grown(**growth, balanced=balanced), Settings(**settings))
    plain = case.id3(**growth).grow()
    plain = rebalanced(case, plain) if balanced else plain
    forks = [(node, rows, path) for node, rows, path in walk(plain, case.train) if node.branches]
    return result, plain, list(zip(result.full.forks.tolist(), forks, strict=True))


def reaching(rows, path):
    return [row for row in rows if row[-1] is not None and all(condition.holds(row) for condition in path)]


@pytest.mark.parametrize("choice", CHOICES, ids=str)
@examples(15)
@given(cases(), growths, st.booleans())
def test_the_reasons_and_the_sequence_give_the_methods_own_tree(choice, case, growth, balanced):
    result = prune(case.grown(**growth, balanced=balanced), Settings(**choice))
    reasons = {fork: result.reasons(fork) for fork in result.full.forks.tolist()}
    assert str(result.full.with_cuts(fork for fork, reason in reasons.items() if reason.is_cut)) == str(result.pruned)
    for reason in reasons.values():
        said = " ".join([reason.because, *reason.working])
        assert not re.search(r"\b(nan|inf)\b", said)
        assert not (balanced and re.search(r"\d (training |validation )?(row|error)", said)), said
    if sequence := result.sequence:
        trees = [result.full.with_cuts(sequence.cuts(step)) for step in range(len(sequence.leaves))]
        validation = result.grown.tallies["validation"]
        assert str(trees[sequence.chosen]) == str(result.pruned)
        assert sequence.leaves.tolist() == [tree.leaves for tree in trees]
        assert sequence.accuracies(validation).tolist() == [validation.accuracy(tree) for tree in trees]
        assert all(map(sequence.remark, range(len(trees))))


@examples(40)
@given(cases(), growths, st.booleans())
def test_reduced_error_compares_a_leaf_with_what_is_left_below(case, growth, balanced):
    result, _, forks = explained(case, growth, balanced, pruning="reduced-error")
    sizes = Counter(row[-1] for row in reaching(case.validation, []))

    def score(node, rows):
        right = [row[-1] for row in rows if oracle.predict(node, row) == row[-1]]
        return sum(Fraction(100, len(sizes) * sizes[label]) for label in right) if balanced else len(right)

    for fork, (node, _, path) in reversed(forks):
        reason, rows, leaf = result.reasons(fork), reaching(case.validation, path), oracle.Node(node.label)
        as_leaf, as_subtree = score(leaf, rows), score(node, rows)
        assert reason.is_cut == (as_leaf >= as_subtree)
        if rows:
            said = numbers(reason.because)
            assert [said[0], said[-1]] == pytest.approx([as_leaf, as_subtree], abs=5.1e-4)
            by_class = np.array([numbers(" ".join(line[1:])) for line in reason.table.rows])
            assert by_class.sum(axis=0).tolist() == [len(rows), oracle.correct(leaf, rows), oracle.correct(node, rows)]
        else:
            assert "no validation row" in reason.because
        if reason.is_cut:
            node.branches = []


@examples(40)
@given(cases(), growths)
def test_pessimistic_gives_c45s_estimates(case, growth):
    result, _, forks = explained(case, growth, pruning="pessimistic")

    def expected(node, rows):
        ends = [(end, there) for end, there, _ in walk(node, rows) if not end.branches]
        return sum(c45_errors(len(there) - oracle.correct(end, there), len(there), 0.25) for end, there in ends)

    for fork, (node, rows, _) in reversed(forks):
        reason = result.reasons(fork)
        as_leaf, as_subtree = expected(oracle.Node(node.label), rows), expected(node, rows)
        assert numbers(reason.because) == pytest.approx([as_leaf, as_subtree, oracle.leaves(node)], abs=5.1e-4)
        assert sum(float(line[-1]) for line in reason.table.rows) == pytest.approx(as_subtree, abs=5e-3)
        assert reason.is_cut == (as_leaf <= as_subtree + 1e-9)
        if reason.is_cut:
            node.branches = []


def test_quinlans_voting_example():
    case = Case([["n", "democrat"]] * 6 + [["y", "democrat"]] * 9 + [["u", "republican"]])
    reason = prune(case.grown(), Settings(pruning="pessimistic")).reasons(0)
    assert [line[1:4] for line in reason.table.rows] == [["6", "0", "0.206"], ["1", "0", "0.750"], ["9", "0", "0.143"]]
    assert reason.table.totals[-1][1:4] == ["16", "1", "0.157"]
    # The book multiplies rounded limits, and so has 2.512.
    assert reason.is_cut and numbers(reason.because)[:2] == pytest.approx([2.512, 3.273], abs=5e-3)


@examples(40)
@given(cases(), growths)
def test_chi_square_gives_scipys_figures(case, growth):
    result, _, forks = explained(case, growth, pruning="chi-square")
    for fork, (node, rows, _) in forks:
        parts = [Counter(row[-1] for row in rows if condition.holds(row)) for condition, _ in node.branches]
        observed = [[part[label] for label in sorted({row[-1] for row in rows})] for part in parts if part]
        test, reason = chi2_contingency(observed, correction=False), result.reasons(fork)
        cells = np.array([[numbers(cell) for cell in line[1:]] for line in reason.table.rows])
        assert cells[..., 0].tolist() == observed
        assert cells[..., 1] == pytest.approx(test.expected_freq, abs=5.1e-3)
        assert numbers(reason.working[0])[-1] == pytest.approx(test.statistic, abs=5.1e-4)
        assert numbers(reason.working[1]) == pytest.approx([test.dof, test.pvalue], rel=5.1e-3)
        assert ("stands below it" in reason.because) == (test.pvalue >= 0.05 and not reason.is_cut)


@examples(40)
@given(cases(), growths, st.booleans())
def test_cost_complexity_gives_each_links_alpha(case, growth, balanced):
    result, plain, forks = explained(case, growth, balanced, pruning="cost-complexity")
    number_of = {node: fork for fork, (node, _, _) in forks}

    def strength(node):
        before, leaves, branches = accuracy(plain, case.train, balanced), oracle.leaves(node), node.branches
        node.branches = []
        after = accuracy(plain, case.train, balanced)
        node.branches = branches
        return (before - after) / (leaves - 1)

    step = 0
    while strengths := {node: strength(node) for node in oracle.forks(plain)}:
        step += 1
        alpha = min(strengths.values())
        for node in strengths:
            if strengths[node] == alpha:
                node.branches = []
        assert result.sequence.values[step] == pytest.approx(alpha)
        for node in strengths.keys() - set(oracle.forks(plain)):
            reason = result.reasons(number_of[node])
            assert numbers(reason.because)[:2] == pytest.approx([step, alpha], rel=5.1e-3)
            assert ("the weakest link" in reason.because) == (strengths[node] == alpha)
            subtree, leaf, whole, added, own = numbers(reason.working[-1])
            assert own == pytest.approx(strengths[node], rel=5.1e-3)
            assert (subtree - leaf) / whole / added == pytest.approx(strengths[node], abs=2e-5)


@examples(40)
@given(cases(), growths, st.integers(1, 8))
def test_size_says_what_a_fork_saves_and_costs(case, growth, leaves):
    result, _, forks = explained(case, growth, pruning="size", leaves=leaves)
    for fork, (node, rows, _) in reversed(forks):
        reason = result.reasons(fork)
        saved = oracle.correct(node, rows) - oracle.correct(oracle.Node(node.label), rows)
        assert numbers(reason.because) == [leaves, saved, oracle.leaves(node) - 1]
        if reason.step:
            assert result.full.with_cuts(result.sequence.cuts(reason.step)).is_fork[fork]
        if not result.pruned.is_fork[fork]:
            node.branches = []


@examples(25)
@given(cases(), growths)
def test_random_names_the_winning_trial(case, growth):
    result, plain, forks = explained(case, growth, L=20, K=3, seed=1)
    trees = [copy.deepcopy(plain), *(oracle.random_trial(plain, 3, 1, trial) for trial in range(20))]
    winner = int(np.argmax([oracle.correct(tree, case.validation) for tree in trees]))
    for fork, _ in forks:
        reason = result.reasons(fork)
        assert (f"trial, {winner} of 20" if winner else "none of 20 trials") in reason.because
        assert ("drew it" in reason.because) == result.pruned.cut[fork]


def test_a_method_that_could_not_run_gives_no_reasons():
    result = prune(grow_on(sample("tennis"), Settings().growth), Settings(pruning="size"))
    assert (result.reasons, result.sequence) == (None, None)


@pytest.mark.parametrize(
    ("number", "beside", "text"),
    [(0.0499996, 0.05, "0.0499996"), (0.04996, None, "0.05"), (0.05, 0.05, "0.05"), (1 / 30, 0.0333, "0.03333")],
)
def test_rounding_never_hides_which_side_a_figure_is_on(number, beside, text):
    assert digits(number, beside) == text


def test_the_methods_all_differ_on_the_small_sample_and_reduced_error_finds_its_rule():
    grown = grow_on(sample("late"), Settings().growth)
    trees = {name: prune(grown, Settings(pruning=name)).pruned for name in METHODS}
    assert len(set(map(str, trees.values()))) == len(METHODS)
    assert [tree.leaves for tree in trees.values()] == [5, 4, 2, 6, 3, 5, 9]
    assert [*map(grown.tree.attribute_name, trees["reduced-error"].forks)] == ["Alarm", "Weather", "Travel"]
