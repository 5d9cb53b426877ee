"""When a pruned tree serves its user badly: too large to read, or blind to a rare class."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from treeviz.experiment import Grown, Result
from treeviz.learn.tree import ROOT
from treeviz.pruning.size import Subtree, best_of_each_size, smallest_within_noise

MOST_READABLE_LEAVES = 24
RARE, POOR_RECALL = 1 / 3, 1 / 3
"""A rare class has less than this part of an even share of the training rows."""


@dataclass(frozen=True)
class SmallTree:
    branching: str
    leaves: int
    accuracy: float
    """On the validation rows."""
    is_as_good: bool
    """Whether it is within noise of the best of any size, and not just of the best that is readable."""

    @classmethod
    def among(cls, trees: Sequence[Grown]) -> "SmallTree":
        """Of the best subtrees of each size, the smallest within one standard error of the best on validation."""
        members = [(each, member) for each in trees for member in each.evidence.remembered(best_of_each_size)]
        readable = [(each, member) for each, member in members if member.leaves <= MOST_READABLE_LEAVES]
        grown, member = _smallest_within_noise(members)
        is_as_good = member.leaves <= MOST_READABLE_LEAVES
        if not is_as_good:
            grown, member = _smallest_within_noise(readable)
        return cls(grown.growth.branching, member.leaves, member.accuracy(grown.evidence.validation), is_as_good)


def _smallest_within_noise(members: Sequence[tuple[Grown, Subtree]]) -> tuple[Grown, Subtree]:
    return members[smallest_within_noise([(member, each.evidence.validation) for each, member in members])]


@dataclass(frozen=True)
class MissedClass:
    name: str
    found: int
    rows: int

    @classmethod
    def of(cls, result: Result, set_name: str) -> "MissedClass | None":
        """The rare class that the pruned tree finds least often in a set, if it seldom finds it."""
        training = result.full.counts[ROOT]
        tally = result.grown.tallies[set_name]
        rows, found = tally.counts[ROOT][: len(training)], tally.found(result.pruned)[: len(training)]
        is_missed = (training < RARE * training.mean()) & (found < POOR_RECALL * rows)
        if not is_missed.any():
            return None
        label = min(np.flatnonzero(is_missed), key=lambda label: (found[label] / rows[label], -rows[label]))
        return cls(result.full.schema.classes[label], int(found[label]), int(rows[label]))
