"""An order of the training rows that only their cells decide. The hold-out and the folds are drawn from it.

Every column of the file counts, used or not. Each cell becomes a key that is the same however the cell was saved,
and whichever kind its column has:

    1.5   1,50   " 1.5"     the bits of the number, or of a date's seconds
    Red   RED    "red "     BLANK + the word's rank in its column
    ?     NA     ""         BLANK
"""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from treeviz import progress
from treeviz.data.columns.column import Column
from treeviz.data.columns.numbers import Cells, Numbers
from treeviz.data.dataset import Dataset, add_to_hashes
from treeviz.data.spelling import are_two_letter_codes, fold

Keys = NDArray[np.uint64]

_BLANK = np.uint64(0x7FF8 << 48)
"""Read as a float, this and every key above it is a NaN, so no number has such a key."""
_BATCH = 50_000


def order_by_cells(dataset: Dataset) -> NDArray[np.intp]:
    rows, schema = dataset.train, dataset.schema
    names = [name for name in schema.columns or schema.names if name != schema.target]
    hashes = np.zeros(len(rows), np.uint64)
    add_to_hashes(hashes, rows.labels)

    def add_column(name: str) -> None:
        keys = _keys(dataset, name)
        if np.any(keys != keys[:1]):  # a constant column tells no rows apart, so adding one changes nothing
            add_to_hashes(hashes, keys)

    progress.each(add_column, names)
    order = np.argsort(hashes)
    all_differ = np.all(np.diff(hashes[order]))
    # Rows with equal keys are nearly always copies, but $5 and 5 are one number and two categories.
    return order if all_differ else np.lexsort((rows.fingerprints(), hashes))


def _keys(dataset: Dataset, name: str) -> Keys:
    rows, schema, decisions = dataset.train, dataset.schema, dataset.decisions
    place = schema.names.index(name) if name in schema.names else None
    if place is not None and schema.attributes[place].kind == "numeric":
        return _number_keys(rows.values(schema, place))  # the same keys, without parsing the cells again
    if decisions is None:  # the rows came from no table, so they have only their attributes
        assert place is not None
        cells = pa.chunked_array([[*schema.attributes[place].values, ""]])  # the code MISSING picks the last
        return _cell_keys(Column("", cells, schema.missing), ".", None)[rows.values(schema, place)]
    decision = decisions.columns[schema.columns.index(name)]
    cells = decisions.files[0].table.cells[name]
    chosen = cells if len(cells) == len(rows) else cells.take(rows.positions)
    return _cell_keys(Column(name, chosen, schema.missing), decision.decimal, decision.dates)


def _number_keys(numbers: Numbers) -> Keys:
    keys = (numbers + 0.0).view(np.uint64)  # adding 0 makes -0 and 0 one number
    keys[np.isnan(numbers)] = _BLANK
    return keys


def _cell_keys(column: Column, decimal: str, order: str | None) -> Keys:
    numbers = column.numerals.values(decimal)
    # Among words, 1.5 is text to a spreadsheet and keeps its point in a file of commas, so either mark counts.
    numbers = np.where(np.isnan(numbers), column.numerals.values("." if decimal == "," else ","), numbers)
    if column.has_dates:
        numbers = column.dates[order or next(iter(column.date_orders or column.dates))]
    keys = _number_keys(numbers)
    if (is_word := column.is_word(numbers)).any():
        keys[is_word] += _ranks(column.texts(is_word), has_no_numbers=bool(np.isnan(numbers).all()))
    return column.by_row(keys)


def _ranks(words: Cells, has_no_numbers: bool) -> Keys:
    """Each word's place in sorted order, from 1, shared by all its spellings."""
    words = words.combine_chunks() if isinstance(words, pa.ChunkedArray) else words
    if not (has_no_numbers and _case_tells_apart(words)):
        starts = range(0, len(words), _BATCH)
        words = pa.concat_arrays(progress.each(lambda start: _folded(words.slice(start, _BATCH)), starts))
    return np.asarray(pc.rank(words, tiebreaker="dense"))


def _case_tells_apart(words: pa.Array) -> bool:
    """As in AA, Aa and aa. A column with just NY and LA is the same column in lower case."""
    if pc.max(pc.binary_length(words)).as_py() != 2:
        return False
    codes = words.unique().to_pylist()
    return are_two_letter_codes(codes) and len(set(map(fold, codes))) < len(codes)


def _folded(words: pa.Array) -> pa.Array:
    """`fold` for each word. Most are ASCII with single spaces, which pyarrow does many times faster."""
    is_unusual = pc.match_substring_regex(words, "[^ -~]|  ")
    unusual = pa.array(map(fold, words.filter(is_unusual).to_pylist()), words.type)
    return pc.replace_with_mask(pc.ascii_lower(words), is_unusual, unusual)
