"""Explore: what does the tree look like, and what did pruning do to it?"""

import streamlit as st

from treeviz.render.charts.accuracy import before_and_after
from treeviz.render.panels import size_html
from treeviz.render.sentences import pruning_outcome
from treeviz.ui import downloads, shell, text
from treeviz.ui.figures import chart
from treeviz.ui.graph import FULL_WIDTH, Graph, inspecting
from treeviz.ui.lab import Lab


def draw(lab: Lab) -> None:
    result = lab.result()

    text.headline(pruning_outcome(result))
    above = st.container()
    accuracy, size, tools = st.columns([5.7, 2.4, 1.9], gap="medium")

    with accuracy:
        chart(before_and_after(result), "accuracy", hover=False)
    with size:
        text.block("size", size_html(result.full, result.pruned))
    with tools:
        whole = result.pruned.leaves == result.full.leaves
        ghosts = st.toggle("Show what was cut", value=True, key="ghosts", disabled=whole, persist_state="session")
        if st.button("Printed tree", icon=":material/notes:", width="stretch"):
            downloads.printed_tree(result)
        downloads.download_menu(result)
    with above:
        panel, snapshot = inspecting(result.grown, result.pruned), downloads.snapshots()
        Graph(
            "explore",
            result.grown.key,
            result.pruned,
            (FULL_WIDTH, 481),
            ghosts=ghosts,
            inspect=panel,
            snapshot=snapshot,
        ).show()


shell.enter_live(draw)
