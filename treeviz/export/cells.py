"""How an exported Python function reads a row. This source is copied into each one, so it needs only Python."""

import re
import unicodedata
from collections.abc import Mapping
from decimal import Context, Decimal
from typing import Any

MISSING = ("", "?", "na", "n/a", "nan", "null")
NUMBER = re.compile(r"[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([eE][+-]?[0-9]{1,3})?")
FULL_WIDTH = {code + 0xFEE0: code for code in range(0x21, 0x7F)}


def cell_in(row: Mapping[str, Any], column: str) -> Any:
    """A column's cell, whatever the case and spacing of its name."""
    if column in row:
        return row[column]
    return {_folded(name): cell for name, cell in row.items()}[_folded(column)]


def category(cell: object, keeps_case: bool = False) -> str | None:
    """One spelling for all the ways to write a value; None if it is missing."""
    text = unicodedata.normalize("NFC", " ".join(str(cell).split()))
    if cell is None or text.lower() in MISSING or type(cell).__name__ in ("NAType", "NaTType"):
        return None
    if NUMBER.fullmatch(text):
        return format((Decimal(text) or Decimal(0)).normalize(Context(prec=len(text))), "f")
    if keeps_case:
        return text
    narrow = _folded(text)
    # Full-width digits are text, and so differ from the number that they spell.
    return f"'{narrow}" if NUMBER.fullmatch(narrow) else narrow


def number(cell: str | float) -> float | None:
    return None if category(cell) is None else float(cell)


def _folded(text: object) -> str:
    return unicodedata.normalize("NFC", " ".join(str(text).split())).translate(FULL_WIDTH).casefold()
