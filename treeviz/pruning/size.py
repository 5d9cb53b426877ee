"""The best subtree of each size, by dynamic programming (Bohanec and Bratko, 1994).

A table for a fork holds, for 0, 1, 2… leaves beyond its first, the most training errors that its subtree can save.
Its children's tables are merged one at a time, as in a knapsack.
"""

from collections.abc import Sequence

import numpy as np

from treeviz.compiled import Array, Out, kernel
from treeviz.learn.tally import Tally
from treeviz.learn.tree import ROOT, Tree, frozen
from treeviz.option import Option
from treeviz.pruning.method import Evidence, Method

MOST_LEAVES = 256
_IMPOSSIBLE = -(2**60)


def size(evidence: Evidence, leaves: int | None) -> Array:
    members = evidence.remembered(best_of_each_size)
    if leaves is None:
        return members[evidence.remembered(_smallest_within_noise)].cuts
    return [member for member in members if member.leaves <= leaves][-1].cuts


_LEAVES = Option(
    "Leaves",
    "The most leaves that the tree may keep.",
    None,
    low=1,
    high=MOST_LEAVES,
    stops=(*range(1, 17), 18, 20, 24, 28, 32, 40, 48, 64, 96, 128, 192, 256),
    unset="Chosen on validation",
)
SIZE = Method("Size", "the fewest training errors with at most so many leaves", size, {"leaves": _LEAVES})


class Subtree:
    """Some of a tree's forks. Unlike a pruned Tree, it takes no room for the nodes that it lacks."""

    def __init__(self, tree: Tree, forks: Sequence[int]) -> None:
        self.tree = tree
        self.forks = frozen(np.array(forks, np.intp))
        self.leaves = 1 + int((tree.branch_counts[self.forks] - 1).sum())

    @property
    def cuts(self) -> Array:
        nodes = [ROOT, *(child for fork in self.forks for child in self.tree.branches(fork))]
        return np.setdiff1d(nodes, self.forks)

    def accuracy(self, tally: Tally) -> float:
        return (tally.baseline + int(tally.benefit[self.forks].sum())) / tally.total


def _smallest_within_noise(evidence: Evidence) -> int:
    members = evidence.remembered(best_of_each_size)
    return smallest_within_noise([(member, evidence.validation) for member in members])


def smallest_within_noise(candidates: Sequence[tuple[Subtree, Tally]]) -> int:
    """The place of the smallest candidate within one standard error of the best, each on its own tally."""
    accuracies = [member.accuracy(tally) for member, tally in candidates]
    ranks = [(member.leaves, -accuracy) for (member, _), accuracy in zip(candidates, accuracies, strict=True)]
    places = sorted(range(len(candidates)), key=ranks.__getitem__)
    best = max(places, key=accuracies.__getitem__)
    member, tally = candidates[best]
    least = accuracies[best] - tally.standard_error(member.tree.with_cuts(member.cuts))
    return next(place for place in places if accuracies[place] >= least - 1e-12)


def best_of_each_size(evidence: Evidence) -> list[Subtree]:
    """From one leaf up, each subtree that makes fewer training errors than any smaller one."""
    tree = evidence.tree
    new_leaves = np.where(tree.is_fork, tree.branch_counts - 1, 0)
    parents = np.ascontiguousarray(tree.parents)
    room = np.empty(tree.node_count, np.int64)
    _find_room(parents, new_leaves, room)
    # A table is no longer than its subtree could fill, and a fork that there is no room for has none to speak of.
    lengths = 1 + np.where(room >= new_leaves, np.minimum(room, tree.subtree_sums(new_leaves)), 0)
    starts = np.concatenate([[0], lengths.cumsum()])
    share_starts = np.concatenate([[0], np.where(lengths > 1, lengths[parents], 0).cumsum()])
    saved = np.full(starts[-1], _IMPOSSIBLE)
    shares = np.zeros(share_starts[-1], np.uint8)
    _merge_tables(parents, new_leaves, evidence.train.benefit, starts, share_starts, saved, shares)

    def forks_of(node: int, extra: int) -> list[int]:
        forks = [node]
        for child in tree.branches(node):  # they were merged from the last to the first
            if lengths[child] > 1 and (share := int(shares[share_starts[child] + extra])):
                forks += forks_of(child, share)
                extra -= share
        return forks

    saves_more = np.diff(np.maximum.accumulate(saved[: lengths[ROOT]])) > 0
    extras = (1 + np.flatnonzero(saves_more)).tolist()
    return [Subtree(tree, []), *(Subtree(tree, forks_of(ROOT, extra)) for extra in extras)]


@kernel
def _find_room(parents: Array, new_leaves: Array, room: Out) -> None:
    """How many more leaves there can be under each node, once the forks above it stand."""
    room[ROOT] = MOST_LEAVES - 1
    for node in range(1, len(room)):
        room[node] = room[parents[node]] - new_leaves[parents[node]]


@kernel
def _merge_tables(
    parents: Array, new_leaves: Array, benefit: Array, starts: Array, share_starts: Array, saved: Out, shares: Out
) -> None:
    """`shares` records, for each entry of a parent's table, how many of its leaves went to each child."""
    for node in range(len(parents)):
        if starts[node + 1] - starts[node] > 1:
            saved[starts[node] + new_leaves[node]] = benefit[node]  # the fork alone
    for node in range(len(parents) - 1, ROOT, -1):
        own, above = starts[node], starts[parents[node]]
        if starts[node + 1] - own == 1:
            continue
        for extra in range(starts[parents[node] + 1] - above - 1, 0, -1):  # downwards, so that no child counts twice
            for share in range(1, min(extra, starts[node + 1] - own)):
                ours, others = saved[own + share], saved[above + extra - share]
                if min(ours, others) > _IMPOSSIBLE and ours + others >= saved[above + extra]:
                    saved[above + extra] = ours + others
                    shares[share_starts[node] + extra] = share
    saved[0] = 0
