"""Why each node is what it is, and growth one node a step, in the order that the engine takes them."""

from dataclasses import dataclass, replace
from enum import Enum
from statistics import fmean

from treeviz.data.dataset import Rows
from treeviz.experiment import Grown
from treeviz.lazy import cached_property
from treeviz.learn.candidates import TIE, Candidate, candidates
from treeviz.learn.id3 import Growth
from treeviz.learn.impurity import ENTROPY, HEURISTICS, Heuristic
from treeviz.learn.split import Split
from treeviz.learn.tree import Tree
from treeviz.words import decimals_for


class Stop(Enum):
    EMPTY = "no training row reaches it, so it takes its parent's majority class"
    PURE = "all its rows have the same class"
    MAX_DEPTH = "it is at the maximum depth, so it takes the majority class"
    MIN_ROWS = "it has too few rows to be split, so it takes the majority class"
    NO_CANDIDATE = "its rows agree on every attribute, so it takes the majority class"
    NOTHING_SAVED = "no tests that the search tried save an error in the depth left, so it takes the majority class"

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
    if tree.sizes[node] < growth.min_rows:
        return Stop.MIN_ROWS
    return Stop.NO_CANDIDATE if HEURISTICS[growth.heuristic].is_greedy else Stop.NOTHING_SAVED


@dataclass(frozen=True, eq=False)
class Ranking:
    """The candidates at one fork."""

    growth: Growth
    rows: Rows
    found: list[Candidate]
    """Each attribute's best split, in column order."""
    split: Split
    """What the fork tests."""

    @classmethod
    def at(cls, grown: Grown, fork: int) -> "Ranking":
        rows = grown.dataset.train.take(grown.tallies["train"].reaching(fork))
        return cls(grown.growth, rows, candidates(grown.tree.schema, rows, grown.growth), grown.tree.split(fork))

    @cached_property
    def chosen(self) -> Candidate:
        return self.scored(self.split)

    @cached_property
    def candidates(self) -> list[Candidate]:
        """Best first. A threshold set by hand is listed beside its attribute's best, unless it is as good."""
        chosen = self.chosen
        usual = self.entry(chosen.attribute)
        if _are_tied(chosen, usual):
            listed = [chosen if each is usual else each for each in self.found]
        else:
            listed = [*self.found, chosen]

        def merit(candidate: Candidate) -> tuple[bool, bool, bool, float]:
            # Rounding keeps tied candidates in column order.
            return (
                candidate.best,
                candidate.best and candidate is chosen,
                candidate.eligible,
                round(candidate.score, 11),
            )

        return sorted(listed, key=merit, reverse=True)

    def scored(self, split: Split) -> Candidate:
        """Any split of these rows, such as one at a threshold that ID3 would pass over."""
        usual = self.entry(split.attribute)
        if split == usual.split:
            return usual
        counts = replace(usual, split=split).branch_counts(self.rows)
        gain = float(self.heuristic.measure.gain(counts))
        information = float(ENTROPY.impurity(counts.sum(axis=1)))
        score, eligible = gain, True
        if self.heuristic.ratio:
            score = gain / information
            eligible = gain >= fmean(each.gain for each in self.found) - TIE
        candidate = Candidate(split, gain, information, score, eligible, best=False)
        return replace(candidate, best=usual.best and _are_tied(candidate, usual))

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
        return next(candidate for candidate in self.found if candidate.attribute == attribute)

    def remark(self, candidate: Candidate, decided: bool = True) -> str:
        """Whether a candidate was chosen, tied, or ruled out."""
        remarks = {
            "chosen": decided and candidate is self.chosen,
            "tied": candidate.best and len(self.best) > 1,
            "gain below mean": not candidate.eligible,
        }
        return ", ".join(remark for remark, holds in remarks.items() if holds)


def _are_tied(one: Candidate, other: Candidate) -> bool:
    return abs(one.gain - other.gain) <= TIE and abs(one.score - other.score) <= TIE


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


def pseudocode(tree: Tree) -> list[str]:
    return [line.replace("majority", tree.majority) for line, _ in PSEUDOCODE]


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
