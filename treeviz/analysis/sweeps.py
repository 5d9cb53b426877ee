"""Random pruning over many L, K and seeds."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product

import numpy as np

from treeviz import progress
from treeviz.data.dataset import Dataset
from treeviz.data.holdout import holds_out, with_hold_out
from treeviz.errors import TreevizError
from treeviz.experiment import Grown, grow_on, prune
from treeviz.learn.compiled import Array
from treeviz.learn.tree import frozen
from treeviz.pruning.random_trials import Trials, best_trial, trial_changes
from treeviz.settings import OPTIONS, Settings
from treeviz.words import shortened

GRID_L = (1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 70, 100, 150, 200, 300, 500, 700, 1000, 1500, 2000)
GRID_K = (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 14, 16, 18, 20, 25, 30, 35, 40, 50)
SEEDS = 30
COURSE_PAIRS = "5,3 10,5 20,5 20,10 50,10 100,10 100,20 200,15 500,20 1000,30"
MOST_PAIRS = 200

_PUNCTUATION = re.compile(r"[\s,;:/()\[\]=x×LK]+", re.IGNORECASE)
_GROUPED = re.compile(r"(?<![0-9])[1-9][0-9]{0,2},[0-9]{3}(?![0-9])")


@dataclass(frozen=True, eq=False)
class SeedTree:
    """What trials need of the full tree that one seed grows. It holds no rows, so many are cheap to keep."""

    seed: int
    lengths: Array
    worth: Mapping[str, Array]
    """This and the next two are by set: validation, and test if it has classes. See `Trials`."""
    correct: Mapping[str, int]
    rows: Mapping[str, int]

    @classmethod
    def of(cls, grown: Grown, seed: int) -> "SeedTree":
        tallies = {name: tally for name, tally in grown.tallies.items() if name != "train" and tally.rows.labelled}
        return cls(
            seed,
            lengths=Trials(tallies["validation"]).lengths,
            worth={name: Trials(tally).worth for name, tally in tallies.items()},
            correct={name: tally.correct(grown.tree) for name, tally in tallies.items()},
            rows={name: tally.rows.labelled for name, tally in tallies.items()},
        )

    def changes(self, name: str, count: int, K: int, first: int = 0) -> Array:
        """How many more of a set's rows each trial gets right than the full tree."""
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
        raise TreevizError(
            "Random pruning needs validation rows, and there are none. Give a file of them (--validation)."
        )


def mean_gains(trees: Sequence[SeedTree], Ls: Sequence[int] = GRID_L, Ks: Sequence[int] = GRID_K) -> Array:
    """K × L: the gain in validation accuracy, averaged over seeds. One run per K and seed serves every L."""

    def gains(tree: SeedTree) -> Array:
        runs = progress.each(lambda K: tree.changes("validation", max(Ls), K), Ks)
        return best_so_far(np.array(runs))[:, list(Ls)] / tree.rows["validation"]

    return frozen(np.mean(progress.each(gains, trees), axis=0))


def best_so_far(changes: Array) -> Array:
    """The best change after 0, 1, 2… trials, along the last axis. The full tree, a change of 0, is the one to beat."""
    return np.maximum.accumulate(np.insert(changes, 0, 0, axis=-1), axis=-1)


def spread_over_seeds(trees: Sequence[SeedTree], L: int, K: int) -> Spread:
    winners = progress.each(lambda tree: best_trial(tree.changes("validation", L, K)), trees)
    before, after = {}, {}
    with progress.span(1, 1):  # scoring the winners takes no time to speak of
        for name, rows in trees[0].rows.items():
            correct = np.array([tree.correct[name] for tree in trees])
            changes = [
                0 if winner is None else tree.changes(name, 1, K, first=winner)[0]
                for tree, winner in zip(trees, winners, strict=True)
            ]
            before[name] = frozen(correct / rows)
            after[name] = frozen((correct + changes) / rows)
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
            row |= {f"{name} before": round(100 * before[name], 2), f"{name} after": round(100 * after, 2)}
    return row | {"leaves before": grown.tree.leaves, "leaves after": pruned.leaves}


def parse_pair(text: str) -> tuple[int, int]:
    """Exactly one L and K, written as for `parse_pairs`."""
    pair, *others = parse_pairs(text)
    if others:
        raise TreevizError(f'"{shortened(text)}" has {1 + len(others)} L, K pairs. Write one, as in 100, 10.')
    return pair


def parse_pairs(text: str) -> list[tuple[int, int]]:
    """`10,5 20,10` as [(10, 5), (20, 10)]. Any punctuation will do between the numbers, and `K=5 L=10` names them.

    The comma in 1,500 may mark thousands or part L from K. It is read whichever way alone gives pairs.
    """
    grouped = [number for number in _GROUPED.findall(text) if _could_be_one(number)]
    joined = _paired(_GROUPED.sub(lambda found: found[0].replace(",", "") if found[0] in grouped else found[0], text))
    split = _paired(text) if grouped and _is_comma_list(text) else []
    readings = [pairs for pairs in (joined, split) if pairs and _within_limits(pairs)]
    doubtful = [number for number in grouped if ",0" not in number]
    if doubtful and len(readings) != 1 and (split or not joined):
        left, right = doubtful[0].split(",")
        raise TreevizError(
            f'The comma in "{doubtful[0]}" could mark thousands or part L from K. '
            f"Write {left}{right} for one number, or {left}x{right} for a pair."
        )
    pairs = readings[0] if readings else joined
    if not pairs:
        raise TreevizError(f'"{shortened(text)}" is not a list of L, K pairs. Write whole numbers, as in 10,5 20,10.')
    if len(pairs) > MOST_PAIRS:
        raise TreevizError(f"A table takes at most {MOST_PAIRS} L, K pairs.")
    for L, K in pairs:
        Settings(L=L, K=K)  # it words what is out of range
    return pairs


def _could_be_one(grouped: str) -> bool:
    """500,100 is too large for an L, so it is a pair. 500,000 is no pair, since nobody writes a K as 000."""
    return ",0" in grouped or OPTIONS["L"].allows(int(grouped.replace(",", "")))


def _is_comma_list(text: str) -> bool:
    """Whether there are several pairs, all written as in `10,5 20,100`."""
    runs = [run.split(",") for run in re.findall("[0-9]+(?:,[0-9]+)*", text)]
    has_padded_number = re.search(",0[0-9]", text)
    return sum(map(len, runs)) > 2 and all(len(run) % 2 == 0 for run in runs) and not has_padded_number


def _paired(text: str) -> list[tuple[int, int]]:
    """The numbers two by two, with every comma taken to part them. Empty if they do not make pairs."""
    words = _PUNCTUATION.sub(" ", text).split()
    names = re.findall("[LK]", text.upper()) or ["L", "K"] * (len(words) // 2)
    if len(names) != len(words) or not all(re.fullmatch("[0-9]{1,9}", word) for word in words):
        return []
    named = list(zip(names, map(int, words), strict=True))
    pairs = [dict(named[start : start + 2]) for start in range(0, len(named), 2)]
    return [(pair["L"], pair["K"]) for pair in pairs] if all(len(pair) == 2 for pair in pairs) else []


def _within_limits(pairs: Iterable[tuple[int, int]]) -> bool:
    return all(OPTIONS["L"].allows(L) and OPTIONS["K"].allows(K) for L, K in pairs)
