"""The chart of the plane: the points, on the regions. `plane.js` moves its shapes while a slider is held."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
import plotly.graph_objects as go

from treeviz.analysis.regions import Axis, Plane, Regions, class_borders
from treeviz.compiled import Array
from treeviz.data.dataset import Rows, Schema
from treeviz.learn.tree import Tree
from treeviz.render.charts import (
    LEGEND_ABOVE,
    Spec,
    attribute_axis,
    class_trace,
    dots,
    figure,
    legend_key,
    literal,
    named_axis,
)
from treeviz.render.colours import CUT, GREY, class_colour
from treeviz.ui.playground.bounds import category_names

MOST_POINTS = 1_500
MOST_TICKS = 12
JITTER = 0.42
"""How far a point may lie from the middle of its category."""
DECIMALS = 5
REGION_OPACITY = 0.24
CLEAR = "rgba(0, 0, 0, 0)"


@dataclass(frozen=True, eq=False)
class Points:
    """The rows that are drawn."""

    x: Array
    y: Array
    labels: Array
    ends: Array
    """The node of the full tree where each ends."""
    total: int
    """How many rows have a class."""
    unplaced: int
    """How many of those have no place in the plane."""
    far_out: int
    """How many of the unplaced have both values, but lie beyond its edges."""

    @classmethod
    def of(cls, tree: Tree, plane: Plane, rows: Rows, painted: int = 0) -> "Points":
        """A sample, if they are many. The last rows, which were `painted`, are always in it."""
        random = np.random.default_rng(0)
        x, y = (_places(tree.schema, rows, axis, random) for axis in (plane.across, plane.up))
        placed = np.flatnonzero((rows.labels >= 0) & ~np.isnan(x) & ~np.isnan(y))
        given, added = np.split(placed, [len(placed) - painted])
        drawn = np.concatenate([random.permutation(given)[:MOST_POINTS], added])
        ends = tree.full.route(rows.take(drawn))
        across, up = (_is_known(tree.schema, rows, axis) for axis in (plane.across, plane.up))
        far_out = int(np.sum((rows.labels >= 0) & across & up)) - len(placed)
        return cls(x[drawn], y[drawn], rows.labels[drawn], ends, rows.labelled, rows.labelled - len(placed), far_out)

    def wrong(self, tree: Tree) -> Array:
        return np.flatnonzero(tree.labels[tree.stand_in[self.ends]] != self.labels)

    @property
    def size(self) -> int:
        """Of a dot, in pixels."""
        return 10 if len(self.x) <= 150 else 8 if len(self.x) <= 600 else 6


def _is_known(schema: Schema, rows: Rows, axis: Axis) -> Array:
    attribute, values = schema.attributes[axis.attribute], rows.values(schema, axis.attribute)
    return ~np.isnan(values) if attribute.kind == "numeric" else (values >= 0) & (values < len(attribute.values))


def _places(schema: Schema, rows: Rows, axis: Axis, random: np.random.Generator) -> Array:
    """NaN for a cell that is missing, new or off the axis."""
    values = rows.values(schema, axis.attribute)
    if schema.attributes[axis.attribute].kind == "categorical":
        values = values + random.uniform(-JITTER, JITTER, len(values))
    return np.where((axis.low <= values) & (values <= axis.high), values, np.nan)


@dataclass(frozen=True, eq=False)
class Outlines:
    """One pruning's regions, in shares of the plane's sides."""

    regions: Regions
    edges: Array
    borders: Array

    @classmethod
    def of(cls, plane: Plane, tree: Tree) -> "Outlines":
        regions = plane.regions(tree)
        edges = plane.shares(regions).round(DECIMALS)
        return cls(regions, edges, class_borders(edges, regions.labels))

    @property
    def border_width(self) -> float:
        """In pixels. Heavy lines round many slivers would hide their colours."""
        return float(np.interp(len(self.edges), [10, 60, 500], [2.2, 1.3, 0.4]))


def plane_chart(
    schema: Schema,
    classes: tuple[str, ...],
    plane: Plane,
    outlines: Outlines,
    earlier: list[Outlines],
    points: Points,
    marks_wrong: bool,
    dot: float,
    yes_or_no: Collection[str],
) -> go.Figure:
    traces = []
    for label in range(len(classes)):
        own = points.labels == label
        marker = {"color": class_colour(label), "size": dot, "line": {"color": "#ffffff", "width": 0.8}}
        # A class with no points still needs its key.
        x, y = (points.x[own], points.y[own]) if own.any() else ([None], [None])
        traces.append(dots(x, y, marker) | class_trace(classes, label))
    if marks_wrong:
        traces.append(legend_key("wrong", {"symbol": "circle-open", "color": CUT, "line": {"width": 2}}))

    # plane.js finds the shapes by their order: one for each class, the leaves' edges, and then the borders.
    fills = (_rectangles(outlines.edges[outlines.regions.labels == label]) for label in range(len(schema.classes)))
    shapes = [_shape(path, 0, REGION_OPACITY, fillcolor=class_colour(label)) for label, path in enumerate(fills)]
    shapes.append(_shape(_rectangles(outlines.edges), 0.6, 0 if earlier else 0.5))  # they would pass for earlier ones
    shapes.append(_shape(_lines(outlines.borders), outlines.border_width, 0.85))
    shapes += [_shape(_lines(each.borders), 1.3, 0.3) for each in earlier]
    across, up = (_axis(schema, axis, yes_or_no) for axis in (plane.across, plane.up))
    look = {"shapes": shapes, "showlegend": True, "legend": LEGEND_ABOVE | {"bgcolor": CLEAR}}
    return figure(traces, 0, across, up, paper_bgcolor=CLEAR, plot_bgcolor=CLEAR, **look).update_layout(height=None)


def standing_alone(chart: go.Figure, points: Points, wrong: Array | None, dot: float) -> go.Figure:
    """With what the page adds to it: the regions under the points, and rings round those that are `wrong`."""
    spec = chart.to_dict()
    shapes = [shape | {"layer": "below"} for shape in spec["layout"]["shapes"]]
    ring = {"symbol": "circle-open", "color": CUT, "size": dot + 5, "line": {"width": 2}}
    rings = [] if wrong is None else [dots(points.x[wrong], points.y[wrong], ring, showlegend=False)]
    return go.Figure([*spec["data"], *rings], spec["layout"] | {"shapes": shapes}, _validate=False)


def _axis(schema: Schema, axis: Axis, yes_or_no: Collection[str]) -> Spec:
    attribute, span = schema.attributes[axis.attribute], [axis.low, axis.high]
    if attribute.kind == "numeric":
        return attribute_axis(schema, axis.attribute, axis.low, axis.high, range=span, showgrid=False)
    step = -(-len(attribute.values) // MOST_TICKS)
    values = category_names(attribute, yes_or_no)
    names = [literal(value, 12, values) for value in values[::step]]
    ticks = {"tickvals": list(range(0, len(attribute.values), step))}
    return named_axis(literal(attribute.name, among=schema.names), names, range=span) | ticks


def _shape(path: str, width: float, opacity: float, fillcolor: str = CLEAR) -> Spec:
    """The upper layer is a drawing of its own, which playground.css puts under the points."""
    place = {"type": "path", "path": path or "M0,0", "xref": "paper", "yref": "paper", "layer": "above"}
    return place | {"fillcolor": fillcolor, "opacity": opacity, "line": {"color": GREY, "width": width}}


def _rectangles(edges: Array) -> str:
    # Plotly's paths take no exponents.
    return "".join("M{0:.5f},{2:.5f}H{1:.5f}V{3:.5f}H{0:.5f}Z".format(*each) for each in edges.tolist())


def _lines(ends: Array) -> str:
    return "".join("M{:.5f},{:.5f}L{:.5f},{:.5f}".format(*each) for each in ends.tolist())
