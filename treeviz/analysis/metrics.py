"""Where a tree goes right and wrong, which attributes do the work, and how far an accuracy can be trusted."""

from dataclasses import dataclass

import numpy as np

from treeviz.compiled import Array
from treeviz.data.dataset import MISSING
from treeviz.learn.impurity import HEURISTICS
from treeviz.learn.tally import Tally
from treeviz.learn.tree import ROOT, Tree

SIGNIFICANT = 0.05
"""A gap with a lower p-value is more than noise."""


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
    before = tree.sizes * HEURISTICS[heuristic].measure.impurity(tree.counts)
    remainder = np.bincount(tree.parents[1:], weights=before[1:], minlength=len(before))
    removed = np.maximum(before - remainder, 0)[tree.forks]
    totals = np.bincount(tree.attributes[tree.forks], weights=removed, minlength=len(tree.schema.attributes))
    return totals / totals.sum() if totals.sum() > 1e-9 else np.zeros(len(totals))


# SciPy's statistics take half a second to import, so only those who ask for one wait for them.


def wilson_interval(correct: int, rows: int) -> tuple[float, float]:
    """Wilson's 95% interval for an accuracy."""
    from scipy import stats

    low, high = stats.binomtest(correct, rows).proportion_ci(method="wilson")
    return float(low), float(high)


def interval(tally: Tally, accuracy: float) -> tuple[float, float]:
    """Wilson's interval. Unequal weights count as the fewer equal rows that would be as precise (Kish, 1965)."""
    rows = round(tally.total**2 / float(tally.counts[ROOT] @ tally.weights.astype(float) ** 2))
    return wilson_interval(round(accuracy * rows), rows)


def weighted_mcnemar(gaps: Array) -> float:
    """The normal approximation, for the disputed rows' weights: positive where the first tree is the right one."""
    from scipy import stats

    return float(2 * stats.norm.sf(abs(gaps.sum()) / np.linalg.norm(gaps))) if len(gaps) else 1.0


def mcnemar(only_first: int, only_second: int) -> float:
    """The exact two-sided p-value: how often a fair coin splits the disputed rows at least this unevenly."""
    from scipy import stats

    disputed = only_first + only_second
    return float(stats.binomtest(only_first, disputed).pvalue) if disputed else 1.0


def corrected_t_test(gaps: Array, folds: int) -> float:
    """Nadeau and Bengio's two-sided p-value for cross-validation, whose overlapping folds are not independent."""
    from scipy import stats

    test_to_train = 1 / (folds - 1)
    variance = gaps.var(ddof=1) * (1 / len(gaps) + test_to_train)
    if variance == 0:
        return float(gaps.mean() == 0)
    t = abs(gaps.mean()) / np.sqrt(variance)
    return float(2 * stats.t.sf(t, df=len(gaps) - 1))
