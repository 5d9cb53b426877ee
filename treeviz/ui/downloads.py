"""Taking the tree away: the printed tree, and the Download menu."""

from itertools import islice

import streamlit as st

from treeviz.experiment import Result
from treeviz.learn.tree import Tree
from treeviz.render.exports import FORMATS, Format
from treeviz.render.text import tree_lines
from treeviz.ui import text
from treeviz.ui.controls import segments
from treeviz.ui.files import download
from treeviz.ui.lab import Lab
from treeviz.ui.state import Field, State

MOST_LINES = 2_000


def _which_tree(state: State, result: Result, name: str) -> Tree:
    """A dialog or a menu closes with the session, so the choice inside it can too."""
    full = Field(name, lambda: state.passing.get(name, False), lambda full: state.passing.update({name: full}))
    is_full = segments("Tree", full, {False: "Pruned tree", True: "Full tree"}, width="stretch")
    return result.full if is_full else result.pruned


@st.dialog("The printed tree", width="medium")
def printed_tree(state: State, result: Result) -> None:
    tree = _which_tree(state, result, "printed-tree")
    st.code("\n".join(islice(tree_lines(tree), MOST_LINES)), language=None, height=460 if tree.size > 20 else "content")
    if tree.size - 1 > MOST_LINES:
        text.aside(f"These are the first {MOST_LINES:,} of {tree.size - 1:,} lines. Download has them all.")


def snapshots(state: State) -> int:
    """How many times this user has asked for a PNG."""
    return state.passing.get("snapshots", 0)


def download_menu(lab: Lab, result: Result) -> None:
    menu = st.popover("Download", icon=":material/download:", width="stretch", key="download", on_change="rerun")
    if not menu.open:
        return
    with menu, st.container(gap="xxsmall", width=250):
        tree = _which_tree(lab.state, result, "downloaded-tree")
        one_more = {"snapshots": snapshots(lab.state) + 1}
        st.button("This view (PNG)", type="tertiary", on_click=lab.state.passing.update, kwargs=one_more)
        for each in FORMATS.values():
            _offer(lab, each, result, tree)


def _offer(lab: Lab, file: Format, result: Result, tree: Tree) -> None:
    download(lab, file.label, file.file_name, file.mime, lambda: file.export(result, tree).encode(), type="tertiary")
