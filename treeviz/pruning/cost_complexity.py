"""Cost-complexity pruning (Breiman, Friedman, Olshen and Stone, 1984)."""

import numpy as np

from treeviz.compiled import Array, Out, kernel
from treeviz.learn.tally import Tally
from treeviz.learn.tree import ROOT
from treeviz.option import Option
from treeviz.pruning.method import Evidence, Method
from treeviz.pruning.reduced_error import best_subtree


def cost_complexity(evidence: Evidence, alpha: float | None) -> Array:
    """The smallest subtree that minimises training error rate + alpha × leaves."""
    tree, train = evidence.tree, evidence.train
    if alpha is None:
        return _best_on_validation(evidence)
    cost = alpha * len(train.rows) * (tree.branch_counts - 1)
    return best_subtree(tree, np.where(tree.is_fork, train.in_rows(train.benefit) - cost, 0))


def _best_on_validation(evidence: Evidence) -> Array:
    """The member of the weakest-link sequence that does best on the validation rows; the smaller on a tie."""
    forks = evidence.tree.forks
    rounds = evidence.remembered(_rounds)[forks]
    lost = np.bincount(rounds, evidence.validation.benefit[forks], minlength=1).cumsum()
    return forks[rounds <= np.flatnonzero(lost == lost.min())[-1]]


def _rounds(evidence: Evidence) -> Array:
    return weakest_link_rounds(evidence.train)


_ALPHA = Option(
    "α: cost of a leaf",
    "The share of the training rows that each leaf must get right to pay for itself.",
    None,
    high=1,
    stops=(0, *(float(f"{digits}e{power}") for power in range(-5, 0) for digits in (1, 1.5, 2, 3, 5, 7)))[:-1],
    is_whole=False,
    unset="Chosen on validation",
)
COST_COMPLEXITY = Method("Cost-complexity", "CART's trade of errors against leaves", cost_complexity, {"alpha": _ALPHA})


def weakest_link_rounds(train: Tally) -> Array:
    """The round, from 1, in which each fork falls. Member i of the sequence lacks those of rounds up to i."""
    tree = train.tree
    parents = np.ascontiguousarray(tree.parents)
    saved, added, rounds = np.zeros((3, tree.node_count), np.int64)
    _cut_weakest_links(parents, tree.branch_counts - 1, train.benefit, tree.forks.copy(), saved, added, rounds)
    return rounds


@kernel
def _cut_weakest_links(
    parents: Array, new_leaves: Array, benefit: Array, forks: Out, saved: Out, added: Out, rounds: Out
) -> None:
    """A link's strength is the training errors that its subtree has `saved` per leaf `added`."""
    standing = len(forks)
    current = 0
    while standing:
        current += 1
        for fork in forks[:standing]:
            saved[fork] = benefit[fork]
            added[fork] = new_leaves[fork]
        weakest = forks[standing - 1]
        for index in range(standing - 1, -1, -1):  # children first, so that each fork's sums are whole
            fork = forks[index]
            if saved[fork] * added[weakest] < saved[weakest] * added[fork]:  # exact, unlike a quotient
                weakest = fork
            if fork != ROOT:
                saved[parents[fork]] += saved[fork]
                added[parents[fork]] += added[fork]
        kept = 0
        for fork in forks[:standing]:
            is_weakest = saved[fork] * added[weakest] == saved[weakest] * added[fork]
            if is_weakest or (fork != ROOT and rounds[parents[fork]] > 0):
                rounds[fork] = current
            else:
                forks[kept] = fork
                kept += 1
        standing = kept
