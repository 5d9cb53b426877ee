"""What pruning does: trial by trial, over L and K, over seeds, and against size."""

from collections.abc import Mapping, Sequence

import numpy as np
import plotly.graph_objects as go

from treeviz.analysis.overfitting import GrowthCurve
from treeviz.analysis.replay import Replay
from treeviz.analysis.sweeps import GRID_K, GRID_L
from treeviz.experiment import Result
from treeviz.learn.compiled import Array
from treeviz.pruning import METHODS
from treeviz.render.charts.base import Spec, axis, chart, level, named_axis, percent_axis
from treeviz.render.colours import ACCENT, CUT, GREY, SETS, heuristic_colour
from treeviz.words import SET_NAMES, counted, percent

MOST_DOTS = 2_000
SYMBOLS = dict(
    zip(METHODS, ("circle", "diamond", "square", "triangle-up", "x", "star", "cross", "hexagon") * 4, strict=False)
)


def _titled(name: str, rows: int) -> str:
    return f"{SET_NAMES[name]}, {counted(rows, 'row')}"


def trials(replay: Replay, picked: int, height: int) -> go.Figure:
    accuracies, best = replay.accuracies, replay.best
    records = np.flatnonzero(np.diff(best) > 0) + 1
    shown = np.union1d(np.linspace(1, len(accuracies), MOST_DOTS).astype(int), [*records, picked])
    steps = [0, *records.tolist(), len(accuracies)]
    # A few trials that cut near the root would flatten all the rest, so they sit on the floor.
    floor = min(float(np.quantile(accuracies, 0.1)), float(best[0]))
    margin = max(replay.ceiling - floor, 0.01) / 12
    heights = np.maximum(accuracies, floor - margin / 2)
    colour = heuristic_colour(replay.settings.heuristic)
    traces: list[Spec] = [
        {
            "type": "scatter",
            "mode": "lines",
            "name": f"Best so far, to {percent(best[-1])}",
            "x": steps,
            "y": best[steps].tolist(),
            "line": {"shape": "hv", "color": colour, "width": 3},
            "hoverinfo": "skip",
        },
        {
            "type": "scatter",
            "mode": "markers",
            "name": "A trial" if len(shown) == len(accuracies) else f"{len(shown):,} of the trials",
            "x": shown.tolist(),
            "y": heights[shown - 1].tolist(),
            "customdata": accuracies[shown - 1].tolist(),
            "hovertemplate": "Trial %{x:,}: %{customdata:.2%}<extra></extra>",
            "marker": {
                "color": GREY,
                "size": 8 if len(shown) <= 300 else 5,
                "symbol": np.where(heights > accuracies, "triangle-down", "circle")[shown - 1].tolist(),
            },
            "unselected": {"marker": {"opacity": 1}},
        },
        {
            "type": "scatter",
            "mode": "markers",
            "x": [picked],
            "y": [heights[picked - 1]],
            "showlegend": False,
            "hoverinfo": "skip",
            "marker": {"symbol": "circle-open", "size": 18, "color": ACCENT, "line": {"width": 3}},
            "unselected": {"marker": {"opacity": 1}},
        },
    ]
    lines = [
        level(float(best[0]), f"Full tree, {percent(best[0])}"),
        level(replay.ceiling, f"Ceiling, {percent(replay.ceiling)}", dash="dash", colour=CUT),
    ]
    across = axis("Trial" + " (▼ lies further down)" * bool((heights > accuracies).any()), tickformat=",d")
    up = percent_axis(
        _titled("validation", replay.grown.dataset.validation.labelled), range=[floor - margin, replay.ceiling + margin]
    )
    return chart(traces, height, across, up, shapes=lines)


