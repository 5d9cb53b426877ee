"""Whether a line of cells names the columns below it, or is one more row."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from math import inf, log
from string import ascii_lowercase

from treeviz.data.columns.numbers import is_number
from treeviz.data.dataset import Schema
from treeviz.data.spelling import Key, Spelling, fold, is_missing
from treeviz.lazy import cached_property

Cells = Sequence[str]

_value_key = lru_cache(maxsize=10_000)(Spelling(is_class=True).key)
_NAME_LIKE_A_VALUE = log(0.03)
"""The log of the chance that a column's name looks like one of its values."""
_ONE_MORE_EQUAL_STEP = log(0.2)


@dataclass(frozen=True)
class Expected:
    """What the training file leads us to expect in another. Nothing, for that file itself."""

    schema: Schema | None = None

    @cached_property
    def names(self) -> set[str]:
        return set(map(fold, self.schema.columns or self.schema.names)) if self.schema else set()

    @cached_property
    def _values(self) -> list[str]:
        schema = self.schema
        return [*schema.classes, *(value for each in schema.attributes for value in each.values)] if schema else []

    @cached_property
    def keys(self) -> set[Key | None]:
        return set(map(_value_key, self._values))

    @property
    def words(self) -> list[str]:
        """Some names and values that tell encodings apart."""
        texts = [*self.schema.names, *self._values] if self.schema else []
        return [text for text in texts if not text.isascii()][:30]

    def has(self, text: str) -> bool:
        return fold(text) in self.names or _value_key(text) in self.keys


def header_odds(row: Cells, below: Sequence[Cells], expected: Expected) -> float:
    """The log odds that a line is a header and not one more example."""
    if len({fold(cell) for cell in row} & expected.names) > min(len(row), len(expected.names)) / 2:
        return inf
    others = [other for other in below if other != row]
    if len(others) >= 0.85 * len(below):  # a few copies may be the header again, where files were joined
        below = others
    numbers = [cell for cell in row if is_number(cell)]
    odds = 0.0
    if rises_evenly := _rise_evenly(numbers):  # then they are one surprise, and each further step tells against a row
        odds = _NAME_LIKE_A_VALUE - (len(numbers) - 2) * _ONE_MORE_EQUAL_STEP
    for place, cell in enumerate(row):
        if not (rises_evenly and cell in numbers):
            odds += _cell_odds(cell, [other[place] for other in below if place < len(other)], expected)
    return odds


def is_header(row: Cells, below: Sequence[Cells], expected: Expected) -> bool:
    numbers = list(map(str, range(len(row))))
    is_numbered_by_pandas = len(row) > 3 and [cell.strip() for cell in row] in (numbers, ["", *numbers[:-1]])
    return is_numbered_by_pandas or _ends_in_a_name(row, below) or header_odds(row, below, expected) >= 0


def recurs(row: Cells, below: Sequence[Cells]) -> bool:
    """Whether another line has one of its cells in the same column, as nearly every row's class does."""
    pairs = (pair for other in below if other != row for pair in zip(row, other, strict=False))
    return any(ours == theirs and ours.strip() for ours, theirs in pairs)


def _ends_in_a_name(row: Cells, below: Sequence[Cells]) -> bool:
    """Such as `class`, or the end of a, b, c. Exercises use the same letters as values, which misleads the odds."""
    names = [fold(cell) for cell in row]
    is_alphabet = len(row) > 2 and names == list(ascii_lowercase[: len(row)])
    is_usual_name = is_alphabet or names[-1] in ("class", "label", "target")
    return is_usual_name and all(fold(other[-1]) != names[-1] for other in below)


def _rise_evenly(numbers: Cells) -> bool:
    """As names may: questions 1 to 9, or the years 2019 to 2021."""
    if len(numbers) < 3 or not all(re.fullmatch(r"\s*[0-9]{1,6}\s*", cell) for cell in numbers):
        return False
    steps = {int(following) - int(cell) for cell, following in pairwise(numbers)}
    return len(steps) == 1 and min(steps) > 0


def _cell_odds(cell: str, column: Cells, expected: Expected) -> float:
    """The log odds that a cell is the name of the column below it and not one more value."""
    if is_missing(cell):
        return _NAME_LIKE_A_VALUE if cell.strip() == "?" else 0.0
    texts = set(column)
    if is_number(cell):  # seldom a name, but a year may be, above numbers that are nothing like it
        is_year = re.fullmatch(r"(19|20)[0-9]{2}", cell.strip())
        return 0.0 if is_year and texts and "9999" not in map(_digit_pattern, texts) else _NAME_LIKE_A_VALUE
    are_numbers = any(map(is_number, texts)) and all(is_number(text) or is_missing(text) for text in texts)
    counts = Counter(filter(None, map(_value_key, () if are_numbers else column)))
    if _value_key(cell) in counts or _value_key(cell) in expected.keys:
        return _NAME_LIKE_A_VALUE
    if are_numbers:
        return -2 * _NAME_LIKE_A_VALUE
    if "9" in _digit_pattern(cell) and _digit_pattern(cell) in map(_digit_pattern, texts):
        return -1.0  # D1 above D2, or a date above dates
    # The Good-Turing estimate: the chance that a row holds a new value is the share of rows whose value occurs once.
    once = sum(count == 1 for count in counts.values())
    return -log((once + 0.5) / (counts.total() + 1))


def _digit_pattern(text: str) -> str:
    return re.sub(r"\d", "9", text.strip())
