"""Encode columns that need no interpreting, numbers and plain words, without the table reader's many checks."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa

from treeviz.data.categories import codes_of, find_categories
from treeviz.data.column import Column
from treeviz.data.dataset import Attribute, Rows
from treeviz.data.limits import MAX_CATEGORIES
from treeviz.data.numerals import is_number
from treeviz.data.spelling import Spelling
from treeviz.errors import TreevizError
from treeviz.estimator.digits import code_table, columns_of, digit_codes, find_digits
from treeviz.learn.compiled import Array


@dataclass(frozen=True, eq=False)
class Plain:
    """A table's columns of words, by position, and all its others as one matrix."""

    matrix: Array
    words: dict[int, Column]

    @classmethod
    def of(cls, X: Array | pd.DataFrame) -> "Plain | None":
        """None if some column takes the reader to understand."""
        if isinstance(X, np.ndarray):
            return cls(X, {})
        numbers, words = [], {}
        for place, (_, series) in enumerate(X.items()):
            if isinstance(series.dtype, np.dtype) and series.dtype.kind in "iuf":
                numbers.append(series.to_numpy())
            elif isinstance(series.array, pd.arrays.ArrowStringArray) and len(series):
                cells = pa.chunked_array(series.array.__arrow_array__())
                words[place] = column = Column("", cells.fill_null("") if cells.null_count else cells)
                if len(column.spellings) > MAX_CATEGORIES or any(map(is_number, column.spellings.to_pylist())):
                    return None
            else:
                return None
        return cls(np.array(numbers).reshape(len(numbers), len(X)).T, words)


class Codebook:
    """What the training columns held, and so how to encode other rows."""

    def __init__(self, train: Plain, names: Sequence[str]) -> None:
        digits = find_digits(train.matrix)
        in_matrix = [place for place in range(len(names)) if place not in train.words]
        found = {
            in_matrix[column]: Attribute(names[in_matrix[column]], "categorical", values)
            for column, values in digits.items()
        }
        for place, column in train.words.items():
            categories = find_categories(column, ".")
            found[place] = Attribute(names[place], "categorical", categories.values, categories.keeps_case)
        self.attributes = tuple(found.get(place) or Attribute(name, "numeric") for place, name in enumerate(names))

        slots = {place: slot for slot, place in enumerate(sorted(found))}
        self._word_slots = {place: slots[place] for place in train.words}
        self._digit_slots = [slots[in_matrix[column]] for column in digits]
        self._digit_columns, self._table = np.array([*digits], np.intp), code_table([*digits.values()])
        self._number_columns = np.array([column for column in range(len(in_matrix)) if column not in digits], np.intp)

    def fits(self, table: Plain) -> bool:
        return table.words.keys() == self._word_slots.keys()

    def rows(self, table: Plain, labels: Array) -> Rows:
        matrix = table.matrix
        numbers = np.asarray(columns_of(matrix, self._number_columns), np.float64)
        if matrix.dtype.kind == "f" and np.isinf(numbers).any():
            raise TreevizError("X contains infinity. Use a finite number, or NaN for a missing one.")
        codes = digit_codes(matrix, self._digit_columns, self._table)
        if table.words:
            by_column = np.empty((len(self._digit_slots) + len(table.words), len(matrix)), np.int16)
            by_column[self._digit_slots] = codes.T
            for place, slot in self._word_slots.items():
                attribute = self.attributes[place]
                by_column[slot] = codes_of(table.words[place], attribute.values, Spelling(attribute.keeps_case))
            codes = np.ascontiguousarray(by_column.T)
        return Rows(codes, numbers, labels)
