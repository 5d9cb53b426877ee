"""The classic ways to score splits wrongly, and whether a program with one of them would grow a given tree.

Ties may fall any way, so no tree is grown. Instead each fork must be one that the faulty program could choose, and
each leaf one where it could stop. The engine has no such bugs, so the splits are counted and scored here.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Literal

import numpy as np
from cachetools import LRUCache, cached

from treeviz import progress
from treeviz.compiled import Array
from treeviz.data.dataset import MISSING
from treeviz.homework.judge import Node
from treeviz.homework.subsets import Division, Subset
from treeviz.learn.impurity import ENTROPY, Measure
from treeviz.learn.split import ThresholdSplit

MOST_CELLS = 5_000_000
"""Bugs are looked for only up to this many rows × attributes × classes."""
MOST_REMEMBERED_BYTES = 200 * 2**20
LOWEST = "the lowest gain in place of the highest, at every fork"
BLIND = "attribute that is left, whatever the gains"
"""Many bugs come down to this where they make all scores alike, so it is named beside them and not counted."""
CLOSE = 1e-9
"""Students' programs sum in floating point, so scores this close may fall either way."""

Scoring = Callable[[Array], Array]
"""From counts of splits × branches × classes, to each split's score."""
Splits = list[tuple[Array, Array]]
"""The attributes and the counts of some splits, in batches of one shape."""


@dataclass(frozen=True, eq=False)
class Bug:
    cause: str
    scoring: Scoring
    tie: Literal["first", "last"] | None = None
    """Where a bug makes many scores equal, any tree would fit it. So the `first` or the `last` split must win."""
    may_stop: bool = True
    """Whether a best score of zero or less can end a branch."""


def scoring_bugs(measure: Measure, classes: tuple[str, ...]) -> Iterator[Bug]:
    """Each bug in each of its usual forms."""
    name = "entropies" if measure is ENTROPY else "impurities"
    unweighted = f"branch {name} that are not weighted by their shares of the rows"
    for divisor in (_one, _branches_with_rows, _all_branches):
        yield Bug(unweighted, partial(_unweighted_gain, measure, divisor))
    if measure is ENTROPY:
        for label in range(min(len(classes), 10)):
            yield Bug("one class's term left out of the entropy", partial(_gain_without_term, label))
        for empty_counts in (False, True):
            nan = "0 · log 0 giving NaN, where it should count as 0"
            yield Bug(nan, partial(_gain_with_nan, -np.inf, empty_counts))  # `if gain > best` never takes it
            yield Bug(nan, partial(_gain_with_nan, np.inf, empty_counts))  # NumPy's argmax takes the first
    for tie in ("first", "last"):
        yield Bug(f"the {tie} {BLIND}", _one, tie, may_stop=False)
        for decimals in (4, 3, 2, 1):
            yield Bug("gains rounded before they are compared", partial(_rounded_gain, measure, decimals), tie)
    yield Bug(LOWEST, partial(_negated_gain, measure), may_stop=False)


def _one(counts: Array) -> Array:
    return np.ones(len(counts))


def _branches_with_rows(counts: Array) -> Array:
    return np.count_nonzero(counts.sum(axis=-1), axis=-1)


def _all_branches(counts: Array) -> Array:
    return np.full(len(counts), counts.shape[1])


def _unweighted_gain(measure: Measure, divisor: Scoring, counts: Array) -> Array:
    return measure.impurity(counts.sum(axis=1)) - measure.impurity(counts).sum(axis=1) / divisor(counts)


def _gain_without_term(label: int, counts: Array) -> Array:
    def entropy(counts: Array) -> Array:
        shares = np.delete(counts / np.maximum(counts.sum(axis=-1, keepdims=True), 1), label, axis=-1)
        return -(shares * np.log2(np.where(shares > 0, shares, 1))).sum(axis=-1)

    sizes = counts.sum(axis=-1)
    return entropy(counts.sum(axis=1)) - (sizes * entropy(counts)).sum(axis=1) / sizes.sum(axis=1)


def _gain_with_nan(nan: float, empty_counts: bool, counts: Array) -> Array:
    lacks_class = (counts == 0).any(axis=-1) & (empty_counts | counts.any(axis=-1))
    return np.where(lacks_class.any(axis=-1), nan, ENTROPY.gain(counts))


def _rounded_gain(measure: Measure, decimals: int, counts: Array) -> Array:
    return np.round(measure.gain(counts), decimals)


def _negated_gain(measure: Measure, counts: Array) -> Array:
    return -measure.gain(counts)


