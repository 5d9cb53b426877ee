"""Charts of the rows themselves: class balance, a node's candidates, and decision regions."""

from collections.abc import Sequence
from itertools import chain

import numpy as np
import plotly.graph_objects as go

from treeviz.analysis.node import Contest
from treeviz.analysis.regions import Regions
from treeviz.data.dataset import Dataset, Rows, Schema
from treeviz.learn.candidates import Candidate
from treeviz.learn.conditions import split_title
from treeviz.render.charts.base import (
    SHORTEST_BARS,
    UNLISTED,
    Spec,
    axis,
    chart,
    level,
    line,
    lines_in,
    literal,
    named_rows,
    names_beside_bars,
    percent_axis,
    widest,
)
from treeviz.render.colours import ACCENT, GREY, class_colour
from treeviz.words import SET_NAMES, counted, percent

MOST_BARS = 100
MOST_POINTS = 1_500
MOST_IN_LEGEND = 12
MOST_BORDERS = 4_000


def _class_trace(classes: Sequence[str], label: int, **trace: object) -> Spec:
    return {"name": literal(classes[label], 20, classes), "showlegend": len(classes) <= MOST_IN_LEGEND, **trace}


def class_balance(dataset: Dataset, height: int) -> go.Figure:
    sets = {name: rows for name, rows in dataset.sets.items() if rows.labelled}
    counts = np.array(
        [np.bincount(rows.labels[rows.labels >= 0], minlength=len(dataset.classes)) for rows in sets.values()]
    )
    shares = counts / counts.sum(axis=1, keepdims=True)
    traces = [
        _class_trace(
            dataset.classes,
            label,
            type="bar",
            orientation="h",
            x=shares[:, label].tolist(),
            y=list(range(len(sets))),
            text=[
                f"{count:,} ({percent(share, 0)})"
                for count, share in zip(counts[:, label], shares[:, label], strict=True)
            ],
            textposition="inside",
            insidetextanchor="middle",
            textangle=0,
            textfont={"size": 13, "color": "#10121a"},
            hovertemplate="%{text}",
            marker={"color": class_colour(label)},
        )
        for label in range(len(dataset.classes))
    ]
    names = [f"<b>{SET_NAMES[name]}</b>, {counted(rows.labelled, 'row')}" for name, rows in sets.items()]
    target = literal(dataset.schema.target, among=dataset.schema.names)
    across = percent_axis(f"Share of rows, by {target}", range=[0, 1])
    return chart(
        traces,
        height,
        across,
        named_rows(names),
        barmode="stack",
        bargap=0.12,
        uniformtext={"minsize": 11, "mode": "hide"},
    )


