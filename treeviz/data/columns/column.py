"""One column's cells, seen as spellings, as numbers or as dates.

Where cells repeat, work is done once for each spelling, and otherwise once for each row. Either way the things
worked on are the column's `entries`, and a mask here has one element for each of them.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from treeviz.data.columns.dates import is_date, read_dates, read_serials
from treeviz.data.columns.dictionary import dictionary_of
from treeviz.data.columns.numbers import Cells, Mask, Numbers, Numerals, has_fractions, read_numerals, scatter
from treeviz.data.spelling import MISSING_WORDS
from treeviz.lazy import cached_property

_SAMPLE = 20_000


class Column:
    def __init__(self, name: str, cells: pa.ChunkedArray, missing: tuple[str, ...] | None = None) -> None:
        self.name = name
        self.cells = cells
        self.missing_words = MISSING_WORDS if missing is None else missing
        # A DataFrame's numbers never become text, so they stay exact.
        self._is_text = not pa.types.is_primitive(cells.type)

    def __len__(self) -> int:
        return len(self.cells)

    def text(self, row: int) -> str:
        return str(self.cells[row].as_py()).strip()

    @cached_property
    def _dictionary(self) -> tuple[pa.Array, NDArray[np.integer]]:
        spellings, index = dictionary_of(self.cells)
        if pa.types.is_floating(spellings.type):
            spellings = pc.if_else(pc.is_nan(spellings), None, spellings)
        if spellings.type != pa.large_string():
            spellings = spellings.cast(pa.large_string())
        return spellings.fill_null("") if spellings.null_count else spellings, index

    @property
    def spellings(self) -> pa.Array:
        """The different cells, exactly as written."""
        return self._dictionary[0]

    @cached_property
    def spelling_list(self) -> list[str]:
        return self.spellings.to_pylist()

    @property
    def index(self) -> NDArray[np.integer]:
        """Each row's place in `spellings`."""
        return self._dictionary[1]

    @cached_property
    def counts(self) -> NDArray[np.intp]:
        """How many rows have each spelling."""
        return np.bincount(self.index, minlength=len(self.spellings))

    @cached_property
    def _repeats(self) -> bool:
        return self._is_text and len(self.cells[:_SAMPLE].unique()) < _SAMPLE / 2

    @property
    def entries(self) -> Cells:
        return self.spellings if self._repeats else self.cells

    def by_row(self, values: NDArray[Any]) -> NDArray[Any]:
        """A value for each entry, as a value for each row."""
        return values.take(self.index) if self._repeats else values

    def count(self, mask: Mask) -> int:
        """How many rows a mask covers."""
        if mask.all():
            return len(self)
        return int(self.counts[mask].sum() if self._repeats and mask.any() else np.count_nonzero(mask))

    def first_row(self, mask: Mask) -> int:
        return int(np.argmax(self.by_row(mask)))

    def texts(self, mask: Mask) -> Cells:
        """The entries under a mask, without their padding."""
        chosen = self.entries.filter(mask) if mask.any() else self.entries[:0]
        return pc.utf8_trim_whitespace(chosen.cast(pa.large_string()))

    @cached_property
    def numerals(self) -> Numerals:
        return read_numerals(self.entries, self.missing_words)

    @cached_property
    def present(self) -> int:
        """How many cells are not missing."""
        return self.count(~self.numerals.missing)

    def is_word(self, numbers: Numbers) -> Mask:
        """The entries that are not missing, and yet have no number in this reading of them."""
        return np.isnan(numbers) & ~self.numerals.missing

    @cached_property
    def dates(self) -> dict[str, Numbers]:
        """The entries as dates in each order. Empty if the column has none."""
        is_word = self.is_word(self.numerals.with_point) & np.isnan(self.numerals.values(","))
        if not is_word.any():
            return read_serials(self.name, self.numerals.values(self.decimal or ".")) if self._is_text else {}
        if not any(map(is_date, (words := self.texts(is_word))[:200].to_pylist())):
            return {}
        return {order: scatter(seconds, is_word) for order, seconds in read_dates(words).items()}

    def _read_by(self, readings: Mapping[str, Numbers]) -> dict[str, int]:
        """For each reading that makes numbers of over half the cells, how many."""
        counts = {name: self.count(~np.isnan(numbers)) for name, numbers in readings.items()}
        return {name: count for name, count in counts.items() if count > self.present / 2}

    @cached_property
    def has_dates(self) -> bool:
        return bool(self.dates and self._read_by({"any order": np.fmax.reduce([*self.dates.values()])}))

    @cached_property
    def date_orders(self) -> dict[str, int]:
        """The orders that its dates may be in, with how many cells each reads."""
        return self._read_by(self.dates)

    def allows(self, order: str | None) -> bool:
        return self.date_orders.get(order or "") == max(self.date_orders.values(), default=0)

    @cached_property
    def date_order(self) -> str | None:
        """The order that its own dates prove. Nearly any 31/05/24 could also be year first, which proves nothing."""
        order = _only_best({name: count for name, count in self.date_orders.items() if name != "year-first"})
        if order and self.allows("year-first"):
            spans = {name: np.nanmax(self.dates[name]) - np.nanmin(self.dates[name]) for name in (order, "year-first")}
            return order if spans[order] <= spans["year-first"] else None  # days taken for years spread over decades
        return order

    @cached_property
    def decimal(self) -> str | None:
        """The decimal mark that its own numbers prove."""
        point, comma = self.numerals.with_point, self.numerals.with_comma
        if comma is None:
            return "." if self._is_text and has_fractions(point) else None
        return _only_best(self._read_by({".": point, ",": comma}))


def _only_best(counts: Mapping[str, int]) -> str | None:
    best = [name for name, count in counts.items() if count == max(counts.values())]
    return best[0] if len(best) == 1 else None
