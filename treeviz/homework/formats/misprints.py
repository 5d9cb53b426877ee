"""Lines that cannot be read as branches: which were meant as one, and what is wrong with them."""

import re
from collections.abc import Iterator
from itertools import pairwise

from treeviz.errors import Cure, Message
from treeviz.homework.formats.margins import divided
from treeviz.homework.printed import Line, Printed, Unreadable
from treeviz.homework.vocabulary import LEADS_TO, SIGN, Vocabulary
from treeviz.words import quoted

_SCORE = re.compile(r"(?<![<>])= ?0\.[0-9]+$")
"""As in a list of gains."""


def is_misprint(line: Line, words: Vocabulary) -> bool:
    """Whether a line was surely meant as a branch."""
    place = divided(line.text)
    if place.is_barred:
        return any(map(str.isalnum, place.body))
    if place.bars or _SCORE.search(place.body):
        return False
    if not (sign := SIGN.search(place.body)):
        return words.mentions_value(place.body)
    name, rest = place.body[: sign.start()].strip(), place.body[sign.end() :]
    if words.branch(place.body) is not None or _ends_with_class(rest, words):
        return True
    # The attribute is unknown, so the rest must be a threshold or a value of some other. "With K = 1:" is neither.
    value = LEADS_TO.split(rest, maxsplit=1)[0].partition(" [")[0].strip()
    is_setting = sign[0] == "=" and value.isdigit() and " " in name.removeprefix("if ")
    return bool(name) and not is_setting and words.may_be_value(value if sign[0] == "=" else f"{sign[0]} {value}")


def may_be_branch(line: Line, words: Vocabulary) -> bool:
    """Whether it is too like a branch to be passed over inside a tree."""
    body = divided(line.text).body
    starts_with_attribute = words.attribute(body.split()[0]) is not None
    is_cut_short = body in ("...", "…")
    return starts_with_attribute or is_cut_short or _ends_with_class(body, words) or is_misprint(line, words)


def _ends_with_class(text: str, words: Vocabulary) -> bool:
    *before, after = LEADS_TO.split(text, maxsplit=1)
    outcome = words.outcome(after.strip())
    return bool(before and outcome and (outcome.label is not None or outcome.counts))


def problem_with(line: Line, words: Vocabulary) -> Message:
    """Why a line is not a branch."""
    body = divided(line.text).body
    reading, sign = words.branch(body), SIGN.search(body)
    if body.startswith("truncated branch"):
        reading = Message("export_text printed a truncated branch.", (Cure("print it with a larger max_depth"),))
    elif isinstance(reading, tuple):
        reading = Message(f"{quoted(reading[0].spelling)} is not a value of that attribute in the training rows.")
    elif reading is None and body.startswith("class:"):
        reading = words.not_a_class(body.removeprefix("class:")).message if not words.outcome(body) else None
    elif reading is None and sign and _is_unknown_name(body[: sign.start()].strip(), words):
        reading = words.not_an_attribute(body[: sign.start()].strip()).message
    reading = reading or Message(f"{quoted(body)} is not a branch, but it stands where one should.")
    return Unreadable.at(line, reading.cause, *reading.cures).message


def _is_unknown_name(text: str, words: Vocabulary) -> bool:
    return bool(text) and not LEADS_TO.search(text) and not text.endswith("-") and words.attribute(text) is None


def unread_trees(text: list[Line], words: Vocabulary, is_all: bool = False) -> Iterator[Printed]:
    """A tree of which no line can be read, such as one for other data. `is_all` says that the file has no branch."""
    for line, following in pairwise(text):
        place = divided(following.text)
        is_branch = place.is_barred and SIGN.search(place.body) and _ends_with_class(place.body, words)
        if is_branch and is_misprint(line, words) and place.is_deeper_than(divided(line.text)):
            yield Printed(line.number, text[-1].number, problem=problem_with(line, words))
            return
    if is_all and (first := next((line for line in text[:200] if is_misprint(line, words)), None)):
        yield Printed(first.number, first.number, problem=problem_with(first, words), is_evident=False)
