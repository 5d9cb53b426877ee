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

_key = Spelling(is_class=True).key
_LIKE_DATA = 0.03
"""The chance that a column's name looks like one of its values."""


@dataclass(frozen=True)
class Known:
    """What training says to expect of another file."""

    names: frozenset[str] = frozenset()
    values: frozenset[Key | None] = frozenset()
    width: int = 0

    @classmethod
    def of(cls, schema: Schema) -> Known:
        names = schema.columns or (*(attribute.name for attribute in schema.attributes), schema.target)
        values = (*schema.classes, *(value for attribute in schema.attributes for value in attribute.values))
        return cls(frozenset(map(fold, names)), frozenset(map(_key, values)), len(names))

    def has(self, text: str) -> bool:
        return fold(text) in self.names or _key(text) in self.values


class Record(NamedTuple):
    line: int
    cells: list[str]

    @property
    def reach(self) -> int:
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
    fewest: int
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


def find_layout(name: str, records: Iterable[Record], form: Form, known: Known) -> Layout:
    head = _head(name, (record for record in records if record.line > (form.skip or 0)))
    width, reach = _usual_shape(head)
    if reach > MAX_COLUMNS:
        raise too_many_columns(name)
    start = 0 if form.skip is not None else _count_titles(head, width, reach, form, known)
    if _lacks_index_name(head, max(start - 1, 0), width, known):
        start = max(start - 1, 0)
        head[start].cells.insert(0, "")
    top, below = head[start], [record.cells for record in head[start + 1 :]]
    has_header = is_header(top.cells, below, known) if form.header is None else form.header
    if not _fits(top, width, reach):
        raise wrong_width(name, top, width)
    if start and not has_header and _is_broken_row(head[start - 1], top, width):
        raise wrong_width(name, head[start - 1], width)
    rows = list(dropwhile(_is_underline, head[start + has_header :]))
    return Layout(
        titles=tuple((form.separator or " ").join(title.cells[: title.reach]).strip() for title in head[:start]),
        skip=top.line - 1,
        header=(top.cells + [""] * width)[:width] if has_header else None,
        first_line=rows[0].line if rows else None,
        width=width,
        fewest=max(reach, top.reach),
    )


def table_rows(name: str, records: Iterable[Record], layout: Layout, repeats: list[int]) -> Iterator[Record]:
    """The rows, all of one width. The lines that repeat the header are added to `repeats`."""
    count, width = 0, layout.width
    for record in records:
        line, cells = record
        if layout.first_line is None or line < layout.first_line:
            continue
        if len(cells) != width:
            if not _fits(record, width, layout.fewest):
                if is_comment(cells[0]):
                    continue
                raise wrong_width(name, record, width)
            record = Record(line, (cells + [""] * width)[:width])
        if layout.is_header_again(cells):
            repeats.append(line)
            continue
        if (count := count + 1) > MAX_ROWS:
            raise too_many_rows(name)
        yield record


def wrong_width(name: str, record: Record, width: int) -> DataError:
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


def _head(name: str, records: Iterable[Record]) -> list[Record]:
    """Enough records to judge the table by."""
    head, cells = [], 0
    for record in records:
        head.append(record)
        cells += len(record.cells)
        if len(head) >= 500 or (len(head) >= 30 and cells > 5000) or cells > 100 * MAX_COLUMNS:
            break
    if not head:
        raise no_rows(name)
    return head


def _usual_shape(head: Sequence[Record]) -> tuple[int, int]:
    """The commonest number of cells in a row, and how many of them are ever filled."""
    rows = [record for record in head if not is_comment(record.cells[0])] or head
    wide = [record for record in rows if len(record.cells) > 1]
    if 4 * len(wide) >= len(rows):
        rows = wide
    width = Counter(len(record.cells) for record in rows).most_common(1)[0][0]
    return width, max(record.reach for record in rows if len(record.cells) == width)


def _is_underline(record: Record) -> bool:
    """The dashes under a header, in Markdown or a database's output."""
    text = "".join(record.cells)
    return "---" in text and not text.strip("-+: \t")


def _fits(record: Record, width: int, fewest: int) -> bool:
    return len(record.cells) >= fewest and record.reach <= width


