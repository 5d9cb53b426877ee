"""Step by step's "You choose": the class picks a node's attribute, and the rest grows from there."""

import streamlit as st

from treeviz.analysis.node import Contest
from treeviz.experiment import Grown
from treeviz.render.sentences import against_greedy
from treeviz.ui import text
from treeviz.ui.views.lesson import Lesson


def ask(lesson: Lesson, node: int, contest: Contest) -> None:
    """Offer the candidates in column order, so that nothing gives their scores away."""
    names, key = dict(sorted((each.attribute, each.name) for each in contest.ranking)), f"pick.{node}"
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.selectbox("Attribute to test", list(names), format_func=names.__getitem__, key=key)
        st.button("Split on it", type="primary", on_click=lambda: lesson.choose(node, st.session_state[key]))
        st.button("Reveal scores", on_click=lesson.reveal, disabled=lesson.revealed)


def show_standing(lesson: Lesson, ours: Grown, greedy: Grown) -> None:
    """The class's tree against the greedy one, with a way back."""
    if lesson.choices:
        text.notice(against_greedy(ours, greedy))
        with st.container(horizontal=True):
            st.button("Undo choice", icon=":material/undo:", on_click=lesson.undo)
            st.button("Reset", icon=":material/restart_alt:", on_click=lesson.reset)
