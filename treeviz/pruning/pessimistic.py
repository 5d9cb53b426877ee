"""C4.5's pessimistic pruning (Quinlan, 1993), by subtree replacement."""

import numpy as np

from treeviz.compiled import Array
from treeviz.pruning.method import Evidence, Method
from treeviz.pruning.reduced_error import best_subtree

CONFIDENCE = 0.25
# C4.5 interpolates the deviate in a short table, between 0.84 at 20% and 0.25 at 40%.
Z = 0.84 + (0.25 - 0.84) * (CONFIDENCE - 0.2) / (0.4 - 0.2)


def upper_error_rate(errors: Array, rows: Array) -> Array:
    """U(E, N): the upper confidence limit on the error rate of a leaf with E errors in N rows."""
    rows = np.maximum(rows, 1).astype(float)
    wrong = errors + 0.5
    spread = Z * np.sqrt(wrong * (1 - wrong / rows) + Z**2 / 4)
    return np.where(errors == 0, 1 - CONFIDENCE ** (1 / rows), (wrong + Z**2 / 2 + spread) / (rows + Z**2))


def pessimistic(evidence: Evidence) -> Array:
    """Cut each fork where a leaf is expected to make no more errors than the subtree."""
    tree = evidence.tree
    expected = tree.sizes * upper_error_rate(tree.sizes - tree.counts.max(axis=1), tree.sizes)
    of_children = np.bincount(tree.parents[1:], expected[1:], len(expected))
    return best_subtree(tree, np.where(tree.is_fork, expected - of_children, 0))


PESSIMISTIC = Method("Pessimistic", "C4.5's estimate from training rows alone", pessimistic, needs_validation=False)