def _count_titles(head: Sequence[Record], width: int, reach: int, form: Form, known: Known) -> int:
    """A line of another width is a title. So is a sparse line or a remark, if a header follows it."""
    fitting = [place for place, record in enumerate(head) if _fits(record, width, reach)]
    first = next((place for place in fitting if not _is_padded_title(head, place, reach, known)), fitting[0])
    for place in range(first, min(first + 20, len(head) - 2)):
        record, following = head[place], head[place + 1]
        sparse = 2 * record.filled <= reach or (record.reach < reach and following.line > record.line + 1)
        if not (sparse or is_comment(record.cells[0]) or form.separator == " " or not _fits(record, width, reach)):
            break
        if _fits(following, width, reach) and 2 * following.filled > reach:
            below = [other.cells for other in head[place + 2 :]]
            # Where the line could be the header itself, the next one must be a far likelier header than row.
            odds = header_odds(following.cells, below, known)
            if odds > 0 if sparse else odds > reach and following.cells not in below:
                return place + 1
            if not is_comment(following.cells[0]):
                break
    return first


def _is_padded_title(head: Sequence[Record], place: int, reach: int, known: Known) -> bool:
    """A spreadsheet saves a title with separators after it."""
    record, below = head[place], [other.cells for other in head[place + 1 : place + 30]]
    return record.reach == 1 and reach > 2 and header_odds(record.cells, below, known) > 0


def _lacks_index_name(head: Sequence[Record], place: int, width: int, known: Known) -> bool:
    """R writes a header with no cell above the row names."""
    record, below = head[place], [other.cells for other in head[place + 1 :]]
    return (
        1 < record.filled == len(record.cells) == width - 1
        and len({cells[0] for cells in below}) == len(below) > 1
        and not any(_is_fraction(cells[0]) for cells in below)
        and header_odds(["", *record.cells], below, known) > 0 > header_odds(below[0], below[1:], known)
    )


def _is_fraction(text: str) -> bool:
    return "." in text and text.strip().replace(".", "").isdigit()


def _is_broken_row(title: Record, top: Record, width: int) -> bool:
    """Just above a table with no header, a line of nearly its width is a faulty header or row, not a title."""
    is_near = title.filled > 1 and abs(len(title.cells) - width) <= max(1, width // 4)
    return is_near and title.line == top.line - 1 and not is_comment(title.cells[0])


def is_header(row: Sequence[str], below: Sequence[Sequence[str]], known: Known) -> bool:
    names = {fold(cell) for cell in row} & known.names
    if 2 * len(names) > min(len(row), len(known.names)):
        return True
    if len(row) > 3 and [cell.strip() for cell in row] == [str(position) for position in range(len(row))]:
        return True  # pandas numbers the columns that have no name
    return _ends_in_a_name(row, below) or header_odds(row, below, known) >= 0


def _ends_in_a_name(row: Sequence[str], below: Sequence[Sequence[str]]) -> bool:
    """Exercises use one set of letters for names and for values, which misleads the vote."""
    names = [fold(cell) for cell in row]
    is_usual = names[-1] in ("class", "label", "target") or (
        len(row) > 2 and names == list(ascii_lowercase[: len(row)])
    )
    return is_usual and all(fold(other[-1]) != names[-1] for other in below)


def header_odds(row: Sequence[str], below: Sequence[Sequence[str]], known: Known) -> float:
    """The log odds that a row is a header and not one more example."""
    others = [other for other in below if other != row]
    if len(others) >= 0.85 * len(below):  # a few copies may be the header again, where files were joined
        below = others
    return sum(
        _vote(cell, [other[place] for other in below if place < len(other)], known) for place, cell in enumerate(row)
    )


def _vote(cell: str, column: Sequence[str], known: Known) -> float:
    if is_missing(cell):
        return log(_LIKE_DATA) if cell.strip() == "?" else 0.0
    texts = Counter(column)
    counts: Counter[Key] = Counter()
    for text, count in texts.items():
        if (key := _key(text)) is not None:
            counts[key] += count
    rows = counts.total()
    if is_number(cell):
        return _number_vote(cell, [text for text in texts if is_number(text)])
    if _key(cell) in counts or _key(cell) in known.values:
        return log(_LIKE_DATA)
    if rows and all(is_number(text) or is_missing(text) for text in texts):
        return -2 * log(_LIKE_DATA)
    if _shape(cell) != cell and _shape(cell) in map(_shape, texts):
        return -1.0  # D1 above D2, or a date above dates
    # Good and Turing: an example holds a new value about as often as values occur just once.
    once = sum(count == 1 for count in counts.values())
    return -log((once + 0.5) / (rows + 1))


def _number_vote(cell: str, numbers: Sequence[str]) -> float:
    """A number is seldom a name, but a year may be, above numbers that are nothing like it."""
    is_year = re.fullmatch(r"(19|20)[0-9]{2}", cell.strip()) is not None
    is_alone = bool(numbers) and not any(re.fullmatch(r"[0-9]{4}", text.strip()) for text in numbers)
    return 0.0 if is_year and is_alone else log(_LIKE_DATA)


def _shape(text: str) -> str:
    return "".join("9" if letter.isdigit() else letter for letter in text)
