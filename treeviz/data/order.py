"""An order of the training rows that only their cells decide. The hold-out and the folds are drawn from it.

Every column of the file counts, used or not. Each cell becomes a key that is the same however the cell was saved,
and whichever kind its column has:

    1.5   1,50   " 1.5"     the bits of the number
    Red   RED    "red "     BLANK + the word's rank in its column
    ?     NA     ""         BLANK
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from treeviz import progress
from treeviz.data.arrow import from_mask, from_texts, to_numpy
from treeviz.data.columns.column import Column
from treeviz.data.dataset import Dataset, add_to_hashes
from treeviz.data.spelling import are_two_letter_codes, fold

Keys = NDArray[np.uint64]

_BLANK = np.uint64(0x7FF8 << 48)
"""Read as a float, this and every key above it is a NaN, so no number has such a key."""
_BATCH = 50_000


def order_by_cells(dataset: Dataset) -> NDArray[np.intp]:
    rows = dataset.train
    key_makers = list(_key_makers(dataset))
    hashes = np.zeros(len(rows), np.uint64)
    add_to_hashes(hashes, rows.labels)
    for number, make_keys in enumerate(key_makers):
        with progress.part(number, of=len(key_makers)):
            keys = make_keys()
        if np.any(keys != keys[:1]):  # a constant column tells no rows apart, so adding one changes nothing
            add_to_hashes(hashes, keys)
    order = np.argsort(hashes)
    all_differ = np.all(np.diff(hashes[order]))
    if all_differ:
        return order
    # Rows with equal keys are nearly always copies, but $5 and 5 are one number and two categories.
    return np.lexsort((rows.fingerprints(), hashes))


def _key_makers(dataset: Dataset) -> Iterator[Callable[[], Keys]]:
    """For each column but the target, a function that makes its keys. All the keys at once would fill memory."""
    schema = dataset.schema
    rows = dataset.train
    used = {}
    for attribute, slot in zip(schema.attributes, schema.slots, strict=True):
        if attribute.kind == "numeric":
            used[attribute.name] = partial(_number_keys, rows.numbers[:, slot])
        else:
            used[attribute.name] = partial(_category_keys, attribute.values, rows.codes[:, slot])
    if dataset.decisions is None:  # the rows came from no table, so these are all their columns
        yield from used.values()
        return
    table = dataset.decisions.files[0].table
    chosen = np.zeros(len(table), np.bool_)
    chosen[rows.positions] = True
    for decision, cells in zip(dataset.decisions.columns, table.cells.columns, strict=True):
        if decision.role == "attribute" and decision.kind == "numeric":
            yield used[decision.name]  # the same keys, without parsing the cells again
        elif decision.role != "target":
            yield partial(_chosen_keys, cells, chosen, decision.decimal)


def _number_keys(numbers: NDArray[np.float64]) -> Keys:
    keys = (numbers + 0.0).view(np.uint64)  # adding 0 makes -0 and 0 one number
    keys[np.isnan(numbers)] = _BLANK
    return keys


def _category_keys(values: tuple[str, ...], codes: NDArray[np.int16]) -> Keys:
    cells = pa.chunked_array([from_texts([*values, ""])])  # the code MISSING picks the last
    return _cell_keys(Column("", cells), ".")[codes]


def _chosen_keys(cells: pa.ChunkedArray, chosen: NDArray[np.bool_], decimal: str) -> Keys:
    return _cell_keys(Column("", cells if chosen.all() else cells.filter(from_mask(chosen))), decimal)


def _cell_keys(column: Column, decimal: str) -> Keys:
    numbers = column.numerals.values(decimal)
    # Among words, 1.5 is text to a spreadsheet and keeps its point in a file of commas, so either mark counts.
    numbers = np.where(np.isnan(numbers), column.numerals.values("." if decimal == "," else ","), numbers)
    keys = _number_keys(numbers)
    is_word = np.isnan(numbers) & ~column.numerals.missing
    if is_word.any():
        words = column.entries.filter(from_mask(is_word))
        keys[is_word] += _ranks(words, has_no_numbers=bool(np.isnan(numbers).all()))
    return column.by_row(keys)


def _ranks(words: pa.Array | pa.ChunkedArray, has_no_numbers: bool) -> Keys:
    """Each word's place in sorted order, from 1, shared by all its spellings."""
    words = pc.utf8_trim_whitespace(words.cast(pa.large_string()))
    if isinstance(words, pa.ChunkedArray):
        words = words.combine_chunks()
    if not (has_no_numbers and _case_tells_apart(words)):
        starts = range(0, len(words), _BATCH)
        words = pa.concat_arrays(progress.each(lambda start: _folded(words.slice(start, _BATCH)), starts))
    return to_numpy(pc.rank(words, tiebreaker="dense"))


def _case_tells_apart(words: pa.Array) -> bool:
    """As in AA, Aa and aa. A column with just NY and LA is the same column in lower case."""
    if pc.max(pc.binary_length(words)).as_py() != 2:
        return False
    codes = words.unique().to_pylist()
    return are_two_letter_codes(codes) and len(set(map(fold, codes))) < len(codes)


def _folded(words: pa.Array) -> pa.Array:
    """`fold` for each word. Most are ASCII with single spaces, which pyarrow does many times faster."""
    is_unusual = pc.match_substring_regex(words, "[^ -~]|  ")
    unusual = from_texts(map(fold, words.filter(is_unusual).to_pylist()))
    return pc.replace_with_mask(pc.ascii_lower(words), is_unusual, unusual.cast(words.type))
