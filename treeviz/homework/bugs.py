"""The classic ways to score splits wrongly, and whether a program with one of them would grow a given tree.

Ties may fall any way, so no tree is grown. Instead each fork must be one that the faulty program could choose, and
each leaf one where it could stop. The engine has no such bugs, so the splits are counted and scored here.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial

import numpy as np

from treeviz.compiled import Array
from treeviz.data.dataset import MISSING
from treeviz.homework.judge import Judge, Node
from treeviz.homework.subsets import Subset
from treeviz.learn.impurity import ENTROPY, Measure

MOST_CELLS = 20_000_000
"""Bugs are looked for only up to this many rows × attributes × classes."""
CLOSE = 1e-9
"""Students' programs sum in floating point, so scores this close may fall either way."""

Scoring = Callable[[Array], Array]
"""From counts of splits × branches × classes, to each split's score."""


@dataclass(frozen=True, eq=False)
class Bug:
    cause: str
    scoring: Scoring
    ties: str = "any"
    """Where a bug makes many scores equal, any tree would fit it. So the `first` or the `last` column must win."""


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
    for decimals in (4, 3, 2, 1):
        for ties in ("first", "last"):
            yield Bug("gains rounded before they are compared", partial(_rounded_gain, measure, decimals), ties)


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


@dataclass
class Regrower:
    """Tries bugs on a class's trees, which share many nodes."""

    _splits: dict[tuple[Subset, str], list[tuple[Array, Array]]] = field(default_factory=dict)
    _scores: dict[tuple[Subset, str, Bug], Array] = field(default_factory=dict)

    def reproduces(self, bug: Bug, nodes: list[Node], judge: Judge) -> bool:
        branching = judge.standard.growth.branching
        # The faulty nodes rule most bugs out, so they come first.
        for node in sorted(nodes, key=lambda node: not node.fault):
            if not node.subset.is_mixed or (not node.division and judge.may_stop(node)):
                continue
            scores = self._best_scores(node.subset, branching, bug)
            could_stop = not (scores > CLOSE).any()
            if not (_could_choose(bug, node, scores) if node.division else could_stop or not node.fault):
                return False
        return True

    def _best_scores(self, subset: Subset, branching: str, bug: Bug) -> Array:
        """Each attribute's best score, or NaN if it cannot divide the rows."""
        if (subset, branching) not in self._splits:
            self._splits[subset, branching] = _every_split(subset, branching)
        if (subset, branching, bug) not in self._scores:
            scores = np.full(len(subset.dataset.schema.attributes), np.nan)
            for attributes, counts in self._splits[subset, branching]:
                np.fmax.at(scores, attributes, bug.scoring(counts))
            self._scores[subset, branching, bug] = scores
        return self._scores[subset, branching, bug]


def _could_choose(bug: Bug, node: Node, scores: Array) -> bool:
    assert node.division
    if np.isnan(scores).all():
        return True
    attribute = node.division.split.attribute
    own = float(bug.scoring(node.division.counts[None])[0])
    if own < np.nanmax(scores) - CLOSE:
        return False
    tied = np.flatnonzero(scores >= own - CLOSE)
    is_first, is_last = (tied >= attribute).all(), (tied <= attribute).all()
    if np.isinf(own):  # among NaNs a program takes the first or the last, whatever their gains
        return bool(is_first or (is_last and own < 0))
    return bool({"first": is_first, "last": is_last, "any": True}[bug.ties])


def _every_split(subset: Subset, branching: str) -> list[tuple[Array, Array]]:
    """The attributes and the counts of all the splits that divide some rows, in batches of one shape."""
    labels, schema = subset.dataset.train.labels[subset.indices], subset.dataset.schema
    batches: dict[int, list[tuple[int, Array]]] = {}
    for attribute, column in enumerate(schema.attributes):
        values = subset.values(attribute)
        if column.kind == "numeric":
            is_missing = np.isnan(values)
            distinct, codes = np.unique(values, return_inverse=True)
            count = len(distinct) - is_missing.any()
        else:
            is_missing, codes, count = values == MISSING, values.astype(np.intp), len(column.values)
        cells = np.where(is_missing, count, codes) * len(schema.classes) + labels
        by_value = np.bincount(cells, minlength=(count + 1) * len(schema.classes)).reshape(count + 1, -1)
        counts = _splits_of(by_value[:-1], by_value[-1], "threshold" if column.kind == "numeric" else branching)
        batches.setdefault(counts.shape[1], []).append((attribute, counts))
    found = []
    for batch in batches.values():
        attributes = np.repeat([attribute for attribute, _ in batch], [len(counts) for _, counts in batch])
        counts = np.concatenate([counts for _, counts in batch])
        divides = _branches_with_rows(counts) > 1
        found.append((attributes[divides], counts[divides]))
    return found


def _splits_of(by_value: Array, missing: Array, kind: str) -> Array:
    """Splits × branches × classes, from one attribute's values × classes."""
    if kind == "multiway":
        counts = by_value[None]
    else:
        first = by_value.cumsum(axis=0) if kind == "threshold" else by_value
        counts = np.stack([first, by_value.sum(axis=0) - first], axis=1)
        has_both_sides = counts.any(axis=-1).all(axis=-1)
        counts = counts[has_both_sides] if has_both_sides.any() else counts[counts[:, 0].any(axis=-1)]
    if missing.any():
        counts = np.concatenate([counts, np.broadcast_to(missing, (len(counts), 1, len(missing)))], axis=1)
    return counts
