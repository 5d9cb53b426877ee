"""Judge a submitted tree by the training data, node by node, so that any tie may be broken any way."""

from dataclasses import dataclass, field
from enum import Enum

from treeviz.analysis.homework.parse import NO_CLASS, Branch
from treeviz.analysis.homework.subsets import Division, Subset
from treeviz.data.dataset import Schema
from treeviz.learn import kernels
from treeviz.learn.assemble import Assembly, new_fork
from treeviz.learn.compiled import Array
from treeviz.learn.conditions import condition_of
from treeviz.learn.grow import Growth
from treeviz.learn.heuristics import HEURISTICS
from treeviz.learn.tree import Tree
from treeviz.words import counted, decimals_for, shortened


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


def judge(root: Branch, everything: Subset, growth: Growth, pruned: bool) -> Judgement:
    walk = _Walk(everything.dataset.schema, growth, pruned, Assembly(everything.dataset.schema))
    waiting = [_Visit(root, root.line, everything, everything.majorities, 0)]
    while waiting:
        waiting.extend(reversed(walk.visit(waiting.pop())))
    # A stray line is mostly what a fault further up the page has left behind.
    faults = sorted(walk.faults, key=lambda fault: fault.kind is Kind.STRAY_LINE)
    return Judgement(growth, walk.assembly.tree(), faults, walk.divisions)


@dataclass(frozen=True)
class _Visit:
    branch: Branch | None
    """None if the submission has no line for it."""
    line: int
    subset: Subset
    majorities: list[int]
    """Its own, or its parent's if it has no rows."""
    depth: int


