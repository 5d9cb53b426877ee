"""The search for the best tree: branch and bound with a memo, after MurTree (Demirović and others, 2022).

    best(rows, depth, bound):
      if one class, or at a limit: the cost of a leaf
      if the memo knows: what it knows
      if one or two levels are left: what the counts say
      for each test, from the highest gain down:
        for each branch, while the test can still beat the bound: best(its rows, depth − 1, what the bound leaves)

A tree *costs* ERROR for each training error and 1 for each leaf. Where no tree costs less than the bound, `best` only
gives a *floor*: a cost that none is under. `search` is that, as a loop with a frame for each level, so it can pause.
"""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from treeviz.compiled import Array, at, helper, kernel
from treeviz.learn.gain import TIE
from treeviz.learn.optimal.bits import Bits, count_classes, fingerprint
from treeviz.learn.optimal.shallow import ERROR, Counts, best_stump, best_two_levels, count_branches, leaf_cost

NONE = -1
TRIED = np.inf
"""In place of a test's remainder, once it has been tried or if it is no candidate."""

FRAME = np.dtype(
    [
        ("depth", "i8"),  # the levels that the tree may have from here
        ("floor", "i8"),  # known beforehand, so a tree that costs this much ends the search
        ("bound", "i8"),
        ("is_shortened", "i8"),  # whether the bound left too few leaves to fill all the levels above
        ("best", "i8"),
        ("best_test", "i8"),
        ("test", "i8"),  # the one being tried
        ("branch", "i8"),  # the one of its branches being solved
        ("tried", "i8"),  # this and the next show how far the search is
        ("candidates", "i8"),
        ("is_counted", "i8"),  # whether the level's sizes are this node's
        ("key", "u8"),
        ("check", "u8"),
    ]
)
MEMO = np.dtype([("key", "u8"), ("check", "u8"), ("floor", "i8"), ("is_exact", "i8")])
CURSOR = np.dtype([("level", "i8"), ("effort", "i8")])
START, DONE = -2, -1
"""In place of the cursor's level."""


class Stack(NamedTuple):
    """The nodes from the root to the one being solved. Each array has a line a level."""

    frames: Array
    rows: Array
    """As bits."""
    sizes: Array
    """How many of the node's rows each branch takes."""
    floors: Array
    """For each branch's subtree."""
    is_solved: Array
    """Whether the floor is the subtree's cost."""
    remainders: Array
    """The entropy that each test leaves, times the rows."""


class Search(NamedTuple):
    stack: Stack
    cursor: Array
    memo: Array
    """One place for each key. An entry that is written over only costs its work again."""
    entropy_term: Array
    min_rows: int
    pause_after: int


@kernel
def search(state: Search, bits: Bits, counts: Counts) -> None:
    """Solve the node in the first frame, or go on with it, until it is done or it is time for a pause."""
    cursor, frames = state.cursor[0], state.stack.frames
    level = cursor["level"]
    while level != DONE and cursor["effort"] < state.pause_after:
        if level == START or choose_branch(state.stack, bits, level):
            level = 0 if level == START else go_down(state.stack, bits, level)
            if not is_solved_at_once(state, bits, counts, level):
                rank_tests(state, bits, counts, level)
                continue
        else:
            remember(state.memo, frames[level], frames[level]["best"] < frames[level]["bound"])
        level = go_up(state, bits, level)
    cursor["level"] = level


@helper
def is_solved_at_once(state: Search, bits: Bits, counts: Counts, level: int) -> bool:
    """Start a node as a leaf, and say whether its answer needs no loop over tests."""
    frame, rows = state.stack.frames[level], state.stack.rows[level]
    count_classes(rows, rows, bits.class_starts, counts.node)
    frame["best"], size = leaf_cost(counts.node)
    frame["best_test"] = frame["test"] = NONE
    frame["is_counted"] = False
    state.cursor[0]["effort"] += len(rows) + 100
    if frame["best"] < ERROR or frame["depth"] <= 0 or size < state.min_rows:
        return True

    # The first frame must name its best test, and only the loop does that.
    frame["key"], frame["check"] = fingerprint(rows, frame["depth"])
    if level > 0 and recall(state.memo, frame):
        return True
    two_way = count_branches(bits, rows, counts, state.stack.sizes[level])
    frame["is_counted"] = True
    state.cursor[0]["effort"] += bits.branches.size
    if level > 0 and frame["depth"] == 1:
        frame["best"] = min(frame["best"], best_stump(bits, counts, state.stack.sizes[level]))
        return True
    if level > 0 and frame["depth"] == 2 and two_way != NONE:
        frame["best"] = min(frame["best"], best_two_levels(bits, rows, counts, two_way, state.min_rows))
        state.cursor[0]["effort"] += two_way * two_way * len(rows) // 2
        remember(state.memo, frame, True)
        return True
    return False


