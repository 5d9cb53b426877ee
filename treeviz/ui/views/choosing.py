"""Step by step's "You choose": the class picks a node's attribute, and the rest grows from there."""

from typing import Any

import streamlit as st

from treeviz.analysis.node import Contest
from treeviz.analysis.steps import Choice, Step, with_choice
from treeviz.experiment import Grown
from treeviz.render.sentences import against_greedy
from treeviz.ui import text


def ask(lesson: dict[str, Any], step: Step, contest: Contest) -> None:
    """Offer the candidates in column order, so that nothing gives their scores away."""
    names = {each.attribute: each.name for each in sorted(contest.ranking, key=lambda each: each.attribute)}
    index, node = step.index, step.node
    with st.container(horizontal=True, vertical_alignment="bottom"):
        attribute = st.selectbox("Attribute to test", list(names), format_func=names.__getitem__, key=f"pick.{node}")

        def choose() -> None:
            history = lesson["history"]
            lesson.update(history=[*history, with_choice(history[-1], Choice(index, node, attribute))], answered=node)

        st.button("Split on it", type="primary", on_click=choose)
        st.button("Reveal scores", on_click=lambda: lesson.update(revealed=node), disabled=lesson["revealed"] == node)


def show_standing(lesson: dict[str, Any], ours: Grown, greedy: Grown) -> None:
    """The class's tree against the greedy one, with a way back."""
    history = lesson["history"]
    if len(history) == 1:
        return
    text.notice(against_greedy(ours, greedy))

    def rewind(kept: int, index: int) -> None:
        lesson.update(history=history[:kept], index=index, answered=None, revealed=None, playing=None)

    with st.container(horizontal=True):
        st.button("Undo choice", icon=":material/undo:", on_click=rewind, args=(-1, history[-1][-1].index))
        st.button("Reset", icon=":material/restart_alt:", on_click=rewind, args=(1, 0))
