"""The split heuristics.

Each measures the impurity of n rows with class counts c as

    weight(n) · (term(n) − Σ term(c)) / n

or with the largest term in place of their sum. Counts are whole numbers, so the kernels look `term` and `weight` up in
tables.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from treeviz.compiled import Array


@dataclass(frozen=True)
class Measure:
    """A measure of impurity."""

    name: str
    term: Callable[[Array], Array]
    weight: Callable[[Array], Array]
    takes_largest: bool = False
    scale: float = 1
    """A factor that growth leaves out, so that it cannot change which scores are close enough to tie."""

    def impurity(self, counts: Array) -> Array:
        """The impurity of class counts, which lie along the last axis."""
        counts = np.asarray(counts, dtype=float)
        rows = np.maximum(counts.sum(axis=-1), 1)
        terms = self.term(counts).max(axis=-1) if self.takes_largest else self.term(counts).sum(axis=-1)
        return self.scale * self.weight(rows) * (self.term(counts.sum(axis=-1)) - terms) / rows

    def gain(self, branches: Array) -> Array:
        """The gain of a split, given its branches × classes counts along the last two axes."""
        sizes = branches.sum(axis=-1)
        remainder = (sizes * self.impurity(branches)).sum(axis=-1) / sizes.sum(axis=-1)
        return np.maximum(self.impurity(branches.sum(axis=-2)) - remainder, 0)


# −Σ p·log₂ p = (n·log₂ n − Σ c·log₂ c) / n
ENTROPY = Measure("entropy", term=lambda n: n * np.log2(np.maximum(n, 1)), weight=np.ones_like)
# (1 − Σ p²) / 2 = (n² − Σ c²) / 2n²
VARIANCE = Measure("variance impurity", term=np.square, weight=lambda n: 0.5 / np.maximum(n, 1))
# 1 − Σ p²
GINI = replace(VARIANCE, name="Gini index", scale=2)
# 1 − max p = (n − max c) / n
MISCLASSIFICATION = Measure("misclassification rate", term=np.copy, weight=np.ones_like, takes_largest=True)


@dataclass(frozen=True)
class Heuristic:
    """A way to choose the attribute that a node tests."""

    label: str
    measure: Measure
    summary: str
    ratio: bool = False
    """Divide each gain by its split information, as C4.5 does."""
    twin: str = ""
    """The heuristic whose tree it always grows."""
    is_greedy: bool = True
    """If not, a search picks the tests, and `measure` only breaks its ties."""

    @property
    def score_name(self) -> str:
        return "gain ratio" if self.ratio else "gain"


OPTIMAL = "optimal"
HEURISTICS = {
    "information-gain": Heuristic(
        "Information gain",
        ENTROPY,
        "the largest drop in entropy",
    ),
    "variance-impurity": Heuristic("Variance impurity", VARIANCE, "the largest drop in half the Gini index"),
    "gain-ratio": Heuristic(
        "Gain ratio",
        ENTROPY,
        "information gain, with a penalty for many branches",
        ratio=True,
    ),
    "gini": Heuristic(
        "Gini",
        GINI,
        "the largest drop in the Gini index",
        twin="variance-impurity",
    ),
    "misclassification": Heuristic(
        "Misclassification",
        MISCLASSIFICATION,
        "the largest drop in the share of rows outside the majority class",
    ),
    OPTIMAL: Heuristic(
        "Optimal",
        ENTROPY,
        "no greed, but a search for the fewest training errors within a depth",
        is_greedy=False,
    ),
}
GREEDY = [name for name, heuristic in HEURISTICS.items() if heuristic.is_greedy]
DISTINCT = [name for name in GREEDY if not HEURISTICS[name].twin]
"""One name for each tree that greedy growth can give."""
OTHER_NAMES = {
    "information-gain": ("entropy", "gain", "info-gain", "ig", "id3", "log-loss"),
    "variance-impurity": ("variance", "vi"),
    "gain-ratio": ("ratio", "information-gain-ratio", "c4-5"),
    "gini": ("gini-index", "gini-impurity", "gini-gain", "cart"),
    "misclassification": ("majority-error", "classification-error", "error"),
    OPTIMAL: ("best", "exact"),
}
"""What users may type in place of each name."""


def distinct_name(name: str) -> str:
    """The name that a heuristic's tree goes by in a comparison."""
    return HEURISTICS[name].twin or name
