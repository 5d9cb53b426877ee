"""Reduced-error pruning (Quinlan, 1987)."""

from treeviz.learn.compiled import Array
from treeviz.pruning.best_subtree import best_subtree
from treeviz.pruning.evidence import Evidence


def reduced_error(evidence: Evidence) -> Array:
    """Cut each fork where a leaf does at least as well on the validation rows."""
    return best_subtree(evidence.tree, evidence.validation.benefit)
