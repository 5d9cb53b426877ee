"""A table's cells, to the codes and numbers that the engine reads."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from treeviz.data.arrow import from_mask
from treeviz.data.columns.column import Column, for_each
from treeviz.data.dataset import MISSING, UNSEEN, Rows, Schema
from treeviz.data.files.table import Table
from treeviz.data.problems import DataError, quoted
from treeviz.data.spelling import Key, Spelling, are_two_letter_codes
from treeviz.errors import Cure, Message

_MARKS_BY_SEPARATOR = {";": (",",), None: (".", ",")}
"""The decimal marks that a table takes from the training file. With any other separator, only the point."""


class Encoder:
    """Encodes a table's rows, or only those that `chosen` marks."""

    def __init__(self, table: Table, usual_decimal: str | None = None, chosen: NDArray[np.bool_] | None = None) -> None:
        self.table = table
        self.positions = np.arange(len(table)) if chosen is None else np.flatnonzero(chosen)
        cells = table.cells if chosen is None else table.cells.filter(from_mask(chosen))
        self.columns = [Column(name, column) for name, column in zip(table.names, cells.columns, strict=True)]
        column_marks = for_each(lambda column: column.decimal, self.columns, len(table))
        self._usual_decimal = usual_decimal
        suits_separator = usual_decimal in _MARKS_BY_SEPARATOR.get(table.form.separator, (".",))
        self.decimal = table.form.decimal or _agreed_mark(column_marks, usual_decimal if suits_separator else None)
        """The file's decimal mark, if it has one."""
        self.notices: list[Message] = []

    def decimal_of(self, column: Column) -> str:
        return self.table.form.decimal or column.decimal or self.decimal or "."

    def rows(self, schema: Schema, places: Sequence[int], labels: NDArray[np.int16]) -> Rows:
        """`places` gives each attribute's column in the table."""
        count = len(self.positions)
        numeric = sum(attribute.kind == "numeric" for attribute in schema.attributes)
        codes = np.empty((count, len(places) - numeric), np.int16, order="F")
        numbers = np.empty((count, numeric), np.float64, order="F")

        def fill(index: int) -> None:
            attribute = schema.attributes[index]
            slot = schema.slots[index]
            column = self.columns[places[index]]
            if attribute.kind == "numeric":
                np.add(self.numbers(column), 0.0, out=numbers[:, slot])  # adding 0 makes -0 and 0 one number
            else:
                codes[:, slot] = self.codes(column, attribute.values, attribute.keeps_case)

        for_each(fill, range(len(places)), count)
        cells: pa.Table = self.table.cells.select(list(places))
        return Rows(np.ascontiguousarray(codes), numbers, labels, self.positions, cells).read_only()

    def codes(
        self, column: Column, values: Sequence[str], keeps_case: bool, is_class: bool = False
    ) -> NDArray[np.int16]:
        return codes_of(column, values, Spelling(keeps_case, is_class, self.decimal_of(column)))

    def numbers(self, column: Column) -> NDArray[np.float64]:
        decimal = self.decimal_of(column)
        if not (self.table.form.decimal or column.decimal or self.decimal):
            self._check_decimal(column)
        self._refuse(
            column,
            column.is_word(decimal),
            "is not a number, though the column is numeric.",
            Cure("correct it (write ? if it is missing)"),
            Cure("make the column categorical", "categorical"),
        )
        self._refuse(
            column,
            np.isinf(column.numerals.values(decimal)),
            "is infinite or too large.",
            Cure("write a finite number, or ? if it is missing"),
        )
        return column.numbers(decimal)

    def _check_decimal(self, column: Column) -> None:
        """With no evidence, 1.234 is a fraction as in most data files, but 1,234 could be either."""
        larger_with_point = np.abs(column.numerals.values(".")) > np.abs(column.numerals.values(","))
        self._refuse(
            column,
            larger_with_point,
            "could have a decimal comma or a thousands separator.",
            Cure('choose "," as the decimal mark if the comma marks decimals and "." if it marks thousands', "decimal"),
            Cure("write such numbers without a comma, as in 1.234 or 1234"),
        )
        ambiguous = column.is_ambiguous()
        if self._usual_decimal == "," and self.table.form.separator not in (",", ";"):
            self._refuse(
                column,
                ambiguous,
                "could have a decimal point or, as in the training file, a thousands separator.",
                Cure('choose "." as the decimal mark if the point marks decimals and "," if not', "decimal"),
                Cure("write such numbers as in the training file, as in 1,2340 or 1234"),
            )
        if ambiguous.any() and self.table.form.separator == ";":
            cell = quoted(column.text(column.first_row(ambiguous)))
            cause = (
                f"{self.table.name}: the point in {cell} in column {quoted(column.name)} was read as a decimal point."
            )
            cure = Cure('if it marks thousands, choose "," as the decimal mark', "decimal")
            self.notices.append(Message(cause, (cure,)))

    def _refuse(self, column: Column, is_faulty: NDArray[np.bool_], fault: str, *cures: Cure) -> None:
        """Raises an error about the first faulty cell, if there is one."""
        if is_faulty.any():
            row = column.first_row(is_faulty)
            parts = (self.table.name, self.table.place(int(self.positions[row])), f"column {quoted(column.name)}")
            where = ", ".join(filter(None, parts))
            raise DataError(f"{where}: {quoted(column.text(row))} {fault}", *cures)


