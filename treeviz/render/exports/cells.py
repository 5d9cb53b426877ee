"""How an exported Python function reads a row. This source is copied into each one, so it needs only Python."""

import re
import unicodedata
from decimal import Context, Decimal


def category(cell: object, keeps_case: bool = False) -> str | None:
    """One spelling for all the ways to write a value; None if it is missing."""
    text = unicodedata.normalize("NFC", " ".join(str(cell).split()))
    if cell is None or text.lower() in ("", "?", "na", "n/a", "nan", "null") or repr(cell) == "<NA>":
        return None
    if re.fullmatch(r"[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([eE][+-]?[0-9]{1,3})?", text):
        return format((Decimal(text) or Decimal(0)).normalize(Context(prec=len(text))), "f")
    return text if keeps_case else text.casefold()


def number(cell: str | float) -> float | None:
    return None if category(cell) is None else float(cell)
