"""A map of the decision regions over two numeric attributes."""

from functools import partial
from typing import Any

import numpy as np
import streamlit as st

from treeviz.analysis.regions import Regions, most_used, plane_attributes
from treeviz.data.dataset import Schema
from treeviz.data.load import row_from_values
from treeviz.errors import TreevizError
from treeviz.render.charts.rows import MOST_POINTS, region_map
from treeviz.ui import text
from treeviz.ui.controls import choose_set, menu
from treeviz.ui.figures import chart
from treeviz.ui.lab import Lab
from treeviz.ui.needs import offer_sample
from treeviz.ui.state import kept_while
from treeviz.ui.views.row_picker import MOST_FIELDS, cell_text, edit_values, values_of
from treeviz.words import counted, listed, shortened


def show(lab: Lab) -> None:
    result, dataset, schema = lab.result(), lab.dataset, lab.dataset.schema
    numeric = lab.cached(("plane", dataset.key), lambda: plane_attributes(schema, dataset.train))
    if len(numeric) < 2:
        text.headline(f"A map needs two numeric attributes, and this data has {len(numeric) or 'none'}.")
        offer_sample(lab, "Open the iris sample", "iris")
        return

    top = st.container()
    first, second = most_used(result.full, numeric)[:2]
    start: dict[str, Any] = {"x": first, "y": second, "values": values_of(schema, lab.typical_row)}
    plane = kept_while("plane", dataset.key, lambda: start)
    x, y = plane["x"], plane["y"]
    fixed = [index for index in most_used(result.full, list(range(len(schema.attributes)))) if index not in (x, y)]
    with st.container(horizontal=True, vertical_alignment="bottom"):
        _choose_axes(plane, schema, numeric)
        rows = dataset.sets[choose_set(lab, "regions.set", labelled=True, first="train")]
        with st.popover("Other attributes", disabled=not fixed):
            edit_values(schema, plane["values"], sorted(fixed[:MOST_FIELDS]))
    try:
        others = row_from_values(schema, plane["values"])
    except TreevizError as error:
        text.problem(str(error))
        return

    trees = {"Before pruning": result.full, "After pruning": result.pruned}
    maps = {title: Regions.of(tree, dataset.train, x, y, others) for title, tree in trees.items()}
    before, after = (len(np.unique(regions.ends)) for regions in maps.values())
    with top:
        text.headline(
            f"The full tree divides this plane into {counted(before, 'region')}, and the pruned tree into {after:,}."
        )
    for (title, regions), column in zip(maps.items(), st.columns(2, gap="medium"), strict=True):
        with column:
            text.heading(title)
            chart(region_map(regions, schema, rows, x, y, 430), f"regions.{title}")
    if fixed:
        names = (schema.attributes[index].name for index in fixed)
        values = listed((f"{shortened(name)} = {shortened(cell_text(plane['values'][name]))}" for name in names), 12)
        text.aside(
            f"The other attributes are fixed at {values}; they start at the training median or commonest value. "
            "Rows keep their own values, so one may be right though it lies in another colour."
        )
    if len(rows) > MOST_POINTS:
        text.aside(f"{MOST_POINTS:,} of the {len(rows):,} rows are drawn.")


def _choose_axes(plane: dict[str, Any], schema: Schema, numeric: list[int]) -> None:
    def choose(axis: str, other: str, attribute: int) -> None:
        if attribute == plane[other]:
            plane[other] = plane[axis]
        plane[axis] = attribute

    names = {index: schema.attributes[index].name for index in numeric}
    for label, axis, other in (("Across", "x", "y"), ("Up", "y", "x")):
        menu(label, f"axis.{axis}", names, plane[axis], partial(choose, axis, other))
