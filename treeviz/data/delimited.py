"""Text files. Python's csv module defines what they hold; pyarrow reads the regular ones faster."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, tee

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from treeviz import progress
from treeviz.data.arrow import from_texts
from treeviz.data.cells import gather_cells, parse_cells
from treeviz.data.header import Known
from treeviz.data.layout import Layout, Record, find_layout, table_rows
from treeviz.data.limits import MAX_LINE_LENGTH, MAX_ROWS
from treeviz.data.problems import DataError, no_rows, too_many_rows
from treeviz.data.reading import Form
from treeviz.data.separator import checked_separator, find_separator, without_line_quotes
from treeviz.data.source import Source
from treeviz.data.table import Table, name_columns
from treeviz.data.text import to_utf8

_LINES_BETWEEN_REPORTS = 5_000
_MARKUP = re.compile(rb'\s*+(<!doctype html|<html|<\?xml|(\[\s*+)?\{\s*+")', re.IGNORECASE)


def read_delimited(source: Source, form: Form, known: Known) -> Table:
    name = source.name
    if not source.content:
        raise no_rows(name)
    text, encoding = to_utf8(source, form.encoding)
    if _line_ends(text) > 3 * MAX_ROWS:  # allows for blank lines; the exact count comes once they are read
        raise too_many_rows(name)
    if _MARKUP.match(text):
        raise DataError(
            f"{name} is a web page, XML or JSON, not a table. "
            "Save the data as CSV or .xlsx; on a web site, download the raw file."
        )
    text = without_line_quotes(text)
    separator = checked_separator(form.separator) if form.separator else find_separator(text, known)
    form = replace(form, encoding=encoding, separator=separator, sheet=None)
    layout = find_layout(name, _records(name, text, separator, form.skip or 0), form, known)
    repeats: list[int] = []

    def rows(repeats: list[int]) -> Iterator[Record]:
        return table_rows(name, _records(name, text, separator, layout.skip), layout, repeats)

    cells = _regular_cells(name, text, separator, layout)
    if cells is None:
        cells = gather_cells(name, rows(repeats), layout.width)
    return Table(
        name,
        name_columns(cells, layout.header, known.width),
        replace(form, header=layout.header is not None, skip=layout.skip),
        place=lambda row: f"line {next(islice(rows([]), row, None)).line}",
        titles=layout.titles,
        repeated_headers=len(repeats),
    )


def _line_ends(text: bytes) -> int:
    """Ten times as fast as `bytes.count`."""
    blocks = np.array_split(np.frombuffer(text, np.uint8), 1 + len(text) // 2**18)
    return sum(int(np.count_nonzero(block == ord("\n"))) for block in blocks)


def _records(name: str, text: bytes, separator: str, skip: int) -> Iterator[Record]:
    """The records that are not blank, each with the line that it starts on."""
    lines, copies = tee(_lines(name, text, separator, skip))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    done = 0
    try:
        for cells in reader:
            written, content = list(islice(copies, reader.line_num - done)), "".join(cells)
            if "\n" in content:  # a stray quote must not swallow the rows after it
                next(csv.reader(written, delimiter=separator, skipinitialspace=True, strict=True))
            if content.strip():
                yield Record(skip + done + 1, cells)
            done = reader.line_num
    except csv.Error:
        raise DataError(
            f'{name}, line {skip + done + 1}: a quotation mark (") is not closed, or a cell is longer than '
            f"{csv.field_size_limit():,} characters. Close or remove the mark, or shorten the cell."
        ) from None


def _lines(name: str, text: bytes, separator: str, skip: int) -> Iterator[str]:
    stream = io.BytesIO(text)
    for number, line in enumerate(stream, 1):
        if number % _LINES_BETWEEN_REPORTS == 0:
            progress.report(stream.tell() / len(text))
        if len(line) > MAX_LINE_LENGTH:
            raise DataError(
                f"{name}, line {number}: it is longer than {MAX_LINE_LENGTH:,} characters, which is the limit. "
                "Give a table with one example a line."
            )
        if number > skip:
            yield (line.replace(b"\t", b" ").strip() if separator == " " else line.rstrip(b"\n")).decode() + "\n"


def _regular_cells(name: str, text: bytes, separator: str, layout: Layout) -> pa.Table | None:
    """The cells, if the rows need no tidying."""
    if layout.first_line is None:
        return None
    stream = io.BytesIO(text)
    start = sum(map(len, islice(stream, layout.first_line - 1)))
    has_quotes = text.find(b'"', start) >= 0
    if has_quotes and (text.count(b'"', start) % 2 or _pads_quotes(text, separator)):
        return None
    if separator == " " and any(text.find(gap, start) >= 0 for gap in (b"  ", b"\t", b" \n", b"\n ")):
        return None
    try:
        cells = parse_cells(name, memoryview(text)[start:], separator, layout.width, has_quotes)
    except pa.ArrowInvalid:
        return None
    if has_quotes and len(cells) < text.count(b"\n", start, -1) + 1:
        return None  # a cell may span lines
    return None if _may_have_row(cells, [[""] * layout.width, *filter(None, [layout.header])]) else cells


def _pads_quotes(text: bytes, separator: str) -> bool:
    """pyarrow does not see a quote that follows a space."""
    return separator != " " and b' "' in text and bool(re.search(rb'[\n%b] +"' % re.escape(separator.encode()), text))


def _may_have_row(cells: pa.Table, rows: list[list[str]]) -> bool:
    """Narrows the table a column at a time. Most tables are cleared by their first."""
    for place, texts in enumerate(zip(*rows, strict=True)):
        wanted = pc.ascii_lower(from_texts(text.strip() for text in texts))
        matches = pc.is_in(pc.ascii_lower(pc.utf8_trim_whitespace(cells.column(place))), value_set=wanted)
        if not pc.any(matches).as_py():
            return False
        cells = cells.filter(matches)
    return True
