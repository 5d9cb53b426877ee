"""Data: what did treeviz read, and what did it decide?"""

import streamlit as st

from treeviz.data.dataset import SETS, Dataset
from treeviz.data.decisions import Decisions
from treeviz.data.problems import DataError
from treeviz.render.charts.rows import class_balance
from treeviz.render.sentences import data_outcome
from treeviz.render.tables import PREVIEW_ROWS, column_records
from treeviz.ui import shell, text
from treeviz.ui.controls import segments
from treeviz.ui.figures import chart, table, users_table
from treeviz.ui.lab import Lab
from treeviz.ui.views.columns import choose_columns
from treeviz.ui.views.file_form import choose_form
from treeviz.words import SET_NAMES, counted


def draw(lab: Lab) -> None:
    try:
        dataset = lab.dataset
    except DataError as failure:
        show_failure(lab, failure)
        show_files(lab, None, failure.set)
    else:
        show_summary(lab, dataset)
        show_files(lab, dataset.decisions, "columns")


def show_failure(lab: Lab, error: DataError) -> None:
    unusable = f"The {SET_NAMES[error.set].lower()} file cannot be used as it was read."
    text.headline("Choose the column that holds the class." if error.about_target else unusable)
    text.problem(str(error))
    if error.columns:
        choose_columns(lab.reading, error.columns, None)


def show_summary(lab: Lab, dataset: Dataset) -> None:
    text.headline(data_outcome(dataset))
    with st.container():  # with or without notices, so that what follows keeps its place
        if dataset.notices:
            text.notice(*dataset.notices)
    left, right = st.columns(2, gap="medium")
    with left:
        choose_columns(lab.reading, dataset.schema.columns, dataset.decisions)
    with right:
        chart(class_balance(dataset, 190), "balance")


def show_files(lab: Lab, decisions: Decisions | None, first: str) -> None:
    sources = {name: source for name, source in zip(SETS, lab.sources, strict=True) if source}
    titles = {"columns": "Columns"} if decisions else {}
    titles |= {name: f"{SET_NAMES[name]} file" for name in sources}
    name = segments("Show", lab.state.choice("file", titles, first), titles)
    if name not in sources:
        assert decisions
        table(column_records(decisions), 25)
        return
    file = decisions.file(name) if decisions else None
    choose_form(lab.state, name, sources[name], file)
    if file:
        part = f", the first {PREVIEW_ROWS} shown" if file.rows > PREVIEW_ROWS else ""
        text.aside(f"{file.name}: {counted(file.rows, 'row')}{part}.")
        users_table(file.table.cells.slice(0, PREVIEW_ROWS), 8)


shell.show(draw)
