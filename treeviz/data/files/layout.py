"""Where a table starts among a file's records, whether it has a header, and which records are its rows."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import dropwhile
from math import log
from string import ascii_lowercase
from typing import NamedTuple

from treeviz.data.columns.numbers import is_number
from treeviz.data.dataset import Schema
from treeviz.data.options import Form
from treeviz.data.problems import MAX_COLUMNS, MAX_ROWS, DataError, no_rows, too_many_columns, too_many_rows
from treeviz.data.spelling import Key, Spelling, fold, is_missing
from treeviz.errors import Cure
from treeviz.words import counted

_value_key = Spelling(is_class=True).key
_NAME_LIKE_A_VALUE = 0.03
"""The chance that a column's name looks like one of its values."""


@dataclass(frozen=True)
class Expected:
    """The names and values that the training file leads us to expect in another. Empty for that file itself."""

    names: frozenset[str] = frozenset()
    values: frozenset[Key | None] = frozenset()
    width: int = 0

    @classmethod
    def of(cls, schema: Schema) -> Expected:
        names = schema.columns or schema.names
        values = (*schema.classes, *(value for attribute in schema.attributes for value in attribute.values))
        return cls(frozenset(map(fold, names)), frozenset(map(_value_key, values)), len(names))

    def has(self, text: str) -> bool:
        return fold(text) in self.names or _value_key(text) in self.values


class Record(NamedTuple):
    """A line of cells, which may turn out to be a title, the header or a row."""

    line: int
    cells: list[str]

    @property
    def used_width(self) -> int:
        """How many cells there are up to the last one that is filled."""
        return next((end for end in range(len(self.cells), 0, -1) if self.cells[end - 1].strip()), 0)

    @property
    def filled(self) -> int:
        return sum(bool(cell.strip()) for cell in self.cells)


@dataclass(frozen=True)
class Layout:
    titles: tuple[str, ...]
    skip: int
    header: list[str] | None
    first_line: int | None
    """The line of the first row, if there is one."""
    width: int
    min_cells: int
    """The fewest cells that a row may have: less than `width` where lines end in a separator."""

    def is_header_again(self, cells: list[str]) -> bool:
        header = self.header
        return (
            header is not None
            and cells[0].strip().lower() == header[0].strip().lower()
            and all(fold(cell) == fold(name) for cell, name in zip(cells, header, strict=False))
        )


def is_comment(text: str) -> bool:
    return text.lstrip().startswith(("#", "//", "%", "@", "```"))


def find_layout(name: str, records: Iterable[Record], form: Form, expected: Expected) -> Layout:
    head = _first_records(name, (record for record in records if record.line > (form.skip or 0)))
    width, used_width = _usual_widths(head)
    if used_width > MAX_COLUMNS:
        raise too_many_columns(name)
    start = 0 if form.skip is not None else _count_titles(head, width, used_width, form, expected)
    last_title = max(start - 1, 0)
    if _lacks_index_name(head, last_title, width, expected):  # then it is no title, but a header one cell short
        start = last_title
        head[start].cells.insert(0, "")
    top = head[start]
    below = _cells_of(head[start + 1 :])
    has_header = _is_header(top.cells, below, expected) if form.header is None else form.header
    if not _fits(top, width, used_width):
        raise _wrong_width(name, top, width)
    if start and not has_header and _is_broken_row(head[start - 1], top, width):
        raise _wrong_width(name, head[start - 1], width)
    first_row = start + 1 if has_header else start
    rows = list(dropwhile(_is_underline, head[first_row:]))
    return Layout(
        titles=tuple((form.separator or " ").join(title.cells[: title.used_width]).strip() for title in head[:start]),
        skip=top.line - 1,
        header=_with_width(top.cells, width) if has_header else None,
        first_line=rows[0].line if rows else None,
        width=width,
        min_cells=max(used_width, top.used_width),
    )


def table_rows(name: str, records: Iterable[Record], layout: Layout, repeats: list[int]) -> Iterator[Record]:
    """The rows, all of one width. The lines that repeat the header are added to `repeats`."""
    width = layout.width
    count = 0
    for record in records:
        line, cells = record
        if layout.first_line is None or line < layout.first_line:
            continue
        if len(cells) != width:
            if not _fits(record, width, layout.min_cells):
                if is_comment(cells[0]):
                    continue
                raise _wrong_width(name, record, width)
            record = Record(line, _with_width(cells, width))
        if layout.is_header_again(cells):
            repeats.append(line)
            continue
        count += 1
        if count > MAX_ROWS:
            raise too_many_rows(name)
        yield record


