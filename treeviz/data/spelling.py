"""When two cells are the same value, and the order that values sort in."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal

MISSING_WORDS = ("", "?", "na", "n/a", "nan", "null")

Key = tuple[int, Decimal | str, str]
"""Equal for spellings of one value. Sorts numbers by value, then words whatever their case."""

_FULL_WIDTH = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}
_HAS_FULL_WIDTH = re.compile("[！-～]")
_NUMBER = re.compile(r"[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([eE][+-]?[0-9]{1,3})?")


def fold(text: str) -> str:
    """Text without its case, width or spacing."""
    text = unicodedata.normalize("NFC", " ".join(text.split()))
    if _HAS_FULL_WIDTH.search(text):  # translating takes longer than all the rest
        text = text.translate(_FULL_WIDTH)
    return text.casefold()


def is_missing(text: str) -> bool:
    return text.strip().lower() in MISSING_WORDS


def are_two_letter_codes(texts: Iterable[str]) -> bool:
    """In genotypes such as AA, Aa and aa, the case is the meaning."""
    present = [text.strip() for text in texts if not is_missing(text)]
    if "no" in map(str.lower, present):  # a word, not a code
        return False
    return bool(present) and all(len(text) == 2 and text.isascii() and text.isalpha() for text in present)


@dataclass(frozen=True)
class Spelling:
    """How one column's cells are compared."""

    keeps_case: bool = False
    is_class: bool = False
    decimal: str = "."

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
        text = self.tidy(text)
        if is_missing(text):
            return None
        if _NUMBER.fullmatch(text):
            return (0, Decimal(text), "")
        return (1, fold(text), text if self.keeps_case else "")
