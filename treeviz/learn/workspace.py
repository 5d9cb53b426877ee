"""The arrays that growth works in, and the trick that spares it sorting the rows again at each node.

A node's rows are one stretch of each line of `Workspace.order`. There is a line per numeric attribute,
sorted by it once, and a last line for everything else. A split deals the stretch out to the
branches, in order, so the children's stretches are sorted too:

    [ 1 2 3 4 5 6 7 ]   →   [ 1 4 5 | 2 3 6 7 ]

An entry packs all that a scan needs, so that it never has to visit the row itself:

    row << 8 | class << 1 | differs from the entry before it
"""

from functools import cache
from typing import Any, NamedTuple

import numpy as np

from treeviz import progress
from treeviz.compiled import Array, at, helper
from treeviz.data.dataset import MISSING, Rows, Schema
from treeviz.learn.impurity import Measure
from treeviz.learn.one_hot import WORD, first_bins, one_hot_lines
from treeviz.learn.storage import NONE, THRESHOLD, branch_taken

ROW_SHIFT, CLASS_MASK = 8, 127
HISTOGRAM_LEVELS = 32
HISTOGRAM_BINS = 2**20
"""The upper levels of the tree get a histogram each, up to this many bins in all. Deeper ones share the last."""
FEW_ROWS = 2**15
CELLS_AT_ONCE = 2**14
"""Short columns are sorted together, which saves calls."""
SORTING = 0.1
"""About this share of growth's time goes into sorting the numeric columns."""

COLUMN = np.dtype(
    [
        # The attribute's best split of the node last scored.
        ("gain", "f8"),  # NONE if the attribute is no candidate
        ("split_information", "f8"),
        ("score", "f8"),  # NONE if it may not be chosen
        ("below", "i4"),  # the rows on either side of the best threshold, or the best value's code
        ("above", "i4"),
        ("missing", "i4"),  # how many of the node's rows lack it
        ("retired", "i4"),  # the depth at which it stopped being a candidate
        # The attribute itself.
        ("test", "i4"),
        ("slot", "i4"),
        ("values", "i4"),
        ("offset", "i4"),  # the bin of its first value; any missing cells use the one before
        ("has_gaps", "i8"),  # 0 if no row can lack it
    ]
)


class Workspace(NamedTuple):
    """The kernels allocate nothing themselves."""

    columns: Array
    """One COLUMN for each attribute."""
    class_sizes: Array
    order: Array
    one_hot: Array
    """Empty, unless these lines take the place of `order`, as `one_hot.py` explains."""
    spare_words: Array
    spare: Array
    """Room for the entries that `deal` moves."""
    branch_of: Array
    """The branch that each row takes at the fork being split."""
    term: Array
    """This and `weight` are the impurity measure's, for each count of rows."""
    weight: Array
    takes_largest: bool
    fixed_term: Array
    """`term` in fixed point, scaled for the node being scored."""
    histograms: Array
    """Levels × classes × bins, with a bin for each value of each categorical attribute."""
    untaken: Array
    """For each level, the rows in its histogram that no child has yet taken out."""
    slots: Array
    """This and `offsets` list the categorical attributes that are still candidates."""
    offsets: Array
    present: Array
    """The classes that the node has."""
    left: Array
    """This and `right` count the classes on either side of a threshold."""
    right: Array
    remainders: Array
    """Empty while growing. Otherwise the scans note here what each threshold or value leaves of the impurity."""


