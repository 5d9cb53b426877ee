"""Predict: which class does a row get, and why?"""

import streamlit as st

from treeviz.paths import APP
from treeviz.ui import text
from treeviz.ui.predict import file_of_rows, one_row
from treeviz.ui.predict.saved_tree import UnusableTree, choose_saved_tree, opened_tree
from treeviz.ui.screen import Screen
from treeviz.ui.state import State
from treeviz.ui.widgets import choose_view

VIEWS = {"One row": one_row.show, "A file of rows": file_of_rows.show}


def draw(screen: Screen) -> None:
    _forward_old_link(screen.state)
    with st.container(horizontal=True, horizontal_alignment="distribute"):
        view = choose_view(screen, VIEWS)
        choose_saved_tree(screen)
    try:
        saved = opened_tree(screen)
    except UnusableTree as error:
        text.headline("The saved tree cannot be used.")
        text.problem(error.message.worded(text.with_no_control))
        st.button("Use the sidebar's tree", on_click=screen.state.set_files, args=("tree", ()))
    else:
        VIEWS[view](screen, saved)


def _forward_old_link(state: State) -> None:
    """Decision regions was a view of this page, and showed a slice of the whole tree."""
    view = state.view(["", "Decision regions"])
    if view.value:
        view.set("")
        state.flag("slice").set(True)
        st.switch_page(APP / "pages" / "playground.py")