@helper
def rank_tests(state: Search, bits: Bits, counts: Counts, level: int) -> None:
    """Good tests first, so that the bound is soon tight. That also gives a tie to the highest gain."""
    stack, term = state.stack, state.entropy_term
    frame, sizes, floors = stack.frames[level], stack.sizes[level], stack.floors[level]
    frame["tried"] = frame["candidates"] = 0
    for number in range(len(bits.tests)):
        test, remainder = bits.tests[number], 0.0
        for branch in range(test["first"], test["end"]):
            remainder += term[sizes[branch]]
            for count in counts.branches[branch]:
                remainder -= term[count]
            if sizes[branch]:
                floors[branch] = min(leaf_cost(counts.branches[branch])[0], 2)  # a leaf, or at best two
            else:
                floors[branch] = branch < test["kept"]
            stack.is_solved[level, branch] = floors[branch] < 2
        stack.remainders[level, number] = remainder if counts.is_candidate[number] else TRIED
        frame["candidates"] += counts.is_candidate[number]


@helper
def choose_branch(stack: Stack, bits: Bits, level: int) -> bool:
    """Move a frame on to the next branch that needs solving. False if there is none."""
    frame = stack.frames[level]
    while True:
        if frame["test"] != NONE:
            test = bits.tests[frame["test"]]
            cost = floor_of(test, stack.floors[level])
            frame["branch"] = first_unsolved(test, stack.is_solved[level])
            if frame["branch"] != NONE and cost < min(frame["best"], frame["bound"]):
                return True
            if cost < frame["best"]:
                frame["best"], frame["best_test"] = cost, frame["test"]
            frame["tried"] += 1
        if frame["best"] <= frame["floor"]:
            return False
        frame["test"] = take_best_untried(stack.remainders[level], stack.sizes[level], bits)
        if frame["test"] == NONE:
            return False


@helper
def first_unsolved(test: Any, is_solved: Array) -> int:
    for branch in range(test["first"], test["end"]):
        if not is_solved[branch]:
            return branch
    return NONE


@helper
def floor_of(test: Any, floors: Array) -> int:
    """Once every branch is solved, this is the test's cost."""
    cost = 0
    for branch in range(test["first"], test["end"]):
        cost += floors[at(branch)]
    return cost


@helper
def take_best_untried(remainders: Array, sizes: Array, bits: Bits) -> int:
    tie = TIE * floor_of(bits.tests[0], sizes)  # any test's branches hold all the rows
    least, best = TRIED, NONE
    for number in range(len(remainders)):
        if remainders[number] < least - tie:
            least, best = remainders[number], number
    if best != NONE:
        remainders[best] = TRIED
    return best


@helper
def go_down(stack: Stack, bits: Bits, level: int) -> int:
    parent, child, floors = stack.frames[level], stack.frames[level + 1], stack.floors[level]
    branch = parent["branch"]
    above, taken, below = stack.rows[level], bits.branches[branch], stack.rows[level + 1]
    for word in range(len(below)):
        below[word] = above[word] & taken[word]
    siblings = floor_of(bits.tests[parent["test"]], floors) - floors[branch]
    child["floor"] = floors[branch]
    child["bound"] = min(parent["best"], parent["bound"]) - siblings
    # Where the errors cannot fall, the bound limits the leaves, and n leaves fill n − 1 levels at most.
    most_leaves = child["bound"] - 1 - floors[branch] // ERROR * ERROR
    child["depth"] = min(parent["depth"] - 1, most_leaves - 1)
    child["is_shortened"] = child["depth"] < parent["depth"] - 1
    return level + 1


@helper
def go_up(state: Search, bits: Bits, level: int) -> int:
    """Hand a node's cost to its parent."""
    if level == 0:
        return DONE
    stack = state.stack
    child, branch = stack.frames[level], stack.frames[level - 1]["branch"]
    floors, sizes, shared = stack.floors[level - 1], stack.sizes[level - 1], stack.sizes[level]
    cost = min(child["best"], child["bound"]) if child["is_shortened"] else child["best"]
    floors[branch] = max(floors[branch], cost)
    stack.is_solved[level - 1, branch] = cost < child["bound"]
    # Taking a row away saves at most one error, so this floor lifts those of branches with much the same rows.
    # Not so if a node can have too few rows to split, for then one more row can save many.
    if child["is_counted"] and state.min_rows <= 2:
        spare = cost // ERROR - sizes[branch]
        for other in range(len(floors)):
            floors[other] = max(floors[other], (spare + shared[other]) * ERROR)
    return level - 1


@helper
def recall(memo: Array, frame: Any) -> bool:
    entry = memo[frame["key"] & at(len(memo) - 1)]
    if entry["key"] != frame["key"] or entry["check"] != frame["check"]:
        return False
    if not entry["is_exact"] and entry["floor"] < frame["bound"]:
        return False
    frame["best"] = entry["floor"]
    return True


@helper
def remember(memo: Array, frame: Any, is_exact: bool) -> None:
    entry = memo[frame["key"] & at(len(memo) - 1)]
    entry["key"], entry["check"] = frame["key"], frame["check"]
    entry["floor"], entry["is_exact"] = frame["best"], is_exact
