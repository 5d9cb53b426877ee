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
from treeviz.pruning.explanation import LeafOrSubtree, Reason, Reasons, TreeSequence, errors_saved
from treeviz.pruning.method import Evidence, Method
from treeviz.words import counted, percent
from treeviz.words import leaves as _leaves

MOST_LEAVES = 256
_IMPOSSIBLE = -(2**60)


def size(evidence: Evidence, leaves: int | None) -> Array:
    return evidence.remembered(best_of_each_size)[_chosen(evidence, leaves)].cuts


def _chosen(evidence: Evidence, leaves: int | None) -> int:
    """Its place among the best of each size."""
    if leaves is None:
        return evidence.remembered(_smallest_within_noise)
    return sum(member.leaves <= leaves for member in evidence.remembered(best_of_each_size)) - 1


def sequence(evidence: Evidence, leaves: int | None) -> TreeSequence:
    train, members = evidence.train, evidence.remembered(best_of_each_size)
    sizes = np.array([member.leaves for member in members])

    def accuracies(tally: Tally) -> Array:
        return np.array([member.accuracy(tally) for member in members])

    def remark(step: int) -> str:
        if step == 0:
            return "The smallest tree is the root alone."
        before, after = members[step - 1 : step + 1]
        saved = errors_saved(train, after.score(train) - before.score(train))
        dropped = len(np.setdiff1d(before.forks, after.forks))
        change = f"It adds {counted(len(after.forks) - len(before.forks) + dropped, 'fork')}"
        change += f" and gives up {dropped:,}" * bool(dropped)
        return f"The best tree of {after.leaves:,} leaves saves {saved} over that of {before.leaves:,}. {change}."

    least = None
    if leaves is None:
        best, error = _best_and_its_error([(member, evidence.validation) for member in members])
        least = best - error
        because = f"no smaller tree is within one standard error of the best ({percent(best)} − {percent(error)})"
    else:
        because = f"no tree of at most {_leaves(leaves)} does better on the training rows"
    chosen = _chosen(evidence, leaves)
    return TreeSequence(
        "Leaves", sizes, sizes, lambda step: members[step].cuts, accuracies, remark, chosen, because, least
    )


def reasons(evidence: Evidence, leaves: int | None) -> Reasons:
    tree, train, members = evidence.tree, evidence.train, evidence.remembered(best_of_each_size)
    place = _chosen(evidence, leaves)
    chosen = members[place]
    limit = leaves or chosen.leaves
    best = f"the best tree of at most {_leaves(limit)}" + ", the size that validation chose," * (leaves is None)
    cuts = np.setdiff1d(tree.forks, chosen.forks)

    def reason(fork: int) -> Reason:
        is_cut = fork not in chosen.forks
        rows = LeafOrSubtree.at(train, "training", fork, cuts)
        table, working = rows.shown()
        trade = f"{errors_saved(train, rows.gain)} for {counted(rows.leaves - 1, 'extra leaf', 'extra leaves')}"
        if not is_cut:
            return Reason(is_cut, f"{best} includes it. With what stands below, it saves {trade}", table, working)
        larger = next((member for member in members[place + 1 :] if fork in member.forks), None)
        if larger:
            working.append(f"It comes in with the best tree of {larger.leaves:,} leaves.")
        else:
            working.append(f"It is in no larger best tree of up to {MOST_LEAVES} leaves.")
        return Reason(is_cut, f"{best} does without it. Its test alone would save {trade}", table, working)

    return reason


def rule(leaves: int | None) -> str:
    if leaves is not None:
        return f"Of the prunings with at most {_leaves(leaves)}, take the smallest with the fewest training errors."
    return (
        "For each number of leaves, find the pruning with the fewest training errors. Take the smallest of these whose "
        "validation accuracy is within √(p (1 − p) / n) of the best, where p is that best and n the validation rows."
    )


_LEAVES = Option(
    "Leaves",
    "The most leaves that the tree may keep.",
    None,
    low=1,
    high=MOST_LEAVES,
    stops=(*range(1, 17), 18, 20, 24, 28, 32, 40, 48, 64, 96, 128, 192, 256),
    unset="Chosen on validation",
)
SIZE = Method(
    "Size",
    "the fewest training errors with at most so many leaves",
    size,
    {"leaves": _LEAVES},
    reasons=reasons,
    rule=rule,
    sequence=sequence,
)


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

    def score(self, tally: Tally) -> int:
        return tally.baseline + int(tally.benefit[self.forks].sum())

    def accuracy(self, tally: Tally) -> float:
        return self.score(tally) / tally.total


def _smallest_within_noise(evidence: Evidence) -> int:
    members = evidence.remembered(best_of_each_size)
    return smallest_within_noise([(member, evidence.validation) for member in members])


def smallest_within_noise(candidates: Sequence[tuple[Subtree, Tally]]) -> int:
    """The place of the smallest candidate within one standard error of the best, each on its own tally."""
    best, error = _best_and_its_error(candidates)
    ranks = [(member.leaves, -member.accuracy(tally), place) for place, (member, tally) in enumerate(candidates)]
    return min(rank for rank in ranks if -rank[1] >= best - error - 1e-12)[-1]


def _best_and_its_error(candidates: Sequence[tuple[Subtree, Tally]]) -> tuple[float, float]:
    """The highest accuracy, and the standard error of the smallest candidate that has it."""
    member, tally = max(candidates, key=lambda pair: (pair[0].accuracy(pair[1]), -pair[0].leaves))
    return member.accuracy(tally), tally.standard_error(member.tree.with_cuts(member.cuts))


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
