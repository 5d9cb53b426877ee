"""Trees against each other, and against the truth."""

from collections.abc import Iterable, Sequence

import numpy as np
import plotly.graph_objects as go

from treeviz.analysis.leaderboard import Entry
from treeviz.analysis.scores import Confusion
from treeviz.analysis.statistics import wilson_interval
from treeviz.learn.compiled import Array
from treeviz.learn.heuristics import HEURISTICS
from treeviz.pruning import METHODS
from treeviz.render.charts.accuracy import accuracy_axis
from treeviz.render.charts.base import (
    LEGEND_ABOVE,
    UNLISTED,
    Spec,
    axis,
    chart,
    dots,
    legend_key,
    level,
    lines_in,
    literal,
    named_axis,
    named_rows,
    names_beside_bars,
    percent_axis,
    widest,
)
from treeviz.render.charts.pruning import SYMBOLS
from treeviz.render.colours import ACCENT, FAINT, GREY, heuristic_colour
from treeviz.render.sentences import recipe
from treeviz.words import counted, percent, shortened

MOST_BARS = 100


def accuracy_against_size(entries: Sequence[Entry], rows: int, height: int) -> go.Figure:
    traces: list[Spec] = []
    for place, (name, heuristic) in enumerate(HEURISTICS.items()):
        own = [entry for entry in entries if entry.settings.heuristic == name]
        # Each heuristic's markers are smaller than the last's, so that equal trees all show.
        marker = {
            "color": heuristic_colour(name),
            "size": max(19 - 5 * place, 6),
            "symbol": [SYMBOLS[each.settings.pruning] for each in own],
        }
        hover = {
            "text": [recipe(each.settings) for each in own],
            "hovertemplate": "%{text}<br>%{x:,} leaves: %{y:.2%}<extra></extra>",
        }
        accuracies = [each.correct["validation"] / rows for each in own]
        traces.append(dots([each.leaves for each in own], accuracies, marker, showlegend=False, **hover))
        traces.append(legend_key(heuristic.label, {"color": heuristic_colour(name)}))
    traces += [legend_key(method.label, {"color": GREY, "symbol": SYMBOLS[name]}) for name, method in METHODS.items()]
    up = percent_axis(f"Validation accuracy, on {counted(rows, 'row')}")
    return chart(traces, height, axis("Leaves", rangemode="tozero"), up, legend={"font": {"size": 14}})


def intervals(correct: Sequence[int], rows: int, heuristics: Sequence[str], height: int) -> go.Figure:
    """The test accuracies of A and B, each with its 95% interval."""
    shares, limits = np.array(correct) / rows, np.array([wilson_interval(count, rows) for count in correct])
    reach = {"array": (limits[:, 1] - shares).tolist(), "arrayminus": (shares - limits[:, 0]).tolist(), "color": GREY}
    labels = {
        "text": [f"<b>{percent(share)}</b>" for share in shares],
        "textposition": "top center",
        "cliponaxis": False,
    }
    marker = {"size": 14, "color": list(map(heuristic_colour, heuristics))}
    both = dots(shares, [0, 1], marker, mode="markers+text", error_x=reach, **labels, **UNLISTED)
    across = accuracy_axis(f"Test accuracy on {counted(rows, 'row')}, with its 95% interval", limits.ravel().tolist())
    # A label is centred on its dot, which may be at either end of the axis.
    overhang = widest([percent(1)]) // 2 + 6
    names = named_rows(["<b>A</b>", "<b>B</b>"]) | {"ticklabelstandoff": overhang}
    return chart([both], height, across, names, margin={"l": overhang + 20, "r": overhang, "t": 30, "b": 8})


def fold_gaps(gaps: Array, height: int) -> go.Figure:
    hover = "%{y:+.2f} points<extra></extra>"
    folds = dots(
        range(1, len(gaps) + 1), 100 * gaps, {"size": 10, "color": ACCENT}, name="One fold", hovertemplate=hover
    )
    lines = [level(0, "No difference"), level(100 * float(gaps.mean()), "Mean", dash="solid", colour=ACCENT)]
    return chart(
        [folds], height, axis("Fold"), axis("A − B, in points", rangemode="tozero"), shapes=lines, showlegend=True
    )


def confusion_matrix(confusion: Confusion, classes: Sequence[str], height: int) -> go.Figure:
    names, matrix = [literal(name, 16, classes) for name in classes], confusion.matrix
    cells = {
        "type": "heatmap",
        "z": (matrix / np.maximum(matrix.sum(axis=1, keepdims=True), 1)).tolist(),
        "text": [[f"{count:,}" for count in line] for line in matrix],
        "texttemplate": "%{text}" if len(classes) <= 12 else "",
        "hovertemplate": "%{text} rows, %{z:.1%} of their class<extra></extra>",
        "colorscale": [[0, "#eeedfd"], [1, "#4338ca"]],
        "zmin": 0,
        "zmax": 1,
        "showscale": False,
        "xgap": 2,
        "ygap": 2,
    }
    return chart(
        [cells],
        height,
        named_axis("Predicted class", names),
        named_rows(names, "True class"),
        margin={"l": 8, "r": 8, "t": 4, "b": 8},
        # The counts shrink from this size until they fit their cells.
        font={"size": 18 if len(classes) <= 5 else 12},
    )


def importances(
    names: Sequence[str], before: Array, after: Array, heuristic: str, height: int, tested: Iterable[int] = ()
) -> go.Figure:
    """A pair of bars for each attribute that removes impurity, or is `tested` even so. Many overrun the `height`."""
    used = {*tested, *np.flatnonzero(before + after).tolist()}
    top = [i for i in np.lexsort((-before, -after)).tolist() if i in used][:MOST_BARS]
    bars: Spec = {"type": "bar", "orientation": "h", "y": list(range(len(top))), "hovertemplate": "%{x:.1%}"}
    bars |= {"texttemplate": "%{x:.1%}", "textposition": "outside", "textfont": {"size": 13}}
    bars |= {"constraintext": "none", "cliponaxis": False}
    traces = [
        bars | {"name": "Before pruning", "x": before[top].tolist(), "marker": {"color": FAINT}},
        bars | {"name": "After pruning", "x": after[top].tolist(), "marker": {"color": heuristic_colour(heuristic)}},
    ]
    across = percent_axis(
        "Share of the impurity that<br>the standing forks remove", range=[0, max(before.max(), after.max()) or 1]
    )
    right = widest(["100.0%"], 13) + 8
    labels = names_beside_bars((shortened(names[i], 30, names) for i in top), right)
    legend = LEGEND_ABOVE | {"x": 1, "xanchor": "right"}
    if len(top) < len(used):
        note = f"The top {len(top)} of the {len(used):,} attributes tested"
        legend["title"] = {"text": note, "side": "top", "font": {"size": 14}}

    frame = 130  # the legend and the lower axis
    least = frame + max(46, 19 * lines_in(labels)) * len(top)
    height = max(least, min(height, frame + 60 * len(top)))
    margin = {"l": 8, "r": right, "t": 30, "b": 8}
    return chart(traces, height, across, named_rows(labels), margin=margin, legend=legend)
