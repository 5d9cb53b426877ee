"""Accuracy against tree size, as in Mitchell's figure 3.6."""

from dataclasses import dataclass

import numpy as np

from treeviz.compiled import Array
from treeviz.experiment import Grown

MOST_POINTS = 1_500


@dataclass(frozen=True, eq=False)
class GrowthCurve:
    leaves: Array
    accuracy: dict[str, Array]

    @classmethod
    def of(cls, grown: Grown) -> "GrowthCurve":
        """Add the forks one at a time, those with the most rows first. A parent always has more than its child."""
        tree = grown.tree
        forks = tree.forks[np.argsort(-tree.sizes[tree.forks], kind="stable")]

        def running(start: int, steps: Array) -> Array:
            return np.concatenate([[start], steps]).cumsum()

        leaves = running(1, tree.branch_counts[forks] - 1)
        tallies = {name: tally for name, tally in grown.tallies.items() if tally.rows.labelled}
        curves = {name: running(t.baseline, t.benefit[forks]) / t.total for name, t in tallies.items()}
        # A chart needs no more points than pixels, but it must keep each curve's peak.
        evenly = np.linspace(0, len(forks), MOST_POINTS).astype(int)
        kept = np.union1d(evenly, [*range(min(len(forks), 200)), *(curve.argmax() for curve in curves.values())])
        return cls(leaves[kept], {name: curve[kept] for name, curve in curves.items()})

    @property
    def unseen(self) -> str | None:
        """The set that shows overfitting: validation, or else test. None if there are only training rows."""
        return next((name for name in ("validation", "test") if name in self.accuracy), None)

    def peak(self, name: str) -> tuple[int, float]:
        """The leaves, and the accuracy, where a set's accuracy is highest."""
        best = self.accuracy[name].argmax()
        return int(self.leaves[best]), float(self.accuracy[name][best])
