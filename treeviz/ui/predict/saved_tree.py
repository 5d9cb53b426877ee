"""Predicting with a tree from a file, in place of the sidebar's."""

import streamlit as st

from treeviz.data.load import RowsToPredict, load_rows
from treeviz.data.options import Form
from treeviz.data.source import Source
from treeviz.errors import TreevizError
from treeviz.export.saved import from_json
from treeviz.learn.tree import Tree
from treeviz.ui import text
from treeviz.ui.files import WHY_GONE, file_picker
from treeviz.ui.screen import Screen, source_key
from treeviz.words import shortened


class UnusableTree(TreevizError):
    """The user opened a saved tree, so the sidebar's must not answer in its place."""


def choose_saved_tree(screen: Screen) -> None:
    files = screen.state.files("tree")
    label = f"Tree: {text.as_label(shortened(files[0].name, 24))}" if files else "Open a saved tree"
    with st.popover(label, icon=":material/folder_open:", key="saved-tree-menu"), st.container(width=320):
        file_picker(screen.state, "tree", "A tree downloaded as JSON")


def opened_tree(screen: Screen) -> Tree | None:
    files = screen.state.files("tree")
    if files is None:
        raise UnusableTree(f"Its file is not here. {WHY_GONE} Open it again.")
    if not files:
        return None
    try:
        return screen.cached(("saved", source_key(files[0])), lambda: from_json(files[0]).tree, "Opening the tree…")
    except TreevizError as error:
        raise UnusableTree(error.message.cause, *error.message.cures) from None


def rows_for(screen: Screen, tree: Tree, source: Source, form: Form) -> RowsToPredict:
    key = "rows", source_key(source), form, tree.schema
    return screen.cached(key, lambda: load_rows(tree.schema, source, form), "Reading the rows…")
