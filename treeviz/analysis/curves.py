"""Accuracy against tree size, as in Mitchell's figure 3.6."""

from dataclasses import dataclass

import numpy as np

from treeviz.compiled import Array
from treeviz.experiment import Grown
from treeviz.pruning.cost_complexity import weakest_links
from treeviz.pruning.size import MOST_LEAVES, best_of_each_size


@dataclass(frozen=True, eq=False)
class GrowthCurve:
    """The prunings with the fewest training errors for their size, and last the full tree."""

    leaves: Array
    accuracy: dict[str, Array]
    rows: dict[str, int]
    score_name: str

    @classmethod
    def of(cls, grown: Grown) -> "GrowthCurve":
        """As far as it goes, these are the trees of `size`. The weakest-link sequence has larger ones of the kind."""
        members = grown.evidence.remembered(best_of_each_size)
        links = grown.evidence.remembered(weakest_links)
        is_larger = links.leaves > MOST_LEAVES
        is_larger[0] = grown.tree.leaves > members[-1].leaves
        rounds = np.flatnonzero(is_larger)[::-1]

        leaves = np.concatenate([[member.leaves for member in members], links.leaves[rounds]])
        tallies = {name: tally for name, tally in grown.tallies.items() if tally.rows.labelled}
        accuracy = {
            name: np.concatenate([[each.score(tally) for each in members], links.scores(tally)[rounds]]) / tally.total
            for name, tally in tallies.items()
        }
        return cls(leaves, accuracy, {name: tally.rows.labelled for name, tally in tallies.items()}, grown.score_name)

    @property
    def unseen(self) -> str | None:
        """The set that shows overfitting: validation, or else test. None if there are only training rows."""
        return next((name for name in ("validation", "test") if name in self.accuracy), None)

    def peak(self, name: str) -> tuple[int, float]:
        """The leaves, and the accuracy, where a set's accuracy is highest."""
        best = self.accuracy[name].argmax()
        return int(self.leaves[best]), float(self.accuracy[name][best])
