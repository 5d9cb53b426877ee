"""What greed costs: greedy trees against the optimal one, depth by depth and fork by fork."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from treeviz import progress
from treeviz.analysis.growth import Ranking
from treeviz.data.dataset import Dataset
from treeviz.experiment import Grown
from treeviz.learn import id3, optimal
from treeviz.learn.id3 import Growth
from treeviz.learn.impurity import DISTINCT, OPTIMAL
from treeviz.learn.tree import ROOT, Tree
from treeviz.words import counted, leaves

MOST_DEPTH = 10
"""Of the optimal trees that a comparison offers."""
USUAL_GREED = "information-gain"

Grow = Callable[[Growth], Grown]


def optimal_at(depth: int, base: Growth) -> Growth:
    return replace(base, heuristic=OPTIMAL, max_depth=depth)


def deepest(dataset: Dataset, base: Growth, most_steps: float = optimal.MOST_STEPS) -> int:
    """The greatest depth that can be searched in these steps, and at which the usual greedy tree still grows."""
    schema, rows = dataset.schema, dataset.train
    possible = optimal.deepest(schema, rows, optimal_at(MOST_DEPTH, base), most_steps)
    return id3.grow(schema, rows, replace(base, heuristic=USUAL_GREED, max_depth=possible)).depth


def deepest_quick(dataset: Dataset, base: Growth) -> int:
    return deepest(dataset, base, optimal.QUICK_STEPS)


@dataclass(frozen=True)
class Point:
    accuracy: dict[str, float]
    leaves: int

    @classmethod
    def of(cls, grown: Grown, depth: int) -> "Point":
        """A greedy tree of one depth is the top of any deeper one."""
        tree = grown.tree.with_cuts(np.flatnonzero(grown.tree.depths == depth))
        return cls(grown.accuracy(tree), tree.leaves)


@dataclass(frozen=True)
class ByDepth:
    """Each heuristic's unpruned tree at each depth from 1."""

    points: Mapping[str, Mapping[int, Point]]
    skips_thresholds: bool

    @classmethod
    def up_to(cls, depth: int, base: Growth, grow: Grow) -> "ByDepth":
        depths = range(1, depth + 1)
        with progress.span(0, 0.1):
            greedy = progress.each(grow, [replace(base, heuristic=name, max_depth=depth) for name in DISTINCT])
        best = _optimal_trees(depths, base, grow)
        points = {each.growth.heuristic: {depth: Point.of(each, depth) for depth in depths} for each in greedy}
        points[OPTIMAL] = {depth: Point.of(each, depth) for depth, each in best.items()}
        return cls(points, best[depth].tree.skips_thresholds)

    @property
    def depths(self) -> list[int]:
        return list(self.points[OPTIMAL])

    def accuracy(self, heuristic: str, name: str) -> dict[int, float]:
        return {depth: point.accuracy[name] for depth, point in self.points[heuristic].items()}

    def most_telling(self, heuristic: str) -> int:
        """Of the depths at which a heuristic is not optimal, the one that validation picks, or else its worst."""

        def merit(depth: int) -> tuple[bool, float, float, int]:
            best, greedy = self.points[OPTIMAL][depth], self.points[heuristic][depth]
            behind = round(best.accuracy["train"] - greedy.accuracy["train"], 12)
            return behind > 0, best.accuracy.get("validation", 0), behind, greedy.leaves - best.leaves

        return max(self.depths, key=merit)


def _optimal_trees(depths: range, base: Growth, grow: Grow) -> dict[int, Grown]:
    """Each level takes about ten times as long as the one before."""
    trees = {}
    for depth in depths:
        share = 0.1 ** (depths[-1] - depth)
        with progress.span(share / 10, share):
            trees[depth] = grow(optimal_at(depth, base))
    return trees


def depth_for_validation(dataset: Dataset, base: Growth, grow: Grow) -> int | None:
    """Of the depths that are quick to search, the least that does best on validation. None if none is quick."""
    most = deepest_quick(dataset, base)
    trees = _optimal_trees(range(1, 1 + (most if base.max_depth is None else min(most, base.max_depth))), base, grow)
    return max(trees, key=lambda depth: trees[depth].accuracy(trees[depth].tree)["validation"], default=None)


class Outcome(NamedTuple):
    """Of a subtree of a full tree. The lesser is the better."""

    errors: int
    """On the training rows."""
    leaves: int

    @classmethod
    def under(cls, tree: Tree, node: int) -> "Outcome":
        is_leaf = ~tree.is_fork & tree.holds(node, np.arange(tree.node_count))
        errors = tree.sizes[is_leaf] - tree.counts[is_leaf].max(axis=1)
        return cls(int(errors.sum()), len(errors))

    def __str__(self) -> str:
        return f"{counted(self.errors, 'training error')} with {leaves(self.leaves)}"


def what_the_search_bought(grown: Grown, fork: int, ranking: Ranking) -> str:
    """Against what information gain makes of the fork's rows, in the levels that are left."""
    tree = grown.tree
    assert grown.growth.max_depth is not None
    levels = grown.growth.max_depth - int(tree.depths[fork])
    greedy = id3.grow(tree.schema, ranking.rows, replace(grown.growth, heuristic=USUAL_GREED, max_depth=levels))
    ours, theirs = Outcome.under(tree, fork), Outcome.under(greedy, ROOT)
    split, usual = tree.split(fork), greedy.split(ROOT)
    if theirs < ours:
        untried = "With thresholds that the search did not try"
        return f"From here down it makes {ours}. {untried}, information gain would make {theirs}."
    if split == usual:
        choice = "The search agrees with the highest gain here."
    elif ranking.chosen.best:
        choice = f"Gain cannot tell {split} from {usual}, which greed would test."
    else:
        choice = f"The search passed over the highest gain, {ranking.shown(ranking.best[0].gain)} for {usual}."
    if ours == theirs:
        return f"{choice} From here down, information gain would do as well: {ours}."
    return f"{choice} From here down it makes {ours}, where information gain would make {theirs}."
