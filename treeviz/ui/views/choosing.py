"""Step by step's "You choose": the class picks a node's attribute, and the rest grows from there."""

import streamlit as st

from treeviz.analysis.node import Contest
from treeviz.analysis.steps import Choice, Step
from treeviz.experiment import Grown
from treeviz.render.sentences import against_greedy
from treeviz.ui import text
from treeviz.ui.cache import digest
from treeviz.ui.controls import menu
from treeviz.ui.state import About, State
from treeviz.ui.views.lesson import Lesson


def ask(state: State, lesson: Lesson, step: Step, contest: Contest) -> None:
    """Offer the candidates in column order, so that nothing gives their scores away. A choice made can be changed."""
    names, tree = dict(sorted((each.attribute, each.name) for each in contest.ranking)), step.grown.tree
    in_force = tree.attribute(step.node) if step.decided else None
    first = next(iter(names)) if in_force is None else in_force
    pick = state.choice("pick", names, first, About((digest(tree), step.node)))
    index, node = step.index, step.node

    def split() -> None:
        lesson.choose(Choice(index, node, pick.value), tree)

    with st.container(horizontal=True, vertical_alignment="bottom"):
        picked = menu("Attribute to test", pick, names)
        st.button("Split on it", key="split", type="primary", on_click=split, disabled=picked == in_force)
        if not step.decided:
            st.button("Reveal scores", on_click=lesson.revealed.set, args=(True,), disabled=lesson.revealed.value)


def show_standing(lesson: Lesson, ours: Grown, greedy: Grown) -> None:
    """The class's tree against the greedy one, with a way back."""
    if ours.choices:
        text.notice(against_greedy(ours, greedy))
        with st.container(horizontal=True):
            st.button("Undo choice", icon=":material/undo:", on_click=lesson.undo)
            st.button("Reset", icon=":material/restart_alt:", on_click=lesson.reset)
