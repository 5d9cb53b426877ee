"""Explore: what does the tree look like, and what did pruning do to it?"""

from itertools import islice

import streamlit as st

from treeviz.experiment import Result
from treeviz.export import FORMATS, Format
from treeviz.learn.tree import Tree
from treeviz.render.charts.accuracy import before_and_after
from treeviz.render.markup import macros
from treeviz.render.sentences import pruning_outcome
from treeviz.ui import text
from treeviz.ui.files import download
from treeviz.ui.graph import FULL_WIDTH, Graph, inspecting
from treeviz.ui.screen import Screen
from treeviz.ui.state import Field, State
from treeviz.ui.suggestions import suggest
from treeviz.ui.widgets import chart, entry, segments

MOST_LINES = 2_000


def draw(screen: Screen) -> None:
    result = screen.result()
    state = screen.state

    text.headline(pruning_outcome(result))
    above = st.container()
    with st.container(key="figures"):
        accuracy, size, tools = st.columns(3)

    with accuracy:
        chart(before_and_after(result), "accuracy", hover=False)
    with size:
        text.block("size", size_html(result.full, result.pruned))
    with tools:
        offer = st.container()
        whole = result.pruned.leaves == result.full.leaves
        ghosts = entry(st.toggle, "Show what was cut", state.flag("show-cut", default=True), disabled=whole)
        if st.button("Printed tree", icon=":material/notes:", width="stretch"):
            printed_tree(state, result)
        download_menu(screen, result)
    with above:
        panel = inspecting(result.grown, result.pruned)
        snapshot = snapshots(state)
        Graph(
            state, "explore", result.pruned, (FULL_WIDTH, 481), ghosts=ghosts, inspect=panel, snapshot=snapshot
        ).show()
    with offer:
        suggest(screen, result)


def size_html(before: Tree, after: Tree) -> str:
    figures = {
        "Leaves": (before.leaves, after.leaves),
        "Nodes": (before.size, after.size),
        "Depth": (before.depth, after.depth),
    }
    return str(macros("dashboard.html").sizes(figures))


def _which_tree(state: State, result: Result, name: str) -> Tree:
    """A dialog or a menu closes with the session, so the choice inside it can too."""
    full = Field(name, lambda: state.passing.get(name, False), lambda full: state.passing.update({name: full}))
    is_full = segments("Tree", full, {False: "Pruned tree", True: "Full tree"}, width="stretch")
    return result.full if is_full else result.pruned


@st.dialog("The printed tree", width="medium")
def printed_tree(state: State, result: Result) -> None:
    tree = _which_tree(state, result, "printed-tree")
    st.code("\n".join(islice(tree.lines(), MOST_LINES)), language=None, height=460 if tree.size > 20 else "content")
    if tree.size - 1 > MOST_LINES:
        text.aside(f"These are the first {MOST_LINES:,} of {tree.size - 1:,} lines. Download has them all.")


def snapshots(state: State) -> int:
    """How many times this user has asked for a PNG."""
    return state.passing.get("snapshots", 0)


def download_menu(screen: Screen, result: Result) -> None:
    menu = st.popover("Download", icon=":material/download:", width="stretch", key="download", on_change="rerun")
    if not menu.open:
        return
    with menu, st.container(gap="xxsmall", width=250):
        tree = _which_tree(screen.state, result, "downloaded-tree")
        one_more = {"snapshots": snapshots(screen.state) + 1}
        st.button("This view (PNG)", type="tertiary", on_click=screen.state.passing.update, kwargs=one_more)
        for each in FORMATS.values():
            _offer(screen, each, result, tree)


def _offer(screen: Screen, file: Format, result: Result, tree: Tree) -> None:
    download(screen, file.label, file.file_name, file.mime, lambda: file.export(result, tree).encode(), type="tertiary")
