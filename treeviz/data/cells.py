"""Regular rows, to a pyarrow table of strings."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterable

import pyarrow as pa
import pyarrow.csv

from treeviz.data.arrow import from_texts
from treeviz.data.layout import Record
from treeviz.data.limits import MAX_LINE_LENGTH, MAX_ROWS
from treeviz.data.problems import too_many_rows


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
