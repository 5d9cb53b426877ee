"""CSV, workbooks and ARFF in which users' text stays text."""

import csv
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import datetime
from decimal import Decimal
from io import BytesIO
from types import SimpleNamespace
from typing import Any

import numpy as np
import pyarrow as pa

from treeviz import progress
from treeviz.analysis.predictions import rule_texts
from treeviz.data.dataset import Rows
from treeviz.data.files.table import Table, unique_names
from treeviz.data.files.workbook import cell_text
from treeviz.learn.tree import Tree

Columns = list[list[Any]]

CELLS_A_PIECE = 100_000
"""Predictions are written in pieces of about this many cells."""

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")
_NUMBER = re.compile(r"\s*[+-][$€£¥]?([0-9]+([., '][0-9]+)*\.?|[.,][0-9]+)([eE][+-]?[0-9]+)? ?[%$€£¥]?\s*")


def inert(cell: object) -> object:
    """A leading apostrophe stops a spreadsheet from running a cell. Signed numbers and lone signs need none."""
    if (
        isinstance(cell, str)
        and _FORMULA.match(cell)
        and not _NUMBER.fullmatch(cell)
        and cell.strip(" ") not in ("+", "-")
    ):
        return f"'{cell}"
    return cell


def csv_lines(rows: Iterable[Iterable[object]], separator: str = ",") -> str:
    # Some Pythons quote a cell with a CR only if lines end in one. So write CRLF, then change each line's end to LF.
    lines: list[str] = []
    csv.writer(SimpleNamespace(write=lines.append), delimiter=separator, lineterminator="\r\n").writerows(rows)
    return "".join([f"{line[:-2]}\n" for line in lines])


def records_csv(records: Sequence[Mapping[str, object]]) -> str:
    header: list[object] = list(records[0])
    rows = [list(record.values()) for record in records]
    return csv_lines(map(inert, row) for row in [header, *rows])


def predictions_csv(tree: Tree, table: Table, rows: Rows, with_rules: bool) -> Iterator[str]:
    """With the table's own separator. It comes in pieces."""
    for columns in _predicted_columns(tree, table, rows, with_rules):
        yield csv_lines(zip(*map(_inert_column, columns), strict=True), table.form.separator or ",")


def file_type(table: Table) -> tuple[str, str]:
    """The extension and the media type of a table's `predictions_file`."""
    if table.form.sheet:
        return ".xlsx", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
    return (".arff", "text/plain") if table.is_arff else (".csv", "text/csv")


def predictions_file(tree: Tree, table: Table, rows: Rows, with_rules: bool = True) -> bytes:
    """In the form that the table came in: a workbook, ARFF, or text in its own encoding if that will do."""
    if table.form.sheet:
        return _workbook(table.form.sheet, _predicted_columns(tree, table, rows, with_rules))
    if table.is_arff:
        return _arff(tree, table, _predicted_columns(tree, table, rows, with_rules))
    text = "".join(predictions_csv(tree, table, rows, with_rules))
    if table.form.encoding not in (None, "ascii", "utf-8"):
        with suppress(UnicodeError):
            return text.encode(table.form.encoding)
    return text.encode("utf-8-sig")  # the mark tells Excel that it is UTF-8


def _predicted_columns(tree: Tree, table: Table, rows: Rows, with_rules: bool) -> Iterator[Columns]:
    """Stretches of the table as written, empty rows too, with each row's rule if wanted and its prediction last."""
    ends = tree.route(rows)
    reached = np.unique(ends).tolist()
    added = {}
    share_of_rules = 0.5 if with_rules else 0
    if with_rules:
        with progress.span(0, share_of_rules):
            added["rule"] = rule_texts(tree, reached)
    added["prediction"] = {node: tree.class_name(node) for node in reached}
    if table.form.header:
        ours = unique_names([*table.names, *added])[len(table.names) :]
        yield [[name] for name in (*(heading.name for heading in table.headings), *ours)]
    places = np.insert(np.arange(len(rows)), table.empty_rows, -1)
    batch = max(CELLS_A_PIECE // (len(table.names) + len(added)), 1)
    for start in range(0, len(places), batch):
        progress.report(share_of_rules + (1 - share_of_rules) * start / len(places))
        chosen = places[start : start + batch]
        first = chosen[chosen >= 0].min(initial=len(rows))
        cells = table.cells.slice(first, batch).take(pa.array(chosen - first, mask=chosen < 0))
        nodes = np.where(chosen < 0, -1, ends[chosen]).tolist()
        yield [*cells.to_pydict().values(), *(list(map(by_node.get, nodes)) for by_node in added.values())]


def _inert_column(cells: list[Any]) -> list[Any]:
    # Cells repeat, so each distinct one is checked once.
    changed = {cell: safe for cell in set(cells) if (safe := inert(cell)) is not cell}
    return [changed.get(cell, cell) for cell in cells] if changed else cells


def _arff(tree: Tree, table: Table, stretches: Iterator[Columns]) -> bytes:
    """Each column is declared as it was. liac-arff's writer leaves quotes and braces bare, which Weka refuses."""
    names = [name for (name,) in next(stretches)]
    classes = f"{{{','.join(map(_arff_value, tree.schema.classes))}}}"
    types = [heading.arff_type for heading in table.headings]
    types += ["string"] * (len(names) - len(types) - 1) + [classes]
    lines = ["@relation predictions", *map("@attribute {} {}".format, map(_arff_value, names), types), "@data"]
    lines += (",".join(map(_arff_value, row)) for columns in stretches for row in zip(*columns, strict=True))
    return "\n".join([*lines, ""]).encode()


def _arff_value(cell: str) -> str:
    if re.fullmatch(r"[\w.+-]*", cell):
        return cell or "?"
    return "'{}'".format(re.sub(r"['\\]", r"\\\g<0>", cell).replace("\n", "\\n").replace("\r", "\\r"))


def _workbook(title: str, stretches: Iterable[Columns]) -> bytes:
    from openpyxl import Workbook  # slow to import

    book = Workbook(write_only=True)
    sheet = book.create_sheet(title)
    for columns in stretches:
        for row in zip(*columns, strict=True):
            sheet.append([_typed_cell(sheet, text) if text else None for text in row])
    file = BytesIO()
    book.save(file)
    return file.getvalue()


def _typed_cell(sheet: Any, text: str) -> Any:
    """A truth, number, percentage or date if the reader would write that as just this text, and otherwise text."""
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, WriteOnlyCell

    if text in ("TRUE", "FALSE"):
        return text == "TRUE"
    is_percent = text.endswith("%")
    for parse in (int, lambda text: float(Decimal(text).scaleb(-2 * is_percent)), datetime.fromisoformat):
        with suppress(ValueError, ArithmeticError, TypeError):
            value: Any = parse(text.removesuffix("%"))
            if (
                cell_text(value, is_percent) == text
                and text[-1] in "0123456789%"
                and (not isinstance(value, int) or abs(value) < 10**15)
            ):
                value = value.date() if isinstance(value, datetime) and ":" not in text else value
                cell = WriteOnlyCell(sheet, value)
                cell.number_format = "0.00%" if is_percent else cell.number_format
                return cell
    cell = WriteOnlyCell(sheet, ILLEGAL_CHARACTERS_RE.sub("\ufffd", text))
    cell.data_type = "s"  # or a leading = would make it a formula
    return cell
