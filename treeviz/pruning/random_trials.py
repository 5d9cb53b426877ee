"""Randomized post-pruning: the best of L trials, each of up to K random cuts.

In printed order the forks of a subtree are one stretch, so a trial is a short list of stretches,
and its score is a sum over them. No trial copies the tree or touches a row.

    forks    0 1 2 3 4 5 6 7 8
    gone         [2 3 4]   [7]      the fourth fork still standing is 6
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from treeviz import progress
from treeviz.compiled import Array, Out, helper, kernel, scrambled
from treeviz.lazy import cached_property
from treeviz.learn.tally import Tally
from treeviz.learn.tree import frozen
from treeviz.option import Option
from treeviz.pruning.explanation import LeafOrSubtree, Reason, Reasons
from treeviz.pruning.method import Evidence, Method
from treeviz.words import counted, percent

PAUSE_AFTER = 100_000_000
"""Steps for the kernel to take between reports: some hundredths of a second."""


def random_trials(evidence: Evidence, L: int, K: int, seed: int) -> Array:
    trials = Trials(evidence.validation)
    best = best_trial(trials.changes(L, K, seed))
    return np.empty(0, np.intp) if best is None else trials.cuts(best, K, seed)


def reasons(evidence: Evidence, L: int, K: int, seed: int) -> Reasons:
    trials = Trials(evidence.validation)
    best = best_trial(trials.changes(L, K, seed))
    if best is None:
        return trial_reasons(trials.tally, np.empty(0, np.intp), f"none of {counted(L, 'trial')} beat the full tree")
    return trial_reasons(trials.tally, trials.cuts(best, K, seed), f"the winning trial, {best + 1:,} of {L:,},")


def trial_reasons(validation: Tally, drawn: Array, trial: str) -> Reasons:
    """`trial` names the one that drew these forks or, if there are none, says why."""
    tree = validation.tree
    before, after = (percent(validation.accuracy(each)) for each in (tree, tree.with_cuts(drawn)))
    score = f"validation {'balanced ' * tree.is_balanced}accuracy"
    outcome = [f"A trial is judged whole: this one took {score} from {before} to {after}."] * bool(len(drawn))

    def reason(fork: int) -> Reason:
        if fork in drawn:
            because = f"{trial} drew it at random, as cut {drawn.tolist().index(fork) + 1:,} of {len(drawn):,}"
        else:
            because = f"{trial} did not draw it" if len(drawn) else trial
        table, working = LeafOrSubtree.at(validation, "validation", fork, drawn).shown()
        return Reason(fork in drawn, because, table, working + outcome)

    return reason


# Small values matter one by one, and large ones only by their size.
_L_STOPS = (
    *range(11),
    15,
    20,
    25,
    30,
    40,
    50,
    70,
    100,
    150,
    200,
    300,
    500,
    700,
    1_000,
    1_500,
    2_000,
    5_000,
    10_000,
    30_000,
    100_000,
)
_K_STOPS = (*range(1, 21), 25, 30, 35, 40, 50, 70, 100)
_L = Option(
    "L: trials", "How many random prunings to try. The best on validation wins.", 100, high=100_000, stops=_L_STOPS
)
_K = Option(
    "K: most cuts per trial", "Each trial cuts from 1 to K random forks.", 10, low=1, high=1_000, stops=_K_STOPS
)
RANDOM = Method(
    "Random (L, K)",
    "the best of L trials, each of up to K random cuts",
    random_trials,
    {"L": _L, "K": _K},
    is_random=True,
    reasons=reasons,
)


@dataclass(frozen=True, eq=False)
class Trials:
    """Trials on one tree, numbered from 0, and scored on one set of rows."""

    tally: Tally

    @cached_property
    def lengths(self) -> Array:
        """For each fork, how many forks cutting it removes."""
        tree = self.tally.tree
        return frozen(tree.subtree_forks[tree.forks])

    @cached_property
    def worth(self) -> Array:
        """For each fork, how much of the score cutting it loses."""
        tree = self.tally.tree
        return frozen(tree.subtree_sums(self.tally.benefit)[tree.forks].astype(np.int64))

    def changes(self, count: int, K: int, seed: int) -> Array:
        return trial_changes(self.lengths, self.worth, count, K, seed)

    def cuts(self, trial: int, K: int, seed: int) -> Array:
        """The forks that one trial cuts, in the order drawn."""
        drawn, gone = np.empty((2, K), np.int64)
        draws = _run_trials(self.lengths, self.worth, seed, trial, np.empty(1, np.int64), drawn, gone)
        return self.tally.tree.forks[drawn[:draws]]


def trial_changes(lengths: Array, worth: Array, count: int, K: int, seed: int, first: int = 0) -> Array:
    """How many more rows each of `count` trials gets right than the full tree."""
    changes = np.empty(count, np.int64)
    drawn, gone = np.empty((2, K), np.int64)
    # Each of a trial's cuts walks past those before it.
    most_cuts = min(K, len(lengths)) + 1
    at_once = PAUSE_AFTER // most_cuts**2
    for done in range(0, count, at_once):
        progress.report(done / count)
        _run_trials(lengths, worth, seed, first + done, changes[done : done + at_once], drawn, gone)
    return changes


def best_trial(changes: Array) -> int | None:
    """The first trial with the highest score, if that is strictly better than the full tree's."""
    return int(changes.argmax()) if changes.max(initial=0) > 0 else None


@helper
def _mix(state: Any, step: int) -> Any:
    """The step-th output of SplitMix64, which can be had without those before it."""
    return scrambled(np.uint64(state) + np.uint64(step + 1) * np.uint64(0x9E3779B97F4A7C15))


@helper
def _uniform(stream: Any, step: int, choices: int) -> int:
    return int(np.int64(_mix(stream, step) % np.uint64(choices)))


@kernel
def _run_trials(lengths: Array, worth: Array, seed: int, first: int, changes: Out, drawn: Out, gone: Out) -> int:
    """Score each trial. Leaves the last one's draws in `drawn`, and returns their number."""
    K = len(drawn)
    draws = 0
    for trial in range(len(changes)):
        stream = _mix(_mix(_mix(0, seed), K), first + trial)
        M = 1 + _uniform(stream, 0, K)
        standing = len(lengths)
        stretches = draws = change = 0
        while draws < M and standing:
            # Draw among the forks still standing, and step over the stretches that are gone.
            fork = _uniform(stream, 1 + draws, standing)
            place = 0
            while place < stretches and gone[place] <= fork:
                fork += lengths[gone[place]]
                place += 1
            drawn[draws] = fork
            draws += 1

            # The new stretch swallows any that lie inside it.
            after = place
            while after < stretches and gone[after] < fork + lengths[fork]:
                standing += lengths[gone[after]]
                change += worth[gone[after]]
                after += 1
            standing -= lengths[fork]
            change -= worth[fork]

            # It takes their place in the list, and those after them close up.
            for index in range(after, stretches):
                gone[place], fork = fork, gone[index]
                place += 1
            gone[place] = fork
            stretches = place + 1
        changes[trial] = change
    return draws
