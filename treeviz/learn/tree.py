"""The tree: flat, frozen arrays. Siblings are adjacent, and children come after their parent."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from treeviz.data.dataset import Rows, Schema
from treeviz.lazy import cached_property
from treeviz.learn import kernels
from treeviz.learn.compiled import Array
from treeviz.learn.conditions import Condition, condition_of

ROOT = 0
BATCH = 256
ROWS_A_CALL = 100 * BATCH
"""Python hears Ctrl-C only between calls, and a deep tree takes seconds for a million rows."""


def frozen(array: Array) -> Array:
    """The same array, made read-only, since cached trees are shared between users."""
    array.flags.writeable = False
    return array


def route(nodes: Array, rows: Rows) -> Array:
    ends = np.empty(len(rows), np.int32)
    moving = np.empty(BATCH, np.int32)
    for start in range(0, len(rows), ROWS_A_CALL):
        some = slice(start, start + ROWS_A_CALL)
        kernels.route(nodes, rows.codes[some], rows.numbers[some], ends[some], moving)
    return ends


@dataclass(frozen=True, eq=False)
class Tree:
    """A full tree, or a pruned one: the same nodes, with a mask of the forks that became leaves."""

    schema: Schema
    nodes: Array
    """One `kernels.NODE` record per node."""
    counts: Array
    """Nodes × classes: the training rows that reach each node."""
    cut: Array
    grown: Tree | None = None
    """The full tree that this one was pruned from."""

    @classmethod
    def whole(cls, schema: Schema, nodes: Array, counts: Array) -> Tree:
        return cls(schema, frozen(nodes), frozen(counts), frozen(np.zeros(len(nodes), bool)))

    @property
    def full(self) -> Tree:
        return self.grown or self

    def with_cuts(self, forks: Array | Iterable[int]) -> Tree:
        """The full tree with these forks turned into leaves."""
        cut = np.zeros(len(self.nodes), bool)
        cut[forks if isinstance(forks, np.ndarray) else list(forks)] = True
        return Tree(self.schema, self.nodes, self.counts, frozen(cut & self.full.is_fork), self.full)

    # Whole-tree arrays, indexed by node.

    @cached_property
    def stand_in(self) -> Array:
        """The node that answers for each node: itself, or the leaf that replaced its subtree."""
        stand_in = np.empty(len(self.nodes), np.int32)
        kernels.find_stand_ins(self.nodes, self.cut, stand_in)
        return frozen(stand_in)

    @cached_property
    def standing(self) -> Array:
        return frozen(self.stand_in == np.arange(len(self.nodes)))

    @cached_property
    def is_fork(self) -> Array:
        """Whether each node is standing and still tests an attribute."""
        if self.grown is None:
            return frozen(self.nodes["test"] != kernels.LEAF)
        return frozen(self.grown.is_fork & self.standing & ~self.cut)

    @cached_property
    def labels(self) -> Array:
        return self.grown.labels if self.grown else frozen(self.nodes["label"].copy())

    @cached_property
    def sizes(self) -> Array:
        """The number of training rows that reach each node."""
        return self.grown.sizes if self.grown else frozen(self.counts.sum(axis=1))

    @cached_property
    def subtree_nodes(self) -> Array:
        """The number of standing nodes in each node's subtree, itself included."""
        return frozen(self.subtree_sums(self.standing))

    @cached_property
    def forks(self) -> Array:
        """The standing forks in printed order, in which the forks of any subtree are one stretch."""
        return frozen(self.order[self.is_fork[self.order]])

    @cached_property
    def subtree_forks(self) -> Array:
        return frozen(self.subtree_sums(self.is_fork))

    @property
    def cuts(self) -> Array:
        """The leaves that pruning made."""
        return np.flatnonzero(self.cut & self.standing)

    def subtree_sums(self, values: Array) -> Array:
        """Sum whole numbers, one or a line of them per node, over each node's subtree."""
        sums = np.array(values, dtype=np.int32, order="C")
        kernels.sum_up(self.nodes, sums.reshape(len(self.nodes), -1))
        return sums

    def offsets(self, widths: Array) -> Array:
        """Where each node starts if siblings of these widths lie side by side under their parent."""
        offsets = np.empty(len(self.nodes), np.int32)
        kernels.line_up(self.nodes, widths, offsets)
        return offsets

    @cached_property
    def order(self) -> Array:
        """The standing nodes in printed order, which is also the order of growth."""
        positions = self.offsets(self.subtree_nodes) + self.nodes["depth"]
        order = np.empty(self.size, np.intp)
        order[positions[self.standing]] = np.flatnonzero(self.standing)
        return frozen(order)

    # Size.

    @cached_property
    def size(self) -> int:
        return int(np.count_nonzero(self.standing))

    @property
    def leaves(self) -> int:
        return self.size - int(np.count_nonzero(self.is_fork))

    @cached_property
    def depth(self) -> int:
        return int(self.nodes["depth"][self.standing].max())

    # One node.

    def branches(self, node: int) -> range:
        """A node's children in the full tree."""
        first = int(self.nodes["first_child"][node])
        return range(first, first + int(self.nodes["branches"][node]))

    def children(self, node: int) -> range:
        return self.branches(node) if self.is_fork[node] else range(0)

    def parent(self, node: int) -> int:
        return int(self.nodes["parent"][node])

    def label(self, node: int) -> int:
        return int(self.nodes["label"][node])

    def class_name(self, node: int) -> str:
        return self.schema.classes[self.label(node)]

    def attribute(self, node: int) -> int:
        """The attribute that a fork of the full tree tests."""
        return int(self.nodes["attribute"][node])

    def attribute_name(self, node: int) -> str:
        return self.schema.attributes[self.attribute(node)].name

    def condition(self, node: int) -> Condition:
        """The test on the branch that leads to a node."""
        fork = self.nodes[self.parent(node)]
        return condition_of(self.schema, fork, node - int(fork["first_child"]))

    def path(self, node: int) -> list[int]:
        """The nodes from the root down to this one."""
        path = [node]
        while path[-1] != ROOT:
            path.append(self.parent(path[-1]))
        return path[::-1]

    def conditions(self, node: int) -> list[Condition]:
        return [self.condition(step) for step in self.path(node)[1:]]

    def holds(self, node: int, ends: Array) -> Array:
        """Which of `ends` lie in a node's subtree of the full tree."""
        first = self.nodes["first_child"][node]
        return (ends == node) | ((ends >= first) & (ends < first + self.full.subtree_nodes[node] - 1))

    # Rows.

    def route(self, rows: Rows) -> Array:
        """The node where each row ends: a leaf, or a fork with no branch for it."""
        ends = route(self.nodes, rows)
        return self.stand_in[ends] if self.grown else ends

    def predict(self, rows: Rows) -> Array:
        """Each row's class, as an index into the schema's classes."""
        return self.labels.take(self.route(rows))

    def shares(self, nodes: Array) -> Array:
        """The class shares of the training rows at these nodes. An empty leaf takes its parent's."""
        nodes = np.where(self.sizes[nodes] == 0, self.nodes["parent"][nodes], nodes)
        return self.counts[nodes] / self.sizes[nodes, None]
