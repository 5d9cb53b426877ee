"""Numbers as people write them: 1.5, 1,5, 1 234,50 €, $1,200, 15%."""

import re
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from treeviz.data.spelling import TRUTHS

Cells: TypeAlias = pa.Array | pa.ChunkedArray
Numbers = NDArray[np.float64]
Mask = NDArray[np.bool_]

_GAP = "[ \u00a0\u202f]"
_CURRENCY = "[$€£¥₹₩₽￥]"
_SAMPLE = 200


def _pattern(decimal: str, thousands: str) -> str:
    grouped = rf"[1-9][0-9]{{0,2}}(?:(?:{thousands}|{_GAP}|['’])[0-9]{{3}})+"
    lakhs = rf"[1-9][0-9]?(?:{thousands}[0-9]{{2}})+{thousands}[0-9]{{3}}"  # India's 12,34,567
    digits = rf"(?:(?:[0-9]+|{grouped}|{lakhs})(?:{decimal}[0-9]*)?|{decimal}[0-9]+)(?:[eE][+-]?[0-9]+)?"
    return rf"^(?:[-+−]?(?:{_CURRENCY}{_GAP}?)?|{_CURRENCY}{_GAP}?[-−]){digits}(?:{_GAP}?(?:%|{_CURRENCY}))?$"


_PATTERNS = {".": _pattern(r"\.", ","), ",": _pattern(",", r"\.")}
_ANY_NUMBER = "|".join(_PATTERNS.values())
_PLAIN = re.compile(r"[-+]?[0-9]*[.,]?[0-9]+([eE][-+]?[0-9]+)?")
_NUMBER = re.compile(_ANY_NUMBER)
NUMBER_WORDS = {sign + word: np.inf for sign in ("", "+", "-") for word in ("inf", "infinity")}
NUMBER_WORDS |= {word: float(digit) for word, digit in TRUTHS.items()}


def is_number(text: str) -> bool:
    return _NUMBER.match(text.strip()) is not None


def has_fractions(numbers: Numbers) -> bool:
    """Looks at a few first, which mostly settles it."""
    return any(np.any(part > np.floor(part)) for part in (numbers[:_SAMPLE], numbers))


@dataclass(frozen=True, eq=False)
class Numerals:
    """Cells read as numbers. A cell that is missing or a word is NaN."""

    missing: Mask
    with_point: Numbers
    with_comma: Numbers | None = None
    """The reading with a decimal comma; None where that cannot apply or cannot differ."""
    is_percent: Mask | bool = False

    def values(self, decimal: str) -> Numbers:
        return self.with_comma if decimal == "," and self.with_comma is not None else self.with_point


def read_numerals(cells: Cells, missing_words: tuple[str, ...]) -> Numerals:
    numerals = _read_cells(cells, missing_words)
    # A code such as -999 is missing however it is spelled.
    if codes := [float(word) for word in missing_words if re.fullmatch(r"-?[0-9]+(\.[0-9]*)?", word.strip())]:
        point, comma = numerals.with_point, numerals.with_comma
        missing = numerals.missing | np.isin(point, codes)
        if comma is not None:
            missing |= np.isin(comma, codes) & np.isnan(point)
            comma = np.where(missing, np.nan, comma)
        return Numerals(missing, np.where(missing, np.nan, point), comma, numerals.is_percent)
    return numerals


