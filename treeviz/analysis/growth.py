"""Why each node is what it is, and growth one node a step, in the order that the engine takes them."""

from dataclasses import dataclass
from enum import Enum

import numpy as np

from treeviz.compiled import Array
from treeviz.data.dataset import Rows
from treeviz.experiment import Grown
from treeviz.lazy import cached_property
from treeviz.learn.candidates import Candidate, alternatives, candidates
from treeviz.learn.id3 import Growth
from treeviz.learn.impurity import HEURISTICS, Heuristic
from treeviz.learn.split import Split
from treeviz.learn.tree import Tree
from treeviz.words import decimals_for


class Stop(Enum):
    EMPTY = "no training row reaches it, so it takes its parent's majority class"
    PURE = "all its rows have the same class"
    MAX_DEPTH = "it is at the maximum depth, so it takes the majority class"
    MIN_ROWS = "it has too few rows to be split, so it takes the majority class"
    NO_CANDIDATE = "its rows agree on every attribute, so it takes the majority class"

    def reason(self, tree: Tree) -> str:
        return self.value.replace("majority", tree.majority)


def stopping_rule(grown: Grown, node: int) -> Stop | None:
    """What made a node of the full tree a leaf; None for a fork."""
    tree, growth = grown.tree, grown.growth
    if tree.is_fork[node]:
        return None
    if tree.sizes[node] == 0:
        return Stop.EMPTY
    if tree.sizes[node] == tree.counts[node].max():
        return Stop.PURE
    if tree.depths[node] == growth.max_depth:
        return Stop.MAX_DEPTH
    return Stop.MIN_ROWS if tree.sizes[node] < growth.min_rows else Stop.NO_CANDIDATE


@dataclass(frozen=True, eq=False)
class Ranking:
    """The candidates at one fork, best first."""

    growth: Growth
    rows: Rows
    candidates: list[Candidate]
    chosen: Candidate

    @classmethod
    def at(cls, grown: Grown, fork: int) -> "Ranking":
        rows = grown.dataset.train.take(grown.tallies["train"].reaching(fork))
        found = candidates(grown.tree.schema, rows, grown.growth)
        chosen = next(each for each in found if each.attribute == grown.tree.attribute(fork))

        def merit(candidate: Candidate) -> tuple[bool, bool, bool, float]:
            # Rounding keeps tied candidates in column order.
            return (
                candidate.best,
                candidate.best and candidate is chosen,
                candidate.eligible,
                round(candidate.score, 11),
            )

        return cls(grown.growth, rows, sorted(found, key=merit, reverse=True), chosen)

    @property
    def heuristic(self) -> Heuristic:
        return HEURISTICS[self.growth.heuristic]

    @property
    def best(self) -> list[Candidate]:
        return [candidate for candidate in self.candidates if candidate.best]

    @cached_property
    def decimals(self) -> int:
        return decimals_for([candidate.score for candidate in self.candidates if candidate.eligible])

    def shown(self, score: float) -> str:
        return f"{score:.{self.decimals}f}"

    def entry(self, attribute: int) -> Candidate:
        return next(candidate for candidate in self.candidates if candidate.attribute == attribute)

    def remark(self, candidate: Candidate, decided: bool = True) -> str:
        """Whether a candidate was chosen, tied, or ruled out."""
        remarks = {
            "chosen": decided and candidate is self.chosen,
            "tied": candidate.best and len(self.best) > 1,
            "gain below mean": not candidate.eligible,
        }
        return ", ".join(remark for remark, holds in remarks.items() if holds)

    def gain_curve(self, candidate: Candidate) -> tuple[Array, Array]:
        """The thresholds of a numeric candidate, and the gain at each."""
        tried = alternatives(candidate, self.rows, self.growth)
        kept = np.arange(len(tried.gains))
        if len(kept) >= 2_000:  # more than a chart has pixels for, so keep every n-th, and the best
            kept = np.union1d(kept[:: len(kept) // 1_000], [tried.gains.argmax()])
        return tried.pivots[kept], tried.gains[kept]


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
    """A split that the class picked for the node of one step."""

    index: int
    node: int
    split: Split


def with_choice(choices: tuple[Choice, ...], choice: Choice, tree: Tree) -> tuple[Choice, ...]:
    """If a choice changes `tree`, that regrows from there on, so the choices made at later steps lapse."""
    earlier = [each for each in choices if each.index < choice.index]
    later = [each for each in choices if each.index > choice.index]
    confirms = tree.split(choice.node) == choice.split
    return (*earlier, choice, *(later if confirms else ()))
