"""A table's cells, to the codes and numbers that the engine reads."""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from treeviz import progress
from treeviz.data.columns.categories import codes_of
from treeviz.data.columns.column import Column
from treeviz.data.columns.numbers import Mask, Numbers
from treeviz.data.dataset import DAY, Attribute, Rows, Schema
from treeviz.data.files.table import Table
from treeviz.data.options import DATE_ORDERS
from treeviz.data.problems import SAY_HEADER, DataError
from treeviz.data.spelling import Spelling
from treeviz.errors import Cure, Message
from treeviz.words import quoted

Item = TypeVar("Item")
Result = TypeVar("Result")

_FEWEST_ROWS_FOR_THREADS = 50_000
_YEAR_2000, _YEAR_2030 = 946_684_800, 1_893_456_000


class Encoder:
    """Encodes a table's rows, or only those that `chosen` marks. `training` is None for the training file itself.

    How a column's numbers and dates are written is settled by the first of these that can: the user, the column,
    the file's other columns, and the training file. If none can, and it matters, the user is asked.
    """

    def __init__(self, table: Table, training: Schema | None = None, chosen: Mask | None = None) -> None:
        self.table, self._training = table, training
        self.positions = np.arange(len(table)) if chosen is None else np.flatnonzero(chosen)
        cells = table.cells if chosen is None else table.cells.filter(chosen)
        self.columns = [Column(name, cells[place], table.form.missing) for place, name in enumerate(table.names)]
        marks = self.each(lambda column: column.decimal, self.columns)
        is_saved_alike = training is not None and training.separator == table.form.separator
        self.decimal = table.form.decimal or _agreed(marks, training.decimal if training and is_saved_alike else None)
        self._shows_points = "." in marks
        usual = training.dates if training else None
        orders = self.each(lambda column: None if column.allows(usual) else column.date_order, self.columns)
        self.dates = table.form.dates or _agreed(orders, usual)
        self.notices: list[Message] = []

    @property
    def decided(self) -> Table:
        return self.table.with_form(decimal=self.decimal, dates=self.dates)

    def each(self, work: Callable[[Item], Result], items: Collection[Item]) -> list[Result]:
        is_long = len(self.table) >= _FEWEST_ROWS_FOR_THREADS
        return progress.each_on_threads(work, items) if is_long else progress.each(work, items)

    def decimal_of(self, column: Column) -> str:
        return self._settled_decimal(column) or "."

    def _settled_decimal(self, column: Column) -> str | None:
        if settled := self.table.form.decimal or column.decimal:
            return settled
        if self.table.form.separator == ";" and _is_larger_with(".", column).any():
            return None if self._shows_points else ","
        return self.decimal

    def order_of(self, column: Column) -> str | None:
        """The order of its dates' parts, if anything settles it."""
        return self.dates if self.table.form.dates or column.allows(self.dates) else column.date_order or self.dates

    def rows(self, schema: Schema, places: Sequence[int], labels: NDArray[np.int16]) -> Rows:
        """`places` gives each attribute's column in the table."""
        count = len(self.positions)
        numeric = sum(attribute.kind == "numeric" for attribute in schema.attributes)
        codes = np.empty((count, len(places) - numeric), np.int16, order="F")
        numbers = np.empty((count, numeric), np.float64, order="F")

        def fill(index: int) -> None:
            attribute, slot, column = schema.attributes[index], schema.slots[index], self.columns[places[index]]
            if attribute.kind == "categorical":
                codes[:, slot] = self.codes(column, attribute.values, attribute.keeps_case)
            elif attribute.is_date:
                numbers[:, slot] = column.by_row(self._dates(column, attribute))
            else:  # adding 0 makes -0 and 0 one number
                np.add(column.by_row(self._numbers(column, attribute)), 0.0, out=numbers[:, slot])

        self.each(fill, range(len(places)))
        cells = self.table.cells.select(list(places))
        by_row = np.empty_like(codes, order="C")
        blocks = [slice(start, start + _FEWEST_ROWS_FOR_THREADS) for start in range(0, count, _FEWEST_ROWS_FOR_THREADS)]
        self.each(lambda block: np.copyto(by_row[block], codes[block]), blocks)
        return Rows(by_row, numbers, labels, self.positions, cells).read_only()

    def codes(
        self, column: Column, values: Sequence[str], keeps_case: bool, is_class: bool = False
    ) -> NDArray[np.int16]:
        spelling = Spelling(keeps_case, is_class, self.decimal_of(column), column.missing_words)
        codes, rounded = codes_of(column, values, spelling)
        if rounded:
            number, digit = map(quoted, min(rounded.items()))
            self._notice(
                column, f"a number that training lacks counts as the nearest that it has: {number} as {digit}."
            )
        return codes

    def seconds(self, column: Column) -> Numbers:
        """For each entry of a column of dates."""
        readings = column.dates or dict.fromkeys(DATE_ORDERS, np.full(len(column.entries), np.nan))
        order = self.order_of(column)
        likely = [readings[each] for each in ([order] if order else column.date_orders or readings)]
        self._refuse(
            column,
            np.fmax.reduce(likely) > np.fmin.reduce(likely),
            "could be more than one date, and nothing settles the order of its day, month and year.",
            Cure("choose their order", "dates"),
            Cure("write the year first and in full, as in 2024-05-31"),
        )
        in_order = f" in {order} order" if order else ""
        self._refuse_words(column, likely[0], f"is not a date{in_order}, with its month as a number or in English.")
        return likely[0]

    def _dates(self, column: Column, attribute: Attribute) -> Numbers:
        seconds = self.seconds(column)

        def doubt(entries: Mask, cure: Cure) -> None:
            row = column.first_row(entries)
            date = attribute.text(column.by_row(seconds)[row])
            self._notice(column, f"{quoted(column.text(row))} was read as {date}.", cure)

        if (is_serial := ~np.isnan(column.numerals.with_point)).any() and self._training is None:
            doubt(is_serial, Cure("if it is no count of days, make the column numeric", "numeric"))
        # Two digits stand for a year up to 2039, so a birth in 1935 would pass for a late one.
        is_late = seconds > _YEAR_2030
        if (
            is_late.any()
            and np.any(seconds < _YEAR_2000)
            and not re.search("[0-9]{4}", column.text(column.first_row(is_late)))
        ):
            doubt(is_late, Cure("if that is wrong, write the years in full"))
        return seconds - seconds % DAY if attribute.unit == "day" else seconds

    def _numbers(self, column: Column, attribute: Attribute) -> Numbers:
        numbers = column.numerals.values(self.decimal_of(column))
        if not self._settled_decimal(column):
            self._check_decimal(column)
        self._refuse_words(column, numbers, "is not a number, though the column is numeric.")
        self._refuse(
            column, np.isinf(numbers), "is infinite or too large.", Cure("write a finite number, or ? if it is missing")
        )
        if (attribute.unit or np.any(column.numerals.is_percent)) and not (
            self._training and self._training.percents_are_fractions
        ):
            is_odd = (column.numerals.is_percent != bool(attribute.unit)) & (np.abs(numbers) > 0)
            if is_odd.any():
                cell = quoted(column.text(column.first_row(is_odd)))
                others = "have" if attribute.unit else "lack"
                self._notice(
                    column, f"{cell} is unlike training's numbers, which {others} a percent sign. 15% is 15, not 0.15."
                )
        return numbers

    def _check_decimal(self, column: Column) -> None:
        """With no evidence, 1.234 is a fraction as in most data files, unless decimal commas are about."""
        usual = self._training and self._training.decimal
        separator = self.table.form.separator
        may_group_with_points = separator != "," if usual == "," else separator == ";" and not usual
        self._refuse(
            column,
            _is_larger_with(".", column) | (_is_larger_with(",", column) & may_group_with_points),
            "could have a decimal mark or a thousands separator.",
            Cure('choose "," as the decimal mark if a half is written 0,5, and "." if it is 0.5', "decimal"),
            Cure("write such numbers so that they are plain, as in 1.2340 or 1234"),
        )

    def _refuse_words(self, column: Column, numbers: Numbers, fault: str) -> None:
        is_word = column.is_word(numbers)
        if is_word.any():
            may_be_a_name = not self.table.form.header and self.positions[column.first_row(is_word)] == 0
            cures = [SAY_HEADER] if may_be_a_name else [Cure("say that it marks a missing cell", "missing")]
            if not may_be_a_name:
                cures.append(Cure("make the column categorical", "categorical"))
            self._refuse(column, is_word, fault, Cure("correct it (leave the cell empty if it is missing)"), *cures)

    def _refuse(self, column: Column, is_faulty: Mask, fault: str, *cures: Cure) -> None:
        """Raises an error about the first faulty cell, if there is one."""
        if is_faulty.any():
            row = column.first_row(is_faulty)
            parts = (self.table.name, self.table.place(int(self.positions[row])), f"column {quoted(column.name)}")
            raise DataError(f"{', '.join(filter(None, parts))}: {quoted(column.text(row))} {fault}", *cures)

    def _notice(self, column: Column, sentence: str, *cures: Cure) -> None:
        self.notices.append(Message(f"{self.table.name}, column {quoted(column.name)}: {sentence}", cures))


def _is_larger_with(decimal: str, column: Column) -> Mask:
    """The entries in which the other mark could set off thousands: 1,234 is larger with a decimal point."""
    if column.numerals.with_comma is None:
        return np.zeros(len(column.entries), np.bool_)
    other = "," if decimal == "." else "."
    return np.abs(column.numerals.values(decimal)) > np.abs(column.numerals.values(other))


def _agreed(shown: Iterable[str | None], usual: str | None) -> str | None:
    """What the columns show: the usual if none shows anything, and None if they disagree."""
    different = set(shown) - {None}
    return (different.pop() if len(different) == 1 else None) if different else usual


class TypedRowEncoder(Encoder):
    """Reads each value alone, since someone who types 1,5 in one field may well type 1.745 in the next."""

    def _settled_decimal(self, column: Column) -> str | None:
        text = column.text(0)
        has_lone_point = text.count(".") == 1 and "," not in text
        return "." if has_lone_point else column.decimal or (self._training.decimal if self._training else None)
