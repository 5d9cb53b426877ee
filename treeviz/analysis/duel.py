"""Is the gap between two trees more than noise?"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from treeviz import progress
from treeviz.analysis.statistics import mcnemar
from treeviz.data.dataset import Dataset, Rows
from treeviz.data.holdout import regroup, stratified_folds, stratified_mask
from treeviz.experiment import Result, run
from treeviz.learn.compiled import Array
from treeviz.learn.tree import frozen
from treeviz.pruning import METHODS
from treeviz.settings import Settings

FOLDS, REPEATS = 5, 5
INNER_HOLD_OUT = 0.25


@dataclass(frozen=True)
class Duel:
    """The test rows that only one of two trees gets right."""

    only_first: int
    only_second: int
    rows: int

    @classmethod
    def between(cls, first: Result, second: Result) -> "Duel":
        test = first.dataset.test
        ours, theirs = (each.grown.tallies["test"].predictions(each.pruned) == test.labels for each in (first, second))
        return cls(int((ours & ~theirs).sum()), int((theirs & ~ours).sum()), test.labelled)

    @property
    def p_value(self) -> float:
        return mcnemar(self.only_first, self.only_second)


def cross_validate(dataset: Dataset, contenders: Sequence[Settings], seed: int) -> Array:
    """Folds × contenders: the accuracy on each fold of the training rows, for REPEATS shuffles."""
    steps = 1 + REPEATS * FOLDS
    with progress.part(0, of=steps):
        rows = dataset.train.take(dataset.order_by_cells)
    accuracies: list[list[float]] = []
    for repeat in range(REPEATS):
        folds = stratified_folds(rows.labels, FOLDS, seed * REPEATS + repeat)
        for fold in range(FOLDS):
            with progress.part(1 + len(accuracies), of=steps):
                score = partial(_fold_accuracy, dataset, rows.take(folds != fold), rows.take(folds == fold), seed)
                accuracies.append(progress.each(score, contenders))
    return frozen(np.array(accuracies))


def _fold_accuracy(dataset: Dataset, inside: Rows, outside: Rows, seed: int, settings: Settings) -> float:
    # Pruning may look only at rows from inside the training fold.
    held = stratified_mask(inside.labels, INNER_HOLD_OUT * METHODS[settings.pruning].needs_validation, seed)
    result = run(regroup(dataset.schema, inside.take(~held), inside.take(held), outside, key=""), settings)
    return result.grown.accuracy(result.pruned)["test"]
