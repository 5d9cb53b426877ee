"""The tests that the search may make: those of growth, but only some thresholds where an attribute has many."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from treeviz import progress
from treeviz.compiled import Array
from treeviz.data.dataset import MISSING, Rows, Schema
from treeviz.learn import id3
from treeviz.learn.gain import midpoint
from treeviz.learn.impurity import DISTINCT
from treeviz.learn.split import MultiwaySplit, OneVsRestSplit, Split, ThresholdSplit

FEW_THRESHOLDS = 50
"""Up to this many, all are tried."""
SPREAD_THRESHOLDS = 16


@dataclass(frozen=True, eq=False)
class Tests:
    """Those of one attribute."""

    schema: Schema
    attribute: int
    kind: type[Split]
    pivots: Array
    """The codes to set against the rest, or the highest value on the lower side of each threshold."""
    has_gaps: bool
    is_complete: bool = True

    @property
    def count(self) -> int:
        return len(self.pivots)

    @property
    def kept(self) -> int:
        """How many branches of each stay as leaves even with no rows."""
        return len(self.schema.attributes[self.attribute].values) if self.kind is MultiwaySplit else 0

    @property
    def ways(self) -> int:
        return (self.kept or 2) + self.has_gaps

    @property
    def are_ordered(self) -> bool:
        return self.kind is ThresholdSplit

    def branches(self, place: int, values: Array) -> Iterator[Array]:
        """Which of the values take each branch of one test."""
        pivot = self.pivots[place]
        if self.kind is MultiwaySplit:
            yield from (values == code for code in range(self.kept))
        elif self.kind is OneVsRestSplit:
            yield from (values == pivot, (values != pivot) & (values != MISSING))
        else:
            yield from (values <= pivot, values > pivot)
        if self.has_gaps:
            yield self._are_missing(values)

    def split(self, place: int, values: Array) -> Split:
        """One test, as growth would write it at a node with these values."""
        has_missing = self.has_gaps and bool(self._are_missing(values).any())
        if self.kind is MultiwaySplit:
            return MultiwaySplit(self.schema, self.attribute, has_missing_branch=has_missing)
        first, second, *_ = (values[taken] for taken in self.branches(place, values))
        has_both = len(second) > 0
        if self.kind is OneVsRestSplit:
            return OneVsRestSplit(self.schema, self.attribute, int(first[0]), has_both, has_missing_branch=has_missing)
        low = float(first.max())
        threshold = midpoint(low, float(second.min()) if has_both else low)
        return ThresholdSplit(self.schema, self.attribute, threshold, has_both, has_missing_branch=has_missing)

    def _are_missing(self, values: Array) -> Array:
        return np.isnan(values) if self.are_ordered else values == MISSING


def tests_of(schema: Schema, rows: Rows, branching: str) -> list[Tests]:
    """For each attribute, in column order."""
    has_gaps = (rows.codes.min(axis=0) == MISSING).tolist()

    def of_attribute(attribute: int) -> Tests:
        if schema.attributes[attribute].kind == "numeric":
            return _thresholds(schema, attribute, rows.values(schema, attribute))
        values, gaps = len(schema.attributes[attribute].values), has_gaps[schema.slots[attribute]]
        if branching == "multiway":
            return Tests(schema, attribute, MultiwaySplit, np.arange(values + gaps > 1), gaps)
        # Either of two values makes the same test.
        return Tests(schema, attribute, OneVsRestSplit, np.arange(values - (values <= 2 and not gaps)), gaps)

    return progress.each(of_attribute, range(len(schema.attributes)))


def _thresholds(schema: Schema, attribute: int, values: Array) -> Tests:
    distinct = np.unique(values)  # with one NaN, last, for any missing cells
    known = distinct[~np.isnan(distinct)]
    has_gaps, is_complete = len(known) < len(distinct), len(known) <= FEW_THRESHOLDS + 1
    pivots = known[:-1]
    if not is_complete:
        pivots = known[np.arange(1, SPREAD_THRESHOLDS + 1) * len(known) // (SPREAD_THRESHOLDS + 1) - 1]
    if has_gaps:  # missing cells alone can make a split, even where the known values are the highest
        pivots = np.append(pivots, known[-1:])
    return Tests(schema, attribute, ThresholdSplit, pivots, has_gaps, is_complete)


def with_greedy_thresholds(attributes: list[Tests], schema: Schema, rows: Rows, growth: id3.Growth) -> list[Tests]:
    """Every greedy tree of this depth is then among those searched, so none has fewer errors than the best."""
    if all(tests.is_complete for tests in attributes):
        return attributes
    trees = progress.each(lambda name: id3.grow(schema, rows, replace(growth, heuristic=name)), DISTINCT)

    def widened(tests: Tests) -> Tests:
        thresholds = np.concatenate([tree.thresholds(tests.attribute) for tree in trees])
        if tests.is_complete or not len(thresholds):
            return tests
        known = np.sort(rows.values(schema, tests.attribute))
        return replace(tests, pivots=np.union1d(tests.pivots, known[known.searchsorted(thresholds, "right") - 1]))

    return list(map(widened, attributes))
