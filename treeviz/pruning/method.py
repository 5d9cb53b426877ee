"""What a pruning method is, and what it may look at."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from treeviz.compiled import Array
from treeviz.learn.tally import Tally
from treeviz.learn.tree import Tree
from treeviz.option import Option


@dataclass(frozen=True)
class Evidence:
    """The test rows are not among it."""

    train: Tally
    validation: Tally

    @property
    def tree(self) -> Tree:
        return self.train.tree


@dataclass(frozen=True)
class Method:
    label: str
    summary: str
    cuts: Callable[..., Array]
    """Takes the Evidence, and then its `options` by name. Returns the forks that become leaves."""
    options: Mapping[str, Option] = field(default_factory=dict)
    needs_validation: bool = True
    is_random: bool = False
    """Whether `cuts` also takes the `seed`."""
