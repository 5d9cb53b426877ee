"""When two cells are the same value, and the order that values sort in."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache

from treeviz.lazy import cached_property

MISSING_WORDS = ("?", "NA", "N/A", "NaN", "null", "#N/A", "<NA>")
"""Unless the user names others. An empty cell is always missing."""
TRUTHS = {"false": "0", "true": "1"}

Key = tuple[int, Decimal | str, str]
"""Equal for spellings of one value. Sorts numbers by value, then words whatever their case."""

_FULL_WIDTH = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}
_HAS_FULL_WIDTH = re.compile("[！-～]")
_NUMBER = re.compile(r"[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([eE][+-]?[0-9]{1,3})?")


def fold(text: str) -> str:
    """Text without its case, width or spacing."""
    if text.isascii():
        return " ".join(text.lower().split())
    text = unicodedata.normalize("NFC", " ".join(text.split()))
    if _HAS_FULL_WIDTH.search(text):  # translating takes longer than all the rest
        text = text.translate(_FULL_WIDTH)
    return text.casefold()


def is_missing(text: str) -> bool:
    return _USUAL.key(text) is None


def are_two_letter_codes(values: Iterable[str]) -> bool:
    """In genotypes such as AA, Aa and aa, the case is the meaning. "No" is a word."""
    return all(re.fullmatch("[A-Za-z]{2}", value) and value.lower() != "no" for value in values)


@dataclass(frozen=True)
class Spelling:
    """How one column's cells are compared."""

    keeps_case: bool = False
    is_class: bool = False
    decimal: str = "."
    missing: tuple[str, ...] = MISSING_WORDS

    def tidy(self, text: str) -> str:
        """A cell as it is shown: no padding, no full stop after a class, and 1 for 1.0."""
        text = unicodedata.normalize("NFC", text.strip())
        if self.is_class:
            text = text.rstrip(". ") or text
        number = text.replace(self.decimal, ".")
        if "." in number and "e" not in number.lower() and _NUMBER.fullmatch(number):
            digits = f"{Decimal(number + '0'):f}"  # the 0 keeps the point in "10.", so only decimals are stripped
            digits = digits.rstrip("0").rstrip(".")
            return "0" if digits == "-0" else digits
        return text

    def key(self, text: str) -> Key | None:
        """None for a missing cell."""
        kind, value, text = self._key(text)
        if value in self._missing_values:
            return None
        return kind, value, text if self.keeps_case else ""

    def _key(self, text: str) -> Key:
        if text.isascii() and text.isalpha() and (word := text.lower()) not in TRUTHS:  # the usual case, quickly
            return 1, word, text
        text = self.tidy(text)
        number = TRUTHS.get(text.lower(), text)
        return (0, Decimal(number), "") if _NUMBER.fullmatch(number) else (1, fold(text), text)

    @cached_property
    def _missing_values(self) -> set[Decimal | str]:
        return _missing_values(self)


@lru_cache(64)  # every column has a Spelling, and most are alike
def _missing_values(spelling: Spelling) -> set[Decimal | str]:
    return {spelling._key(text)[1] for text in ("", *spelling.missing)}


_USUAL = Spelling()
