"""The pruning methods. Each names the forks of a full tree that become leaves."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from treeviz.learn.compiled import Array
from treeviz.pruning.cost_complexity import cost_complexity
from treeviz.pruning.evidence import Evidence
from treeviz.pruning.pessimistic import pessimistic
from treeviz.pruning.random_trials import random_trials
from treeviz.pruning.reduced_error import reduced_error


@dataclass(frozen=True)
class Method:
    label: str
    cuts: Callable[[Evidence], Array]
    summary: str
    needs_validation: bool = True


def no_cuts(evidence: Evidence) -> Array:
    return np.empty(0, np.intp)


METHODS = {
    "random": Method("Random (L, K)", random_trials, "the best of L trials, each of up to K random cuts"),
    "reduced-error": Method("Reduced-error", reduced_error, "the smallest tree with the best validation accuracy"),
    "cost-complexity": Method("Cost-complexity", cost_complexity, "the best of CART's weakest-link sequence"),
    "pessimistic": Method(
        "Pessimistic", pessimistic, "C4.5's estimate from training rows alone", needs_validation=False
    ),
    "none": Method("None", no_cuts, "the full tree", needs_validation=False),
}
