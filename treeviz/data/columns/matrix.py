"""TreeClassifier's fast encoder, for tables whose columns are just numbers or just words.

It gives the rows that the table reader would, without the checks that text from a file needs. To find and encode
the categorical columns of numbers, each cell first becomes a one-byte symbol:

    -9 … 9      0 … 18
    NaN         NAN
    any other   NOT_A_DIGIT
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa

from treeviz.compiled import Array, Out, kernel
from treeviz.data.columns.column import Column
from treeviz.data.columns.encoder import codes_of, find_categories
from treeviz.data.columns.kinds import are_codes
from treeviz.data.columns.numbers import is_number_or_infinity
from treeviz.data.dataset import MISSING, UNSEEN, Attribute, Rows
from treeviz.data.problems import MAX_CATEGORIES
from treeviz.data.spelling import Spelling
from treeviz.errors import TreevizError

ZERO = 9
NAN = 19
NOT_A_DIGIT = 20
DIGIT_BITS = (1 << NAN) - 1

FIRST_ROWS = 32
CELLS_AT_ONCE = 2**16


@dataclass(frozen=True, eq=False)
class SimpleTable:
    """A table's columns of words, by position, and all its others as one matrix."""

    matrix: Array
    words: dict[int, Column]

    @classmethod
    def of(cls, X: Array | pd.DataFrame) -> "SimpleTable | None":
        """None if some column takes the reader to understand."""
        if isinstance(X, np.ndarray):
            return cls(X, {})
        numbers = []
        words = {}
        for place, (_, series) in enumerate(X.items()):
            if isinstance(series.dtype, np.dtype) and series.dtype.kind in "iuf":
                numbers.append(series.to_numpy())
            elif isinstance(series.array, pd.arrays.ArrowStringArray) and len(series):
                cells = pa.chunked_array(series.array.__arrow_array__())
                words[place] = Column("", cells.fill_null("") if cells.null_count else cells)
                if not _has_only_words(words[place]):
                    return None
            else:
                return None
        return cls(np.array(numbers).reshape(len(numbers), len(X)).T, words)


def _has_only_words(column: Column) -> bool:
    """Such a column is categorical. With any number among them, `kinds.Profile` must weigh the two."""
    spellings = column.spellings
    return len(spellings) <= MAX_CATEGORIES and not any(map(is_number_or_infinity, spellings.to_pylist()))


class MatrixEncoder:
    """What the training columns held, and so how to encode other rows."""

    def __init__(self, train: SimpleTable, names: Sequence[str]) -> None:
        matrix_places = [place for place in range(len(names)) if place not in train.words]
        digits = _find_digit_columns(train.matrix)
        categorical = {}
        for column, values in digits.items():
            place = matrix_places[column]
            categorical[place] = Attribute(names[place], "categorical", values)
        for place, words in train.words.items():
            categories = find_categories(words, ".")
            categorical[place] = Attribute(names[place], "categorical", categories.values, categories.keeps_case)
        self.attributes = tuple(
            categorical.get(place) or Attribute(name, "numeric") for place, name in enumerate(names)
        )

        # A place is a column of X, a column is one of the matrix, and a slot is one of `Rows.codes`.
        slots = {place: slot for slot, place in enumerate(sorted(categorical))}
        self._word_slots = {place: slots[place] for place in train.words}
        self._digit_slots = [slots[matrix_places[column]] for column in digits]
        self._digit_columns = np.array(list(digits), np.intp)
        self._number_columns = np.array(
            [column for column in range(len(matrix_places)) if column not in digits], np.intp
        )
        self._symbol_codes = _symbol_codes(list(digits.values()))

    def fits(self, table: SimpleTable) -> bool:
        return table.words.keys() == self._word_slots.keys()

    def rows(self, table: SimpleTable, labels: Array) -> Rows:
        matrix = table.matrix
        numbers = np.asarray(_columns_of(matrix, self._number_columns), np.float64)
        if matrix.dtype.kind == "f" and np.isinf(numbers).any():
            raise TreevizError("X contains infinity. Use a finite number, or NaN for a missing one.")
        codes = _digit_codes(matrix, self._digit_columns, self._symbol_codes)
        if table.words:
            by_column = np.empty((len(self._digit_slots) + len(table.words), len(matrix)), np.int16)
            by_column[self._digit_slots] = codes.T
            for place, slot in self._word_slots.items():
                attribute = self.attributes[place]
                by_column[slot] = codes_of(table.words[place], attribute.values, Spelling(attribute.keeps_case))
            codes = np.ascontiguousarray(by_column.T)
        return Rows(codes, numbers, labels)


