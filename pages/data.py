"""Data: what did treeviz read, and what did it decide?"""

import streamlit as st

from treeviz.data.dataset import SETS, Dataset
from treeviz.data.decisions import Decisions
from treeviz.data.problems import DataError
from treeviz.render.charts.rows import class_balance
from treeviz.render.sentences import data_outcome
from treeviz.render.tables import PREVIEW_ROWS, column_records
from treeviz.ui import shell, text
from treeviz.ui.figures import chart, table, users_table
from treeviz.ui.state import State
from treeviz.ui.views.columns import choose_columns
from treeviz.ui.views.file_form import choose_form
from treeviz.words import SET_NAMES, counted


def show_failure(state: State, error: DataError) -> None:
    unusable = f"The {SET_NAMES[error.set].lower()} file cannot be used as it was read."
    text.headline("Choose the column that holds the class." if error.about_target else unusable)
    text.problem(str(error))
    if error.columns:
        choose_columns(state, error.columns, None)


def show_summary(state: State, dataset: Dataset) -> None:
    text.headline(data_outcome(dataset))
    if dataset.notices:
        text.notice(*dataset.notices)
    left, right = st.columns(2, gap="medium")
    with left:
        choose_columns(state, dataset.schema.columns, dataset.decisions)
    with right:
        chart(class_balance(dataset, 190), "balance")


def show_files(state: State, decisions: Decisions | None, at_fault: str = "") -> None:
    sources = {name: source for name, source in zip(SETS, state.sources, strict=True) if source}
    titles = [f"{SET_NAMES[name]} file" for name in sources]
    if decisions:
        columns, *tabs = st.tabs(["Columns", *titles])
        with columns:
            table(column_records(decisions), 25)
    else:
        tabs = list(st.tabs(titles, default=f"{SET_NAMES[at_fault]} file"))
    for tab, (name, source) in zip(tabs, sources.items(), strict=True):
        with tab:
            file = decisions.file(name) if decisions else None
            choose_form(state, name, source, file)
            if file:
                part = f", the first {PREVIEW_ROWS} shown" if file.rows > PREVIEW_ROWS else ""
                text.aside(f"{file.name}: {counted(file.rows, 'row')}{part}.")
                users_table(file.table.cells.slice(0, PREVIEW_ROWS), 8)


lab = shell.enter()
try:
    data = lab.dataset
except DataError as failure:
    show_failure(lab.state, failure)
    show_files(lab.state, None, failure.set)
else:
    show_summary(lab.state, data)
    show_files(lab.state, data.decisions)
