"""Text files of separated cells."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from io import BytesIO
from itertools import islice
from statistics import mode
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv
from clevercsv import Detector

from treeviz.data.files.header import Expected
from treeviz.data.files.layout import Record, Shape, find_layout, is_comment, wrong_width
from treeviz.data.files.table import Table, table_under
from treeviz.data.options import SEPARATORS, Form
from treeviz.data.problems import MAX_COLUMNS, MAX_LINE_LENGTH, MAX_ROWS, DataError, too_many_columns, too_many_rows
from treeviz.data.spelling import fold
from treeviz.errors import Cure
from treeviz.words import quoted

_HEAD = 200_000
_STRIDE = 1009
_MARKUP = re.compile(rb'\s*+(<!doctype html|<html|<\?xml|(\[\s*+)?\{\s*+")', re.IGNORECASE)
_QUOTED = rb'"[^"]*(?:""[^"]*)*"'
# These two start with the quote and then look back, which is searched for far faster.
_OPENING_QUOTE = re.compile(rb'"(?:(?<![^,;\t\n]")|(?<= "))')
_SINGLE_QUOTED = re.compile(rb"'(?:(?<![^,;\t\n]')|(?<=[,;] '))(?:((?:[^'\\\n]|\\.)*)'(?= *(?![^,;\t\n])))?")
_WHOLE_LINE = re.compile(rb'^"([^"\n]*(?:""[^"\n]*)*)"[,;]*$', re.MULTILINE)


def read_delimited(name: str, text: bytes, form: Form, expected: Expected) -> Table:
    _check_text(name, text)
    text = _without_single_quotes(_without_line_quotes(text))
    separator = _checked_separator(form.separator) if form.separator else _find_separator(name, text, expected)
    form = replace(form, separator=separator)
    text = _without_padding(text, separator)
    parser = _Parser(name, separator, b'"' in text, len(text))
    start = _start(text, form.skip or 0)
    head = parser.first_records(start, form.skip or 0)
    if separator == "," and (bare := _without_trailing_comments(start, head)) != start:
        head = parser.first_records(bare, form.skip or 0)
    layout = find_layout(name, head, form, expected)
    if separator == "," and not layout.has_header:
        text = _without_trailing_comments(text, head)
    cells, _ = parser.rows(text, layout.first_line, layout.shape)
    return table_under(layout, name, cells, form, expected, lambda row: f"line {layout.first_line + _line(cells, row)}")


@dataclass(frozen=True)
class _Parser:
    name: str
    separator: str
    has_quotes: bool
    length: int
    """Of the whole text."""

    def first_records(self, text: bytes, skip: int) -> list[Record]:
        """Each with as many cells as were written."""
        start = _offset(text, skip + 1)
        widths = [1]
        with suppress(pa.ArrowInvalid):  # `rows` says why
            self._parse(memoryview(text)[start:], 1, lambda row: widths.append(row.actual_columns))
        if max(widths) > 10 * MAX_COLUMNS:
            raise too_many_columns(self.name)
        cells, narrower = self.rows(text, skip + 1, Shape(max(widths), 0, 0), is_whole=len(text) == self.length)
        records = []
        line = skip + 1
        for row, texts in enumerate(zip(*cells.slice(0, 2000).to_pydict().values(), strict=True)):
            records.append(Record(line, list(texts[: narrower.get(row)])))
            line += 1 + "".join(texts).count("\n")
        return records

    def rows(self, text: bytes, line: int, shape: Shape, is_whole: bool = True) -> tuple[pa.Table, dict[int, int]]:
        """Every record from a line on, padded or cut to one width; and the widths of those that had another."""
        start = _offset(text, line)
        widths: dict[int, int] = {}
        mended: list[str] = []
        misfits: list[int] = []

        def mend(row: Any) -> None:
            if not misfits:
                widths[row.number - 1] = row.actual_columns
                fitted = self._fitted(row.text, row.actual_columns, shape)
                mended.append(fitted or "")
                misfits.extend([row.number - 1] if fitted is None else [])

        try:
            cells = self._parse(memoryview(text)[start:], shape.width, mend)
        except pa.ArrowInvalid:  # a record is longer than a block
            self._check_quotes(text, start)
            raise _too_long(self.name, "a row") from None
        last_line = line - 1 + len(cells) + len(widths)  # unless a cell spans lines
        if is_whole and self.has_quotes and last_line < _count(text, b"\n") + (text[-1:] != b"\n"):
            self._check_quotes(text, start)
        if widths:
            is_mended = np.zeros(len(cells) + len(widths), np.bool_)
            is_mended[list(widths)] = True
            others = self._parse("\n".join([*mended, ""]).encode(), shape.width, lambda row: None)
            if len(others) == len(widths):  # unless the start of a file ends inside quotes
                cells = pa.concat_tables([cells, others]).take(is_mended.argsort(kind="stable").argsort())
        if misfits:
            raise wrong_width(self.name, line + _line(cells, misfits[0]), widths[misfits[0]], shape.width)
        return cells, widths

    def _fitted(self, line: str, cells: int, shape: Shape) -> str | None:
        """A line with just the table's number of cells, or None if that would lose or shift some."""
        surplus = cells - shape.width
        fitted = line.rsplit(self.separator, surplus)[0] if surplus > 0 else line + self.separator * -surplus
        blanks = f'{self.separator} \t"'
        if cells >= shape.fewest and not line[len(fitted) :].strip(blanks):
            return fitted
        return "" if is_comment(line) or not line.strip(blanks) else None

    def _parse(self, text: bytes | memoryview, width: int, on_other_width: Callable[[Any], object]) -> pa.Table:
        names = [str(place) for place in range(width)]
        if not text:
            return pa.schema(dict.fromkeys(names, pa.string())).empty_table()
        reading = pyarrow.csv.ReadOptions(column_names=names, block_size=2 * MAX_LINE_LENGTH)
        parsing = pyarrow.csv.ParseOptions(delimiter=self.separator, ignore_empty_lines=False)
        parsing.newlines_in_values = self.has_quotes
        converting = pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string()), check_utf8=False)
        with suppress(pa.ArrowInvalid):
            return pyarrow.csv.read_csv(pa.BufferReader(text), reading, parsing, converting)
        reading.use_threads = False  # or it could not say which row has another width
        parsing.invalid_row_handler = lambda row: on_other_width(row) or "skip"
        return pyarrow.csv.read_csv(pa.BufferReader(text), reading, parsing, converting)

    def _check_quotes(self, text: bytes, start: int) -> None:
        """A stray quotation mark swallows the lines after it, so a cell that spans lines must end as cells do."""
        ends = re.escape(self.separator.encode()) + b"\n"
        for cell in re.compile(rb'(?<![^%b])(?:%b(?= *(?:[%b]|\Z))|("[^"\n]*\n))' % (ends, _QUOTED, ends)).finditer(
            text, start
        ):
            if cell[1]:
                line = text.count(b"\n", 0, cell.start()) + 1
                cause = f'{self.name}, line {line}: a quotation mark (") is not closed.'
                raise DataError(cause, Cure("close or remove the mark"))


