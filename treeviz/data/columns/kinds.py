"""What a training column's values say that it is: numbers, dates, categories or the names of rows."""

import re
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from treeviz.data.columns.column import Column
from treeviz.data.columns.numbers import Mask, has_fractions
from treeviz.data.dataset import Kind
from treeviz.data.problems import MAX_CLASSES
from treeviz.lazy import cached_property

_IDENTIFIER_NAME = re.compile(
    r"(?i:(.*[ _.-])?(id|no\.?|nr\.?|name)|id[ _].*|#|index|idx|row|number|serial|ticket|example|instance)"
    r"|.*[a-z](Id|ID|Name)|.*(编号|序号|学号|姓名|編號|番号)"
)
_DIGITS = r"[-+]?[0-9][0-9.,]* ?"
_WITH_UNIT = re.compile(rf"{_DIGITS}((?:[^\W\d]|°)[^\s\\]{{0,7}})")
_PANDAS_INDEX = "Unnamed: 0"

MOST_CODES = 5


def are_codes(distinct: Any, are_single_digits: Any) -> Any:
    """Whether a column's numbers stand for categories, as 0 and 1 do. Given arrays, it judges many columns at once."""
    return are_single_digits & (distinct <= MOST_CODES)


@dataclass(frozen=True)
class NumberSummary:
    distinct: int = 0
    lowest: float = 0
    highest: float = 0
    are_whole: bool = True

    @property
    def are_single_digits(self) -> bool:
        return self.are_whole and -9 <= self.lowest <= self.highest <= 9


@dataclass(frozen=True, eq=False)
class Profile:
    """The counts that a column is judged by, each worked out when it is first needed."""

    column: Column
    decimal: str
    declared: Kind | None

    @cached_property
    def numbers(self) -> NumberSummary:
        values = np.sort(self.column.numerals.values(self.decimal))
        values = values[: np.searchsorted(values, np.nan)]  # NaNs sort last
        if not len(values):
            return NumberSummary()
        distinct = 1 + int(np.count_nonzero(values[1:] != values[:-1]))
        return NumberSummary(distinct, float(values[0]), float(values[-1]), not has_fractions(values))

    @cached_property
    def words(self) -> pa.Array:
        """The different cells that are not numbers."""
        return pc.utf8_lower(self.column.texts(self._is_word)).unique()

    @cached_property
    def _is_word(self) -> Mask:
        return self.column.is_word(self.column.numerals.values(self.decimal))

    @property
    def distinct(self) -> int:
        return self.numbers.distinct + len(self.words)

    @cached_property
    def kind(self) -> Kind:
        """Numeric also where a few stray words are among the numbers, so that they get reported."""
        if self.declared or self.column.has_dates:
            return self.declared or "numeric"
        has_many_numbers = self._has_many_numbers()
        if not has_many_numbers and are_codes(self.numbers.distinct, self.numbers.are_single_digits):
            return "categorical"
        rows = self.column.present
        word_rows = self.column.count(self._is_word)
        if has_many_numbers:
            words_are_strays = len(self.words) <= 3 or word_rows <= rows / 10
        else:
            words_are_strays = word_rows <= max(1, rows / 100)
        return "numeric" if words_are_strays and word_rows < rows / 2 else "categorical"

    @property
    def is_date(self) -> bool:
        """Counts of days stay plain numbers if they were declared to be."""
        is_declared_plain = self.declared == "numeric" and self.numbers.distinct > 0
        return self.kind == "numeric" and self.column.has_dates and not is_declared_plain

    def _has_many_numbers(self) -> bool:
        """Too many to be codes. The first cells mostly show it, which spares sorting them all."""
        first = self.column.numerals.values(self.decimal)[:100]
        return len(set(first[~np.isnan(first)].tolist())) > MOST_CODES or self.numbers.distinct > MOST_CODES

    def unit(self) -> str | None:
        """The unit, where many different cells are all a number and one unit, such as 39.1 mm."""
        if self.declared or self.column.has_dates or len(self.words) <= 10:
            return None
        found = _WITH_UNIT.fullmatch(self.words[0].as_py())
        if not found:
            return None
        alike = pc.match_substring_regex(self.words, rf"^{_DIGITS}\Q{found[1]}\E$")
        return found[1] if pc.all(alike).as_py() else None

    def is_measurement(self) -> bool:
        """Digits and grades can be classes; prices and ages cannot."""
        if self.kind == "categorical" or (len(self.words) and not self.column.has_dates):
            return False
        count = self.distinct
        mostly_differ = count > self.column.present / 2
        if self.numbers.are_whole:
            return count > 30 or (count > 5 and mostly_differ)
        return count > 10 or (count > 2 and mostly_differ)

    def why_it_names_rows(self, is_first: bool = False, is_unnamed: bool = False) -> str | None:
        """None unless the column only names rows. The order of the rows plays no part."""
        rows = self.column.present
        is_text = self.kind == "categorical" and len(self.words) > 0
        has_identifier_name = bool(_IDENTIFIER_NAME.fullmatch(self.column.name))
        may_be_row_numbers = (is_first or has_identifier_name) and not self.column.has_dates and self._are_whole
        if rows < 2 or not (is_text or may_be_row_numbers):
            return None
        all_differ = self.distinct == rows
        if is_first and all_differ and (is_unnamed or self.column.name == _PANDAS_INDEX):
            return "it is an index with no name"
        if has_identifier_name and rows > 2 and self.distinct >= 0.9 * rows:
            return "it identifies the rows"
        if not is_text:
            return "it numbers the rows" if is_first and all_differ and self._counts_up() else None
        if all_differ and (rows >= 8 or self._is_word_and_number()):
            return "every row has a different value"
        if self.distinct > 30 and self.distinct >= 0.6 * rows:
            return "most rows have a value of their own"
        return None

    @property
    def _are_whole(self) -> bool:
        return not has_fractions(self.column.numerals.values(self.decimal))

    def may_name_classes(self) -> bool:
        """A table of animals or diseases has one row a class, so words may be classes even if they all differ."""
        is_called_an_identifier = (
            _IDENTIFIER_NAME.fullmatch(self.column.name) and "name" not in self.column.name.lower()
        )
        is_words = self.kind == "categorical" and 0 < len(self.words) <= MAX_CLASSES
        return is_words and not is_called_an_identifier and not self._is_word_and_number()

    def _counts_up(self) -> bool:
        """1, 2, 3…, or a part of such a count. A short run that starts higher may be ages or years."""
        count = self.numbers.distinct
        lowest = self.numbers.lowest
        span = self.numbers.highest - lowest + 1
        if span == count:
            return count >= 20 or (count > 2 and lowest in (0, 1))
        return span <= 2 * count and (count >= 50 or (count >= 10 and 0 <= lowest <= 3))

    def _is_word_and_number(self) -> bool:
        """Three or more rows, each with the same word and a number, as in D1, D2, D3."""
        if len(self.column) < 3 or self.column.present < len(self.column):
            return False
        stems = pc.replace_substring_regex(self.words, "[0-9]+$", "")
        return len(self.words) == self.distinct and len(stems.unique()) == 1
