"""The training rows that reach a node of a submitted tree. A class's trees share most nodes, so all is remembered."""

from dataclasses import dataclass, field, replace

import numpy as np

from treeviz.compiled import Array
from treeviz.data.dataset import Dataset, Rows
from treeviz.homework.printed import Test
from treeviz.lazy import cached_property
from treeviz.learn.candidates import TIE, Candidate, alternatives, candidates
from treeviz.learn.id3 import Growth
from treeviz.learn.impurity import HEURISTICS
from treeviz.learn.split import Split, ThresholdSplit


@dataclass(eq=False)
class Subset:
    dataset: Dataset
    indices: Array
    counts: list[int]
    readings: dict[tuple[tuple[Test, ...], Growth], list["Division"]] = field(default_factory=dict)
    """How each fork that was printed here divides the rows."""
    _candidates: dict[Growth, list[Candidate]] = field(default_factory=dict)
    _divisions: dict[Split, "Division"] = field(default_factory=dict)

    @classmethod
    def of(cls, dataset: Dataset, indices: Array) -> "Subset":
        counts = np.bincount(dataset.train.labels[indices], minlength=len(dataset.schema.classes))
        return cls(dataset, indices, counts.tolist())

    @property
    def rows(self) -> Rows:
        return self.dataset.train.take(self.indices)

    def values(self, attribute: int) -> Array:
        return self.dataset.train.values(self.dataset.schema, attribute)[self.indices]

    @cached_property
    def size(self) -> int:
        return len(self.indices)

    @cached_property
    def is_mixed(self) -> bool:
        return max(self.counts) < self.size

    @cached_property
    def majorities(self) -> list[int]:
        """The classes tied for the most rows; none if there are no rows."""
        most = max(self.counts)
        return [label for label, count in enumerate(self.counts) if count == most and count]

    def candidates(self, growth: Growth) -> list[Candidate]:
        if growth not in self._candidates:
            self._candidates[growth] = candidates(self.dataset.schema, self.rows, growth) if self.is_mixed else []
        return self._candidates[growth]

    def best(self, growth: Growth) -> Candidate | None:
        """A best candidate, or None if nothing can be gained, so that any choice is as good as another."""
        return next((each for each in self.candidates(growth) if each.best and each.gain > TIE), None)

    def candidate(self, attribute: int, growth: Growth) -> Candidate | None:
        return next((each for each in self.candidates(growth) if each.attribute == attribute), None)

    def best_thresholds_near(self, split: Split, printed: Test, growth: Growth) -> list[Split]:
        """The attribute's best thresholds that round to the split's, but may divide the rows otherwise."""
        if not isinstance(split, ThresholdSplit):
            return []
        low, high = split.threshold - printed.rounding, split.threshold + printed.rounding
        values = self.values(split.attribute)
        own = self.candidate(split.attribute, growth) if ((low <= values) & (values <= high)).any() else None
        if own is None:
            return []
        assert isinstance(own.split, ThresholdSplit)
        tried = alternatives(own, self.rows, growth)
        tied = tried.pivots[tried.gains >= own.gain - 2 * TIE].tolist() or [own.split.threshold]
        # C4.5 puts a threshold on a value: the last below the gap for `<=`, and for `<` the first above it.
        known = np.unique(values[~np.isnan(values)])
        ends = known.take(np.searchsorted(known, tied, "right") - (not printed.is_strict), mode="clip")
        near = (each for each, end in zip(tied, ends, strict=True) if low <= each <= high or low <= end <= high)
        return [replace(split, threshold=threshold) for threshold in near]

    def divided_wholly(self, split: Split) -> "Division":
        """With a branch for missing cells, if some row needs one."""
        division = self.divided(split)
        leaves_rows_out = sum(part.size for part in division.parts) < self.size
        return self.divided(replace(split, has_missing_branch=True)) if leaves_rows_out else division

    def divided(self, split: Split) -> "Division":
        if split not in self._divisions:
            taken = split.route(self.values(split.attribute))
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
    _is_best: dict[Growth, bool] = field(default_factory=dict)

    @property
    def counts(self) -> Array:
        """Branches × classes."""
        return np.array([part.counts for part in self.parts])

    def gain(self, growth: Growth) -> float:
        if growth.heuristic not in self._gains:
            own, measure = self.candidate(growth), HEURISTICS[growth.heuristic].measure
            is_scored = own and own.split == self.split
            self._gains[growth.heuristic] = own.gain if own and is_scored else float(measure.gain(self.counts))
        return self._gains[growth.heuristic]

    def candidate(self, growth: Growth) -> Candidate | None:
        """The engine's own split on the same attribute."""
        return self.whole.candidate(self.split.attribute, growth)

    def score(self, growth: Growth) -> float:
        """The gain, or the gain ratio."""
        heuristic = HEURISTICS[growth.heuristic]
        if not heuristic.ratio or self.gain(growth) <= TIE:
            return self.gain(growth)
        sizes = np.array([part.size for part in self.parts])
        split_information = float(heuristic.measure.impurity(sizes))
        return self.gain(growth) / split_information

    def ties_with(self, candidate: Candidate, growth: Growth) -> bool:
        return self.split == candidate.split or abs(self.gain(growth) - candidate.gain) <= 2 * TIE

    def is_best(self, growth: Growth) -> bool:
        """Whether some way of breaking the ties chooses this split."""
        if (known := self._is_best.get(growth)) is None:
            known = self._is_best[growth] = self._can_be_chosen(growth)
        return known

    def _can_be_chosen(self, growth: Growth) -> bool:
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
