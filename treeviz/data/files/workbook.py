"""Excel workbooks, read as they are shown."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from decimal import Decimal
from itertools import product
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from treeviz.data.files.header import Expected
from treeviz.data.files.layout import Record, find_layout
from treeviz.data.files.table import Table, table_under
from treeviz.data.options import Form
from treeviz.data.problems import MAX_SHEET_CELLS, MAX_UNPACKED_MEGABYTES, DataError, no_rows
from treeviz.data.source import Source
from treeviz.data.spelling import fold
from treeviz.errors import Cure
from treeviz.words import quoted, quoted_list

_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_UNSAVED = "(a formula with no saved value) "

# openpyxl warns of the styles and extensions that it drops, and only values are read here.
warnings.filterwarnings("ignore", category=UserWarning, module="openpyxl")


def is_workbook(source: Source) -> bool:
    return source.content.startswith((_ZIP, _OLD_OFFICE))


def read_workbook(source: Source, form: Form, expected: Expected) -> Table:
    name = source.name
    with _opened(source) as book:
        sheet = _chosen_sheet(name, book, form.sheet, bool(expected.schema and expected.schema.percents_are_fractions))
    form = replace(form, encoding=None, separator=None, sheet=sheet.title)
    layout = find_layout(name, (Record(line, list(row)) for line, row in enumerate(sheet.rows, 1)), form, expected)
    for place in sheet.hidden:
        layout.headings[place] = layout.headings[place]._replace(why_aside="it is hidden in the workbook")
    rows = sheet.rows[layout.first_line - 1 :]
    columns = [pa.array([row[place] for row in rows], pa.string()) for place in range(layout.shape.width)]
    cells = pa.table(columns, [""] * len(columns))
    table = table_under(layout, name, cells, form, expected, lambda row: f"row {layout.first_line + row}")
    for heading, column in zip(table.headings, table.cells.columns, strict=True):
        texts = (
            []
            if heading.why_aside
            else [heading.name, *column.filter(pc.starts_with(column, _UNSAVED))[:1].to_pylist()]
        )
        if places := [text.removeprefix(_UNSAVED) for text in texts if text.startswith(_UNSAVED)]:
            cause = f"{name}, sheet {quoted(sheet.title)}, cell {places[0]}: its formula has no saved value."
            raise DataError(cause, Cure("open the workbook in Excel or LibreOffice, and save it again"))
    return table


def sheet_names(source: Source) -> tuple[str, ...]:
    """A workbook that cannot be opened has none, and `read_workbook` says why."""
    with suppress(DataError), _opened(source) as book:
        return tuple(sheet.title for sheet in book.worksheets)
    return ()


def first_rows(source: Source, form: Form, count: int) -> list[list[str]]:
    """To show, whether or not they make a table."""
    with suppress(DataError), _opened(source) as book:
        sheet = book[_find_sheet(source.name, book, form.sheet)] if form.sheet else book.worksheets[0]
        return [list(map(cell_text, row)) for row in sheet.iter_rows(max_row=count, max_col=50, values_only=True)]
    return []


@contextmanager
def _opened(source: Source) -> Iterator[Any]:
    import openpyxl  # slow to import

    name = source.name
    if source.content.startswith(_OLD_OFFICE):
        raise DataError(f"{name} is an old .xls workbook, or has a password.", Cure("save it as plain .xlsx or as CSV"))
    try:
        _check_unpacked_size(source)
        with closing(openpyxl.load_workbook(io.BytesIO(source.content), read_only=True, data_only=True)) as book:
            yield book
    except (DataError, MemoryError):
        raise
    except Exception as error:  # a damaged zip or XML part can raise nearly anything
        cures = Cure("unpack it if it is a zip"), Cure("save it as .xlsx or CSV")
        raise DataError(f"{name} is not an .xlsx workbook, or is damaged.", *cures) from error


def _check_unpacked_size(source: Source) -> None:
    with zipfile.ZipFile(io.BytesIO(source.content)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_MEGABYTES * 2**20:
            limit = f"{MAX_UNPACKED_MEGABYTES} MB, which is the limit for a workbook"
            raise DataError(f"{source.name} unpacks to more than {limit}.", Cure("save the sheet as CSV"))
        # Counting the cells' tags takes a moment, where parsing them takes half a minute.
        for part in archive.infolist():
            if "worksheets/" in part.filename:
                xml = archive.open(part).read(part.file_size)
                _check_cells(source.name, xml.count(b"<c ") + xml.count(b"<c>"))


def _check_cells(name: str, cells: int) -> None:
    if cells > MAX_SHEET_CELLS:
        cause = f"{name} has a sheet of more than {MAX_SHEET_CELLS:,} cells, which is the limit."
        raise DataError(cause, Cure("save it as CSV"))


def _find_sheet(name: str, book: Any, choice: str) -> str:
    titles = [sheet.title for sheet in book.worksheets]
    by_position = {str(position): title for position, title in enumerate(titles, 1)}
    if found := (by_position | {fold(title): title for title in titles}).get(fold(choice)):
        return found
    cures = Cure(f"choose one of {quoted_list(titles)}", "sheet"), Cure("give a workbook that has it")
    raise DataError(f"{name} has no sheet {quoted(choice)}.", *cures)


def _chosen_sheet(name: str, book: Any, choice: str | None, as_fractions: bool) -> "_Sheet":
    """Or else the first that holds a table, or the first that holds anything."""
    visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    fallback = None
    for worksheet in [book[_find_sheet(name, book, choice)]] if choice else visible:
        sheet = _Sheet(name, worksheet, as_fractions)
        if sum(Record(0, row).filled > 1 for row in sheet.rows[:1000]) > 1:
            return sheet
        fallback = fallback or (sheet if sheet.rows else None)
    if fallback is None:
        raise no_rows(name)
    return fallback


class _Sheet:
    """openpyxl's quick mode drops merged cells and hidden columns, so this asks the parser behind it."""

    def __init__(self, name: str, sheet: Any, as_fractions: bool) -> None:
        self.title: str = sheet.title
        self.rows: list[list[str]] = []
        parser = _parser(sheet)
        styles = [] if as_fractions else sheet.parent._cell_styles
        percents = {style for style in range(len(styles)) if _shows_percent(sheet, style)}
        width = 0
        for line, cells in parser.parse():
            texts = {cell["column"]: cell_text(cell["value"], cell["style_id"] in percents) for cell in cells}
            if used := max((column for column, text in texts.items() if text.strip()), default=0):
                width = max(width, used)
                _check_cells(name, line * width)
                self.rows += [[] for _ in range(len(self.rows), line)]
                self.rows[line - 1] = [texts.get(column, "") for column in range(1, used + 1)]
        for row in self.rows:
            row.extend([""] * (width - len(row)))
        spans = [span for span in parser.column_dimensions.values() if span.get("hidden") in ("1", "true")]
        self.hidden = {place for span in spans for place in range(int(span["min"]) - 1, min(int(span["max"]), width))}
        self._fill(parser.merged_cells.mergeCell if parser.merged_cells else [])

    def _fill(self, merged: list[Any]) -> None:
        """A merged range's value goes into the rows and columns that have other cells too. The rest is only looks."""
        if not merged:
            return
        is_filled = np.array([[bool(cell.strip()) for cell in row] for row in self.rows], np.bool_, ndmin=2)
        in_row, in_column = is_filled.sum(axis=1), is_filled.sum(axis=0)
        for cells in merged:
            top, left = cells.min_row - 1, cells.min_col - 1
            rows = [row for row in range(top, min(cells.max_row, len(in_row))) if in_row[row] > (row == top)]
            columns = [
                each for each in range(left, min(cells.max_col, len(in_column))) if in_column[each] > (each == left)
            ]
            for row, column in product(rows, columns):
                self.rows[row][column] = self.rows[top][left]


