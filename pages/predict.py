"""Predict: which class does a row get, and why?"""

import streamlit as st

from treeviz.ui import shell, text
from treeviz.ui.controls import choose_view
from treeviz.ui.lab import Lab
from treeviz.ui.views import many_rows, one_row, regions
from treeviz.ui.views.saved_tree import UnusableTree, choose_saved_tree, opened_tree

VIEWS = {"One row": one_row.show, "Decision regions": regions.show, "A file of rows": many_rows.show}


def draw(lab: Lab) -> None:
    with st.container(horizontal=True, horizontal_alignment="distribute"):
        view = choose_view(lab, VIEWS)
        choose_saved_tree(lab)
    try:
        saved = opened_tree(lab)
    except UnusableTree as error:
        text.headline("The saved tree cannot be used.")
        text.problem(str(error))
        st.button("Use the sidebar's tree", on_click=lab.state.set_files, args=("tree", ()))
    else:
        VIEWS[view](lab, saved)


shell.show(draw)
