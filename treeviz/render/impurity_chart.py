"""The textbook's chart of impurity against p, with a split drawn on it, for a node of two classes."""

from functools import cache
from typing import NamedTuple

import numpy as np

from treeviz.compiled import Array
from treeviz.data.dataset import Schema
from treeviz.learn.impurity import ENTROPY, GINI, MISCLASSIFICATION, Measure
from treeviz.learn.tree import class_text
from treeviz.render.markup import macros

WIDTH, HEIGHT = 300, 110
"""Of the plot, in the units of its SVG. It is as high as an impurity of ½."""
SHRINKING = {ENTROPY: 2}
"""Entropy is halved, so that all three peak at one point."""
MOST_BRANCHES = 12
_SHARES = (1 - np.cos(np.linspace(0, np.pi, 25))) / 2  # closer at the ends, where entropy bends most


class _Curve(NamedTuple):
    label: str
    points: str
    is_in_use: bool


def impurity_chart(schema: Schema, branch_counts: Array, measure: Measure) -> str:
    """In HTML. Nothing for more than two classes, where one p does not describe the rows."""
    present = np.flatnonzero(branch_counts.sum(axis=0))
    branches = branch_counts[branch_counts.any(axis=1)][:, present]
    if len(present) != 2 or len(branches) > MOST_BRANCHES:
        return ""
    node, sizes = branches.sum(axis=0), branches.sum(axis=1)
    shares = branches[:, 1] / sizes
    dots = _points(shares, measure.impurity(branches), measure)
    radii = np.round(2 + 5 * np.sqrt(sizes / sizes.sum()), 1).tolist()
    impurity = float(measure.impurity(node))
    remainder = impurity - float(measure.gain(branches))
    top, mean = _points(np.full(2, node[1] / node.sum()), np.array([impurity, remainder]), measure)

    curves = [_curve(each, each == measure) for each in dict.fromkeys([ENTROPY, GINI, MISCLASSIFICATION, measure])]
    is_one_sided = bool(shares.max() <= 0.5 or shares.min() >= 0.5)
    counted = class_text(schema, schema.classes[present[1]], 20)
    return str(macros("inspector.html").impurity(curves, dots, radii, top, mean, counted, is_one_sided))


@cache
def _curve(measure: Measure, is_in_use: bool) -> _Curve:
    counts = 1e6 * np.stack([_SHARES, 1 - _SHARES], axis=1)
    points = " ".join(f"{x:g},{y:g}" for x, y in _points(_SHARES, measure.impurity(counts), measure))
    halved = " ÷ 2" * (measure in SHRINKING)
    return _Curve(f"{measure.name[0].upper()}{measure.name[1:]}{halved}", points, is_in_use)


def _points(shares: Array, impurities: Array, measure: Measure) -> list[list[float]]:
    heights = 2 * HEIGHT * impurities / SHRINKING.get(measure, 1)
    return np.round(np.stack([WIDTH * shares, HEIGHT - heights], axis=1), 1).tolist()
