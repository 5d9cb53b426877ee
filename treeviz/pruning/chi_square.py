"""χ² pruning, as in Russell and Norvig's textbook."""

from dataclasses import dataclass

import numpy as np

from treeviz.compiled import Array
from treeviz.learn.tree import Tree, class_text
from treeviz.option import Option
from treeviz.pruning.explanation import Reason, Reasons, Table, digits, most_common
from treeviz.pruning.method import Evidence, Method
from treeviz.words import counted, shortened

MOST_TERMS = 6
MOST_CLASSES = 4


def chi_square(evidence: Evidence, significance: float) -> Array:
    """Bottom-up, a fork with only leaves below is cut unless it is significant. So one that is saves all above it."""
    tree = evidence.tree
    is_significant = evidence.remembered(pearson_tests).p_value < significance
    return np.flatnonzero(tree.is_fork & (tree.subtree_sums(is_significant) == 0))


def reasons(evidence: Evidence, significance: float) -> Reasons:
    tree, tests = evidence.tree, evidence.remembered(pearson_tests)
    cuts = chi_square(evidence, significance)

    def reason(fork: int) -> Reason:
        p_value = tests.p_value[fork]
        p = f"p = {digits(p_value, significance)}" if p_value else "p ≈ 0"
        level = digits(significance, significance)
        if p_value < significance:
            because = f"chance would seldom divide the classes so well: {p} is below {level}"
        elif fork in cuts:
            because = f"chance could well divide the classes like this: {p} is not below {level}"
        else:
            because = f"a significant fork stands below it, though its own {p} is not below {level}"
        table, terms = _observed_and_expected(tree, fork)
        working = [
            f"χ² = {terms} = {tests.statistic[fork]:,.3f}",
            f"With {counted(int(tests.freedom[fork]), 'degree')} of freedom, {p}",
        ]
        return Reason(fork in cuts, because, table, working)

    return reason


def _observed_and_expected(tree: Tree, fork: int) -> tuple[Table, str]:
    """The largest branches and classes, and the first terms of their sum."""
    children = np.array(tree.branches(fork))
    branches = children[most_common(tree.sizes[children])]
    labels = most_common(tree.counts[fork], MOST_CLASSES)
    observed = tree.counts[np.ix_(branches, labels)]
    expected = _expected(tree, tree.counts[:, labels].T, branches).T

    rows = []
    terms = []
    for branch, *cells in zip(branches.tolist(), observed, expected, strict=True):
        pairs = [(f"{count:,}", f"{due:,.2f}" if due >= 1 else digits(due)) for count, due in zip(*cells, strict=True)]
        condition = tree.condition(branch)
        name = f"{condition.operator.typeset} {shortened(condition.value_text, 16, condition.column.values)}"
        rows.append([name.removeprefix("= "), *(f"{count} ({due})" for count, due in pairs)])
        terms += [f"({count} − {due})²/{due}" for count, due in pairs]
    cell_count = np.count_nonzero(tree.sizes[children]) * np.count_nonzero(tree.counts[fork])
    terms = terms[:MOST_TERMS]
    if cell_count > len(terms):
        terms.append(f"{cell_count - len(terms):,} more")
    classes = [class_text(tree.schema, tree.schema.classes[label], 16) for label in labels]
    return Table(["Rows (expected)", *classes], rows), " + ".join(terms)


def rule(significance: float) -> str:
    return (
        "From the bottom up, cut a fork that has only leaves below, unless Pearson's χ² of its branches' training "
        f"counts has p < {significance:g}. Leave out empty branches and absent classes."
    )


_SIGNIFICANCE = Option(
    "Significance",
    "A fork stays if chance alone would divide the classes so well less often than this.",
    0.05,
    high=1,
    stops=(1e-9, 1e-6, 1e-5, 0.0001, 0.0002, 0.0005, 0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 1),
    is_whole=False,
)
CHI_SQUARE = Method(
    "Chi-square",
    "cut the forks that chance could explain",
    chi_square,
    {"significance": _SIGNIFICANCE},
    needs_validation=False,
    reasons=reasons,
    rule=rule,
)


@dataclass(frozen=True, eq=False)
class PearsonTests:
    """Of each fork's branch × class training counts, by node. Empty branches and absent classes do not count."""

    statistic: Array
    freedom: Array
    p_value: Array


def _expected(tree: Tree, counts: Array, children: Array) -> Array:
    """A class's rows in each branch, were the test unrelated to the class. The last axis of `counts` is by node."""
    parents = tree.parents[children]
    return counts[..., parents] * (tree.sizes[children] / tree.sizes[parents])


def pearson_tests(evidence: Evidence) -> PearsonTests:
    from scipy.special import chdtrc  # slow to import

    tree = evidence.tree
    children = 1 + np.flatnonzero(tree.sizes[1:])
    parents = tree.parents[children]
    statistic = np.zeros(tree.node_count)
    for counts in tree.counts.T:
        expected = _expected(tree, counts, children)
        deviations = (counts[children] - expected) ** 2 / np.where(expected, expected, 1)
        statistic += np.bincount(parents, deviations, tree.node_count)
    branches = np.bincount(parents, minlength=tree.node_count)
    freedom = np.maximum(branches - 1, 0) * (np.count_nonzero(tree.counts, axis=1) - 1)
    return PearsonTests(statistic, freedom, np.where(freedom > 0, chdtrc(np.maximum(freedom, 1), statistic), 1))
