"""A file's cells under their column names, before they are given any meaning."""

from __future__ import annotations

import csv
import io
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from treeviz.data.arrow import from_texts
from treeviz.data.files.layout import Record
from treeviz.data.options import Form
from treeviz.data.problems import (
    MAX_COLUMNS,
    MAX_LINE_LENGTH,
    MAX_ROWS,
    DataError,
    no_rows,
    too_many_columns,
    too_many_rows,
)
from treeviz.data.spelling import fold
from treeviz.errors import Cure

if TYPE_CHECKING:
    import pandas as pd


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
    declared_categorical: frozenset[str] = frozenset()
    """A DataFrame's `category` columns."""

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


def parse_cells(name: str, text: bytes | memoryview, separator: str, width: int, has_quotes: bool) -> pa.Table:
    """Raises ArrowInvalid if a row has another width."""
    names = [str(place) for place in range(width)]
    if not text:
        return pa.Table.from_arrays([from_texts([])] * width, names)
    options = (
        pyarrow.csv.ReadOptions(column_names=names, block_size=2 * MAX_LINE_LENGTH),
        pyarrow.csv.ParseOptions(delimiter=separator, newlines_in_values=has_quotes),
        pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string()), check_utf8=False),
    )
    cells = pyarrow.csv.read_csv(pa.BufferReader(text), *options)
    if cells.num_rows > MAX_ROWS:
        raise too_many_rows(name)
    return cells


def gather_cells(name: str, rows: Iterable[Record], width: int) -> pa.Table:
    """Goes by way of clean CSV, which takes a tenth of the memory that Python strings would."""
    buffer = io.BytesIO()
    stream = io.TextIOWrapper(buffer, "utf-8", errors="replace", newline="")
    csv.writer(stream).writerows(row.cells for row in rows)
    stream.flush()
    return parse_cells(name, buffer.getvalue(), ",", width, has_quotes=True)


def read_frame(frame: pd.DataFrame, name: str, form: Form) -> Table:
    """The index is not a column. Columns labelled 0, 1, 2… are taken to have no names."""
    import pandas as pd

    if not isinstance(frame, pd.DataFrame):
        raise DataError(f"A table must be a file or a pandas DataFrame, not {type(frame).__name__}.")
    rows, width = frame.shape
    if not rows or not width:
        raise no_rows(name)
    if rows > MAX_ROWS:
        raise too_many_rows(name)
    if width > MAX_COLUMNS:
        raise too_many_columns(name)
    labels: list[object] = list(frame.columns)
    has_header = labels != list(range(width))
    names = unique_names([str(label) if has_header else "" for label in labels])
    columns = {name: frame.iloc[:, place] for place, name in enumerate(names)}
    return Table(
        name,
        pa.Table.from_arrays([_cells(column) for column in columns.values()], names),
        Form(header=has_header, decimal=form.decimal),
        place=lambda row: f"row {row + 1}",
        declared_categorical=frozenset(name for name, column in columns.items() if column.dtype.name == "category"),
    )


def _cells(series: pd.Series[Any]) -> pa.Array | pa.ChunkedArray:
    # Copies, so that a later change to the caller's frame cannot reach the dataset.
    if series.dtype.kind in "iu" and not series.hasnans:
        return pa.array(series.to_numpy(copy=True))
    if series.dtype.kind in "iuf":
        return pa.array(series.to_numpy(np.float64, copy=True, na_value=np.nan))
    try:
        # Before pandas 3, astype turns a missing cell into the text "None" or "nan".
        return pa.array(series.astype("str").mask(series.isna(), "")).cast(pa.large_string())
    except UnicodeError:
        cure = Cure("read it with the right encoding")
        raise DataError("A DataFrame holds text that is not valid Unicode.", cure) from None
