"""What the reader decided, for showing to the user."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from treeviz.data.dataset import Kind
from treeviz.data.reading import Form, Reading

if TYPE_CHECKING:
    from treeviz.data.table import Table

Role = Literal["attribute", "target", "left out"]


@dataclass(frozen=True)
class ColumnDecision:
    """One column of the training file, counted over the rows that have a class."""

    name: str
    role: Role
    kind: Kind
    distinct: int | None
    """How many categories it has, if it is used and categorical."""
    missing: int
    decimal: str
    """The decimal mark that its numbers are read with."""
    reason: str = ""
    """Why it was left out."""
    merged: tuple[tuple[str, tuple[str, ...]], ...] = ()
    """Each value that was written in several ways, with those ways."""


@dataclass(frozen=True)
class FileDecision:
    set: str
    table: Table
    unlabelled: int
    """How many rows have no class, and so are left out of training and scoring."""

    @property
    def name(self) -> str:
        return self.table.name

    @property
    def rows(self) -> int:
        return len(self.table)

    @property
    def form(self) -> Form:
        return self.table.form

    @property
    def sheets(self) -> tuple[str, ...]:
        return self.table.sheets

    @property
    def titles(self) -> tuple[str, ...]:
        return self.table.titles


@dataclass(frozen=True)
class Decisions:
    files: tuple[FileDecision, ...]
    """One for each file given, the training file first."""
    columns: tuple[ColumnDecision, ...]
    reading: Reading
    """What the user overruled."""

    def file(self, set: str) -> FileDecision | None:
        return next((file for file in self.files if file.set == set), None)
