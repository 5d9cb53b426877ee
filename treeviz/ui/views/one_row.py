"""One row's way down the tree."""

import streamlit as st

from treeviz.analysis.explain import Explanation
from treeviz.data.dataset import MISSING
from treeviz.learn.tree import Tree
from treeviz.render.graph.shapes import Marks
from treeviz.render.panels import explanation_html
from treeviz.render.sentences import prediction_outcome
from treeviz.ui import text
from treeviz.ui.controls import switch
from treeviz.ui.graph import Graph, inspecting
from treeviz.ui.lab import Lab
from treeviz.ui.views.row_picker import MOST_FIELDS, TypedRow, cell_text, pick_from_set, type_row, values_of

STAGES = {"after": "After pruning", "before": "Before pruning"}
MODES = {"picked": "Pick a row", "typed": "Type a row"}


def show(lab: Lab, saved: Tree | None) -> None:
    pruned = saved or lab.result().pruned
    top = st.container()
    left, right = st.columns([3.5, 6.5], gap="medium")
    with right:
        stage = switch(lab, "Path", "row-path", STAGES)
    with left:
        picking = not saved and switch(lab, "Row", "row-mode", MODES, width="stretch") == "picked"
        chosen = pick_from_set(lab) if picking else None
        answers = st.container()
        chosen = chosen if picking else type_row(pruned, TypedRow.of(lab, "typed", saved))
    if chosen is None:
        with top:
            text.headline("No row of this set passes that filter." if picking else "Correct the row to see its class.")
        return

    name, row = chosen
    ways = {"after": Explanation.of(pruned, row), "before": Explanation.of(pruned.full, row)}
    truth = None if row.labels[0] == MISSING else lab.dataset.classes[row.labels[0]]
    with top:
        text.headline(prediction_outcome(name, truth, ways["before"], ways["after"]))
    with answers:
        _explain(ways, with_cells=picking)
    with right:
        way = ways[stage]
        marks = Marks(frozenset(way.tree.path(way.node)), way.node)
        panel = None if saved else inspecting(lab.grown(), way.tree)
        Graph(lab.state, "path", way.tree, (660, 556), marks, ghosts=False, inspect=panel).show()


def _explain(ways: dict[str, Explanation], with_cells: bool) -> None:
    after = ways["after"]
    if after.node == ways["before"].node:
        text.block("answer", explanation_html("Before and after pruning", after))
    else:
        for stage, way in ways.items():
            text.block("answer", explanation_html(STAGES[stage], way))
    if with_cells:
        schema = after.tree.schema
        values = values_of(schema, after.row)
        text.aside(", ".join(cell_text(schema, index, values) for index in range(len(values))[:MOST_FIELDS]))
