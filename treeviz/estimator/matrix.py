"""TreeClassifier's fast encoder, for tables whose columns are just numbers or just words.

It gives the rows that the table reader would, without the checks that text from a file needs. To find
the categorical columns of numbers, each cell is noted as a symbol:

    -9 … 9      0 … 18
    NaN         NAN
    any other   NOT_A_DIGIT
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import pandas as pd

from treeviz.compiled import Array, Out, at, kernel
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
CELLS_A_LOOP = 256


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
            if isinstance(array := series.array, pd.arrays.ArrowStringArray) and len(X):
                cells = array.__arrow_array__()
                words[place] = Column("", cells.fill_null("") if cells.null_count else cells)
                if not _has_only_words(words[place]):
                    return None
            elif isinstance(series.dtype, np.dtype) and series.dtype.kind in "iuf":
                numbers.append(as_typed(series.to_numpy()))
            else:
                return None
        return cls(np.array(numbers).reshape(len(numbers), len(X)).T, words)


def _has_only_words(column: Column) -> bool:
    """Such a column is categorical. With any number or date among them, `kinds.Profile` must weigh the two."""
    is_short = len(column.spellings) <= MAX_CATEGORIES
    return is_short and not any(_may_be_ordered(text.strip().lower()) for text in column.spelling_list)


def _may_be_ordered(text: str) -> bool:
    return text in NUMBER_WORDS or (not text.isalpha() and (is_number(text) or is_date(text)))


def find_attributes(train: SimpleTable, names: Sequence[str]) -> tuple[Attribute, ...]:
    attributes = {}
    matrix_places = [place for place in range(len(names)) if place not in train.words]
    for column, values in _find_digit_columns(train.matrix).items():
        place = matrix_places[column]
        attributes[place] = Attribute(names[place], "categorical", values)
    for place, words in train.words.items():
        categories = find_categories(words, ".")
        attributes[place] = Attribute(names[place], "categorical", categories.values, categories.keeps_case)
    return tuple(attributes.get(place) or Attribute(name, "numeric") for place, name in enumerate(names))


class MatrixEncoder:
    """Encodes the rows of tables that have words in the same places as the training table."""

    def __init__(self, schema: Schema, word_places: Collection[int]) -> None:
        self._attributes = schema.attributes
        self.word_slots = {place: schema.slots[place] for place in word_places}
        # A place is a column of X, a column is one of the matrix, and a slot is one of `Rows.codes`.
        places = [place for place in range(len(schema.attributes)) if place not in word_places]
        is_digits = np.array([schema.attributes[place].kind == "categorical" for place in places], np.bool_)
        self._digit_columns, self._number_columns = is_digits.nonzero()[0], (~is_digits).nonzero()[0]
        self._digit_slots = [schema.slots[places[column]] for column in self._digit_columns.tolist()]
        digits = [_as_digits(schema.attributes[place].values) for place in places]
        self._ranges = np.array([(each[0], each[-1]) if each else (0, 0) for each in digits], float).reshape(-1, 2)
        self._with_holes = {
            column: each
            for column in self._digit_columns.tolist()
            if not (each := digits[column]) or each[-1] - each[0] >= len(each)
        }
        """The columns whose digits do not follow one another."""

    def fits(self, table: SimpleTable) -> bool:
        return table.words.keys() == self.word_slots.keys()

    def rows(self, table: SimpleTable, labels: Array) -> Rows:
        matrix = table.matrix
        numbers = np.asarray(_columns_of(matrix, self._number_columns), np.float64)
        if matrix.dtype == np.float32:
            numbers = as_typed(numbers.astype(np.float32))
        _refuse_infinity(matrix.dtype.kind == "f" and np.isinf(numbers).any())
        codes = self._digit_codes(matrix, self._digit_columns)
        if table.words:
            by_column = np.empty((len(self._digit_slots) + len(table.words), len(matrix)), np.int16)
            by_column[self._digit_slots] = codes.T
            for place, slot in self.word_slots.items():
                attribute = self._attributes[place]
                by_column[slot], _ = codes_of(table.words[place], attribute.values, Spelling(attribute.keeps_case))
            codes = np.ascontiguousarray(by_column.T)
        return Rows(codes, numbers, labels)

    def rows_to_route(self, table: SimpleTable) -> Rows:
        """A tree reads few of a row's cells, so it does not pay to part the digits from the other numbers."""
        matrix, labels = table.matrix, np.full(len(table.matrix), MISSING, np.int16)
        if table.words or matrix.dtype != np.float64 or not 0 < len(self._digit_columns) < matrix.shape[1]:
            return self.rows(table, labels)
        return Rows(self._digit_codes(matrix, np.arange(matrix.shape[1])), matrix, labels, is_unparted=True)

    def _digit_codes(self, matrix: Array, columns: Array) -> Array:
        codes = np.empty((len(matrix), len(columns)), np.int16)
        if not codes.size:
            return codes
        lowest, highest = self._ranges.T[:, None, columns].repeat(_repeats(columns), axis=1).reshape(2, -1)
        for rows, cells in _blocks(matrix, columns):
            _refuse_infinity(_round_between(cells, lowest, highest, codes[rows].reshape(-1)))
        for column, digits in self._with_holes.items():
            own = codes[:, columns.searchsorted(column)]
            np.copyto(own, nearest(digits, matrix[:, column]) if digits else UNSEEN, "unsafe", where=own != MISSING)
        return codes


