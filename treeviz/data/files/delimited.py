"""Text files. Python's csv module defines what they hold; pyarrow reads the regular ones faster."""

from __future__ import annotations

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, tee

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from treeviz import progress
from treeviz.data.arrow import from_texts
from treeviz.data.columns.numbers import is_number
from treeviz.data.files.layout import Expected, Layout, Record, find_layout, is_comment, table_rows
from treeviz.data.files.table import Table, gather_cells, name_columns, parse_cells
from treeviz.data.files.text import to_utf8
from treeviz.data.options import SEPARATORS, Form
from treeviz.data.problems import MAX_LINE_LENGTH, MAX_ROWS, DataError, no_rows, quoted, too_many_rows
from treeviz.data.source import Source
from treeviz.errors import Cure

_LINES_BETWEEN_REPORTS = 5_000
_MARKUP = re.compile(rb'\s*+(<!doctype html|<html|<\?xml|(\[\s*+)?\{\s*+")', re.IGNORECASE)

_QUOTED = re.compile(r'"[^"]*"')
_WHOLE_LINE = re.compile(r'^"((?:[^"\n]|"")*+)"[,;]*$', re.MULTILINE)
_PADDED_SEPARATOR = re.compile(r"(?<! ) *+[,;|\t] *")


def read_delimited(source: Source, form: Form, expected: Expected) -> Table:
    name = source.name
    if not source.content:
        raise no_rows(name)
    text, encoding = to_utf8(source, form.encoding)
    if _count_line_ends(text) > 3 * MAX_ROWS:  # allows for blank lines; the exact count comes once they are read
        raise too_many_rows(name)
    if _MARKUP.match(text):
        raise DataError(
            f"{name} is a web page, XML or JSON, not a table.",
            Cure("save the data as CSV or .xlsx; on a web site, download the raw file"),
        )
    text = _without_line_quotes(text)
    separator = _checked_separator(form.separator) if form.separator else _find_separator(text, expected)
    form = replace(form, encoding=encoding, separator=separator, sheet=None)
    layout = find_layout(name, _records(name, text, separator, form.skip or 0), form, expected)
    repeats: list[int] = []

    def rows(repeats: list[int]) -> Iterator[Record]:
        return table_rows(name, _records(name, text, separator, layout.skip), layout, repeats)

    cells = _regular_cells(name, text, separator, layout)
    if cells is None:
        cells = gather_cells(name, rows(repeats), layout.width)
    return Table(
        name,
        name_columns(cells, layout.header, expected.width),
        replace(form, header=layout.header is not None, skip=layout.skip),
        place=lambda row: f"line {next(islice(rows([]), row, None)).line}",
        titles=layout.titles,
        repeated_headers=len(repeats),
    )


def _count_line_ends(text: bytes) -> int:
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
            written = list(islice(copies, reader.line_num - done))
            content = "".join(cells)
            if "\n" in content:  # a stray quote swallows the rows after it, which only a strict reader objects to
                next(csv.reader(written, delimiter=separator, skipinitialspace=True, strict=True))
            if content.strip():
                yield Record(skip + done + 1, cells)
            done = reader.line_num
    except csv.Error:
        raise DataError(
            f'{name}, line {skip + done + 1}: a quotation mark (") is not closed, or a cell is longer than '
            f"{csv.field_size_limit():,} characters.",
            Cure("close or remove the mark"),
            Cure("shorten the cell"),
        ) from None


def _lines(name: str, text: bytes, separator: str, skip: int) -> Iterator[str]:
    stream = io.BytesIO(text)
    for number, line in enumerate(stream, 1):
        if number % _LINES_BETWEEN_REPORTS == 0:
            progress.report(stream.tell() / len(text))
        if len(line) > MAX_LINE_LENGTH:
            raise DataError(
                f"{name}, line {number}: it is longer than {MAX_LINE_LENGTH:,} characters, which is the limit.",
                Cure("give a table with one example a line"),
            )
        if number <= skip:
            continue
        if separator == " ":
            line = line.replace(b"\t", b" ").strip()
        yield line.rstrip(b"\n").decode() + "\n"


