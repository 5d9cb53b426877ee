"""Cost-complexity pruning (Breiman, Friedman, Olshen and Stone, 1984)."""

import numpy as np

from treeviz.compiled import Array, Out, kernel
from treeviz.learn.tally import Tally
from treeviz.learn.tree import ROOT
from treeviz.pruning.method import Evidence, Method


def cost_complexity(evidence: Evidence) -> Array:
    """The member of the weakest-link sequence that does best on the validation rows; the smaller on a tie."""
    forks = evidence.tree.forks
    rounds = weakest_link_rounds(evidence.train)[forks]
    lost = np.bincount(rounds, evidence.validation.benefit[forks], minlength=1).cumsum()
    return forks[rounds <= np.flatnonzero(lost == lost.min())[-1]]


COST_COMPLEXITY = Method("Cost-complexity", "the best of CART's weakest-link sequence", cost_complexity)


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
