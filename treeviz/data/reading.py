"""What a user may overrule about how files are read."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Any

SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "bar": "|", "space": " "}
ENCODINGS = ("utf-8", "utf-16", "cp1252", "cp1250", "cp1251", "cp1256", "gb18030", "big5", "cp932", "cp949")
COLUMN_CHOICES = ("ignore", "keep", "categorical", "numeric")


@dataclass(frozen=True)
class Form:
    """How one file is written. None leaves the choice to the reader."""

    encoding: str | None = None
    separator: str | None = None
    """One character, or a label from SEPARATORS."""
    header: bool | None = None
    skip: int | None = None
    """How many lines stand above the table."""
    decimal: str | None = None
    sheet: str | None = None
    """A workbook's sheet, by name or 1-based position."""


@dataclass(frozen=True)
class Reading:
    """What the columns mean. Each is given by name, in any case, or by 1-based position; a name wins."""

    target: str | None = None
    ignore: tuple[str, ...] = ()
    keep: tuple[str, ...] = ()
    categorical: tuple[str, ...] = ()
    numeric: tuple[str, ...] = ()
    forms: tuple[Form, Form, Form] = (Form(),) * 3
    """The forms of the training, validation and test files."""

    def with_choice(self, choice: str | None, columns: Collection[str]) -> Reading:
        """Make one of the COLUMN_CHOICES for some columns, in place of any made for them before."""
        lists: dict[str, Any] = {
            each: (
                *(name for name in getattr(self, each) if name not in columns),
                *(sorted(columns) if each == choice else ()),
            )
            for each in COLUMN_CHOICES
        }
        return replace(self, **lists)

    def fitted_to(self, columns: Collection[str]) -> Reading:
        """Without the choices that name other columns."""
        strangers = {name for each in COLUMN_CHOICES for name in getattr(self, each)} - set(columns)
        return replace(self.with_choice(None, strangers), target=self.target if self.target in columns else None)
