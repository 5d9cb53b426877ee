"""Attribute importance, from the forks that still stand."""

from collections.abc import Iterable, Sequence

import numpy as np
import plotly.graph_objects as go

from treeviz.analysis.metrics import importance
from treeviz.compiled import Array
from treeviz.render.charts import (
    LEGEND_ABOVE,
    Spec,
    figure,
    lines_in,
    named_rows,
    names_beside_bars,
    percent_axis,
    widest,
)
from treeviz.render.colours import FAINT, heuristic_colour
from treeviz.render.sentences import recipe
from treeviz.ui import text
from treeviz.ui.saving import Saved
from treeviz.ui.screen import Screen
from treeviz.ui.widgets import chart
from treeviz.words import in_percent, percent, shortened

MOST_BARS = 100


def show(screen: Screen) -> None:
    result = screen.result()
    names = [attribute.name for attribute in screen.dataset.schema.attributes]
    before, after = (importance(tree, screen.settings.heuristic) for tree in (result.full, result.pruned))
    if after.any():
        used = len(set(result.pruned.attributes[result.pruned.forks].tolist()))
        first = shortened(names[after.argmax()], among=names)
        text.headline(
            f"{first} matters most: its share of the gain is {percent(after.max(), 0)}. "
            f"The tree tests {used:,} of the {len(names):,} attributes."
        )
    else:
        text.headline("No fork that is still standing removes any impurity.")
    if before.any():
        tested = result.full.attributes[result.full.forks].tolist()
        numbers = [
            {"attribute": name, "before": in_percent(was), "after": in_percent(now)}
            for name, was, now in zip(names, before, after, strict=True)
        ]
        saved = Saved("importance", f"The attributes that matter: {recipe(screen.settings)}", lambda: numbers)
        chart(importances(names, before, after, screen.settings.heuristic, 580, tested), "importance", saved)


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
    return figure(traces, height, across, named_rows(labels), margin=margin, legend=legend)
