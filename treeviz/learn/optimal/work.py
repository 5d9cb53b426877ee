"""How much work a search could be. It is counted beforehand, so a table is refused on every machine or on none."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from treeviz.learn.optimal.tests import Tests
from treeviz.learn.split import MultiwaySplit, ThresholdSplit

STEPS_A_CLASS = 8
"""A step is to compare 64 rows. Adding up a class takes about as long as this many."""
STEPS_A_NODE = 10_000
STEPS_A_BIT = 2
"""For writing down the rows of each branch."""
MOST_BITS = 2**31


@dataclass(frozen=True)
class Work:
    depth: int
    """No more than the tests or the rows can fill."""
    nodes: float
    """The most sets of rows that need solving, above the last two levels."""
    steps: float


def work_of(attributes: Sequence[Tests], rows: int, classes: int, depth: int) -> Work:
    """As if no bound ever cut the search short."""
    depth = min(depth, rows - 1, sum(tests.count for tests in attributes))
    branches = sum(tests.count * tests.ways for tests in attributes)
    one_count = rows / 64 + STEPS_A_CLASS * classes
    nodes = _nodes(attributes, rows, depth - 2) if depth > 1 else 0
    # Where all tests go two ways, one count serves four pairs of branches, and for either test on top.
    pairs = branches**2 / (8 if all(tests.ways == 2 for tests in attributes) else 2)
    bits = branches * rows if depth else 0
    steps = STEPS_A_BIT * bits + nodes * (STEPS_A_NODE + pairs * one_count)
    return Work(depth, nodes, steps if bits <= MOST_BITS else math.inf)


def _nodes(attributes: Sequence[Tests], rows: int, depth: int) -> float:
    """The sets of conditions on a path, up to a depth. In each polynomial, xᵏ counts those of k conditions."""
    subsets = 2.0 ** min(rows, 100)
    paths = np.ones(1)
    for tests in attributes:
        paths = np.minimum(np.convolve(paths, _conditions(tests, depth))[: depth + 1], subsets)
    return float(paths.sum())


def _conditions(tests: Tests, depth: int) -> list[float]:
    """How many sets of rows 0, 1, 2… conditions on one attribute can pick."""
    ways = [1.0, float(tests.count * tests.ways)]
    if tests.kind is MultiwaySplit:
        return ways
    chosen = float(tests.count)
    for conditions in range(2, min(depth, tests.count) + 1):
        if conditions == 2 or tests.kind is not ThresholdSplit:  # more bounds only give an interval again
            chosen = min(chosen * (tests.count - conditions + 1) / conditions, 2.0**100)
        ways.append(chosen + 2 * tests.count)
    return ways
