"""What a user may overrule about how files are read."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Any, Self

SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "bar": "|", "space": " "}
CODE_PAGES = (*(f"cp{page}" for page in range(1250, 1257)), "mac-roman", "gb18030", "big5hkscs", "cp932", "cp949")
"""A small table is thin evidence of its encoding, so rare ones are not among these."""
ENCODINGS = ("utf-8", "utf-16", *CODE_PAGES, "big5")
DATE_ORDERS = ("day-first", "month-first", "year-first")
_OPPOSITES = {"ignore": "keep", "keep": "ignore", "categorical": "numeric", "numeric": "categorical"}
COLUMN_CHOICES = tuple(_OPPOSITES)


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
    dates: str | None = None
    """One of the DATE_ORDERS."""
    missing: tuple[str, ...] | None = None
    """The texts that mark a missing cell."""


@dataclass(frozen=True)
class ReadOptions:
    """What the columns mean. Each is given by name, in any case, or by 1-based position; a name wins."""

    target: str | None = None
    ignore: tuple[str, ...] = ()
    keep: tuple[str, ...] = ()
    categorical: tuple[str, ...] = ()
    numeric: tuple[str, ...] = ()
    forms: tuple[Form, Form, Form] = (Form(),) * 3
    """The forms of the training, validation and test files."""

    def with_choice(self, choice: str, columns: Collection[str]) -> Self:
        """Make one of the COLUMN_CHOICES for just these columns. They keep any choice but the opposite one."""
        opposite = _OPPOSITES[choice]
        remaining = tuple(name for name in getattr(self, opposite) if name not in columns)
        lists: dict[str, Any] = {choice: tuple(sorted(set(columns))), opposite: remaining}
        return replace(self, **lists)

    def sparing_target(self) -> Self:
        """Without the choices that cannot apply to the target. They apply again once it is an attribute."""
        ignore = tuple(name for name in self.ignore if name != self.target)
        keep = tuple(name for name in self.keep if name != self.target)
        numeric = tuple(name for name in self.numeric if name != self.target)
        return replace(self, ignore=ignore, keep=keep, numeric=numeric)
