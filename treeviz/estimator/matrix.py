"""TreeClassifier's fast encoder, for tables whose columns are just numbers or just words.

It gives the rows that the table reader would, without the checks that text from a file needs. To find and encode
the categorical columns of numbers, each cell first becomes a one-byte symbol:

    -9 … 9      0 … 18
    NaN         NAN
    any other   NOT_A_DIGIT
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa

from treeviz.compiled import Array, Out, kernel
from treeviz.data.columns.categories import codes_of, find_categories, nearest
from treeviz.data.columns.column import Column
from treeviz.data.columns.dates import is_date
from treeviz.data.columns.kinds import are_codes
from treeviz.data.columns.numbers import NUMBER_WORDS, is_number
from treeviz.data.dataset import MISSING, UNSEEN, Attribute, Rows, Schema
from treeviz.data.problems import MAX_CATEGORIES
from treeviz.data.spelling import Spelling
from treeviz.errors import TreevizError
from treeviz.floats import as_typed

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
                numbers.append(as_typed(series.to_numpy()))
            elif isinstance(series.array, pd.arrays.ArrowStringArray) and len(series):
                cells = pa.chunked_array(series.array.__arrow_array__())
                words[place] = Column("", cells.fill_null("") if cells.null_count else cells)
                if not _has_only_words(words[place]):
                    return None
            else:
                return None
        return cls(np.array(numbers).reshape(len(numbers), len(X)).T, words)


def _has_only_words(column: Column) -> bool:
    """Such a column is categorical. With any number or date among them, `kinds.Profile` must weigh the two."""
    texts = column.spellings[: MAX_CATEGORIES + 1].to_pylist()
    return len(texts) <= MAX_CATEGORIES and not any(_may_be_ordered(text.strip().lower()) for text in texts)


def _may_be_ordered(text: str) -> bool:
    return is_number(text) or is_date(text) or text in NUMBER_WORDS


def find_attributes(train: SimpleTable, names: Sequence[str]) -> tuple[Attribute, ...]:
    attributes = [Attribute(name, "numeric") for name in names]
    matrix_places = [place for place in range(len(names)) if place not in train.words]
    for column, values in _find_digit_columns(train.matrix).items():
        place = matrix_places[column]
        attributes[place] = Attribute(names[place], "categorical", values)
    for place, words in train.words.items():
        categories = find_categories(words, ".")
        attributes[place] = Attribute(names[place], "categorical", categories.values, categories.keeps_case)
    return tuple(attributes)


class MatrixEncoder:
    """Encodes the rows of tables that have words in the same places as the training table."""

    def __init__(self, schema: Schema, word_places: Collection[int]) -> None:
        self._attributes = schema.attributes
        # A place is a column of X, a column is one of the matrix, and a slot is one of `Rows.codes`.
        places = [place for place in range(len(schema.attributes)) if place not in word_places]
        has_digits = np.array([schema.attributes[place].kind == "categorical" for place in places], np.bool_)
        self._digit_columns = np.flatnonzero(has_digits)
        self._number_columns = np.flatnonzero(~has_digits)
        self.word_slots = {place: schema.slots[place] for place in word_places}
        self._digit_slots = [schema.slots[places[column]] for column in self._digit_columns]
        self._digits = [tuple(map(int, schema.attributes[places[column]].values)) for column in self._digit_columns]
        by_digits = {digits: _symbol_codes(digits) for digits in set(self._digits)}
        self._symbol_codes = np.array([by_digits[digits] for digits in self._digits], np.int16).reshape(
            -1, NOT_A_DIGIT + 1
        )

    def fits(self, table: SimpleTable) -> bool:
        return table.words.keys() == self.word_slots.keys()

    def rows(self, table: SimpleTable, labels: Array) -> Rows:
        matrix = table.matrix
        numbers = np.asarray(_columns_of(matrix, self._number_columns), np.float64)
        if matrix.dtype == np.float32:
            numbers = as_typed(numbers.astype(np.float32))
        if matrix.dtype.kind == "f" and np.isinf(numbers).any():
            raise TreevizError("X contains infinity. Use a finite number, or NaN for a missing one.")
        codes = self._digit_codes(matrix)
        if table.words:
            by_column = np.empty((len(self._digit_slots) + len(table.words), len(matrix)), np.int16)
            by_column[self._digit_slots] = codes.T
            for place, slot in self.word_slots.items():
                attribute = self._attributes[place]
                by_column[slot], _ = codes_of(table.words[place], attribute.values, Spelling(attribute.keeps_case))
            codes = np.ascontiguousarray(by_column.T)
        return Rows(codes, numbers, labels)

    def _digit_codes(self, matrix: Array) -> Array:
        codes = np.empty((len(matrix), len(self._digits)), np.int16)
        for rows, block in _blocks(matrix, self._digit_columns):
            _look_up(block, self._symbol_codes, codes[rows])
            if block.max() == NOT_A_DIGIT:
                for slot, digits in enumerate(self._digits):
                    cells = matrix[rows, self._digit_columns[slot]]
                    is_far = (block[:, slot] == NOT_A_DIGIT) & np.isfinite(cells) & bool(digits)
                    codes[rows, slot][is_far] = nearest(digits, cells[is_far])
        return codes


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


def _symbol_codes(digits: Sequence[int]) -> list[int]:
    """The code of each symbol. A number that is no digit needs a closer look, so for now it is UNSEEN."""
    return [*(nearest(digits, range(-9, 10)).tolist() if digits else [UNSEEN] * NAN), MISSING, UNSEEN]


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
