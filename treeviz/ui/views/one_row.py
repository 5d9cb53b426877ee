"""One row's way down the tree."""

from collections.abc import Hashable

import streamlit as st

from treeviz.analysis.explain import Explanation
from treeviz.analysis.regions import typical_row
from treeviz.data.dataset import MISSING, Rows
from treeviz.data.load import row_from_values
from treeviz.errors import TreevizError
from treeviz.learn.tree import Tree
from treeviz.render.graph.shapes import Marks
from treeviz.render.panels import explanation_html
from treeviz.render.sentences import prediction_outcome
from treeviz.ui import text
from treeviz.ui.graph import Graph, inspecting
from treeviz.ui.lab import Lab
from treeviz.ui.views.row_picker import MOST_FIELDS, cell_text, edit_values, pick_from_set, values_of
from treeviz.ui.views.saved_tree import opened_tree
from treeviz.ui.widgets import kept_while


def show(lab: Lab) -> None:
    top = st.container()
    left, right = st.columns([3.5, 6.5], gap="medium")
    with right:
        tools = st.container(horizontal=True, horizontal_alignment="distribute")
    with tools:
        stage = st.segmented_control(
            "Path",
            ["After pruning", "Before pruning"],
            default="After pruning",
            required=True,
            key="row.stage",
            label_visibility="collapsed",
            persist_state="session",
        )
        saved = opened_tree(lab)
    key, pruned = saved or (lab.grown().key, lab.result().pruned)

    with left:
        picking = (
            not saved
            and st.segmented_control(
                "Row",
                ["Pick a row", "Type a row"],
                default="Pick a row",
                required=True,
                key="row.mode",
                label_visibility="collapsed",
                width="stretch",
                persist_state="session",
            )
            == "Pick a row"
        )
        picked = pick_from_set(lab, lab.result()) if picking else None
        answers = st.container()
        if not picking:
            picked = _typed(lab, key, pruned, bool(saved))
    if picked is None:
        with top:
            text.headline(
                "No row of this set passes that filter. Choose another."
                if picking
                else "Correct the row to see its class."
            )
        return

    name, row = picked
    after, before = Explanation.of(pruned, row), Explanation.of(pruned.full, row)
    with top:
        text.headline(
            prediction_outcome(
                name, None if row.labels[0] == MISSING else lab.dataset.classes[row.labels[0]], before, after
            )
        )
    with answers:
        titles = (
            {"Before and after pruning": after}
            if after.node == before.node
            else {"After pruning": after, "Before pruning": before}
        )
        for title, explanation in titles.items():
            text.block("answer", explanation_html(title, explanation))
        if picking:
            text.aside(
                ", ".join(
                    f"{name}: {cell_text(value)}"
                    for name, value in list(values_of(pruned.schema, row).items())[:MOST_FIELDS]
                )
            )
    with right:
        shown = after if stage == "After pruning" else before
        marks = Marks(frozenset(shown.tree.path(shown.node)), shown.node)
        panel = None if saved else inspecting(lab.grown(), shown.tree)
        Graph(
            "path",
            key,
            shown.tree,
            (660, 500),
            "max(100vh - 206px, 420px)",
            marks,
            shown.node,
            ghosts=False,
            inspect=panel,
        ).show()


def _typed(lab: Lab, key: Hashable, tree: Tree, is_saved: bool) -> tuple[str, Rows] | None:
    schema = tree.schema
    memory = kept_while("typed", key if is_saved else lab.dataset.key, values=None)
    if memory["values"] is None:
        memory["values"] = {} if is_saved else values_of(schema, typical_row(lab.dataset.train))
    values, row = memory["values"], None
    try:
        row = row_from_values(schema, values)
        memory["asked"] = list(
            dict.fromkeys(
                tree.attribute(node)
                for node in tree.path(Explanation.of(tree.full, row).node)
                if tree.full.is_fork[node]
            )
        )
    except TreevizError as error:
        text.problem(str(error))
    # With many attributes, only those that the row meets on its way down are worth a field.
    shown = range(len(schema.attributes)) if len(schema.attributes) <= MOST_FIELDS else memory["asked"]
    with st.container(height=300 if len(shown) > 8 else "content", border=False):
        edit_values(schema, values, shown)
    return None if row is None else ("Your row", row)
