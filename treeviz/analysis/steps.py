"""Growth, one node a step, in the order that the engine takes them."""

from dataclasses import dataclass

from treeviz.analysis.node import Stop, stopping_rule
from treeviz.experiment import Grown
from treeviz.lazy import cached_property
from treeviz.learn.tree import Tree

PSEUDOCODE: tuple[tuple[str, tuple[Stop | None, ...]], ...] = (
    ("ID3(rows):", ()),
    ("  if no rows: leaf with the parent's majority", (Stop.EMPTY,)),
    ("  if one class: leaf with that class", (Stop.PURE,)),
    ("  if at a limit: leaf with the majority", (Stop.MAX_DEPTH, Stop.MIN_ROWS)),
    ("  if no candidate: leaf with the majority", (Stop.NO_CANDIDATE,)),
    ("  test the candidate with the best score", (None,)),
    ("  for each branch: ID3(its rows)", ()),
)
"""Each line, with the outcomes that it decides."""


@dataclass(frozen=True, eq=False)
class Step:
    """The moment when the node at `index` in the order of growth is reached, or has just been `decided`."""

    grown: Grown
    index: int
    decided: bool = True

    @property
    def node(self) -> int:
        return int(self.grown.tree.order[self.index])

    @property
    def stop(self) -> Stop | None:
        return stopping_rule(self.grown, self.node)

    @property
    def line(self) -> int:
        return next(number for number, (_, outcomes) in enumerate(PSEUDOCODE) if self.stop in outcomes)

    @cached_property
    def waiting(self) -> frozenset[int]:
        """The nodes that have a branch leading to them, but are not yet a fork or a leaf."""
        tree = self.grown.tree
        later = [
            sibling
            for step in tree.path(self.node)[1:]
            for sibling in tree.branches(tree.parent(step))
            if sibling > step
        ]
        return frozenset([*later, *(tree.branches(self.node) if self.decided else [self.node])])

    @property
    def tree(self) -> Tree:
        return self.grown.tree.with_cuts(self.waiting)


@dataclass(frozen=True)
class Choice:
    """An attribute that the class picked for the node of one step."""

    index: int
    node: int
    attribute: int

    def holds_in(self, tree: Tree) -> bool:
        is_there = self.index < tree.size and tree.order[self.index] == self.node
        return bool(is_there and tree.attribute(self.node) == self.attribute)


def with_choice(choices: tuple[Choice, ...], choice: Choice, tree: Tree) -> tuple[Choice, ...]:
    """If a choice changes `tree`, that regrows from there on, so the choices made at later steps lapse."""
    earlier = [each for each in choices if each.index < choice.index]
    later = [each for each in choices if each.index > choice.index]
    confirms = tree.attribute(choice.node) == choice.attribute
    return (*earlier, choice, *(later if confirms else ()))
