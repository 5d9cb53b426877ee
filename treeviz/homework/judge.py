"""Judge a submitted tree by the training data, node by node, so that any tie may be broken any way."""

import math
from dataclasses import dataclass, field, replace
from enum import Enum

from treeviz import progress
from treeviz.data.dataset import Schema
from treeviz.errors import TreevizError
from treeviz.homework import faults
from treeviz.homework.lines import NO_CLASS, Branch
from treeviz.homework.subsets import Division, Subset
from treeviz.learn.id3 import Growth
from treeviz.learn.split import MultiwaySplit, OneVsRestSplit, Operator, Split, ThresholdSplit
from treeviz.learn.tree import Tree, TreeBuilder

MOST_NODES = 500_000
"""One short line can stand for a fork with a thousand branches, so a file's size does not bound them."""


class FaultKind(Enum):
    WRONG_SPLIT = "wrong split"
    LOST_BRANCH = "lost branch"
    STRAY_LINE = "stray line"
    WRONG_LEAF = "wrong leaf"
    EARLY_STOP = "early stop"
    PAST_LIMIT = "past the limit"


@dataclass(frozen=True)
class Fault:
    kind: FaultKind
    node: int
    line: int
    message: str


@dataclass(frozen=True, eq=False)
class Judgement:
    growth: Growth
    tree: Tree
    """The submitted tree. A lost branch stands in it as a leaf with its parent's majority class."""
    faults: list[Fault]
    """In reading order, with stray lines last."""
    divisions: dict[int, Division]


@dataclass(frozen=True)
class _Visit:
    branch: Branch | None
    """None if the submission has no line for it."""
    line: int
    """Its own, or else the first of its fork's."""
    subset: Subset
    inherited: list[int]
    """The majority classes of its parent."""
    depth: int

    @property
    def majorities(self) -> list[int]:
        return self.subset.majorities or self.inherited


def judge(root: Branch, everything: Subset, growth: Growth, pruned: bool) -> Judgement:
    walk = _Walk(growth, pruned, TreeBuilder(everything.dataset.schema))
    waiting = [_Visit(root, root.line, everything, everything.majorities, 0)]
    nodes = 1
    in_leaves = 0
    while waiting:
        here = waiting.pop()
        done = in_leaves / len(everything.indices)
        with progress.span(done, done):  # scoring a node grows a stump, whose own shares mean nothing here
            children = walk.visit(here)
        if not children:
            in_leaves += len(here.subset.indices)
        waiting.extend(reversed(children))
        nodes += len(children)
        if nodes > MOST_NODES:
            raise TreevizError(f"A submitted tree may have at most {MOST_NODES:,} nodes.")
    # A stray line is mostly what a fault further up the page has left behind.
    found = sorted(walk.faults, key=lambda fault: (fault.kind is FaultKind.STRAY_LINE, fault.line))
    return Judgement(growth, walk.builder.tree(), found, walk.divisions)


