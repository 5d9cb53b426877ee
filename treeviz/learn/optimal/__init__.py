"""Of all trees within a depth, one with the fewest training errors, and of those the fewest leaves.

`tests.py` lists what a fork may test, `work.py` counts what a search could take, and `search.py` is the search.
"""

from dataclasses import replace
from itertools import count, takewhile
from typing import NamedTuple

import numpy as np

from treeviz import progress
from treeviz.compiled import Array
from treeviz.data.dataset import Rows, Schema
from treeviz.errors import Cure, TreevizError
from treeviz.learn.id3 import Growth
from treeviz.learn.impurity import ENTROPY
from treeviz.learn.optimal.bits import Bits, as_bits
from treeviz.learn.optimal.search import CURSOR, DONE, FRAME, MEMO, START, Search, Stack, search
from treeviz.learn.optimal.shallow import ERROR, NO_TREE, Counts
from treeviz.learn.optimal.tests import Tests, tests_of, with_greedy_thresholds
from treeviz.learn.optimal.work import Work, work_of
from treeviz.learn.tree import Tree, TreeBuilder

MOST_STEPS = 200 * 10**9
QUICK_STEPS = 8 * 10**9
"""For a search that the user did not ask for by name."""
PAUSE_AFTER = 20_000_000
"""Steps between reports of progress: some hundredths of a second."""
MOST_REMEMBERED = 2**21
PREPARING = 0.1
"""About this share of the time goes into listing the tests."""


def grow(schema: Schema, rows: Rows, growth: Growth) -> Tree:
    with progress.span(0, PREPARING / 2):
        attributes, work = _plan(schema, rows, growth)
    in_order_of_ties = attributes[::-1] if growth.ties == "last" else attributes
    with progress.span(PREPARING / 2, PREPARING):
        bits = as_bits(schema, rows, in_order_of_ties if work.depth else [])
    with progress.span(PREPARING, 1):
        tree = _best_tree(schema, rows, attributes, _Solver(bits, len(rows), work, growth.min_rows), work.depth)
    tree = replace(tree, skips_thresholds=not all(tests.is_complete for tests in attributes))
    return tree.balanced() if growth.balanced else tree


def deepest(schema: Schema, rows: Rows, growth: Growth, most_steps: float) -> int:
    """The greatest depth, up to the growth's own, at which a search takes no more than these steps."""
    return _deepest(tests_of(schema, rows, growth.branching), schema, rows, growth, most_steps)[0]


def _deepest(
    attributes: list[Tests], schema: Schema, rows: Rows, growth: Growth, most_steps: float
) -> tuple[int, list[Tests]]:
    def fits(tests: list[Tests], depth: int) -> bool:
        return work_of(tests, len(rows), len(schema.classes), depth).steps <= most_steps

    assert growth.max_depth is not None
    depth = growth.max_depth
    if not fits(attributes, depth):  # seen before any greedy tree is grown, so that a refusal comes at once
        depth = max(takewhile(lambda depth: fits(attributes, depth), count()))
    while not fits(tried := with_greedy_thresholds(attributes, schema, rows, replace(growth, max_depth=depth)), depth):
        depth -= 1
    return depth, tried


def _plan(schema: Schema, rows: Rows, growth: Growth) -> tuple[list[Tests], Work]:
    depth, attributes = _deepest(tests_of(schema, rows, growth.branching), schema, rows, growth, MOST_STEPS)
    if depth != growth.max_depth:
        cause = f"The search for the optimal tree of depth {growth.max_depth:,} is too large for this table."
        shallower = [Cure(f"lower the maximum depth to {depth}", "max_depth")] if depth else []
        raise TreevizError(cause, *shallower, Cure("use fewer rows or columns"))
    return attributes, work_of(attributes, len(rows), len(schema.classes), depth)


class _Solver:
    """Runs the search on one node after another. They share the memo, so only the first takes long."""

    def __init__(self, bits: Bits, rows: int, work: Work, min_rows: int) -> None:
        levels = work.depth + 1
        self.bits, self._counts = bits, Counts.room_for(bits)
        self._stack = Stack(
            frames=np.zeros(levels, FRAME),
            rows=np.empty((levels, len(bits.everything)), np.uint64),
            sizes=np.empty((levels, len(bits.branches)), np.int64),
            floors=np.empty((levels, len(bits.branches)), np.int64),
            is_solved=np.empty((levels, len(bits.branches)), bool),
            remainders=np.empty((levels, len(bits.tests))),
        )
        memo = np.zeros(1 << int(min(2 * work.nodes, MOST_REMEMBERED - 1)).bit_length(), MEMO)
        entropy_term = ENTROPY.term(np.arange(rows + 1.0))
        self._search = Search(self._stack, np.zeros(1, CURSOR), memo, entropy_term, min_rows, PAUSE_AFTER)

    def best_test(self, rows: Array, depth: int, cost: int | None) -> tuple[np.void, list[int]] | None:
        """The test at the top of the best tree, and what each branch costs. None for a leaf. `cost` is any known."""
        frame, cursor = self._stack.frames[0], self._search.cursor[0]
        self._stack.rows[0] = rows
        frame["depth"] = depth
        frame["floor"], frame["bound"] = (0, NO_TREE) if cost is None else (cost, cost + 1)
        cursor["level"] = START
        while cursor["level"] != DONE:
            cursor["effort"] = 0
            search(self._search, self.bits, self._counts)
            progress.report(self._share(int(cursor["level"])))
        number = int(frame["best_test"])
        if number < 0:
            return None
        test = self.bits.tests[number]
        return test, self._stack.floors[0, test["first"] : test["end"]].tolist()

    def _share(self, level: int) -> float:
        """Of the first frame's tests, and of the branches of the one being tried."""
        share = 0.0
        for frame in self._stack.frames[: max(level, 0)][::-1]:
            test = self.bits.tests[frame["test"]]
            of_test = (frame["branch"] - test["first"] + share) / (test["end"] - test["first"])
            share = float(frame["tried"] + of_test) / int(frame["candidates"])
        return 1.0 if level == DONE else share


class _Node(NamedTuple):
    indices: Array
    bits: Array
    depth: int
    cost: int | None
    parents_label: int


def _best_tree(schema: Schema, rows: Rows, attributes: list[Tests], solver: _Solver, depth: int) -> Tree:
    builder = TreeBuilder(schema)
    waiting = [_Node(np.arange(len(rows)), solver.bits.everything, depth, None, 0)]
    while waiting:
        node = waiting.pop()
        counts = np.bincount(rows.labels[node.indices], minlength=len(schema.classes))
        label = int(counts.argmax()) if len(node.indices) else node.parents_label
        is_leaf = node.cost is not None and node.cost % ERROR == 1
        if is_leaf or not (best := solver.best_test(node.bits, node.depth, node.cost)):
            builder.add(counts, label)
            continue
        test, costs = best
        tests, place = attributes[test["attribute"]], int(test["place"])
        values = rows.values(schema, tests.attribute)[node.indices]
        builder.add(counts, label, tests.split(place, values))
        branches = zip(tests.branches(place, values), solver.bits.branches[test["first"] :], costs, strict=False)
        for taken, bits, cost in reversed(list(branches)):
            if cost:  # otherwise it has no rows, and is no part of this fork
                waiting.append(_Node(node.indices[taken], node.bits & bits, node.depth - 1, cost, label))
    return builder.tree()
