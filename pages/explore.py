"""Explore: what does the tree look like, and what did pruning do to it?"""

import streamlit as st

from treeviz.render.charts.accuracy import before_and_after
from treeviz.render.panels import size_html
from treeviz.render.sentences import pruning_outcome
from treeviz.ui import downloads, shell, text
from treeviz.ui.controls import entry
from treeviz.ui.figures import chart
from treeviz.ui.graph import FULL_WIDTH, Graph, inspecting
from treeviz.ui.lab import Lab


def draw(lab: Lab) -> None:
    result, state = lab.result(), lab.state

    text.headline(pruning_outcome(result))
    above = st.container()
    with st.container(key="figures"):
        accuracy, size, tools = st.columns(3)

    with accuracy:
        chart(before_and_after(result), "accuracy", hover=False)
    with size:
        text.block("size", size_html(result.full, result.pruned))
    with tools:
        whole = result.pruned.leaves == result.full.leaves
        ghosts = entry(st.toggle, "Show what was cut", state.flag("show-cut", default=True), disabled=whole)
        if st.button("Printed tree", icon=":material/notes:", width="stretch"):
            downloads.printed_tree(state, result)
        downloads.download_menu(lab, result)
    with above:
        panel, snapshot = inspecting(result.grown, result.pruned), downloads.snapshots(state)
        Graph(
            state, "explore", result.pruned, (FULL_WIDTH, 481), ghosts=ghosts, inspect=panel, snapshot=snapshot
        ).show()


shell.show_live(draw)
