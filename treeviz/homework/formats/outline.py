"""An attribute's name on one line, and its values indented below it:

Outlook
    Overcast -> Yes
    Rain
        Wind
            Weak
                Yes
"""

from collections.abc import Iterator
from dataclasses import dataclass

from treeviz.errors import TreevizError
from treeviz.homework.formats.margins import divided
from treeviz.homework.printed import Branch, Line, Printed, Unreadable, reading
from treeviz.homework.vocabulary import LEADS_TO, Vocabulary
from treeviz.words import quoted


@dataclass
class _Open:
    """A line that those below it may belong to."""

    width: int
    branch: Branch
    name: str | None = None
    """The attribute whose values come next. With None, a class or an attribute comes next."""
    inner_width: int | None = None


def trees(lines: list[Line], words: Vocabulary) -> Iterator[Printed]:
    start = free = 0
    while start < len(lines) - 1:
        end = start + 1
        if _starts_tree(lines[start], lines[end], words):
            if start > free and _is_value_above(lines[start - 1], lines[start], words):
                end = _end_of(lines, start - 1, _width(lines[start - 1]))
                yield _headless(lines[free:start], lines[end - 1], words)
            else:
                end = _end_of(lines, start, _width(lines[start]) + 1)
                yield _tree(lines[start:end], lines[end : end + 1], words)
            free = end
        start = end


def _width(line: Line) -> int:
    return divided(line.text).width


def _end_of(lines: list[Line], start: int, width: int) -> int:
    """The place of the first line after `start` that is indented by less than `width`, or is a table's row."""
    for end in range(start + 1, len(lines)):
        place = divided(lines[end].text)
        if place.width < width or (place.bars and place.body and not place.is_barred):
            return end
    return len(lines)


def _is_value_above(above: Line, line: Line, words: Vocabulary) -> bool:
    _, width, body = divided(above.text)
    return width < _width(line) and (width > 0 or words.may_be_value(body.rstrip(":")) or words.mentions_value(body))


def _headless(above: list[Line], last: Line, words: Vocabulary) -> Printed:
    """A tree whose root is lost or misspelt. Its subtrees must not be judged as trees."""
    root = next((line for line in reversed(above) if _width(line) < _width(above[-1])), above[-1])
    cause = words.not_an_attribute(divided(root.text).body).message.cause
    return Printed(root.number, last.number, problem=Unreadable.at(root, cause).message)


def _starts_tree(line: Line, following: Line, words: Vocabulary) -> bool:
    if isinstance(words.branch(line.text.lstrip("| \t")), tuple):  # the commonest case, settled quickly
        return False
    name, value = divided(line.text), divided(following.text)
    return (
        words.attribute(name.body) is not None
        and value.width > name.width
        and not isinstance(words.branch(value.body), tuple)
    )


def _tree(lines: list[Line], below: list[Line], words: Vocabulary) -> Printed:
    root = Branch(lines[0])
    tree = Printed(lines[0].number, lines[-1].number, root)
    top = divided(lines[0].text)
    spine = [_Open(top.width, root, top.body)]
    try:
        for line in lines[1:]:
            with reading(line):
                _add(line, spine, words)
    except TreevizError as error:
        tree.problem = error.message
    bodies = (divided(line.text).body for line in lines[1:])
    outcomes = (words.outcome(LEADS_TO.split(body, maxsplit=1)[-1].strip()) for body in bodies)
    tree.is_evident = len(lines) > 2 and any(outcome and outcome.label is not None for outcome in outcomes)
    # The end of the tree is only known by its indentation, so a branch may have fallen out of it.
    for line in below:
        cause = f"{quoted(line.text.strip())} ends the tree, which lacks a branch. Is it indented wrongly?"
        tree.doubt = Unreadable.at(line, cause).message
    return tree


def _add(line: Line, spine: list[_Open], words: Vocabulary) -> None:
    _, width, body = divided(line.text)
    if not body:
        return
    while spine[-1].width >= width:
        spine.pop()
    parent = spine[-1]
    if parent.inner_width not in (None, width):
        raise TreevizError("it is indented unlike any line above it.")
    is_second = parent.inner_width is not None
    parent.inner_width = width
    if parent.name is not None:
        spine.append(_value(line, width, body, parent.name, words))
        parent.branch.below.append(spine[-1].branch)
    elif is_second or parent.branch.label is not None:
        raise TreevizError(f"{quoted(body)} is below a branch that already has its class or its attribute.")
    elif words.attribute(body) is not None:
        spine.append(_Open(width, parent.branch, body))
    elif outcome := words.outcome(body):
        parent.branch.label, parent.branch.counts = outcome.label, outcome.counts or parent.branch.counts
    else:
        raise TreevizError(f"{quoted(body)} is neither a class nor an attribute.")


def _value(line: Line, width: int, body: str, name: str, words: Vocabulary) -> _Open:
    """The next attribute may be on the value's own line, as in `Rain -> Wind`."""
    value, *after = LEADS_TO.split(body, maxsplit=1)
    if after and words.outcome(after[0].strip()) is None and words.attribute(after[0]) is not None:
        return _Open(width, Branch(line, words.edge(name, value.strip())), after[0].strip())
    attribute = words.attribute(name)
    assert attribute is not None
    is_value = words.code(attribute, value.strip()) is not None  # a value may start with a sign, as <=30 does
    sign, rest = ("=", body) if is_value else words.sign_and_value(name, body)
    test, outcome = words.test_and_outcome(name, sign, rest)
    return _Open(width, Branch(line, test, *outcome))