@lru_cache
def _as_digits(values: tuple[str, ...]) -> tuple[int, ...]:
    return tuple(map(int, values))


def _refuse_infinity(is_there: object) -> None:
    if is_there:
        raise TreevizError("X contains infinity. Use a finite number, or NaN for a missing one.")


def _find_digit_columns(matrix: Array) -> dict[int, tuple[str, ...]]:
    """The values of each categorical column."""
    columns = np.arange(matrix.shape[1])
    # In a large matrix the first rows rule out most numeric columns, which then need no pass at all.
    for rows in (matrix[:FIRST_ROWS], matrix) if matrix.size > 2 * CELLS_AT_ONCE else (matrix,):
        repeated = np.zeros((_repeats(columns), len(columns)), np.int64)
        for _, cells in _blocks(rows, columns):
            _note_symbols(cells, repeated.reshape(-1))
        seen = np.bitwise_or.reduce(repeated)  # a bit for each symbol
        is_categorical = are_codes(np.bitwise_count(seen & DIGIT_BITS), are_single_digits=seen < 1 << NOT_A_DIGIT)
        columns, seen = columns[is_categorical], seen[is_categorical]
    return dict(zip(columns.tolist(), map(_digits_in, seen.tolist()), strict=True))


@lru_cache
def _digits_in(bits: int) -> tuple[str, ...]:
    return tuple(str(digit) for digit in range(-9, 10) if bits & (1 << (ZERO + digit)))


def _repeats(columns: Array) -> int:
    """The rows that a kernel's loop takes at once, so that a narrow table's is long enough for vector instructions."""
    return 1 + CELLS_A_LOOP // max(len(columns), 1)


def _columns_of(matrix: Array, columns: Array) -> Array:
    """Some of a matrix's columns, in order. NumPy's `take` is several times slower."""
    if len(columns) == matrix.shape[1]:
        return matrix
    chosen = np.empty((len(matrix), len(columns)))
    if len(columns):
        _gather(np.asarray(matrix, np.float64), columns, chosen)
    return chosen


def _blocks(matrix: Array, columns: Array) -> Iterator[tuple[slice, Array]]:
    """The cells of stretches of rows, in one line and each small enough to stay in the processor's cache."""
    if not len(columns):
        return
    step = 1 + CELLS_AT_ONCE // len(columns)
    for start in range(0, len(matrix), step):
        rows = slice(start, start + step)
        block = _columns_of(matrix[rows], columns)
        yield rows, np.ascontiguousarray(block, np.int64 if np.can_cast(block.dtype, np.int64) else np.float64).ravel()


@kernel
def _gather(matrix: Array, columns: Array, chosen: Out) -> None:
    for row in range(len(matrix)):
        for place in range(len(columns)):
            chosen[row, place] = matrix[row, at(columns[place])]


@kernel
def _note_symbols(cells: Array, seen: Out) -> None:
    for first in range(0, len(cells), len(seen)):
        some = cells[first : first + len(seen)]
        for place in range(len(some)):
            cell = some[place]
            digit = np.int32(cell if -9 <= cell <= 9 else 0)
            other = NAN if np.isnan(cell) else NOT_A_DIGIT
            seen[place] |= 1 << (ZERO + digit if digit == cell else other)


@kernel
def _round_between(cells: Array, lowest: Array, highest: Array, codes: Out) -> bool:
    """`nearest`, for digits that follow one another. Returns whether any cell is infinite."""
    infinite = 0
    for first in range(0, len(cells), len(lowest)):
        some, their_codes = cells[first : first + len(lowest)], codes[first : first + len(lowest)]
        for place in range(len(some)):
            cell = float(some[place])
            infinite += abs(cell) == np.inf
            within = cell if cell > lowest[place] else lowest[place]
            within = within if within < highest[place] else highest[place]
            code = np.floor(within) + (within - np.floor(within) > 0.5) - lowest[place]
            their_codes[place] = MISSING if np.isnan(cell) else np.int32(code)
    return infinite > 0
