"""Encoded rows, what their columns mean, and what the reader decided about their files."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from itertools import chain, count
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from numpy.typing import NDArray

from treeviz.data.options import ReadOptions
from treeviz.data.spelling import MISSING_WORDS
from treeviz.errors import Message
from treeviz.lazy import cached_property
from treeviz.words import number_text

if TYPE_CHECKING:
    import pyarrow as pa

    from treeviz.data.files.table import Table

Role = Literal["attribute", "target", "left out"]
Kind = Literal["categorical", "numeric"]
Unit = Literal["", "%", "day", "second"]
_DATE_UNITS: dict[str, Any] = {"day": "D", "second": "s"}
DAY = 86_400
"""In seconds."""
SETS = ("train", "validation", "test")

IGNORED = "you chose to leave it out"

MISSING = -1
"""The code of an empty categorical cell, and the label of a row with no class."""
UNSEEN = -2
"""The code of a category that training never had."""


@dataclass(frozen=True)
class ColumnDecision:
    """One column of the training file, counted over the rows that have a class."""

    name: str
    role: Role
    kind: str
    """A Kind, or "date"."""
    distinct: int | None
    """How many categories it has, if it is used and categorical."""
    missing: int
    decimal: str
    """The decimal mark that its numbers are read with."""
    dates: str | None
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


@dataclass(frozen=True)
class Decisions:
    files: tuple[FileDecision, ...]
    """One for each file given, the training file first."""
    columns: tuple[ColumnDecision, ...]
    reading: ReadOptions
    """What the user overruled."""

    def file(self, set: str) -> FileDecision | None:
        return next((file for file in self.files if file.set == set), None)


def add_to_hashes(hashes: NDArray[np.uint64], column: NDArray[Any]) -> None:
    """Add a column of whole numbers to each row's hash, and scramble the bits so that the columns' order counts."""
    hashes += column.astype(np.uint64, copy=False)
    hashes ^= hashes >> np.uint64(31)
    hashes *= np.uint64(0x9E3779B97F4A7C15)


@dataclass(frozen=True)
class Attribute:
    """A column that a tree may test. A categorical one lists its values in sorted order."""

    name: str
    kind: Kind
    values: tuple[str, ...] = ()
    keeps_case: bool = False
    unit: Unit = ""

    @property
    def is_date(self) -> bool:
        """If so, its numbers are seconds since 1970, in whole days if its unit is the day."""
        return self.unit in _DATE_UNITS

    @property
    def described(self) -> str:
        return "date" if self.is_date else self.kind

    def text(self, number: float) -> str:
        """A number of this attribute's. Rounding a date down keeps `<=` exact, since its cells are whole units."""
        if not self.is_date:
            return number_text(number)
        return np.datetime_as_string(np.datetime64(math.floor(number), "s"), _DATE_UNITS[self.unit]).item()


@dataclass(frozen=True)
class Schema:
    """What the training rows say about the columns. Classes are in sorted order."""

    attributes: tuple[Attribute, ...]
    target: str
    classes: tuple[str, ...]
    columns: tuple[str, ...] = ()
    """Every column of the training file in order, for files that are matched by position."""
    has_header: bool = True
    decimal: str | None = None
    """The training file's decimal mark, if its numbers show one."""
    target_keeps_case: bool = False
    separator: str | None = None
    dates: str | None = None
    """The order of day and month, if the training file shows one."""
    missing: tuple[str, ...] = MISSING_WORDS
    percents_are_fractions: bool = False
    """Whether a workbook's 15% is 0.15, as it was for trees that were saved in version 1."""

    @cached_property
    def names(self) -> tuple[str, ...]:
        """Of the attributes and the target."""
        return (*(attribute.name for attribute in self.attributes), self.target)

    @cached_property
    def slots(self) -> tuple[int, ...]:
        """Each attribute's column in `Rows.codes` or `Rows.numbers`."""
        counters = {"categorical": count(), "numeric": count()}
        return tuple(next(counters[attribute.kind]) for attribute in self.attributes)


