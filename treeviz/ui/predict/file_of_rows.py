"""Predictions for an uploaded file."""

from functools import partial

import numpy as np
import pyarrow as pa
import streamlit as st

from treeviz.analysis.predictions import rule_texts
from treeviz.data.dataset import Rows
from treeviz.data.files.table import Table, unique_names
from treeviz.errors import Cure, TreevizError
from treeviz.learn.tree import Tree, class_text
from treeviz.render.spreadsheet import file_type, predictions_file
from treeviz.ui import text
from treeviz.ui.files import WHY_GONE, download, file_picker
from treeviz.ui.forms import FORM_LABELS, choose_form, show_first_lines
from treeviz.ui.overrides import form_field
from treeviz.ui.predict.saved_tree import rows_for
from treeviz.ui.screen import Screen
from treeviz.ui.widgets import PREVIEW_ROWS, users_table
from treeviz.words import counted, listed, shortened


def show(screen: Screen, saved: Tree | None) -> None:
    tree = saved or screen.result().pruned
    top = st.container()
    files = file_picker(screen.state, "rows", "Rows to predict. They need the tree's attributes, but no class.")
    if files is None:
        with top:
            text.headline("The file of rows is not here. Upload it again.")
        text.say(WHY_GONE)
        return
    source = files[0] if files else None
    if not files and not saved:  # the test file stands in
        source = screen.sources[2]
    if source is None:
        with top:
            text.headline("Upload rows to get each one's class and the rule behind it.")
        names = listed((shortened(each.name, among=tree.schema.names) for each in tree.schema.attributes), 30)
        text.aside(f"The columns that it needs: {names}.")
        return
    form = form_field(screen.state, "rows", source).value if files else screen.forms[2]
    # How the test file is read changes every page, so that is chosen on Data.
    wording = _with_picker if files else text.with_control
    try:
        table, rows, notices = rows_for(screen, tree, source, form)
    except TreevizError as error:
        with top:
            text.headline("These rows cannot be predicted.")
        text.problem(error.message.worded(wording))
        choose_form(screen.state, "rows", source, None, tree.schema.missing)
        show_first_lines(source, form)
        return
    with st.container():  # with or without notices, so that what follows keeps its place
        if notices:
            text.notice(*(notice.worded(wording) for notice in notices))

    totals = np.bincount(tree.predict(rows))
    shares = listed(
        f"{class_text(tree.schema, tree.schema.classes[label])} for {totals[label]:,}"
        for label in np.argsort(-totals)
        if totals[label]
    )
    with top:
        text.headline(f"Of {counted(len(rows), 'row')} in {shortened(table.name)}, the tree predicts {shares}.")
    extension, mime = file_type(table)
    make = partial(predictions_file, tree, table, rows)
    download(screen, "Download the predictions", f"predictions{extension}", mime, make, icon=":material/download:")
    users_table(predictions_preview(tree, table, rows), 12)
    if len(rows) > PREVIEW_ROWS:
        text.aside(f"These are the first {PREVIEW_ROWS} rows. The download has them all.")
    if files:
        choose_form(screen.state, "rows", source, table.form, tree.schema.missing)


def _with_picker(cure: Cure) -> str | None:
    if cure.option in FORM_LABELS:
        return f"{cure.action} ({FORM_LABELS[cure.option]}, below)"
    return text.with_no_control(cure)


def predictions_preview(tree: Tree, table: Table, rows: Rows) -> pa.Table:
    """The first rows, with each one's prediction and rule in front."""
    ends = tree.route(rows.take(np.arange(min(len(rows), PREVIEW_ROWS)))).tolist()
    *_, prediction, rule = unique_names([*table.names, "prediction", "rule"])
    rules = rule_texts(tree, ends)
    cells = table.cells.slice(0, PREVIEW_ROWS).add_column(0, rule, pa.array([rules[node] for node in ends]))
    return cells.add_column(0, prediction, pa.array([tree.class_name(node) for node in ends]))
