"""Judge a printed tree by the training data, node by node, so that any tie may be broken any way."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from enum import Enum
from itertools import islice

import numpy as np

from treeviz import progress
from treeviz.data.dataset import Schema
from treeviz.errors import Cure, TreevizError
from treeviz.homework.printed import NO_CLASS, Branch, Line, Printed, Test, Unreadable
from treeviz.homework.subsets import Division, Subset
from treeviz.learn.id3 import Growth
from treeviz.learn.split import MultiwaySplit, OneVsRestSplit, Operator, Split, ThresholdSplit
from treeviz.words import quoted, quoted_list

MOST_NODES = 500_000
"""One short line can stand for a fork with a thousand branches, so a file's size does not bound them."""
NODES_A_REPORT = 32
MOST_LOOKAHEADS = 50
"""How many forks on one path may each wait for the nodes below to settle how they are read."""


class FaultKind(Enum):
    WRONG_SPLIT = "wrong split"
    LOST_BRANCH = "lost branch"
    WRONG_LEAF = "wrong leaf"
    EARLY_STOP = "early stop"
    PAST_LIMIT = "past the limit"


@dataclass(frozen=True)
class Standard:
    """What a tree is held to."""

    growth: Growth
    pruned: bool = False


@dataclass(eq=False, slots=True)
class Node:
    """A place in the submitted tree, with the training rows that reach it."""

    branch: Branch | None
    """None if the submission has no line for it."""
    subset: Subset
    parent: Node | None = None
    depth: int = 0
    label: int = 0
    majorities: list[int] = field(default_factory=list)
    """The classes that a leaf may have here."""
    division: Division | None = None
    below: list[Branch] = field(default_factory=list)
    """A fork's branches, as they were printed."""
    fault: FaultKind | None = None

    @property
    def line(self) -> Line:
        """The line that shows its fault: a fork's first, or a leaf's own."""
        if self.below:
            return self.below[0].line
        if self.branch:
            return self.branch.line
        assert self.parent
        return self.parent.line

    def ancestors(self) -> Iterator[Node]:
        node = self.parent
        while node:
            yield node
            node = node.parent


Reading = tuple[list[Branch], Division]
"""A fork's branches, and how they divide its rows."""


