"""A map of the decision regions over two numeric attributes."""

from functools import partial

import numpy as np
import streamlit as st

from treeviz.analysis.regions import Regions, most_used, plane_attributes, typical_row
from treeviz.render.charts.rows import MOST_POINTS, region_map
from treeviz.ui import text
from treeviz.ui.lab import Lab
from treeviz.ui.views.row_picker import cell_text, values_of
from treeviz.ui.widgets import bound, chart, choose_set, kept_while
from treeviz.words import counted, listed, shortened


def show(lab: Lab) -> None:
    result, dataset = lab.result(), lab.dataset
    schema, names = dataset.schema, [attribute.name for attribute in dataset.schema.attributes]
    numeric, others = lab.cached(
        ("plane", dataset.key), lambda: (plane_attributes(schema, dataset.train), typical_row(dataset.train))
    )
    if len(numeric) < 2:
        text.headline(f"A map needs two numeric attributes, and this data has {len(numeric) or 'none'}.")
        st.button("Open the penguins sample", type="primary", on_click=lab.state.show_sample, args=("penguins",))
        return

    top, first, second = st.container(), *most_used(result.full, numeric)[:2]
    axes = kept_while("axes", dataset.key, x=first, y=second)

    def choose(axis: str, other: str, attribute: int) -> None:
        axes.update({other: axes[axis]} if attribute == axes[other] else {}, **{axis: attribute})

    *pickers, last = st.columns(3, vertical_alignment="bottom")
    for column, label, axis, other in zip(pickers, ("Across", "Up"), "xy", "yx", strict=True):
        with column:
            bound(
                st.selectbox,
                label,
                f"axis.{axis}",
                axes[axis],
                partial(choose, axis, other),
                options=numeric,
                format_func=names.__getitem__,
            )
    with last:
        rows = dataset.sets[choose_set(lab, "regions.set", labelled=True, first="train")]

    x, y = axes["x"], axes["y"]
    maps = {
        title: Regions.of(tree, dataset.train, x, y, others)
        for title, tree in (("Before pruning", result.full), ("After pruning", result.pruned))
    }
    before, after = (len(np.unique(regions.ends)) for regions in maps.values())
    with top:
        text.headline(
            f"The full tree divides this plane into {counted(before, 'region')}, and the pruned tree into {after:,}."
        )
    for (title, regions), column in zip(maps.items(), st.columns(2, gap="medium"), strict=True):
        with column:
            text.heading(title)
            chart(region_map(regions, schema, rows, x, y, 410), f"regions.{title}")
    fixed = [
        f"{shortened(name)} = {shortened(cell_text(value))}"
        for name, value in values_of(schema, others).items()
        if name not in (names[x], names[y])
    ]
    notes = (
        [
            f"The other attributes are fixed at their training median or commonest value: {listed(fixed, 12)}. "
            "Rows keep their own values, so one may be right though it lies in another colour."
        ]
        if fixed
        else []
    )
    text.aside(" ".join(notes + [f"{MOST_POINTS:,} of the rows are drawn."] * (len(rows) > MOST_POINTS)))
