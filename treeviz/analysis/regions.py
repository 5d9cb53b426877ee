"""The rectangles into which a tree divides the plane of two attributes."""

import heapq
import math
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby
from typing import NamedTuple

import numpy as np

from treeviz.analysis.distributions import usual_range
from treeviz.compiled import Array
from treeviz.data.dataset import MISSING, Dataset, Rows, Schema
from treeviz.learn.split import Split, ThresholdSplit
from treeviz.learn.tree import ROOT, Tree

MOST_BOXES = 6_000
"""A tree with more has most of them smaller than a pixel."""


def plane_attributes(schema: Schema, rows: Rows) -> list[int]:
    """The attributes that can be an axis: those with a category, or with at least one known number."""
    known = np.count_nonzero(~np.isnan(rows.numbers), axis=0)
    return [
        index
        for index, attribute in enumerate(schema.attributes)
        if (known[schema.slots[index]] if attribute.kind == "numeric" else attribute.values)
    ]


def most_used(tree: Tree, attributes: list[int]) -> list[int]:
    """The attributes in order of the training rows that their tests divide."""
    divided = np.bincount(tree.attributes[tree.forks], tree.sizes[tree.forks], len(tree.schema.attributes))
    return sorted(attributes, key=lambda attribute: -divided[attribute])


def typical_row(rows: Rows) -> Rows:
    """Each numeric attribute's median, and each categorical one's most common value."""
    known = (column[~np.isnan(column)] for column in rows.numbers.T)
    # The lower median is a value that the column really has.
    numbers = [np.quantile(column, 0.5, method="lower") if len(column) else np.nan for column in known]
    codes = [np.bincount(column[column >= 0]).argmax() if column.max() >= 0 else MISSING for column in rows.codes.T]
    return Rows(np.array([codes], np.int16), np.array([numbers], float), np.full(1, MISSING, np.int16))