@dataclass
class Judge:
    """Judges one tree by one standard. Raises Unreadable at a line that does not fit into the tree."""

    printed: Printed
    everything: Subset
    standard: Standard
    is_swapped: Callable[[Node], bool] | None = None
    """The forks to judge as if their branches were in reverse order."""
    _visits: int = 0
    _lookaheads: int = 0
    _settled: dict[tuple[Branch | None, Subset], Reading] = field(default_factory=dict)

    def nodes(self) -> list[Node]:
        """All of them, in the engine's order."""
        nodes: list[Node] = []
        walk = self._walk([Node(self.printed.root, self.everything)])
        in_leaves = 0
        while True:
            done = in_leaves / self.everything.size
            with progress.span(done, done):  # scoring a node grows a stump, whose own shares mean nothing here
                batch = list(islice(walk, NODES_A_REPORT))
            if not batch:
                return nodes
            nodes += batch
            in_leaves += sum(node.subset.size for node in batch if not node.below)

    def is_right(self) -> bool:
        return self._are_right([Node(self.printed.root, self.everything)])

    def _are_right(self, tops: list[Node]) -> bool:
        try:
            return not any(node.fault for node in self._walk(tops))
        except Unreadable:
            return False

    def _walk(self, tops: list[Node]) -> Iterator[Node]:
        waiting = tops[::-1]
        while waiting:
            node = waiting.pop()
            node.majorities = node.subset.majorities or (node.parent.majorities if node.parent else [])
            if forks := node.branch and node.branch.forks():
                waiting += reversed(self._fork(node, self._reading(node, forks)))
            else:
                self._leaf(node)
            yield node

    # Leaves.

    def _leaf(self, node: Node) -> None:
        label = _class_of(node.branch) if node.branch else None
        if label is None or label == NO_CLASS:
            self._gap(node)
            return
        node.label = label
        if label not in node.majorities:
            node.fault = FaultKind.WRONG_LEAF
        elif not (self._may_stop(node) or node.subset.best(self.standard.growth) is None):
            node.fault = FaultKind.EARLY_STOP

    def _gap(self, node: Node) -> None:
        """A branch with no line or no class. Its rows stop at the fork above, and take that node's class."""
        node.label = (node.parent or node).majorities[0]
        if node.subset.size and (doubt := self.printed.doubt):
            raise Unreadable(doubt.cause, *doubt.cures)
        if node.subset.size:
            node.fault = FaultKind.LOST_BRANCH

    def _may_stop(self, node: Node) -> bool:
        """Whether a leaf is right here, whatever could still be gained."""
        return not node.subset.is_mixed or self.standard.pruned or self._is_at_limit(node)

    def _is_at_limit(self, node: Node) -> bool:
        growth = self.standard.growth
        too_few = 1 < node.subset.size < growth.min_rows
        return too_few or (growth.max_depth is not None and node.depth >= growth.max_depth)

    # Forks.

    def _fork(self, node: Node, reading: Reading) -> list[Node]:
        """Judge a fork, and return its children."""
        node.below, node.division = below, division = reading
        node.label = node.majorities[0]
        if self._is_at_limit(node):
            node.fault = FaultKind.PAST_LIMIT
        elif not division.is_best(self.standard.growth):
            node.fault = FaultKind.WRONG_SPLIT

        branches = self._in_order(below, division)
        if self.is_swapped and self.is_swapped(node):
            known = division.split.known_branches
            branches[:known] = reversed(branches[:known])
        self._visits += len(branches)
        if self._visits > MOST_NODES:
            raise TreevizError(f"A submitted tree may have at most {MOST_NODES:,} nodes.")
        return [Node(*pair, node, node.depth + 1) for pair in zip(branches, division.parts, strict=True)]

    def _reading(self, node: Node, forks: list[list[Branch]]) -> Reading:
        """A rounded threshold or a list of rules can be read in several ways. The student gets the benefit of it."""
        assert node.branch
        if node.branch.label is not None:
            cause = f"it is below line {node.branch.line.number}, which already has a class."
            raise Unreadable.at(forks[0][0].line, cause)
        readings = [(below, division) for below in forks for division in self._divisions(node.subset, below)]
        if len(readings) == 1:
            return readings[0]
        best = [reading for reading in readings if reading[1].is_best(self.standard.growth)] or readings[:1]
        if len(best) == 1 or self._lookaheads == MOST_LOOKAHEADS:
            return best[0]
        if (key := (node.branch, node.subset)) not in self._settled:
            self._lookaheads += 1
            right = (reading for reading in best if self._are_right(self._fork(replace(node), reading)))
            self._settled[key] = next(right, best[0])
            self._lookaheads -= 1
        return self._settled[key]

    def _divisions(self, subset: Subset, below: list[Branch]) -> list[Division]:
        """The rows as the lines divide them, and then as each best threshold does that rounds to theirs."""
        tests = tuple(branch.test for branch in below if branch.test)
        growth = self.standard.growth
        if (known := subset.readings.get((tests, growth))) is None:
            split = _split_of(subset.dataset.schema, tests, growth.branching)
            bounds = [test for test in tests if test.value is not None]
            lower = min(bounds, key=lambda test: test.operator is not Operator.AT_MOST, default=tests[0])
            splits = [split, *subset.best_thresholds_near(split, lower, growth)]
            known = subset.readings[tests, growth] = [subset.divided_wholly(each) for each in splits]
        return known

    def _in_order(self, below: list[Branch], division: Division) -> list[Branch | None]:
        """The line for each of a split's branches."""
        split = division.split
        branches: list[Branch | None] = [None] * len(division.parts)
        unseen = pivot = None
        for branch in below:
            test = branch.test
            assert test
            if test.attribute == split.attribute and test.is_unseen:
                if branch.label is None and not branch.counts and not branch.forks():
                    raise Unreadable.at(branch.line, f"{quoted(test.spelling)} is no value, and leads to no class.")
                unseen = unseen or branch
                continue
            pivot = test.value if pivot is None else pivot
            place = _place(test, split, pivot)
            if place is None or branches[place]:
                raise _stray(branch, below[0] if place is None else branches[place], repeats=place is not None)
            if test.among and not test.among >= set(np.unique(division.parts[place].values(test.attribute)).tolist()):
                continue  # it leaves some of the rest out
            branches[place] = branch
        if unseen and (None in branches or not isinstance(split, MultiwaySplit)):
            raise _misspelt(unseen, split, branches)
        if self.printed.hides_missing and split.has_missing_branch and not branches[-1]:
            cause = f"some rows here lack {quoted(split.column.name)}, and this format does not show where they go."
            raise Unreadable.at(below[0].line, cause, Cure("grow and check the tree on the rows that are complete"))
        return branches


