"""How an exported Python function reads a row. This source is copied into each one, so it needs only Python."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from decimal import Context, Decimal
from typing import Any

MISSING = ("?",)
NUMBER = re.compile(r"[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([eE][+-]?[0-9]{1,3})?")
TRUTHS = {"false": "0", "true": "1"}
FULL_WIDTH = {code + 0xFEE0: code for code in range(0x21, 0x7F)}


def cell_in(row: Mapping[str, Any], column: str) -> Any:
    """A column's cell, whatever the case and spacing of its name. None if it is missing."""
    cell = row[column] if column in row else {_folded(name): cell for name, cell in row.items()}[_folded(column)]
    is_nothing = cell is None or type(cell).__name__ in ("NAType", "NaTType") or cell != cell
    return None if is_nothing or category(cell) in ("", *MISSING) else cell


def category(cell: object, keeps_case: bool = False) -> str | None:
    """One spelling for all the ways to write a value."""
    if cell is None:
        return None
    text = unicodedata.normalize("NFC", " ".join(str(cell).split()))
    text = TRUTHS.get(text.lower(), text)
    if NUMBER.fullmatch(text):
        return format((Decimal(text) or Decimal(0)).normalize(Context(prec=len(text))), "f")
    if keeps_case:
        return text
    narrow = _folded(text)
    # Full-width digits are text, and so differ from the number that they spell.
    return f"'{narrow}" if NUMBER.fullmatch(narrow) else narrow


def digit(cell: object, digits: Sequence[int]) -> str | None:
    """A number counts as the nearest of the digits, and as the lower on a tie."""
    text = category(cell)
    if text is None or not NUMBER.fullmatch(text):
        return text
    within = min(max(float(text), digits[0]), digits[-1])
    return str(min(digits, key=lambda each: abs(each - within)))


def number(cell: object) -> float | None:
    return None if cell is None else float(TRUTHS.get(_folded(cell), str(cell)))


def date(cell: object) -> str | None:
    """In UTC, such as 2024-05-31T14:30:00. Such texts sort as their dates do."""
    if cell is None:
        return None
    moment = datetime.fromisoformat(str(cell).strip().replace("Z", "+00:00"))
    return (moment - (moment.utcoffset() or timedelta())).isoformat()[:19]


def _folded(text: object) -> str:
    return unicodedata.normalize("NFC", " ".join(str(text).split())).translate(FULL_WIDTH).casefold()
