"""Numbers as people write them: 1.5, 1,5, 1 234,50 €, $1,200, 15%."""

from __future__ import annotations

import re
from contextlib import suppress
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from treeviz.data.arrow import from_mask, from_texts, to_numpy
from treeviz.data.spelling import MISSING_WORDS

_GAP = "[ \u00a0\u202f]"
_CURRENCY = "[$€£¥₹₩₽￥]"
_MISSING = from_texts(MISSING_WORDS)
_SAMPLE = 200


def _pattern(decimal: str, thousands: str) -> str:
    grouped = rf"[1-9][0-9]{{0,2}}(?:(?:{thousands}|{_GAP}|['’])[0-9]{{3}})+"
    lakhs = rf"[1-9][0-9]?(?:{thousands}[0-9]{{2}})+{thousands}[0-9]{{3}}"  # India's 12,34,567
    digits = rf"(?:(?:[0-9]+|{grouped}|{lakhs})(?:{decimal}[0-9]*)?|{decimal}[0-9]+)(?:[eE][+-]?[0-9]+)?"
    return rf"^(?:[-+−]?(?:{_CURRENCY}{_GAP}?)?|{_CURRENCY}{_GAP}?[-−]){digits}(?:{_GAP}?(?:%|{_CURRENCY}))?$"


_PATTERNS = {".": _pattern(r"\.", ","), ",": _pattern(",", r"\.")}
_ANY_NUMBER = "|".join(_PATTERNS.values())
_INFINITY = r"^[-+]?(?i:inf|infinity)$"
_NUMERAL = f"{_ANY_NUMBER}|{_INFINITY}"


def is_number(text: str) -> bool:
    return re.match(_ANY_NUMBER, text.strip()) is not None


def is_number_or_infinity(text: str) -> bool:
    """Whether `read_numerals` gives the cell a value."""
    return re.match(_NUMERAL, text.strip()) is not None


def has_fractions(numbers: NDArray[np.float64]) -> bool:
    """Looks at a few first, which mostly settles it."""
    return any(np.any(part > np.floor(part)) for part in (numbers[:_SAMPLE], numbers))


@dataclass(frozen=True, eq=False)
class Numerals:
    """Cells read as numbers. A cell that is missing or a word is NaN."""

    missing: NDArray[np.bool_]
    with_point: NDArray[np.float64]
    with_comma: NDArray[np.float64] | None = None
    """The reading with a decimal comma; None where that cannot apply or cannot differ."""

    def values(self, decimal: str) -> NDArray[np.float64]:
        return self.with_comma if decimal == "," and self.with_comma is not None else self.with_point


def read_numerals(cells: pa.Array | pa.ChunkedArray) -> Numerals:
    """Tries the quickest way first: bare numbers, then those with empty cells, then anything."""
    if (bare := _bare_numbers(cells)) is not None:
        return Numerals(np.isnan(bare), bare)
    filled = to_numpy(pc.binary_length(cells)) > 0
    if not filled.all() and (bare := _bare_numbers(cells.filter(from_mask(filled)))) is not None:
        numbers = _scatter(bare, filled)
        return Numerals(np.isnan(numbers), numbers)
    return _read_untidy(pc.utf8_trim_whitespace(cells))


def _read_untidy(cells: pa.Array | pa.ChunkedArray) -> Numerals:
    missing = to_numpy(pc.is_in(pc.ascii_lower(cells), value_set=_MISSING))
    if (bare := _bare_numbers(cells.filter(from_mask(~missing)))) is not None:
        return Numerals(missing, _scatter(bare, ~missing))
    numeric = to_numpy(pc.match_substring_regex(cells, _NUMERAL))
    numeric = numeric & ~_in_other_currencies(cells, numeric)
    numbers = cells.filter(from_mask(numeric))
    return Numerals(
        missing,
        _scatter(_formatted_numbers(numbers, "."), numeric),
        _scatter(_formatted_numbers(numbers, ","), numeric),
    )


def _in_other_currencies(cells: pa.Array | pa.ChunkedArray, numeric: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """$5 and €5 are not one number, so only the commonest currency counts."""
    other = np.zeros(len(cells), np.bool_)
    if numeric.any() and pc.any(pc.match_substring_regex(cells, _CURRENCY)).as_py():
        marks = [to_numpy(pc.match_substring(cells, sign)) for sign in _CURRENCY[1:-1]]
        other = np.any(sorted(marks, key=np.count_nonzero)[:-1], axis=0)
    return other


def _bare_numbers(cells: pa.Array | pa.ChunkedArray) -> NDArray[np.float64] | None:
    """The fast way, for bare numbers with no doubt about the decimal point. None for anything else."""
    with suppress(pa.ArrowInvalid):
        sample = cells.slice(0, _SAMPLE)
        sample.cast(pa.float64())  # a cast that fails is slow, so let it fail on a few cells
        numbers = to_numpy(cells.cast(pa.float64()))
        shows_point = not pc.all(pc.match_substring_regex(sample, _PATTERNS[","]), min_count=0).as_py()
        if shows_point or not _has_point(cells):
            return numbers
    return None


def _has_point(cells: pa.Array | pa.ChunkedArray) -> bool:
    """Searches the raw buffer, which is quick. A slice shares its buffer, but a wrong yes only costs time."""
    chunks = cells.chunks if isinstance(cells, pa.ChunkedArray) else [cells]
    return any(b"." in characters.to_pybytes() for chunk in chunks if (characters := chunk.buffers()[2]))


def _formatted_numbers(cells: pa.Array | pa.ChunkedArray, decimal: str) -> NDArray[np.float64]:
    valid = pc.match_substring_regex(cells, _PATTERNS[decimal])
    bare = pc.replace_substring(cells.filter(valid), "−", "-")
    bare = pc.replace_substring_regex(bare, f"[^-0-9eE{decimal}]", "")
    bare = pc.replace_substring(bare, decimal, ".")
    numbers = _scatter(to_numpy(bare.cast(pa.float64())), to_numpy(valid))
    numbers[to_numpy(pc.match_substring_regex(cells, _INFINITY))] = np.inf
    return numbers


def _scatter(numbers: NDArray[np.float64], places: NDArray[np.bool_]) -> NDArray[np.float64]:
    """The numbers at the marked places, and NaN elsewhere."""
    spread = np.full(len(places), np.nan)
    spread[places] = numbers
    return spread
