"""Find the trees in a text. Each format's reader takes the lines that are its own, and the rest is other text."""

import re
from collections.abc import Iterator
from itertools import islice

from treeviz.data.problems import quoted
from treeviz.errors import Cure, TreevizError
from treeviz.homework.formats import branches, exports, nested, outline, rpart, rules
from treeviz.homework.formats.margins import divided
from treeviz.homework.headings import Heading, announces_tree, heading_of, own_heading
from treeviz.homework.printed import NO_CLASS, Branch, Line, Printed, Unreadable, lines_between
from treeviz.homework.vocabulary import Vocabulary
from treeviz.learn.split import Condition, Operator

MOST_TREES = 500
MOST_LINES = 200_000

READERS = (
    exports.saved_tree,
    exports.python_function,
    exports.graphviz,
    rules.trees,
    rpart.trees,
    nested.trees,
    outline.trees,
    branches.trees,
)
"""The more particular a format, the earlier it comes. Each takes lines and a `Vocabulary`, and yields `Printed`s."""

_COLOUR = re.compile("\x1b\\[[0-9;]{0,20}m")
_LIST_TITLE = re.compile(r"(?i)\b(predictions|counts|distribution)\b")
_TREE_TITLE = re.compile("(?i)tree|prun|stump")
_PAGE_MARK = re.compile(r"(?i)\W{0,80}(page [0-9]+( ?(of|/) ?[0-9]+)?|[0-9]+ of [0-9]+)\W{0,80}")


def find_trees(text: str, words: Vocabulary) -> list[tuple[Printed, Heading]]:
    """Every tree in a text, with its heading. Raises TreevizError if there is none."""
    text = _COLOUR.sub("", exports.without_html(text))
    if text.count("\n") > MOST_LINES:
        raise TreevizError(
            f"A submission may have at most {MOST_LINES:,} lines.", Cure("give the trees without the log")
        )
    lines = [
        Line(number, line.rstrip())
        for number, line in enumerate(text.split("\n"), 1)
        if line.strip() and not _PAGE_MARK.fullmatch(line)
    ]
    trees: list[Printed] = []
    doubtful: list[Printed] = []
    rest = lines
    for reader in READERS:
        found: list[Printed] = []
        for tree in reader(rest, words):
            (found if tree.is_evident else doubtful).append(tree)
            _check_count(len(trees) + len(found))
        lists = [tree for tree in found if _is_list(tree, rest, trees + found)]
        found = [tree for tree in found if tree not in lists]
        trees += found
        doubtful += lists
        rest = _outside(rest, found)
    trees += islice(_lone_classes(lines, rest, words), MOST_TREES + 1)
    _check_count(len(trees))
    if not trees:
        raise _no_tree(lines, doubtful, words)
    return list(_with_headings(sorted(trees, key=lambda tree: tree.first), rest))


def _is_list(tree: Printed, lines: list[Line], trees: list[Printed]) -> bool:
    """What may be a list is one if its title says so, or if it has no tree's heading and the file has a surer tree."""
    if not tree.may_be_list:
        return False
    title = "".join(line.text for line in lines_between(lines, tree.first - 3, tree.first)[-1:])
    has_surer_tree = not all(each.may_be_list for each in trees)
    return bool(_LIST_TITLE.search(title)) or (has_surer_tree and not _TREE_TITLE.search(title))


def _check_count(trees: int) -> None:
    if trees > MOST_TREES:
        raise TreevizError(f"A file may hold at most {MOST_TREES} trees.", Cure("check that this one is a submission"))


def _outside(lines: list[Line], trees: list[Printed]) -> list[Line]:
    taken = {number for tree in trees for number in range(tree.first, tree.last + 1)}
    return [line for line in lines if line.number not in taken] if taken else lines


def _lone_classes(lines: list[Line], rest: list[Line], words: Vocabulary) -> Iterator[Printed]:
    """One-leaf trees. A class alone on a line is more often a prediction or a score, so it must be announced."""

    def leaf(line: Line) -> Branch | None:
        outcome = words.outcome(line.text.strip()) or words.outcome(divided(line.text).body)
        if not outcome or outcome.label is None or outcome.label == NO_CLASS:
            return None
        is_score = re.fullmatch(r"[01]\.0+", line.text.strip()) and len(lines) > 1
        return None if is_score else Branch(line, None, *outcome)

    free = {line.number for line in rest}
    above = None
    for line, following in zip(lines, [*lines[1:], None], strict=False):
        if line.number not in free:
            above = None
            continue
        root = leaf(line)
        is_announced = root and (len(lines) == 1 or (above is not None and announces_tree(above.text)))
        if is_announced and not (following and leaf(following)):
            yield Printed(line.number, line.number, root)
            above = None
        elif any(map(str.isalnum, line.text)):  # a rule of dashes keeps the heading above it
            above = line


def _with_headings(trees: list[Printed], rest: list[Line]) -> Iterator[tuple[Printed, Heading]]:
    heading, end = Heading(), 0
    for tree in trees:
        above = lines_between(rest, end, tree.first)
        heading = own_heading(tree.title) if tree.title else heading_of([line.text for line in above], heading)
        end = tree.last
        yield tree, heading


def _no_tree(lines: list[Line], doubtful: list[Printed], words: Vocabulary) -> TreevizError:
    if problem := next((tree.problem for tree in doubtful if tree.problem), None):
        return Unreadable(f"No tree was found. {problem.cause}", *problem.cures)
    if not lines:
        return Unreadable("No tree was found. The text is empty.")
    likeliest = min((tree.first for tree in doubtful), default=0)
    line = next(line for line in lines if line.number >= likeliest)
    return Unreadable(f"No tree was found. Line {line.number} is {quoted(line.text.strip())}.")


def example_line(words: Vocabulary) -> str:
    """A line that is read, in this data's own words."""
    schema = words.schema
    if not schema.attributes:
        return schema.classes[0]
    values = schema.attributes[0].values
    test = Condition(schema, 0, Operator.EQUALS, values[0]) if values else Condition(schema, 0, Operator.AT_MOST, 2.5)
    return f"{test.shortened()} : {schema.classes[0]}"
