"""A worksheet to print."""

from typing import Any, NamedTuple

import numpy as np

from treeviz.analysis.predictions import as_cell
from treeviz.analysis.worked import Worked
from treeviz.data.dataset import MISSING, Dataset, Rows
from treeviz.experiment import Result
from treeviz.learn.impurity import HEURISTICS
from treeviz.learn.tree import Tree
from treeviz.pruning import METHODS
from treeviz.render.arithmetic import definition
from treeviz.render.graph.network import asset
from treeviz.render.markup import render
from treeviz.render.sentences import in_sentence
from treeviz.words import listed, shortened

MOST_ROWS = 300
MOST_COLUMNS = 24
LETTERS_ACROSS = 85


def to_worksheet(result: Result, tree: Tree) -> str:
    return render("worksheet.html", **task(Worked.of(result), "Worksheet"))


def task(worked: Worked, kind: str) -> dict[str, Any]:
    """All that the two sheets share."""
    result = worked.result
    dataset, schema, settings = result.dataset, result.dataset.schema, result.settings
    heuristic, method = HEURISTICS[settings.heuristic], METHODS[settings.pruning]
    uses_validation = worked.is_pruned and settings.needs_validation
    names = ["train", "validation"] if uses_validation else ["train"]
    own = [f"{name} {value}" for name, value in settings.of_method.items() if value is not None]
    files = dataset.decisions.files if dataset.decisions else ()
    return {
        "title": f"{kind}: a decision tree for {shortened(schema.target, among=schema.names)}",
        "styles": [asset("board.css"), asset("worksheet.css")],
        "schema": schema,
        "settings": settings,
        "files": [file.table.name for file in files if file.set in names],
        "has_hold_out": dataset.has_hold_out,
        "heuristic": heuristic,
        "heuristic_name": in_sentence(heuristic.label),
        "definition": definition(heuristic.measure),
        "has_numbers": any(each.kind == "numeric" for each in schema.attributes),
        "has_categories": any(each.kind == "categorical" for each in schema.attributes),
        "has_gaps": bool((dataset.train.codes == MISSING).any() or np.isnan(dataset.train.numbers).any()),
        "whole_leaves": worked.whole_leaves,
        "tables": {name: _Listing.of(dataset, dataset.sets[name]) for name in names},
        "method": method if worked.is_pruned else None,
        "method_settings": listed(own),
        "most_columns": MOST_COLUMNS,
    }


class _Listing(NamedTuple):
    """A set's first rows, each with its class last."""

    lines: list[list[str]]
    total: int
    is_wide: bool
    """Whether it needs small type, and its names on end, to fit the paper."""

    @classmethod
    def of(cls, dataset: Dataset, rows: Rows) -> "_Listing":
        schema, labelled = dataset.schema, np.flatnonzero(rows.labels != MISSING).tolist()

        def cell(row: int, attribute: int) -> str:
            value = rows.value(schema, row, attribute)
            return "?" if value is None else as_cell(value)

        def line(row: int) -> list[str]:
            return [*(cell(row, each) for each in shown), dataset.classes[rows.labels[row]]]

        shown = range(len(schema.attributes))[:MOST_COLUMNS]
        lines = list(map(line, labelled[:MOST_ROWS]))
        names = [*(schema.names[each] for each in shown), schema.target]
        letters = sum(3 + max(map(len, column)) for column in zip(names, *lines, strict=True))
        return cls(lines, len(labelled), letters > LETTERS_ACROSS)