def _regular_cells(name: str, text: bytes, separator: str, layout: Layout) -> pa.Table | None:
    """The cells as pyarrow reads them, or None wherever the csv module might read others."""
    if layout.first_line is None:
        return None
    stream = io.BytesIO(text)
    start = sum(map(len, islice(stream, layout.first_line - 1)))
    has_quotes = text.find(b'"', start) >= 0
    has_unpaired_quote = has_quotes and text.count(b'"', start) % 2 == 1
    if has_unpaired_quote or (has_quotes and _pads_quotes(text, separator)):
        return None
    if separator == " " and any(text.find(gap, start) >= 0 for gap in (b"  ", b"\t", b" \n", b"\n ")):
        return None
    try:
        cells = parse_cells(name, memoryview(text)[start:], separator, layout.width, has_quotes)
    except pa.ArrowInvalid:
        return None
    if has_quotes and len(cells) < text.count(b"\n", start, -1) + 1:
        return None  # a cell may span lines
    unwanted = [[""] * layout.width]  # a blank row, or the header again
    if layout.header:
        unwanted.append(layout.header)
    return None if _may_have_row(cells, unwanted) else cells


def _pads_quotes(text: bytes, separator: str) -> bool:
    """pyarrow does not see a quote that follows a space."""
    return separator != " " and b' "' in text and bool(re.search(rb'[\n%b] +"' % re.escape(separator.encode()), text))


def _may_have_row(cells: pa.Table, rows: list[list[str]]) -> bool:
    """False if the table has none of these rows. It goes a column at a time, and the first mostly settles it."""
    for place, texts in enumerate(zip(*rows, strict=True)):
        wanted = pc.ascii_lower(from_texts(text.strip() for text in texts))
        matches = pc.is_in(pc.ascii_lower(pc.utf8_trim_whitespace(cells.column(place))), value_set=wanted)
        if not pc.any(matches).as_py():
            return False
        cells = cells.filter(matches)
    return True


def _checked_separator(choice: str) -> str:
    separator = {**SEPARATORS, r"\t": "\t"}.get(choice.lower(), choice)
    if len(separator) != 1 or not separator.isascii() or separator in '"\r\n\0':
        raise DataError(
            f"{quoted(choice)} cannot be a separator.",
            Cure(f"give one character, or one of {', '.join(SEPARATORS)}", "separator"),
        )
    return separator


def _without_line_quotes(text: bytes) -> bytes:
    """Undoes a spreadsheet's saving of each whole line as one quoted cell."""
    lines = _sample_lines(text)
    if sum(bool(_WHOLE_LINE.match(line)) for line in lines) <= len(lines) / 2:
        return text
    return _WHOLE_LINE.sub(lambda line: line[1].replace('""', '"'), text.decode()).encode()


def _find_separator(text: bytes, expected: Expected) -> str:
    # A line that is one expected value, such as New York, has no separator in it.
    lines = ["x" if expected.has(line) else line for line in _sample_lines(text)]
    candidates = _likely_separators(lines)
    if len(candidates) < 2:
        return candidates[0] if candidates else ","
    from clevercsv import Detector  # slow to import, and most files leave no choice

    bare = "\n".join(_QUOTED.sub("x", line)[:2000] for line in lines[:30])
    dialect = Detector().detect(bare, delimiters=candidates)
    return dialect.delimiter if dialect and dialect.delimiter in candidates else candidates[0]


def _sample_lines(text: bytes) -> list[str]:
    lines = [line for line in text[:200_000].decode(errors="ignore").split("\n") if line.strip()]
    not_comments = [line for line in lines if not is_comment(line)]
    return (not_comments or lines)[:200]


def _likely_separators(lines: list[str]) -> list[str]:
    """The separators that most lines have. Spaces and decimal commas count only where nothing else does."""
    bare = [_QUOTED.sub("x", line).strip(" ") for line in lines]
    share = {mark: sum(mark in line for line in bare) / max(len(bare), 1) for mark in SEPARATORS.values()}
    best = max(share[mark] for mark in share if mark != " ")
    if best < share[" "] / 3 or best < _share_with_equal_words(bare):
        return [" "]
    common = [mark for mark in share if mark != " " and share[mark] > 0.8 * best]
    if "," in common:
        for mark in share:
            if mark != "," and share[mark] >= share[","] and _has_only_decimal_commas(bare, mark):
                return [mark]
    return sorted(common, key=share.__getitem__, reverse=True)


def _share_with_equal_words(lines: list[str]) -> float:
    """The largest share of lines that spaces would split into the same number of cells."""
    counts = Counter(len(_PADDED_SEPARATOR.sub("x", line).split()) for line in lines)
    return max((count / len(lines) for words, count in counts.items() if words > 1), default=0)


def _has_only_decimal_commas(lines: list[str], separator: str) -> bool:
    rows = [line.split(separator) for line in lines]
    width = Counter(map(len, rows)).most_common(1)[0][0]
    cells = (cell for row in rows if len(row) == width for cell in row)
    return all(is_number(cell) for cell in cells if "," in cell)
