"""Taking the tree away: the printed tree, and the Download menu."""

from functools import partial
from itertools import islice

import streamlit as st

from treeviz.experiment import Result
from treeviz.learn.tree import Tree
from treeviz.render.exports import FORMATS
from treeviz.render.exports.svg import MOST_NODES
from treeviz.render.text import tree_lines
from treeviz.ui import text
from treeviz.ui.controls import switch
from treeviz.ui.state import remember

MOST_LINES = 2_000


def _which_tree(result: Result, key: str) -> Tree:
    trees = {"Pruned tree": result.pruned, "Full tree": result.full}
    return trees[switch("Tree", key, list(trees), width="stretch")]


@st.dialog("The printed tree", width="medium")
def printed_tree(result: Result) -> None:
    tree = _which_tree(result, "printed-tree")
    st.code("\n".join(islice(tree_lines(tree), MOST_LINES)), language=None, height=460 if tree.size > 20 else "content")
    if tree.size - 1 > MOST_LINES:
        text.aside(f"These are the first {MOST_LINES:,} of {tree.size - 1:,} lines. Download has them all.")


def snapshots() -> int:
    """How many times this user has asked for a PNG."""
    return st.session_state.get("snapshots", 0)


def download_menu(result: Result) -> None:
    menu = st.popover("Download", icon=":material/download:", width="stretch", key="download", on_change="rerun")
    if not menu.open:
        return
    with menu, st.container(gap="xxsmall", width=250):
        tree = _which_tree(result, "downloaded-tree")
        st.button("This view (PNG)", type="tertiary", on_click=remember("snapshots"), args=(snapshots() + 1,))
        for name, each in FORMATS.items():
            too_large = (
                name in ("svg", "html", "report") and (result.full if name == "report" else tree).size > MOST_NODES
            )
            why = f"A drawing holds at most {MOST_NODES:,} nodes." if too_large else None
            make = partial(each.export, result, tree)
            st.download_button(
                each.label,
                make,
                each.file_name,
                each.mime,
                type="tertiary",
                on_click="ignore",
                disabled=too_large,
                help=why,
            )
