"""The tree: flat, frozen arrays. Siblings are adjacent, and children come after their parent."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from treeviz.compiled import Array
from treeviz.data.dataset import Rows, Schema
from treeviz.lazy import cached_property
from treeviz.learn import storage
from treeviz.learn.split import Condition, Split
from treeviz.words import one_line, shortened

ROOT = 0


def frozen(array: Array) -> Array:
    """The same array, made read-only, since cached trees are shared between users."""
    array.flags.writeable = False
    return array


def class_text(schema: Schema, name: str, length: int = 40) -> str:
    """A class for the screen. Bare digits say nothing alone, so they read as `Survived = 1`."""
    if all(len(each) < 4 and each.lstrip("-").isdecimal() for each in (*schema.classes, name)):
        return f"{shortened(schema.target, min(length - 6, 24))} = {name}"
    return shortened(name, length, schema.classes if name in schema.classes else (*schema.classes, name))


@dataclass(frozen=True, eq=False)
class Tree:
    """A full tree, or a pruned one: the same nodes, with a mask of the forks that became leaves."""

    schema: Schema
    nodes: Array
    """One `storage.NODE` record per node, for `learn/` alone to read. Others ask for a `Split`."""
    counts: Array
    """Nodes × classes: the training rows that reach each node."""
    cut: Array
    grown: Tree | None = None
    """The full tree that this one was pruned from."""
    is_balanced: bool = False
    """Whether each class counts equally, in its nodes' classes and in its scores."""
    skips_thresholds: bool = False
    """Whether the search for this optimal tree tried only some of an attribute's thresholds."""

    @classmethod
    def whole(cls, schema: Schema, nodes: Array, counts: Array) -> Tree:
        return cls(schema, frozen(nodes), frozen(counts), frozen(np.zeros(len(nodes), bool)))

    @property
    def full(self) -> Tree:
        return self.grown or self

    def with_cuts(self, forks: Array | Iterable[int]) -> Tree:
        """The full tree with these forks turned into leaves."""
        cut = np.zeros(self.node_count, bool)
        cut[forks if isinstance(forks, np.ndarray) else list(forks)] = True
        return replace(self, cut=frozen(cut & self.full.is_fork), grown=self.full)

    def balanced(self) -> Tree:
        """The same full tree, with each node given the class that has the largest share of its own rows there."""
        tree = replace(self, is_balanced=True)
        nodes = storage.copied(self.nodes)
        nodes["label"] = tree.weighed_counts(np.arange(self.node_count)).argmax(axis=1)
        return replace(tree, nodes=frozen(nodes))

    @cached_property
    def digest(self) -> str:
        """Names the full tree by its content, however it came about."""
        if self.grown:
            return self.grown.digest
        content = hashlib.sha256(ascii(self.schema).encode())
        content.update(self.nodes.tobytes())
        content.update(self.counts.tobytes())
        content.update(b"balanced" * self.is_balanced)
        return content.hexdigest()

    # Whole-tree arrays, indexed by node.

    @property
    def node_count(self) -> int:
        """Of the full tree, and so the length of each of these arrays."""
        return len(self.nodes)

    @property
    def parents(self) -> Array:
        return self.nodes["parent"]

    @property
    def depths(self) -> Array:
        return self.nodes["depth"]

    @property
    def attributes(self) -> Array:
        """What each fork of the full tree tests."""
        return self.nodes["attribute"]

    @property
    def branch_counts(self) -> Array:
        """In the full tree."""
        return self.nodes["branches"]

    @cached_property
    def stand_in(self) -> Array:
        """The node that answers for each node: itself, or the leaf that replaced its subtree."""
        stand_in = np.empty(self.node_count, np.int32)
        storage.find_stand_ins(self.nodes, self.cut, stand_in)
        return frozen(stand_in)

    @cached_property
    def standing(self) -> Array:
        return frozen(self.stand_in == np.arange(self.node_count))

    @cached_property
    def is_fork(self) -> Array:
        """Whether each node is standing and still tests an attribute."""
        if self.grown is None:
            return frozen(self.nodes["test"] != storage.LEAF)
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

    @property
    def forks_bottom_up(self) -> Array:
        """From left to right, each after all those below it."""
        forks = self.forks
        order = np.empty_like(forks)
        order[np.arange(len(forks)) - self.depths[forks] + self.subtree_forks[forks] - 1] = forks
        return order

    @cached_property
    def subtree_forks(self) -> Array:
        return frozen(self.subtree_sums(self.is_fork))

    @property
    def cuts(self) -> Array:
        """The leaves that pruning made."""
        return np.flatnonzero(self.cut & self.standing)

    def subtree_sums(self, values: Array) -> Array:
        """Sum whole numbers, one or a line of them per node, over each node's subtree."""
        may_be_weighed = self.is_balanced and values.dtype == np.int64
        sums = np.array(values, dtype=np.int64 if may_be_weighed else np.int32, order="C")
        storage.sum_up(sums.reshape(self.node_count, -1), self.nodes)
        return sums

    def offsets(self, widths: Array) -> Array:
        """Where each node starts if siblings of these widths lie side by side under their parent."""
        offsets = np.empty(self.node_count, np.int32)
        storage.line_up(self.nodes, widths, offsets)
        return offsets

    @cached_property
    def order(self) -> Array:
        """The standing nodes in printed order, which is also the order of growth."""
        positions = self.offsets(self.subtree_nodes) + self.depths
        order = np.empty(self.size, np.intp)
        order[positions[self.standing]] = np.flatnonzero(self.standing)
        return frozen(order)

    def thresholds(self, attribute: int) -> Array:
        """Those of the standing forks that test a numeric attribute, in rising order."""
        return np.sort(self.nodes["pivot"][self.is_fork & (self.attributes == attribute)])

    # Size.

    @cached_property
    def size(self) -> int:
        return int(np.count_nonzero(self.standing))

    @property
    def leaves(self) -> int:
        return self.size - int(np.count_nonzero(self.is_fork))

    @cached_property
    def depth(self) -> int:
        return int(self.depths[self.standing].max())

    # One node.

    def branches(self, node: int) -> range:
        """A node's children in the full tree."""
        first = int(self.nodes["first_child"][node])
        return range(first, first + int(self.branch_counts[node]))

    def children(self, node: int) -> range:
        return self.branches(node) if self.is_fork[node] else range(0)

    def parent(self, node: int) -> int:
        return int(self.parents[node])

    def label(self, node: int) -> int:
        return int(self.labels[node])

    def class_name(self, node: int) -> str:
        return self.schema.classes[self.label(node)]

    def class_text(self, node: int, length: int = 40) -> str:
        return class_text(self.schema, self.class_name(node), length)

    def attribute(self, node: int) -> int:
        """The attribute that a fork of the full tree tests."""
        return int(self.attributes[node])

    def attribute_name(self, node: int) -> str:
        return self.schema.attributes[self.attribute(node)].name

    def split(self, fork: int) -> Split:
        """The test at a fork of the full tree."""
        return Split.of_record(self.schema, self.nodes[fork].item())

    def condition(self, node: int) -> Condition:
        """Of the branch that leads to a node."""
        fork = self.parent(node)
        return self.split(fork).branch(node - int(self.nodes["first_child"][fork]))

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
        nodes = self.nodes
        if rows.is_unparted:
            nodes = storage.copied(nodes)
            nodes["slot"] = nodes["attribute"]
        ends = storage.route(nodes, rows.codes, rows.numbers)
        return self.stand_in[ends] if self.grown else ends

    def predict(self, rows: Rows) -> Array:
        """Each row's class, as an index into the schema's classes."""
        return self.labels.take(self.route(rows))

    @property
    def majority(self) -> str:
        """The word for what decides a node's class."""
        return "weighted majority" if self.is_balanced else "majority"

    def weighed_counts(self, nodes: Array) -> Array:
        """The training rows of each class at these nodes, as their class is decided. An empty leaf has its parent's."""
        counts = self.counts[np.where(self.sizes[nodes] == 0, self.parents[nodes], nodes)]
        return counts / np.maximum(self.counts[ROOT], 1) if self.is_balanced else counts

    def shares(self, nodes: Array) -> Array:
        counts = self.weighed_counts(nodes)
        return counts / counts.sum(axis=1, keepdims=True)

    # Printing.

    def lines(self) -> Iterator[str]:
        """One branch a line, `| ` per level, and the class after the colon of a leaf."""
        if not self.is_fork[ROOT]:
            yield one_line(self.class_name(ROOT))
        for node in self.order[1:].tolist():
            outcome = "" if self.is_fork[node] else f" {self.class_name(node)}"
            yield "| " * (int(self.depths[node]) - 1) + one_line(f"{self.condition(node)} :{outcome}")

    def __str__(self) -> str:
        return "\n".join(self.lines())


