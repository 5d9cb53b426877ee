"""Dataset + Settings → Result: the one path that every front end takes."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import TypeVar

from treeviz import progress
from treeviz.data.dataset import Dataset
from treeviz.lazy import cached_property
from treeviz.learn import id3, optimal
from treeviz.learn.id3 import Growth
from treeviz.learn.impurity import OPTIMAL
from treeviz.learn.split import Split
from treeviz.learn.tally import Tally, TrainingTally
from treeviz.learn.tree import Tree
from treeviz.pruning import METHODS
from treeviz.pruning.explanation import Reasons, TreeSequence
from treeviz.pruning.method import Evidence
from treeviz.settings import Settings

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Grown:
    """A full tree with each set of rows tallied on it. It serves every pruning, so it is what gets cached."""

    dataset: Dataset
    growth: Growth
    tree: Tree
    tallies: Mapping[str, Tally]
    choices: tuple[tuple[int, Split], ...] = ()
    """The nodes whose split a user chose, each with that split."""

    @property
    def key(self) -> Hashable:
        """All that the tree depends on, for caches."""
        return self.dataset.key, self.growth, self.choices

    def correct(self, tree: Tree) -> dict[str, int]:
        return {name: tally.correct(tree) for name, tally in self.tallies.items()}

    def accuracy(self, tree: Tree) -> dict[str, float]:
        """The accuracy of the full tree, or of a pruning of it, on each set that has labelled rows."""
        return {name: tally.accuracy(tree) for name, tally in self.tallies.items() if tally.rows.labelled}

    @property
    def score_name(self) -> str:
        return "balanced accuracy" if self.tree.is_balanced else "accuracy"

    @cached_property
    def evidence(self) -> Evidence:
        return Evidence(self.tallies["train"], self.tallies["validation"])


@dataclass(frozen=True, eq=False)
class Result:
    grown: Grown
    settings: Settings
    pruned: Tree
    note: str = ""
    """Why the tree was left whole, if the method could not run."""

    @property
    def dataset(self) -> Dataset:
        return self.grown.dataset

    @property
    def full(self) -> Tree:
        return self.grown.tree

    @property
    def is_by_hand(self) -> bool:
        return is_cut_by_hand(self.pruned, self.settings)

    @cached_property
    def reasons(self) -> Reasons | None:
        """Why each fork was cut or kept, if the method ran and can say."""
        return self._explained(METHODS[self.settings.pruning].reasons)

    @cached_property
    def sequence(self) -> TreeSequence | None:
        return self._explained(METHODS[self.settings.pruning].sequence)

    def _explained(self, explain: Callable[..., T] | None) -> T | None:
        return explain(self.grown.evidence, **self.settings.of_method) if explain and not self.note else None


def grow_on(dataset: Dataset, growth: Growth, choices: Mapping[int, Split] | None = None) -> Grown:
    if growth.heuristic == OPTIMAL:
        return tallied(dataset, growth, optimal.grow(dataset.schema, dataset.train, growth))
    grown = tallied(dataset, growth, id3.grow(dataset.schema, dataset.train, growth, choices))
    return replace(grown, choices=tuple(choices.items())) if choices else grown


def tallied(dataset: Dataset, growth: Growth, tree: Tree) -> Grown:
    tallies = {name: (TrainingTally if name == "train" else Tally)(tree, rows) for name, rows in dataset.sets.items()}
    return Grown(dataset, growth, tree, tallies)


def prune(grown: Grown, settings: Settings) -> Result:
    method = METHODS[settings.pruning]
    if settings.needs_validation and not grown.dataset.validation.labelled:
        note = f"The tree is left whole: {settings.pruning} pruning needs validation rows, and there are none."
        note += "".join(f" With a value for {name} it needs none." for name in method.choosable)
        return Result(grown, settings, grown.tree, note)
    return Result(grown, settings, grown.tree.with_cuts(method.cuts(grown.evidence, **settings.of_method)))


def cut_by_hand(grown: Grown, settings: Settings, forks: Iterable[int]) -> Result:
    return Result(grown, replace(settings, pruning="none"), grown.tree.with_cuts(forks))


def is_cut_by_hand(tree: Tree, settings: Settings) -> bool:
    """Such a tree has cuts but no method, which a saved one still shows."""
    return settings.pruning == "none" and bool(tree.cut.any())


def run(dataset: Dataset, settings: Settings) -> Result:
    with progress.span(0, 0.8):
        grown = grow_on(dataset, settings.growth)
    with progress.span(0.8, 1):
        return prune(grown, settings)
