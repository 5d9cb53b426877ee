"""What the text above a tree says about it."""

import re
from dataclasses import dataclass

from treeviz.learn.impurity import HEURISTICS
from treeviz.pruning import METHODS

LONGEST = 160
NEAR = 3
"""Only so many lines above a tree can say that it is pruned."""

_OTHER_NAMES = {
    "information-gain": r"info ?gain|entropy|ig",
    "variance-impurity": r"variance|gini|vi",
    "gain-ratio": r"gainratio",
}
_WHOLE = re.compile(r"\b(un|non|not) ?pruned|\b(before|without|no|prior to) (\w+ ){0,3}pruning")
_PRUNED = re.compile(r"\b(post)?pruned|\b(after|with|and) (\w+ ){0,3}(post)?pruning|\bpost ?pruning")
# "Accuracy of the pruned tree" and "After pruning: 75.4%" are about a figure, and so is a question.
_REPORTS = re.compile(
    r"^(?:(?!tree|prun).)*\b(accura|score|error|size|number|depth|time|predict|enter\b)|([0-9]\.[0-9]+|%|\?)$"
)
_NAMES_TREE = re.compile(r"\b(tree|id3|j48|reptree|pruned|unpruned|pruning)\b")
_TITLE_WORDS = """a after and before best built by decision final first following for from full grown here heuristic id3
    is j48 k l learned learnt my of original our post pruned pruning reptree resulting second seed the tree
    unpruned using with without"""


@dataclass(frozen=True)
class Heading:
    text: str = ""
    heuristics: tuple[str, ...] = ()
    is_pruned: bool = False
    is_inherited: bool = False
    """Whether the heuristic was named above an earlier tree, as a section's title may be."""


def heading_of(above: list[str], earlier: Heading) -> Heading:
    """From the lines since the tree before, whose heading is `earlier`. The nearest line that speaks decides."""
    lines = [line.strip(" \t#=*-") for line in reversed(above) if any(map(str.isalpha, line[:LONGEST]))]
    titles = [line for line in lines if _is_title(line)]
    naming = next(filter(_heuristics, titles), "")
    staging = next((line for line in lines[:NEAR] if _is_title(line) and _is_pruned(line) is not None), "")
    shown = [line for line in dict.fromkeys(reversed(titles)) if line in (naming, staging)]
    text = " · ".join(shown or filter(_is_title, lines[:1]))
    heuristics = _heuristics(naming) or earlier.heuristics
    return Heading(text, heuristics, bool(_is_pruned(staging)), is_inherited=not naming)


def own_heading(title: str) -> Heading:
    """From the sentence that treeviz writes into its exports."""
    return Heading(title.removesuffix("."), _heuristics(title), bool(_is_pruned(title)))


def announces_tree(line: str) -> bool:
    """Whether a line names a tree and nothing else. "The tree predicts:" and "Print the tree?" do not."""
    if not _is_title(line) or not _NAMES_TREE.search(words := _words(line)):
        return False
    names = " ".join([*HEURISTICS, *METHODS, *_OTHER_NAMES.values(), "info"])
    known = {*_TITLE_WORDS.split(), *_words(names).split()}
    is_stage = _is_pruned(line) is not None
    return (is_stage or "pruning" not in words) and all(word in known or word.isdigit() for word in words.split())


def _is_title(line: str) -> bool:
    return len(line) <= LONGEST and not _REPORTS.search(line.lower().rstrip().replace("reduced-error", "reduced"))


def _words(line: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", line.lower()))


def _heuristics(line: str) -> tuple[str, ...]:
    words = _words(line).replace("information gain ratio", "gain ratio")
    by_label = [name for name, each in HEURISTICS.items() if re.search(rf"\b{_words(each.label)}\b", words)]
    return tuple(by_label or (name for name, others in _OTHER_NAMES.items() if re.search(rf"\b({others})\b", words)))


def _is_pruned(line: str) -> bool | None:
    """None if the line does not say."""
    words = _words(line)
    if _WHOLE.search(words):
        return False
    return True if _PRUNED.search(words) else None
