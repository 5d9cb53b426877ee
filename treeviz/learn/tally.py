"""Route a set of rows once, and score any pruning of the tree from per-node counts."""

from dataclasses import dataclass

import numpy as np

from treeviz.compiled import Array
from treeviz.data.dataset import MISSING, Rows
from treeviz.lazy import cached_property
from treeviz.learn.tree import ROOT, Tree, frozen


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
    def benefit(self) -> Array:
        """How many more rows each fork's children get right, as leaves, than the fork does as a leaf."""
        labels, parents = self.tree.labels, self.tree.parents[1:]
        children = np.arange(1, len(labels))
        change = self.counts[children, labels[1:]] - self.counts[children, labels[parents]]
        return frozen(np.bincount(parents, change, len(labels)).astype(np.int64))

    @property
    def baseline(self) -> int:
        """The rows that the training majority alone gets right."""
        return int(self.counts[ROOT, self.tree.label(ROOT)])

    def correct(self, pruned: Tree) -> int:
        """The rows that a pruning of the tree gets right: the baseline, plus what each standing fork adds."""
        return self.baseline + int(self.benefit @ pruned.is_fork)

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