class TreeBuilder:
    """For a tree that was not grown here, such as a saved one or a student's. It takes nodes in printed order."""

    def __init__(self, schema: Schema) -> None:
        self.schema = schema
        self._waiting = [(ROOT, storage.NONE, 0)]
        """The number, parent and depth of each node that has a branch but has not yet been added."""
        self._used = 1
        self.nodes: dict[int, tuple[float, ...]] = {}
        self._counts: dict[int, Array | list[int]] = {}

    @property
    def complete(self) -> bool:
        return not self._waiting

    def add(self, counts: Array | list[int], label: int, split: Split | None = None) -> int:
        """Add the next node, a leaf unless it has a split. Returns the number that growth would have given it."""
        node, parent, depth = self._waiting.pop()
        pivot, _, _, _, attribute, slot, branches, _, test, missing = split.record() if split else _LEAF
        first = self._used if split else 0
        self.nodes[node] = pivot, first, parent, depth, attribute, slot, branches, label, test, missing
        self._counts[node] = counts
        self._used += int(branches)
        children = range(first, first + int(branches))
        self._waiting.extend((child, node, depth + 1) for child in reversed(children))
        return node

    def tree(self) -> Tree:
        records = np.array([self.nodes[node] for node in range(self._used)], storage.NODE)
        counts = np.array([self._counts[node] for node in range(self._used)], np.int32)
        return Tree.whole(self.schema, records, counts)


_LEAF = (0, 0, 0, 0, storage.NONE, 0, 0, 0, storage.LEAF, 0)
