"""How the kernels store a tree, and the kernels that walk one. Outside `learn/`, use `Tree` and `Split`."""

import math
from typing import Any

import numpy as np

from treeviz.compiled import Array, Out, at, helper, kernel
from treeviz.data.dataset import MISSING

LEAF, MULTIWAY, ONE_VS_REST, THRESHOLD = range(4)
NONE = -1
BATCH = 256
ROWS_A_CALL = 100 * BATCH
"""Python hears Ctrl-C only between calls, and a deep tree takes seconds for a million rows."""

NODE = np.dtype(
    [
        ("pivot", "f8"),  # the threshold, or the code of the one value
        ("first_child", "i4"),
        ("parent", "i4"),
        ("depth", "i4"),
        ("attribute", "i4"),
        ("slot", "i2"),  # the attribute's column among the codes or among the numbers
        ("branches", "i2"),
        ("label", "i2"),
        ("test", "i1"),
        ("missing", "i1"),  # 1 if the last branch is for missing cells
    ]
)


@helper
def branch_taken(node: Any, codes: Array, numbers: Array, row: Any) -> int:
    """Which of a fork's branches a row takes, or NONE. This is the one routing rule."""
    if node["test"] == THRESHOLD:
        number = numbers[at(row), at(node["slot"])]
        return branch_for(node, int(number > node["pivot"]), math.isnan(number))
    return branch_of_code(node, codes[at(row), at(node["slot"])])


@helper
def branch_of_code(node: Any, code: int) -> int:
    return branch_for(node, int(code) if node["test"] == MULTIWAY else int(code != node["pivot"]), code == MISSING)


@helper
def branch_for(node: Any, known: int, is_missing: bool) -> int:
    if is_missing:
        return node["branches"] - 1 if node["missing"] else NONE
    # An unseen category's code is negative, which `at` makes too large for any branch.
    return known if at(known) < at(node["branches"] - node["missing"]) else NONE


def copied(nodes: Array) -> Array:
    """NumPy copies records a field at a time, which takes many times as long."""
    return nodes.view(np.uint8).copy().view(NODE)


def route(nodes: Array, codes: Array, numbers: Array) -> Array:
    """The node where each row ends: a leaf, or a fork with no branch for it."""
    ends = np.empty(len(codes), np.int32)
    moving = np.empty(BATCH, np.int32)
    for start in range(0, len(ends), ROWS_A_CALL):
        some = slice(start, start + ROWS_A_CALL)
        _route(nodes, codes[some], numbers[some], ends[some], moving)
    return ends


@kernel
def _route(nodes: Array, codes: Array, numbers: Array, ends: Out, moving: Out) -> None:
    """A batch of rows goes down one level at a time, so the processor works on many while one waits for memory."""
    ends[:] = 0
    if nodes[0]["test"] == LEAF:
        return
    for first in range(0, len(ends), len(moving)):
        count = min(len(moving), len(ends) - first)
        for place in range(count):
            moving[place] = first + place
        while count:
            rows = moving[:count]
            count = 0
            for row in rows:
                here = ends[at(row)]
                taken = branch_taken(nodes[at(here)], codes, numbers, row)
                # Until the next loop, ~here marks a row that has no branch and so stays here.
                ends[at(row)] = ~here if taken == NONE else nodes[at(here)]["first_child"] + taken
            for row in rows:
                here = ends[at(row)]
                if here < 0:
                    ends[at(row)] = ~here
                else:
                    moving[at(count)] = row
                    count += nodes[at(here)]["test"] != LEAF


@kernel
def sum_up(values: Out, nodes: Array) -> None:
    """Add each node's line of values to all its ancestors'."""
    for node in range(len(nodes) - 1, 0, -1):
        for column in range(values.shape[1]):
            values[nodes[node]["parent"], column] += values[node, column]


@kernel
def find_stand_ins(nodes: Array, cut: Array, stand_in: Out) -> None:
    """Map each node to its highest cut ancestor, or to itself if it has none."""
    stand_in[0] = 0
    for node in range(1, len(nodes)):
        above = stand_in[nodes[node]["parent"]]
        stand_in[node] = above if cut[above] else node


@kernel
def line_up(nodes: Array, widths: Array, offsets: Out) -> None:
    """Lay siblings side by side, starting where their parent starts."""
    offsets[0] = 0
    for node in range(1, len(nodes)):
        parent = nodes[node]["parent"]
        first = nodes[parent]["first_child"] == node
        offsets[node] = offsets[parent] if first else offsets[node - 1] + widths[node - 1]
