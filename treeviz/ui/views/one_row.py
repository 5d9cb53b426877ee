"""One row's way down the tree."""

from collections.abc import Hashable
from itertools import islice

import streamlit as st

from treeviz.analysis.explain import Explanation
from treeviz.data.dataset import MISSING, Rows
from treeviz.learn.tree import Tree
from treeviz.render.graph.shapes import Marks
from treeviz.render.panels import explanation_html
from treeviz.render.sentences import prediction_outcome
from treeviz.ui import text
from treeviz.ui.controls import switch
from treeviz.ui.graph import Graph, inspecting
from treeviz.ui.lab import Lab
from treeviz.ui.views.row_picker import MOST_FIELDS, cell_text, pick_from_set, type_row, values_of
from treeviz.ui.views.saved_tree import opened_tree
from treeviz.words import shortened

AFTER, BEFORE = "After pruning", "Before pruning"
PICK, TYPE = "Pick a row", "Type a row"


def show(lab: Lab) -> None:
    top = st.container()
    left, right = st.columns([3.5, 6.5], gap="medium")
    with right, st.container(horizontal=True, horizontal_alignment="distribute"):
        stage = switch("Path", "row.stage", [AFTER, BEFORE])
        saved = opened_tree(lab)
    key, pruned = saved or (lab.grown().key, lab.result().pruned)

    with left:
        picking = switch("Row", "row.mode", [TYPE] if saved else [PICK, TYPE], width="stretch") == PICK
        chosen = pick_from_set(lab) if picking else None
        answers = st.container()
        chosen = chosen if picking else _type_row(lab, saved)
    if chosen is None:
        with top:
            text.headline("No row of this set passes that filter." if picking else "Correct the row to see its class.")
        return

    name, row = chosen
    ways = {AFTER: Explanation.of(pruned, row), BEFORE: Explanation.of(pruned.full, row)}
    truth = None if row.labels[0] == MISSING else lab.dataset.classes[row.labels[0]]
    with top:
        text.headline(prediction_outcome(name, truth, ways[BEFORE], ways[AFTER]))
    with answers:
        _explain(ways, with_cells=picking)
    with right:
        way = ways[stage]
        marks = Marks(frozenset(way.tree.path(way.node)), way.node)
        panel = None if saved else inspecting(lab.grown(), way.tree)
        Graph("path", key, way.tree, (660, 562), marks, ghosts=False, inspect=panel).show()


def _type_row(lab: Lab, saved: tuple[Hashable, Tree] | None) -> tuple[str, Rows] | None:
    if saved:
        return type_row(saved[1], saved[0], {})
    return type_row(lab.grown().tree, lab.dataset.key, values_of(lab.dataset.schema, lab.typical_row))


def _explain(ways: dict[str, Explanation], with_cells: bool) -> None:
    after = ways[AFTER]
    for title, way in ({"Before and after pruning": after} if after.node == ways[BEFORE].node else ways).items():
        text.block("answer", explanation_html(title, way))
    if with_cells:
        cells = islice(values_of(after.tree.schema, after.row).items(), MOST_FIELDS)
        text.aside(", ".join(f"{shortened(name)} = {shortened(cell_text(value))}" for name, value in cells))
