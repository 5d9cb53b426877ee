"""A map of the decision regions over two numeric attributes."""

from contextlib import suppress
from dataclasses import replace

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from treeviz.analysis.regions import Regions, most_used, plane_attributes, rows_around_thresholds, typical_row
from treeviz.data.dataset import Rows, Schema
from treeviz.data.load import row_from_values
from treeviz.errors import TreevizError
from treeviz.learn.tree import Tree
from treeviz.render.charts import UNLISTED, Spec, attribute_axis, class_trace, figure, line
from treeviz.render.colours import GREY, class_colour
from treeviz.ui import text
from treeviz.ui.cache import SHARED
from treeviz.ui.offers import offer_sample
from treeviz.ui.predict.saved_tree import rows_for
from treeviz.ui.predict.typed_row import MOST_FIELDS, TypedRow, cell_text, values_of
from treeviz.ui.screen import Screen
from treeviz.ui.state import About, Field
from treeviz.ui.widgets import chart, choose_set, menu
from treeviz.words import counted, listed, shortened

MOST_POINTS = 1_500
MOST_BORDERS = 4_000


def show(screen: Screen, saved: Tree | None) -> None:
    pruned = saved or screen.result().pruned
    schema = pruned.schema
    if saved:
        span, about_rows = _rows_for_saved(screen, saved)
        numeric = plane_attributes(schema, span)
    else:
        span, about_rows = screen.dataset.train, ""
        numeric = SHARED.get(("plane", screen.dataset.key), lambda: plane_attributes(schema, span))
    if len(numeric) < 2:
        whose = "the saved tree tests" if saved else "this data has"
        text.headline(f"A map needs two numeric attributes, and {whose} {len(numeric) or 'none'}.")
        if not saved:
            offer_sample(screen, "Open the iris sample", "iris")
        return

    top = st.container()
    typed = TypedRow.of(screen, "others", saved, values_of(schema, typical_row(span)) if saved else None)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        x, y = _choose_axes(
            screen, pruned.full, numeric, About(saved.digest if saved else (screen.table, schema.slots))
        )
        points = span if saved else screen.dataset.sets[choose_set(screen, "map-set", labelled=True, first="train")]
        by_use = most_used(pruned.full, list(range(len(schema.attributes))))
        fixed = [index for index in by_use if index not in (x, y)]
        with st.popover("Other attributes", disabled=not fixed):
            typed.show_fields(sorted(fixed[:MOST_FIELDS]))
    values = {
        schema.attributes[index].name: value for index, value in enumerate(typed.values.values()) if index in fixed
    }
    try:
        others = row_from_values(schema, values).rows
    except TreevizError as error:
        with top:
            text.headline("Correct the other attributes to see the map.")
        text.problem(error.message.worded(text.with_no_control))
        return

    trees = {"Before pruning": pruned.full, "After pruning": pruned}
    maps = {title: Regions.of(tree, span, x, y, others) for title, tree in trees.items()}
    before, after = (len(set(regions.ends.flat)) for regions in maps.values())
    with top:
        full = "saved tree, unpruned," if saved else "full tree"
        text.headline(
            f"The {full} divides this plane into {counted(before, 'region')}, and the pruned tree into {after:,}."
        )
    for (title, regions), column in zip(maps.items(), st.columns(2, gap="medium"), strict=True):
        with column:
            text.heading(title)
            chart(region_map(regions, schema, points, x, y, 430), f"regions.{title}")
    if fixed:
        cells = listed((cell_text(schema, index, values) for index in fixed), 12)
        text.aside(
            f"The other attributes are fixed at {cells}; they start at a middling or common value. "
            "Rows keep their own values, so one may be right though it lies in another colour."
        )
    if about_rows:
        text.aside(about_rows)
    if len(points) > MOST_POINTS:
        text.aside(f"{MOST_POINTS:,} of the {len(points):,} rows are drawn.")


def _rows_for_saved(screen: Screen, saved: Tree) -> tuple[Rows, str]:
    """The rows that set a saved tree's map, and a word on them."""
    with suppress(TreevizError):
        assert screen.sources[0]
        table, rows, _ = rows_for(screen, saved, screen.sources[0], screen.forms[0])
        return rows, f"The points are the rows of {shortened(table.name)}."
    return rows_around_thresholds(saved), "No rows are drawn, since the sidebar's training file does not fit this tree."


def _choose_axes(screen: Screen, tree: Tree, numeric: list[int], about: About) -> tuple[int, int]:
    """Until one is chosen, they are the two that the tree uses most."""
    across, up = (screen.state.choice(name, numeric, None, about) for name in ("across", "up"))
    axes = list(dict.fromkeys(each for each in (across.value, up.value, *most_used(tree, numeric)) if each is not None))

    def field(axis: Field[int | None], other: Field[int | None], ours: int, theirs: int) -> Field[int | None]:
        def choose(attribute: int | None) -> None:
            axis.set(attribute)
            other.set(ours if attribute == theirs else theirs)

        return replace(axis, get=lambda: ours, set=choose)

    x, y = axes[:2]
    names = {index: tree.schema.attributes[index].name for index in numeric}
    menu("Across", field(across, up, x, y), names)
    menu("Up", field(up, across, y, x), names)
    return x, y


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
    has_dates = schema.attributes[x].is_date or schema.attributes[y].is_date
    look = {"type": "scatter", "mode": "markers", "hoverinfo": "name" if has_dates else "all"}
    for label in range(count):
        points = shown.numbers[shown.labels == label]
        marker = {
            "color": class_colour(label),
            "size": 8 if len(shown) < 500 else 5,
            "line": {"color": "#3b3f4d", "width": 0.7},
        }
        place = {"x": points[:, schema.slots[x]].tolist(), "y": points[:, schema.slots[y]].tolist()}
        traces.append(class_trace(schema.classes, label, marker=marker, **look, **place))
    across, up = (
        attribute_axis(schema, attribute, edges[0], edges[-1], range=edges[[0, -1]].tolist(), showgrid=False)
        for attribute, edges in ((x, regions.x_edges), (y, regions.y_edges))
    )
    return figure(traces, height, across, up)


def _outlines(regions: Regions) -> Spec:
    """The borders between leaves, which colour alone would not show where neighbours share a class."""
    xs = regions.x_edges.tolist()
    ys = regions.y_edges.tolist()
    ends = regions.ends
    upright = [(xs[i + 1], ys[j], xs[i + 1], ys[j + 1]) for j, i in np.argwhere(ends[:, 1:] != ends[:, :-1])]
    flat = [(xs[i], ys[j + 1], xs[i + 1], ys[j + 1]) for j, i in np.argwhere(ends[1:] != ends[:-1])]
    borders = upright + flat if len(upright + flat) <= MOST_BORDERS else []
    across = [x for x1, _, x2, _ in borders for x in (x1, x2, None)]
    up = [y for _, y1, _, y2 in borders for y in (y1, y2, None)]
    return line(across, up, {"color": GREY, "width": 1}, **UNLISTED)
