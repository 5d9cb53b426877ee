"""Find the trees in a text. Each format's reader takes the lines that are its own, and the rest is other text."""

import re
from collections.abc import Iterator
from itertools import islice

from treeviz.errors import Cure, TreevizError
from treeviz.homework.formats import branches, exports, nested, outline, rpart, rules
from treeviz.homework.formats.margins import divided
from treeviz.homework.headings import Heading, announces_other, announces_tree, heading_of, is_title, own_heading
from treeviz.homework.printed import NO_CLASS, Branch, Line, Printed, Unreadable, lines_between
from treeviz.homework.vocabulary import Vocabulary
from treeviz.words import quoted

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
_STARTS_CODE = re.compile(r"(?m)^[ \t]*+(def \w+\(|import [\w.]+(;|$| as )|from [\w.]+ import |#include|public class )")
_COMMENT_OR_LITERAL = re.compile(r"\s*+(#|//|/?\*)|[^{]*(#|//|= |return |assert |\()\w*+[^{]{0,200}\{")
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
    rest, code = lines, _in_code(lines) if _STARTS_CODE.search(text) else set()
    for reader in READERS:
        found: list[Printed] = []
        for tree in reader(rest, words):
            (found if tree.is_evident and (tree.title or tree.first not in code) else doubtful).append(tree)
            _check_count(len(trees) + len(found))
        has_surer_tree = not all(tree.is_fragment for tree in trees + found)
        scraps = [tree for tree in found if _is_scrap(tree, rest, has_surer_tree)]
        found = [tree for tree in found if tree not in scraps]
        trees += found
        doubtful += scraps
        rest = _outside(rest, found)
    trees += islice(_lone_classes(lines, rest, words), MOST_TREES + 1)
    _check_count(len(trees))
    if not trees:
        raise _no_tree(lines, doubtful)
    return list(_with_headings(sorted(trees, key=lambda tree: tree.first), rest))


def _in_code(lines: list[Line]) -> set[int]:
    """The lines of a program where a tree would be an example, and not its output: comments, docstrings, literals."""
    numbers, is_quoted = set(), False
    for number, text in lines:
        quotes = text.count('"""') + text.count("'''")
        if is_quoted or quotes or _COMMENT_OR_LITERAL.match(text[:400]):
            numbers.add(number)
        is_quoted ^= quotes % 2 == 1
    return numbers


def _is_scrap(tree: Printed, lines: list[Line], has_surer_tree: bool) -> bool:
    """Predictions, counts and one row's path look like small trees. The line above them settles which they are."""
    above = "".join(line.text for line in lines_between(lines, tree.first - 3, tree.first)[-1:])
    if tree.title or announces_tree(above) or ("prun" in above.lower() and is_title(above)):
        return False
    if tree.is_fragment:
        return has_surer_tree or tree.is_path or announces_other(above)
    return tree.is_one_level and announces_other(above)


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

    def is_figure(line: Line) -> bool:
        return bool(leaf(line) or re.fullmatch(r"[0-9.]+ ?%?", line.text.strip()))

    free = {line.number for line in rest}
    above, is_in_log = "", False
    for line, following in zip(lines, [*lines[1:], None], strict=False):
        if line.number not in free:
            above, is_in_log = "", False
            continue
        root = leaf(line)
        is_announced = root and (len(lines) == 1 or (announces_tree(above) and not is_in_log))
        # With more figures below, it is one of a list. With a tree below, the heading is that tree's.
        if is_announced and not (following and (following.number not in free or is_figure(following))):
            yield Printed(line.number, line.number, root)
            above = ""
        elif any(map(str.isalnum, line.text)):  # a rule of dashes keeps the heading above it
            above = line.text
            is_in_log = announces_other(above) or (is_in_log and (is_figure(line) or is_title(above)))


def _with_headings(trees: list[Printed], rest: list[Line]) -> Iterator[tuple[Printed, Heading]]:
    heading, end = Heading(), 0
    for tree in trees:
        above = lines_between(rest, end, tree.first)
        heading = own_heading(tree.title) if tree.title else heading_of(above, heading)
        end = tree.last
        yield tree, heading


def _no_tree(lines: list[Line], doubtful: list[Printed]) -> TreevizError:
    if problem := next(filter(None, (tree.problem or tree.doubt for tree in doubtful)), None):
        return Unreadable(f"No tree was found. {problem.cause}", *problem.cures)
    if not lines:
        return Unreadable("No tree was found. The text is empty.")
    likeliest = min((tree.first for tree in doubtful), default=0)
    number, text = next(line for line in lines if line.number >= likeliest)
    if doubtful:
        what = "a list, one row's path or an example in code"
        return TreevizError(f"No tree was found. Line {number}, {quoted(text.strip())}, seems to start {what}.")
    return Unreadable(f"No tree was found. Line {number} is {quoted(text.strip())}.")
