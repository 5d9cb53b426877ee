"""How a method explains itself: a reason for each fork and, if it chooses among whole trees, their sequence."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from treeviz.compiled import Array
from treeviz.learn.tally import Tally
from treeviz.learn.tree import ROOT, Tree, class_text
from treeviz.words import counted, decimals_for

MOST_LISTED = 8
"""Of classes, branches or leaves. Totals still count them all."""


@dataclass(frozen=True)
class Table:
    columns: Sequence[str]
    """The first is over the rows' names."""
    rows: Sequence[Sequence[str]]
    totals: Sequence[Sequence[str]] = ()


@dataclass(frozen=True, eq=False)
class Reason:
    """Why a fork was cut or kept. Users' text is in the table alone."""

    is_cut: bool
    because: str
    """A clause, to follow "It is cut, because"."""
    table: Table | None = None
    working: Sequence[str] = ()
    step: int | None = None
    """The tree of the method's sequence in which the fork's fate changes."""


Reasons = Callable[[int], Reason]


@dataclass(frozen=True, eq=False)
class TreeSequence:
    """The prunings that a method chooses among. Each array has an entry for each of them."""

    setting: str
    values: Array
    """The least value of that setting at which it is a candidate."""
    leaves: Array
    cuts: Callable[[int], Array]
    accuracies: Callable[[Tally], Array]
    remark: Callable[[int], str]
    """What sets one apart from the one before."""
    chosen: int
    because: str
    """A clause that says why that one."""
    least_accuracy: float | None = None
    """On validation, if the method takes the smallest tree that reaches it."""


@dataclass(frozen=True, eq=False)
class LeafOrSubtree:
    """One set's rows at a fork: those that a leaf there gets right, and those that its subtree does."""

    tally: Tally
    set_name: str
    fork: int
    with_fork: Tree
    """A pruning in which the fork stands."""

    @classmethod
    def at(cls, tally: Tally, set_name: str, fork: int, cuts: Array) -> "LeafOrSubtree":
        return cls(tally, set_name, fork, restored(tally.tree, cuts, fork))

    @property
    def gain(self) -> int:
        """How much more the subtree scores."""
        return int(self.tally.benefit @ (self.with_fork.is_fork & below(self.with_fork, self.fork)))

    @property
    def leaves(self) -> int:
        return len(leaves_below(self.with_fork, self.fork))

    @property
    def scores(self) -> list[str]:
        """The leaf's and the subtree's: rows or, if the classes are weighed, points."""
        as_leaf = int(self.tally.as_leaf[self.fork])
        scores = [as_leaf, as_leaf + self.gain]
        if not self.with_fork.is_balanced:
            return [f"{score:,}" for score in scores]
        points = [100 * score / self.tally.total for score in scores]
        return [f"{each:.{decimals_for(points)}f}" for each in points]

    @property
    def comparison(self) -> str:
        leaf, subtree = self.scores
        if self.with_fork.is_balanced:
            return f"a leaf earns {leaf} points of {self.set_name} balanced accuracy here, and the subtree {subtree}"
        rows = counted(int(self.tally.counts[self.fork].sum()), f"{self.set_name} row")
        return f"a leaf gets {leaf} of the {rows} here right, and the subtree {subtree}"

    def shown(self) -> tuple[Table, list[str]]:
        """The rows of each class, and how they are weighed if they are."""
        tally, schema = self.tally, self.with_fork.schema
        here = tally.counts[self.fork]
        by_leaf = here * (np.arange(len(here)) == self.with_fork.label(self.fork))
        with_leaf = self.with_fork.with_cuts([*self.with_fork.cuts, self.fork])
        by_subtree = by_leaf + tally.found(self.with_fork) - tally.found(with_leaf)

        def row(name: str, labels: Array | slice) -> list[str]:
            return [name, *(f"{counts[labels].sum():,}" for counts in (here, by_leaf, by_subtree))]

        listed = most_common(here[: len(schema.classes)])
        rows = [row(class_text(schema, schema.classes[label], 20), label) for label in listed]
        if len(others := np.setdiff1d(np.flatnonzero(here), listed)):
            rows.append(row("other classes", others))
        columns = [f"{self.set_name.capitalize()} rows", "Here", "Right as a leaf", "Right as a subtree"]
        if not self.with_fork.is_balanced:
            return Table(columns, rows, [row("All", slice(None))]), []
        sums = zip(("Leaf", "Subtree"), (by_leaf, by_subtree), self.scores, strict=True)
        working = [f"{name}: {self._mean_share(right)} = {score} points" for name, right, score in sums]
        return Table(columns, rows), working

    def _mean_share(self, right: Array) -> str:
        sizes = self.tally.counts[ROOT]
        shares = [f"{right[label]:,}/{sizes[label]:,}" for label in most_common(right)]
        shares += ["…"] * bool(np.count_nonzero(right) > MOST_LISTED)
        classes = counted(int(np.count_nonzero(sizes)), "class", "classes")
        return f"100 × ({' + '.join(shares) or 0}) ÷ {classes}"


def restored(tree: Tree, cuts: Array, fork: int) -> Tree:
    """The pruning in which a fork stands, with the cuts below it made."""
    return tree.with_cuts(cuts[~np.isin(cuts, tree.path(fork))])


def below(tree: Tree, fork: int) -> Array:
    """Whether each node is the fork, or under it in the full tree."""
    return tree.holds(fork, np.arange(tree.node_count))


def leaves_below(tree: Tree, fork: int) -> Array:
    return np.flatnonzero(below(tree, fork) & tree.standing & ~tree.is_fork)


def most_common(counts: Array, most: int = MOST_LISTED) -> Array:
    """The places of the few largest counts that are not 0, in their own order."""
    largest = np.sort(np.argsort(-counts, kind="stable")[:most])
    return largest[counts[largest] > 0]


def errors_saved(train: Tally, score: int) -> str:
    if not train.tree.is_balanced:
        return counted(score, "training error")
    return f"{digits(100 * score / train.total)} points of balanced training error"


def digits(number: float, beside: float | None = None) -> str:
    """Three significant digits, or as many more as keep it on its own side of what it is shown `beside`."""
    for count in range(3, 13):
        rounded = float(f"{number:.{count}g}")
        if beside is None or np.sign(rounded - beside) == np.sign(number - beside):
            break
    return f"{rounded:.12g}" if 0 < abs(rounded) < 1e-9 else np.format_float_positional(rounded, trim="-")
