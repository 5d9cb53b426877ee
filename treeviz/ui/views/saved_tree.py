"""Predicting with a tree from a file, in place of the sidebar's."""

from collections.abc import Hashable

import streamlit as st

from treeviz.errors import TreevizError
from treeviz.learn.tree import Tree
from treeviz.saved import from_json
from treeviz.ui import text
from treeviz.ui.files import uploaded, uploader
from treeviz.ui.lab import Lab, source_key
from treeviz.words import shortened


def opened_tree(lab: Lab) -> tuple[Hashable, Tree] | None:
    """The saved tree that the user opened, with a key for it. A damaged one stops the page."""
    kept = uploaded("saved-tree")
    with st.popover(
        f"Tree: {text.as_label(shortened(kept[0].name, 24))}" if kept else "Open a saved tree",
        icon=":material/folder_open:",
        key="saved-tree-menu",
    ):
        files = uploader("A tree downloaded as JSON", "saved-tree")
    if not files:
        return None
    key = "saved", source_key(files[0])
    try:
        return key, lab.cached(key, lambda: from_json(files[0]).tree, "Opening the tree…")
    except TreevizError as error:
        text.problem(f"{error} Remove it to go back to the sidebar's tree.")
        st.stop()