@dataclass
class _Walk:
    """Visits the nodes in the engine's order, building the tree and noting its faults."""

    growth: Growth
    pruned: bool
    builder: TreeBuilder
    faults: list[Fault] = field(default_factory=list)
    divisions: dict[int, Division] = field(default_factory=dict)

    def visit(self, here: _Visit) -> list[_Visit]:
        if here.branch and here.branch.below:
            return self._fork(here, here.branch)
        if here.branch and here.branch.label is not None and here.branch.label != NO_CLASS:
            self._leaf(here, here.branch.label)
        else:
            self._gap(here)
        return []

    def _gap(self, here: _Visit) -> None:
        """A branch with no line or no class. Its rows stop at the fork above, and take that node's class."""
        node = self.builder.add(here.subset.counts, here.inherited[0])
        if len(here.subset.indices):
            self._note(FaultKind.LOST_BRANCH, node, here.line, faults.lost_branch(here.subset, bool(here.branch)))

    def _leaf(self, here: _Visit, label: int) -> None:
        node = self.builder.add(here.subset.counts, label)
        if label not in here.majorities:
            self._note(FaultKind.WRONG_LEAF, node, here.line, faults.wrong_leaf(here.subset, label, here.majorities[0]))
        elif not self.pruned and not self._at_limit(here) and (best := here.subset.best(self.growth)):
            self._note(FaultKind.EARLY_STOP, node, here.line, faults.early_stop(here.subset, best))

    def _fork(self, here: _Visit, branch: Branch) -> list[_Visit]:
        division = self._division(here.subset, branch.below)
        first_line = branch.below[0].line
        node = self.builder.add(here.subset.counts, here.majorities[0], division.split)
        self.divisions[node] = division
        if self._at_limit(here):
            self._note(FaultKind.PAST_LIMIT, node, first_line, faults.PAST_LIMIT)
        elif not division.is_best(self.growth):
            self._note(FaultKind.WRONG_SPLIT, node, first_line, faults.wrong_split(division, self.growth))

        lines, strays = matched_lines(branch, division.split)
        for stray in strays:
            self._note(FaultKind.STRAY_LINE, node, stray.line, faults.STRAY_LINE)
        return [
            _Visit(line, line.line if line else first_line, part, here.majorities, here.depth + 1)
            for line, part in zip(lines, division.parts, strict=True)
        ]

    def _division(self, subset: Subset, lines: list[Branch]) -> Division:
        """The rows as the lines divide them, with a branch for missing cells if some row needs one."""
        split = split_of(self.builder.schema, lines, self.growth.branching)
        division = subset.divided(split)
        return subset.divided(replace(split, has_missing_branch=True)) if division.leaves_rows_out else division

    def _at_limit(self, here: _Visit) -> bool:
        too_few = 1 < len(here.subset.indices) < self.growth.min_rows
        return too_few or (self.growth.max_depth is not None and here.depth >= self.growth.max_depth)

    def _note(self, kind: FaultKind, node: int, line: int, message: str) -> None:
        self.faults.append(Fault(kind, node, line, message))


def split_of(schema: Schema, lines: list[Branch], branching: str) -> Split:
    """The split that the first lines below a fork describe."""
    attribute = lines[0].attribute
    column = schema.attributes[attribute]
    own = [line for line in lines if line.attribute == attribute]
    missing = any(line.operator is Operator.IS_MISSING for line in own)
    known = [line for line in own if line.value is not None]
    pivot = next((line.value for line in own if line.value is not None), 0)
    if column.kind == "numeric":
        return ThresholdSplit(schema, attribute, pivot, has_missing_branch=missing)
    # One `=` line beside a missing branch is all that one-vs-rest prints where the known values are alike.
    alone = branching == "one-vs-rest" and len(known) == 1
    if alone or any(line.operator is Operator.DIFFERS for line in known):
        return OneVsRestSplit(schema, attribute, int(pivot), has_missing_branch=missing)
    return MultiwaySplit(schema, attribute, has_missing_branch=missing or not column.values)


def matched_lines(branch: Branch, split: Split) -> tuple[list[Branch | None], list[Branch]]:
    """The line for each of a split's branches, and the lines that fit none."""
    lines: list[Branch | None] = [None] * split.branch_count
    strays = branch.below[:1] if branch.label is not None else []  # a leaf cannot have lines below it
    for line in branch.below:
        if line.attribute == split.attribute and line.operator is Operator.EQUALS and line.value is None:
            continue  # a category that training lacks: no row can take its branch
        place = _place(line, split)
        if place is not None and not lines[place]:
            lines[place] = line
        elif line not in strays[:1]:
            strays.append(line)
    return lines, strays


def _place(line: Branch, split: Split) -> int | None:
    if line.attribute != split.attribute:
        return None
    if line.operator is Operator.IS_MISSING:
        return split.branch_count - 1
    if line.value is None:
        return None
    side = int(line.operator in (Operator.DIFFERS, Operator.ABOVE))
    if isinstance(split, ThresholdSplit):
        # People pair `< t` with `> t`, and `<= t` with `>= t`, whose thresholds are neighbouring floats.
        return side if math.nextafter(line.value, split.threshold) == split.threshold else None
    if isinstance(split, OneVsRestSplit):
        return side if line.value == split.code else None
    return int(line.value)