def _agreed_mark(column_marks: Sequence[str | None], usual: str | None) -> str | None:
    """The decimal mark that the columns show: the usual one if none does, and None if they disagree."""
    marks = set(column_marks) - {None}
    if not marks:
        return usual
    return marks.pop() if len(marks) == 1 else None


class TypedRowEncoder(Encoder):
    """Reads each value alone, since someone who types 1,5 in one field may well type 1.745 in the next."""

    def __init__(self, table: Table, usual_decimal: str | None) -> None:
        super().__init__(table)
        self.decimal = usual_decimal

    def decimal_of(self, column: Column) -> str:
        text = column.text(0)
        has_lone_point = text.count(".") == 1 and "," not in text
        return "." if has_lone_point else super().decimal_of(column)


@dataclass(frozen=True)
class Categories:
    values: tuple[str, ...]
    """In sorted order, each in its most frequent spelling."""
    keeps_case: bool
    merged: tuple[tuple[str, tuple[str, ...]], ...]
    """Each value that was written in several ways, with those ways."""


def find_categories(column: Column, decimal: str, is_class: bool = False, keeps_case: bool | None = None) -> Categories:
    texts: list[str] = column.spellings.to_pylist()
    if keeps_case is None:
        keeps_case = are_two_letter_codes(map(Spelling(is_class=is_class).tidy, texts))
    spelling = Spelling(keeps_case, is_class, decimal)
    groups: defaultdict[Key, Counter[str]] = defaultdict(Counter)
    keys = [spelling.key(text) for text in texts]
    # The counts only choose among spellings of one value, so mostly they are not needed.
    counts = column.counts.tolist() if len(set(keys)) < len(keys) else [1] * len(keys)
    for key, text, count in zip(keys, texts, counts, strict=True):
        if key is not None:
            groups[key][text.strip()] += count
    sorted_groups = [groups[key] for key in sorted(groups)]
    # Sorting first settles a tie the same way whatever the order of the rows.
    values = tuple(spelling.tidy(max(sorted(group), key=group.__getitem__)) for group in sorted_groups)
    merged = tuple(
        (value, tuple(sorted(group))) for value, group in zip(values, sorted_groups, strict=True) if len(group) > 1
    )
    return Categories(values, keeps_case, merged)


def codes_of(column: Column, values: Sequence[str], spelling: Spelling) -> NDArray[np.int16]:
    """Each row's place in `values`, or MISSING, or UNSEEN. `spelling` is how the column is written."""
    codes = {value: code for code, value in enumerate(values)}
    texts: list[str] = column.spellings.to_pylist()
    are_written_as_the_values = spelling.decimal == "." and codes.keys() >= set(texts)
    if not are_written_as_the_values:
        value_key = replace(spelling, decimal=".").key
        by_key = {None: MISSING} | {value_key(value): code for code, value in enumerate(values)}
        codes = {text: by_key.get(spelling.key(text), UNSEEN) for text in texts}
    return np.array([codes[text] for text in texts], np.int16).take(column.index)
