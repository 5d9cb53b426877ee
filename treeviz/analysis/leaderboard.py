"""Every heuristic × branching × pruning method, ranked by validation accuracy alone."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from treeviz import progress
from treeviz.data.dataset import Dataset
from treeviz.experiment import Result
from treeviz.settings import OPTIONS, Settings


@dataclass(frozen=True)
class Entry:
    settings: Settings
    correct: dict[str, int]
    leaves: int
    depth: int


def branching_matters(dataset: Dataset) -> bool:
    return any(len(attribute.values) > 2 for attribute in dataset.schema.attributes)


def contenders(dataset: Dataset, base: Settings) -> Iterator[Settings]:
    branchings = OPTIONS["branching"].choices if branching_matters(dataset) else [base.branching]
    for heuristic in OPTIONS["heuristic"].choices:
        for branching in branchings:
            for pruning in OPTIONS["pruning"].choices:
                yield replace(base, heuristic=heuristic, branching=branching, pruning=pruning)


def leaderboard(dataset: Dataset, base: Settings, run: Callable[[Settings], Result]) -> list[Entry]:
    """Best first; the smaller tree wins a tie."""

    def entry(settings: Settings) -> Entry:
        result = run(settings)
        return Entry(result.settings, result.grown.correct(result.pruned), result.pruned.leaves, result.pruned.depth)

    entries = progress.each(entry, list(contenders(dataset, base)))
    return sorted(entries, key=lambda entry: (-entry.correct["validation"], entry.leaves))