@dataclass(frozen=True, eq=False)
class Rows:
    """One set of rows, as the engine reads them."""

    codes: NDArray[np.int16]
    """Rows × categorical attributes, in C order: an index into the attribute's values, MISSING or UNSEEN."""
    numbers: NDArray[np.float64]
    """Rows × numeric attributes, in any order: finite, or NaN where missing."""
    labels: NDArray[np.int16]
    """An index into `Dataset.classes`, or MISSING."""
    positions: NDArray[np.intp] | None = None
    """Each row's 0-based place among the rows of its file."""
    cells: pa.Table | None = None
    """The file's cells as written, one column per attribute, indexed by `positions`."""
    is_unparted: bool = False
    """Whether `codes` and `numbers` each have a column for every attribute. Such rows can only be routed."""

    def __len__(self) -> int:
        return len(self.labels)

    @cached_property
    def labelled(self) -> int:
        """How many rows have a class, and so can be scored."""
        return int(np.count_nonzero(self.labels != MISSING))

    def read_only(self) -> Rows:
        """These rows, locked, because caches share them between users."""
        for array in (self.codes, self.numbers, self.labels, self.positions):
            if array is not None:
                array.flags.writeable = False
        return self

    def fingerprints(self) -> NDArray[np.uint64]:
        """A hash of each row as it is encoded, for comparing rows whatever their place in the file."""
        hashes = np.zeros(len(self), np.uint64)
        numbers = (np.where(np.isnan(column), np.inf, column).view(np.uint64) for column in self.numbers.T)
        for column in chain([self.labels], self.codes.T, numbers):
            add_to_hashes(hashes, column)
        return hashes

    def take(self, chosen: NDArray[Any]) -> Rows:
        """The rows that an array of indices or a mask picks."""
        return replace(
            self,
            codes=self.codes[chosen],
            numbers=self.numbers[chosen],
            labels=self.labels[chosen],
            positions=None if self.positions is None else self.positions[chosen],
        )

    def values(self, schema: Schema, attribute: int) -> NDArray[Any]:
        """One attribute's numbers or codes."""
        is_numeric = schema.attributes[attribute].kind == "numeric"
        return (self.numbers if is_numeric else self.codes)[:, schema.slots[attribute]]

    def value(self, schema: Schema, row: int, attribute: int) -> str | float | None:
        """One cell as a person would read it; None where it is missing."""
        column = schema.attributes[attribute]
        slot = schema.slots[attribute]
        if column.kind == "numeric":
            number = float(self.numbers[row, slot])
            if np.isnan(number):
                return None
            return column.text(number) if column.is_date else number
        code = int(self.codes[row, slot])
        if code == MISSING:
            return None
        if code != UNSEEN:
            return column.values[code]
        return self.cell(row, attribute) or "a new value"

    def cell(self, row: int, attribute: int) -> str | None:
        """One cell as it was written, if these rows came from a table."""
        if self.cells is None or self.positions is None:
            return None
        return str(self.cells.column(attribute)[int(self.positions[row])].as_py()).strip()


@dataclass(frozen=True, eq=False)
class Dataset:
    """The three sets of rows. An absent set is empty, and every training row has a class."""

    schema: Schema
    train: Rows
    validation: Rows
    test: Rows
    key: str = ""
    """A digest of everything that the rows depend on. Whoever caches the dataset gives it one."""
    new_classes: tuple[str, ...] = ()
    """Classes that only the validation or test rows have."""
    left_out: tuple[str, ...] = ()
    notices: tuple[Message, ...] = ()
    files: tuple[str, ...] = ("train",)
    """The sets that came from a file of their own."""
    decisions: Decisions | None = None
    """What the reader decided about the files."""

    @property
    def classes(self) -> tuple[str, ...]:
        return self.schema.classes + self.new_classes

    @property
    def sets(self) -> dict[str, Rows]:
        return dict(zip(SETS, (self.train, self.validation, self.test), strict=True))

    @property
    def has_hold_out(self) -> bool:
        return any(len(rows) for name, rows in self.sets.items() if name not in self.files)

    @cached_property
    def order_by_cells(self) -> NDArray[np.intp]:
        """The training rows in an order that only their cells decide. It serves every seed."""
        from treeviz.data.order import order_by_cells  # it needs pyarrow, which --help should not wait for

        order = order_by_cells(self)
        order.flags.writeable = False
        return order
