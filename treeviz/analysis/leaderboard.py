"""Which recipes are compared on a dataset, and how they rank."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product

from treeviz import progress
from treeviz.analysis.greed import USUAL_GREED, Grow, depth_for_validation
from treeviz.data.dataset import Dataset
from treeviz.errors import TreevizError
from treeviz.experiment import Result, prune
from treeviz.learn.id3 import Growth
from treeviz.learn.impurity import DISTINCT, HEURISTICS, OPTIMAL
from treeviz.pruning import METHODS
from treeviz.settings import OPTIONS, Settings

MOST_NUMBERS = 200_000
"""Where no threshold lowers misclassification, it peels off a row at a time. On more numbers that takes too long."""


@dataclass(frozen=True)
class Entry:
    settings: Settings
    accuracy: dict[str, float]
    leaves: int
    depth: int
    skips_thresholds: bool

    @classmethod
    def of(cls, result: Result) -> "Entry":
        tree = result.pruned
        return cls(result.settings, result.grown.accuracy(tree), tree.leaves, tree.depth, tree.skips_thresholds)


def branching_matters(dataset: Dataset) -> bool:
    return any(len(attribute.values) > 2 for attribute in dataset.schema.attributes)


def branchings(dataset: Dataset, base: Settings) -> list[str]:
    return list(OPTIONS["branching"].choices) if branching_matters(dataset) else [base.branching]


def contenders(dataset: Dataset, base: Settings) -> Iterator[Settings]:
    for heuristic, branching, pruning in product(HEURISTICS, branchings(dataset, base), METHODS):
        yield replace(base, heuristic=heuristic, branching=branching, pruning=pruning)


def greedy_base(settings: Settings) -> Settings:
    """What the greedy rivals of a tree share with it. An optimal tree's depth is its own."""
    depth = None if settings.heuristic == OPTIMAL else settings.max_depth
    return replace(settings, heuristic=USUAL_GREED, max_depth=depth)


def search_base(settings: Settings) -> Growth:
    """For greedy trees against the optimal one. The search counts every row alike, so they do too."""
    return replace(settings.growth, heuristic=USUAL_GREED, max_depth=None, balanced=False)


@dataclass(frozen=True)
class Rivals:
    """One for each tree that greedy growth can give."""

    settings: list[Settings]
    left_out: dict[str, str]
    """The heuristics that are not among them, each with a sentence that says why."""

    @classmethod
    def of(cls, dataset: Dataset, base: Settings, grow: Grow) -> "Rivals":
        def why_not(name: str) -> str:
            has_many_numbers = dataset.train.numbers.size > MOST_NUMBERS
            if HEURISTICS[name].measure.takes_largest and has_many_numbers and base.max_depth is None:
                return "On this many numbers it grows thousands of levels, unless a maximum depth is set."
            try:
                grow(replace(base, heuristic=name).growth)
            except TreevizError as error:
                if name == DISTINCT[0]:
                    raise
                return error.message.cause
            return ""

        reasons = dict(zip(DISTINCT, progress.each(why_not, DISTINCT), strict=True))
        left_out = {name: f"{HEURISTICS[name].label} is left out. {why}" for name, why in reasons.items() if why}
        return cls([replace(base, heuristic=name) for name in DISTINCT if name not in left_out], left_out)


@dataclass(frozen=True)
class Leaderboard:
    entries: list[Entry]
    """Best first; the smaller tree wins a tie."""
    left_out: list[str]

    @classmethod
    def of(cls, dataset: Dataset, ours: Settings, grow: Grow) -> "Leaderboard":
        """Every greedy tree, and the optimal one at the depth that validation picks, each with every pruning.

        If `ours` is an optimal tree of another depth, that is there too.
        """
        base = greedy_base(ours)
        entries: list[Entry] = []
        left_out: dict[str, str] = {}
        ways = branchings(dataset, base)
        for place, branching in enumerate(ways):
            branched = replace(base, branching=branching)
            with progress.part(3 * place, of=3 * len(ways)):
                rivals = Rivals.of(dataset, branched, grow)
            with progress.part(3 * place + 1, of=3 * len(ways)):
                depth = depth_for_validation(dataset, branched.growth, grow)
            depths = [depth] if depth else []
            if ours.heuristic == OPTIMAL and ours.branching == branching and ours.growth.max_depth not in depths:
                depths.append(ours.growth.max_depth or 0)
            trees = rivals.settings + [replace(branched, heuristic=OPTIMAL, max_depth=each) for each in depths]
            recipes = [replace(each, pruning=pruning) for each in trees for pruning in METHODS]
            with progress.part(3 * place + 2, of=3 * len(ways)):
                entries += progress.each(lambda each: Entry.of(prune(grow(each.growth), each)), recipes)
            left_out |= rivals.left_out
        entries.sort(key=lambda entry: (-entry.accuracy["validation"], entry.leaves))
        return cls(entries, list(left_out.values()))
