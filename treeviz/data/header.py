"""Whether a row names the columns, by a vote of the columns."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import log
from string import ascii_lowercase

from treeviz.data.dataset import Schema
from treeviz.data.numerals import is_number
from treeviz.data.spelling import Key, Spelling, fold, is_missing

_key = Spelling(is_class=True).key
_LIKE_DATA = 0.03
"""The chance that a column's name looks like one of its values."""


@dataclass(frozen=True)
class Known:
    """What training says to expect of another file."""

    names: frozenset[str] = frozenset()
    values: frozenset[Key | None] = frozenset()
    width: int = 0

    @classmethod
    def of(cls, schema: Schema) -> Known:
        names = schema.columns or (*(attribute.name for attribute in schema.attributes), schema.target)
        values = (*schema.classes, *(value for attribute in schema.attributes for value in attribute.values))
        return cls(frozenset(map(fold, names)), frozenset(map(_key, values)), len(names))

    def has(self, text: str) -> bool:
        return fold(text) in self.names or _key(text) in self.values


def is_header(row: Sequence[str], below: Sequence[Sequence[str]], known: Known) -> bool:
    names = {fold(cell) for cell in row} & known.names
    if 2 * len(names) > min(len(row), len(known.names)):
        return True
    if len(row) > 3 and [cell.strip() for cell in row] == [str(position) for position in range(len(row))]:
        return True  # pandas numbers the columns that have no name
    return _ends_in_a_name(row, below) or header_odds(row, below, known) >= 0


def _ends_in_a_name(row: Sequence[str], below: Sequence[Sequence[str]]) -> bool:
    """Exercises use one set of letters for names and for values, which misleads the vote."""
    names = [fold(cell) for cell in row]
    is_usual = names[-1] in ("class", "label", "target") or (
        len(row) > 2 and names == list(ascii_lowercase[: len(row)])
    )
    return is_usual and all(fold(other[-1]) != names[-1] for other in below)


def header_odds(row: Sequence[str], below: Sequence[Sequence[str]], known: Known) -> float:
    """The log odds that a row is a header and not one more example."""
    others = [other for other in below if other != row]
    if len(others) >= 0.85 * len(below):  # a few copies may be the header again, where files were joined
        below = others
    return sum(
        _vote(cell, [other[place] for other in below if place < len(other)], known) for place, cell in enumerate(row)
    )


def _vote(cell: str, column: Sequence[str], known: Known) -> float:
    if is_missing(cell):
        return log(_LIKE_DATA) if cell.strip() == "?" else 0.0
    texts = Counter(column)
    counts: Counter[Key] = Counter()
    for text, count in texts.items():
        if (key := _key(text)) is not None:
            counts[key] += count
    rows = counts.total()
    if is_number(cell):
        return _number_vote(cell, [text for text in texts if is_number(text)])
    if _key(cell) in counts or _key(cell) in known.values:
        return log(_LIKE_DATA)
    if rows and all(is_number(text) or is_missing(text) for text in texts):
        return -2 * log(_LIKE_DATA)
    if _shape(cell) != cell and _shape(cell) in map(_shape, texts):
        return -1.0  # D1 above D2, or a date above dates
    # Good and Turing: an example holds a new value about as often as values occur just once.
    once = sum(count == 1 for count in counts.values())
    return -log((once + 0.5) / (rows + 1))


def _number_vote(cell: str, numbers: Sequence[str]) -> float:
    """A number is seldom a name, but a year may be, above numbers that are nothing like it."""
    is_year = re.fullmatch(r"(19|20)[0-9]{2}", cell.strip()) is not None
    is_alone = bool(numbers) and not any(re.fullmatch(r"[0-9]{4}", text.strip()) for text in numbers)
    return 0.0 if is_year and is_alone else log(_LIKE_DATA)


def _shape(text: str) -> str:
    return "".join("9" if letter.isdigit() else letter for letter in text)
