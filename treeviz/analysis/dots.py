"""The training rows that stand for the rest in a picture, and where each has got to as the tree grows."""

from dataclasses import dataclass

import numpy as np

from treeviz.analysis.growth import Step
from treeviz.compiled import Array
from treeviz.experiment import Grown
from treeviz.learn.tree import ROOT

MOST_DOTS = 240
FEWEST_AT_FORK = 15
LEVELS_ABOVE = 2


def even_sample(labels: Array, keys: Array, most: int) -> Array:
    """Indices evenly spaced by class and then by key, so that any stretch of keys has its share of each class."""
    order = np.lexsort((keys, labels))
    count = min(len(order), most)
    return order[(2 * np.arange(count) + 1) * len(order) // max(2 * count, 1)]


@dataclass(frozen=True, eq=False)
class Dots:
    """The rows that reach the `source` node, or an even sample of them."""

    source: int
    labels: Array
    ends: Array
    """Each one's leaf in the full tree."""

    @classmethod
    def of(cls, grown: Grown, source: int) -> "Dots":
        tally = grown.tallies["train"]
        reaching = tally.reaching(source)
        labels, ends = tally.rows.labels[reaching], tally.ends[reaching]
        # A subtree's leaves have adjacent numbers, so every node gets its share.
        kept = even_sample(labels, ends, MOST_DOTS)
        return cls(source, labels[kept], ends[kept])

    def resting(self, step: Step) -> Array:
        """The node that each has reached so far."""
        return step.tree.stand_in[self.ends]


def source_of_dots(step: Step) -> int:
    """The highest node well above the latest fork whose rows can all be shown.

    Failing that, the highest of which a sample leaves enough at the fork to see it work.
    """
    tree = step.grown.tree
    fork = tree.parent(step.node) if step.stop and step.node != ROOT else step.node
    path = tree.path(fork)
    whole = [node for node in path[:-LEVELS_ABOVE] if tree.sizes[node] <= MOST_DOTS]
    most_rows = max(MOST_DOTS, int(tree.sizes[fork]) * MOST_DOTS // FEWEST_AT_FORK)
    return whole[0] if whole else next(node for node in path if tree.sizes[node] <= most_rows)