def workspace(schema: Schema, rows: Rows, measure: Measure, categorical_test: int, may_pack: bool) -> Workspace:
    """With `may_pack`, nothing will ask which rows a node has, so they may be written one-hot."""
    columns = _columns(schema, rows, categorical_test)
    classes = len(schema.classes)
    class_sizes = np.bincount(rows.labels, minlength=classes)
    term, weight = _short_tables(measure) if len(rows) <= FEW_ROWS else _tables(measure, len(rows))
    widths = (columns["values"] + columns["has_gaps"]).tolist()
    packed = first_bins(widths) if may_pack and widths and not rows.numbers.size else None
    columns["offset"] = columns["has_gaps"] + (packed or np.cumsum(widths) - widths)
    bins = int((columns["offset"] + columns["values"]).max(initial=0))
    if packed:
        bins += -bins % WORD
        order = np.empty((1, 0), np.uint32)
        one_hot = one_hot_lines(rows, columns, bins, class_sizes)
    else:
        order, has_gaps = _sorted_entries(rows)
        columns["has_gaps"][columns["test"] == THRESHOLD] = has_gaps
        one_hot = np.empty((0, 0), np.uint64)
    levels = min(HISTOGRAM_LEVELS, 1 + HISTOGRAM_BINS // max(classes * bins, 1))
    return Workspace(
        columns=columns,
        class_sizes=class_sizes,
        order=order,
        one_hot=one_hot,
        spare_words=np.empty(one_hot.shape[1], np.uint64),
        spare=np.empty(len(rows), np.uint32),
        branch_of=np.empty(len(rows), np.int16),
        term=term,
        weight=weight,
        takes_largest=measure.takes_largest,
        fixed_term=np.empty(len(rows) + 1, np.int64),
        histograms=np.empty((levels, classes, bins), np.int32),
        untaken=np.empty(levels, np.int64),
        slots=np.empty(len(columns), np.int64),
        offsets=np.empty(len(columns), np.int64),
        present=np.empty(classes, np.int64),
        left=np.empty(classes, np.int64),
        right=np.empty(classes, np.int64),
        remainders=np.empty(0),
    )


def _tables(measure: Measure, rows: int) -> tuple[Array, Array]:
    counts = np.arange(rows + 1.0)
    return measure.term(counts), measure.weight(counts)


@cache
def _short_tables(measure: Measure) -> tuple[Array, Array]:
    """Shared by all small trees, which would otherwise spend a good part of their time on making them."""
    return _tables(measure, FEW_ROWS)


def _columns(schema: Schema, rows: Rows, categorical_test: int) -> Array:
    categorical = np.array([attribute.kind == "categorical" for attribute in schema.attributes], bool)
    columns = np.zeros(len(categorical), COLUMN)
    columns["test"] = np.where(categorical, categorical_test, THRESHOLD)
    columns["slot"] = schema.slots
    columns["values"] = [len(attribute.values) for attribute in schema.attributes]
    columns["has_gaps"][categorical] = rows.codes.min(initial=0) <= MISSING
    columns["gain"] = NONE
    return columns


def _sorted_entries(rows: Rows) -> tuple[Array, list[bool]]:
    """The lines of packed entries, and which numeric attributes have missing cells."""
    order = np.empty((rows.numbers.shape[1] + 1, len(rows)), np.uint32)
    entries = order[-1]
    entries[:] = np.arange(len(rows), dtype=np.uint32) << ROW_SHIFT | rows.labels.astype(np.uint32) << 1
    has_gaps: list[bool] = []
    step = 1 + CELLS_AT_ONCE // len(rows)
    for first in range(0, len(order) - 1, step):
        progress.report(SORTING * first / len(order))
        # NaN becomes infinity, which NumPy sorts much faster.
        values = np.fmin(rows.numbers.T[first : first + step], np.inf, order="C")
        ranking = values.argsort()
        lines = entries.take(ranking, out=order[first : first + len(values)], mode="clip")
        ranking += len(rows) * np.arange(len(values))[:, None]
        values = values.take(ranking)
        lines[:, 1:] |= values[:, 1:] != values[:, :-1]
        has_gaps += (values[:, -1] == np.inf).tolist()
    return order, has_gaps


@helper
def row_of(entry: Any) -> Any:
    return at(entry >> ROW_SHIFT)


@helper
def class_of(entry: Any) -> Any:
    return at(entry >> 1 & CLASS_MASK)


@helper
def send_rows_down(
    work: Workspace, fork: Any, codes: Array, numbers: Array, counts: Array, start: int, size: int
) -> None:
    """Regroup a fork's stretch by branch, and count each branch's classes into `counts`."""
    counts[:] = 0
    for entry in work.order[-1, start : start + size]:
        taken = branch_taken(fork, codes, numbers, row_of(entry))
        work.branch_of[row_of(entry)] = taken
        counts[at(taken), class_of(entry)] += 1
    deal(work, work.order[-1, start : start + size], len(counts))
    for column in work.columns:
        if column["test"] == THRESHOLD and column["gain"] != NONE:  # the others are never scanned again
            deal(work, work.order[column["slot"], start : start + size], len(counts))


@helper
def deal(work: Workspace, line: Array, branches: int) -> None:
    """Regroup a stretch by branch, keeping its order: a radix sort, so one pass for two branches."""
    spare = work.spare
    bit = 0
    while 1 << bit < branches:
        kept = moved = kept_differs = moved_differs = 0
        for position in range(len(line)):
            entry = int(line[position])
            moves = work.branch_of[row_of(entry)] >> bit & 1
            # An entry differs from its new neighbour if any entry between them differed.
            kept_differs |= entry & 1
            moved_differs |= entry & 1
            # Writing to both sides, and advancing one, leaves the processor no branch to mispredict.
            line[at(kept)] = entry | kept_differs
            spare[at(moved)] = entry | moved_differs
            kept += 1 - moves
            moved += moves
            # The side that took the entry starts afresh.
            kept_differs &= moves
            moved_differs &= ~moves
        for position in range(moved):
            line[at(kept + position)] = spare[position]
        bit += 1
