"""Encode columns that need no interpreting, numbers and plain words, without the table reader's many checks."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa

from treeviz.compiled import Array, Out, kernel
from treeviz.data.columns.column import Column
from treeviz.data.columns.encoder import codes_of, find_categories
from treeviz.data.columns.numbers import is_number
from treeviz.data.dataset import MISSING, UNSEEN, Attribute, Rows
from treeviz.data.problems import MAX_CATEGORIES
from treeviz.data.spelling import Spelling
from treeviz.errors import TreevizError

MOST_CODES = 5
# A cell's symbol is its digit + 9, or one of these two.
GAP, OTHER = 19, 20
GLANCE = 32
CELLS_AT_ONCE = 2**16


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


def find_digits(matrix: Array) -> dict[int, tuple[str, ...]]:
    """The values of each categorical column."""
    # The first rows rule out most numeric columns, which then need no pass at all.
    columns = np.arange(matrix.shape[1])
    for rows in (matrix[:GLANCE], matrix):
        seen = np.zeros(len(columns), np.int64)
        for _, block in _blocks(rows, columns):
            _note_symbols(block, seen)
        few = (seen < 1 << OTHER) & (np.bitwise_count(seen & (1 << GAP) - 1) <= MOST_CODES)
        columns, seen = columns[few], seen[few]
    digits = {
        bits: tuple(str(symbol - 9) for symbol in range(GAP) if bits >> symbol & 1) for bits in set(seen.tolist())
    }
    return dict(zip(columns.tolist(), map(digits.__getitem__, seen.tolist()), strict=True))


def code_table(values: Sequence[tuple[str, ...]]) -> Array:
    """Columns × symbols: the code of each."""
    table = [[UNSEEN] * GAP + [MISSING, UNSEEN] for _ in values]
    for line, digits in zip(table, values, strict=True):
        for code, digit in enumerate(digits):
            line[int(digit) + 9] = code
    return np.array(table, np.int16)


def digit_codes(matrix: Array, columns: Array, table: Array) -> Array:
    codes = np.empty((len(matrix), len(columns)), np.int16)
    for rows, block in _blocks(matrix, columns):
        _look_up(block, table, codes[rows])
    return codes


def columns_of(matrix: Array, columns: Array) -> Array:
    """Some of a matrix's columns, in order. NumPy's `take` is several times slower."""
    if len(columns) == matrix.shape[1]:
        return matrix
    chosen = np.empty((len(matrix), len(columns)))
    if len(columns):
        _gather(np.asarray(matrix, np.float64), columns, chosen)
    return chosen


def _blocks(matrix: Array, columns: Array) -> Iterator[tuple[slice, Array]]:
    """The symbols of stretches of rows, each small enough to stay in the processor's cache."""
    step = 1 + CELLS_AT_ONCE // max(len(columns), 1)
    for start in range(0, len(matrix) if len(columns) else 0, step):
        rows = slice(start, start + step)
        yield rows, _symbols(columns_of(matrix[rows], columns))


def _symbols(block: Array) -> Array:
    cells = np.ascontiguousarray(block, np.float64 if block.dtype.kind == "f" or block.dtype == np.uint64 else np.int64)
    symbols = np.empty(cells.shape, np.uint8)
    _find_symbols(cells.reshape(-1), symbols.reshape(-1))
    return symbols


@kernel
def _gather(matrix: Array, columns: Array, chosen: Out) -> None:
    for row in range(len(matrix)):
        for place in range(len(columns)):
            chosen[row, place] = matrix[row, np.uint64(columns[place])]


@kernel
def _find_symbols(cells: Array, symbols: Out) -> None:
    for place in range(len(cells)):
        cell = cells[place]
        digit = np.int32(cell if -9 <= cell <= 9 else 0)
        symbols[place] = digit + 9 if digit == cell else OTHER if cell == cell else GAP


@kernel
def _note_symbols(symbols: Array, seen: Out) -> None:
    for row in range(len(symbols)):
        for column in range(len(seen)):
            seen[column] |= 1 << symbols[row, column]


@kernel
def _look_up(symbols: Array, table: Array, codes: Out) -> None:
    for row in range(len(symbols)):
        for column in range(len(table)):
            codes[row, column] = table[column, symbols[row, column]]
