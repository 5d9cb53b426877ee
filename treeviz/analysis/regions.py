"""The class that a tree gives each point of a plane of two numeric attributes."""

import math
import sys
from dataclasses import dataclass

import numpy as np

from treeviz.compiled import Array
from treeviz.data.dataset import MISSING, Rows, Schema
from treeviz.learn.tree import Tree

MOST_EDGES = 200
CELLS_AT_ONCE = 2_000_000


def plane_attributes(schema: Schema, rows: Rows) -> list[int]:
    """The numeric attributes that have at least one known value."""
    known = np.count_nonzero(~np.isnan(rows.numbers), axis=0)
    return [
        i for i, attribute in enumerate(schema.attributes) if attribute.kind == "numeric" and known[schema.slots[i]]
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


@dataclass(frozen=True, eq=False)
class Regions:
    x_edges: Array
    y_edges: Array
    ends: Array
    """y × x: the node that each cell between the edges belongs to."""
    labels: Array

    @classmethod
    def of(cls, tree: Tree, rows: Rows, x: int, y: int, others: Rows) -> "Regions":
        """Cover the range of `rows`, with the remaining attributes fixed as in the one row of `others`."""
        x_edges, y_edges = _edges(tree, rows, x), _edges(tree, rows, y)
        xs, ys = (grid.ravel() for grid in np.meshgrid(_centres(x_edges), _centres(y_edges)))
        pieces = []
        for cells in np.array_split(np.arange(len(xs)), 1 + len(xs) * len(tree.schema.attributes) // CELLS_AT_ONCE):
            points = others.take(np.zeros(len(cells), int))
            points.numbers[:, tree.schema.slots[x]], points.numbers[:, tree.schema.slots[y]] = xs[cells], ys[cells]
            pieces.append(tree.route(points))
        ends = np.concatenate(pieces).reshape(len(y_edges) - 1, -1)
        return cls(x_edges, y_edges, ends, tree.labels[ends])


def _centres(edges: Array) -> Array:
    """A point in each cell. A cell holds its upper edge but not its lower, as `<=` does."""
    centres = edges[:-1] / 2 + edges[1:] / 2
    return np.where(centres > edges[:-1], centres, edges[1:])


def _edges(tree: Tree, rows: Rows, attribute: int) -> Array:
    """The tree's own thresholds, which make the map exact, unless there are more than can be seen."""
    column = rows.numbers[:, tree.schema.slots[attribute]]
    low, high = float(np.nanmin(column)), float(np.nanmax(column))
    margin = max((high / 25 - low / 25) or max(abs(low) / 25, 1), math.ulp(low), math.ulp(high))
    start = max(low - margin, -sys.float_info.max)
    end = min(high + margin, sys.float_info.max)
    thresholds = np.unique(tree.thresholds(attribute))
    if len(thresholds) > MOST_EDGES:
        return np.linspace(start / 2, end / 2, MOST_EDGES) * 2  # the whole span may overflow
    return np.union1d(thresholds, [start, end])
