"""Grow a tree with ID3: lay out the kernel's workspace, and run it."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from treeviz import progress
from treeviz.data.dataset import Rows, Schema
from treeviz.errors import TreevizError
from treeviz.learn import kernels
from treeviz.learn.compiled import Array
from treeviz.learn.heuristics import HEURISTICS
from treeviz.learn.tree import Tree

DEPTH_LIMIT = 5_000
NODE_LIMIT = 5_000_000
COUNT_LIMIT = 50_000_000
"""The most nodes × classes."""
HISTOGRAM_LEVELS = 32
PAUSE_AFTER = 5_000_000
"""Cells for the kernel to read between reports: some hundredths of a second."""
SORTING = 0.1
"""About this share of the time goes into sorting the numeric columns."""

BRANCHINGS = {"multiway": kernels.MULTIWAY, "one-vs-rest": kernels.ONE_VS_REST}


@dataclass(frozen=True)
class Growth:
    """The settings that shape the full tree."""

    heuristic: str
    branching: str
    ties: str
    max_depth: int | None
    min_rows: int


def grow(schema: Schema, rows: Rows, growth: Growth, choices: Mapping[int, int] | None = None) -> Tree:
    """Grow the full tree. `choices` maps a node to the attribute that it must test."""
    return grow_in(workspace(schema, rows, growth), schema, rows, growth, choices or {})


def grow_in(work: kernels.Workspace, schema: Schema, rows: Rows, growth: Growth, choices: Mapping[int, int]) -> Tree:
    classes = len(schema.classes)
    node_limit = min(NODE_LIMIT, COUNT_LIMIT // classes)
    # Room for the largest possible tree costs little: pages that are never written are never mapped.
    most_branches = 1 + int(work.columns["values"].max(initial=2))
    room = min(node_limit, 1 + len(rows) * most_branches)
    nodes, counts = np.empty(room, kernels.NODE), np.empty((room, classes), np.int32)
    counts[0] = np.bincount(rows.labels, minlength=classes)

    chosen = np.full(max(choices, default=-1) + 1, kernels.NONE, np.int64)
    chosen[list(choices)] = list(choices.values())
    max_depth = kernels.NEVER if growth.max_depth is None else int(growth.max_depth)
    ratio = HEURISTICS[growth.heuristic].ratio
    rules = kernels.Rules(ratio, growth.ties == "last", max_depth, int(growth.min_rows), DEPTH_LIMIT, PAUSE_AFTER)

    while (state := kernels.id3(work, rules, rows.codes, rows.numbers, chosen, nodes, counts)) == kernels.PAUSED:
        in_leaves = int(work.bookmark["start"][0]) / len(rows)
        progress.report(SORTING + (1 - SORTING) * in_leaves)
    if state != kernels.DONE:
        excess = (
            f"be over {DEPTH_LIMIT:,} levels deep" if state == kernels.TOO_DEEP else f"have over {node_limit:,} nodes"
        )
        raise TreevizError(f"The tree would {excess}. Set max-depth or raise min-rows to stop it sooner.")
    used = work.bookmark["used"][0]
    return Tree.whole(schema, nodes[:used].copy(), counts[:used].copy())


def workspace(schema: Schema, rows: Rows, growth: Growth) -> kernels.Workspace:
    columns = _columns(schema, growth)
    order, has_gaps = _sorted_entries(rows)
    columns["has_gaps"][columns["test"] == kernels.THRESHOLD] = has_gaps
    measure, counts = HEURISTICS[growth.heuristic].measure, np.arange(len(rows) + 1.0)
    classes, bins = len(schema.classes), int((columns["offset"] + columns["values"]).max(initial=0))
    # A histogram for each of the upper levels, as far as a few megabytes go. All deeper ones share the last.
    levels = min(HISTOGRAM_LEVELS, 1 + 2**20 // max(classes * bins, 1))
    return kernels.Workspace(
        bookmark=np.array([(0, 1, 0)], kernels.BOOKMARK),
        columns=columns,
        order=order,
        spare=np.empty(len(rows), np.uint32),
        branch_of=np.empty(len(rows), np.int16),
        term=measure.term(counts),
        weight=measure.weight(counts),
        fixed_term=np.empty(len(counts), np.int64),
        histograms=np.empty((levels, classes, bins), np.int32),
        untaken=np.empty(levels, np.int64),
        slots=np.empty(len(columns), np.int64),
        offsets=np.empty(len(columns), np.int64),
        present=np.empty(classes, np.int64),
        left=np.empty(classes, np.int64),
        right=np.empty(classes, np.int64),
    )


def _columns(schema: Schema, growth: Growth) -> Array:
    categorical = np.array([attribute.kind == "categorical" for attribute in schema.attributes], bool)
    columns = np.zeros(len(categorical), kernels.COLUMN)
    columns["test"] = np.where(categorical, BRANCHINGS[growth.branching], kernels.THRESHOLD)
    columns["slot"] = schema.slots
    columns["values"] = [len(attribute.values) for attribute in schema.attributes]
    columns["offset"] = np.cumsum(columns["values"] + categorical) - columns["values"]
    columns["gain"] = kernels.NONE
    return columns


def _sorted_entries(rows: Rows) -> tuple[Array, list[bool]]:
    """The lines of packed entries that `kernels` describes, and which numeric attributes have missing cells."""
    order = np.empty((rows.numbers.shape[1] + 1, len(rows)), np.uint32)
    entries = order[-1]
    entries[:] = np.arange(len(rows), dtype=np.uint32) << kernels.ROW_SHIFT | rows.labels.astype(np.uint32) << 1
    has_gaps: list[bool] = []
    for line, column in zip(order, rows.numbers.T, strict=False):
        progress.report(SORTING * len(has_gaps) / len(order))
        values = np.fmin(column, np.inf)  # NaN becomes infinity, which NumPy sorts much faster
        ranking = values.argsort()
        values = values[ranking]
        entries.take(ranking, out=line, mode="clip")
        line[1:] |= values[1:] != values[:-1]
        has_gaps.append(values[-1] == np.inf)
    return order, has_gaps
