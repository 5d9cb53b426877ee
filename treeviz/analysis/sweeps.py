"""Accuracy against depth, the rows that a split needs, leaves, or the number of training rows. No tree is pruned
by a method."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from treeviz import progress
from treeviz.analysis.curves import GrowthCurve
from treeviz.analysis.greed import Grow
from treeviz.compiled import Array
from treeviz.data.dataset import Dataset
from treeviz.data.holdout import regroup
from treeviz.experiment import Grown, grow_on
from treeviz.learn.id3 import Growth
from treeviz.learn.impurity import OPTIMAL
from treeviz.words import in_percent

SAMPLES = 10
SHARES = (0.02, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.8, 1)
"""Of the training rows, along a learning curve."""
EVERY_DEPTH = 40
"""Past this, depths rise by a tenth at a time."""
_ROUND_NUMBERS = (2, 3, 4, 5, 7, *(first * 10**power for power in range(1, 7) for first in (1, 1.5, 2, 3, 5, 7)))

Point = tuple[dict[str, float], int]
"""A tree's accuracy on each set, and its leaves."""


@dataclass(frozen=True, eq=False)
class Sweep:
    """One heuristic's trees. The arrays are values × samples, and only a learning curve has several samples."""

    heuristic: str
    values: list[int]
    accuracy: dict[str, Array]
    leaves: Array

    @classmethod
    def of(cls, growth: Growth, values: Iterable[int], points: Sequence[Sequence[Point]]) -> "Sweep":
        first, _ = points[0][0]
        accuracy = {name: np.array([[each[name] for each, _ in samples] for samples in points]) for name in first}
        leaves = np.array([[count for _, count in samples] for samples in points])
        return cls(growth.heuristic, list(values), accuracy, leaves)

    def mean(self, name: str) -> Array:
        return self.accuracy[name].mean(axis=1)

    @property
    def is_sampled(self) -> bool:
        return self.leaves.shape[1] > 1


def by_depth(dataset: Dataset, growth: Growth, seed: int, grow: Grow) -> Sweep:
    """From the root alone to the tree that `growth` gives."""
    grown = grow(growth)
    deepest = grown.tree.depth
    sparse = (round(EVERY_DEPTH * 1.1**step) for step in range(60))
    depths = [*sorted(depth for depth in {*range(EVERY_DEPTH), *sparse} if depth < deepest), deepest]

    def at(depth: int) -> list[Point]:
        return [_limited(grown, grown.tree.depths == depth, partial(grow, replace(growth, max_depth=depth)))]

    return Sweep.of(growth, depths, progress.each(at, depths))


def by_min_rows(dataset: Dataset, growth: Growth, seed: int, grow: Grow) -> Sweep:
    """From the tree that `growth` gives to the root alone."""
    grown = grow(growth)
    rounded = (int(each) for each in _ROUND_NUMBERS if growth.min_rows < each <= len(dataset.train))
    limits = sorted({growth.min_rows, *rounded, max(len(dataset.train) + 1, growth.min_rows)})

    def at(rows: int) -> list[Point]:
        return [_limited(grown, grown.tree.sizes < rows, partial(grow, replace(growth, min_rows=rows)))]

    return Sweep.of(growth, limits, progress.each(at, limits))


def _limited(grown: Grown, is_stopped: Array, regrow: Callable[[], Grown]) -> Point:
    """Under a tighter limit a greedy tree only stops sooner, but a search may choose other tests."""
    if grown.growth.heuristic == OPTIMAL:
        return _point(regrow())
    tree = grown.tree.with_cuts(np.flatnonzero(is_stopped))
    return grown.accuracy(tree), tree.leaves


def _point(grown: Grown) -> Point:
    return grown.accuracy(grown.tree), grown.tree.leaves


def by_leaves(dataset: Dataset, growth: Growth, seed: int, grow: Grow) -> Sweep:
    curve = GrowthCurve.of(grow(growth))
    accuracy = {name: shares[:, None] for name, shares in curve.accuracy.items()}
    return Sweep(growth.heuristic, curve.leaves.tolist(), accuracy, curve.leaves[:, None])


def learning_curve(dataset: Dataset, growth: Growth, seed: int, grow: Grow) -> Sweep:
    """Each tree knows only its own sample, which is also what its training accuracy is measured on."""
    total = len(dataset.train)
    *sizes, _ = values = sorted({max(round(share * total), min(2, total)) for share in SHARES})

    def on_sample(order: Array, size: int) -> Point:
        rows = dataset.train.take(order[:size])
        sample = regroup(dataset.schema, rows, dataset.validation, dataset.test, "", dataset.new_classes)
        return _point(grow_on(sample, growth))

    def along(number: int) -> list[Point]:
        order = shuffled(dataset, seed, number)
        return [*progress.each(partial(on_sample, order), sizes), whole]

    with progress.span(0, 0.05):
        whole = _point(grow(growth))
    with progress.span(0.05, 1):
        return Sweep.of(growth, values, list(zip(*progress.each(along, range(SAMPLES)), strict=True)))


def shuffled(dataset: Dataset, seed: int, number: int) -> Array:
    """The training rows in one sample's order. Its smaller sizes are its first rows, whatever the heuristic."""
    return np.random.default_rng([seed, number]).permutation(dataset.order_by_cells)


SWEEPS = {"leaves": by_leaves, "max-depth": by_depth, "min-rows": by_min_rows, "rows": learning_curve}


def records(over: str, sweeps: Iterable[Sweep]) -> list[dict[str, str | float]]:
    """A row for each heuristic and value, with accuracies as percentages."""
    rows = []
    for sweep in sweeps:
        for place, value in enumerate(sweep.values):
            row: dict[str, str | float] = {"heuristic": sweep.heuristic, over: value}
            leaves = sweep.leaves[place]
            row["leaves"] = round(float(leaves.mean()), 2) if sweep.is_sampled else int(leaves[0])
            for name, accuracy in sweep.accuracy.items():
                shares = accuracy[place]
                figures = {name: shares.mean()}
                figures |= {f"{name} min": shares.min(), f"{name} max": shares.max()} if sweep.is_sampled else {}
                row |= {title: in_percent(share) for title, share in figures.items()}
            rows.append(row)
    return rows
