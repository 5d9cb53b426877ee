"""A tree as it was printed. Every format's reader gives this, and the judge takes nothing else."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from treeviz.errors import Cure, Message, TreevizError
from treeviz.learn.split import Operator

NO_CLASS = -1
"""The label of Weka's `null`, or of counts that are all zero."""


class Line(NamedTuple):
    number: int
    text: str


def lines_between(lines: list[Line], after: int, before: int) -> list[Line]:
    """Those whose numbers lie strictly between two."""
    return lines[bisect_left(lines, (after + 1,)) : bisect_left(lines, (before,))]


class Unreadable(TreevizError):
    """A line that belongs to a tree was not understood."""

    @classmethod
    def at(cls, line: Line, cause: str, *cures: Cure) -> Unreadable:
        return cls(f"Line {line.number}: {cause}", *cures)


@contextmanager
def reading(line: Line) -> Iterator[None]:
    """Puts the line's number on an error about its words."""
    try:
        yield
    except Unreadable:
        raise
    except TreevizError as error:
        raise Unreadable.at(line, error.message.cause, *error.message.cures) from None


@dataclass(frozen=True, eq=False)
class Test:
    """A branch's condition, in the schema's terms."""

    attribute: int
    operator: Operator
    value: float | None = None
    """A threshold or a category's code. None for missing cells, and for a category that training lacks."""
    spelling: str = ""
    """The value as it was printed."""
    rounding: float = 0
    """How far a threshold may lie from this one, and still be printed so."""
    is_strict: bool = False
    """Whether it was printed with `<` or `>=`."""
    among: frozenset[int] | None = None
    """The codes that a `!=` branch lists, where it lists them."""

    @property
    def is_unseen(self) -> bool:
        return self.value is None and self.operator is not Operator.IS_MISSING


@dataclass(frozen=True)
class Counts:
    """What a line says about the training rows that reach it."""

    text: str
    by_class: tuple[tuple[int, float], ...] = ()
    unnamed: tuple[float, ...] = ()
    percentages: tuple[str, ...] = ()

    @property
    def majority(self) -> int | None:
        """The class that they imply, if they name their classes."""
        if not self.by_class:
            return None
        label, most = max(self.by_class, key=lambda pair: pair[1])
        return label if most else NO_CLASS

    def agree_with(self, counts: list[int], all_rows: int) -> bool:
        """Programs seldom say what their figures mean, so any usual meaning will do."""
        rows, most = sum(counts), max(counts)
        if self.by_class and [dict(self.by_class).get(label, 0) for label in range(len(counts))] != counts:
            return False
        figures = sorted(filter(None, self.unnamed))
        meanings = counts, [rows], [rows, rows - most], [rows, most]
        if self.unnamed and not any(figures == sorted(filter(None, meaning)) for meaning in meanings):
            return False
        shares = [rows / all_rows, *(count / rows for count in counts)] if rows else None
        return shares is None or all(_is_one_of(percentage, shares) for percentage in self.percentages)


def _is_one_of(percentage: str, shares: list[float]) -> bool:
    last_digit = 10 ** -len(percentage.partition(".")[2])
    return any(abs(100 * share - float(percentage)) < last_digit for share in shares)


@dataclass(eq=False, slots=True)
class Branch:
    """A test, and the class or the branches that it leads to. The root alone has no test."""

    line: Line
    test: Test | None = None
    label: int | None = None
    counts: Counts | None = None
    below: list[Branch] = field(default_factory=list)

    @property
    def is_path(self) -> bool:
        """Whether no fork below it has a second branch."""
        branch = self
        while len(branch.below) == 1:
            branch = branch.below[0]
        return not branch.below

    def forks(self) -> list[list[Branch]]:
        """Each way to read the branches below. A leaf has none, and only a list of rules can have several."""
        return [self.below] if self.below else []


@dataclass(eq=False)
class Printed:
    """One tree of a text, or the `problem` with it."""

    first: int
    last: int
    """The numbers of the lines that it spans."""
    root: Branch | None = None
    problem: Message | None = None
    is_evident: bool = True
    """False for what may be mere text, such as `K = 10` where an attribute is called K."""
    is_fragment: bool = False
    """Whether it is one path, or one level that lacks branches or classes, as a list of predictions or counts does."""
    doubt: Message | None = None
    """The problem with a line nearby that was taken for text. If a branch is lost, that line may be it."""
    skipped: list[Line] = field(default_factory=list)
    """The text that interrupts it."""
    hides_missing: bool = False
    """Whether its program sends missing cells down a branch without printing which."""
    title: str = ""
    """What the format itself says about how the tree was made."""

    @property
    def is_one_level(self) -> bool:
        below = self.root.below if self.root else []
        return bool(below) and not any(each.below for each in below)

    @property
    def is_path(self) -> bool:
        return self.root is not None and self.root.is_path