@dataclass
class _Walk:
    schema: Schema
    growth: Growth
    pruned: bool
    assembly: Assembly
    faults: list[Fault] = field(default_factory=list)
    divisions: dict[int, Division] = field(default_factory=dict)

    def visit(self, here: _Visit) -> list[_Visit]:
        if here.branch is not None and here.branch.below:
            return self._fork(here, here.branch)
        label = None if here.branch is None else here.branch.label
        node = self.assembly.add(here.subset.counts, here.majorities[0] if label in (None, NO_CLASS) else label)
        if found := self._leaf_fault(here, label):
            self.faults.append(Fault(found[0], node, here.line, found[1]))
        return []

    def _leaf_fault(self, here: _Visit, label: int | None) -> tuple[Kind, str] | None:
        rows, classes = len(here.subset.indices), [shortened(name) for name in self.schema.classes]
        if label is None or label == NO_CLASS:
            lack = "the tree has no such branch" if here.branch is None else "the branch has no class and no subtree"
            return (
                (Kind.LOST_BRANCH, f"{counted(rows, 'training row')} would come this way, but {lack}") if rows else None
            )
        if label not in here.majorities:
            counts, majority = here.subset.counts, here.majorities[0]
            truth = f"{classes[majority]} is the majority, with {counts[majority]:,} of {counted(rows, 'row')}"
            if not rows:
                truth = f"no row reaches it, so it takes its parent's majority, {classes[majority]}"
            return Kind.WRONG_LEAF, f"the leaf says {classes[label]}, but {truth}"
        best = None if self.pruned or self._at_limit(here) else here.subset.best(self.growth)
        if best:
            gain = f"{best.gain:.{decimals_for([best.gain])}f}"
            return (
                Kind.EARLY_STOP,
                f"the tree stops, but its {rows:,} rows are mixed and {shortened(best.title)} gains {gain}",
            )
        return None

    def _at_limit(self, here: _Visit) -> bool:
        too_few = 1 < len(here.subset.indices) < self.growth.min_rows
        return too_few or (self.growth.max_depth is not None and here.depth >= self.growth.max_depth)

    def _fork(self, here: _Visit, branch: Branch) -> list[_Visit]:
        division = here.subset.divided(self._record(branch.below, missing=False))
        if division.leaves_rows_out:
            division = here.subset.divided(self._record(branch.below, missing=True))
        node = self.assembly.add(here.subset.counts, here.majorities[0], division.fork)
        self.divisions[node] = division
        first_line = branch.below[0].line
        if self._at_limit(here):
            self.faults.append(Fault(Kind.PAST_LIMIT, node, first_line, "the tree goes on past max-depth or min-rows"))
        elif not division.is_best(self.growth):
            self.faults.append(Fault(Kind.WRONG_SPLIT, node, first_line, self._contrast(division)))

        lines, strays = _sorted_lines(branch, division.fork)
        self.faults.extend(
            Fault(Kind.STRAY_LINE, node, stray.line, "this line does not belong where it stands") for stray in strays
        )
        return [
            # A row with no branch takes the majority class of the node where it stops.
            _Visit(
                line,
                line.line if line else first_line,
                part,
                (line and part.majorities) or here.majorities,
                here.depth + 1,
            )
            for line, part in zip(lines, division.parts, strict=True)
        ]

    def _record(self, lines: list[Branch], missing: bool) -> Array:
        """The split that a fork's first lines describe."""
        attribute = lines[0].attribute
        column, own = self.schema.attributes[attribute], [line for line in lines if line.attribute == attribute]
        missing = missing or any(line.operator == "is missing" for line in own)
        known = [line for line in own if line.value is not None]
        if column.kind == "numeric":
            return new_fork(self.schema, attribute, kernels.THRESHOLD, (known and known[0].value) or 0, 2, missing)
        # One `=` line beside a missing branch is all that one-vs-rest prints where the known values are alike.
        alone = self.growth.branching == "one-vs-rest" and len(known) == 1
        if alone or any(line.operator == "!=" for line in known):
            return new_fork(self.schema, attribute, kernels.ONE_VS_REST, known[0].value or 0, 2, missing)
        return new_fork(self.schema, attribute, kernels.MULTIWAY, 0, max(len(column.values), 1), missing)

    def _contrast(self, division: Division) -> str:
        """The submitted split's number against the best one's."""
        best, own, gain = division.whole.best(self.growth), division.candidate(self.growth), division.gain(self.growth)
        assert best is not None
        condition = condition_of(self.schema, division.fork, 0) if own else None
        name = self.schema.attributes[int(division.fork["attribute"])].name
        title = shortened(str(condition) if condition and division.fork["test"] != kernels.MULTIWAY else name)
        if HEURISTICS[self.growth.heuristic].ratio and own and not own.best:
            if not own.eligible:
                return f"here {title} is ruled out by a gain below the mean, and {shortened(best.title)} is best"
            digits = decimals_for([own.score, best.score])
            return (
                f"here {title} has a gain ratio of {own.score:.{digits}f}, "
                f"but {shortened(best.title)} has {best.score:.{digits}f}"
            )
        rival = own if own and own.best else best
        digits = decimals_for([gain, rival.gain])
        if gain > rival.gain:
            return f"here {title} is split in a way that {self.growth.branching} branching does not allow"
        return f"here {title} gains {gain:.{digits}f}, but {shortened(rival.title)} gains {rival.gain:.{digits}f}"


def _sorted_lines(branch: Branch, fork: Array) -> tuple[list[Branch | None], list[Branch]]:
    """The line for each of a fork's branches, and the lines that fit none."""
    lines: list[Branch | None] = [None] * int(fork["branches"])
    strays = branch.below[:1] if branch.label is not None else []  # a leaf cannot have lines below it
    for line in branch.below:
        if line.attribute == fork["attribute"] and line.operator == "=" and line.value is None:
            continue  # a category that training lacks: no row can take its branch
        place = _place(line, fork)
        if place is None or lines[place]:
            strays.append(line)
        else:
            lines[place] = line
    return lines, strays


def _place(line: Branch, fork: Array) -> int | None:
    if line.attribute != fork["attribute"]:
        return None
    if line.operator == "is missing":
        return int(fork["branches"]) - 1
    if fork["test"] == kernels.MULTIWAY:
        return None if line.value is None else int(line.value)
    return int(line.operator in ("!=", ">")) if line.value == fork["pivot"] else None
