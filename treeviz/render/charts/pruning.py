"""What pruning does: trial by trial, over L and K, over seeds, and against size."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from treeviz.analysis.overfitting import GrowthCurve
from treeviz.analysis.replay import Replay
from treeviz.analysis.sweeps import GRID_K, GRID_L, Spread
from treeviz.experiment import Result
from treeviz.learn.compiled import Array
from treeviz.pruning import METHODS
from treeviz.render.charts.base import UNLISTED, Spec, axis, chart, dots, level, line, named_axis, percent_axis
from treeviz.render.colours import ACCENT, CUT, GREY, SETS, heuristic_colour
from treeviz.words import SET_NAMES, counted, percent

MOST_DOTS = 2_000
SYMBOLS = dict(
    zip(METHODS, ("circle", "diamond", "square", "triangle-up", "x", "star", "cross", "hexagon") * 4, strict=False)
)


def _titled(name: str, rows: int) -> str:
    return f"{SET_NAMES[name]}, {counted(rows, 'row')}"


def _counting_axis(title: str, highest: int, **options: Any) -> Spec:
    """An axis of whole numbers. On a short one plotly would put ticks between them, which round to repeats."""
    ticks = {"tick0": 0, "dtick": 1 if highest <= 12 else 2} if highest <= 30 else {}
    return axis(title, tickformat=",d", **ticks, **options)


def _accuracy_axis() -> Spec:
    """Where all accuracies are equal, plotly would run the axis 100 points either way."""
    return percent_axis("Accuracy", autorangeoptions={"clipmin": -0.05, "clipmax": 1.05})


def trials(replay: Replay, picked: int, height: int) -> go.Figure:
    accuracies, best = replay.accuracies, replay.best
    records = np.flatnonzero(np.diff(best) > 0) + 1
    shown = np.union1d(np.linspace(1, len(accuracies), MOST_DOTS).astype(int), [*records, picked])
    # A few trials that cut near the root would flatten all the rest, so they sit on the floor.
    floor = min(float(np.quantile(accuracies, 0.1)), float(best[0]))
    margin = max(replay.ceiling - floor, 0.01) / 12
    heights = np.maximum(accuracies, floor - margin / 2)

    steps, undimmed = [0, *records.tolist(), len(accuracies)], {"unselected": {"marker": {"opacity": 1}}}
    stairs = {"shape": "hv", "color": heuristic_colour(replay.settings.heuristic), "width": 3}
    symbols = np.where(heights > accuracies, "triangle-down", "circle")[shown - 1].tolist()
    marker = {"color": GREY, "size": 8 if len(shown) <= 300 else 5, "symbol": symbols}
    hover = {
        "customdata": accuracies[shown - 1].tolist(),
        "hovertemplate": "Trial %{x:,}: %{customdata:.2%}<extra></extra>",
    }
    name = "A trial" if len(shown) == len(accuracies) else f"{len(shown):,} of the trials"
    ring = {"symbol": "circle-open", "size": 18, "color": ACCENT, "line": {"width": 3}}
    traces = [
        line(steps, best[steps], stairs, name=f"Best so far, to {percent(best[-1])}", hoverinfo="skip"),
        dots(shown, heights[shown - 1], marker, name=name, **hover, **undimmed),
        dots([picked], [heights[picked - 1]], ring, **UNLISTED, **undimmed),
    ]
    lines = [
        level(float(best[0]), f"Full tree, {percent(best[0])}"),
        level(replay.ceiling, f"Ceiling, {percent(replay.ceiling)}", dash="dash", colour=CUT),
    ]
    across = _counting_axis("Trial" + " (▼ lies further down)" * bool((heights > accuracies).any()), len(accuracies))
    title = _titled("validation", replay.grown.dataset.validation.labelled)
    return chart(
        traces, height, across, percent_axis(title, range=[floor - margin, replay.ceiling + margin]), shapes=lines
    )


def heat_map(gains: Array, L: int, K: int, height: int) -> go.Figure:
    points = (100 * gains).round(2)
    scale = {
        "zmin": 0,
        "zmax": max(points.max(), 0.01),
        "colorscale": [[0, "#f4f3fe"], [1, "#9187f7"]],
        "showscale": False,
    }
    labels = {"texttemplate": "%{z:.1f}", "textfont": {"size": 12, "color": "#10121a"}, "hoverinfo": "skip"}
    cells = {"type": "heatmap", "z": points.tolist(), "xgap": 1, "ygap": 1, **scale, **labels}
    # A heat map's cells cannot be selected, so an unseen marker lies on each.
    rows, columns = (grid.ravel() for grid in np.indices(gains.shape))
    hover = [
        f"L = {GRID_L[x]:,}, K = {GRID_K[y]}: +{points[y, x]:.2f} points" for y, x in zip(rows, columns, strict=True)
    ]
    targets = dots(
        columns, rows, {"symbol": "square", "size": 20, "color": "rgba(0,0,0,0)"}, text=hover, hoverinfo="text"
    )

    x, y = (float(np.abs(np.array(grid) - value).argmin()) for grid, value in ((GRID_L, L), (GRID_K, K)))
    outline = {"color": CUT, "width": 3, "dash": "solid" if L in GRID_L and K in GRID_K else "dot"}
    mark = {"type": "rect", "x0": x - 0.5, "x1": x + 0.5, "y0": y - 0.5, "y1": y + 0.5, "line": outline}
    across, up = _grid_axis("L: trials", GRID_L), _grid_axis("K: most cuts per trial", GRID_K)
    return chart([cells, targets], height, across, up, shapes=[mark], showlegend=False, margin=dict.fromkeys("lrtb", 6))


def _grid_axis(title: str, grid: Sequence[int]) -> Spec:
    names = [f"{value / 1000:g}k" if value >= 1000 else str(value) for value in grid]
    return named_axis(title, names, range=[-0.55, len(grid) - 0.45], tickangle=0, tickfont={"size": 12})


def seed_spread(spread: Spread, heuristic: str, height: int) -> go.Figure:
    """Each seed's accuracy after pruning, joined to its own accuracy before, since a seed may grow its own tree."""
    marker = {"color": heuristic_colour(heuristic), "size": 9, "opacity": 0.8}
    dash = {"symbol": "line-ew", "size": 9, "line": {"color": GREY, "width": 2}}
    traces = []
    for place, (name, after) in enumerate(spread.after.items()):
        before, listed = spread.before[name], {"showlegend": place == 0}
        across = place + 0.8 * ((np.arange(len(after)) + 0.5) / len(after) - 0.5)
        if np.all(before == before[0]):
            stroke = {"color": GREY, "dash": "dot", "width": 2}
            traces.append(line([place - 0.4, place + 0.4], before[[0, 0]], stroke, name="Unpruned", **listed))
        else:
            stems = [end for ends in zip(before.tolist(), after.tolist(), strict=True) for end in (*ends, None)]
            traces.append(line(across.repeat(3), stems, {"color": GREY, "width": 1}, **UNLISTED))
            traces.append(dots(across, before, dash, name="Unpruned", hoverinfo="skip", **listed))
        hover = [
            f"Seed {seed}: {percent(old)} to {percent(new)}" if was_cut else f"Seed {seed}: {percent(old)}, nothing cut"
            for seed, old, new, was_cut in zip(spread.seeds, before, after, spread.was_cut, strict=True)
        ]
        traces.append(dots(across, after, marker, name="One seed, pruned", text=hover, hoverinfo="text", **listed))
    titles = [_titled(name, rows).replace(", ", "<br>") for name, rows in spread.rows.items()]
    return chart(traces, height, named_axis("", titles, tickangle=0, tickfont={"size": 12}), _accuracy_axis())


def overfitting(curve: GrowthCurve, results: Sequence[Result], height: int = 420) -> go.Figure:
    """Each set's accuracy as the tree grows, with each pruning's result on the last set as a point."""
    sets, last, hover = results[0].dataset.sets, list(curve.accuracy)[-1], {"hovertemplate": "%{x:,} leaves: %{y:.2%}"}
    mode = "lines" if len(curve.leaves) > 1 else "markers"  # a line through one point would not show
    traces = [
        line(
            curve.leaves,
            accuracy,
            {"color": SETS[name], "width": 3},
            name=_titled(name, sets[name].labelled),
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
            "color": SETS[last],
            "line": {"color": "#3b3f4d", "width": 1.5},
        }
        name = f"{'Unpruned' if method == 'none' else METHODS[method].label}: {percent(accuracy)}"
        group = {"legendgroup": "methods", "legendgrouptitle": heading}
        traces.append(dots([result.pruned.leaves], [accuracy], marker, name=name, **group, **hover))
    across = _counting_axis("Size of the tree, in leaves", int(curve.leaves[-1]), rangemode="tozero")
    return chart(traces, height, across, _accuracy_axis(), legend={"font": {"size": 14}}, showlegend=True)
