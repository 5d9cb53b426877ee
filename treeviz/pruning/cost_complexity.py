"""Cost-complexity pruning (Breiman, Friedman, Olshen and Stone, 1984)."""

import numpy as np

from treeviz.learn.compiled import Array, Out, kernel
from treeviz.learn.tally import Tally
from treeviz.pruning.evidence import Evidence


def cost_complexity(evidence: Evidence) -> Array:
    """The member of the weakest-link sequence that does best on the validation rows; the smaller on a tie."""
    forks = evidence.tree.forks
    rounds = weakest_link_rounds(evidence.train)[forks]
    lost = np.bincount(rounds, evidence.validation.benefit[forks], minlength=1).cumsum()
    return forks[rounds <= np.flatnonzero(lost == lost.min())[-1]]


def weakest_link_rounds(train: Tally) -> Array:
    """The round, from 1, in which each fork falls. Member i of the sequence lacks those of rounds up to i."""
    tree = train.tree
    rounds = np.zeros(len(tree.nodes), np.int64)
    _cut_weakest_links(
        tree.nodes, train.benefit, tree.forks.copy(), np.empty_like(rounds), np.empty_like(rounds), rounds
    )
    return rounds


@kernel
def _cut_weakest_links(nodes: Array, benefit: Array, forks: Out, saved: Out, added: Out, rounds: Out) -> None:
    """A link's strength is the training errors that its subtree has `saved` per leaf `added`."""
    standing, current = len(forks), 0
    while standing:
        current += 1
        for fork in forks[:standing]:
            saved[fork], added[fork] = benefit[fork], nodes[fork]["branches"] - 1
        weakest = forks[standing - 1]
        for index in range(standing - 1, -1, -1):
            fork = forks[index]
            if saved[fork] * added[weakest] < saved[weakest] * added[fork]:  # exact, unlike a quotient
                weakest = fork
            if index:
                saved[nodes[fork]["parent"]] += saved[fork]
                added[nodes[fork]["parent"]] += added[fork]
        kept = 0
        for fork in forks[:standing]:
            if saved[fork] * added[weakest] == saved[weakest] * added[fork] or (fork and rounds[nodes[fork]["parent"]]):
                rounds[fork] = current
            else:
                forks[kept] = fork
                kept += 1
        standing = kept
