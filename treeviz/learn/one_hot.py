"""A quicker way to count and to regroup the rows, for a table whose attributes all have a few categories.

Each row is written *one-hot*: a bit for each bin of the histogram, in one word or a few. The words themselves then
move down the tree, so nothing is ever looked up by row. Within a node's stretch they stay sorted by class.
"""

from typing import Any

import numpy as np

from treeviz.compiled import Array, Out, at, helper, kernel
from treeviz.data.dataset import Rows
from treeviz.learn.storage import branch_of_code

WORD = 64
LOWEST_BITS = 0x0101010101010101
MOST_IN_A_BYTE = 255
FEW_ROWS = 8
ATTRIBUTES_A_WORD = 4
"""Moving and counting a word takes about as long as counting this many cells."""


def first_bins(widths: list[int]) -> list[int] | None:
    """Where each attribute's bins start, so that none lies across two words. None if words would not pay."""
    starts, end = [], 0
    for width in widths:
        starts.append(end if end % WORD + width <= WORD else end + -end % WORD)
        end = starts[-1] + width
    pays = max(widths) <= WORD and end <= WORD * max(len(widths) // ATTRIBUTES_A_WORD, 1)
    return starts if pays else None


def one_hot_lines(rows: Rows, columns: Array, bins: int, class_sizes: Array) -> Array:
    """Words × rows."""
    lines = np.empty((bins // WORD, len(rows)), np.uint64)
    ends = (columns["offset"] - columns["has_gaps"]).searchsorted(np.arange(WORD, bins + 1, WORD))
    _write(rows.codes, rows.labels, columns["offset"].copy(), ends, class_sizes.cumsum() - class_sizes, lines)
    return lines


@kernel
def _write(codes: Array, labels: Array, offsets: Array, ends: Array, places: Out, lines: Out) -> None:
    for row in range(len(codes)):
        place = at(places[at(labels[row])])
        places[at(labels[row])] += 1
        first = 0
        for word in range(len(ends)):
            bits = at(0)
            for slot in range(at(first), at(ends[word])):
                bits |= bit_of(offsets[slot] + codes[row, slot])
            lines[word, place] = bits
            first = ends[word]


@helper
def bit_of(place: int) -> Any:
    return at(1) << (at(place) & at(WORD - 1))


@helper
def count_words(lines: Array, histogram: Array, counts: Array, start: int) -> None:
    for label in range(len(counts)):
        end = start + counts[label]
        for first in range(start, end, MOST_IN_A_BYTE):
            for word in range(len(lines)):
                batch = lines[word, first : min(first + MOST_IN_A_BYTE, end)]
                count_batch(batch, histogram[label, WORD * word : WORD * (word + 1)])
        start = end


@helper
def count_batch(batch: Array, bins: Array) -> None:
    if len(batch) <= FEW_ROWS:
        for bits in batch:
            for place in range(len(bins)):
                bins[place] += bits >> at(place) & at(1)
        return
    for shift in range(8):  # one addition counts eight bins, a byte each
        sums = at(0)
        for place in range(len(batch)):
            sums += batch[place] >> at(shift) & at(LOWEST_BITS)
        for byte in range(8):
            bins[8 * byte + shift] += sums >> at(8 * byte) & at(255)


@helper
def regroup_words(lines: Array, spare: Array, fork: Any, column: Any, start: int, size: int) -> None:
    """Regroup a fork's stretch by branch, with a pass for each bit of a branch's number."""
    tested = (column["offset"] - column["has_gaps"]) // WORD
    keys = lines[tested, start : start + size]
    bit = 0
    while 1 << bit < fork["branches"]:
        moving = at(0)
        for code in range(-column["has_gaps"], column["values"]):
            if branch_of_code(fork, code) >> bit & 1:
                moving |= bit_of(column["offset"] + code)
        for word in range(tested + 1, tested + 1 + len(lines)):  # the keys themselves move last
            deal_words(lines[word % len(lines), start : start + size], spare, keys, moving)
        bit += 1


@helper
def deal_words(line: Array, spare: Array, keys: Array, moving: Any) -> None:
    kept = moved = 0
    for position in range(len(line)):
        moves = int(keys[position] & moving != 0)
        line[at(kept)] = spare[at(moved)] = line[position]
        kept += 1 - moves
        moved += moves
    for position in range(moved):
        line[at(kept + position)] = spare[position]
