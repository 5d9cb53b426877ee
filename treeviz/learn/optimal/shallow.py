"""The best tree of one or two levels, straight from counts. Nearly all the search's time is spent here."""

from typing import Any, NamedTuple

import numpy as np

from treeviz.compiled import Array, at, helper
from treeviz.learn.optimal.bits import Bits, count_classes, count_shared

ERROR = 2**32
"""What an error costs: more than any number of leaves."""
NO_TREE = 2**62
NONE = -1


class Counts(NamedTuple):
    """Of the node that was counted last."""

    node: Array
    """The rows of each class."""
    branches: Array
    """Branches × classes."""
    is_candidate: Array
    """For each test."""
    firsts: Array
    """The first branch of each candidate."""
    most_right: Array
    """Candidates × their two sides: the most rows that a stump there gets right."""
    side: Array
    """Room for one set of rows."""

    @classmethod
    def room_for(cls, bits: Bits) -> "Counts":
        classes, tests = len(bits.class_starts) - 1, len(bits.tests)
        return cls(
            node=np.empty(classes, np.int64),
            branches=np.empty((len(bits.branches), classes), np.int64),
            is_candidate=np.empty(tests, bool),
            firsts=np.empty(tests, np.int64),
            most_right=np.empty((tests, 2), np.int64),
            side=np.empty(bits.class_starts[-1], np.uint64),
        )


@helper
def leaf_cost(counts: Array) -> tuple[int, int]:
    """With the leaf's number of rows."""
    size = most = 0
    for count in counts:
        size += count
        most = max(most, count)
    return (size - most) * ERROR + 1, size


@helper
def count_branches(bits: Bits, rows: Array, counts: Counts, sizes: Array) -> int:
    """Count every branch of every test. Returns the number of candidates if all go two ways here, or else NONE."""
    candidates, are_two_way = 0, True
    for number in range(len(bits.tests)):
        test = bits.tests[number]
        first, last = test["first"], test["end"] - 1
        rest = counts.branches[last]
        for label in range(len(rest)):
            rest[label] = counts.node[label]
        for branch in range(first, last):
            count_classes(rows, bits.branches[branch], bits.class_starts, counts.branches[branch])
            for label in range(len(rest)):
                rest[label] -= counts.branches[branch, label]
        for branch in range(first, last + 1):
            sizes[branch] = leaf_cost(counts.branches[branch])[1]

        counts.is_candidate[number] = is_candidate(test, sizes)
        if counts.is_candidate[number]:
            are_two_way &= leaves_of(test, sizes) == 2
            counts.firsts[candidates] = first
            candidates += 1
    return candidates if are_two_way else NONE


@helper
def is_candidate(test: Any, sizes: Array) -> bool:
    """Whether growth could make this test here, and no lower threshold divides the rows as it does."""
    first, reached = test["first"], 0
    for branch in range(first, test["end"]):
        reached += sizes[branch] > 0
    if reached < 2 or test["kept"] > first:  # it divides nothing, or it is multiway
        return reached >= 2
    below = 0 if test["lower"] == NONE else sizes[test["lower"]]
    # The second side may be empty only if the known values are all alike.
    return sizes[first] > below and (sizes[first + 1] > 0 or below == 0)


@helper
def leaves_of(test: Any, sizes: Array) -> int:
    leaves = 0
    for branch in range(test["first"], test["end"]):
        leaves += sizes[branch] > 0 or branch < test["kept"]
    return leaves


@helper
def best_stump(bits: Bits, counts: Counts, sizes: Array) -> int:
    least = NO_TREE
    for number in range(len(bits.tests)):
        if counts.is_candidate[number]:
            test = bits.tests[number]
            cost = leaves_of(test, sizes)
            for branch in range(test["first"], test["end"]):
                cost += leaf_cost(counts.branches[branch])[0] - 1
            least = min(least, cost)
    return least


@helper
def best_two_levels(bits: Bits, rows: Array, counts: Counts, candidates: int, min_rows: int) -> int:
    """For two-way tests. One count of the rows that two tests share gives all four quarters, for either on top."""
    starts, side, most_right = bits.class_starts, counts.side, counts.most_right
    for one in range(candidates):
        ones, taken = counts.branches[at(counts.firsts[one])], bits.branches[at(counts.firsts[one])]
        for word in range(len(side)):
            side[word] = rows[word] & taken[word]
        inside = outside = 0
        for other in range(one):
            others, also = counts.branches[at(counts.firsts[other])], bits.branches[at(counts.firsts[other])]
            both = only_one = only_other = neither = 0  # the majority of each quarter
            for label in range(len(ones)):
                shared = count_shared(side, also, starts[label], starts[label + 1])
                both = max(both, shared)
                only_one = max(only_one, ones[label] - shared)
                only_other = max(only_other, others[label] - shared)
                neither = max(neither, counts.node[label] - ones[label] - others[label] + shared)
            inside = max(inside, both + only_one)
            outside = max(outside, only_other + neither)
            most_right[other, 0] = max(most_right[other, 0], both + only_other)
            most_right[other, 1] = max(most_right[other, 1], only_one + neither)
        most_right[one, 0], most_right[one, 1] = inside, outside

    least = NO_TREE
    for one in range(candidates):
        ones = counts.branches[counts.firsts[one]]
        size_inside = size_outside = leaf_inside = leaf_outside = 0
        for label in range(len(ones)):
            size_inside += ones[label]
            size_outside += counts.node[label] - ones[label]
            leaf_inside = max(leaf_inside, ones[label])
            leaf_outside = max(leaf_outside, counts.node[label] - ones[label])
        cost = side_cost(size_inside, leaf_inside, most_right[one, 0], min_rows)
        least = min(least, cost + side_cost(size_outside, leaf_outside, most_right[one, 1], min_rows))
    return least


@helper
def side_cost(size: int, right_as_leaf: int, right_as_stump: int, min_rows: int) -> int:
    if right_as_stump > right_as_leaf and size >= min_rows:
        return (size - right_as_stump) * ERROR + 2
    return (size - right_as_leaf) * ERROR + 1
