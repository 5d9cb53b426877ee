"""The regions of the tree that was opened from a file on Predict."""

from contextlib import suppress

import streamlit as st

from treeviz.analysis.regions import Axis, Plane, rows_around_thresholds, typical_row
from treeviz.data.dataset import Rows
from treeviz.errors import TreevizError
from treeviz.learn.tree import Tree
from treeviz.ui import text
from treeviz.ui.graph import for_reading
from treeviz.ui.playground import controls, words
from treeviz.ui.playground.board import Board, Places
from treeviz.ui.playground.chart import Points
from treeviz.ui.playground.subject import Axes
from treeviz.ui.predict.saved_tree import rows_for
from treeviz.ui.predict.typed_row import TypedRow, values_of
from treeviz.ui.screen import Screen
from treeviz.ui.state import About
from treeviz.words import shortened


def show(screen: Screen, tree: Tree) -> None:
    schema = tree.schema
    rows, about_rows = _rows(screen, tree)
    axes = Axes.of(screen.state, tree.full, rows, About(tree.digest))
    if axes is None:
        text.headline("A plane needs two attributes, and the saved tree has fewer.")
        return
    whose = "This is a slice of the saved tree, which" if len(schema.attributes) > 2 else "The saved tree"
    text.headline(f"{whose} has {words.size(tree)}.")
    typed = TypedRow.of(screen, "others", tree, values_of(schema, typical_row(rows)))
    with st.container(horizontal=True), for_reading(screen.state).in_use():
        controls.choose_axes(schema, axes)
        others, about_slice = controls.fix_others(typed, tree, axes.pair)
    if others is None:
        text.problem(about_slice)
        return
    across, up = (Axis.around(schema, [rows], attribute) for attribute in axes.pair)
    plane = Plane.of(tree, across, up, others)
    points = Points.of(tree, plane, rows)
    Board(plane, points, schema.classes, marks_wrong=False).show(Places.side_by_side(), screen.state, tree)
    text.aside(
        " ".join(filter(None, [about_slice, about_rows, *words.about_points(points), words.about_regions(plane, tree)]))
    )


def _rows(screen: Screen, tree: Tree) -> tuple[Rows, str]:
    """The rows that set the plane, and a word on them."""
    with suppress(TreevizError):
        assert screen.sources[0]
        table, rows, _ = rows_for(screen, tree, screen.sources[0], screen.forms[0])
        known = rows.take(rows.labels < len(tree.schema.classes))
        if len(known):
            return known, f"The points are the rows of {shortened(table.name)}."
    return rows_around_thresholds(tree), "No rows are drawn, since the sidebar's data does not fit this tree."
