"""Where a tree goes right and wrong, which attributes do the work, and how far an accuracy can be trusted."""

import math
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np

from treeviz.compiled import Array
from treeviz.data.dataset import MISSING
from treeviz.learn.impurity import HEURISTICS
from treeviz.learn.tally import Tally
from treeviz.learn.tree import Tree

Z_95 = NormalDist().inv_cdf(0.975)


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
    removed = np.maximum(mixed - np.bincount(tree.parents[1:], mixed[1:], len(mixed)), 0)
    totals = np.bincount(tree.attributes[tree.forks], removed[tree.forks], len(tree.schema.attributes))
    return totals / totals.sum() if totals.sum() > 1e-9 else np.zeros(len(totals))


def wilson_interval(correct: int, rows: int) -> tuple[float, float]:
    """Wilson's 95% interval for an accuracy."""
    centre = (correct + Z_95**2 / 2) / (rows + Z_95**2)
    reach = Z_95 * math.sqrt(correct * (rows - correct) / rows + Z_95**2 / 4) / (rows + Z_95**2)
    # Rounding must not leave an accuracy of 0 or 1 outside its own interval.
    return centre - reach if correct else 0.0, centre + reach if correct < rows else 1.0


def mcnemar(only_first: int, only_second: int) -> float:
    """The exact two-sided p-value: how often a fair coin splits the disputed rows at least this unevenly."""
    disputed = only_first + only_second
    heads = np.arange(1, min(only_first, only_second) + 1)
    log_ways = np.concatenate([[0], np.log((disputed - heads + 1) / heads).cumsum()])
    return min(1.0, 2 * float(np.exp(log_ways - disputed * math.log(2)).sum()))


def corrected_t_test(gaps: Array, folds: int) -> float:
    """Nadeau and Bengio's two-sided p-value for cross-validation, whose overlapping folds are not independent."""
    mean, variance = float(gaps.mean()), float(gaps.var(ddof=1)) * (1 / len(gaps) + 1 / (folds - 1))
    if variance == 0:
        return float(mean == 0)
    return student_tails(abs(mean) / math.sqrt(variance), len(gaps) - 1)


def student_tails(t: float, freedom: int) -> float:
    """P(|T| > t), by the finite series that whole degrees of freedom allow."""
    angle, odd = math.atan(t / math.sqrt(freedom)), freedom % 2
    series, term = 0.0, math.cos(angle) ** odd
    for power in range(odd, freedom - 1, 2):
        series += term
        term *= math.cos(angle) ** 2 * (power + 1) / (power + 2)
    inside = math.sin(angle) * series
    return max(0.0, 1 - (2 / math.pi * (angle + inside) if odd else inside))
