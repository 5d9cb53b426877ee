"""Sets of rows as bits, 64 to a word. Each class starts a word of its own, so counting a class is counting bits."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from treeviz import progress
from treeviz.compiled import Array, at, helper, scrambled
from treeviz.data.dataset import Rows, Schema
from treeviz.learn.optimal.tests import Tests

TEST = np.dtype(
    [
        ("first", "i8"),  # its branches run from this one
        ("end", "i8"),
        ("kept", "i8"),  # those before this one stay as leaves even with no rows
        ("lower", "i8"),  # the first branch of the attribute's threshold below, or -1
        ("attribute", "i8"),
        ("place", "i8"),  # among the attribute's tests
    ]
)


class Bits(NamedTuple):
    tests: Array
    """One TEST each, in the order that breaks ties."""
    branches: Array
    """The training rows that each branch of each test takes."""
    everything: Array
    class_starts: Array
    """The word at which each class starts, and last the number of words."""


def as_bits(schema: Schema, rows: Rows, attributes: Sequence[Tests]) -> Bits:
    sizes = np.bincount(rows.labels, minlength=len(schema.classes))
    class_starts = np.concatenate([[0], np.cumsum(-(-sizes // 64))])
    # The row at each bit. Those that fill a class's last word repeat row 0, and `everything` leaves them out.
    is_row = np.arange(64 * class_starts[-1]) < np.repeat(64 * class_starts[:-1] + sizes, 64 * np.diff(class_starts))
    layout = np.zeros(len(is_row), np.intp)
    layout[is_row] = rows.labels.argsort(kind="stable")

    records: list[tuple[int, ...]] = []
    branches = np.empty((sum(tests.count * tests.ways for tests in attributes), class_starts[-1]), np.uint64)
    end = 0
    for tests in attributes:
        progress.report(end / len(branches))
        values = rows.values(schema, tests.attribute)[layout]
        for place in range(tests.count):
            first, end = end, end + tests.ways
            for branch, taken in enumerate(tests.branches(place, values), first):
                branches[branch] = _packed(taken)
            lower = first - tests.ways if place and tests.are_ordered else -1
            records.append((first, end, first + tests.kept, lower, tests.attribute, place))
    return Bits(np.array(records, TEST), branches, _packed(is_row), class_starts)


def _packed(flags: Array) -> Array:
    return np.packbits(flags).view(np.uint64)


@helper
def count_bits(word: Any) -> Any:
    """The compiler knows this idiom, and uses the processor's one instruction for it."""
    word -= word >> at(1) & at(0x5555555555555555)
    word = (word & at(0x3333333333333333)) + (word >> at(2) & at(0x3333333333333333))
    word = word + (word >> at(4)) & at(0x0F0F0F0F0F0F0F0F)
    return np.int64(word * at(0x0101010101010101) >> at(56))


@helper
def count_shared(some: Array, others: Array, start: int, end: int) -> int:
    shared = 0
    for word in range(at(start), at(end)):
        shared += count_bits(some[word] & others[word])
    return shared


@helper
def count_classes(some: Array, others: Array, class_starts: Array, counts: Array) -> None:
    """Of the rows that two sets share."""
    for label in range(len(counts)):
        counts[label] = count_shared(some, others, class_starts[label], class_starts[label + 1])


@helper
def fingerprint(rows: Array, depth: int) -> tuple[Any, Any]:
    """128 bits that name a set of rows and a depth, by whichever tests it was reached."""
    key, check = scrambled(at(depth)), at(depth)
    for word in range(len(rows)):
        salt = at(word + 1) * at(0x9E3779B97F4A7C15)
        key += scrambled(rows[word] + salt)
        check += scrambled(scrambled(rows[word]) ^ salt)
    return key, check
