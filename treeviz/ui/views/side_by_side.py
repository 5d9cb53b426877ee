"""Two trees, with the first node where they differ."""

import streamlit as st

from treeviz.analysis.difference import first_difference
from treeviz.render.graph.shapes import Marks
from treeviz.render.sentences import size_and_accuracy, where
from treeviz.ui import text
from treeviz.ui.graph import Graph, inspecting
from treeviz.ui.lab import Lab
from treeviz.ui.views.rivals import choose_rivals
from treeviz.words import counted


def show(lab: Lab) -> None:
    top = st.container()
    rivals = first, second = choose_rivals(lab)
    key = "difference", lab.dataset.key, first.settings, second.settings
    difference = lab.cached(key, lambda: first_difference(first, second), "Comparing the trees…")
    with top:
        if difference:
            node = difference.nodes[0]
            text.headline(
                f"A and B first differ {where(first.pruned, node)}, "
                f"on {counted(int(first.full.sizes[node]), 'training row')}."
            )
        else:
            text.headline("A and B are the same tree.")

    for side, (result, column) in enumerate(zip(rivals, st.columns(2), strict=True)):
        marks = (
            Marks.pointing_at(result.full, difference.nodes[side], "≠", "first difference") if difference else Marks()
        )
        with column:
            panel = inspecting(result.grown, result.pruned)
            Graph(lab.state, "ab"[side], result.pruned, (512, 468), marks, ghosts=False, inspect=panel).show()
            if difference:
                text.say(difference.reasons[side])
            text.aside(size_and_accuracy(result))
