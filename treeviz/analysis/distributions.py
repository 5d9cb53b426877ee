"""How each attribute's values are spread among the classes, and which attribute tells them apart best."""

import math
from dataclasses import dataclass
from decimal import Decimal

import numpy as np

from treeviz.compiled import Array
from treeviz.data.dataset import DAY, MISSING, Attribute, Rows, Schema
from treeviz.learn.candidates import Candidate, candidates
from treeviz.learn.id3 import Growth

MOST_CATEGORIES = 6
MOST_BINS = 24
FEWEST_BINS = 8
TAIL = 0.01
"""The share of the rows at each end of a numeric attribute that may count as far out."""
CLOCK_STEPS = (1, 5, 15, 60, 300, 900, 3_600, 10_800, 21_600)


def by_gain(schema: Schema, rows: Rows, growth: Growth) -> list[tuple[int, Candidate | None]]:
    """Each attribute with its best split, as the heuristic ranks them. Those with no split come last."""

    def merit(candidate: Candidate) -> tuple[bool, float]:
        return candidate.eligible, round(candidate.score, 11)  # rounding keeps ties in column order

    found = {each.attribute: each for each in sorted(candidates(schema, rows, growth), key=merit, reverse=True)}
    others = (attribute for attribute in range(len(schema.attributes)) if attribute not in found)
    return [(attribute, found.get(attribute)) for attribute in (*found, *others)]


@dataclass(frozen=True, eq=False)
class Distribution:
    counts: Array
    """Bars × classes."""
    missing: Array
    """For each class, the rows with no value."""
    left_out: int
    """How many rows have a value that has no bar."""


@dataclass(frozen=True, eq=False)
class Categories(Distribution):
    """A bar for each of the commonest categories."""

    codes: list[int]

    @classmethod
    def of(cls, schema: Schema, rows: Rows, attribute: int) -> "Categories":
        codes = rows.values(schema, attribute)
        known = codes != MISSING
        counts = _counts(schema, codes[known], rows.labels[known], len(schema.attributes[attribute].values))
        shown = np.argsort(-counts.sum(axis=1), kind="stable")[:MOST_CATEGORIES]
        if len(counts) <= MOST_CATEGORIES:
            shown.sort()  # in the order of a fork's branches
        missing = np.bincount(rows.labels[~known], minlength=len(schema.classes))
        return cls(counts[shown], missing, int(known.sum() - counts[shown].sum()), shown.tolist())


@dataclass(frozen=True, eq=False)
class Histogram(Distribution):
    """A bar from each edge up to, but not including, the next."""

    edges: list[float]
    is_whole: bool
    """Whether every value is a whole number."""

    @classmethod
    def of(cls, schema: Schema, rows: Rows, attribute: int) -> "Histogram":
        numbers = rows.values(schema, attribute)
        known = ~np.isnan(numbers)
        missing = np.bincount(rows.labels[~known], minlength=len(schema.classes))
        numbers, labels = numbers[known], rows.labels[known]
        if not len(numbers):
            return cls(np.zeros((0, len(missing)), int), missing, 0, [], is_whole=False)
        is_whole = bool((numbers == np.floor(numbers)).all())
        edges = _edges(schema.attributes[attribute], np.sort(numbers), is_whole)
        bins = np.searchsorted(edges, numbers, side="right") - 1
        inside = (bins >= 0) & (bins < len(edges) - 1)
        counts = _counts(schema, bins[inside], labels[inside], len(edges) - 1)
        return cls(counts, missing, int((~inside).sum()), edges, is_whole)


def _counts(schema: Schema, bars: Array, labels: Array, bar_count: int) -> Array:
    classes = len(schema.classes)
    cells = bars.astype(np.int64) * classes + labels
    return np.bincount(cells, minlength=bar_count * classes).reshape(bar_count, classes)


def _edges(attribute: Attribute, rising: Array, is_whole: bool) -> list[float]:
    """Round numbers. They are worked out in decimals, so that a cell of 0.6 starts the bar that says 0.6."""
    low, high = _without_far_out(rising)
    bins = min(max(2 * math.isqrt(len(rising)), FEWEST_BINS), MOST_BINS)
    least_step = (high - low) / bins or Decimal(1)
    if attribute.is_date:
        step = _date_step(least_step, attribute)
    else:
        step = _round_step(max(least_step, Decimal(1)) if is_whole else least_step)
    edges = sorted({float(place * step) for place in range(math.floor(low / step), math.floor(high / step) + 2)})
    if edges[-1] <= float(high):  # the step is finer than a float can tell
        edges.append(math.nextafter(float(high), math.inf))
    return edges


def usual_range(rising: Array) -> tuple[float, float]:
    """The values that an axis should span, for any chart that leaves out the same rows as a histogram."""
    low, high = _without_far_out(rising)
    return float(low), float(high)


def _without_far_out(rising: Array) -> tuple[Decimal, Decimal]:
    """The least and the greatest value, unless a few would squeeze all the rest into a bar or two."""
    tail = int(TAIL * len(rising))
    least, low, high, greatest = (Decimal(str(rising[place])) for place in (0, tail, -1 - tail, -1))
    reach = 2 * (high - low)
    if not reach:
        return least, greatest
    return least if least >= low - reach else low, greatest if greatest <= high + reach else high


def _round_step(least: Decimal) -> Decimal:
    """1, 2 or 5 times a power of ten."""
    steps = (Decimal(digit).scaleb(least.adjusted()) for digit in (1, 2, 5, 10))
    return next(step for step in steps if step >= least)


def _date_step(least: Decimal, attribute: Attribute) -> Decimal:
    if attribute.unit == "second" and least <= CLOCK_STEPS[-1]:
        return Decimal(next(step for step in CLOCK_STEPS if step >= least))
    return DAY * _round_step(max(least / DAY, Decimal(1)))
