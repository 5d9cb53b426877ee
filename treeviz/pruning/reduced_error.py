"""Reduced-error pruning (Quinlan, 1987)."""

import numpy as np

from treeviz.compiled import Array, Out, kernel
from treeviz.learn.tree import Tree
from treeviz.pruning.explanation import LeafOrSubtree, Reason, Reasons
from treeviz.pruning.method import Evidence, Method

NOTHING = 1e-9


def reduced_error(evidence: Evidence) -> Array:
    """Cut each fork where a leaf does at least as well on the validation rows."""
    return best_subtree(evidence.tree, evidence.validation.benefit)


def reasons(evidence: Evidence) -> Reasons:
    validation = evidence.validation
    cuts = reduced_error(evidence)

    def reason(fork: int) -> Reason:
        if not validation.counts[fork].any():
            return Reason(fork in cuts, "no validation row reaches it, and a tie goes to the leaf")
        rows = LeafOrSubtree.at(validation, "validation", fork, cuts)
        tie = ": a tie, which goes to the leaf" * (rows.gain == 0)
        return Reason(fork in cuts, rows.comparison + tie, *rows.shown())

    return reason


def rule() -> str:
    return "From the bottom up, cut a fork if a leaf gets at least as many validation rows right as what is left below."


REDUCED_ERROR = Method(
    "Reduced-error", "the smallest tree with the best validation accuracy", reduced_error, reasons=reasons, rule=rule
)


def best_subtree(tree: Tree, benefit: Array) -> Array:
    """The cuts that leave the smallest subtree whose forks have the greatest total benefit."""
    worth = benefit.astype(float)
    _add_what_is_kept(np.ascontiguousarray(tree.parents), worth)
    return np.flatnonzero(tree.is_fork & (worth <= NOTHING))


@kernel
def _add_what_is_kept(parents: Array, worth: Out) -> None:
    """Bottom-up, since children come after their parent."""
    for node in range(len(parents) - 1, 0, -1):
        if worth[node] > NOTHING:
            worth[parents[node]] += worth[node]
