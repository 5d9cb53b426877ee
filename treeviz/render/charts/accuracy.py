"""Accuracy before and after pruning, and as the tree grows."""

import math
from collections.abc import Sequence

import plotly.graph_objects as go

from treeviz.experiment import Result
from treeviz.render.charts import (
    LEGEND_ABOVE,
    UNLISTED,
    Spec,
    dots,
    figure,
    legend_key,
    line,
    named_rows,
    percent_axis,
    widest,
)
from treeviz.render.colours import GREY, heuristic_colour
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
BASELINE_DROP = 0.125
"""How far under its row a baseline is, as a share of the height of all the rows."""
TICK_STEPS = (2, 4, 5, 6, 8, 10, 15, 20, 25, 30, 40, 50)


def _dumbbells(before: Sequence[float], after: Sequence[float], colours: Sequence[str]) -> list[Spec]:
    """Small differences as dots joined by a line, each labelled on its outer side."""
    rows = range(len(before))
    pairs = list(zip(before, after, strict=True))
    # None breaks the line between one pair and the next.
    join_xs = [x for was, now in pairs for x in (was, now, None)]
    join_ys = [y for row in rows for y in (row, row, None)]
    joins = line(join_xs, join_ys, {"color": GREY, "width": 2}, **UNLISTED)

    labelled = {"mode": "markers+text", "cliponaxis": False, "hovertemplate": "%{x:.2%}"}
    hollow = dots(before, rows, HOLLOW, name="Before pruning", **labelled)
    hollow["text"] = ["" if was == now else f" {percent(was)} " for was, now in pairs]
    hollow["textposition"] = ["middle left" if was <= now else "middle right" for was, now in pairs]

    is_one_colour = len(set(colours)) == 1
    marker = {"size": 13, "color": list(colours)}
    filled = dots(after, rows, marker, name="After pruning", showlegend=is_one_colour, **labelled)
    filled["text"] = [f" <b>{percent(now)}</b> " for now in after]
    filled["textposition"] = ["middle right" if was <= now else "middle left" for was, now in pairs]

    if is_one_colour:
        return [joins, hollow, filled]
    return [joins, hollow, filled, legend_key("After pruning", {"color": GREY})]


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


def _baselines(shares: Sequence[float], middle: float) -> Spec:
    """A pointer under each row, named on the side that has room, since a narrow legend has none for it."""
    rows = [row + BASELINE_DROP * len(shares) for row in range(len(shares))]
    return dots(
        shares,
        rows,
        {"symbol": "triangle-up", "size": 10, "color": GREY},
        name="Majority class",
        mode="markers+text",
        text=[f" majority {percent(share)} " for share in shares],
        textposition=["middle right" if share < middle else "middle left" for share in shares],
        textfont={"size": 12},
        cliponaxis=False,
        **UNLISTED,
    )


def dumbbell_chart(
    title: str,
    down: Spec,
    before: list[float],
    after: list[float],
    colours: list[str],
    height: int,
    baselines: Sequence[float] = (),
) -> go.Figure:
    # A dot may sit at either end of the axis.
    left = DOT_ROOM + widest(percent(min(pair)) for pair in zip(before, after, strict=True))
    right = DOT_ROOM + widest(map(percent, before + after))
    across = accuracy_axis(title, [*before, *after, *baselines])
    traces = _dumbbells(before, after, colours)
    if baselines:
        traces.append(_baselines(baselines, middle=across["tickvals"][1]))
        down = down | {"range": [max(traces[-1]["y"]) + 0.25, -0.35]}
    return framed(traces, height, across, down, (left, right))


def before_and_after(result: Result, height: int = 170) -> go.Figure:
    before, after = result.grown.accuracy(result.full), result.grown.accuracy(result.pruned)
    sizes = {name: counted(result.dataset.sets[name].labelled, "row") for name in before}
    # Plotly spaces lines by the axis's type size, so that is the smaller of the two.
    large = "font-size:117%;font-weight:600"
    names = [f'<span style="{large}">{SET_NAMES[name]}</span><br>{size}' for name, size in sizes.items()]
    down = named_rows(names) | {"tickfont": {"size": 12}}
    colours = [heuristic_colour(result.settings.heuristic)] * len(names)
    tallies = result.grown.tallies
    baselines = [tallies[name].baseline / tallies[name].total for name in before]
    chart = dumbbell_chart("", down, [*before.values()], [*after.values()], colours, height, baselines)
    # The title shares a line with the ticks, which leaves its own to the baselines.
    corner = {"x": 0, "y": 0, "xanchor": "left", "yanchor": "bottom", "pad": {"l": 8, "b": 7}}
    chart.layout.title = {"text": result.grown.score_name.capitalize(), "font": {"size": 14}, **corner}
    chart.layout.margin.b = 22
    chart.layout.showlegend = result.pruned.leaves < result.full.leaves
    return chart
