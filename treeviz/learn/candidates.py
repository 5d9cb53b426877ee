"""Every attribute's best split of some rows, as the grower itself scores them."""

from dataclasses import dataclass, replace

import numpy as np

from treeviz.data.dataset import Rows, Schema
from treeviz.learn import kernels
from treeviz.learn.compiled import Array
from treeviz.learn.conditions import Condition, condition_of
from treeviz.learn.grow import Growth, grow_in, workspace


@dataclass(frozen=True, eq=False)
class Candidate:
    """An attribute that sends the rows down at least two branches."""

    schema: Schema
    fork: Array
    """The split, as one `kernels.NODE` record."""
    gain: float
    split_information: float
    score: float | None
    """What the heuristic compares. None where gain ratio rules the attribute out for a gain below the mean."""
    best: bool
    """Whether the score is the highest, or tied with it."""

    @property
    def attribute(self) -> int:
        return int(self.fork["attribute"])

    @property
    def name(self) -> str:
        return self.schema.attributes[self.attribute].name

    @property
    def conditions(self) -> list[Condition]:
        return [condition_of(self.schema, self.fork, branch) for branch in range(self.fork["branches"])]

    def branch_counts(self, rows: Rows) -> Array:
        """Branches × classes: how the split divides the rows that it was scored on."""
        branches, classes = int(self.fork["branches"]), len(self.schema.classes)
        stump = np.zeros(1 + branches, kernels.NODE)
        stump[0] = self.fork
        stump["first_child"][0] = 1
        ends = np.empty(len(rows), np.int32)
        kernels.route(stump, rows.codes, rows.numbers, ends)
        return np.bincount((ends - 1) * classes + rows.labels, minlength=branches * classes).reshape(branches, classes)


def candidates(schema: Schema, rows: Rows, growth: Growth) -> list[Candidate]:
    """The candidates in column order. Rows of one class have none, since nothing is left to gain."""
    if len(rows) == 0:
        return []
    # Growing one level leaves the root's scores in the workspace.
    one_level = replace(growth, max_depth=1, min_rows=1)
    work = workspace(schema, rows, one_level)
    grow_in(work, schema, rows, one_level, {})

    found, highest = [], work.columns["score"].max(initial=0)
    for attribute in np.flatnonzero(work.columns["gain"] != kernels.NONE):
        column, fork = work.columns[attribute], np.zeros(1, kernels.NODE)[0]
        kernels.set_test(fork, column, attribute, rows.numbers)
        score = None if column["score"] == kernels.NONE else float(column["score"])
        best = bool(column["score"] >= highest - kernels.TIE)
        found.append(Candidate(schema, fork, float(column["gain"]), float(column["split_information"]), score, best))
    return found
