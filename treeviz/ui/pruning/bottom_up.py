"""Replay for a method that judges one fork at a time, from the bottom up."""

import numpy as np
import streamlit as st

from treeviz.compiled import Array
from treeviz.experiment import Result
from treeviz.pruning import METHODS
from treeviz.render.graph.shapes import Marks
from treeviz.render.inspector import decision_html
from treeviz.render.sentences import where
from treeviz.ui import text
from treeviz.ui.graph import Graph, for_reading
from treeviz.ui.pruning.parts import size_and_score, step_field, step_slider
from treeviz.ui.screen import Screen
from treeviz.ui.stepper import step_buttons
from treeviz.words import counted, shortened


def show(screen: Screen) -> None:
    result = screen.result()
    forks = result.full.forks_bottom_up
    steps = range(1, len(forks) + 1)
    step = step_field(screen.state, result, steps, 1)
    text.headline(_outcome(result))
    if len(steps) > 1:
        with st.container(horizontal=True, vertical_alignment="center", key="transport"):
            step_buttons(screen.state, step, steps)
            step_slider(step, steps)

    judged = forks[: step.value]
    tree = result.full.with_cuts(judged[result.pruned.cut[judged]])
    current = int(judged[-1])
    kept = np.zeros(tree.node_count, bool)
    kept[judged] = tree.is_fork[judged]
    marks = Marks(current=current, tag=lambda node: "✓" if kept[node] else None, legend={"✓": "kept"})
    graph = Graph(screen.state, "replay", tree, (568, 540), marks)

    left, right = st.columns([5.6, 4.4], gap="medium")
    with left:
        graph.show()
    with right, for_reading(screen.state).in_use():
        clicked = graph.selected
        _explain(result, forks, clicked if clicked is not None and result.full.is_fork[clicked] else current)
        text.aside(f"After step {step.value:,}, the tree has {size_and_score(result.grown, tree)}.")
        if len(steps) > 1:
            text.aside("Click any fork for its reason.")


def _outcome(result: Result) -> str:
    cut = int(result.pruned.cut.sum())
    return (
        f"{METHODS[result.settings.pruning].label} pruning judges {counted(len(result.full.forks), 'fork')} "
        f"and cuts {f'{cut:,}' if cut else 'none'}, to end with {size_and_score(result.grown, result.pruned)}."
    )


def _explain(result: Result, forks: Array, fork: int) -> None:
    tree = result.full
    name = shortened(tree.attribute_name(fork), 30, tree.schema.names)
    step = int(np.flatnonzero(forks == fork)[0]) + 1
    text.heading(f"Step {step:,} of {len(forks):,}: {name}, {where(tree, fork, 2)}")
    if result.reasons:
        # When it is judged, no fork above it has been cut.
        text.block("reason", decision_html("", result.reasons(fork), is_standing=True))
    else:
        verdict = "cut" if result.pruned.cut[fork] else "kept"
        text.say(f"It is {verdict}. The rule: {METHODS[result.settings.pruning].summary}.")