def _with_width(cells: list[str], width: int) -> list[str]:
    return (cells + [""] * width)[:width]


def _cells_of(records: Sequence[Record]) -> list[list[str]]:
    return [record.cells for record in records]


def _wrong_width(name: str, record: Record, width: int) -> DataError:
    if len(record.cells) > width:
        edits = Cure("remove the extra cells"), Cure("put quotes around a value that holds the separator")
    else:
        edits = Cure("add the cells that it lacks (? for a missing value)"), Cure("delete the line")
    cells = counted(len(record.cells), "cell")
    return DataError(
        f"{name}, line {record.line}: it has {cells}, but the table has {counted(width, 'column')}.",
        *edits,
        Cure("if the line is right, choose the separator", "separator"),
        Cure("say how many lines stand above the table", "skip"),
    )


def _first_records(name: str, records: Iterable[Record]) -> list[Record]:
    """Enough records to judge the table by: 500, or fewer if they are wide."""
    head = []
    cells = 0
    for record in records:
        head.append(record)
        cells += len(record.cells)
        if len(head) >= 500 or (len(head) >= 30 and cells > 5000) or cells > 100 * MAX_COLUMNS:
            break
    if not head:
        raise no_rows(name)
    return head


def _usual_widths(head: Sequence[Record]) -> tuple[int, int]:
    """The commonest number of cells in a row, and how many of them are ever filled."""
    rows = [record for record in head if not is_comment(record.cells[0])] or head
    wide = [record for record in rows if len(record.cells) > 1]
    if len(wide) >= len(rows) / 4:  # then the lines of one cell are titles or remarks
        rows = wide
    width = Counter(len(record.cells) for record in rows).most_common(1)[0][0]
    return width, max(record.used_width for record in rows if len(record.cells) == width)


def _is_underline(record: Record) -> bool:
    """The dashes under a header, in Markdown or a database's output."""
    text = "".join(record.cells)
    return "---" in text and not text.strip("-+: \t")


def _fits(record: Record, width: int, min_cells: int) -> bool:
    return len(record.cells) >= min_cells and record.used_width <= width


def _count_titles(head: Sequence[Record], width: int, used_width: int, form: Form, expected: Expected) -> int:
    """A line of another width is a title. So is a sparse line or a remark, if a header follows it."""
    fitting = [place for place, record in enumerate(head) if _fits(record, width, used_width)]
    first = next((place for place in fitting if not _is_padded_title(head, place, used_width, expected)), fitting[0])
    for place in range(first, min(first + 20, len(head) - 2)):
        record, following = head[place : place + 2]
        is_sparse = _is_sparse(record, following, used_width)
        is_remark = is_comment(record.cells[0]) or form.separator == " "  # split at spaces, any sentence has cells
        if _fits(record, width, used_width) and not is_sparse and not is_remark:
            break
        if _fits(following, width, used_width) and following.filled > used_width / 2:
            if _is_header_under_a_title(following, _cells_of(head[place + 2 :]), is_sparse, used_width, expected):
                return place + 1
            if not is_comment(following.cells[0]):
                break
    return first


def _is_sparse(record: Record, following: Record, used_width: int) -> bool:
    """Half empty, or short and set apart by a blank line."""
    is_set_apart = following.line > record.line + 1
    return record.filled <= used_width / 2 or (record.used_width < used_width and is_set_apart)


def _is_header_under_a_title(
    record: Record, below: list[list[str]], title_is_sparse: bool, used_width: int, expected: Expected
) -> bool:
    odds = _header_odds(record.cells, below, expected)
    if title_is_sparse:
        return odds > 0
    # A full line above could be the header itself, so this one must be far likelier a header than a row.
    return odds > used_width and record.cells not in below


def _is_padded_title(head: Sequence[Record], place: int, used_width: int, expected: Expected) -> bool:
    """A spreadsheet saves a title with separators after it."""
    record = head[place]
    below = _cells_of(head[place + 1 : place + 30])
    return record.used_width == 1 and used_width > 2 and _header_odds(record.cells, below, expected) > 0


