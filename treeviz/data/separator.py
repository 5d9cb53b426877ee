"""Which character separates a text file's cells."""

from __future__ import annotations

import re
from collections import Counter

from treeviz.data.header import Known
from treeviz.data.layout import is_comment
from treeviz.data.numerals import is_number
from treeviz.data.problems import DataError, quoted
from treeviz.data.reading import SEPARATORS

_QUOTED = re.compile(r'"[^"]*"')
_WHOLE_LINE = re.compile(r'^"((?:[^"\n]|"")*+)"[,;]*$', re.MULTILINE)
_PADDED_SEPARATOR = re.compile(r"(?<! ) *+[,;|\t] *")


def checked_separator(choice: str) -> str:
    separator = {**SEPARATORS, r"\t": "\t"}.get(choice.lower(), choice)
    if len(separator) != 1 or not separator.isascii() or separator in '"\r\n\0':
        raise DataError(
            f"{quoted(choice)} cannot be a separator. Give one character, or {', '.join(SEPARATORS)} (--separator)."
        )
    return separator


def without_line_quotes(text: bytes) -> bytes:
    """Undoes a spreadsheet's saving of each whole line as one quoted cell."""
    lines = _sample(text)
    if 2 * sum(bool(_WHOLE_LINE.match(line)) for line in lines) <= len(lines):
        return text
    return _WHOLE_LINE.sub(lambda line: line[1].replace('""', '"'), text.decode()).encode()


def find_separator(text: bytes, known: Known) -> str:
    # A line that is one known value, such as New York, has no separator in it.
    lines = ["x" if known.has(line) else line for line in _sample(text)]
    candidates = _candidates(lines)
    if len(candidates) < 2:
        return candidates[0] if candidates else ","
    from clevercsv import Detector  # slow to import, and most files leave no choice

    bare = "\n".join(_QUOTED.sub("x", line)[:2000] for line in lines[:30])
    dialect = Detector().detect(bare, delimiters=candidates)
    return dialect.delimiter if dialect and dialect.delimiter in candidates else candidates[0]


def _sample(text: bytes) -> list[str]:
    lines = [line for line in text[:200_000].decode(errors="ignore").split("\n") if line.strip()]
    return ([line for line in lines if not is_comment(line)] or lines)[:200]


def _candidates(lines: list[str]) -> list[str]:
    """The separators that most lines have. Spaces and decimal commas count only where nothing else does."""
    bare = [_QUOTED.sub("x", line).strip(" ") for line in lines]
    share = {mark: sum(mark in line for line in bare) / max(len(bare), 1) for mark in SEPARATORS.values()}
    best = max(share[mark] for mark in share if mark != " ")
    if best < share[" "] / 3 or best < _share_with_equal_words(bare):
        return [" "]
    common = [mark for mark in share if mark != " " and share[mark] > 0.8 * best]
    if "," in common:
        for mark in share:
            if mark != "," and share[mark] >= share[","] and _has_only_decimal_commas(bare, mark):
                return [mark]
    return sorted(common, key=share.__getitem__, reverse=True)


def _share_with_equal_words(lines: list[str]) -> float:
    counts = Counter(len(_PADDED_SEPARATOR.sub("x", line).split()) for line in lines)
    return max((count / len(lines) for words, count in counts.items() if words > 1), default=0)


def _has_only_decimal_commas(lines: list[str], separator: str) -> bool:
    rows = [line.split(separator) for line in lines]
    width = Counter(map(len, rows)).most_common(1)[0][0]
    return all(is_number(cell) for cells in rows if len(cells) == width for cell in cells if "," in cell)
