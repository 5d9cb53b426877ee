"""Accuracy and size, before and after pruning."""

from collections.abc import Sequence

import plotly.graph_objects as go

from treeviz.experiment import Result
from treeviz.render.charts.base import Spec, axis, chart, named_rows, percent_axis
from treeviz.render.colours import GREY, heuristic_colour
from treeviz.render.graph.labels import text_width
from treeviz.settings import OPTIONS
from treeviz.words import SET_NAMES, counted, percent


def _dumbbells(before: Sequence[float], after: Sequence[float], colours: Sequence[str]) -> list[Spec]:
    """Small differences as dots joined by a line, each labelled on its outer side."""
    rows, pairs = list(range(len(before))), list(zip(before, after, strict=True))
    dots = {"type": "scatter", "mode": "markers+text", "y": rows, "cliponaxis": False, "hovertemplate": "%{x:.2%}"}
    joins = {
        "x": [x for pair in pairs for x in (*pair, None)],
        "y": [y for row in rows for y in (row, row, None)],
        "line": {"color": GREY, "width": 2},
    }
    return [
        joins | {"type": "scatter", "mode": "lines", "showlegend": False, "hoverinfo": "skip"},
        dots
        | {
            "name": "Before pruning",
            "x": list(before),
            "text": [f" {percent(was)} " if was != now else "" for was, now in pairs],
            "textposition": ["middle left" if was <= now else "middle right" for was, now in pairs],
            "marker": {"symbol": "circle-open", "size": 13, "color": GREY, "line": {"width": 2}},
        },
        dots
        | {
            "name": "After pruning",
            "x": list(after),
            "text": [f" <b>{percent(now)}</b> " for now in after],
            "textposition": ["middle right" if was <= now else "middle left" for was, now in pairs],
            "marker": {"size": 13, "color": list(colours)},
        },
    ]


def accuracy_axis(title: str, values: Sequence[float], margin: float = 0.22) -> Spec:
    """An axis with room for the dots' labels, but with no tick past 100%."""
    low, high = min(*values, max(values) - 0.04), max(values)
    span = high - low
    step = next(step for step in (1, 2, 5, 10, 20, 25) if span * 100 / step <= 7 or step == 25)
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
    margin = {
        "l": 16 + round(max(text_width(name, 14) for name in names)),
        "r": 12,
        "t": 30,
        "b": 50,
        "autoexpand": False,
    }
    across = accuracy_axis("Accuracy", [*before.values(), *after.values()])
    return chart(traces, height, across | fixed, named_rows(names) | fixed, margin=margin)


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
    before, after = (
        [tree.leaves for tree in trees] for trees in zip(*((r.full, r.pruned) for r in results), strict=True)
    )
    traces = [
        bars | {"name": "Before pruning", "x": before, "marker": {"color": GREY, "opacity": 0.45}},
        bars | {"name": "After pruning", "x": after, "marker": {"color": colours}},
    ]
    leaves = axis("Leaves", range=[0, max(before) * 1.15], showgrid=True)
    return chart(traces, height, leaves, named_rows(_heuristic_names(results)), barmode="group")
