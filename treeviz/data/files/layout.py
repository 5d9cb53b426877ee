"""Where a table starts among a file's first lines, and what those say about its columns."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import dropwhile, pairwise
from statistics import median_low
from typing import NamedTuple

from treeviz.data.dataset import Kind
from treeviz.data.files.header import Expected, header_odds, is_header, recurs
from treeviz.data.options import Form
from treeviz.data.problems import MAX_COLUMNS, DataError, no_rows, too_many_columns
from treeviz.errors import Cure
from treeviz.words import counted

_MOST_TITLES = 20
_ORANGE_KINDS: dict[str, Kind] = {
    "d": "categorical",
    "discrete": "categorical",
    "c": "numeric",
    "continuous": "numeric",
}
_ORANGE_TYPE = re.compile(r"[dcst]?|(discrete|continuous)|string|text|time|.+ .+")
_ORANGE_FLAG = re.compile(r"((class|meta|ignore|weight|[cmiw]|\w+=\S*)( +|$))*")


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


class Heading(NamedTuple):
    """What a file itself says about a column."""

    name: str = ""
    kind: Kind | None = None
    is_class: bool = False
    why_aside: str = ""
    """The reason, if it is no part of the table."""
    arff_type: str = ""


class Shape(NamedTuple):
    """Of the usual row. Where lines end in a separator, a row may have fewer cells than `width`."""

    width: int
    fewest: int
    filled: int

    def fits(self, record: Record) -> bool:
        return len(record.cells) >= self.fewest and record.used_width <= self.width


@dataclass(frozen=True)
class Layout:
    titles: list[str]
    skip: int
    has_header: bool
    headings: list[Heading]
    first_line: int
    """The line on which the rows start."""
    shape: Shape


def is_comment(text: str) -> bool:
    return text.lstrip().startswith(("#", "//", "%", "@", "```")) and not text.lstrip().startswith("#N/A")


def find_layout(name: str, records: Iterable[Record], form: Form, expected: Expected) -> Layout:
    head = _first_records(name, (record for record in records if record.line > (form.skip or 0) and record.filled))
    shape = _usual_shape(head)
    if shape.fewest > MAX_COLUMNS:
        raise too_many_columns(name)
    if form.header is not False and (layout := _orange_layout(head, shape)):
        return layout
    start = 0 if form.skip is not None else _count_titles(head, shape, form, expected)
    last_title = max(start - 1, 0)
    if _lacks_index_name(head[last_title], _below(head, last_title), shape, expected):
        start = last_title
        head[start].cells.insert(0, "")
    top = head[start]
    has_header = is_header(top.cells, _below(head, start), expected) if form.header is None else form.header
    if not shape.fits(top):
        raise wrong_width(name, top.line, len(top.cells), shape.width)
    if start and not has_header and _is_broken_row(head[start - 1], top, shape.width):
        raise wrong_width(name, head[start - 1].line, len(head[start - 1].cells), shape.width)
    rows = list(dropwhile(_is_underline, head[start + has_header :]))
    last_above = head[len(head) - len(rows) - 1]
    return Layout(
        titles=[(form.separator or " ").join(title.cells[: title.used_width]).strip() for title in head[:start]],
        skip=top.line - 1,
        has_header=has_header,
        headings=list(map(Heading, _with_width(top.cells if has_header else [], shape.width))),
        first_line=last_above.line + 1 + "".join(last_above.cells).count("\n") if has_header else top.line,
        shape=shape._replace(fewest=max(shape.fewest, top.used_width)),
    )


def wrong_width(name: str, line: int, cells: int, width: int) -> DataError:
    if cells > width:
        edits = Cure("remove the extra cells"), Cure("put quotes around a value that holds the separator")
    else:
        edits = Cure("add the cells that it lacks (? for a missing value)"), Cure("delete the line")
    return DataError(
        f"{name}, line {line}: it has {counted(cells, 'cell')}, but the table has {counted(width, 'column')}.",
        *edits,
        Cure("if the line is right, choose the separator", "separator"),
        Cure("say how many lines stand above the table", "skip"),
    )


def _with_width(cells: list[str], width: int) -> list[str]:
    return (cells + [""] * width)[:width]


def _below(head: Sequence[Record], place: int) -> list[list[str]]:
    return [record.cells for record in head[place + 1 :]]


def _first_records(name: str, records: Iterable[Record]) -> list[Record]:
    """Enough records to judge the table by: 500, or fewer if they are wide."""
    head = []
    cells = 0
    for record in records:
        head.append(record)
        cells += len(record.cells)
        if len(head) >= 500 or (len(head) >= 30 and cells > 5000):
            break
    if not head:
        raise no_rows(name)
    return head


def _usual_shape(head: Sequence[Record]) -> Shape:
    rows = [record for record in head if not is_comment(record.cells[0])] or head
    wide = [record for record in rows if len(record.cells) > 1]
    if len(wide) >= len(rows) / 4:  # then the lines of one cell are titles or remarks
        rows = wide
    width = Counter(len(record.cells) for record in rows).most_common(1)[0][0]
    rows = [record for record in rows if len(record.cells) == width]
    # The median of the fuller half, since a short table may have as many titles as rows.
    filled = median_low(sorted(record.filled for record in rows)[len(rows) // 2 :])
    return Shape(width, max(record.used_width for record in rows), filled)


def _count_titles(head: Sequence[Record], shape: Shape, form: Form, expected: Expected) -> int:
    """A line of another width is a title. So is any line but a row, if a header follows it."""
    fitting = [place for place, record in enumerate(head) if shape.fits(record)]
    start = next((place for place in fitting if not _is_padded_title(head, place, shape, expected)), fitting[0])
    full: list[Record] = []
    for place in range(start + 1, min(start + _MOST_TITLES, len(head) - 1)):
        above, record, below = head[place - 1], head[place], _below(head, place)
        if shape.fits(above) and not _is_sparse(above, record, shape):
            is_row = not is_comment(above.cells[0]) and recurs(above.cells, below)
            if is_row or (expected.names and header_odds(above.cells, below, expected) > shape.width * 10):
                break
            full.append(above)
        if not shape.fits(record) or record.filled <= shape.filled / 2:
            continue
        # A full line above could be the header itself, so this one must be far likelier a header than a row.
        is_under_a_remark = form.separator == " " or all(map(_is_no_header, full))
        least_odds = shape.filled if is_under_a_remark else max(2 * shape.filled, 7)
        has_copies = record.cells in below or any(record.cells == line.cells for line in full)
        may_name_columns = len(set(filter(str.strip, record.cells))) >= shape.filled and not has_copies
        if (may_name_columns or not full) and header_odds(record.cells, below, expected) > least_odds * bool(full):
            start, full = place, []
    return start


def _is_no_header(record: Record) -> bool:
    """A comment, or the names of groups of columns, which repeat."""
    return is_comment(record.cells[0]) or any(ours == theirs != "" for ours, theirs in pairwise(record.cells))


def _is_sparse(record: Record, following: Record, shape: Shape) -> bool:
    """Half empty, or short and set apart by a blank line."""
    is_set_apart = following.line > record.line + 1
    return record.filled <= shape.filled / 2 or (record.filled < shape.filled and is_set_apart)


def _is_padded_title(head: Sequence[Record], place: int, shape: Shape, expected: Expected) -> bool:
    """A spreadsheet saves a title with separators after it."""
    record = head[place]
    return record.used_width == 1 and shape.fewest > 2 and header_odds(record.cells, _below(head, place), expected) > 0


def _lacks_index_name(record: Record, below: list[list[str]], shape: Shape, expected: Expected) -> bool:
    """R writes a header with no cell above the row names."""
    row_names = {cells[0] for cells in below if not re.fullmatch(r"\s*[0-9]*\.[0-9.]*\s*", cells[0])}
    return (
        1 < record.filled == len(record.cells) == shape.width - 1
        and len(row_names) == len(below) > 1
        and header_odds(["", *record.cells], below, expected) > 0
        and header_odds(below[0], below[1:], expected) < 0
    )


def _is_broken_row(title: Record, top: Record, width: int) -> bool:
    """Just above a table with no header, a line of nearly its width is a faulty header or row, not a title."""
    is_near = title.filled > 1 and abs(len(title.cells) - width) <= max(1, width // 4)
    return is_near and title.line == top.line - 1 and not is_comment(title.cells[0])


def _is_underline(record: Record) -> bool:
    """The dashes under a header, in Markdown or a database's output."""
    text = "".join(record.cells)
    return "---" in text and not text.strip("-+: \t")


def _orange_layout(head: Sequence[Record], shape: Shape) -> Layout | None:
    """Orange writes three lines: the names, the types, and flags such as `class`. The last may be blank."""
    top = head[0].line
    lines = {record.line: [cell.strip() for cell in record.cells] for record in head[:3]}
    names, types, flags = (_with_width(lines.get(top + step, []), shape.width) for step in range(3))
    known = [_ORANGE_TYPE.fullmatch(cell) for cell in types]
    if not (all(known) and all(map(_ORANGE_FLAG.fullmatch, flags)) and shape.fits(head[0])):
        return None
    # Rows may be made of the same letters, so it takes a whole word, or a class among blanks.
    if not (any(found and found[1] for found in known) or "class" in flags or "".join(flags) == "c"):
        return None
    headings = []
    for name, kind, flag in zip(names, types, flags, strict=True):
        initials = {word[0] for word in flag.split() if "=" not in word}
        why_aside = "the file marks it as no attribute" if initials - {"c"} else ""
        headings.append(
            Heading(name, "categorical" if " " in kind else _ORANGE_KINDS.get(kind), "c" in initials, why_aside)
        )
    return Layout([], top - 1, True, headings, top + 3, shape)
