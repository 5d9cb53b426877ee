"""χ² pruning, as in Russell and Norvig's textbook."""

from dataclasses import dataclass

import numpy as np

from treeviz.compiled import Array
from treeviz.option import Option
from treeviz.pruning.method import Evidence, Method


def chi_square(evidence: Evidence, significance: float) -> Array:
    """Bottom-up, a fork with only leaves below is cut unless it is significant. So one that is saves all above it."""
    tree = evidence.tree
    is_significant = evidence.remembered(pearson_tests).p_value < significance
    return np.flatnonzero(tree.is_fork & (tree.subtree_sums(is_significant) == 0))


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
)


@dataclass(frozen=True, eq=False)
class PearsonTests:
    """Of each fork's branch × class training counts, by node. Empty branches and absent classes do not count."""

    statistic: Array
    freedom: Array
    p_value: Array


def pearson_tests(evidence: Evidence) -> PearsonTests:
    from scipy.special import chdtrc  # slow to import

    tree = evidence.tree
    children = 1 + np.flatnonzero(tree.sizes[1:])
    parents = tree.parents[children]
    statistic = np.zeros(tree.node_count)
    for counts in tree.counts.T:
        expected = counts[parents] * (tree.sizes[children] / tree.sizes[parents])
        deviations = (counts[children] - expected) ** 2 / np.where(expected, expected, 1)
        statistic += np.bincount(parents, deviations, tree.node_count)
    branches = np.bincount(parents, minlength=tree.node_count)
    freedom = np.maximum(branches - 1, 0) * (np.count_nonzero(tree.counts, axis=1) - 1)
    return PearsonTests(statistic, freedom, np.where(freedom > 0, chdtrc(np.maximum(freedom, 1), statistic), 1))