def _read_cells(cells: Cells, missing_words: tuple[str, ...]) -> Numerals:
    """Tries the quickest way first."""
    if pa.types.is_primitive(cells.type):
        numbers = np.asarray(cells, np.float64)
        return Numerals(np.isnan(numbers), numbers)
    words = pa.array(["", *missing_words])
    if bare := _bare_numbers(cells) or _bare_numbers(cells, pc.is_in(cells, words)):
        return bare
    cells = pc.ascii_lower(pc.utf8_trim_whitespace(cells))
    missing = np.asarray(pc.is_in(cells, pc.ascii_lower(words)))
    if bare := _bare_numbers(cells, missing):
        return bare
    is_numeral = np.asarray(pc.match_substring_regex(cells, _ANY_NUMBER)) & ~missing
    is_numeral &= ~_in_other_currencies(cells, is_numeral)
    named = np.asarray(pa.array(NUMBER_WORDS.values()).take(pc.index_in(cells, pa.array(NUMBER_WORDS))))
    numerals = cells.filter(is_numeral)
    point, comma = (
        np.where(missing, np.nan, np.fmax(named, scatter(_formatted(numerals, mark), is_numeral))) for mark in ".,"
    )
    return Numerals(missing, point, comma, is_numeral & _marks(cells, "%"))


def _in_other_currencies(cells: Cells, is_numeral: Mask) -> Mask:
    """$5 and €5 are not one number, so only the commonest currency counts."""
    if not is_numeral.any() or not pc.any(pc.match_substring_regex(cells, _CURRENCY)).as_py():
        return np.zeros(len(cells), np.bool_)
    marks = [_marks(cells, sign) for sign in _CURRENCY[1:-1]]
    return np.asarray(np.any(sorted(marks, key=np.count_nonzero)[:-1], axis=0))


def _bare_numbers(cells: Cells, missing: Cells | Mask | None = None) -> Numerals | None:
    """The fast way, for plain numbers with no doubt about the decimal mark. None for anything else."""
    cells = cells if missing is None else pc.if_else(missing, None, cells)
    sample = cells[:_SAMPLE].drop_null().to_pylist()
    if not all(map(_PLAIN.fullmatch, sample)):  # a cast that fails is slow, so a few cells are tried first
        return None
    rules_out = {mark: not all(re.match(_PATTERNS[mark], text) for text in sample) for mark in ".,"}
    shows_point = rules_out[","] and not rules_out["."]
    if not shows_point and any((_characters(chunk) == ord(".")).any() for chunk in _chunks(cells)):
        return None
    with suppress(pa.ArrowInvalid):
        numbers = _as_floats(cells, rules_out["."])
        if rules_out["."]:
            return Numerals(np.isnan(numbers), np.where(_marks(cells, ","), np.nan, numbers), numbers)
        return Numerals(np.isnan(numbers), numbers)
    return None


def _as_floats(cells: Cells, has_commas: bool) -> Numbers:
    cells = pa.chunked_array(map(_with_points, _chunks(cells)), cells.type) if has_commas else cells
    return np.asarray(cells.cast(pa.float64()))


def _with_points(chunk: pa.Array) -> pa.Array:
    """In the raw bytes, which is ten times as fast as `replace_substring`."""
    old = _characters(chunk)
    new = pa.py_buffer(old + (old == ord(",")) * np.uint8(ord(".") - ord(",")))
    return pa.Array.from_buffers(chunk.type, len(chunk), [*chunk.buffers()[:2], new], offset=chunk.offset)


def _chunks(cells: Cells) -> list[pa.Array]:
    return cells.chunks if isinstance(cells, pa.ChunkedArray) else [cells]


def _characters(chunk: pa.Array) -> NDArray[np.uint8]:
    return np.frombuffer(chunk.buffers()[2] or b"", np.uint8)


def _marks(cells: Cells, sign: str) -> Mask:
    """The cells that have a sign in them."""
    return np.asarray(pc.match_substring(cells, sign).fill_null(False))


def _formatted(cells: Cells, decimal: str) -> Numbers:
    is_valid = np.asarray(pc.match_substring_regex(cells, _PATTERNS[decimal]))
    bare = pc.replace_substring(cells.filter(is_valid), "−", "-")
    bare = pc.replace_substring_regex(bare, f"[^-0-9e{decimal}]", "")
    return scatter(_as_floats(bare, decimal == ","), is_valid)


def scatter(numbers: Numbers, places: Mask) -> Numbers:
    """The numbers at the marked places, and NaN elsewhere."""
    spread = np.full(len(places), np.nan)
    spread[places] = numbers
    return spread
