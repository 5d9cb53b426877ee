"""A map of the decision regions over two numeric attributes."""

from contextlib import suppress
from dataclasses import replace

import streamlit as st

from treeviz.analysis.regions import Regions, most_used, plane_attributes, rows_around_thresholds, typical_row
from treeviz.data.dataset import Rows
from treeviz.data.load import row_from_values
from treeviz.errors import TreevizError
from treeviz.learn.tree import Tree
from treeviz.render.charts.rows import MOST_POINTS, region_map
from treeviz.ui import text
from treeviz.ui.cache import SHARED, digest
from treeviz.ui.controls import choose_set, menu
from treeviz.ui.figures import chart
from treeviz.ui.lab import Lab
from treeviz.ui.needs import offer_sample
from treeviz.ui.state import About, Field
from treeviz.ui.views.row_picker import MOST_FIELDS, TypedRow, cell_text, values_of
from treeviz.ui.views.saved_tree import rows_for
from treeviz.words import counted, listed, shortened


def show(lab: Lab, saved: Tree | None) -> None:
    pruned = saved or lab.result().pruned
    schema = pruned.schema
    if saved:
        span, about_rows = _rows_for_saved(lab, saved)
        numeric = plane_attributes(schema, span)
    else:
        span, about_rows = lab.dataset.train, ""
        numeric = SHARED.get(("plane", lab.dataset.key), lambda: plane_attributes(schema, span))
    if len(numeric) < 2:
        whose = "the saved tree tests" if saved else "this data has"
        text.headline(f"A map needs two numeric attributes, and {whose} {len(numeric) or 'none'}.")
        if not saved:
            offer_sample(lab, "Open the iris sample", "iris")
        return

    top = st.container()
    typed = TypedRow.of(lab, "others", saved, values_of(schema, typical_row(span)) if saved else None)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        x, y = _choose_axes(lab, pruned.full, numeric, About(digest(saved) if saved else (lab.table, schema.slots)))
        points = span if saved else lab.dataset.sets[choose_set(lab, "map-set", labelled=True, first="train")]
        by_use = most_used(pruned.full, list(range(len(schema.attributes))))
        fixed = [index for index in by_use if index not in (x, y)]
        with st.popover("Other attributes", disabled=not fixed):
            typed.show_fields(sorted(fixed[:MOST_FIELDS]))
    values = {
        schema.attributes[index].name: value for index, value in enumerate(typed.values.values()) if index in fixed
    }
    try:
        others = row_from_values(schema, values)
    except TreevizError as error:
        with top:
            text.headline("Correct the other attributes to see the map.")
        text.problem(str(error))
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


def _rows_for_saved(lab: Lab, saved: Tree) -> tuple[Rows, str]:
    """The rows that set a saved tree's map, and a word on them."""
    with suppress(TreevizError):
        assert lab.sources[0]
        table, rows = rows_for(lab, saved, lab.sources[0], lab.forms[0])
        return rows, f"The points are the rows of {shortened(table.name)}."
    return rows_around_thresholds(saved), "No rows are drawn, since the sidebar's training file does not fit this tree."


def _choose_axes(lab: Lab, tree: Tree, numeric: list[int], about: About) -> tuple[int, int]:
    """Until one is chosen, they are the two that the tree uses most."""
    across, up = (lab.state.choice(name, numeric, None, about) for name in ("across", "up"))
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