def candidate_scores(contest: Contest, decided: bool) -> go.Figure:
    shown, chosen = contest.ranking[:MOST_BARS], contest.chosen if decided else None
    if chosen and chosen not in shown:
        shown[-1] = chosen
    titles = [split_title(each.schema, each.fork) for each in shown]
    figures = [(contest.shown(each.score), contest.remark(each, decided)) for each in shown]
    values = [" ".join(filter(None, figure)) for figure in figures]
    right = widest(values) + 6
    if lines_in(names_beside_bars(titles, right)) > 1:
        # With remarks on a line of their own, the bars get more room.
        values = ["<br>".join(filter(None, figure)) for figure in figures]
        right = widest(chain(*figures)) + 6
    bars = {
        "type": "bar",
        "orientation": "h",
        "x": [candidate.score for candidate in shown],
        "y": list(range(len(shown))),
        "text": values,
        "textposition": "outside",
        "constraintext": "none",
        "cliponaxis": False,
        "hoverinfo": "skip",
        "marker": {"color": [ACCENT if candidate is chosen else GREY for candidate in shown]},
    }
    title = contest.heuristic.score_name.capitalize()
    if len(shown) < len(contest.ranking):
        title += f": {len(shown)} of {len(contest.ranking):,} candidates"
    # Each bar has its figure, and a narrow chart has no room for ticks too.
    highest = max(candidate.score for candidate in shown)
    across = axis(title, range=[0, highest or 1], showgrid=False, showticklabels=False, side="top")
    names = names_beside_bars(titles, right)
    height = 34 + (3 + 18 * lines_in(names + values)) * max(len(shown), 2)
    margin = {"l": 8, "r": right, "t": 30, "b": 4}
    return chart([bars], height, across, named_rows(names), margin=margin, minreducedwidth=SHORTEST_BARS // 2)


def gain_by_threshold(contest: Contest, candidate: Candidate, height: int) -> go.Figure:
    """The gain at each threshold, over a histogram of the classes."""
    numbers, classes = contest.rows.numbers[:, candidate.fork["slot"]], candidate.schema.classes
    known = ~np.isnan(numbers)
    edges = np.linspace(numbers[known].min(), numbers[known].max(), 31)
    traces = [
        _class_trace(
            classes,
            label,
            type="bar",
            x=(edges[:-1] / 2 + edges[1:] / 2).tolist(),
            y=np.histogram(numbers[known & (contest.rows.labels == label)], edges)[0].tolist(),
            marker={"color": class_colour(label)},
            hovertemplate="%{y:,} rows",
        )
        for label in np.unique(contest.rows.labels)
    ]
    thresholds, gains = contest.gain_curve(candidate)
    curve = {
        "x": thresholds.tolist(),
        "y": gains.tolist(),
        "yaxis": "y2",
        "line": {"color": ACCENT},
        "showlegend": False,
    }
    mode = "lines+markers" if len(gains) <= 60 else "lines"
    traces.append(
        curve | {"type": "scatter", "mode": mode, "hovertemplate": "≤ %{x:.6~g}: gain %{y:.4f}<extra></extra>"}
    )
    best = level(float(candidate.fork["pivot"]), "Best", along="y", colour=ACCENT)
    upper = axis("Gain", domain=[0.5, 1], rangemode="tozero", nticks=4)
    return chart(
        traces,
        height,
        axis(literal(candidate.name, among=candidate.schema.names)),
        axis("Rows", domain=[0, 0.42], nticks=3),
        yaxis2=upper,
        barmode="stack",
        bargap=0.05,
        shapes=[best],
    )


def region_map(regions: Regions, schema: Schema, rows: Rows, x: int, y: int, height: int) -> go.Figure:
    count = len(schema.classes)
    bands = [[(label + end) / count, class_colour(label)] for label in range(count) for end in (0, 1)]
    ground = {
        "type": "heatmap",
        "x": regions.x_edges.tolist(),
        "y": regions.y_edges.tolist(),
        "z": regions.labels.tolist(),
    }
    traces = [
        ground
        | {
            "colorscale": bands,
            "zmin": -0.5,
            "zmax": count - 0.5,
            "opacity": 0.3,
            "showscale": False,
            "hoverinfo": "skip",
        }
    ]
    traces.append(_outlines(regions))
    shown = rows.take(np.random.default_rng(0).permutation(len(rows))[:MOST_POINTS])
    for label in range(count):
        points = shown.numbers[shown.labels == label]
        marker = {
            "color": class_colour(label),
            "size": 8 if len(shown) < 500 else 5,
            "line": {"color": "#3b3f4d", "width": 0.7},
        }
        place = {"x": points[:, schema.slots[x]].tolist(), "y": points[:, schema.slots[y]].tolist()}
        traces.append(_class_trace(schema.classes, label, type="scatter", mode="markers", marker=marker, **place))
    names = schema.names
    across, up = (
        axis(literal(names[attribute], among=names), range=edges[[0, -1]].tolist(), showgrid=False)
        for attribute, edges in ((x, regions.x_edges), (y, regions.y_edges))
    )
    return chart(traces, height, across, up)


def _outlines(regions: Regions) -> Spec:
    """The borders between leaves, which colour alone would not show where neighbours share a class."""
    xs, ys, ends = regions.x_edges.tolist(), regions.y_edges.tolist(), regions.ends
    upright = [(xs[i + 1], ys[j], xs[i + 1], ys[j + 1]) for j, i in np.argwhere(ends[:, 1:] != ends[:, :-1])]
    flat = [(xs[i], ys[j + 1], xs[i + 1], ys[j + 1]) for j, i in np.argwhere(ends[1:] != ends[:-1])]
    borders = upright + flat if len(upright + flat) <= MOST_BORDERS else []
    across = [x for x1, _, x2, _ in borders for x in (x1, x2, None)]
    up = [y for _, y1, _, y2 in borders for y in (y1, y2, None)]
    return line(across, up, {"color": GREY, "width": 1}, **UNLISTED)
