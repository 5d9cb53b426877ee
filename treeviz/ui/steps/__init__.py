"""Step by step: why does each node become what it is?"""

from dataclasses import replace

import pyarrow as pa
import streamlit as st

from treeviz.analysis.growth import PSEUDOCODE, Ranking, Step
from treeviz.compiled import Array
from treeviz.data.dataset import Dataset, Rows
from treeviz.learn.split import ThresholdSplit
from treeviz.render.arithmetic import arithmetic
from treeviz.render.graph.shapes import Marks
from treeviz.render.markup import macros
from treeviz.render.sentences import where
from treeviz.ui import text
from treeviz.ui.graph import Graph
from treeviz.ui.screen import Screen
from treeviz.ui.steps.lesson import Lesson, ask, keep_playing, ranking_at, show_controls, show_standing
from treeviz.ui.steps.scores import candidate_scores, gain_by_threshold
from treeviz.ui.widgets import PREVIEW_ROWS, chart, entry, users_table
from treeviz.words import counted


def show_scores(ranking: Ranking, decided: bool) -> None:
    with st.container(height=202 if len(ranking.candidates) > 7 else "content", border=False):
        chart(candidate_scores(ranking, decided), "scores", hover=False)
    if decided:
        chosen = ranking.chosen
        text.block("board", arithmetic(chosen, chosen.branch_counts(ranking.rows), ranking.heuristic, ranking.decimals))
        if isinstance(chosen.split, ThresholdSplit) and chosen.split.has_both_sides:
            chart(gain_by_threshold(ranking, chosen, 280), "thresholds")


def draw(screen: Screen) -> None:
    state = screen.state
    greedy = screen.grown()
    lesson = Lesson(state, greedy.tree)
    grown = lesson.grow(screen)

    with st.container(horizontal=True, vertical_alignment="center", key="transport"):
        show_controls(lesson, grown.tree.size)
        you_choose = entry(
            st.toggle, "You choose", state.flag("you-choose"), help="Pick each fork's attribute yourself."
        )

    step = Step(grown, lesson.step.value - 1)
    scores = None
    if not step.stop:
        node = step.node
        scores = ranking_at(screen, grown, node)
        step = replace(step, decided=node in dict(grown.choices) or not you_choose)
    text.headline(step_outcome(step, scores))

    left, right = st.columns([5.6, 4.4], gap="medium")
    with left:
        marks = Marks(frozenset(grown.tree.path(step.node)), step.node, step.waiting)
        Graph(state, "growing", step.tree, (568, 450), marks, ghosts=False, growing=True).show()
        text.block("code", pseudocode_html(step.line))
    with right:
        if scores and you_choose:
            ask(state, lesson, step, scores)
        show_standing(lesson, grown, greedy)
        if scores and (step.decided or lesson.revealed.value):
            show_scores(scores, step.decided)
        if len(reached := grown.tallies["train"].reaching(step.node)):
            text.heading(f"The {counted(len(reached), 'row')} here")
            users_table(rows_preview(grown.dataset, grown.dataset.train, reached), 6 if scores and step.decided else 14)

    if step.decided:  # Play waits at each question
        keep_playing(lesson, grown.tree.size)


def step_outcome(step: Step, ranking: Ranking | None) -> str:
    tree = step.grown.tree
    count = f"Step {step.index + 1:,} of {step.grown.tree.size:,}"
    if step.stop:
        label = tree.class_text(step.node)
        return f"{count}: a leaf, {label}, because {step.stop.reason(tree)}."
    assert ranking is not None
    if not step.decided:
        return f"Which attribute would you test {where(tree, step.node)}?"
    chosen, best, measure = ranking.chosen, ranking.best[0], ranking.heuristic.score_name
    name = str(chosen.split)
    score = ranking.shown(chosen.score)
    if not chosen.eligible:
        return f"{count}: you chose {name}, but a gain below the mean rules it out. ID3 takes {best.split}."
    if not chosen.best:
        return (
            f"{count}: you chose {name}, with a {measure} of {score}. ID3 takes {best.split}, "
            f"with {ranking.shown(best.score)}."
        )
    if len(ranking.best) > 1:
        by_hand = step.node in dict(step.grown.choices)
        rule = "you chose it" if by_hand else f"it comes {step.grown.growth.ties}"
        return (
            f"{count}: {len(ranking.best)} attributes tie with a {measure} of {score}. {name} is tested, since {rule}."
        )
    return f"{count}: {name} has the best {measure}, {score}, so it is tested."


def pseudocode_html(running: int | None) -> str:
    return str(macros("dashboard.html").pseudocode([line for line, _ in PSEUDOCODE], running))


def rows_preview(dataset: Dataset, rows: Rows, indices: Array) -> pa.Table:
    """Some rows as they were written, with the class first."""
    shown = rows.take(indices[:PREVIEW_ROWS])
    assert shown.cells is not None
    classes = pa.array([dataset.classes[label] for label in shown.labels])
    # Arrow gathers from a long table by joining its chunks, so the stretch is narrowed first.
    first, last = int(shown.positions[0]), int(shown.positions[-1])  # type: ignore[index]
    cells = shown.cells.slice(first, last - first + 1).take(shown.positions - first)  # type: ignore[operator]
    return cells.add_column(0, dataset.schema.target, classes)
