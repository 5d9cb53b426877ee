"""A numeric attribute's rows on a strip, over the gain at each threshold. `static/threshold.js` drags a line on it."""

import json
from functools import partial
from typing import Any

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from treeviz.analysis.distributions import usual_range
from treeviz.analysis.dots import MOST_DOTS, even_sample
from treeviz.analysis.growth import Ranking
from treeviz.analysis.thresholds import Thresholds
from treeviz.compiled import Array
from treeviz.render.charts import UNLISTED, Spec, attribute_axis, axis, dots, figure, line, literal, named_axis
from treeviz.render.colours import ACCENT, class_colour
from treeviz.render.graph.labels import branch_text
from treeviz.ui import text
from treeviz.ui.saving import Records, Saved
from treeviz.ui.scripts import script
from treeviz.ui.state import Field
from treeviz.ui.widgets import chart, show_field
from treeviz.words import counted, shortened

MOST_NAMED_LANES = 4
MOST_MARKERS = 60
GOLDEN = 0.618
"""Its multiples spread evenly between 0 and 1, so that rows with one value do not hide each other."""


def show_threshold(ranking: Ranking, thresholds: Thresholds, place: int) -> None:
    chart(
        gain_by_threshold(ranking, thresholds, 225, place),
        "thresholds",
        _saved(ranking, thresholds, place),
        hover=False,
    )
    _say_what_is_left_out(ranking, thresholds)


def drag_threshold(ranking: Ranking, thresholds: Thresholds, place: Field[int], subject: object) -> None:
    """`subject` tells one attribute at one fork from the next."""
    split = thresholds.best
    stops = [_stop(ranking, thresholds, each) for each in thresholds.thinned(thresholds.middle, place.value)]
    look = {"name": shortened(split.column.name, 22, split.schema.names), "stops": stops}

    def draw(value: int, key: str, on_change: Any) -> int:
        hooks = {"default": {"place": value}, "on_place_change": on_change}
        return script("Threshold")(key=key, data=json.dumps(look | {"place": value}).encode(), **hooks)["place"]

    with st.container(key="cutting"):
        chart(
            gain_by_threshold(ranking, thresholds, 280),
            "thresholds",
            _saved(ranking, thresholds, place.value),
            hover=False,
        )
        show_field(place, draw, subject, read=lambda held: held["place"])
    _say_what_is_left_out(ranking, thresholds)


def _saved(ranking: Ranking, thresholds: Thresholds, marked: int) -> Saved:
    column = thresholds.best.column

    def numbers() -> Records:
        for place in thresholds.places:
            below, above = thresholds.sides(place)
            threshold, gain = column.text(thresholds.threshold(place)), round(thresholds.gain(place), 9)
            yield {"threshold": threshold, "rows at or below": below, "rows above": above, "gain": gain}

    title = f"The gain at each threshold of {shortened(column.name)}"
    return Saved("thresholds", title, numbers, partial(gain_by_threshold, ranking, thresholds, 320, marked))


def _stop(ranking: Ranking, thresholds: Thresholds, place: int) -> dict[str, object]:
    split, gain = thresholds.split(place), thresholds.gain(place)
    return {
        "place": place,
        "threshold": split.threshold,
        "text": branch_text(split.branch(0)).removeprefix("≤ "),
        "gain": gain,
        "shown": ranking.shown(gain),
        "sides": thresholds.sides(place),
    }


def _say_what_is_left_out(ranking: Ranking, thresholds: Thresholds) -> None:
    known = len(thresholds.known)
    near = int(_is_on_strip(thresholds, thresholds.known).sum())
    remarks = []
    if near < known:
        remarks.append(f"Not shown: {counted(known - near, 'row')} at the far ends.")
    if (shown := min(near, MOST_DOTS)) < known:
        remarks.append(f"The strip shows {shown} of {known:,} rows. The gains count them all.")
    if missing := len(ranking.rows) - known:
        remarks.append(f"A third branch takes the {counted(missing, 'row')} with no value.")
    if remarks:
        text.aside(" ".join(remarks))


