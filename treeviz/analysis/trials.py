"""Random pruning, trial by trial and over many L, K and seeds."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product

import numpy as np

from treeviz import progress
from treeviz.compiled import Array
from treeviz.data.dataset import Dataset
from treeviz.data.holdout import FEWEST_ROWS, holds_out, with_hold_out
from treeviz.errors import Cure, TreevizError
from treeviz.experiment import Grown, grow_on, prune
from treeviz.lazy import cached_property
from treeviz.learn.tree import frozen
from treeviz.pruning.explanation import Reasons
from treeviz.pruning.random_trials import Trials, best_trial, trial_changes, trial_reasons
from treeviz.settings import Settings
from treeviz.words import counted, in_percent, percent

GRID_L = (1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 70, 100, 150, 200, 300, 500, 700, 1000, 1500, 2000)
GRID_K = (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 14, 16, 18, 20, 25, 30, 35, 40, 50)
SEEDS = 30


@dataclass(frozen=True, eq=False)
class Replay:
    """Trials are numbered from 1 here, and accuracies are on the validation rows."""

    grown: Grown
    settings: Settings

    @cached_property
    def _trials(self) -> Trials:
        return Trials(self.grown.tallies["validation"])

    @cached_property
    def _changes(self) -> Array:
        return self._trials.changes(self.settings.L, self.settings.K, self.settings.seed)

    def _accuracy(self, changes: Array) -> Array:
        tally = self._trials.tally
        return (tally.score(self.grown.tree) + changes) / tally.total

    @cached_property
    def accuracies(self) -> Array:
        return self._accuracy(self._changes)

    @cached_property
    def best(self) -> Array:
        """The best accuracy after 0, 1, … L trials."""
        return self._accuracy(best_so_far(self._changes))

    @cached_property
    def ceiling(self) -> float:
        """What reduced-error pruning reaches, which no set of cuts can pass."""
        return self.grown.accuracy(prune(self.grown, Settings(pruning="reduced-error")).pruned)["validation"]

    @property
    def winner(self) -> int | None:
        best = best_trial(self._changes)
        return None if best is None else best + 1

    def cuts(self, trial: int) -> list[int]:
        return self._trials.cuts(trial - 1, self.settings.K, self.settings.seed).tolist()

    def reasons(self, trial: int) -> Reasons:
        name = f"trial {trial:,}{', the winner,' * (trial == self.winner)}"
        return trial_reasons(self._trials.tally, np.array(self.cuts(trial), np.intp), name)

    def verdict(self, trial: int) -> str:
        """Why a trial was kept or dropped."""
        reached, to_beat = self.accuracies[trial - 1], self.best[trial - 1]
        holder = best_trial(self._changes[: trial - 1])
        rival = f"the {percent(to_beat)} of {'the full tree' if holder is None else f'trial {holder + 1:,}'}"
        did = f"Trial {trial:,} made {counted(len(self.cuts(trial)), 'cut')} and scored {percent(reached)}"
        if reached > to_beat:
            return (
                f"{did}. It was kept, "
                f"because it beat {rival}{'' if trial == self.winner else ', until a later one won'}."
            )
        return (
            f"{did}. It was dropped, because it {'only equalled' if reached == to_beat else 'fell short of'} {rival}."
        )


@dataclass(frozen=True, eq=False)
class SeedTree:
    """What trials need of the full tree that one seed grows. It holds no rows, so many are cheap to keep."""

    seed: int
    lengths: Array
    worth: Mapping[str, Array]
    """This and the rest are by set: validation, and test if it has classes. See `Trials`."""
    score: Mapping[str, int]
    total: Mapping[str, int]
    rows: Mapping[str, int]

    @classmethod
    def of(cls, grown: Grown, seed: int) -> "SeedTree":
        tallies = {name: tally for name, tally in grown.tallies.items() if name != "train" and tally.rows.labelled}
        return cls(
            seed,
            lengths=Trials(tallies["validation"]).lengths,
            worth={name: Trials(tally).worth for name, tally in tallies.items()},
            score={name: tally.score(grown.tree) for name, tally in tallies.items()},
            total={name: tally.total for name, tally in tallies.items()},
            rows={name: tally.rows.labelled for name, tally in tallies.items()},
        )

    def changes(self, name: str, count: int, K: int, first: int = 0) -> Array:
        """How much more each trial scores on a set than the full tree."""
        return trial_changes(self.lengths, self.worth[name], count, K, self.seed, first)


@dataclass(frozen=True, eq=False)
class Spread:
    """Random pruning with one L and K. Each array has an entry for each seed."""

    seeds: tuple[int, ...]
    before: Mapping[str, Array]
    """Accuracy by set: validation, and test if it has classes."""
    after: Mapping[str, Array]
    was_cut: Array
    rows: Mapping[str, int]
    """The size of each set, which no seed changes."""


def seed_trees(whole: Dataset, settings: Settings, seeds: int = SEEDS) -> tuple[SeedTree, ...]:
    """The full tree of each seed from 0. `whole` has no rows held out yet, because each seed holds out its own."""

    def grown_with(seed: int) -> SeedTree:
        with progress.span(0, 0.2):
            dataset = with_hold_out(whole, settings.hold_out, seed)
        check_validation(dataset)
        with progress.span(0.2, 1):
            return SeedTree.of(grow_on(dataset, settings.growth), seed)

    if holds_out(whole, settings.hold_out):
        return tuple(progress.each(grown_with, range(seeds)))
    shared = grown_with(0)
    return tuple(replace(shared, seed=seed) for seed in range(seeds))


def check_validation(dataset: Dataset) -> None:
    if not dataset.validation.labelled:
        cures = [Cure("give a file of them", "validation")]
        if len(dataset.train) >= FEWEST_ROWS:
            cures.append(Cure("hold some training rows out", "hold_out"))
        raise TreevizError("Random pruning needs validation rows, and there are none.", *cures)


def mean_gains(trees: Sequence[SeedTree], Ls: Sequence[int] = GRID_L, Ks: Sequence[int] = GRID_K) -> Array:
    """K × L: the gain in validation accuracy, averaged over seeds. One run per K and seed serves every L."""

    def gains(tree: SeedTree) -> Array:
        runs = progress.each(lambda K: tree.changes("validation", max(Ls), K), Ks)
        return best_so_far(np.array(runs))[:, list(Ls)] / tree.total["validation"]

    return frozen(np.mean(progress.each(gains, trees), axis=0))


def best_so_far(changes: Array) -> Array:
    """The best change after 0, 1, 2… trials, along the last axis. The full tree, a change of 0, is the one to beat."""
    return np.maximum.accumulate(np.insert(changes, 0, 0, axis=-1), axis=-1)


def spread_over_seeds(trees: Sequence[SeedTree], L: int, K: int) -> Spread:
    winners = progress.each(lambda tree: best_trial(tree.changes("validation", L, K)), trees)
    before, after = {}, {}
    with progress.span(1, 1):  # scoring the winners takes no time to speak of
        for name in trees[0].rows:
            scores, totals = np.array([(tree.score[name], tree.total[name]) for tree in trees]).T
            changes = [
                0 if winner is None else tree.changes(name, 1, K, first=winner)[0]
                for tree, winner in zip(trees, winners, strict=True)
            ]
            before[name] = frozen(scores / totals)
            after[name] = frozen((scores + changes) / totals)
    was_cut = frozen(np.array([winner is not None for winner in winners]))
    return Spread(tuple(tree.seed for tree in trees), before, after, was_cut, trees[0].rows)


def sweep(trees: Iterable[Grown], pairs: Sequence[tuple[int, int]], seed: int) -> list[dict[str, str | float]]:
    """The course's table: a row per heuristic and pair, with accuracies as percentages."""
    return progress.each(lambda row: _sweep_row(row[0], *row[1], seed), list(product(trees, pairs)))


def _sweep_row(grown: Grown, L: int, K: int, seed: int) -> dict[str, str | float]:
    pruned = prune(grown, Settings(pruning="random", L=L, K=K, seed=seed)).pruned
    before = grown.accuracy(grown.tree)
    row: dict[str, str | float] = {"heuristic": grown.growth.heuristic, "L": L, "K": K}
    for name, after in grown.accuracy(pruned).items():
        if name != "train":
            row |= {f"{name} before": in_percent(before[name]), f"{name} after": in_percent(after)}
    return row | {"leaves before": grown.tree.leaves, "leaves after": pruned.leaves}
