"""One column's cells, seen as numbers or as spellings.

Where cells repeat, work is done once for each spelling, and otherwise once for each row. Either way the things
worked on are the column's `entries`, and a mask here has one element for each of them.
"""

from __future__ import annotations

from collections.abc import Callable, Collection
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Any, TypeVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from treeviz import progress
from treeviz.data.arrow import from_mask, from_texts, single_bytes, to_numpy
from treeviz.data.columns.numbers import Numerals, has_fractions, read_numerals
from treeviz.lazy import cached_property

Item = TypeVar("Item")
Result = TypeVar("Result")

_SAMPLE = 2000
_FEWEST_ROWS_FOR_THREADS = 50_000
_MOST_THREADS = 4
_SECONDS_BETWEEN_REPORTS = 0.1


class Column:
    def __init__(self, name: str, cells: pa.ChunkedArray) -> None:
        self.name = name
        self.cells = cells
        # A DataFrame's numbers never become text, so they stay exact.
        self._is_text = pa.types.is_string(cells.type) or pa.types.is_large_string(cells.type)

    def __len__(self) -> int:
        return len(self.cells)

    def text(self, row: int) -> str:
        return str(self.cells[row].as_py()).strip()

    @cached_property
    def _dictionary(self) -> tuple[pa.Array, NDArray[np.unsignedinteger]]:
        if (characters := single_bytes(self.cells)) is not None:  # a byte can be looked up without hashing
            content = characters.tobytes()
            used = bytes(byte for byte in range(128) if byte in content)
            places = content.translate(bytes.maketrans(used, bytes(range(len(used)))))
            return from_texts(used.decode()), np.frombuffer(places, np.uint8)
        chunks = self.cells.dictionary_encode().chunks
        spellings = chunks[-1].dictionary.cast(pa.large_string())
        indices = [to_numpy(chunk.indices) for chunk in chunks]
        return spellings, np.concatenate(indices, dtype=np.min_scalar_type(len(spellings)), casting="unsafe")

    @property
    def spellings(self) -> pa.Array:
        """The different cells, exactly as written."""
        return self._dictionary[0]

    @property
    def index(self) -> NDArray[np.unsignedinteger]:
        """Each row's place in `spellings`."""
        return self._dictionary[1]

    @cached_property
    def counts(self) -> NDArray[np.intp]:
        """How many rows have each spelling."""
        return np.bincount(self.index, minlength=len(self.spellings))

    @cached_property
    def _repeats(self) -> bool:
        return self._is_text and len(self.cells.slice(0, _SAMPLE).unique()) < _SAMPLE / 2

    @property
    def entries(self) -> pa.Array | pa.ChunkedArray:
        return self.spellings if self._repeats else self.cells

    def by_row(self, values: NDArray[Any]) -> NDArray[Any]:
        """A value for each entry, as a value for each row."""
        return values[self.index] if self._repeats else values

    @cached_property
    def numerals(self) -> Numerals:
        """The entries, read as numbers."""
        if self._is_text:
            return read_numerals(self.entries)
        numbers = to_numpy(self.cells).astype(np.float64, copy=False)
        return Numerals(np.isnan(numbers), numbers)

    def count(self, mask: NDArray[np.bool_]) -> int:
        """How many rows a mask covers."""
        if mask.all():
            return len(self)
        if self._repeats and mask.any():
            return int(self.counts[mask].sum())
        return int(np.count_nonzero(mask))

    def first_row(self, mask: NDArray[np.bool_]) -> int:
        return int(np.argmax(self.by_row(mask)))

    def distinct_texts(self, mask: NDArray[np.bool_]) -> pa.Array:
        """The different texts under a mask, whatever their case and padding."""
        if not mask.any():
            return from_texts([])
        texts = self.entries.filter(from_mask(mask))
        return pc.utf8_lower(pc.utf8_trim_whitespace(texts.cast(pa.large_string()))).unique()

    def numbers(self, decimal: str) -> NDArray[np.float64]:
        """Each row's number, or NaN."""
        return self.by_row(self.numerals.values(decimal))

    def is_word(self, decimal: str) -> NDArray[np.bool_]:
        """The entries that are neither numbers nor missing."""
        return np.isnan(self.numerals.values(decimal)) & ~self.numerals.missing

    @cached_property
    def present(self) -> int:
        """How many cells are not missing."""
        return self.count(~self.numerals.missing)

    @cached_property
    def decimal(self) -> str | None:
        """The decimal mark that this column's own numbers prove, if any."""
        point, comma = self.numerals.with_point, self.numerals.with_comma
        if comma is None:
            return "." if self._is_text and has_fractions(point) else None
        with_point, with_comma = self.count(~np.isnan(point)), self.count(~np.isnan(comma))
        if with_point == with_comma or max(with_point, with_comma) <= self.present / 2:
            return None
        return "." if with_point > with_comma else ","

    def is_ambiguous(self) -> NDArray[np.bool_]:
        """The entries, such as 1,234, that either decimal mark reads, but differently."""
        point, comma = self.numerals.values("."), self.numerals.values(",")
        return (point < comma) | (point > comma)


def for_each(work: Callable[[Item], Result], items: Collection[Item], rows: int) -> list[Result]:
    """On threads if there are many rows. Results come in order, so the first item that fails raises."""
    if rows < _FEWEST_ROWS_FOR_THREADS:
        return progress.each(work, items)
    pool = ThreadPoolExecutor(min(pa.cpu_count(), _MOST_THREADS))
    try:
        results: list[Result] = []
        for future in [pool.submit(work, item) for item in items]:
            progress.report(len(results) / len(items))
            while wait([future], _SECONDS_BETWEEN_REPORTS).not_done:
                progress.report(len(results) / len(items))
            results.append(future.result())
        return results
    finally:
        # After Ctrl-C or a watcher's stop, nobody wants the columns that are under way.
        pool.shutdown(wait=False, cancel_futures=True)
