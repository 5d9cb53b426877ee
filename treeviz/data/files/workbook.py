"""Excel workbooks."""

from __future__ import annotations

import datetime
import io
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from typing import Any

from treeviz.data.files.layout import Expected, Record, find_layout, table_rows
from treeviz.data.files.table import Table, gather_cells, name_columns
from treeviz.data.options import Form
from treeviz.data.problems import (
    MAX_COLUMNS,
    MAX_ROWS,
    MAX_SHEET_CELLS,
    MAX_UNPACKED_MEGABYTES,
    DataError,
    no_rows,
    quoted,
    quoted_list,
    too_many_columns,
    too_many_rows,
)
from treeviz.data.source import Source
from treeviz.data.spelling import fold
from treeviz.errors import Cure

_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"

# openpyxl warns of the styles and extensions that it drops, and only values are read here.
warnings.filterwarnings("ignore", category=UserWarning, module="openpyxl")


def is_workbook(source: Source) -> bool:
    return source.content.startswith((_ZIP, _OLD_OFFICE))


def read_workbook(source: Source, form: Form, expected: Expected) -> Table:
    name = source.name
    if source.content.startswith(_OLD_OFFICE):
        raise DataError(f"{name} is an old .xls workbook, or has a password.", Cure("save it as plain .xlsx or as CSV"))
    try:
        sheets, sheet, records = _read_sheet(source, form.sheet)
    except (DataError, MemoryError):
        raise
    except Exception as error:  # a damaged zip or XML part can raise nearly anything
        raise DataError(
            f"{name} is not an .xlsx workbook, or is damaged.",
            Cure("unpack it if it is a zip"),
            Cure("save it as .xlsx or CSV"),
        ) from error
    form = replace(form, encoding=None, separator=None, sheet=sheet)
    layout = find_layout(name, records, form, expected)
    repeats: list[int] = []
    rows = list(table_rows(name, records, layout, repeats))
    lines = [row.line for row in rows]
    return Table(
        name,
        name_columns(gather_cells(name, rows, layout.width), layout.header, expected.width),
        replace(form, header=layout.header is not None, skip=layout.skip),
        place=lambda row: f"row {lines[row]}",
        titles=layout.titles,
        sheets=sheets,
        repeated_headers=len(repeats),
    )


def sheet_names(source: Source) -> tuple[str, ...]:
    """A workbook that cannot be opened has none, and `read_workbook` says why."""
    try:
        with _open_book(source) as book:
            return tuple(sheet.title for sheet in book.worksheets)
    except MemoryError:
        raise
    except Exception:
        return ()


def _open_book(source: Source) -> closing[Any]:
    import openpyxl  # slow to import

    _check_unpacked_size(source)
    return closing(openpyxl.load_workbook(io.BytesIO(source.content), read_only=True, data_only=True))


def _read_sheet(source: Source, choice: str | None) -> tuple[tuple[str, ...], str, list[Record]]:
    """All the sheets' names, and the chosen sheet or else the first that holds a table."""
    with _open_book(source) as book:
        names = tuple(sheet.title for sheet in book.worksheets)
        visible = [sheet.title for sheet in book.worksheets if sheet.sheet_state == "visible"]
        candidates = [_find_sheet(source.name, names, choice)] if choice else visible
        fallback = None
        for title in candidates:
            sheet: Any = book[title]
            sheet.reset_dimensions()  # some programs store a wrong size
            records = _padded(source.name, list(_records(source.name, sheet.iter_rows(values_only=True))))
            holds_a_table = sum(record.filled > 1 for record in records[:100]) > 1
            if holds_a_table:
                return names, title, records
            if records and fallback is None:
                fallback = names, title, records
    if fallback is None:
        raise no_rows(source.name)
    return fallback


def _check_unpacked_size(source: Source) -> None:
    with zipfile.ZipFile(io.BytesIO(source.content)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_MEGABYTES * 2**20:
            raise DataError(
                f"{source.name} unpacks to more than {MAX_UNPACKED_MEGABYTES} MB, which is the limit for a workbook.",
                Cure("save the sheet as CSV"),
            )
        # Counting the cells' tags takes a moment, where parsing them takes half a minute.
        for part in archive.infolist():
            if "worksheets/" in part.filename:
                xml = archive.open(part).read(part.file_size)
                _check_cells(source.name, xml.count(b"<c ") + xml.count(b"<c>"))


def _find_sheet(name: str, sheets: tuple[str, ...], choice: str) -> str:
    by_position = {str(position): sheet for position, sheet in enumerate(sheets, 1)}
    found = (by_position | {fold(sheet): sheet for sheet in sheets}).get(fold(str(choice)))
    if found is None:
        raise DataError(
            f"{name} has no sheet {quoted(str(choice))}.",
            Cure(f"choose one of {quoted_list(sheets)}", "sheet"),
            Cure("give a workbook that has it"),
        )
    return found


def _records(name: str, rows: Iterable[tuple[object, ...]]) -> Iterator[Record]:
    cells = 0
    for line, row in enumerate(rows, 1):
        if line > MAX_ROWS:
            raise too_many_rows(name)
        cells += len(row)
        _check_cells(name, cells)
        record = Record(line, [_cell_text(value) for value in row])
        used_width = record.used_width
        if used_width > MAX_COLUMNS:
            raise too_many_columns(name)
        if used_width:
            yield Record(line, record.cells[:used_width])


def _padded(name: str, records: list[Record]) -> list[Record]:
    width = max((len(record.cells) for record in records), default=0)
    _check_cells(name, width * len(records))
    for record in records:
        record.cells.extend([""] * (width - len(record.cells)))
    return records


def _check_cells(name: str, cells: int) -> None:
    if cells > MAX_SHEET_CELLS:
        raise DataError(
            f"{name} has a sheet of more than {MAX_SHEET_CELLS:,} cells, which is the limit.", Cure("save it as CSV")
        )


def _cell_text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, datetime.datetime):
        return str(value).removesuffix(" 00:00:00")
    if isinstance(value, float):
        # 1.234 could be read as a thousand and more, but 1.2340 cannot.
        text = repr(value)
        has_three_decimals = len(text.partition(".")[2]) == 3 and "e" not in text
        return f"{text}0" if has_three_decimals else text
    return "" if value is None else str(value)
