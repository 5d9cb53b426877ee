"""All that a pruning method may look at. The test rows are not among it."""

from dataclasses import dataclass

from treeviz.learn.tally import Tally
from treeviz.learn.tree import Tree


@dataclass(frozen=True)
class Evidence:
    train: Tally
    validation: Tally
    L: int
    K: int
    seed: int

    @property
    def tree(self) -> Tree:
        return self.train.tree
