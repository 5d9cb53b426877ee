"""Results as rows and columns."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from treeviz.analysis.explain import rule_texts
from treeviz.analysis.scores import Confusion
from treeviz.data.dataset import Dataset, Rows
from treeviz.data.decisions import Decisions
from treeviz.data.table import Table, unique_names
from treeviz.learn.compiled import Array
from treeviz.learn.tree import Tree

PREVIEW_ROWS = 200
Record = dict[str, object]


def class_records(classes: Sequence[str], before: Confusion, after: Confusion) -> list[Record]:
    columns = {
        "Precision before": before.precision,
        "Precision after": after.precision,
        "Recall before": before.recall,
        "Recall after": after.recall,
    }
    return [
        {"Class": name, "Rows": int(after.matrix[label].sum())}
        | {title: 100 * shares[label] for title, shares in columns.items()}
        for label, name in enumerate(classes)
    ]


def column_records(decisions: Decisions) -> list[Record]:
    return [
        {
            "Column": column.name,
            "Use": column.role,
            "Kind": column.kind,
            "Categories": column.distinct,
            "Missing": column.missing,
            "Note": column.reason
            or "; ".join(f"{' and '.join(ways)} are read as {value}" for value, ways in column.merged[:5]),
        }
        for column in decisions.columns
    ]


def rows_preview(dataset: Dataset, rows: Rows, indices: Array) -> pa.Table:
    """Some rows as they were written, with the class first."""
    shown = rows.take(indices[:PREVIEW_ROWS])
    assert shown.cells is not None
    classes = pa.array([dataset.classes[label] for label in shown.labels])
    # Arrow gathers from a long table by joining its chunks, so the stretch is narrowed first.
    first, last = int(shown.positions[0]), int(shown.positions[-1])  # type: ignore[index]
    cells = shown.cells.slice(first, last - first + 1).take(shown.positions - first)  # type: ignore[operator]
    return cells.add_column(0, dataset.schema.target, classes)


def predictions_preview(tree: Tree, table: Table, rows: Rows) -> pa.Table:
    """The first rows, with each one's prediction and rule in front."""
    ends = tree.route(rows.take(np.arange(min(len(rows), PREVIEW_ROWS)))).tolist()
    *_, prediction, rule = unique_names([*table.names, "prediction", "rule"])
    rules = rule_texts(tree, ends)
    cells = table.cells.slice(0, PREVIEW_ROWS).add_column(0, rule, pa.array([rules[node] for node in ends]))
    return cells.add_column(0, prediction, pa.array([tree.class_name(node) for node in ends]))
