"""The words on a node and on the edge into it, and the room that they need."""

import unicodedata
from dataclasses import dataclass
from functools import lru_cache

from treeviz.lazy import cached_property
from treeviz.learn.split import Condition, Operator
from treeviz.learn.tree import ROOT, Tree
from treeviz.words import counted, shortened

TITLE_SIZE, DETAIL_SIZE = 14, 12
LONGEST = 22
MOST_IN_FULL = 9_999


def _letter_width(letter: str) -> float:
    if unicodedata.east_asian_width(letter) in "WF" or letter in "…@%MW":
        return 1.0
    if letter in " iljtfrI.,:;'|!/()[]-":
        return 0.3
    if letter in "mw":
        return 0.8
    return 0.64 if letter.isupper() else 0.53


@lru_cache(maxsize=4096)
def text_width(text: str, size: float) -> float:
    """A close estimate for sans-serif type. Whoever draws the text squeezes it if it comes out wider."""
    return size * sum(map(_letter_width, text))


def branch_text(condition: Condition, whole: bool = False) -> str:
    """A condition without its attribute, which the fork above already shows."""
    if condition.operator is Operator.IS_MISSING:
        return "missing"
    sign = "" if condition.operator is Operator.EQUALS else f"{condition.operator.typeset} "
    value = condition.value_text
    if whole:
        return sign + value
    is_long_number = not isinstance(condition.value, str) and len(value) > 9
    ends_in_decimals = "." in value[:7] and "e" not in value
    if is_long_number and ends_in_decimals:
        value = f"{value[:7]}…"  # not rounded, so that every digit shown is true
    return sign + shortened(value, LONGEST, condition.column.values)


def hidden_text(hidden: int) -> str:
    """What a folded node hides."""
    return f"+{hidden // 1000}k nodes" if hidden > MOST_IN_FULL else f"+{hidden} nodes"


@dataclass(frozen=True)
class Labels:
    """A node's words both as a fork and as a leaf, so that pruning never changes its width."""

    edge: str
    as_fork: tuple[str, str] | None
    as_leaf: tuple[str, str]
    elided: bool = False
    """Whether it stands for branches that there was no room for."""

    @classmethod
    def of(cls, tree: Tree, nodes: tuple[int, ...]) -> "Labels":
        """For one node, or for several empty siblings drawn as one."""
        node = nodes[0]
        rows = int(tree.sizes[node])
        edge = "" if node == ROOT else branch_text(tree.condition(node))
        if len(nodes) > 1:
            both = f"{edge}, {branch_text(tree.condition(nodes[1]))}"
            edge = both if len(nodes) == 2 and len(both) <= LONGEST else f"{len(nodes)} others"
        as_fork = None
        if tree.is_fork[node]:
            as_fork = shortened(tree.attribute_name(node), LONGEST, tree.schema.names), counted(rows, "row")
        share = f"{tree.counts[node, tree.label(node)]:,}/{rows:,}" if rows else "no rows"
        as_leaf = tree.class_text(node, LONGEST), share
        return cls(edge, as_fork, as_leaf)

    @classmethod
    def of_others(cls, tree: Tree, nodes: tuple[int, ...]) -> "Labels":
        """For the branches that there was no room for."""
        rows = int(tree.sizes[list(nodes)].sum())
        return cls(f"{len(nodes)} others", None, ("…", counted(rows, "row")), elided=True)

    @cached_property
    def width(self) -> int:
        faces = filter(None, (self.as_fork, self.as_leaf))
        text = max(max(text_width(title, TITLE_SIZE), text_width(detail, DETAIL_SIZE)) for title, detail in faces)
        return round(max(text + 14, 46))


def pill_width(text: str) -> int:
    """A pill is the small rounded box around an edge's label, or around a note on a node."""
    return round(max(text_width(text, DETAIL_SIZE) + 10, 20))
