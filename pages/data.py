"""Data: what did treeviz read, and what did it decide?"""

import streamlit as st

from treeviz.data.dataset import SETS
from treeviz.data.problems import DataError
from treeviz.render.charts.rows import class_balance
from treeviz.render.sentences import data_outcome
from treeviz.render.tables import PREVIEW_ROWS, column_records
from treeviz.ui import shell, text
from treeviz.ui.views.columns import choose_columns
from treeviz.ui.views.file_form import choose_form
from treeviz.ui.widgets import chart, users_table
from treeviz.words import SET_NAMES, counted

lab = shell.enter()
sources = {name: source for name, source in zip(SETS, lab.state.sources, strict=True) if source}

try:
    decisions = lab.whole.decisions
except DataError as error:
    decisions, at_fault = None, error.set
    text.headline(
        "Choose the column that holds the class."
        if error.about_target
        else f"The {SET_NAMES[error.set].lower()} file cannot be used as it was read."
    )
    text.problem(str(error))
    if error.columns:
        choose_columns(lab.state, error.columns, None)
else:
    assert decisions is not None
    dataset, at_fault = lab.dataset, "train"
    text.headline(data_outcome(dataset))
    if dataset.notices:
        text.notice(*dataset.notices)
    left, right = st.columns(2, gap="medium")
    with left:
        choose_columns(lab.state, dataset.schema.columns, decisions)
    with right:
        chart(class_balance(dataset, 190), "balance")
    st.dataframe(
        column_records(decisions),
        hide_index=True,
        placeholder="",
        row_height=28,
        height=min(206, 38 + 28 * len(decisions.columns)),
    )

titles = {f"{SET_NAMES[name]} file": name for name in sources}
for tab, name in zip(st.tabs(list(titles), default=f"{SET_NAMES[at_fault]} file"), sources, strict=True):
    with tab:
        file = decisions.file(name) if decisions else None
        choose_form(lab.state, name, sources[name], file)
        if file:
            text.aside(
                f"{file.name}: "
                f"{counted(file.rows, 'row')}{f', the first {PREVIEW_ROWS} shown' if file.rows > PREVIEW_ROWS else ''}."
            )
            users_table(file.table.cells.slice(0, PREVIEW_ROWS), height=290)
