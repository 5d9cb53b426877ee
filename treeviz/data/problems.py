"""The reader's error, and the wording that its messages share."""

from __future__ import annotations

from collections.abc import Sequence

from treeviz import words
from treeviz.data.limits import MAX_COLUMNS, MAX_ROWS
from treeviz.errors import TreevizError


class DataError(TreevizError):
    """A table that cannot be used, with what a page needs to offer the cure."""

    def __init__(
        self, message: str, *, set: str = "train", columns: tuple[str, ...] = (), about_target: bool = False
    ) -> None:
        super().__init__(message)
        self.set = set
        """The file at fault: train, validation or test."""
        self.columns = columns
        """The training file's column names, if it could be read that far."""
        self.about_target = about_target
        """Whether choosing another target is the cure."""


def quoted(text: str, longest: int = 60) -> str:
    """A user's text inside a message: short, on one line, and free of terminal controls."""
    return f'"{words.shortened(text, longest)}"'


def listed(texts: Sequence[str], most: int = 6) -> str:
    return words.listed(map(quoted, texts), most)


def no_rows(name: str) -> DataError:
    return DataError(f"{name} is empty. Give a table with one example a row and the class in the last column.")


def too_many_rows(name: str) -> DataError:
    return DataError(f"{name} has more than {MAX_ROWS:,} rows, which is the limit. Use a sample of its rows.")


def too_many_columns(name: str) -> DataError:
    return DataError(
        f"{name} has more than {MAX_COLUMNS:,} columns, which is the limit. "
        "Remove some, and check that each example is a row, not a column."
    )
