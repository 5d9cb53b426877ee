"""Lists of L, K pairs, as people type them."""

import re
from collections.abc import Iterable

from treeviz.errors import TreevizError
from treeviz.settings import OPTIONS, Settings
from treeviz.words import shortened

COURSE_HEURISTICS = ("information-gain", "variance-impurity")
COURSE_PAIRS = "5,3 10,5 20,5 20,10 50,10 100,10 100,20 200,15 500,20 1000,30"
MOST_PAIRS = 200

_PUNCTUATION = re.compile(r"[\s,;:/()\[\]=x×LK]+", re.IGNORECASE)
_GROUPED = re.compile(r"(?<![0-9])[1-9][0-9]{0,2},[0-9]{3}(?![0-9])")


def parse_pairs(text: str) -> list[tuple[int, int]]:
    """`10,5 20,10` as [(10, 5), (20, 10)]. Any punctuation will do between the numbers, and `K=5 L=10` names them.

    The comma in 1,500 may mark thousands or part L from K. It is read whichever way alone gives pairs.
    """
    grouped = [number for number in _GROUPED.findall(text) if _could_be_one(number)]
    joined = _paired(_GROUPED.sub(lambda found: found[0].replace(",", "") if found[0] in grouped else found[0], text))
    split = _paired(text) if grouped and _is_comma_list(text) else []
    readings = [pairs for pairs in (joined, split) if pairs and _within_limits(pairs)]
    doubtful = [number for number in grouped if ",0" not in number]
    if doubtful and len(readings) != 1 and (split or not joined):
        left, right = doubtful[0].split(",")
        raise TreevizError(
            f'The comma in "{doubtful[0]}" could mark thousands or part L from K. '
            f"Write {left}{right} for one number, or {left}x{right} for a pair."
        )
    pairs = readings[0] if readings else joined
    if not pairs:
        raise TreevizError(f'"{shortened(text)}" is not a list of L, K pairs. Write whole numbers, as in 10,5 20,10.')
    if len(pairs) > MOST_PAIRS:
        raise TreevizError(f"A table takes at most {MOST_PAIRS} L, K pairs.")
    for L, K in pairs:
        Settings(L=L, K=K)  # it words what is out of range
    return pairs


def _could_be_one(grouped: str) -> bool:
    """500,100 is too large for an L, so it is a pair. 500,000 is no pair, since nobody writes a K as 000."""
    return ",0" in grouped or OPTIONS["L"].allows(int(grouped.replace(",", "")))


def _is_comma_list(text: str) -> bool:
    """Whether there are several pairs, all written as in `10,5 20,100`."""
    runs = [run.split(",") for run in re.findall("[0-9]+(?:,[0-9]+)*", text)]
    has_padded_number = re.search(",0[0-9]", text)
    return sum(map(len, runs)) > 2 and all(len(run) % 2 == 0 for run in runs) and not has_padded_number


def _paired(text: str) -> list[tuple[int, int]]:
    """The numbers two by two, with every comma taken to part them. Empty if they do not make pairs."""
    words = _PUNCTUATION.sub(" ", text).split()
    names = re.findall("[LK]", text.upper()) or ["L", "K"] * (len(words) // 2)
    if len(names) != len(words) or not all(re.fullmatch("[0-9]{1,9}", word) for word in words):
        return []
    named = list(zip(names, map(int, words), strict=True))
    pairs = [dict(named[start : start + 2]) for start in range(0, len(named), 2)]
    return [(pair["L"], pair["K"]) for pair in pairs] if all(len(pair) == 2 for pair in pairs) else []


def _within_limits(pairs: Iterable[tuple[int, int]]) -> bool:
    return all(OPTIONS["L"].allows(L) and OPTIONS["K"].allows(K) for L, K in pairs)
