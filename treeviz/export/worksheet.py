"""A worksheet to print."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

from treeviz.analysis.predictions import as_cell
from treeviz.analysis.worked import Worked
from treeviz.data.columns.categories import digits_of
from treeviz.data.dataset import MISSING, Dataset, Rows, Schema
from treeviz.data.spelling import Spelling
from treeviz.experiment import Result
from treeviz.learn.impurity import HEURISTICS
from treeviz.learn.tree import Tree
from treeviz.pruning import METHODS
from treeviz.render.arithmetic import definition
from treeviz.render.graph.labels import text_width
from treeviz.render.graph.network import asset
from treeviz.render.markup import render
from treeviz.render.sentences import in_sentence
from treeviz.words import shortened

MOST_ROWS = 300
MOST_COLUMNS = 24
LONGEST_CELL = 24
PAPER, PADDING, SMALL_TYPE = 600, 11, 12
"""In pixels: the room beside the rows' numbers, that between two cells of a wide table, and its type."""


def to_worksheet(result: Result, tree: Tree) -> str:
    return render("worksheet.html", **task(Worked.of(result), "Worksheet"))


def task(worked: Worked, kind: str) -> dict[str, Any]:
    """All that the two sheets share."""
    result = worked.result
    dataset, schema, settings = result.dataset, result.dataset.schema, result.settings
    heuristic, method = HEURISTICS[settings.heuristic], METHODS[settings.pruning]
    uses_validation = worked.is_pruned and settings.needs_validation
    sets = {"train": dataset.train} | ({"validation": dataset.validation} if uses_validation else {})
    files = dataset.decisions.files if dataset.decisions else ()
    return {
        "title": f"{kind}: a decision tree for {shortened(schema.target, among=schema.names)}",
        "styles": [asset("board.css"), asset("worksheet.css")],
        "schema": schema,
        "settings": settings,
        "files": [file.table.name for file in files if file.set in sets],
        "has_hold_out": dataset.has_hold_out,
        "heuristic": heuristic,
        "heuristic_name": in_sentence(heuristic.label),
        "definition": definition(heuristic.measure),
        "has_numbers": any(each.kind == "numeric" for each in schema.attributes),
        "has_categories": any(each.kind == "categorical" for each in schema.attributes),
        "has_gaps": any((each.codes == MISSING).any() or np.isnan(each.numbers).any() for each in sets.values()),
        "whole_leaves": worked.whole_leaves,
        "tables": {name: _Listing.of(dataset, rows) for name, rows in sets.items()},
        "method": method if worked.is_pruned else None,
        "pruning_rule": method.rule(**settings.of_method) if method.rule else f"The rule: {method.summary}.",
        "most_columns": MOST_COLUMNS,
    }


def _widest(texts: Iterable[str], size: int = 14) -> float:
    return max(size, *(text_width(text, size) for text in texts))


class _Listing(NamedTuple):
    """A set's first rows, each with its class last."""

    names: list[str]
    lines: list[list[str]]
    total: int

    @classmethod
    def of(cls, dataset: Dataset, rows: Rows) -> "_Listing":
        schema, labelled = dataset.schema, np.flatnonzero(rows.labels != MISSING).tolist()
        shown = range(len(schema.attributes))[:MOST_COLUMNS]

        def line(row: int) -> list[str]:
            label = shortened(dataset.classes[rows.labels[row]], LONGEST_CELL, dataset.classes)
            return [*(_cell(schema, rows, row, each) for each in shown), label]

        names = [shortened(schema.names[each], LONGEST_CELL, schema.names) for each in (*shown, -1)]
        return cls(names, list(map(line, labelled[:MOST_ROWS])), len(labelled))

    @property
    def is_wide(self) -> bool:
        """Whether it needs small type, and its names on end, to fit the paper."""
        return sum(_widest(column) + 2 * PADDING for column in zip(self.names, *self.lines, strict=True)) > PAPER

    @property
    def parts(self) -> list[list[int]]:
        """The columns of each table that it takes to fit the paper. Every one ends with the class."""
        *widths, of_class = (_widest(column, SMALL_TYPE) + PADDING for column in zip(*self.lines, strict=True))
        parts: list[list[int]] = [[]]
        for place, width in enumerate(widths):
            if self.is_wide and parts[-1] and of_class + width + sum(widths[each] for each in parts[-1]) > PAPER:
                parts.append([])
            parts[-1].append(place)
        return [[*part, len(widths)] for part in parts]


def _cell(schema: Schema, rows: Rows, row: int, attribute: int) -> str:
    value, written = rows.value(schema, row, attribute), rows.cell(row, attribute)
    if not isinstance(value, str):
        return as_cell(value) or "?"
    column = schema.attributes[attribute]
    key = Spelling().key
    counts_as_a_digit = digits_of(column.values) and written and key(written.replace(",", ".")) != key(value)
    return f"{written} (as {value})" if counts_as_a_digit else shortened(value, LONGEST_CELL, column.values)
