"""A tree that is small enough to work on paper, with a pruning that can be done by hand."""

from dataclasses import dataclass, replace

import numpy as np

from treeviz.errors import Cure, TreevizError
from treeviz.experiment import Result, prune, run
from treeviz.learn.impurity import HEURISTICS
from treeviz.learn.tree import Tree
from treeviz.pruning import METHODS

MOST_FORKS = 12
MOST_LEAVES = 24
BY_HAND = "reduced-error"
"""It takes the place of a method that draws at random."""


@dataclass(frozen=True, eq=False)
class Worked:
    result: Result
    whole_leaves: int | None
    """Those of the whole tree, if this one stops sooner to fit on paper."""

    @classmethod
    def of(cls, result: Result) -> "Worked":
        settings = result.settings
        if not HEURISTICS[settings.heuristic].is_greedy:
            cause = "A worksheet follows greedy growth, and an optimal tree is not grown that way."
            raise TreevizError(cause, Cure("choose another heuristic", "heuristic"))
        if METHODS[settings.pruning].is_random:
            settings = replace(settings, pruning=BY_HAND)
        depth = _depth_for_paper(result.full)
        if depth == result.full.depth:
            return cls(prune(result.grown, settings), None)
        return cls(run(result.dataset, replace(settings, max_depth=depth)), result.full.leaves)

    @property
    def is_pruned(self) -> bool:
        """Whether pruning is part of the work."""
        return self.result.full.size > 1 and self.result.reasons is not None


def _depth_for_paper(tree: Tree) -> int:
    """The root is always split, however many branches it has."""
    levels = tree.depths[tree.forks]
    forks = np.bincount(levels).cumsum()
    leaves = 1 + np.bincount(levels, tree.branch_counts[tree.forks] - 1).cumsum()
    fitting = int(np.count_nonzero((forks <= MOST_FORKS) & (leaves <= MOST_LEAVES)))
    return min(max(fitting, 1), tree.depth)
