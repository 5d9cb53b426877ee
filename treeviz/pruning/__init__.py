"""The pruning methods, one a file. Each names the forks of a full tree that become leaves."""

import numpy as np

from treeviz.pruning.chi_square import CHI_SQUARE
from treeviz.pruning.cost_complexity import COST_COMPLEXITY
from treeviz.pruning.method import Method
from treeviz.pruning.pessimistic import PESSIMISTIC
from treeviz.pruning.random_trials import RANDOM
from treeviz.pruning.reduced_error import REDUCED_ERROR
from treeviz.pruning.size import SIZE

METHODS = {
    "random": RANDOM,
    "reduced-error": REDUCED_ERROR,
    "cost-complexity": COST_COMPLEXITY,
    "pessimistic": PESSIMISTIC,
    "size": SIZE,
    "chi-square": CHI_SQUARE,
    "none": Method("None", "the full tree", lambda evidence: np.empty(0, np.intp), needs_validation=False),
}