def _find_digit_columns(matrix: Array) -> dict[int, tuple[str, ...]]:
    """The values of each categorical column."""
    columns = np.arange(matrix.shape[1])
    # The first rows rule out most numeric columns, which then need no pass at all.
    for rows in (matrix[:FIRST_ROWS], matrix):
        seen = np.zeros(len(columns), np.int64)  # a bit for each symbol
        for _, block in _blocks(rows, columns):
            _note_symbols(block, seen)
        is_categorical = are_codes(np.bitwise_count(seen & DIGIT_BITS), are_single_digits=seen < 1 << NOT_A_DIGIT)
        columns, seen = columns[is_categorical], seen[is_categorical]
    digits = {bits: _digits_in(bits) for bits in set(seen.tolist())}
    return {column: digits[bits] for column, bits in zip(columns.tolist(), seen.tolist(), strict=True)}


def _digits_in(bits: int) -> tuple[str, ...]:
    return tuple(str(digit) for digit in range(-9, 10) if bits & (1 << (ZERO + digit)))


def _symbol_codes(values: Sequence[tuple[str, ...]]) -> Array:
    """Columns × symbols: the code of each."""
    codes = np.full((len(values), NOT_A_DIGIT + 1), UNSEEN, np.int16)
    codes[:, NAN] = MISSING
    for column, digits in enumerate(values):
        for code, digit in enumerate(digits):
            codes[column, ZERO + int(digit)] = code
    return codes


def _digit_codes(matrix: Array, columns: Array, symbol_codes: Array) -> Array:
    codes = np.empty((len(matrix), len(columns)), np.int16)
    for rows, block in _blocks(matrix, columns):
        _look_up(block, symbol_codes, codes[rows])
    return codes


def _columns_of(matrix: Array, columns: Array) -> Array:
    """Some of a matrix's columns, in order. NumPy's `take` is several times slower."""
    if len(columns) == matrix.shape[1]:
        return matrix
    chosen = np.empty((len(matrix), len(columns)))
    if len(columns):
        _gather(np.asarray(matrix, np.float64), columns, chosen)
    return chosen


def _blocks(matrix: Array, columns: Array) -> Iterator[tuple[slice, Array]]:
    """The symbols of stretches of rows, each small enough to stay in the processor's cache."""
    if not len(columns):
        return
    step = 1 + CELLS_AT_ONCE // len(columns)
    for start in range(0, len(matrix), step):
        rows = slice(start, start + step)
        yield rows, _symbols(_columns_of(matrix[rows], columns))


def _symbols(block: Array) -> Array:
    fits_int64 = np.can_cast(block.dtype, np.int64)
    cells = np.ascontiguousarray(block, np.int64 if fits_int64 else np.float64)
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
        if digit == cell:
            symbols[place] = ZERO + digit
        elif np.isnan(cell):
            symbols[place] = NAN
        else:
            symbols[place] = NOT_A_DIGIT


@kernel
def _note_symbols(symbols: Array, seen: Out) -> None:
    for row in range(len(symbols)):
        for column in range(len(seen)):
            seen[column] |= 1 << symbols[row, column]


@kernel
def _look_up(symbols: Array, symbol_codes: Array, codes: Out) -> None:
    for row in range(len(symbols)):
        for column in range(len(symbol_codes)):
            codes[row, column] = symbol_codes[column, symbols[row, column]]
