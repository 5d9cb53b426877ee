"""The split heuristics.

Each measures the impurity of n rows with class counts c as

    weight(n) · (term(n) − Σ term(c)) / n

Counts are whole numbers, so the kernels look `term` and `weight` up in tables.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from treeviz.compiled import Array


@dataclass(frozen=True)
class Measure:
    """A measure of impurity."""

    name: str
    term: Callable[[Array], Array]
    weight: Callable[[Array], Array]

    def impurity(self, counts: Array) -> Array:
        """The impurity of class counts, which lie along the last axis."""
        counts = np.asarray(counts, dtype=float)
        rows = np.maximum(counts.sum(axis=-1), 1)
        mixed = self.term(counts.sum(axis=-1)) - self.term(counts).sum(axis=-1)
        return self.weight(rows) * mixed / rows

    def gain(self, branches: Array) -> Array:
        """The gain of a split, given its branches × classes counts along the last two axes."""
        sizes = branches.sum(axis=-1)
        remainder = (sizes * self.impurity(branches)).sum(axis=-1) / sizes.sum(axis=-1)
        return np.maximum(self.impurity(branches.sum(axis=-2)) - remainder, 0)


# −Σ p·log₂ p = (n·log₂ n − Σ c·log₂ c) / n
ENTROPY = Measure("entropy", term=lambda n: n * np.log2(np.maximum(n, 1)), weight=np.ones_like)
# (1 − Σ p²) / 2 = (n² − Σ c²) / 2n²
VARIANCE = Measure("variance impurity", term=np.square, weight=lambda n: 0.5 / np.maximum(n, 1))


@dataclass(frozen=True)
class Heuristic:
    """A way to choose the attribute that a node tests."""

    label: str
    measure: Measure
    summary: str
    ratio: bool = False
    """Divide each gain by its split information, as C4.5 does."""

    @property
    def score_name(self) -> str:
        return "gain ratio" if self.ratio else "gain"


HEURISTICS = {
    "information-gain": Heuristic("Information gain", ENTROPY, "the largest drop in entropy"),
    "variance-impurity": Heuristic(
        "Variance impurity", VARIANCE, "the largest drop in variance impurity (half of Gini)"
    ),
    "gain-ratio": Heuristic("Gain ratio", ENTROPY, "information gain, with a penalty for many branches", ratio=True),
}
