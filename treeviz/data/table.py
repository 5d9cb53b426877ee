"""A file's cells under their column names, before they are given any meaning."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

import pyarrow as pa
import pyarrow.compute as pc

from treeviz.data.reading import Form
from treeviz.data.spelling import fold


@dataclass(frozen=True, eq=False)
class Table:
    name: str
    cells: pa.Table = field(repr=False)
    """Strings as written. A DataFrame's numeric columns stay numbers."""
    form: Form
    """The form as it was decided."""
    place: Callable[[int], str] = field(repr=False)
    """Where a 0-based row is in the file, such as "line 7"."""
    titles: tuple[str, ...] = ()
    """The lines of text that were skipped above the table."""
    sheets: tuple[str, ...] = ()
    repeated_headers: int = 0

    def __len__(self) -> int:
        return self.cells.num_rows

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(self.cells.column_names)

    def with_decimal(self, decimal: str | None) -> Table:
        return replace(self, form=replace(self.form, decimal=decimal))


def unnamed(position: int) -> str:
    return f"column {position + 1}"


def unique_names(header: Sequence[str]) -> list[str]:
    """A name for every column: a blank one is numbered, and a second `age` is `age (2)`."""
    names: dict[str, str] = {}
    for position, cell in enumerate(header):
        name = stem = " ".join(cell.split()) or unnamed(position)
        copy = 1
        while fold(name) in names:
            copy += 1
            name = f"{stem} ({copy})"
        names[fold(name)] = name
    return list(names.values())


def name_columns(cells: pa.Table, header: Sequence[str] | None, expected_width: int = 0) -> pa.Table:
    """Names the columns, and drops those that only margins or trailing separators made."""
    kept = list(range(cells.num_columns))
    if header is not None:
        kept = [place for place in kept if header[place].strip() or not _is_blank(cells.column(place))]
    else:
        # Without names, an empty column in the middle still holds the others in position.
        for end in (-1, 0):
            while len(kept) > max(expected_width, 1) and _is_blank(cells.column(kept[end])):
                kept.pop(end)
    return cells.select(kept).rename_columns(unique_names([header[place] if header else "" for place in kept]))


def _is_blank(cells: pa.ChunkedArray) -> bool:
    return not any(pc.any(pc.match_substring_regex(chunk, r"\S")).as_py() for chunk in cells.chunks)
