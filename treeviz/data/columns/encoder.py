"""A table's cells, to the codes and numbers that the engine reads."""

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
from treeviz.data.problems import SAY_HEADER, DataError, quoted
from treeviz.data.spelling import Spelling
from treeviz.errors import Cure, Message

Item = TypeVar("Item")
Result = TypeVar("Result")

_FEWEST_ROWS_FOR_THREADS = 50_000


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
        orders = self.each(lambda column: column.date_orders, self.columns)
        is_saved_alike = training is not None and training.separator == table.form.separator
        self.decimal = table.form.decimal or _agreed(marks, training.decimal if training and is_saved_alike else None)
        proven = (each[0] for each in orders if len(each) == 1)
        self.dates = table.form.dates or _agreed(proven, training.dates if training else None)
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
        is_comma_decimal = self.table.form.separator == ";" and _is_larger_with(".", column).any()
        return self.table.form.decimal or column.decimal or ("," if is_comma_decimal else self.decimal)

    def order_of(self, column: Column) -> str | None:
        """The order of its dates' parts, if anything settles it."""
        orders = column.date_orders
        usual = self.dates if self.dates in orders else None
        return self.table.form.dates or (orders[0] if len(orders) == 1 else usual)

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
                seconds = self.seconds(column)
                numbers[:, slot] = column.by_row(seconds - seconds % DAY if attribute.unit == "day" else seconds)
            else:  # adding 0 makes -0 and 0 one number
                np.add(column.by_row(self._numbers(column, attribute)), 0.0, out=numbers[:, slot])

        self.each(fill, range(len(places)))
        cells = self.table.cells.select(list(places))
        return Rows(np.ascontiguousarray(codes), numbers, labels, self.positions, cells).read_only()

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
        readings = column.dates or {"": np.full(len(column.entries), np.nan)}
        order = self.order_of(column)
        likely = (
            [readings[order]] if order and column.dates else [readings[each] for each in column.date_orders or readings]
        )
        self._refuse(
            column,
            np.fmax.reduce(likely) > np.fmin.reduce(likely),
            "could be more than one date, and nothing settles the order of day and month.",
            Cure("choose their order", "dates"),
            Cure("write the year first, as in 2024-05-31"),
        )
        fault = f"is not a date{f' in {order} order' if order else ''}, though the column holds dates."
        self._refuse_words(column, likely[0], fault)
        return likely[0]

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

    def _notice(self, column: Column, sentence: str) -> None:
        self.notices.append(Message(f"{self.table.name}, column {quoted(column.name)}: {sentence}"))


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
