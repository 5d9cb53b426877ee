"""Trees and splits that were not grown here: a saved tree, or a student's."""

import numpy as np

from treeviz.data.dataset import Rows, Schema
from treeviz.learn import kernels
from treeviz.learn.compiled import Array
from treeviz.learn.tree import ROOT, Tree, route


def new_fork(schema: Schema, attribute: int, test: int, pivot: float, sides: int, missing: bool) -> Array:
    """A `kernels.NODE` record with `sides` branches for known values, and perhaps one for missing cells."""
    fork = np.zeros(1, kernels.NODE)[0]
    fork["attribute"], fork["slot"], fork["test"], fork["pivot"] = attribute, schema.slots[attribute], test, pivot
    fork["branches"], fork["missing"] = sides + missing, missing
    return fork


def branches_taken(fork: Array, rows: Rows) -> Array:
    """The branch of one fork that each row takes, or `kernels.NONE`."""
    stump = np.zeros(1 + int(fork["branches"]), kernels.NODE)
    stump[ROOT] = fork
    stump["first_child"][ROOT] = 1
    return route(stump, rows) - 1


class Assembly:
    """Takes nodes in printed order, and numbers them as growth would have."""

    def __init__(self, schema: Schema) -> None:
        self.schema = schema
        self._waiting = [(ROOT, kernels.NONE, 0)]
        self._used = 1
        self._nodes: dict[int, tuple[float, ...]] = {}
        self._counts: dict[int, Array | list[int]] = {}

    @property
    def complete(self) -> bool:
        return not self._waiting

    def add(self, counts: Array | list[int], label: int, fork: Array | None = None) -> int:
        """Add the next node, a leaf unless it has a fork's record, and return its number."""
        node, parent, depth = self._waiting.pop()
        pivot, _, _, _, attribute, slot, branches, _, test, missing = _LEAF if fork is None else fork.item()
        first = self._used if branches else 0
        self._nodes[node] = pivot, first, parent, depth, attribute, slot, branches, label, test, missing
        self._counts[node] = counts
        self._used += branches
        self._waiting.extend((child, node, depth + 1) for child in reversed(range(first, first + branches)))
        return node

    def tree(self) -> Tree:
        nodes = np.array([self._nodes[node] for node in range(self._used)], kernels.NODE)
        return Tree.whole(self.schema, nodes, np.array([self._counts[node] for node in range(self._used)], np.int32))


_LEAF = (0, 0, 0, 0, kernels.NONE, 0, 0, 0, kernels.LEAF, 0)
