"""Cost-complexity pruning (Breiman, Friedman, Olshen and Stone, 1984)."""

from dataclasses import dataclass

import numpy as np

from treeviz.compiled import Array, Out, kernel
from treeviz.learn.tally import Tally
from treeviz.learn.tree import ROOT, frozen
from treeviz.option import Option
from treeviz.pruning.explanation import LeafOrSubtree, Reason, Reasons, TreeSequence, digits, errors_saved
from treeviz.pruning.method import Evidence, Method
from treeviz.words import counted


def cost_complexity(evidence: Evidence, alpha: float | None) -> Array:
    """The smallest subtree that minimises training error rate + alpha × leaves: one of the weakest-link sequence."""
    return evidence.remembered(weakest_links).cuts(_last_round(evidence, alpha))


def _last_round(evidence: Evidence, alpha: float | None) -> int:
    """The last whose links are no stronger than alpha. Unset, the best on validation, and the later on a tie."""
    links = evidence.remembered(weakest_links)
    if alpha is not None:
        return int(np.count_nonzero(links.alphas[1:] <= alpha * (1 + 1e-12)))
    scores = links.scores(evidence.validation)
    return int(np.flatnonzero(scores == scores.max())[-1])


def sequence(evidence: Evidence, alpha: float | None) -> TreeSequence:
    links = evidence.remembered(weakest_links)
    last = _last_round(evidence, alpha)

    def remark(step: int) -> str:
        if step == 0:
            return "The path starts from the full tree."
        weakest = np.flatnonzero(links.is_weakest & (links.rounds == step))
        first = weakest[0]
        which = "the weakest link, which" if len(weakest) == 1 else f"{len(weakest):,} equally weak links. One"
        return (
            f"Round {step:,} cuts {which} saves {errors_saved(evidence.train, int(links.saved[first]))} with "
            f"{_extra_leaves(links.added[first])}: α = {digits(links.alphas[step], alpha)}."
        )

    if alpha is None:
        because = "no tree on the path does better on validation"
    else:
        because = f"it cuts every link whose α is at most {digits(alpha, alpha)}"
    return TreeSequence(
        "α of each round's weakest link",
        links.alphas,
        links.leaves,
        links.cuts,
        lambda tally: links.scores(tally) / tally.total,
        remark,
        last,
        because,
    )


def reasons(evidence: Evidence, alpha: float | None) -> Reasons:
    train, links = evidence.train, evidence.remembered(weakest_links)
    last = _last_round(evidence, alpha)

    def reason(fork: int) -> Reason:
        step, saved, added = (int(each[fork]) for each in (links.rounds, links.saved, links.added))
        is_cut = step <= last
        role = "as the weakest link" if links.is_weakest[fork] else "with a weaker link above it"
        falls = "falls" if is_cut else "would fall only"
        fall = f"it {falls} in round {step:,}, {role}, at α = {digits(links.alphas[step], alpha)}"
        if alpha is not None:
            limit = f"which is {'at most' if is_cut else 'above'} {digits(alpha, alpha)}"
        else:
            limit = f"and the {f'tree after round {last:,}' if last else 'full tree'} does best on validation"

        rows = LeafOrSubtree.at(train, "training", fork, links.cuts(step - 1))
        table, working = rows.shown()
        leaf, subtree = rows.scores
        whole = "100 points" if train.tree.is_balanced else counted(train.total, "row")
        own = digits(saved / (train.total * added), alpha)
        working += [
            f"By then it saves {errors_saved(train, saved)} with {_extra_leaves(added)}.",
            f"Its α = ({subtree} − {leaf}) ÷ {whole} ÷ {added:,} = {own}",
        ]
        return Reason(is_cut, f"{fall}, {limit}", table, working, step)

    return reason


def _extra_leaves(count: int) -> str:
    return counted(count, "extra leaf", "extra leaves")


def rule(alpha: float | None) -> str:
    by_validation = "Of the trees on the way to the root alone, take the smallest that does best on validation."
    return (
        "A fork's α is the share of all training rows that its subtree gets right and a leaf would not, divided by "
        "the leaves that it adds. Cut the forks with the lowest α, work α out again, and repeat. "
    ) + (by_validation if alpha is None else f"Stop when every α is above {alpha:g}.")


_ALPHA = Option(
    "α: cost of a leaf",
    "The share of the training rows that each leaf must get right to pay for itself.",
    None,
    high=1,
    stops=(0, *(float(f"{digits}e{power}") for power in range(-5, 0) for digits in (1, 1.5, 2, 3, 5, 7)))[:-1],
    is_whole=False,
    unset="Chosen on validation",
)
COST_COMPLEXITY = Method(
    "Cost-complexity",
    "CART's trade of errors against leaves",
    cost_complexity,
    {"alpha": _ALPHA},
    reasons=reasons,
    rule=rule,
    sequence=sequence,
)


@dataclass(frozen=True, eq=False)
class WeakestLinks:
    """The whole path. Round 0 is the full tree, and each later one cuts the forks that are then the weakest."""

    train: Tally
    rounds: Array
    """By node, like the next three: the round in which a fork falls, and 0 for a leaf."""
    saved: Array
    """The training score that its subtree adds at that time, with `added` more leaves."""
    added: Array
    is_weakest: Array
    """Whether it falls by its own weakness, and not with a fork above it."""
    alphas: Array
    """By round."""

    def cuts(self, last_round: int) -> Array:
        return np.flatnonzero((self.rounds > 0) & (self.rounds <= last_round))

    def scores(self, tally: Tally) -> Array:
        return tally.baseline + self._left(tally.benefit)

    @property
    def leaves(self) -> Array:
        return 1 + self._left(np.maximum(self.train.tree.branch_counts - 1, 0))

    def _left(self, values: Array) -> Array:
        """The sum over the forks that stand after each round."""
        gone = np.bincount(self.rounds, values).astype(np.int64).cumsum()
        return gone[-1] - gone


def weakest_links(evidence: Evidence) -> WeakestLinks:
    tree, train = evidence.tree, evidence.train
    parents = np.ascontiguousarray(tree.parents)
    saved, added, rounds = np.zeros((3, tree.node_count), np.int64)
    _cut_weakest_links(parents, tree.branch_counts - 1, train.benefit, tree.forks.copy(), saved, added, rounds)

    forks = tree.forks
    strengths = saved[forks] / (train.total * added[forks])
    alphas = np.full(rounds.max() + 1, np.inf)
    np.minimum.at(alphas, rounds[forks], strengths)
    alphas[0] = 0
    is_weakest = np.zeros(tree.node_count, bool)
    is_weakest[forks] = strengths <= alphas[rounds[forks]] * (1 + 1e-15)
    return WeakestLinks(train, *map(frozen, (rounds, saved, added, is_weakest, alphas)))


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
