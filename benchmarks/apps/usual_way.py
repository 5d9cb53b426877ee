"""The usual way to build this page: scikit-learn refit, plotly express, and pyvis in an iframe.

To be fair to it, the files are read once, and it draws only five levels, as treeviz does.
"""

import os
import re

import pandas as pd
import plotly.express as px
import streamlit as st
from pyvis.network import Network
from sklearn.tree import DecisionTreeClassifier

LEVELS = 5
REPORT_DRAWN = "<script>network.once('afterDrawing', () => parent.postMessage('drawn', '*'))</script>"


@st.cache_resource
def read_sets() -> dict[str, tuple[pd.DataFrame, pd.Series]]:
    frames = map(pd.read_csv, os.environ["FILES"].split(os.pathsep))
    return {
        name: (rows.iloc[:, :-1], rows.iloc[:, -1])
        for name, rows in zip(("train", "validation", "test"), frames, strict=True)
    }


sets = read_sets()
strength = st.sidebar.slider("Pruning", 1, 28, 10, key="K")
model = DecisionTreeClassifier(criterion="entropy", ccp_alpha=strength / 4 / len(sets["train"][1])).fit(*sets["train"])
st.html(f'<h1 class="tv-headline">{model.get_n_leaves()} leaves</h1>')

tree, network = model.tree_, Network("430px", directed=True, layout=True, cdn_resources="in_line")
network.toggle_physics(False)
waiting = [(0, None, 0)]
for node, parent, level in waiting:
    network.add_node(
        node, f"x{tree.feature[node]}\n{tree.n_node_samples[node]} of {tree.node_count}", "box", level=level
    )
    if parent is not None:
        network.add_edge(parent, node)
    if level + 1 < LEVELS and tree.children_left[node] >= 0:
        waiting += [(int(children[node]), node, level + 1) for children in (tree.children_left, tree.children_right)]
# pyvis's template links a CDN, which is left out.
page = re.sub(r'<(link|script)\s+(href|src)="https:[^>]*>(</script>)?', "", network.generate_html())
st.iframe(page + REPORT_DRAWN, height=450)
st.plotly_chart(px.bar(x=list(sets), y=[model.score(*rows) for rows in sets.values()], height=170), key="accuracy")