def heat_map(gains: Array, L: int, K: int, height: int) -> go.Figure:
    points = (100 * gains).round(2)
    rows, columns = (grid.ravel() for grid in np.indices(gains.shape))
    cells = {
        "type": "heatmap",
        "z": points.tolist(),
        "zmin": 0,
        "zmax": max(points.max(), 0.01),
        "colorscale": "Viridis",
        "xgap": 1,
        "ygap": 1,
        "hoverinfo": "skip",
        "texttemplate": "%{z:.1f}",
        "textfont": {"size": 11},
        "showscale": False,
    }
    # A heat map's cells cannot be selected, so an unseen marker lies on each.
    targets = {
        "type": "scatter",
        "mode": "markers",
        "x": columns.tolist(),
        "y": rows.tolist(),
        "customdata": [
            [GRID_L[column], GRID_K[row], points[row, column]] for row, column in zip(rows, columns, strict=True)
        ],
        "hovertemplate": "L = %{customdata[0]:,}, K = %{customdata[1]}: +%{customdata[2]:.2f} points<extra></extra>",
        "marker": {"symbol": "square", "size": 20, "color": "rgba(0,0,0,0)"},
    }
    x, y = (float(np.abs(np.array(grid) - value).argmin()) for grid, value in ((GRID_L, L), (GRID_K, K)))
    exact = L in GRID_L and K in GRID_K
    mark = {
        "type": "rect",
        "x0": x - 0.5,
        "x1": x + 0.5,
        "y0": y - 0.5,
        "y1": y + 0.5,
        "line": {"color": "#ff4d6d", "width": 3, "dash": "solid" if exact else "dot"},
    }
    across = named_axis(
        "L: trials",
        [f"{n / 1000:g}k" if n >= 1000 else str(n) for n in GRID_L],
        range=[-0.55, len(GRID_L) - 0.45],
        tickangle=0,
        tickfont={"size": 12},
    )
    up = named_axis(
        "K: most cuts per trial", list(map(str, GRID_K)), range=[-0.55, len(GRID_K) - 0.45], tickfont={"size": 12}
    )
    return chart(
        [cells, targets], height, across, up, shapes=[mark], showlegend=False, margin={"l": 8, "r": 4, "t": 4, "b": 8}
    )


def seed_spread(spread: Mapping[str, Array], result: Result, height: int) -> go.Figure:
    before, names = result.grown.accuracy(result.full), list(spread)
    traces: list[Spec] = []
    for place, accuracies in enumerate(spread.values()):
        seeds = np.arange(len(accuracies))
        traces.append(
            {
                "type": "scatter",
                "mode": "markers",
                "name": "One seed",
                "showlegend": place == 0,
                "x": (place + 0.6 * (seeds / len(seeds) - 0.5)).tolist(),
                "y": accuracies.tolist(),
                "customdata": seeds.tolist(),
                "hovertemplate": "Seed %{customdata}: %{y:.2%}<extra></extra>",
                "marker": {"color": heuristic_colour(result.settings.heuristic), "size": 9, "opacity": 0.8},
            }
        )
    traces.append(
        {
            "type": "scatter",
            "mode": "lines",
            "name": "Unpruned",
            "x": [x for place in range(len(names)) for x in (place - 0.4, place + 0.4, None)],
            "y": [y for name in names for y in (before[name], before[name], None)],
            "line": {"color": GREY, "dash": "dot", "width": 2},
            "hovertemplate": "%{y:.2%}",
        }
    )
    titles = [_titled(name, result.dataset.sets[name].labelled).replace(", ", "<br>") for name in names]
    return chart(traces, height, named_axis("", titles), percent_axis("Accuracy after pruning"))


def overfitting(curve: GrowthCurve, results: Sequence[Result], height: int = 420) -> go.Figure:
    """Each set's accuracy as the tree grows, with each pruning's result on the last set as a point."""
    sets, last = results[0].dataset.sets, list(curve.accuracy)[-1]
    traces: list[Spec] = [
        {
            "type": "scatter",
            "mode": "lines",
            "name": _titled(name, sets[name].labelled),
            "x": curve.leaves.tolist(),
            "y": accuracy.tolist(),
            "line": {"color": SETS[name], "width": 3},
            "hovertemplate": "%{x:,} leaves: %{y:.2%}",
        }
        for name, accuracy in curve.accuracy.items()
    ]
    for result in results:
        method, accuracy = result.settings.pruning, result.grown.accuracy(result.pruned)[last]
        traces.append(
            {
                "type": "scatter",
                "mode": "markers",
                "name": f"{'Unpruned' if method == 'none' else METHODS[method].label}: {percent(accuracy)}",
                "legendgroup": "methods",
                "legendgrouptitle": {"text": f"{SET_NAMES[last]} accuracy after pruning", "font": {"size": 14}},
                "x": [result.pruned.leaves],
                "y": [accuracy],
                "marker": {
                    "symbol": SYMBOLS[method],
                    "size": 14,
                    "color": SETS[last],
                    "line": {"color": "#3b3f4d", "width": 1.5},
                },
                "hovertemplate": "%{x:,} leaves: %{y:.2%}",
            }
        )
    return chart(
        traces,
        height,
        axis("Size of the tree, in leaves", rangemode="tozero"),
        percent_axis("Accuracy"),
        legend={"font": {"size": 14}},
    )
