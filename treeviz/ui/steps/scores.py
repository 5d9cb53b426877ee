"""Charts of a node's candidates."""

from itertools import chain

import numpy as np
import plotly.graph_objects as go

from treeviz.analysis.growth import Ranking
from treeviz.learn.candidates import Candidate
from treeviz.learn.split import ThresholdSplit
from treeviz.render.charts import (
    SHORTEST_BARS,
    attribute_axis,
    axis,
    class_trace,
    figure,
    level,
    lines_in,
    named_rows,
    names_beside_bars,
    widest,
)
from treeviz.render.colours import ACCENT, GREY, class_colour

MOST_BARS = 100


def candidate_scores(ranking: Ranking, decided: bool) -> go.Figure:
    shown = ranking.candidates[:MOST_BARS]
    chosen = ranking.chosen if decided else None
    if chosen and chosen not in shown:
        shown[-1] = chosen
    titles = [str(each.split) for each in shown]
    figures = [(ranking.shown(each.score), ranking.remark(each, decided)) for each in shown]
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
    title = ranking.heuristic.score_name.capitalize()
    if len(shown) < len(ranking.candidates):
        title += f": {len(shown)} of {len(ranking.candidates):,} candidates"
    # Each bar has its figure, and a narrow chart has no room for ticks too.
    highest = max(candidate.score for candidate in shown)
    across = axis(title, range=[0, highest or 1], showgrid=False, showticklabels=False, side="top")
    names = names_beside_bars(titles, right)
    height = 34 + (3 + 18 * lines_in(names + values)) * max(len(shown), 2)
    margin = {"l": 8, "r": right, "t": 30, "b": 4}
    return figure([bars], height, across, named_rows(names), margin=margin, minreducedwidth=SHORTEST_BARS // 2)


def gain_by_threshold(ranking: Ranking, candidate: Candidate, height: int) -> go.Figure:
    """The gain at each threshold, over a histogram of the classes."""
    split = candidate.split
    assert isinstance(split, ThresholdSplit)
    numbers = ranking.rows.values(split.schema, split.attribute)
    classes = split.schema.classes
    known = ~np.isnan(numbers)
    edges = np.linspace(numbers[known].min(), numbers[known].max(), 31)
    traces = [
        class_trace(
            classes,
            label,
            type="bar",
            x=(edges[:-1] / 2 + edges[1:] / 2).tolist(),
            y=np.histogram(numbers[known & (ranking.rows.labels == label)], edges)[0].tolist(),
            marker={"color": class_colour(label)},
            hovertemplate="%{y:,} rows",
        )
        for label in np.unique(ranking.rows.labels)
    ]
    thresholds, gains = ranking.gain_curve(candidate)
    curve = {
        "x": thresholds.tolist(),
        "y": gains.tolist(),
        "yaxis": "y2",
        "line": {"color": ACCENT},
        "showlegend": False,
    }
    mode = "lines+markers" if len(gains) <= 60 else "lines"
    threshold = "%{x:.6~g}"
    if split.column.is_date:
        threshold, curve["text"] = "%{text}", list(map(split.column.text, thresholds))
    traces.append(
        curve | {"type": "scatter", "mode": mode, "hovertemplate": f"≤ {threshold}: gain %{{y:.4f}}<extra></extra>"}
    )
    best = level(split.threshold, "Best", along="y", colour=ACCENT)
    upper = axis("Gain", domain=[0.5, 1], rangemode="tozero", nticks=4)
    return figure(
        traces,
        height,
        attribute_axis(split.schema, split.attribute, edges[0], edges[-1]),
        axis("Rows", domain=[0, 0.42], nticks=3),
        yaxis2=upper,
        barmode="stack",
        bargap=0.05,
        shapes=[best],
    )