def _class_of(leaf: Branch) -> int | None:
    if leaf.label is not None or not leaf.counts:
        return leaf.label
    if leaf.counts.majority is None:
        raise Unreadable.at(leaf.line, "it has no class and no lines below it, and its counts name no classes.")
    return leaf.counts.majority


def _split_of(schema: Schema, tests: tuple[Test, ...], branching: str) -> Split:
    """The split that a fork's first lines describe."""
    attribute = tests[0].attribute
    column = schema.attributes[attribute]
    own = [test for test in tests if test.attribute == attribute]
    missing = any(test.operator is Operator.IS_MISSING for test in own)
    values = [test.value for test in own if test.value is not None]
    pivot = values[0] if values else 0
    if column.kind == "numeric":
        return ThresholdSplit(schema, attribute, pivot, has_missing_branch=missing)
    # One `=` line beside a missing branch is all that one-vs-rest prints where the known values are alike.
    alone = branching == "one-vs-rest" and len(values) == 1 and not any(test.is_unseen for test in own)
    if values and (alone or any(test.operator is Operator.DIFFERS for test in own)):
        return OneVsRestSplit(schema, attribute, int(pivot), has_missing_branch=missing)
    return MultiwaySplit(schema, attribute, has_missing_branch=missing or not column.values)


def _place(test: Test, split: Split, pivot: float | None) -> int | None:
    """Which of a split's branches a test is. `pivot` is the first value that the fork printed."""
    if test.attribute != split.attribute:
        return None
    if test.value is None or pivot is None:
        return split.branch_count - 1
    if isinstance(split, MultiwaySplit):
        return int(test.value)
    # People pair `< t` with `> t`, and `<= t` with `>= t`, whose thresholds are neighbouring floats.
    is_same_pivot = math.nextafter(test.value, pivot) == pivot
    return int(test.operator in (Operator.DIFFERS, Operator.ABOVE)) if is_same_pivot else None


def _stray(branch: Branch, other: Branch | None, repeats: bool) -> Unreadable:
    assert other
    clash = "repeats the branch on" if repeats else "cannot be a branch of the same fork as"
    cause = f"{quoted(branch.line.text.strip(' |│'))} {clash} line {other.line.number}."
    return Unreadable.at(branch.line, f"{cause} A line may be lost, repeated or wrongly indented.")


def _misspelt(unseen: Branch, split: Split, branches: list[Branch | None]) -> Unreadable:
    assert unseen.test
    cause = f"no training row has {quoted(unseen.test.spelling)} for {quoted(split.column.name)}"
    absent = [test.value_text or "missing" for test, line in zip(split.branches, branches, strict=True) if not line]
    lack = f", and the fork has no branch for {quoted_list(absent)}" if isinstance(split, MultiwaySplit) else ""
    return Unreadable.at(unseen.line, f"{cause}{lack if absent else ''}. Is it misspelt?")
