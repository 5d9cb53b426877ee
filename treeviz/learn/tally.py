"""Route a set of rows once, and score any pruning of the tree from per-node counts."""

import math
from dataclasses import dataclass

import numpy as np

from treeviz.compiled import Array
from treeviz.data.dataset import MISSING, Rows
from treeviz.lazy import cached_property
from treeviz.learn.tree import ROOT, Tree, frozen

_HIGHEST_SCORE = 2**40
"""Times any number of leaves, it still fits in 64 bits."""


@dataclass(frozen=True, eq=False)
class Tally:
    """How one set of rows falls on a full tree."""

    tree: Tree
    rows: Rows

    @cached_property
    def ends(self) -> Array:
        """The node of the full tree where each row ends."""
        return frozen(self.tree.route(self.rows))

    @cached_property
    def counts(self) -> Array:
        """Nodes × classes: the labelled rows that reach each node. New classes add columns."""
        labels = self.rows.labels
        labelled = self.rows.labels != MISSING
        width = max(len(self.tree.schema.classes), int(labels.max(initial=0)) + 1)
        ending = np.zeros((self.tree.node_count, width), np.int32)
        np.add.at(ending.reshape(-1), self.ends[labelled].astype(np.intp) * width + labels[labelled], np.int32(1))
        return frozen(self.tree.subtree_sums(ending))

    @cached_property
    def weights(self) -> Array:
        """What a row of each class adds to a score: 1, or if the tree is balanced the inverse of the class's size.

        They are scaled to whole numbers, so that equal scores tie. Only where that would overflow are they rounded.
        """
        sizes = self.counts[ROOT].tolist()
        if not self.tree.is_balanced:
            return frozen(np.ones(len(sizes), np.int64))
        scale = min(math.lcm(*filter(None, sizes)), _HIGHEST_SCORE // len(sizes))
        return frozen(np.array([round(scale / size) if size else 0 for size in sizes], np.int64))

    @cached_property
    def total(self) -> int:
        """The score of a tree that gets every row right."""
        return int(self.counts[ROOT] @ self.weights)

    def in_rows(self, score: Array) -> Array:
        """A score on the scale of rows, for showing."""
        return score * (self.rows.labelled / max(self.total, 1))

    @cached_property
    def as_leaf(self) -> Array:
        """Each node's score on the rows that reach it, were it a leaf."""
        labels = self.tree.labels
        return frozen(self.counts[np.arange(len(labels)), labels] * self.weights[labels])

    @cached_property
    def benefit(self) -> Array:
        """How much more each fork's children score, as leaves, than the fork does as a leaf."""
        labels, parents = self.tree.labels, self.tree.parents[1:]
        as_parent = self.counts[np.arange(1, len(labels)), labels[parents]] * self.weights[labels[parents]]
        return frozen(np.bincount(parents, self.as_leaf[1:] - as_parent, len(labels)).astype(np.int64))

    @property
    def baseline(self) -> int:
        """The score of the root alone."""
        return int(self.as_leaf[ROOT])

    def score(self, pruned: Tree) -> int:
        """Of a pruning of the tree: the baseline, plus what each standing fork adds."""
        return self.baseline + int(self.benefit @ pruned.is_fork)

    def accuracy(self, pruned: Tree) -> float:
        return self.score(pruned) / self.total

    def correct(self, pruned: Tree) -> int:
        """How many rows it gets right."""
        return int(self.found(pruned).sum()) if self.tree.is_balanced else self.score(pruned)

    def found(self, pruned: Tree) -> Array:
        """How many rows of each class it gets right: those of a node's class that reach it and go no further."""
        nodes = np.flatnonzero(pruned.standing)
        labels, of_parents = pruned.labels[nodes], pruned.labels[pruned.parents[nodes[1:]]]
        reaching = np.bincount(labels, self.counts[nodes, labels], len(self.weights))
        passing = np.bincount(of_parents, self.counts[nodes[1:], of_parents], len(self.weights))
        return (reaching - passing).astype(np.int64)

    def predicted_as(self, pruned: Tree, label: int) -> int:
        """How many labelled rows it gives a class: those that reach a node of that class and go no further."""
        nodes = np.flatnonzero(pruned.standing)
        rows = self.counts[nodes].sum(axis=1)
        of_parents = pruned.labels[pruned.parents[nodes[1:]]]
        return int(rows[pruned.labels[nodes] == label].sum() - rows[1:][of_parents == label].sum())

    def standard_error(self, pruned: Tree) -> float:
        """Of its accuracy. A balanced one is a mean over the classes, each with an error of its own."""
        sizes, found = self.counts[ROOT], self.found(pruned)
        if not self.tree.is_balanced:
            sizes, found = sizes.sum(keepdims=True), found.sum(keepdims=True)
        recalls = found[sizes > 0] / sizes[sizes > 0]
        return math.sqrt((recalls * (1 - recalls) / sizes[sizes > 0]).sum()) / len(recalls)

    def predictions(self, pruned: Tree) -> Array:
        return pruned.labels[pruned.stand_in[self.ends]]

    def reaching(self, node: int) -> Array:
        """The indices of the rows that pass through a node."""
        return np.flatnonzero(self.tree.holds(node, self.ends))


class TrainingTally(Tally):
    """The tally of the rows that the tree was grown on, which it has already counted."""

    @cached_property
    def counts(self) -> Array:
        return self.tree.counts