def rows_around_thresholds(tree: Tree) -> Rows:
    """For a tree that has no rows: three that stand in for them, below, amid and above each attribute's thresholds."""
    attributes = tree.schema.attributes
    numeric = [index for index, attribute in enumerate(attributes) if attribute.kind == "numeric"]
    numbers = np.full((3, len(numeric)), np.nan)
    for slot, attribute in enumerate(numeric):
        if len(thresholds := tree.thresholds(attribute)):
            low, high = thresholds[0], thresholds[-1]
            margin = (high / 4 - low / 4) or abs(low) / 4 or 1
            numbers[:, slot] = low - margin, thresholds[len(thresholds) // 2], high + margin
    codes = np.tile([0 if each.values else MISSING for each in attributes if each.kind == "categorical"], (3, 1))
    return Rows(codes.astype(np.int16), numbers, np.full(3, MISSING, np.int16))


def with_only(dataset: Dataset, attributes: list[int]) -> Dataset:
    """The same rows, without the other attributes. Those that stay keep their order, which settles ties."""
    schema, kept = dataset.schema, sorted(attributes)
    numeric = [schema.slots[index] for index in kept if schema.attributes[index].kind == "numeric"]
    categorical = [schema.slots[index] for index in kept if schema.attributes[index].kind == "categorical"]

    def narrowed(rows: Rows) -> Rows:
        codes, numbers = rows.codes.take(categorical, axis=1), rows.numbers.take(numeric, axis=1)
        return Rows(codes, numbers, rows.labels, rows.positions).read_only()

    narrow = replace(schema, attributes=tuple(schema.attributes[index] for index in kept))
    train, validation, test = map(narrowed, dataset.sets.values())
    return Dataset(narrow, train, validation, test, f"{dataset.key} only {kept}", dataset.new_classes)


def resampled(dataset: Dataset, number: int) -> Dataset:
    """With the numbered bootstrap sample as its training rows: as many again, drawn with replacement."""
    rows = len(dataset.train)
    drawn = np.sort(np.random.default_rng(number).integers(rows, size=rows))
    return replace(dataset, train=dataset.train.take(drawn).read_only(), key=f"{dataset.key} bootstrap {number}")


@dataclass(frozen=True)
class Axis:
    """One side of the plane. A category has the stretch from half below its code to half above."""

    attribute: int
    low: float
    high: float

    @classmethod
    def around(cls, schema: Schema, sets: Iterable[Rows], attribute: int) -> "Axis":
        """A few numbers that are far out stay off it, as they stay out of a histogram."""
        if schema.attributes[attribute].kind == "categorical":
            return cls(attribute, -0.5, len(schema.attributes[attribute].values) - 0.5)
        values = np.concatenate([rows.values(schema, attribute) for rows in sets])
        low, high = usual_range(np.sort(values[~np.isnan(values)]))
        margin = max((high / 25 - low / 25) or max(abs(low) / 25, 1), math.ulp(low), math.ulp(high))
        return cls(attribute, max(low - margin, -sys.float_info.max), min(high + margin, sys.float_info.max))

    def shares(self, values: Array) -> Array:
        """How far along each value lies, from 0 to 1."""
        scale = max(abs(self.low), abs(self.high))  # the whole span may overflow
        return (values / scale - self.low / scale) / (self.high / scale - self.low / scale)


class Box(NamedTuple):
    """A rectangle whose points all reach one node. It holds its upper edges but not its lower, as `<=` does."""

    node: int
    left: float
    right: float
    bottom: float
    top: float


@dataclass(frozen=True, eq=False)
class Regions:
    """Rectangles that tile the plane, each with the node where its points end."""

    nodes: Array
    labels: Array
    edges: Array
    """Rectangles × left, right, bottom and top."""
    undivided: int
    """How many are forks whose own regions were too many to list."""


@dataclass(frozen=True, eq=False)
class Plane:
    """Every box of a full tree, forks' too, so that any pruning's regions are a choice among them."""

    across: Axis
    up: Axis
    nodes: Array
    edges: Array
    is_divided: Array
    has_no_branch: Array
    """Whether a box is the part of its fork's that takes none of the branches."""

    @classmethod
    def of(cls, tree: Tree, across: Axis, up: Axis, others: Rows) -> "Plane":
        """The remaining attributes are fixed as in the one row of `others`. The largest boxes are divided first."""
        full = tree.full
        boxes = [Box(ROOT, across.low, across.high, up.low, up.high)]
        divided, without_branch = [], []
        waiting = [(0.0, 0)] if full.is_fork[ROOT] else []
        while waiting and len(boxes) < MOST_BOXES:
            _, index = heapq.heappop(waiting)
            divided.append(index)
            for part in _parts(full, boxes[index], across, up, others):
                if part.node == boxes[index].node:
                    without_branch.append(len(boxes))
                elif full.is_fork[part.node]:
                    heapq.heappush(waiting, (-(part.right - part.left) * (part.top - part.bottom), len(boxes)))
                boxes.append(part)
        table, indices = np.array(boxes, float), np.arange(len(boxes))
        nodes, edges = table[:, 0].astype(int), table[:, 1:]
        return cls(across, up, nodes, edges, np.isin(indices, divided), np.isin(indices, without_branch))

    def regions(self, tree: Tree) -> Regions:
        """Of the full tree, or of any pruning of it."""
        is_fork = tree.is_fork[self.nodes]
        is_leaf = tree.standing[self.nodes] & ~is_fork & ~self.has_no_branch
        stays = is_fork & ~self.is_divided
        chosen = is_leaf | stays
        nodes = self.nodes[chosen]
        return Regions(nodes, tree.labels[nodes], self.edges[chosen], int(np.sum(stays & ~self.has_no_branch)))

    def shares(self, regions: Regions) -> Array:
        """The regions' edges as shares of the plane's sides."""
        return np.column_stack([self.across.shares(regions.edges[:, :2]), self.up.shares(regions.edges[:, 2:])])


def _parts(tree: Tree, box: Box, across: Axis, up: Axis, others: Rows) -> Iterator[Box]:
    """What a fork makes of its box. A part with no branch stays at the fork."""
    split = tree.split(box.node)
    nodes = [*tree.branches(box.node), box.node]  # no branch is -1
    if split.attribute == across.attribute:
        for branch, left, right in _stretches(split, box.left, box.right):
            yield box._replace(node=nodes[branch], left=left, right=right)
    elif split.attribute == up.attribute:
        for branch, bottom, top in _stretches(split, box.bottom, box.top):
            yield box._replace(node=nodes[branch], bottom=bottom, top=top)
    else:
        (branch,) = split.route(others.values(tree.schema, split.attribute))
        yield box._replace(node=nodes[branch])


def _stretches(split: Split, low: float, high: float) -> Iterator[tuple[int, float, float]]:
    """Each branch with a stretch of the axis that takes it."""
    if isinstance(split, ThresholdSplit):
        edges = [low, split.threshold, high] if low < split.threshold < high else [low, high]
        values = np.array(edges[1:])
    else:
        edges = np.arange(low, high + 1).tolist()
        values = np.array(edges[1:]) - 0.5
    start = 0
    for branch, cells in groupby(split.route(values).tolist()):
        end = start + len(list(cells))
        yield branch, edges[start], edges[end]
        start = end


def class_borders(edges: Array, labels: Array) -> Array:
    """Where the class changes in a plane from 0 to 1: lines × x, y, and the x and y of the other end."""
    left, right, bottom, top = edges.T
    x, y_from, y_to = _borders(labels, left, right, bottom, top).T
    y, x_from, x_to = _borders(labels, bottom, top, left, right).T
    return np.concatenate([np.column_stack([x, y_from, x, y_to]), np.column_stack([x_from, y, x_to, y])])


def _borders(labels: Array, near: Array, far: Array, start: Array, end: Array) -> Array:
    """Along one direction. Where two rectangles of a class touch, the near side of one cancels the other's far side."""
    places = np.concatenate([near, near, far, far])
    along = np.concatenate([start, end, start, end])
    order = np.lexsort((along, places, np.tile(labels, 4)))
    places, along = places[order], along[order]
    uncancelled = np.cumsum(np.repeat([1, -1, -1, 1], len(labels))[order])
    # Each border is one class's near side and another's far side, so the near ones are enough.
    first = np.flatnonzero((uncancelled[:-1] > 0) & (along[:-1] < along[1:]) & (places[:-1] > 0))
    return np.column_stack([places[first], along[first], along[first + 1]])
