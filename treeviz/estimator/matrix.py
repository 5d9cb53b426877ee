"""Encode a matrix of numbers without going through text. The rule for kinds is the reader's."""

from collections.abc import Iterator, Sequence

import numpy as np

from treeviz.data.dataset import MISSING, UNSEEN, Attribute, Schema
from treeviz.learn.compiled import Array, Out, kernel

MOST_CODES = 5
# A cell's symbol is its digit + 9, or one of these two.
GAP, OTHER = 19, 20
GLANCE = 32
CELLS_AT_ONCE = 2**16


def learn_attributes(matrix: Array, names: Sequence[str]) -> tuple[tuple[Attribute, ...], Array]:
    """Each column's kind and values, and the codes of the categorical ones."""
    # The first rows rule out most numeric columns, which then need no pass at all.
    columns = np.flatnonzero(_is_categorical(_symbols(matrix[:GLANCE], np.arange(len(names)))[1]))
    symbols, seen = _symbols(matrix, columns)
    kept = _is_categorical(seen)
    values = {column: _digits(bits) for column, bits in zip(columns[kept].tolist(), seen[kept].tolist(), strict=True)}
    attributes = tuple(
        Attribute(name, "categorical", values[column]) if column in values else Attribute(name, "numeric")
        for column, name in enumerate(names)
    )
    return attributes, _as_codes(symbols if kept.all() else np.ascontiguousarray(symbols[:, kept]), attributes)


def codes_of(matrix: Array, schema: Schema) -> Array:
    return _as_codes(_symbols(matrix, _columns(schema, "categorical"))[0], schema.attributes)


def numbers_of(matrix: Array, schema: Schema) -> Array:
    columns = _columns(schema, "numeric")
    return np.asarray(matrix if len(columns) == matrix.shape[1] else matrix.take(columns, axis=1), np.float64)


def _columns(schema: Schema, kind: str) -> Array:
    return np.flatnonzero([attribute.kind == kind for attribute in schema.attributes])


def _is_categorical(seen: Array) -> Array:
    return (seen < 1 << OTHER) & (np.bitwise_count(seen & (1 << GAP) - 1) <= MOST_CODES)


def _digits(bits: int) -> tuple[str, ...]:
    return tuple(str(symbol - 9) for symbol in range(GAP) if bits >> symbol & 1)


def _symbols(matrix: Array, columns: Array) -> tuple[Array, Array]:
    """Each cell's symbol, and for each column a bit per symbol that it holds."""
    symbols, seen = np.empty((len(matrix), len(columns)), np.int16), np.zeros(len(columns), np.int64)
    for block in _blocks(matrix) if len(columns) else ():
        _find_symbols(np.asarray(matrix[block], np.float64), columns, symbols[block], seen)
    return symbols, seen


def _blocks(matrix: Array) -> Iterator[slice]:
    """Stretches of rows, small enough that converting them to floats stays in the processor's cache."""
    rows = 1 + CELLS_AT_ONCE // matrix.shape[1]
    return (slice(start, start + rows) for start in range(0, len(matrix), rows))


def _as_codes(symbols: Array, attributes: Sequence[Attribute]) -> Array:
    categorical = [attribute for attribute in attributes if attribute.kind == "categorical"]
    if categorical:
        table = [[UNSEEN] * GAP + [MISSING, UNSEEN] for _ in categorical]
        for line, attribute in zip(table, categorical, strict=True):
            for code, value in enumerate(attribute.values):
                line[int(value) + 9] = code
        _look_up(np.array(table, np.int16), symbols)
    return symbols


@kernel
def _find_symbols(matrix: Array, columns: Array, symbols: Out, seen: Out) -> None:
    for row in range(len(matrix)):
        for slot in range(len(columns)):
            cell = matrix[row, np.uint64(columns[slot])]
            symbol = int(cell) + 9 if abs(cell) <= 9 and cell == np.floor(cell) else GAP if np.isnan(cell) else OTHER
            symbols[row, slot] = symbol
            seen[slot] |= 1 << symbol


@kernel
def _look_up(table: Array, symbols: Out) -> None:
    for row in range(len(symbols)):
        for slot in range(symbols.shape[1]):
            symbols[row, slot] = table[slot, np.uint64(symbols[row, slot])]
