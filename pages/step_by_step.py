"""Step by step: why does each node become what it is?"""

import streamlit as st

from treeviz.analysis.node import Contest
from treeviz.analysis.steps import Step
from treeviz.render.board import arithmetic
from treeviz.render.charts.rows import candidate_scores, gain_by_threshold
from treeviz.render.graph.shapes import Marks
from treeviz.render.panels import pseudocode_html
from treeviz.render.sentences import step_outcome
from treeviz.render.tables import rows_preview
from treeviz.ui import shell, text
from treeviz.ui.graph import Graph
from treeviz.ui.views import choosing, stepping
from treeviz.ui.widgets import chart, kept_while, users_table
from treeviz.words import counted

lab = shell.enter()
greedy = lab.grown()
lesson = kept_while("lesson", greedy.key, index=0, history=[()], playing=None, answered=None, revealed=None)
grown = lab.grown(choices={choice.node: choice.attribute for choice in lesson["history"][-1]})
steps = grown.tree.size

with st.container(horizontal=True, vertical_alignment="center", key="transport"):
    stepping.show_controls(lesson, steps)
    you_choose = st.toggle(
        "You choose", key="you-choose", persist_state="session", help="Pick each fork's attribute yourself."
    )

step = Step(grown, lesson["index"])
contest = (
    None
    if step.stop
    else lab.cached(("contest", grown.key, step.node), lambda: Contest.at(grown, step.node), "Scoring…")
)
if contest and you_choose and lesson["answered"] != step.node:
    step = Step(grown, step.index, decided=False)
text.headline(step_outcome(step, contest))

left, right = st.columns([5.6, 4.4], gap="medium")
with left:
    marks = Marks(frozenset(grown.tree.path(step.node)), step.node, step.waiting)
    Graph(
        "growing", grown.key, step.tree, (568, 420), "max(100vh - 308px, 360px)", marks, step.node, ghosts=False
    ).show()
    text.block("code", pseudocode_html(step.line))
with right:
    if contest and not step.decided:
        choosing.ask(lesson, step, contest)
    choosing.show_standing(lesson, grown, greedy)
    if contest and (step.decided or lesson["revealed"] == step.node):
        with st.container(height=212 if len(contest.ranking) > 7 else "content", border=False):
            chart(candidate_scores(contest, step.decided), "scores")
    if contest and step.decided:
        chosen = contest.chosen
        text.block("board", arithmetic(chosen, chosen.branch_counts(contest.rows), contest.heuristic, contest.decimals))
        if grown.tree.schema.attributes[chosen.attribute].kind == "numeric":
            chart(gain_by_threshold(contest, chosen, 280), "thresholds")
    if len(reached := grown.tallies["train"].reaching(step.node)):
        text.heading(f"The {counted(len(reached), 'row')} here")
        users_table(
            rows_preview(grown.dataset, grown.dataset.train, reached), height=210 if contest and step.decided else 440
        )

stepping.keep_playing(lesson, steps)
