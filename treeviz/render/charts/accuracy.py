"""Accuracy and size, before and after pruning."""

from collections.abc import Sequence

import plotly.graph_objects as go

from treeviz.experiment import Result
from treeviz.render.charts.base import (
    LEGEND_ABOVE,
    UNLISTED,
    Spec,
    axis,
    chart,
    dots,
    legend_key,
    line,
    named_rows,
    percent_axis,
)
from treeviz.render.colours import FAINT, GREY, heuristic_colour
from treeviz.render.graph.labels import text_width
from treeviz.settings import OPTIONS
from treeviz.words import SET_NAMES, counted, percent

HOLLOW = {"symbol": "circle-open", "size": 13, "color": GREY, "line": {"width": 2}}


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


def accuracy_axis(title: str, values: Sequence[float], margin: float = 0.22) -> Spec:
    """An axis with room for the dots' labels, but with no tick past 100%."""
    low, high = min(*values, max(values) - 0.04), max(values)
    span = high - low
    step = next(
        step for step in (1, 2, 5, 10, 20, 25) if span * (1 + 2 * margin) * 100 / step <= 12 - 16 * margin or step == 25
    )
    percents = range(0, 101, step)
    ticks = {"tickvals": [tick / 100 for tick in percents], "ticktext": [f"{tick}%" for tick in percents]}
    return percent_axis(title, range=[low - margin * span, high + margin * span], **ticks)


def before_and_after(result: Result, height: int = 170) -> go.Figure:
    before, after = result.grown.accuracy(result.full), result.grown.accuracy(result.pruned)
    names = [f"{SET_NAMES[name]}, {counted(result.dataset.sets[name].labelled, 'row')}" for name in before]
    traces = _dumbbells(
        [*before.values()], [*after.values()], [heuristic_colour(result.settings.heuristic)] * len(names)
    )
    # This is redrawn on every slider move, and margins that plotly must measure would make it draw twice.
    fixed = {"automargin": False}
    left = 16 + round(max(text_width(name, 14) for name in names))
    margin, legend = (
        {"l": left, "r": 36, "t": 30, "b": 50, "autoexpand": False},
        LEGEND_ABOVE | {"xref": "container", "x": 0.5, "xanchor": "center"},
    )
    across = accuracy_axis("Accuracy", [*before.values(), *after.values()], 0.23)
    return chart(traces, height, across | fixed, named_rows(names) | fixed, margin=margin, legend=legend)


def _heuristic_names(results: Sequence[Result]) -> list[str]:
    return [OPTIONS["heuristic"].choices[result.settings.heuristic] for result in results]


def accuracy_by_heuristic(results: Sequence[Result], name: str, height: int) -> go.Figure:
    before = [result.grown.accuracy(result.full)[name] for result in results]
    after = [result.grown.accuracy(result.pruned)[name] for result in results]
    traces = _dumbbells(before, after, [heuristic_colour(result.settings.heuristic) for result in results])
    title = f"{SET_NAMES[name]} accuracy, on {counted(results[0].dataset.sets[name].labelled, 'row')}"
    return chart(traces, height, accuracy_axis(title, before + after, 0.3), named_rows(_heuristic_names(results)))


def size_by_heuristic(results: Sequence[Result], height: int) -> go.Figure:
    bars: Spec = {"type": "bar", "orientation": "h", "y": list(range(len(results))), "hovertemplate": "%{x:,} leaves"}
    bars |= {"texttemplate": "%{x:,}", "textposition": "outside", "cliponaxis": False, "constraintext": "none"}
    colours = [heuristic_colour(result.settings.heuristic) for result in results]
    before, after = [result.full.leaves for result in results], [result.pruned.leaves for result in results]
    traces = [
        bars | {"name": "Before pruning", "x": before, "marker": {"color": FAINT}},
        bars | {"name": "After pruning", "x": after, "marker": {"color": colours}, "showlegend": False},
        legend_key("After pruning", {"color": GREY, "symbol": "square"}),
    ]
    leaves = axis("Leaves", range=[0, max(before) * 1.15], showgrid=True)
    return chart(traces, height, leaves, named_rows(_heuristic_names(results)), barmode="group")
