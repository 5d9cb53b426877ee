"""What every chart shares."""

import html
import math
import textwrap
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from treeviz.compiled import Array
from treeviz.data.dataset import DAY, Schema
from treeviz.render.colours import GREY
from treeviz.render.graph.labels import text_width
from treeviz.words import SET_NAMES, counted, in_reading_order, shortened

CONFIG = {"displayModeBar": False, "responsive": True}
LEGEND_ABOVE = {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom", "font": {"size": 14}, "traceorder": "normal"}
# Python never learns a chart's width, so labels get their room in pixels: enough for a chart this narrow.
NARROWEST = 300
SHORTEST_BARS = 40

Spec = dict[str, Any]
Series = Sequence[float | None] | Array
UNLISTED: Spec = {"showlegend": False, "hoverinfo": "skip"}
"""For a trace that has no entry in the legend and no tooltip."""
MOST_IN_LEGEND = 12


def literal(text: str, length: int = 30, among: Sequence[str] = ()) -> str:
    """The one way that users' text enters a chart. Plotly reads labels as markup, TeX and templates."""
    shown = in_reading_order(shortened(text, length, among))
    return html.escape(shown, quote=False).replace("$", "&#36;").replace("%", "&#37;")


def widest(texts: Iterable[str], size: int = 14) -> int:
    """The pixels that the widest of some plain texts needs."""
    return math.ceil(max((text_width(text, size) for text in texts), default=0))


def names_beside_bars(names: Iterable[str], right_margin: int) -> list[str]:
    """Users' names, already shortened, on as many lines as leave room for the bars and their values."""
    room = NARROWEST - right_margin - SHORTEST_BARS - 16
    return ["<br>".join(literal(line, len(line)) for line in _wrapped(name, room)) for name in names]


def _wrapped(text: str, room: int) -> list[str]:
    if widest([text]) <= room:
        return [text]
    for letters in range(len(text) - 1, 1, -1):
        lines = textwrap.wrap(text, letters)
        if widest(lines) <= room:
            return lines
    return [text]


def lines_in(labels: Iterable[str]) -> int:
    """The most lines that any of these labels has."""
    return 1 + max((label.count("<br>") for label in labels), default=0)


def axis(title: str, **options: Any) -> Spec:
    words = {"title": {"text": title, "font": {"size": 14}, "standoff": 10}, "tickfont": {"size": 14}}
    return words | {"automargin": True, "fixedrange": True, "zeroline": False} | options


def attribute_axis(schema: Schema, index: int, low: float, high: float, **options: Any) -> Spec:
    """For a numeric attribute's values. Dates get a few ticks of their own, since their numbers mean nothing."""
    attribute = schema.attributes[index]
    if attribute.is_date:
        step = DAY if attribute.unit == "day" else 1
        ticks = np.unique(np.linspace(low, high, 7)[1::2] // step * step).tolist()
        options |= {"tickvals": ticks, "ticktext": [attribute.text(tick).replace("T", "<br>") for tick in ticks]}
    return axis(literal(attribute.name, among=schema.names), **options)


def percent_axis(title: str, **options: Any) -> Spec:
    return axis(title, tickformat="~%", hoverformat=".2%", showgrid=True, **options)


def named_axis(title: str, names: list[str], **options: Any) -> Spec:
    """An axis of names at 0, 1, 2…, so that names which look like numbers, or alike, each keep their place."""
    return axis(title, tickvals=list(range(len(names))), ticktext=names, showgrid=False, **options)


def named_rows(names: list[str], title: str = "") -> Spec:
    """A vertical axis of names, the first on top."""
    return named_axis(title, names, range=[len(names) - 0.5, -0.5])


def dots(x: Series, y: Series, marker: Spec, **options: Any) -> Spec:
    return {"type": "scatter", "mode": "markers", "x": _as_list(x), "y": _as_list(y), "marker": marker} | options


def line(x: Series, y: Series, stroke: Spec, **options: Any) -> Spec:
    return {"type": "scatter", "mode": "lines", "x": _as_list(x), "y": _as_list(y), "line": stroke} | options


def legend_key(name: str, marker: Spec) -> Spec:
    """An entry in the legend, with no points of its own."""
    return dots([None], [None], {"size": 12} | marker, name=name)


def _as_list(values: Series) -> list[Any]:
    return np.asarray(values).tolist()


def level(value: float, name: str, along: str = "x", dash: str = "dot", colour: str = GREY) -> Spec:
    """A line across the whole chart, named in the legend."""
    across = "y" if along == "x" else "x"
    ends = {f"{along}ref": "paper", f"{along}0": 0, f"{along}1": 1, f"{across}0": value, f"{across}1": value}
    return {
        "type": "line",
        **ends,
        "line": {"color": colour, "dash": dash, "width": 2},
        "name": name,
        "showlegend": True,
    }


def figure(traces: list[Spec], height: int, xaxis: Spec, yaxis: Spec, **layout: Any) -> go.Figure:
    shared = {
        "height": height,
        "meta": {"height": height},  # for Present, which must tell this from a height that Streamlit measured
        "margin": {"l": 8, "r": 12, "t": 30, "b": 8},
        "legend": LEGEND_ABOVE,
        "font": {"size": 14},
        "hoverlabel": {"font": {"size": 14}, "namelength": -1},
        "dragmode": False,
        # Streamlit fills in its theme here. A whole template would only slow each redraw.
        "template": {"layout": {"separators": ".,"}},
    }
    # Checking every property would take longer than all the rest of a slider move; the tests check them.
    return go.Figure(traces, shared | {"xaxis": xaxis, "yaxis": yaxis} | layout, _validate=False)


def with_legend(chart: go.Figure) -> go.Figure:
    """For saving a chart whose page has its legend."""
    spec = chart.to_dict()
    legend = {"showlegend": True, "legend": {"font": {"size": 14}, "traceorder": "normal"}}
    return go.Figure(spec["data"], spec["layout"] | legend, _validate=False)


def class_trace(classes: Sequence[str], label: int, **trace: object) -> Spec:
    return {"name": literal(classes[label], 20, classes), "showlegend": len(classes) <= MOST_IN_LEGEND, **trace}


def set_title(name: str, rows: int) -> str:
    return f"{SET_NAMES[name]}, {counted(rows, 'row')}"


def counting_axis(title: str, highest: int, **options: Any) -> Spec:
    """An axis of whole numbers. On a short one plotly would put ticks between them, which round to repeats."""
    if highest > 30:
        return axis(title, tickformat=",d", **options)
    return axis(title, tickformat=",d", tick0=0, dtick=1 if highest <= 12 else 2, **options)


def free_accuracy_axis() -> Spec:
    """An axis that fits its values, but stays near 0 to 100%, which plotly's would not if they are all equal."""
    return percent_axis("Accuracy", autorangeoptions={"clipmin": -0.05, "clipmax": 1.05})
