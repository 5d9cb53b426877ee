"""Every threshold that a fork could test a numeric attribute at, with its gain."""

from dataclasses import dataclass, replace

import numpy as np

from treeviz.analysis.growth import Ranking
from treeviz.compiled import Array
from treeviz.learn.candidates import Alternatives, alternatives, midpoint
from treeviz.learn.split import ThresholdSplit

FEW = 300


@dataclass(frozen=True, eq=False)
class Thresholds:
    """Each has a place, counted from 1 at the lowest."""

    best: ThresholdSplit
    known: Array
    """The values that are not missing, in rising order."""
    tried: Alternatives

    @classmethod
    def of(cls, ranking: Ranking, attribute: int) -> "Thresholds | None":
        """None for categories, and where only missing cells make the split."""
        candidate = ranking.entry(attribute)
        split = candidate.split
        if not (isinstance(split, ThresholdSplit) and split.has_both_sides):
            return None
        values = ranking.rows.values(split.schema, attribute)
        return cls(split, np.sort(values[~np.isnan(values)]), alternatives(candidate, ranking.rows, ranking.growth))

    @property
    def places(self) -> range:
        return range(1, len(self.tried.gains) + 1)

    @property
    def middle(self) -> int:
        """The place that comes nearest to halving the rows, which says nothing about their classes."""
        return int(np.abs(self.tried.sizes[:, 0] - self.tried.sizes[:, 1]).argmin()) + 1

    def place_of(self, split: ThresholdSplit) -> int:
        below = np.searchsorted(self.known, split.threshold, side="right")
        return int(np.searchsorted(self.tried.sizes[:, 0], below)) + 1

    def thinned(self, *keeping: int) -> list[int]:
        """Where there are more places than a chart has pixels, every n-th, some evenly along the axis, and the best."""
        places, pivots = self.places, self.tried.pivots
        every = max(len(places) // FEW, 1)
        along = np.searchsorted(pivots[:-1], np.linspace(pivots[0] / 2, pivots[-1] / 2, FEW) * 2) + 1
        return sorted({*places[::every], *along.tolist(), self.place_of(self.best), *keeping})

    def gain(self, place: int) -> float:
        return float(self.tried.gains[place - 1])

    def sides(self, place: int) -> list[int]:
        """How many rows lie at or below a threshold, and how many above."""
        return self.tried.sizes[place - 1, :2].tolist()

    def threshold(self, place: int) -> float:
        below, _ = self.sides(place)
        low, high = self.known[below - 1 : below + 1].tolist()
        return self.best.threshold if low <= self.best.threshold < high else midpoint(low, high)

    def split(self, place: int) -> ThresholdSplit:
        return replace(self.best, threshold=self.threshold(place))
