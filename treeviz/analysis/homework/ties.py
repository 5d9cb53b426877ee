"""Splits of one attribute that tie on gain may differ in gain ratio, so a tie can decide which attribute wins."""

import numpy as np

from treeviz.data.dataset import MISSING, Rows
from treeviz.learn import kernels
from treeviz.learn.candidates import Candidate
from treeviz.learn.heuristics import Measure


def lowest_tied_ratio(candidate: Candidate, rows: Rows, measure: Measure) -> float:
    """The lowest gain ratio among the thresholds or values that gain as much as the candidate's own."""
    test, slot, classes = candidate.fork["test"], candidate.fork["slot"], len(candidate.schema.classes)
    cells = (rows.numbers if test == kernels.THRESHOLD else rows.codes)[:, slot]
    known = ~np.isnan(cells) if test == kernels.THRESHOLD else cells != MISSING
    values, ranks = np.unique(cells[known], return_inverse=True)
    if test == kernels.MULTIWAY or len(values) < 2:
        return candidate.score
    by_value = np.bincount(ranks * classes + rows.labels[known], minlength=len(values) * classes).reshape(-1, classes)
    first = by_value.cumsum(axis=0)[:-1] if test == kernels.THRESHOLD else by_value
    missing = np.bincount(rows.labels[~known], minlength=classes)
    splits = np.stack(np.broadcast_arrays(first, by_value.sum(axis=0) - first, missing), axis=1)
    tied = splits[measure.gain(splits) >= candidate.gain - 2 * kernels.TIE]
    return candidate.gain / float(measure.impurity(tied.sum(axis=-1)).max(initial=candidate.split_information))
