"""What cutting or restoring one fork would do."""

from treeviz.learn.compiled import Array
from treeviz.learn.tally import Tally
from treeviz.learn.tree import Tree


def effects_of_cutting(tally: Tally, tree: Tree) -> Array:
    """For each standing fork, how many more rows the tree would get right with a leaf there."""
    return -tree.subtree_sums(tally.benefit * tree.is_fork)


def toggled(cuts: frozenset[int], tree: Tree, node: int) -> frozenset[int]:
    """The cuts after cutting a standing fork, or after restoring whatever cut hides or replaces a node."""
    return cuts | {node} if tree.is_fork[node] else cuts - set(tree.path(node))
