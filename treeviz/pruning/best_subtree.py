"""Bottom-up pruning: keep a fork only if it, with what is kept below it, is worth something."""

import numpy as np

from treeviz.learn.compiled import Array, Out, kernel
from treeviz.learn.tree import Tree

NOTHING = 1e-9


def best_subtree(tree: Tree, benefit: Array) -> Array:
    """The cuts that leave the smallest subtree whose forks have the greatest total benefit."""
    worth = benefit.astype(float)
    _add_what_is_kept(tree.nodes, worth)
    return np.flatnonzero(tree.is_fork & (worth <= NOTHING))


@kernel
def _add_what_is_kept(nodes: Array, worth: Out) -> None:
    for node in range(len(nodes) - 1, 0, -1):
        if worth[node] > NOTHING:
            worth[nodes[node]["parent"]] += worth[node]
