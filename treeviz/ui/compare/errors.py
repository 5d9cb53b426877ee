"""Confusion matrices, and precision and recall, before and after pruning."""

from collections.abc import Sequence
from functools import partial

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from treeviz.analysis.metrics import Confusion
from treeviz.learn.tree import class_text
from treeviz.render.charts import figure, literal, named_axis, named_rows
from treeviz.ui import text
from treeviz.ui.saving import Records, Saved
from treeviz.ui.screen import Screen
from treeviz.ui.widgets import TableRow, chart, choose_set, percentage, table
from treeviz.words import SET_NAMES, counted

MEANINGS = {
    "Precision": "Of the rows predicted as this class, the share that have it.",
    "Recall": "Of the rows of this class, the share that are found.",
}


def show(screen: Screen) -> None:
    result = screen.result()
    classes = screen.dataset.classes
    top = st.container()
    name = choose_set(screen, "errors-set", labelled=True)
    tally = result.grown.tallies[name]
    stages = {"Before pruning": result.full, "After pruning": result.pruned}
    before, after = confusions = [Confusion.of(tally, tree, len(classes)) for tree in stages.values()]
    rows = counted(tally.rows.labelled, f"{SET_NAMES[name].lower()} row")
    with top:
        if mistake := after.commonest_mistake:
            truth, guess = (class_text(screen.dataset.schema, classes[label]) for label in mistake)
            text.headline(
                f"The commonest mistake is to predict {guess} where the class is {truth}: "
                f"{after.matrix[mistake]:,} of {rows}."
            )
        else:
            text.headline(f"The tree makes no mistake on the {rows}.")

    for title, confusion, column in zip(stages, confusions, st.columns(2, gap="large"), strict=True):
        with column:
            text.heading(title)
            saved = Saved("confusion", f"{title}, on {rows}", partial(confusion_records, confusion, classes))
            chart(confusion_matrix(confusion, classes, 290 if len(classes) < 8 else 460), f"confusion.{title}", saved)

    columns = {
        f"{name} {stage}": percentage(meaning=MEANINGS[name]) for name in MEANINGS for stage in ("before", "after")
    }
    table(class_records(classes, before, after), 25, columns)


def class_records(classes: Sequence[str], before: Confusion, after: Confusion) -> list[TableRow]:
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


def confusion_records(confusion: Confusion, classes: Sequence[str]) -> Records:
    for (truth, guess), rows in np.ndenumerate(confusion.matrix):
        yield {"class": classes[truth], "predicted": classes[guess], "rows": int(rows)}


def confusion_matrix(confusion: Confusion, classes: Sequence[str], height: int) -> go.Figure:
    names = [literal(name, 16, classes) for name in classes]
    matrix = confusion.matrix
    cells = {
        "type": "heatmap",
        "z": (matrix / np.maximum(matrix.sum(axis=1, keepdims=True), 1)).tolist(),
        "text": [[f"{count:,}" for count in line] for line in matrix],
        "texttemplate": "%{text}" if len(classes) <= 12 else "",
        "hovertemplate": "%{text} rows, %{z:.1%} of their class<extra></extra>",
        "colorscale": [[0, "#eeedfd"], [1, "#4338ca"]],
        "zmin": 0,
        "zmax": 1,
        "showscale": False,
        "xgap": 2,
        "ygap": 2,
    }
    return figure(
        [cells],
        height,
        named_axis("Predicted class", names, ticklabeloverflow="allow"),
        named_rows(names, "True class"),
        margin={"l": 8, "r": 8, "t": 4, "b": 8},
        # The counts shrink from this size until they fit their cells.
        font={"size": 18 if len(classes) <= 5 else 12},
    )
