"""A table's cells, to the codes and numbers that the engine reads."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from treeviz.data.arrow import from_mask
from treeviz.data.categories import codes_of
from treeviz.data.column import Column
from treeviz.data.dataset import Rows, Schema
from treeviz.data.problems import DataError, quoted
from treeviz.data.spelling import Spelling
from treeviz.data.table import Table
from treeviz.data.threads import for_each


class Encoder:
    """Encodes a table's rows, or only those that `chosen` marks."""

    def __init__(self, table: Table, usual_decimal: str | None = None, chosen: NDArray[np.bool_] | None = None) -> None:
        self.table = table
        self.positions = np.arange(len(table)) if chosen is None else np.flatnonzero(chosen)
        cells = table.cells if chosen is None else table.cells.filter(from_mask(chosen))
        self.columns = [Column(name, column) for name, column in zip(table.names, cells.columns, strict=True)]
        shown = for_each(lambda column: column.decimal, self.columns, len(table))
        marks = {table.form.decimal} if table.form.decimal else set(shown) - {None}
        self.decimal = marks.pop() if len(marks) == 1 else None if marks else usual_decimal
        """The file's decimal mark, where its columns agree on one."""
        self.notices: list[str] = []

    def decimal_of(self, column: Column) -> str:
        return self.table.form.decimal or column.decimal or self.decimal or "."

    def where(self, column: Column, row: int) -> str:
        parts = (self.table.name, self.table.place(int(self.positions[row])), f"column {quoted(column.name)}")
        return ", ".join(filter(None, parts))

    def rows(self, schema: Schema, places: Sequence[int], labels: NDArray[np.int16]) -> Rows:
        """`places` gives each attribute's column in the table."""
        count = len(self.positions)
        numeric = sum(attribute.kind == "numeric" for attribute in schema.attributes)
        codes = np.empty((count, len(places) - numeric), np.int16, order="F")
        numbers = np.empty((count, numeric), np.float64, order="F")

        def fill(index: int) -> None:
            attribute, slot, column = schema.attributes[index], schema.slots[index], self.columns[places[index]]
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
            column.words(decimal),
            "is not a number, though the column is numeric. Correct it, write ? if it is missing, "
            "or make the column categorical (--categorical).",
        )
        self._refuse(
            column,
            np.isinf(column.numerals.values(decimal)),
            "is infinite or too large. Write a finite number, or ? if it is missing.",
        )
        return column.numbers(decimal)

    def _check_decimal(self, column: Column) -> None:
        """With no evidence, 1.234 is a fraction as in most data files, but 1,234 could be either."""
        doubtful = column.doubtful()
        larger_with_point = np.abs(column.numerals.values(".")) > np.abs(column.numerals.values(","))
        self._refuse(
            column,
            larger_with_point,
            "could have a decimal comma or a thousands separator. Choose the file's decimal mark (--decimal): "
            '"," if the comma marks decimals, "." if it marks thousands.',
        )
        if doubtful.any() and self.table.form.separator == ";":
            self.notices.append(
                f"{self.table.name}: the point in {quoted(column.text(column.first_row(doubtful)))} in column "
                f'{quoted(column.name)} was read as a decimal point. If it marks thousands, choose "," as the '
                "decimal mark (--decimal)."
            )

    def _refuse(self, column: Column, entries: NDArray[np.bool_], cause_and_cure: str) -> None:
        if entries.any():
            row = column.first_row(entries)
            raise DataError(f"{self.where(column, row)}: {quoted(column.text(row))} {cause_and_cure}")


class TypedRowEncoder(Encoder):
    """Reads each value alone, since someone who types 1,5 in one field may well type 1.745 in the next."""

    def __init__(self, table: Table, usual_decimal: str | None) -> None:
        super().__init__(table)
        self.decimal = usual_decimal

    def decimal_of(self, column: Column) -> str:
        text = column.text(0)
        has_lone_point = text.count(".") == 1 and "," not in text
        return "." if has_lone_point else super().decimal_of(column)