def _lacks_index_name(head: Sequence[Record], place: int, width: int, expected: Expected) -> bool:
    """R writes a header with no cell above the row names."""
    record = head[place]
    below = _cells_of(head[place + 1 :])
    is_one_cell_short = 1 < record.filled == len(record.cells) == width - 1
    row_names = {cells[0] for cells in below}
    has_row_names = len(row_names) == len(below) > 1 and not any(map(_is_fraction, row_names))
    return (
        is_one_cell_short
        and has_row_names
        and _header_odds(["", *record.cells], below, expected) > 0
        and _header_odds(below[0], below[1:], expected) < 0
    )


def _is_fraction(text: str) -> bool:
    return "." in text and text.strip().replace(".", "").isdigit()


def _is_broken_row(title: Record, top: Record, width: int) -> bool:
    """Just above a table with no header, a line of nearly its width is a faulty header or row, not a title."""
    is_near = title.filled > 1 and abs(len(title.cells) - width) <= max(1, width // 4)
    return is_near and title.line == top.line - 1 and not is_comment(title.cells[0])


def _is_header(row: Sequence[str], below: Sequence[Sequence[str]], expected: Expected) -> bool:
    names = {fold(cell) for cell in row} & expected.names
    if len(names) > min(len(row), len(expected.names)) / 2:
        return True
    if len(row) > 3 and [cell.strip() for cell in row] == [str(position) for position in range(len(row))]:
        return True  # pandas numbers the columns that have no name
    return _ends_in_a_name(row, below) or _header_odds(row, below, expected) >= 0


def _ends_in_a_name(row: Sequence[str], below: Sequence[Sequence[str]]) -> bool:
    """Such as `class`, or the end of a, b, c. Exercises use the same letters as values, which misleads the odds."""
    names = [fold(cell) for cell in row]
    is_alphabet = len(row) > 2 and names == list(ascii_lowercase[: len(row)])
    is_usual_name = is_alphabet or names[-1] in ("class", "label", "target")
    return is_usual_name and all(fold(other[-1]) != names[-1] for other in below)


def _header_odds(row: Sequence[str], below: Sequence[Sequence[str]], expected: Expected) -> float:
    """The log odds that a row is a header and not one more example."""
    others = [other for other in below if other != row]
    if len(others) >= 0.85 * len(below):  # a few copies may be the header again, where files were joined
        below = others
    return sum(
        _cell_odds(cell, [other[place] for other in below if place < len(other)], expected)
        for place, cell in enumerate(row)
    )


def _cell_odds(cell: str, column: Sequence[str], expected: Expected) -> float:
    """The log odds that a cell is the name of the column below it and not one more value."""
    if is_missing(cell):
        return log(_NAME_LIKE_A_VALUE) if cell.strip() == "?" else 0.0
    texts = Counter(column)
    counts: Counter[Key] = Counter()
    for text, count in texts.items():
        if (key := _value_key(text)) is not None:
            counts[key] += count
    rows = counts.total()
    if is_number(cell):
        return _number_odds(cell, [text for text in texts if is_number(text)])
    if _value_key(cell) in counts or _value_key(cell) in expected.values:
        return log(_NAME_LIKE_A_VALUE)
    if rows and all(is_number(text) or is_missing(text) for text in texts):
        return -2 * log(_NAME_LIKE_A_VALUE)
    if _digit_pattern(cell) != cell and _digit_pattern(cell) in map(_digit_pattern, texts):
        return -1.0  # D1 above D2, or a date above dates
    # The Good-Turing estimate: the chance that a row holds a new value is the share of rows whose value occurs once.
    once = sum(count == 1 for count in counts.values())
    return -log((once + 0.5) / (rows + 1))


def _number_odds(cell: str, numbers: Sequence[str]) -> float:
    """A number is seldom a name, but a year may be, above numbers that are nothing like it."""
    is_year = re.fullmatch(r"(19|20)[0-9]{2}", cell.strip()) is not None
    is_unlike_the_rest = bool(numbers) and not any(re.fullmatch(r"[0-9]{4}", text.strip()) for text in numbers)
    return 0.0 if is_year and is_unlike_the_rest else log(_NAME_LIKE_A_VALUE)


def _digit_pattern(text: str) -> str:
    return "".join("9" if letter.isdigit() else letter for letter in text)
