"""What a pruning method is, and what it may look at."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

from treeviz.compiled import Array
from treeviz.learn.tally import Tally
from treeviz.learn.tree import Tree
from treeviz.option import Option
from treeviz.pruning.explanation import Reasons, TreeSequence

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Evidence:
    """The test rows are not among it."""

    train: Tally
    validation: Tally
    _memory: dict[object, Any] = field(default_factory=dict, repr=False)

    @property
    def tree(self) -> Tree:
        return self.train.tree

    def remembered(self, work: Callable[["Evidence"], T]) -> T:
        """Work that no setting changes is done once for a tree, so that a slider costs little."""
        if work not in self._memory:
            self._memory[work] = work(self)
        return self._memory[work]


@dataclass(frozen=True)
class Method:
    label: str
    summary: str
    cuts: Callable[..., Array]
    """Takes the Evidence, and then its `options` by name. Returns the forks that become leaves."""
    options: Mapping[str, Option] = field(default_factory=dict)
    needs_validation: bool = True
    """Unless the user sets what it would choose on them."""
    is_random: bool = False
    """Whether `cuts` also takes the `seed`."""
    reasons: Callable[..., Reasons] | None = None
    """Takes what `cuts` does. Returns a function that says why a fork was cut or kept."""
    sequence: Callable[..., TreeSequence] | None = None
    """The same, for a method that chooses among whole trees. Any other is replayed from the bottom up."""
    rule: Callable[..., str] | None = None
    """Takes its `options`. Returns all that a student needs to do it by hand."""

    @property
    def choosable(self) -> list[str]:
        """The options that it chooses on the validation rows while they are unset."""
        return [name for name, option in self.options.items() if option.default is None and self.needs_validation]
