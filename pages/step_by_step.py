"""Step by step: why does each node become what it is?"""

from dataclasses import replace

import streamlit as st

from treeviz.analysis.node import Contest
from treeviz.analysis.steps import Step
from treeviz.experiment import Grown
from treeviz.render.board import arithmetic
from treeviz.render.charts.rows import candidate_scores, gain_by_threshold
from treeviz.render.graph.shapes import Marks
from treeviz.render.panels import pseudocode_html
from treeviz.render.sentences import step_outcome
from treeviz.render.tables import rows_preview
from treeviz.ui import shell, text
from treeviz.ui.controls import entry
from treeviz.ui.figures import chart, users_table
from treeviz.ui.graph import Graph
from treeviz.ui.lab import Lab
from treeviz.ui.views import choosing, stepping
from treeviz.ui.views.lesson import Lesson
from treeviz.words import counted


def show_scores(contest: Contest, decided: bool) -> None:
    with st.container(height=202 if len(contest.ranking) > 7 else "content", border=False):
        chart(candidate_scores(contest, decided), "scores", hover=False)
    if decided:
        chosen = contest.chosen
        text.block("board", arithmetic(chosen, chosen.branch_counts(contest.rows), contest.heuristic, contest.decimals))
        if chosen.schema.attributes[chosen.attribute].kind == "numeric":
            chart(gain_by_threshold(contest, chosen, 280), "thresholds")


def grow_with_choices(lab: Lab, lesson: Lesson) -> Grown:
    """What an edited link asks for, but the tree cannot have, is dropped."""
    choices = lesson.choices.value
    grown = lab.grown(choices={choice.node: choice.attribute for choice in choices})
    if not all(choice.holds_in(grown.tree) for choice in choices):
        lesson.choices.set(())
        grown = lab.grown()
    if lesson.step.value > grown.tree.size:
        lesson.step.set(grown.tree.size)
    return grown


def draw(lab: Lab) -> None:
    state, greedy = lab.state, lab.grown()
    lesson = Lesson(state, greedy.tree)
    grown = grow_with_choices(lab, lesson)

    with st.container(horizontal=True, vertical_alignment="center", key="transport"):
        stepping.show_controls(lesson, grown.tree.size)
        you_choose = entry(
            st.toggle, "You choose", state.flag("you-choose"), help="Pick each fork's attribute yourself."
        )

    step, scores = Step(grown, lesson.step.value - 1), None
    if not step.stop:
        node = step.node
        scores = lab.cached(("contest", grown.key, node), lambda: Contest.at(grown, node), "Scoring…")
        step = replace(step, decided=node in dict(grown.choices) or not you_choose)
    text.headline(step_outcome(step, scores))

    left, right = st.columns([5.6, 4.4], gap="medium")
    with left:
        marks = Marks(frozenset(grown.tree.path(step.node)), step.node, step.waiting)
        Graph(state, "growing", step.tree, (568, 450), marks, ghosts=False, growing=True).show()
        text.block("code", pseudocode_html(step.line))
    with right:
        if scores and you_choose:
            choosing.ask(state, lesson, step, scores)
        choosing.show_standing(lesson, grown, greedy)
        if scores and (step.decided or lesson.revealed.value):
            show_scores(scores, step.decided)
        if len(reached := grown.tallies["train"].reaching(step.node)):
            text.heading(f"The {counted(len(reached), 'row')} here")
            users_table(rows_preview(grown.dataset, grown.dataset.train, reached), 6 if scores and step.decided else 14)

    if step.decided:  # Play waits at each question
        stepping.keep_playing(lesson, grown.tree.size)


shell.show(draw)
