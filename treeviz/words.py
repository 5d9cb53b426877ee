"""Numbers and names as they read in a sentence."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

SET_NAMES = {"train": "Training", "validation": "Validation", "test": "Test"}

# Control characters could start a new line or command a terminal; the others reorder the text around them.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_RIGHT_TO_LEFT = re.compile(
    "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc](?![\\s_-]*[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc])"
)
# The rest of a word, if that is short.
_WORD = re.compile(r"[^\W_]{0,7}(?![^\W_])")
_SHORTEST_LABEL = 8


def one_line(text: str) -> str:
    """Users' text with whatever is not printable spelled out, as in `a\\nb`."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)


def in_reading_order(text: str) -> str:
    """For display: a mark after each right-to-left name stops it from turning `name <= 5` into `5 => name`."""
    return _RIGHT_TO_LEFT.sub("\\g<0>\u200e", text)


def shortened(text: str, length: int = 40, among: Sequence[str] = ()) -> str:
    """At most `length` characters. Given the names that it is `among`, no two of them get the same label."""
    line = one_line(text)
    if len(line) <= length:
        return line
    return _distinct_labels(tuple(among), length).get(line) or _both_ends(line, length)


@lru_cache(maxsize=128)
def _distinct_labels(names: tuple[str, ...], length: int) -> dict[str, str]:
    """The label of each name that is too long. Where even its differences do not fit, it gets a number."""
    labels = _labels(sorted(set(map(one_line, names))), length)
    taken = {line for line in labels if len(line) <= length}
    distinct: dict[str, str] = {}
    number = 1
    for line, label in labels.items():
        if len(line) <= length:
            continue
        while label in taken:
            number += 1
            mark = f" #{number}"
            label = _truncated(labels[line], length - len(mark)) + mark
        taken.add(label)
        distinct[line] = label
    return distinct


def _labels(lines: list[str], length: int) -> dict[str, str]:
    """Each line's two ends or, for lines that share those, the part that differs."""
    alike: dict[str, list[str]] = {}
    for line in lines:
        alike.setdefault(_both_ends(line, length), []).append(line)
    labels: dict[str, str] = {}
    for label, group in alike.items():
        if len(group) > 1 and length >= _SHORTEST_LABEL:
            labels |= _differences(group, length)
        else:
            labels |= dict.fromkeys(group, label)
    return labels


def _differences(lines: list[str], length: int) -> dict[str, str]:
    """The words in which the lines differ, with as much as fits of what they share."""
    # What the lines share at each end, cut back to whole words. Reversing a line makes its end a start.
    before = _common_start(lines)
    after = _common_start([line[len(before) :][::-1] for line in lines])[::-1]
    before = _without_first_word(before[::-1])[::-1]
    after = _without_first_word(after)

    middles = {line: line[len(before) : len(line) - len(after)] for line in lines}
    # This leaves room for two ellipses, and for a few letters of the start.
    short = _labels(list(middles.values()), length - 5)
    widest = max(map(len, short.values()))
    start = _truncated(before, length - widest - 1)
    labels = {line: start + short[middle] for line, middle in middles.items()}
    return {line: label + _truncated(after, length - len(label)) for line, label in labels.items()}


def _common_start(lines: list[str]) -> str:
    first, last = min(lines), max(lines)
    differing = (place for place, (one, other) in enumerate(zip(first, last, strict=False)) if one != other)
    return first[: next(differing, len(first))]


def _without_first_word(text: str) -> str:
    word = _WORD.match(text)
    return text[word.end() :] if word else text


def _both_ends(line: str, length: int) -> str:
    if len(line) <= length:
        return line
    # Long names often differ only at the end.
    tail = length // 4
    return f"{line[: length - tail - 1]}…{line[len(line) - tail :]}"


def _truncated(line: str, length: int) -> str:
    return line if len(line) <= length else f"{line[: max(length - 1, 0)].rstrip()}…"


def number_text(number: float) -> str:
    """The shortest spelling that reads back as exactly this number."""
    return repr(float(number)).removesuffix(".0")


def in_percent(share: float) -> float:
    """As a number, for a file."""
    return round(100 * float(share), 2)


def percent(share: float, decimals: int = 2) -> str:
    return f"{100 * share:.{decimals}f}%"


def signed(number: float, decimals: int = 0) -> str:
    return f"{number:+,.{decimals}f}".replace("-", "−") if round(number, decimals) else f"{0:.{decimals}f}"


def counted(count: int, noun: str, plural: str = "") -> str:
    plural = plural or f"{noun}s"
    return f"{count:,} {noun if count == 1 else plural}"


def leaves(count: int) -> str:
    return counted(count, "leaf", "leaves")


def listed(items: Iterable[str], most: int = 6) -> str:
    """`a, b and c`, or `a, b and 7 more`."""
    names = list(items)
    if len(names) > most:
        names[most - 1 :] = [f"{len(names) - most + 1:,} more"]
    all_but_last = ", ".join(names[:-1])
    return " and ".join(filter(None, [all_but_last, *names[-1:]]))


def quoted(text: str, longest: int = 60) -> str:
    """A user's text inside a message: short, on one line, and free of terminal controls."""
    return f'"{shortened(text, longest)}"'


def quoted_list(texts: Iterable[str], most: int = 6) -> str:
    return listed(map(quoted, texts), most)


def decimals_for(scores: Sequence[float]) -> int:
    """Three decimals, or as many more as it takes to tell the highest score from the next and from zero."""
    highest = max(scores, default=0)
    runner_up = max((score for score in scores if score < highest - 1e-12), default=0)
    if highest == 0:
        return 3
    for decimals in range(3, 12):
        shows_two_digits = highest * 10**decimals >= 10
        if shows_two_digits and round(highest, decimals) != round(runner_up, decimals):
            return decimals
    return 12
