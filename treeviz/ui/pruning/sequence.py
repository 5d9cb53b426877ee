"""Replay for a method that chooses among a sequence of whole trees."""

from functools import partial

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from treeviz.experiment import Grown
from treeviz.learn.tree import Tree
from treeviz.pruning import METHODS
from treeviz.pruning.explanation import TreeSequence, digits
from treeviz.render.charts import UNLISTED, axis, dots, figure, level
from treeviz.render.charts.overfitting import UNDIMMED, score_axis, set_line
from treeviz.render.colours import ACCENT, CUT
from treeviz.render.graph.shapes import Marks
from treeviz.render.inspector import pruning_html
from treeviz.ui import text
from treeviz.ui.graph import FULL_WIDTH, Graph
from treeviz.ui.pruning.parts import explaining, guiding_set, size_and_score, step_field
from treeviz.ui.saving import Records, Saved
from treeviz.ui.screen import Screen
from treeviz.ui.stepper import step_buttons
from treeviz.ui.widgets import chart
from treeviz.words import in_percent, leaves

MOST_TICKS = 4


def show(screen: Screen) -> None:
    result = screen.result()
    grown, sequence = result.grown, result.sequence
    assert sequence
    steps = range(len(sequence.leaves))
    step = step_field(screen.state, result, steps, sequence.chosen)
    label = METHODS[result.settings.pruning].label
    text.headline(f"{label} pruning ends with {size_and_score(grown, result.pruned)}, because {sequence.because}.")

    tree = result.full.with_cuts(sequence.cuts(step.value))
    before = result.full.with_cuts(sequence.cuts(max(step.value - 1, 0)))
    panel = explaining(grown, tree, partial(pruning_html, result, title="In the chosen tree"))
    marks = _changes(before, tree, follow=step.value != sequence.chosen)
    graph = Graph(screen.state, "replay", tree, (FULL_WIDTH, 370), marks, prefers_whole=True, inspect=panel)

    left, right = st.columns([6.5, 3.5], gap="medium")
    with left:
        saved = Saved("sequence", f"The trees of {label.lower()} pruning", partial(_records, grown, sequence))
        chart(path_chart(grown, sequence, step.value, 215), "path", saved, lambda point: step.set(int(point["x"])))
    with right:
        if len(steps) > 1:
            with st.container(horizontal=True):
                step_buttons(screen.state, step, steps)
        text.say(f"{sequence.remark(step.value)} That gives {size_and_score(grown, tree)}.")
        text.aside("Click a dot, or a fork for its reason.")
    graph.show()


def _records(grown: Grown, sequence: TreeSequence) -> Records:
    accuracies = {name: sequence.accuracies(grown.tallies[name]) for name in ("train", guiding_set(grown))}
    for step, (value, size) in enumerate(zip(sequence.values.tolist(), sequence.leaves.tolist(), strict=True)):
        figures = {name: in_percent(shares[step]) for name, shares in accuracies.items()}
        yield {sequence.setting.lower(): value, "leaves": size, **figures, "chosen": "yes" * (step == sequence.chosen)}


def _changes(before: Tree, after: Tree, follow: bool) -> Marks:
    """The forks that a step cuts or adds. To `follow` them is to keep the first in sight, rather than the root."""
    is_changed = (before.is_fork != after.is_fork) & after.standing
    first = int(is_changed.argmax()) if follow and is_changed.any() else None
    return Marks(current=first, tag=lambda node: "new" if is_changed[node] else None, legend={"new": "at this step"})


def path_chart(grown: Grown, sequence: TreeSequence, step: int, height: int) -> go.Figure:
    """The trees lie evenly along it, so that each can be clicked."""
    steps = np.arange(len(sequence.leaves))
    values = [digits(value) for value in sequence.values]
    sizes = map(leaves, sequence.leaves.tolist())
    hover = [f"{sequence.setting}: {value}<br>{size}" for value, size in zip(values, sizes, strict=True)]

    traces = []
    for name in dict.fromkeys(["train", guiding_set(grown)]):
        tally = grown.tallies[name]
        accuracies = sequence.accuracies(tally)
        look = {"text": hover, "hovertemplate": "%{text}: %{y:.2%}<extra></extra>"}
        traces.append(set_line(name, tally.rows.labelled, steps, accuracies, **look))
    ring = {"symbol": "circle-open", "size": 18, "color": ACCENT, "line": {"width": 3}}
    traces.append(dots([step], [accuracies[step]], ring, **UNLISTED, **UNDIMMED))

    lines = [level(sequence.chosen, "Chosen", along="y", dash="dash", colour=CUT)]
    if sequence.least_accuracy is not None:
        lines.append(level(sequence.least_accuracy, "Within noise"))
    ticks = np.unique(np.linspace(0, steps[-1], MOST_TICKS).round().astype(int)).tolist()
    across = axis(sequence.setting, tickvals=ticks, ticktext=[values[tick] for tick in ticks], tickangle=0)
    return figure(traces, height, across, score_axis(grown.score_name), shapes=lines)
