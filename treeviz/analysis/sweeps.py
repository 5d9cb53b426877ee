"""Random pruning over many L, K and seeds."""

import re
from collections.abc import Iterable, Sequence

import numpy as np

from treeviz.errors import TreevizError
from treeviz.experiment import Grown, prune
from treeviz.learn.compiled import Array
from treeviz.pruning.random_trials import Trials, best_trial
from treeviz.settings import Settings
from treeviz.words import shortened

GRID_L = (1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 70, 100, 150, 200, 300, 500, 700, 1000, 1500, 2000)
GRID_K = (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 14, 16, 18, 20, 25, 30, 35, 40, 50)
SEEDS = 30
COURSE_PAIRS = "5,3 10,5 20,5 20,10 50,10 100,10 100,20 200,15 500,20 1000,30"
MOST_PAIRS = 200


def mean_gains(grown: Grown, Ls: Sequence[int] = GRID_L, Ks: Sequence[int] = GRID_K, seeds: int = SEEDS) -> Array:
    """K × L: the gain in validation accuracy, averaged over seeds. One run per K and seed serves every L."""
    tally = grown.tallies["validation"]
    trials, gains = Trials(tally), np.zeros((len(Ks), len(Ls)))
    for row, K in enumerate(Ks):
        for seed in range(seeds):
            gains[row] += best_so_far(trials.changes(max(Ls), K, seed))[list(Ls)]
    return gains / seeds / tally.rows.labelled


def best_so_far(changes: Array) -> Array:
    """The best change after 0, 1, 2… trials. The full tree, a change of 0, is the one to beat."""
    return np.maximum.accumulate(np.concatenate([[0], changes]))


def spread_over_seeds(grown: Grown, L: int, K: int, seeds: int = SEEDS) -> dict[str, Array]:
    """The pruned tree's validation and test accuracy with each seed."""
    trials = {name: Trials(grown.tallies[name]) for name in grown.accuracy(grown.tree) if name != "train"}
    winners = [best_trial(trials["validation"].changes(L, K, seed)) for seed in range(seeds)]
    spread = {}
    for name, scored in trials.items():
        changes = [0 if best is None else scored.changes(1, K, seed, best)[0] for seed, best in enumerate(winners)]
        spread[name] = (scored.tally.correct(grown.tree) + np.array(changes)) / scored.tally.rows.labelled
    return spread


def parse_pairs(text: str) -> list[tuple[int, int]]:
    """`10,5 20,10` as [(10, 5), (20, 10)]. Any punctuation will do between the numbers."""
    words = re.findall(r"[^\s,;:/()\[\]=x×LK]+", text, re.IGNORECASE)
    if not words or len(words) % 2 or not all(re.fullmatch("[0-9]{1,9}", word) for word in words):
        raise TreevizError(f'"{shortened(text)}" is not a list of L, K pairs. Write whole numbers, as in 10,5 20,10.')
    if len(words) > 2 * MOST_PAIRS:
        raise TreevizError(f"A table takes at most {MOST_PAIRS} L, K pairs.")
    return [(int(L), int(K)) for L, K in zip(words[::2], words[1::2], strict=True)]


def sweep(trees: Iterable[Grown], pairs: Sequence[tuple[int, int]], seed: int) -> list[dict[str, str | float]]:
    """The course's table: a row per heuristic and pair, with accuracies as percentages."""
    table = []
    for grown in trees:
        before = grown.accuracy(grown.tree)
        for L, K in pairs:
            pruned = prune(grown, Settings(pruning="random", L=L, K=K, seed=seed)).pruned
            row: dict[str, str | float] = {"heuristic": grown.growth.heuristic, "L": L, "K": K}
            for name, after in grown.accuracy(pruned).items():
                if name != "train":
                    row |= {f"{name} before": round(100 * before[name], 2), f"{name} after": round(100 * after, 2)}
            table.append(row | {"leaves before": grown.tree.leaves, "leaves after": pruned.leaves})
    return table
