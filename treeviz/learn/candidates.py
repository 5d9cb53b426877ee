"""The splits that some rows could have, as growth itself scores them."""

from dataclasses import dataclass, replace

import numpy as np

from treeviz.compiled import Array
from treeviz.data.dataset import MISSING, Rows, Schema
from treeviz.learn.gain import TIE, midpoint, set_best_test
from treeviz.learn.id3 import Growth, grow_in, workspace_for
from treeviz.learn.impurity import HEURISTICS
from treeviz.learn.split import MultiwaySplit, Split, ThresholdSplit
from treeviz.learn.storage import NODE, NONE
from treeviz.learn.workspace import COLUMN, Workspace

__all__ = ["TIE", "Alternatives", "Candidate", "alternatives", "candidates", "midpoint"]

_COLUMN_FIELDS, _NODE_FIELDS = COLUMN.names or (), NODE.names or ()


@dataclass(frozen=True, eq=False)
class Candidate:
    """The best split on an attribute that sends the rows down at least two branches."""

    split: Split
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
        return self.split.attribute

    def branch_counts(self, rows: Rows) -> Array:
        """Branches × classes: how the split divides the rows that it was scored on."""
        schema, branches = self.split.schema, self.split.branch_count
        classes = len(schema.classes)
        cells = self.split.route(rows.values(schema, self.attribute)) * classes + rows.labels
        return np.bincount(cells, minlength=branches * classes).reshape(branches, classes)


def candidates(schema: Schema, rows: Rows, growth: Growth) -> list[Candidate]:
    """The candidates in column order. Rows of one class have none, since nothing is left to gain."""
    if len(rows) == 0:
        return []
    columns = _scored(schema, rows, growth, notes=0).columns
    highest = float(columns["score"].max(initial=0))
    scale = HEURISTICS[growth.heuristic].measure.scale
    found = []
    for attribute, fields in enumerate(columns.tolist()):
        # In plain Python, dicts are many times quicker than NumPy's records.
        column, node = dict(zip(_COLUMN_FIELDS, fields, strict=True)), dict.fromkeys(_NODE_FIELDS, 0)
        gain, split_information, score = column["gain"], column["split_information"], column["score"]
        if gain == NONE:
            continue
        set_best_test(node, column, attribute, rows.numbers)
        eligible = score != NONE
        shown = score if eligible else gain / split_information
        best = score >= highest - TIE
        split = Split.of_record(schema, node.values())
        found.append(Candidate(split, scale * gain, split_information, scale * shown, eligible, best))
    return found


@dataclass(frozen=True, eq=False)
class Alternatives:
    """Every threshold, or every value against the rest, that was tried for one attribute."""

    pivots: Array
    """The thresholds in rising order, or the values' codes."""
    gains: Array
    sizes: Array
    """Pivots × 3: the rows on the first side, on the other, and with a missing cell."""


def alternatives(candidate: Candidate, rows: Rows, growth: Growth) -> Alternatives:
    """A multiway split has none, and nor has one that only missing cells make."""
    split = candidate.split
    if isinstance(split, MultiwaySplit) or split.known_branches == 1:
        return Alternatives(np.empty(0), np.empty(0), np.empty((0, 3), int))
    values = rows.values(split.schema, split.attribute)
    notes = max(len(rows), len(split.column.values))
    remainders = _scored(*_one_attribute(split, values, rows.labels), growth, notes).remainders
    tried = np.flatnonzero(np.isfinite(remainders))
    if isinstance(split, ThresholdSplit):  # `tried` holds how many rows lie below each threshold
        known = np.sort(values[~np.isnan(values)])
        pivots = known[tried - 1] / 2 + known[tried] / 2  # halved first, so that the sum cannot overflow
        first = tried
    else:
        known = values[values != MISSING]
        pivots = tried
        first = np.bincount(known)[tried]
    sizes = np.stack(np.broadcast_arrays(first, len(known) - first, len(rows) - len(known)), axis=1)
    gains = candidate.gain - HEURISTICS[growth.heuristic].measure.scale * (remainders[tried] - remainders.min())
    return Alternatives(pivots, np.maximum(gains, 0), sizes)


def _one_attribute(split: Split, values: Array, labels: Array) -> tuple[Schema, Rows]:
    column = np.ascontiguousarray(values[:, None])
    if isinstance(split, ThresholdSplit):
        rows = Rows(np.empty((len(labels), 0), np.int16), column, labels)
    else:
        rows = Rows(column, np.empty((len(labels), 0)), labels)
    return replace(split.schema, attributes=(split.column,)), rows


def _scored(schema: Schema, rows: Rows, growth: Growth, notes: int) -> Workspace:
    """Growing one level leaves the root's scores in the workspace."""
    one_level = replace(growth, max_depth=1, min_rows=1)
    work = workspace_for(schema, rows, one_level)._replace(remainders=np.full(notes, np.inf))
    grow_in(work, schema, rows, one_level, {})
    return work
