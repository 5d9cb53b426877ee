"""The reader's rule for kinds, on a matrix of numbers: a column of a few single digits is categorical."""

from collections.abc import Iterator, Sequence

import numpy as np

from treeviz.data.dataset import MISSING, UNSEEN
from treeviz.learn.compiled import Array, Out, kernel

MOST_CODES = 5
# A cell's symbol is its digit + 9, or one of these two.
GAP, OTHER = 19, 20
GLANCE = 32
CELLS_AT_ONCE = 2**16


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
