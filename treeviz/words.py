"""Numbers and names as they read in a sentence."""

import re
from collections.abc import Iterable, Sequence

SET_NAMES = {"train": "Training", "validation": "Validation", "test": "Test"}

# Control characters could start a new line or command a terminal; the others reorder the text around them.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_RIGHT_TO_LEFT = re.compile(
    "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc](?![\\s_-]*[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc])"
)


def one_line(text: str) -> str:
    """Users' text with whatever is not printable spelled out, as in `a\\nb`."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)


def in_reading_order(text: str) -> str:
    """For display: a mark after each right-to-left name stops it from turning `name <= 5` into `5 => name`."""
    return _RIGHT_TO_LEFT.sub("\\g<0>\u200e", text)


def shortened(text: str, length: int = 40) -> str:
    text = one_line(text)
    if len(text) <= length:
        return text
    # Long names often differ only at the end.
    tail = length // 4
    return f"{text[: length - tail - 1]}…{text[-tail:]}"


def percent(share: float, decimals: int = 2) -> str:
    return f"{100 * share:.{decimals}f}%"


def signed(number: float, decimals: int = 0) -> str:
    return f"{number:+,.{decimals}f}".replace("-", "−") if round(number, decimals) else f"{0:.{decimals}f}"


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def leaves(count: int) -> str:
    return counted(count, "leaf", "leaves")


def listed(items: Iterable[str], most: int = 6) -> str:
    """`a, b and c`, or `a, b and 7 more`."""
    names = list(items)
    if len(names) > most:
        names[most - 1 :] = [f"{len(names) - most + 1:,} more"]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def decimals_for(scores: Sequence[float]) -> int:
    """Three decimals, or as many more as it takes to tell the highest score from the next and from zero."""
    highest = max(scores, default=0)
    runner_up = max((score for score in scores if score < highest - 1e-12), default=0)
    enough = (d for d in range(3, 12) if highest * 10**d >= 10 and round(highest, d) != round(runner_up, d))
    return next(enough, 3 if highest == 0 else 12)