def _parser(sheet: Any) -> Any:
    from openpyxl.worksheet import _reader

    class Parser(_reader.WorkSheetParser):
        def parse_cell(self, element: Any) -> Any:
            has_value = element.findtext(_reader.VALUE_TAG) or element.get("t") in ("str", "inlineStr")
            cell = super().parse_cell(element)
            if not has_value and element.find(_reader.FORMULA_TAG) is not None:
                cell["value"] = f"{_UNSAVED}{element.get('r')}"
            return cell

    book = sheet.parent
    return Parser(
        sheet._get_source(), sheet._shared_strings, True, book.epoch, book._date_formats, book._timedelta_formats
    )


def _shows_percent(sheet: Any, style: int) -> bool:
    from openpyxl.cell.read_only import ReadOnlyCell

    number_format = ReadOnlyCell(sheet, 1, 1, None, style_id=style).number_format
    return "%" in re.sub(r'"[^"]*"|\\.', "", number_format or "")  # a sign in quotes does not scale the number


def cell_text(value: object, is_percent: bool = False) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        text = f"{Decimal(repr(value)).scaleb(2):f}" if is_percent else repr(value)
        # 1.234 could be read as a thousand and more, but 1.2340 cannot.
        return text + "0" * bool(re.fullmatch(r"-?[1-9][0-9]{0,2}\.[0-9]{3}", text)) + "%" * is_percent
    if isinstance(value, datetime.datetime):
        return str(value).removesuffix(" 00:00:00")
    return "" if value is None else str(value)