def _start(text: bytes, skip: int) -> bytes:
    """Enough whole lines to judge the table by."""
    end = max(_offset(text, skip + 1) + _HEAD // 4, _offset(text, skip + 50))
    return text[: text.find(b"\n", end) + 1 or None]


def _offset(text: bytes, line: int) -> int:
    return sum(map(len, islice(BytesIO(text), min(line - 1, len(text)))))


def _line(cells: pa.Table, row: int) -> int:
    """How many lines the records above a row take up."""
    return row + sum(pc.sum(pc.count_substring(column[:row], "\n"), min_count=0).as_py() for column in cells.columns)


def _count(text: bytes, mark: bytes) -> int:
    """Of one byte or two, ten times as fast as `bytes.count`."""
    kind = np.dtype(f"<u{len(mark)}")
    at_each_byte = np.ndarray(max(len(text) - len(mark) + 1, 0), kind, text, strides=(1,))
    blocks = np.array_split(at_each_byte, 1 + len(text) // 2**18)
    return sum(int(np.count_nonzero(block == int.from_bytes(mark, "little"))) for block in blocks)


def _check_text(name: str, text: bytes) -> None:
    # This allows for blank lines, and the exact count comes once they are read. Most files are spared even this one.
    if _STRIDE * text[::_STRIDE].count(b"\n") > MAX_ROWS and _count(text, b"\n") > 3 * MAX_ROWS:
        raise too_many_rows(name)
    if _MARKUP.match(text):
        cure = Cure("save the data as CSV or .xlsx; on a web site, download the raw file")
        raise DataError(f"{name} is a web page, XML or JSON, not a table.", cure)
    start = 0
    while len(text) - start > MAX_LINE_LENGTH:
        if not (following := text.rfind(b"\n", start, start + MAX_LINE_LENGTH + 1) + 1):
            line = text.count(b"\n", 0, start) + 1
            raise _too_long(name, f"line {line}")
        start = following


def _too_long(name: str, place: str) -> DataError:
    cause = f"{name}: {place} is longer than {MAX_LINE_LENGTH:,} characters, which is the limit."
    return DataError(cause, Cure("give a table with one example a line"))


def _checked_separator(choice: str) -> str:
    separator = {**SEPARATORS, r"\t": "\t"}.get(choice.lower(), choice)
    if len(separator) != 1 or not separator.isascii() or separator in '"\r\n\0':
        cure = Cure(f"give one character, or one of {', '.join(SEPARATORS)}", "separator")
        raise DataError(f"{quoted(choice)} cannot be a separator.", cure)
    return separator


def _find_separator(name: str, text: bytes, expected: Expected) -> str:
    # What is in quotes has no separator in it, and nor has a line that is one expected value, such as New York.
    lines = [re.sub(_QUOTED, b"x", line)[:2000].decode(errors="ignore") for line in _sample_lines(text)[:30]]
    if (
        lines and expected.schema and list(map(fold, expected.schema.names[:-1])) == [fold(lines[0])]
    ):  # the one column of rows to predict
        return next((mark for mark in ",;" if mark.encode() not in text), "\t")
    sample = "\n".join("x" if expected.has(line) else line for line in lines)
    dialect = Detector().detect(sample, delimiters=list(SEPARATORS.values()))
    if dialect is None:
        raise DataError(f"{name} could have more than one separator.", Cure("choose the separator", "separator"))
    return dialect.delimiter or ","


def _sample_lines(text: bytes) -> list[bytes]:
    lines = [line for line in text[:_HEAD].split(b"\n") if line.strip()]
    return list(islice((line for line in lines if not is_comment(line.decode(errors="ignore"))), 200)) or lines


def _without_line_quotes(text: bytes) -> bytes:
    """Undoes a spreadsheet's saving of each whole line as one quoted cell."""
    lines = _sample_lines(text)
    if sum(bool(_WHOLE_LINE.match(line)) for line in lines) <= len(lines) / 2:
        return text
    return _WHOLE_LINE.sub(lambda line: line[1].replace(b'""', b'"'), text)


def _without_padding(text: bytes, separator: str) -> bytes:
    """Makes a run of spaces one separator, or drops the spaces that would hide a cell's opening quote."""
    if separator == " ":
        return (
            re.sub(rb"  +", b" ", text.replace(b"\t", b" ")).replace(b" \n", b"\n").replace(b"\n ", b"\n").strip(b" ")
        )
    if b'"' in text and _count(text, b' "'):
        return re.sub(rb"(?<![^\n%b]) *(%b)" % (re.escape(separator.encode()), _QUOTED), rb"\1", text)
    return text


def _without_single_quotes(text: bytes) -> bytes:
    """Weka writes 'no account'. But an apostrophe may start a word, as in '90s, so such quotes must all be closed."""
    if (
        b"'" not in text
        or _OPENING_QUOTE.search(text)
        or any(cell[1] is None for cell in _SINGLE_QUOTED.finditer(text))
    ):
        return text
    return _SINGLE_QUOTED.sub(lambda cell: b'"%b"' % re.sub(rb"\\(\W)", rb"\1", cell[1]).replace(b'"', b'""'), text)


def _without_trailing_comments(text: bytes, head: list[Record]) -> bytes:
    """C4.5's files have no header, and a row may end like `yes. | checked twice`."""
    if not (b"|" in text or (b"/" in text and _count(text, b"//"))):
        return text
    before_last = mode([len(record.cells) for record in head if record.filled] or [1]) - 1
    return re.sub(rb'(?m)^((?:[^,\n"]*,){%d}[^,\n"|]*?)(?:\. *\||[. \t]//).*' % before_last, rb"\1", text)
