"""Accuracy against size."""

from collections.abc import Sequence
from itertools import cycle

import plotly.graph_objects as go

from treeviz.analysis.curves import GrowthCurve
from treeviz.compiled import Array
from treeviz.experiment import Result
from treeviz.pruning import METHODS
from treeviz.render.charts import Spec, axis, counting_axis, dots, figure, free_accuracy_axis, line, set_title
from treeviz.render.colours import SET_COLOURS
from treeviz.words import SET_NAMES, percent

_MARKERS = "circle", "diamond", "square", "triangle-up", "x", "star", "cross", "hexagon"
SYMBOLS = dict(zip(METHODS, cycle(_MARKERS)))
MOST_LINEAR = 30
"""Past so many leaves the axis is logarithmic, or the small trees could not be told apart."""
UNDIMMED: Spec = {"unselected": {"marker": {"opacity": 1}}}
"""For a trace on a chart that can be clicked."""


def overfitting(curve: GrowthCurve, results: Sequence[Result], height: int = 420, **layout: object) -> go.Figure:
    """Each set's curve, with each pruning's result on the last set as a point."""
    last = list(curve.accuracy)[-1]
    hover = {"hovertemplate": "%{x:,} leaves: %{y:.2%}"}
    traces = [set_line(name, curve.rows[name], curve.leaves, each, **hover) for name, each in curve.accuracy.items()]

    heading = {"text": f"{SET_NAMES[last]} {curve.score_name}<br>after pruning", "font": {"size": 14}}
    group = {"legendgroup": "methods", "legendgrouptitle": heading}
    # A method that lacked validation rows left the tree whole, and must not be credited with that accuracy.
    for result in (result for result in results if not result.note):
        method = result.settings.pruning
        accuracy = result.grown.accuracy(result.pruned)[last]
        outline = {"color": "#3b3f4d", "width": 1.5}
        marker = {"symbol": SYMBOLS[method], "size": 14, "color": SET_COLOURS[last], "line": outline}
        look = {"name": f"{_label(result)}: {percent(accuracy)}", "customdata": [method], **group, **hover, **UNDIMMED}
        traces.append(dots([result.pruned.leaves], [accuracy], marker, **look))
    across, up = size_axis("Leaves", int(curve.leaves[-1])), score_axis(curve.score_name)
    return figure(traces, height, across, up, legend={"font": {"size": 14}}, showlegend=True, **layout)


def _label(result: Result) -> str:
    if result.settings.pruning != "none":
        return METHODS[result.settings.pruning].label
    return "By hand" if result.is_by_hand else "Unpruned"


def size_axis(title: str, most: int) -> Spec:
    if most <= MOST_LINEAR:
        return counting_axis(title, most, rangemode="tozero")
    firsts = (1, 2, 5) if most < 1_000 else (1,)
    ticks = [first * 10**power for power in range(len(str(most))) for first in firsts]
    return axis(f"{title}, on a log scale", type="log", tickvals=ticks, tickformat=",d")


def set_line(name: str, rows: int, across: Array, accuracies: Array, **options: object) -> Spec:
    """One set's accuracy, with a dot to click for each tree."""
    colour = SET_COLOURS[name]
    marker = {"color": colour, "size": 7 if len(across) <= 60 else 4}
    look = {"name": set_title(name, rows), "mode": "lines+markers", "marker": marker, **UNDIMMED}
    return line(across, accuracies, {"color": colour, "width": 2}, **look, **options)


def score_axis(score_name: str) -> Spec:
    return free_accuracy_axis() | {"title": axis(score_name.capitalize())["title"]}