def _is_on_strip(thresholds: Thresholds, values: Array) -> Array:
    """One far value would squeeze all the others into a few pixels."""
    low, high = usual_range(thresholds.known)
    return (values >= low) & (values <= high)


def gain_by_threshold(ranking: Ranking, thresholds: Thresholds, height: int, marked: int | None = None) -> go.Figure:
    """Without a `marked` place, it leaves room for the line that is dragged."""
    split = thresholds.best
    places = thresholds.thinned()
    gains = [thresholds.gain(place) for place in places]
    look = {"mode": "lines+markers" if len(places) <= MOST_MARKERS else "lines", "marker": {"size": 5}}
    look |= {"fill": "tozeroy", "fillcolor": "rgba(122, 111, 240, 0.15)"}
    curve = line(list(map(thresholds.threshold, places)), gains, {"color": ACCENT}, **look, **UNLISTED)
    strip, lanes = _strip(ranking, thresholds)

    low, high = usual_range(thresholds.known)
    air = high / 30 - low / 30
    across = attribute_axis(split.schema, split.attribute, low, high, range=[low - air, high + air])
    across["title"]["standoff"] = 4
    # Once the scores are out, every attribute is drawn to one scale.
    highest = max(each.gain for each in ranking.found) if marked else max(gains)
    upward = axis("Gain", domain=[0, 0.42], range=[0, 1.12 * highest or 1], nticks=3)
    lanes["domain"] = [0.48, 1] if marked else [0.53, 0.97]
    marks = _marks(ranking, thresholds, marked) if marked else {}
    return figure([curve, *strip], height, across, upward, yaxis2=lanes, showlegend=False, **marks)


def _strip(ranking: Ranking, thresholds: Thresholds) -> tuple[list[Spec], Spec]:
    """A lane of dots for each class, and the axis that names the lanes."""
    schema = thresholds.best.schema
    values = ranking.rows.values(schema, thresholds.best.attribute)
    is_near = _is_on_strip(thresholds, values)
    values, labels = values[is_near], ranking.rows.labels[is_near]
    shown = even_sample(labels, values, MOST_DOTS)
    values, labels = values[shown], labels[shown]
    present = np.unique(labels).tolist()
    traces = []
    for lane, label in enumerate(present):
        across = values[labels == label]
        heights = lane + 0.66 * ((np.arange(len(across)) * GOLDEN + 0.5) % 1 - 0.5)
        marker = {"color": class_colour(label), "size": 8 if len(shown) <= 100 else 6, "opacity": 0.85}
        traces.append(dots(across, heights.round(3), marker, yaxis="y2", cliponaxis=False, **UNLISTED))
    names = [literal(schema.classes[label], 12, schema.classes) for label in present]
    is_named = len(present) <= MOST_NAMED_LANES
    return traces, named_axis("", names, range=[len(present) - 0.5, -0.5], showticklabels=is_named)


def _marks(ranking: Ranking, thresholds: Thresholds, place: int) -> Spec:
    split = thresholds.split(place)
    low, high = usual_range(thresholds.known)
    x = min(max(split.threshold, low), high)  # a threshold beyond the strip is marked at its end
    upright = {"x0": x, "x1": x, "yref": "paper", "y0": 0, "y1": 1}
    words = f"{literal(branch_text(split.branch(0)))}: <b>gain {ranking.shown(thresholds.gain(place))}</b>"
    # Near either end, the words lean inwards.
    side = ("left", "center", "center", "right")[int(np.searchsorted(np.linspace(low, high, 5)[1:-1], x))]
    above = {"x": x, "xanchor": side, "yref": "paper", "y": 1, "yanchor": "bottom"}
    return {
        "shapes": [{"type": "line", **upright, "line": {"color": ACCENT, "width": 2}}],
        "annotations": [{"text": words, "showarrow": False, **above}],
    }
