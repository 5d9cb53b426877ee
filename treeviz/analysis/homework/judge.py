"""Judge a submitted tree by the training data, node by node, so that any tie may be broken any way."""

from dataclasses import dataclass, field
from enum import Enum

from treeviz import progress
from treeviz.analysis.homework import messages
from treeviz.analysis.homework.forks import fork_record, matched_lines
from treeviz.analysis.homework.lines import NO_CLASS, Branch
from treeviz.analysis.homework.subsets import Division, Subset
from treeviz.errors import TreevizError
from treeviz.learn.assemble import Assembly
from treeviz.learn.grow import Growth
from treeviz.learn.tree import Tree

MOST_NODES = 500_000
"""One short line can stand for a fork with a thousand branches, so a file's size does not bound them."""


class Kind(Enum):
    WRONG_SPLIT = "wrong split"
    LOST_BRANCH = "lost branch"
    STRAY_LINE = "stray line"
    WRONG_LEAF = "wrong leaf"
    EARLY_STOP = "early stop"
    PAST_LIMIT = "past the limit"


@dataclass(frozen=True)
class Fault:
    kind: Kind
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
    walk = _Walk(growth, pruned, Assembly(everything.dataset.schema))
    waiting, nodes = [_Visit(root, root.line, everything, everything.majorities, 0)], 1
    in_leaves = 0
    while waiting:
        here = waiting.pop()
        done = in_leaves / len(everything.indices)
        with progress.span(done, done):  # scoring a node grows a stump, whose own shares mean nothing here
            children = walk.visit(here)
        if not children:
            in_leaves += len(here.subset.indices)
        waiting.extend(reversed(children))
        if (nodes := nodes + len(children)) > MOST_NODES:
            raise TreevizError(f"A submitted tree may have at most {MOST_NODES:,} nodes.")
    # A stray line is mostly what a fault further up the page has left behind.
    faults = sorted(walk.faults, key=lambda fault: (fault.kind is Kind.STRAY_LINE, fault.line))
    return Judgement(growth, walk.assembly.tree(), faults, walk.divisions)


@dataclass
class _Walk:
    """Visits the nodes in the engine's order, building the tree and noting its faults."""

    growth: Growth
    pruned: bool
    assembly: Assembly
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
        node = self.assembly.add(here.subset.counts, here.inherited[0])
        if len(here.subset.indices):
            self._note(Kind.LOST_BRANCH, node, here.line, messages.lost_branch(here.subset, bool(here.branch)))

    def _leaf(self, here: _Visit, label: int) -> None:
        node = self.assembly.add(here.subset.counts, label)
        if label not in here.majorities:
            self._note(Kind.WRONG_LEAF, node, here.line, messages.wrong_leaf(here.subset, label, here.majorities[0]))
        elif not self.pruned and not self._at_limit(here) and (best := here.subset.best(self.growth)):
            self._note(Kind.EARLY_STOP, node, here.line, messages.early_stop(here.subset, best))

    def _fork(self, here: _Visit, branch: Branch) -> list[_Visit]:
        division, first_line = self._division(here.subset, branch.below), branch.below[0].line
        node = self.assembly.add(here.subset.counts, here.majorities[0], division.fork)
        self.divisions[node] = division
        if self._at_limit(here):
            self._note(Kind.PAST_LIMIT, node, first_line, messages.PAST_LIMIT)
        elif not division.is_best(self.growth):
            self._note(Kind.WRONG_SPLIT, node, first_line, messages.wrong_split(division, self.growth))

        lines, strays = matched_lines(branch, division.fork)
        for stray in strays:
            self._note(Kind.STRAY_LINE, node, stray.line, messages.STRAY_LINE)
        return [
            _Visit(line, line.line if line else first_line, part, here.majorities, here.depth + 1)
            for line, part in zip(lines, division.parts, strict=True)
        ]

    def _division(self, subset: Subset, lines: list[Branch]) -> Division:
        """The rows as the lines divide them, with a branch for missing cells if some row needs one."""
        schema, branching = self.assembly.schema, self.growth.branching
        division = subset.divided(fork_record(schema, lines, branching, missing=False))
        if division.leaves_rows_out:
            return subset.divided(fork_record(schema, lines, branching, missing=True))
        return division

    def _at_limit(self, here: _Visit) -> bool:
        too_few = 1 < len(here.subset.indices) < self.growth.min_rows
        return too_few or (self.growth.max_depth is not None and here.depth >= self.growth.max_depth)

    def _note(self, kind: Kind, node: int, line: int, message: str) -> None:
        self.faults.append(Fault(kind, node, line, message))
