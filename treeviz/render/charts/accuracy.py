"""Accuracy before and after pruning, and as the tree grows."""

import math
from collections.abc import Sequence

import plotly.graph_objects as go

from treeviz.analysis.curves import GrowthCurve
from treeviz.experiment import Result
from treeviz.pruning import METHODS
from treeviz.render.charts import (
    LEGEND_ABOVE,
    UNLISTED,
    Spec,
    counting_axis,
    dots,
    figure,
    free_accuracy_axis,
    legend_key,
    line,
    named_rows,
    percent_axis,
    set_title,
    widest,
)
from treeviz.render.colours import GREY, SET_COLOURS, heuristic_colour
from treeviz.words import SET_NAMES, counted, percent

HOLLOW = {"symbol": "circle-open", "size": 13, "color": GREY, "line": {"width": 2}}
# The margins are worked out from the labels' widths, so the type must not be a wide one, such as plotly's Verdana.
FONT = {"size": 14, "family": '"Source Sans", "Source Sans 3", Helvetica, Arial, sans-serif'}
# Centred on the whole chart, since a narrow plot would stack its entries.
LEGEND = LEGEND_ABOVE | {"xref": "container", "x": 0.5, "xanchor": "center"}
DOT_ROOM = 18
"""From a dot's centre to its label, with a gap beyond the label."""
NAME_ROOM = 80
"""For a word such as "Information", or for a count of millions of rows in small print."""
TICK_STEPS = (2, 4, 5, 6, 8, 10, 15, 20, 25, 30, 40, 50)
SYMBOLS = dict(
    zip(METHODS, ("circle", "diamond", "square", "triangle-up", "x", "star", "cross", "hexagon") * 4, strict=False)
)


def _dumbbells(before: Sequence[float], after: Sequence[float], colours: Sequence[str]) -> list[Spec]:
    """Small differences as dots joined by a line, each labelled on its outer side."""
    rows, pairs = range(len(before)), list(zip(before, after, strict=True))
    joins = [x for pair in pairs for x in (*pair, None)], [y for row in rows for y in (row, row, None)]
    sides = [("middle left", "middle right") if was <= now else ("middle right", "middle left") for was, now in pairs]
    labelled = {"mode": "markers+text", "cliponaxis": False, "hovertemplate": "%{x:.2%}"}
    old = {
        "text": [f" {percent(was)} " * (was != now) for was, now in pairs],
        "textposition": [each[0] for each in sides],
    }
    new = {"text": [f" <b>{percent(now)}</b> " for now in after], "textposition": [each[1] for each in sides]}
    alike = len(set(colours)) == 1
    return [
        line(*joins, {"color": GREY, "width": 2}, **UNLISTED),
        dots(before, rows, HOLLOW, name="Before pruning", **labelled, **old),
        dots(
            after, rows, {"size": 13, "color": list(colours)}, name="After pruning", showlegend=alike, **labelled, **new
        ),
        *([] if alike else [legend_key("After pruning", {"color": GREY})]),
    ]


def accuracy_axis(title: str, values: Sequence[float]) -> Spec:
    """An axis between round percentages, with three ticks, since a narrow chart has room for no more."""
    low, high = 100 * min(values), 100 * max(values)
    for step in TICK_STEPS:
        unit = 2 if step % 5 else 5
        start = min(unit * math.floor(low / unit + 1e-9), 100 - 2 * step)
        if start + 2 * step >= high - 1e-9:
            break
    percents = [max(start, 0) + place * step for place in range(3)]
    shares = [tick / 100 for tick in percents]
    ticks = {"tickvals": shares, "ticktext": [f"{tick}%" for tick in percents], "tickangle": 0}
    return percent_axis(title, range=[shares[0], shares[-1]], **ticks)


def framed(traces: list[Spec], height: int, across: Spec, down: Spec, gutters: tuple[int, int]) -> go.Figure:
    """A chart whose values have a gutter either side of the plot, however narrow that is."""
    left, right = gutters
    # Explore redraws its chart on every slider move, and margins that plotly must measure would make it draw twice.
    fixed = {"automargin": False}
    margin = {"l": NAME_ROOM + left, "r": right, "t": 26, "b": 44, "pad": 0, "autoexpand": False}
    across = across | fixed | {"title": across["title"] | {"standoff": 4}}
    down = down | fixed | {"ticklabelstandoff": left}
    return figure(traces, height, across, down, margin=margin, legend=LEGEND, font=FONT)


def dumbbell_chart(
    title: str, down: Spec, before: list[float], after: list[float], colours: list[str], height: int
) -> go.Figure:
    # A dot may sit at either end of the axis.
    left = DOT_ROOM + widest(percent(min(pair)) for pair in zip(before, after, strict=True))
    right = DOT_ROOM + widest(map(percent, before + after))
    across = accuracy_axis(title, before + after)
    return framed(_dumbbells(before, after, colours), height, across, down, (left, right))


def before_and_after(result: Result, height: int = 170) -> go.Figure:
    before, after = result.grown.accuracy(result.full), result.grown.accuracy(result.pruned)
    sizes = {name: counted(result.dataset.sets[name].labelled, "row") for name in before}
    # Plotly spaces lines by the axis's type size, so that is the smaller of the two.
    large = "font-size:14px;font-weight:600"
    names = [f'<span style="{large}">{SET_NAMES[name]}</span><br>{size}' for name, size in sizes.items()]
    down = named_rows(names) | {"tickfont": {"size": 12}}
    colours = [heuristic_colour(result.settings.heuristic)] * len(names)
    return dumbbell_chart("Accuracy", down, [*before.values()], [*after.values()], colours, height)


def overfitting(curve: GrowthCurve, results: Sequence[Result], height: int = 420) -> go.Figure:
    """Each set's accuracy as the tree grows, with each pruning's result on the last set as a point."""
    sets, last, hover = results[0].dataset.sets, list(curve.accuracy)[-1], {"hovertemplate": "%{x:,} leaves: %{y:.2%}"}
    mode = "lines" if len(curve.leaves) > 1 else "markers"  # a line through one point would not show
    traces = [
        line(
            curve.leaves,
            accuracy,
            {"color": SET_COLOURS[name], "width": 3},
            name=set_title(name, sets[name].labelled),
            mode=mode,
            **hover,
        )
        for name, accuracy in curve.accuracy.items()
    ]
    heading = {"text": f"{SET_NAMES[last]} accuracy after pruning", "font": {"size": 14}}
    # A method that lacked validation rows left the tree whole, and must not be credited with that accuracy.
    by_method = {"none" if result.note else result.settings.pruning: result for result in results}
    for method in filter(by_method.__contains__, METHODS):
        result = by_method[method]
        accuracy = result.grown.accuracy(result.pruned)[last]
        marker = {
            "symbol": SYMBOLS[method],
            "size": 14,
            "color": SET_COLOURS[last],
            "line": {"color": "#3b3f4d", "width": 1.5},
        }
        name = f"{'Unpruned' if method == 'none' else METHODS[method].label}: {percent(accuracy)}"
        group = {"legendgroup": "methods", "legendgrouptitle": heading}
        traces.append(dots([result.pruned.leaves], [accuracy], marker, name=name, **group, **hover))
    across = counting_axis("Size of the tree, in leaves", int(curve.leaves[-1]), rangemode="tozero")
    return figure(traces, height, across, free_accuracy_axis(), legend={"font": {"size": 14}}, showlegend=True)
