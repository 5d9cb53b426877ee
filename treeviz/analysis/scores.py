"""Where a tree goes right and wrong, and which attributes do the work."""

from dataclasses import dataclass

import numpy as np

from treeviz.data.dataset import MISSING
from treeviz.learn.compiled import Array
from treeviz.learn.heuristics import HEURISTICS
from treeviz.learn.tally import Tally
from treeviz.learn.tree import Tree


@dataclass(frozen=True, eq=False)
class Confusion:
    matrix: Array
    """True class × predicted class."""

    @classmethod
    def of(cls, tally: Tally, tree: Tree, classes: int) -> "Confusion":
        labelled = tally.rows.labels != MISSING
        cells = tally.rows.labels[labelled].astype(np.intp) * classes + tally.predictions(tree)[labelled]
        return cls(np.bincount(cells, minlength=classes**2).reshape(classes, classes))

    @property
    def precision(self) -> Array:
        """NaN for a class that is never predicted."""
        return self._share_of(self.matrix.sum(axis=0))

    @property
    def recall(self) -> Array:
        """NaN for a class that no row has."""
        return self._share_of(self.matrix.sum(axis=1))

    @property
    def commonest_mistake(self) -> tuple[int, int] | None:
        mistakes = self.matrix - np.diag(self.matrix.diagonal())
        return divmod(int(mistakes.argmax()), len(mistakes)) if mistakes.any() else None

    def _share_of(self, totals: Array) -> Array:
        return self.matrix.diagonal() / np.where(totals, totals, np.nan)


def importance(tree: Tree, heuristic: str) -> Array:
    """Each attribute's share of the impurity that the standing forks remove from the training rows."""
    mixed = tree.sizes * HEURISTICS[heuristic].measure.impurity(tree.counts)
    removed = np.maximum(mixed - np.bincount(tree.nodes["parent"][1:], mixed[1:], len(mixed)), 0)
    totals = np.bincount(tree.nodes["attribute"][tree.forks], removed[tree.forks], len(tree.schema.attributes))
    return totals / totals.sum() if totals.sum() > 1e-9 else np.zeros(len(totals))
