"""Why a node is what it is: the contest between its candidates, or the rule that stopped growth."""

from dataclasses import dataclass
from enum import Enum

import numpy as np

from treeviz.data.dataset import Rows
from treeviz.experiment import Grown
from treeviz.lazy import cached_property
from treeviz.learn.candidates import Candidate, candidates
from treeviz.learn.compiled import Array
from treeviz.learn.heuristics import HEURISTICS, Heuristic
from treeviz.words import decimals_for


class Stop(Enum):
    EMPTY = "no training row reaches it, so it takes its parent's majority class"
    PURE = "all its rows have the same class"
    MAX_DEPTH = "it is at the maximum depth, so it takes the majority class"
    MIN_ROWS = "it has too few rows to be split, so it takes the majority class"
    NO_CANDIDATE = "its rows agree on every attribute, so it takes the majority class"


def stopping_rule(grown: Grown, node: int) -> Stop | None:
    """What made a node of the full tree a leaf; None for a fork."""
    tree, growth = grown.tree, grown.growth
    if tree.is_fork[node]:
        return None
    if tree.sizes[node] == 0:
        return Stop.EMPTY
    if tree.sizes[node] == tree.counts[node].max():
        return Stop.PURE
    if tree.nodes["depth"][node] == growth.max_depth:
        return Stop.MAX_DEPTH
    return Stop.MIN_ROWS if tree.sizes[node] < growth.min_rows else Stop.NO_CANDIDATE


@dataclass(frozen=True, eq=False)
class Contest:
    """The candidates at one fork, best first."""

    heuristic: Heuristic
    rows: Rows
    ranking: list[Candidate]
    chosen: Candidate

    @classmethod
    def at(cls, grown: Grown, fork: int) -> "Contest":
        rows = grown.dataset.train.take(grown.tallies["train"].reaching(fork))
        found = candidates(grown.tree.schema, rows, grown.growth)
        chosen = next(each for each in found if each.attribute == grown.tree.attribute(fork))
        # Rounding keeps tied candidates in column order.
        ranking = sorted(
            found, key=lambda c: (not c.best, not (c.best and c is chosen), not c.eligible, -round(c.score, 11))
        )
        return cls(HEURISTICS[grown.growth.heuristic], rows, ranking, chosen)

    @property
    def best(self) -> list[Candidate]:
        return [candidate for candidate in self.ranking if candidate.best]

    @cached_property
    def decimals(self) -> int:
        return decimals_for([candidate.score for candidate in self.ranking if candidate.eligible])

    def shown(self, score: float) -> str:
        return f"{score:.{self.decimals}f}"

    def entry(self, attribute: int) -> Candidate:
        return next(candidate for candidate in self.ranking if candidate.attribute == attribute)

    def remark(self, candidate: Candidate, decided: bool = True) -> str:
        """Whether a candidate was chosen, tied, or ruled out."""
        remarks = {
            "chosen": decided and candidate is self.chosen,
            "tied": candidate.best and len(self.best) > 1,
            "gain below mean": not candidate.eligible,
        }
        return ", ".join(remark for remark, holds in remarks.items() if holds)

    def gain_curve(self, candidate: Candidate) -> tuple[Array, Array]:
        """Every threshold of a numeric candidate, and the gain at each."""
        numbers, classes = self.rows.numbers[:, candidate.fork["slot"]], len(candidate.schema.classes)
        known = ~np.isnan(numbers)
        values, ranks = np.unique(numbers[known], return_inverse=True)
        if len(values) > 2_000:  # more than a chart has pixels for, so keep every n-th, and the best
            best = np.searchsorted(values, candidate.fork["pivot"], side="right")
            starts = np.union1d(np.arange(0, len(values), len(values) // 1_000), [best])
        else:
            starts = np.arange(len(values))
        cells = (np.searchsorted(starts, ranks, side="right") - 1) * classes + self.rows.labels[known]
        below = np.bincount(cells, minlength=len(starts) * classes).reshape(-1, classes).cumsum(axis=0)
        missing = np.bincount(self.rows.labels[~known], minlength=classes)
        branches = np.stack(np.broadcast_arrays(below[:-1], below[-1] - below[:-1], missing), axis=1)
        return values[starts[1:] - 1] / 2 + values[starts[1:]] / 2, self.heuristic.measure.gain(branches)
