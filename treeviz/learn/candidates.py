"""Every attribute's best split of some rows, as the grower itself scores them."""

from dataclasses import dataclass, replace

import numpy as np

from treeviz.data.dataset import Rows, Schema
from treeviz.learn import kernels
from treeviz.learn.assemble import branches_taken
from treeviz.learn.compiled import Array
from treeviz.learn.conditions import Condition, condition_of, split_title
from treeviz.learn.grow import Growth, grow_in, workspace


@dataclass(frozen=True, eq=False)
class Candidate:
    """An attribute that sends the rows down at least two branches."""

    schema: Schema
    fork: Array
    """The split, as one `kernels.NODE` record."""
    gain: float
    split_information: float
    score: float
    """What the heuristic compares: the gain, or the gain ratio."""
    eligible: bool
    """False where gain ratio rules the attribute out, for a gain below the mean."""
    best: bool
    """Whether the score is the highest, or tied with it."""

    @property
    def attribute(self) -> int:
        return int(self.fork["attribute"])

    @property
    def name(self) -> str:
        return self.schema.attributes[self.attribute].name

    @property
    def title(self) -> str:
        """The attribute, with its threshold or its one value if the split has one."""
        return split_title(self.schema, self.fork)

    @property
    def conditions(self) -> list[Condition]:
        return [condition_of(self.schema, self.fork, branch) for branch in range(self.fork["branches"])]

    def branch_counts(self, rows: Rows) -> Array:
        """Branches × classes: how the split divides the rows that it was scored on."""
        branches, classes = int(self.fork["branches"]), len(self.schema.classes)
        cells = branches_taken(self.fork, rows) * classes + rows.labels
        return np.bincount(cells, minlength=branches * classes).reshape(branches, classes)


def candidates(schema: Schema, rows: Rows, growth: Growth) -> list[Candidate]:
    """The candidates in column order. Rows of one class have none, since nothing is left to gain."""
    if len(rows) == 0:
        return []
    # Growing one level leaves the root's scores in the workspace.
    one_level = replace(growth, max_depth=1, min_rows=1)
    work = workspace(schema, rows, one_level)
    grow_in(work, schema, rows, one_level, {})

    found, highest = [], float(work.columns["score"].max(initial=0))
    for attribute in np.flatnonzero(work.columns["gain"] != kernels.NONE).tolist():
        column, fork = work.columns[attribute], np.zeros(1, kernels.NODE)[0]
        kernels.set_test(fork, column, attribute, rows.numbers)
        gain, split_information, score = (float(column[name]) for name in ("gain", "split_information", "score"))
        eligible = score != kernels.NONE
        shown = score if eligible else gain / split_information
        found.append(Candidate(schema, fork, gain, split_information, shown, eligible, score >= highest - kernels.TIE))
    return found
