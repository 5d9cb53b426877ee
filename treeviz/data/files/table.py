"""A file's cells under their column names, before they are given any meaning."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from treeviz.data.files.header import Expected
from treeviz.data.files.layout import Heading, Layout
from treeviz.data.options import Form
from treeviz.data.problems import MAX_ROWS, too_many_rows
from treeviz.data.spelling import fold
from treeviz.errors import Cure, Message
from treeviz.words import counted, quoted_list

_NOTES = re.compile(r"\s*((note|comment|remark)s?\s*)?", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class Table:
    name: str
    cells: pa.Table = field(repr=False)
    """Strings as written. A DataFrame's numeric columns stay numbers."""
    headings: Sequence[Heading]
    form: Form
    """The form as it was decided."""
    place: Callable[[int], str] = field(repr=False)
    """Where a 0-based row is in the file, such as "line 7"."""
    notices: tuple[Message, ...] = ()
    empty_rows: NDArray[np.intp] = field(default_factory=lambda: np.arange(0))
    """For each empty row that was dropped, how many rows are above it."""

    def __len__(self) -> int:
        return self.cells.num_rows

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(self.cells.column_names)

    @property
    def is_arff(self) -> bool:
        return any(heading.arff_type for heading in self.headings)

    def with_form(self, **parts: Any) -> Self:
        return replace(self, form=replace(self.form, **parts))


def unnamed(position: int) -> str:
    return f"column {position + 1}"


def unique_names(header: Sequence[str]) -> list[str]:
    """A name for every column: a blank one is numbered, and a second `age` is `age (2)`."""
    names: dict[str, str] = {}
    for position, cell in enumerate(header):
        name = stem = " ".join(cell.split()) or unnamed(position)
        copy = 1
        while fold(name) in names:
            copy += 1
            name = f"{stem} ({copy})"
        names[fold(name)] = name
    return list(names.values())


def table_under(
    layout: Layout, name: str, cells: pa.Table, form: Form, expected: Expected, place: Callable[[int], str]
) -> Table:
    """Of the records from the layout's first line on, those that are rows; and of their columns, those in use."""
    is_empty, is_header = _are_like(cells, [""] * cells.num_columns, [heading.name for heading in layout.headings])
    is_header &= ~is_empty
    rows = np.flatnonzero(~is_empty & ~is_header)
    if len(rows) > MAX_ROWS:
        raise too_many_rows(name)
    if len(rows) < len(cells):
        cells = cells.take(rows)
    headings = _used_columns(cells, layout, len(expected.names))
    return Table(
        name,
        cells.select(list(headings)).rename_columns(unique_names([heading.name for heading in headings.values()])),
        list(headings.values()),
        replace(form, header=layout.has_header, skip=layout.skip),
        lambda row: place(int(rows[row])),
        tuple(_skipped_lines(name, layout.titles, int(is_header.sum()))),
        np.searchsorted(rows, np.flatnonzero(is_empty)),
    )


def _are_like(cells: pa.Table, *lines: Sequence[str]) -> list[NDArray[np.bool_]]:
    """For each line, the rows that hold just its texts. It goes a column at a time, and the class mostly settles it."""
    masks = [np.ones(len(cells), np.bool_) for _ in lines]
    for column, *texts in reversed(list(zip(cells.columns, *lines, strict=True))):
        if (left := np.logical_or.reduce(masks)).any():
            written = pc.ascii_lower(pc.ascii_trim_whitespace(column if left.all() else column.filter(left)))
            for mask, text in zip(masks, texts, strict=True):
                mask[left] &= pc.equal(written, pc.ascii_lower(text.strip())).to_numpy()
    return masks


def _used_columns(cells: pa.Table, layout: Layout, expected_width: int) -> dict[int, Heading]:
    """Without those that only margins or trailing separators made, and with notes set aside."""
    headings = dict(enumerate(layout.headings))

    def is_sparse(place: int, share: float) -> bool:
        filled = pc.sum(pc.not_equal(pc.utf8_trim_whitespace(cells.column(place)), ""), min_count=0).as_py()
        return filled <= share * len(cells)

    unnamed = [place for place in headings if not headings[place].name.strip()]
    blank = [place for place in unnamed if is_sparse(place, 0)]
    notes = [place for place in headings if layout.has_header and _NOTES.fullmatch(headings[place].name)]
    notes = [place for place in notes if (place in unnamed or place == len(headings) - 1) and is_sparse(place, 0.5)]
    for gap in blank:
        beside = [place for place in range(gap, len(headings)) if place not in blank]
        # One column alone may be the class, set apart. Several are a small table of their own.
        is_side_table = len(beside) > 1 and all(
            (layout.has_header and p in unnamed) or is_sparse(p, 0.8) for p in beside
        )
        has_table_to_the_left = gap - blank.index(gap) > 1
        if has_table_to_the_left and (is_side_table or all(is_sparse(place, 0.5) for place in beside)):
            notes += range(gap, len(headings))
            break
    headings |= {place: headings[place]._replace(why_aside="it holds notes beside the table") for place in notes}
    if layout.has_header:
        return {place: heading for place, heading in headings.items() if place not in blank}
    for end in (max, min):  # without names, an empty column in the middle still holds the others in position
        while len(headings) > max(expected_width, 1) and end(headings) in blank:
            del headings[end(headings)]
    return headings


def _skipped_lines(name: str, titles: Sequence[str], repeats: int) -> Iterator[Message]:
    if titles:
        cure = Cure("if that is wrong, say how many lines stand above the table", "skip")
        lines = counted(len(titles), "line")
        yield Message(f"{name}: skipped {lines} above the table: {quoted_list(titles, 2)}.", (cure,))
    if repeats:
        yield Message(f"{name}: skipped {counted(repeats, 'repeat')} of the header.")