class Regrower:
    """Tries bugs on a class's trees, which share many nodes."""

    def __init__(self) -> None:
        remembered: LRUCache[object, Splits] = LRUCache(MOST_REMEMBERED_BYTES, _bytes_of)
        self._every_split = cached(remembered)(_every_split)
        self._fits: dict[tuple[Bug, str, Division | Subset], bool] = {}

    def reproduces(self, bug: Bug, nodes: list[Node], branching: str) -> bool:
        # The faulty nodes rule most bugs out, so they come first. A leaf with no fault needs no explaining.
        for node in sorted(nodes, key=lambda node: not node.fault):
            if not (node.fault or (node.division and node.subset.is_mixed)):
                continue
            if (key := (bug, branching, node.division or node.subset)) not in self._fits:
                progress.report(1)
                self._fits[key] = _could_grow(bug, node.division, self._every_split(node.subset, branching))
            if not self._fits[key]:
                return False
        return True


def _bytes_of(splits: Splits) -> int:
    return 1_000 + sum(counts.nbytes for _, counts in splits)


def _could_grow(bug: Bug, division: Division | None, splits: Splits) -> bool:
    """Whether the bug could choose this division or, with None, find nothing to gain."""
    scores = [bug.scoring(counts) for _, counts in splits]
    highest = max((float(each.max(initial=-np.inf)) for each in scores), default=-np.inf)
    if division is None:
        return bug.may_stop and highest <= CLOSE
    own = float(bug.scoring(division.counts[None])[0])
    if own < highest - CLOSE:
        return False
    # Among NaNs a program takes the first or the last, whatever their gains.
    ties = {np.inf: ("first",), -np.inf: ("first", "last")}.get(own, (bug.tie,) if bug.tie else ())
    if not (ties and splits):
        return True
    attribute = division.split.attribute
    places = []
    for (attributes, counts), score in zip(splits, scores, strict=True):
        is_tied = score >= own - CLOSE
        places.append(attributes[is_tied] - attribute)
        if isinstance(division.split, ThresholdSplit):  # an attribute's thresholds are tried in rising order
            places.append(counts[is_tied & (attributes == attribute), 0].sum(axis=-1) - division.parts[0].size)
    after = np.concatenate(places)
    return bool(("first" in ties and (after >= 0).all()) or ("last" in ties and (after <= 0).all()))


def _every_split(subset: Subset, branching: str) -> Splits:
    """All that divide the rows."""
    schema, rows = subset.dataset.schema, subset.rows
    classes = len(schema.classes)
    by_size: dict[int, list[int]] = {}
    found = []
    for attribute, column in enumerate(schema.attributes):
        if column.kind == "categorical":
            by_size.setdefault(len(column.values), []).append(attribute)
            continue
        values = rows.values(schema, attribute)
        distinct, ranks = np.unique(values, return_inverse=True)
        codes = np.where(np.isnan(values), MISSING, ranks)[:, None]
        found += _splits_of([attribute], _histograms(codes, rows.labels, len(distinct), classes), "threshold")
    for size, attributes in by_size.items():  # attributes with equally many values are counted together
        codes = rows.codes[:, [schema.slots[attribute] for attribute in attributes]]
        found += _splits_of(attributes, _histograms(codes, rows.labels, size, classes), branching)
    return found


def _histograms(codes: Array, labels: Array, size: int, classes: int) -> Array:
    """Attributes × values × classes, with the missing cells as one more value, the last."""
    attributes = codes.shape[1]
    values = np.where(codes == MISSING, size, codes) + (size + 1) * np.arange(attributes)
    cells = values * classes + labels[:, None]
    return np.bincount(cells.ravel(), minlength=attributes * (size + 1) * classes).reshape(attributes, -1, classes)


def _splits_of(attributes: list[int], histograms: Array, kind: str) -> Splits:
    if kind == "multiway":
        owners, counts = np.array(attributes), histograms
    else:
        known, missing = histograms[:, :-1], histograms[:, -1:]
        first = known.cumsum(axis=1) if kind == "threshold" else known
        other = known.sum(axis=1, keepdims=True) - first
        # One side may be empty only where the known values are all alike, so that the missing cells make the split.
        are_alike = np.count_nonzero(known.any(axis=-1), axis=1, keepdims=True) == 1
        is_tried = known.any(axis=-1) & (other.any(axis=-1) | are_alike)
        owners = np.array(attributes)[np.nonzero(is_tried)[0]]
        counts = np.stack(np.broadcast_arrays(first, other, missing), axis=2)[is_tried]
    # A split has a branch for missing cells only if there are some.
    divides, has_missing = _branches_with_rows(counts) > 1, counts[:, -1].any(axis=-1)
    batches = (divides & has_missing, counts), (divides & ~has_missing, counts[:, :-1])
    return [(owners[chosen], shaped[chosen]) for chosen, shaped in batches if chosen.any()]
