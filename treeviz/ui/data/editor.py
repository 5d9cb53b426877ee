"""The training table, to be typed, pasted or edited, beside its tree."""

import secrets
from dataclasses import dataclass, field
from functools import partial

import pandas as pd
import streamlit as st

from treeviz.data.files.table import Table
from treeviz.errors import TreevizError
from treeviz.experiment import Result
from treeviz.learn.tree import ROOT
from treeviz.render.spreadsheet import csv_lines, inert
from treeviz.ui import text
from treeviz.ui.data.edits import Edits, cells_of, header_of
from treeviz.ui.data.history import History
from treeviz.ui.files import csv_download
from treeviz.ui.graph import Graph, inspecting
from treeviz.ui.screen import FilesGone, NoTrainingFile, Screen
from treeviz.ui.state import Field
from treeviz.ui.widgets import HEADER_HEIGHT, ROW_HEIGHT, entry, switch
from treeviz.words import counted, leaves, shortened

MOST_ROWS, MOST_COLUMNS = 5_000, 100
MOST_CHARACTERS = 2_000_000
ROWS_IN_SIGHT = 16
HEIGHT = 500
PLACEHOLDER = "Sky, Wind, Play\nSunny, Weak, Yes\nRainy, Strong, No\n\nOr paste cells from a spreadsheet."


def show(screen: Screen) -> None:
    if gone := screen.state.gone:
        raise FilesGone(gone)
    edits = Edits(screen)
    top = st.container(key="steady-headline")
    left, right = st.container(key="editing").columns([7, 5], gap="small")
    with left:
        _show_table(edits)
    try:
        result = screen.result()
    except NoTrainingFile:
        with top:
            text.headline("Type or paste a table, with the class last, and its tree appears beside it.")
        return
    except TreevizError as error:
        with top:
            text.headline("This table gives no tree yet.")
        with right:
            text.problem(error.message.worded(text.with_control).replace("on Data)", "under What was read)"))
        return
    with top:
        text.headline(outcome(result))
    with right:
        panel = inspecting(result.grown, result.pruned, result)
        Graph(screen.state, "edited", result.pruned, (430, 560), ghosts=False, prefers_whole=True, inspect=panel).show()
        for notice in screen.whole.notices[:2]:
            text.aside(notice.cause)


def outcome(result: Result) -> str:
    tree, rows = result.pruned, counted(len(result.dataset.train), "training row")
    subject = f"From {rows}, the tree for {shortened(tree.schema.target, 24, tree.schema.names)}"
    if not tree.is_fork[ROOT]:
        return f"{subject} is a single leaf, {tree.class_text(ROOT)}."
    root = shortened(tree.attribute_name(ROOT), among=tree.schema.names)
    pruned = " after pruning" * (tree.leaves < result.full.leaves)
    return f"{subject} tests {root} first, and has {leaves(tree.leaves)}{pruned}."


def _show_table(edits: Edits) -> None:
    screen, source, table = edits.screen, edits.source, edits.whole
    history = History(screen.state)
    has_too_many_cells = table is not None and (len(table) > MOST_ROWS or len(table.names) > MOST_COLUMNS)
    too_large = has_too_many_cells or (source is not None and len(source.content) > MOST_CHARACTERS)
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        modes = {"cells": "Cells", "text": "Text"}
        mode = switch(screen, "Edit as", "edit", modes) if table and not too_large else "text"
        st.button("Undo", icon=":material/undo:", type="tertiary", on_click=history.undo, disabled=not history.can_undo)
        st.button("New table", type="tertiary", on_click=_use_text, args=(edits, ""), disabled=not source)
        if table and not too_large:
            csv_download(screen, "CSV", "table.csv", lambda: as_download(table), type="tertiary")
    if too_large:
        limits = f"{MOST_ROWS:,} rows, {MOST_COLUMNS} columns and {MOST_CHARACTERS // 10**6} MB"
        text.say(f"A table can be edited here up to {limits}. Edit this one in a spreadsheet, or start a new one.")
        return
    if mode == "cells" and (listed := edits.table):
        _edit_cells(edits, listed)
        text.aside("Type over a cell, or paste several. Click under the last row to add one. Text can change columns.")
    else:
        look = {"height": HEIGHT, "placeholder": PLACEHOLDER, "label_visibility": "collapsed"}
        with st.container(key="typed-table", gap="xsmall"):
            entry(
                st.text_area,
                "The table",
                Field("table", lambda: Edits(_fresh(screen)).text, partial(_use_text, edits)),
                **look,
            )
            st.button("Grow its tree", width="stretch")  # leaving the box is what sends its text
    if held := sum(map(len, edits.held_out.values())):
        text.aside(
            f"The {held:,} held-out rows are not listed. An edit sets them apart as files, so they stay the same."
        )


def _fresh(screen: Screen) -> Screen:
    return Screen(screen.state, screen.status)


def _use_text(edits: Edits, typed: str) -> None:
    """The box then stays, even once its text makes a table."""
    edits.use_text(typed)
    edits.screen.state.text("edit", "cells").set("text")


def as_download(table: Table) -> str:
    return csv_lines((map(inert, row) for row in [*header_of(table), *cells_of(table)]), table.form.separator or ",")


@dataclass
class _Grid:
    """Streamlit's editor keeps its changes apart from the cells that it was given. New cells would take the focus."""

    given: pd.DataFrame
    shows: object
    """The data that the cells now stand for."""
    key: str = field(default_factory=lambda: f"cells--{secrets.token_hex(4)}")
    has_changed: bool = False


def _edit_cells(edits: Edits, table: Table) -> None:
    state = edits.screen.state
    grid = state.passing.get("grid")
    if not (grid and grid.shows == state.data_in_use and grid.key in st.session_state):
        given = pd.DataFrame(cells_of(table), columns=list(map(str, range(len(table.names)))), dtype=object)
        grid = state.passing["grid"] = _Grid(given, state.data_in_use)

    def note_change() -> None:
        grid.has_changed = True

    columns = {str(place): st.column_config.TextColumn(name) for place, name in enumerate(table.names)}
    height = HEADER_HEIGHT + int(ROW_HEIGHT * min(len(grid.given) + 3, ROWS_IN_SIGHT + 0.5))
    look = {"hide_index": True, "column_config": columns, "row_height": ROW_HEIGHT, "height": height, "placeholder": ""}
    cells = st.data_editor(grid.given, num_rows="dynamic", key=grid.key, on_change=note_change, **look)  # type: ignore[call-overload]
    if grid.has_changed:
        edits.use_cells(cells.fillna("").astype(str).to_numpy().tolist())
        grid.has_changed, grid.shows = False, state.data_in_use
        st.rerun()  # the sidebar too
