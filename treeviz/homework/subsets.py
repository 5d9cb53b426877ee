"""The training rows that reach a node of a submitted tree. A class's trees share most nodes, so all is remembered."""

from dataclasses import dataclass, field

import numpy as np

from treeviz.compiled import Array
from treeviz.data.dataset import Dataset, Rows
from treeviz.lazy import cached_property
from treeviz.learn.candidates import TIE, Candidate, alternatives, candidates
from treeviz.learn.id3 import Growth
from treeviz.learn.impurity import HEURISTICS
from treeviz.learn.split import Split


@dataclass(eq=False)
class Subset:
    dataset: Dataset
    indices: Array
    counts: list[int]
    _candidates: dict[Growth, list[Candidate]] = field(default_factory=dict)
    _divisions: dict[Split, "Division"] = field(default_factory=dict)

    @classmethod
    def of(cls, dataset: Dataset, indices: Array) -> "Subset":
        counts = np.bincount(dataset.train.labels[indices], minlength=len(dataset.schema.classes))
        return cls(dataset, indices, counts.tolist())

    @property
    def rows(self) -> Rows:
        return self.dataset.train.take(self.indices)

    @cached_property
    def majorities(self) -> list[int]:
        """The classes tied for the most rows; none if there are no rows."""
        most = max(self.counts)
        return [label for label, count in enumerate(self.counts) if count == most and count]

    def candidates(self, growth: Growth) -> list[Candidate]:
        if growth not in self._candidates:
            mixed = max(self.counts) < len(self.indices)
            self._candidates[growth] = candidates(self.dataset.schema, self.rows, growth) if mixed else []
        return self._candidates[growth]

    def best(self, growth: Growth) -> Candidate | None:
        """A best candidate, or None if nothing can be gained, so that any choice is as good as another."""
        return next((each for each in self.candidates(growth) if each.best and each.gain > TIE), None)

    def divided(self, split: Split) -> "Division":
        if split not in self._divisions:
            taken = split.route(self.dataset.train.values(split.schema, split.attribute)[self.indices])
            parts = [Subset.of(self.dataset, self.indices[taken == branch]) for branch in range(split.branch_count)]
            self._divisions[split] = Division(self, split, parts)
        return self._divisions[split]


@dataclass(eq=False)
class Division:
    """A subset as one submitted fork divides it."""

    whole: Subset
    split: Split
    parts: list[Subset]
    _gains: dict[str, float] = field(default_factory=dict)

    @property
    def leaves_rows_out(self) -> bool:
        return sum(len(part.indices) for part in self.parts) < len(self.whole.indices)

    def gain(self, growth: Growth) -> float:
        if growth.heuristic not in self._gains:
            branches = np.array([part.counts for part in self.parts])
            self._gains[growth.heuristic] = float(HEURISTICS[growth.heuristic].measure.gain(branches))
        return self._gains[growth.heuristic]

    def candidate(self, growth: Growth) -> Candidate | None:
        """The engine's own split on the same attribute."""
        attribute = self.split.attribute
        return next((each for each in self.whole.candidates(growth) if each.attribute == attribute), None)

    def score(self, growth: Growth) -> float:
        """The gain, or the gain ratio."""
        heuristic = HEURISTICS[growth.heuristic]
        if not heuristic.ratio or self.gain(growth) <= TIE:
            return self.gain(growth)
        sizes = np.array([len(part.indices) for part in self.parts])
        split_information = float(heuristic.measure.impurity(sizes))
        return self.gain(growth) / split_information

    def ties_with(self, candidate: Candidate, growth: Growth) -> bool:
        return abs(self.gain(growth) - candidate.gain) <= 2 * TIE

    def is_best(self, growth: Growth) -> bool:
        """Whether some way of breaking the ties chooses this split."""
        if self.whole.best(growth) is None:
            return True
        own = self.candidate(growth)
        if own is None or not own.eligible or not self.ties_with(own, growth):
            return False
        heuristic = HEURISTICS[growth.heuristic]
        if own.best or not heuristic.ratio:
            return own.best
        score = self.score(growth) + 2 * TIE
        rivals = (each for each in self.whole.candidates(growth) if each.eligible and each.score > score)
        return all(lowest_tied_ratio(rival, self.whole.rows, growth) <= score for rival in rivals)

    def is_worst(self, growth: Growth) -> bool:
        """Whether it has the lowest gain, or the lowest score."""
        found = self.whole.candidates(growth)
        own = self.candidate(growth)
        lowest_gain = all(self.gain(growth) <= each.gain + TIE for each in found)
        return lowest_gain or (own is not None and all(own.score <= each.score + TIE for each in found))


def lowest_tied_ratio(candidate: Candidate, rows: Rows, growth: Growth) -> float:
    """Splits of one attribute that tie on gain may differ in gain ratio, so a tie can decide which attribute wins."""
    tried = alternatives(candidate, rows, growth)
    tied = tried.sizes[tried.gains >= candidate.gain - 2 * TIE]
    split_informations = HEURISTICS[growth.heuristic].measure.impurity(tied)
    return candidate.gain / float(split_informations.max(initial=candidate.split_information))
