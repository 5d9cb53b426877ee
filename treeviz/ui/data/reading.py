"""What was read, what was decided, and how the classes are spread."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from treeviz.data.dataset import SETS, Dataset, Decisions
from treeviz.data.options import ReadOptions
from treeviz.data.problems import DataError
from treeviz.data.spelling import MISSING_WORDS
from treeviz.render.charts import class_trace, figure, literal, named_rows, percent_axis
from treeviz.render.colours import class_colour
from treeviz.ui import text
from treeviz.ui.data.distributions import show_distributions
from treeviz.ui.forms import choose_form, show_first_lines
from treeviz.ui.saving import Records, Saved
from treeviz.ui.screen import Screen
from treeviz.ui.state import About, Field
from treeviz.ui.widgets import PREVIEW_ROWS, TableRow, chart, menu, segments, several, table, users_table
from treeviz.words import SET_NAMES, counted, percent, shortened

KINDS = {"categorical": "Read as categories", "numeric": "Read as numbers"}


def show(screen: Screen) -> None:
    try:
        dataset = screen.dataset
    except DataError as failure:
        show_failure(screen, failure)
        show_files(screen, failure.decisions, failure.set, has_failed=True)
    else:
        show_summary(screen, dataset)
        show_files(screen, dataset.decisions, "distributions")


def show_failure(screen: Screen, error: DataError) -> None:
    unusable = f"The {SET_NAMES[error.set].lower()} file cannot be used as it was read."
    text.headline("Choose the column that holds the class." if error.about_target else unusable)
    text.problem(error.message.worded(text.with_control))
    if error.columns:
        choose_columns(screen.reading, error.columns, error.decisions)


def show_summary(screen: Screen, dataset: Dataset) -> None:
    text.headline(data_outcome(dataset))
    with st.container():  # with or without notices, so that what follows keeps its place
        if dataset.notices:
            text.notice(*(notice.worded(text.with_control) for notice in dataset.notices))
    left, right = st.columns(2, gap="medium")
    with left:
        choose_columns(screen.reading, dataset.schema.columns, dataset.decisions)
    with right:
        saved = Saved("classes", "The classes of each set", partial(class_records, dataset))
        chart(class_balance(dataset, 170), "balance", saved)


def show_files(screen: Screen, decisions: Decisions | None, first: str, has_failed: bool = False) -> None:
    sources = {name: source for name, source in zip(SETS, screen.sources, strict=True) if source}
    titles = {} if has_failed else {"distributions": "Distributions"}
    titles |= {"columns": "Columns"} if decisions else {}
    titles |= {name: f"{SET_NAMES[name]} file" for name in sources}
    # A file that fails is shown at once, whichever was open before.
    about = About((first, sources[first].digest)) if has_failed else None
    name = segments("Show", screen.state.choice("failed" if has_failed else "file", titles, first, about), titles)
    if name == "distributions":
        show_distributions(screen)
        return
    if name not in sources:
        assert decisions
        table(column_records(decisions), 25)
        return
    file = decisions.file(name) if decisions else None
    usual = screen.forms[0].missing
    found = file.table.form if file else None
    choose_form(screen.state, name, sources[name], found, MISSING_WORDS if usual is None else usual)
    if file is None:
        show_first_lines(sources[name], screen.forms[SETS.index(name)])
        return
    part = f", the first {PREVIEW_ROWS} shown" if len(file.table) > PREVIEW_ROWS else ""
    text.aside(f"{file.table.name}: {counted(len(file.table), 'row')}{part}.")
    users_table(file.table.cells.slice(0, PREVIEW_ROWS), 8)


def data_outcome(dataset: Dataset) -> str:
    schema = dataset.schema
    target = shortened(schema.target, among=schema.names)
    return (
        f"{counted(len(dataset.train), 'training row')} with {counted(len(schema.attributes), 'attribute')} predict "
        f"{target}, which has {counted(len(schema.classes), 'class', 'classes')}."
    )


def choose_columns(reading: Field[ReadOptions], names: tuple[str, ...], decisions: Decisions | None) -> None:
    """Without `decisions` the reading failed, and only the user's own choices can be shown."""
    roles = {column.name: column.role for column in decisions.columns} if decisions else {}
    target = next((name for name in roles if roles[name] == "target"), reading.value.target)
    left_out = {name for name in roles if roles[name] == "left out"} if decisions else set(reading.value.ignore)
    usable = [name for name in names if name != target]

    def leave_out(wanted: list[str]) -> None:
        added = set(wanted) - left_out
        removed = left_out - set(wanted) - {target}
        changed = reading.value.with_choice("ignore", {*reading.value.ignore, *added})
        reading.set(changed.with_choice("keep", {*changed.keep, *removed}))

    left, right = st.columns(2)
    with left:
        field = Field("target", lambda: target, lambda name: reading.set(replace(reading.value, target=name)))
        look = {"placeholder": "The last, or choose one", "help": "The column that the tree predicts."}
        menu("Target", field, {name: name for name in names}, **look)
    with right:
        shown = [name for name in usable if name in left_out]
        meaning = "Remove a column from this list to put it back."
        _some("Left out", Field("left-out", lambda: shown, leave_out), usable, meaning)
    for column, kind, among in zip(st.columns(2), KINDS, (names, usable), strict=True):
        with column:
            _some(KINDS[kind], _of_kind(reading, kind, among), among, "Overrule the kind that the Columns tab shows.")


def _of_kind(reading: Field[ReadOptions], kind: str, among: Sequence[str]) -> Field[list[str]]:
    def get() -> list[str]:
        chosen = set(getattr(reading.value, kind))
        return [name for name in among if name in chosen]

    return Field(kind, get, lambda wanted: reading.set(reading.value.with_choice(kind, wanted)))


def _some(label: str, field: Field[list[str]], among: Sequence[str], meaning: str) -> None:
    several(st.multiselect, label, field, among, placeholder="None", select_all=False, wrap=True, help=meaning)


def column_records(decisions: Decisions) -> list[TableRow]:
    return [
        {
            "Column": column.name,
            "Use": column.role,
            "Kind": column.kind,
            "Categories": column.distinct,
            "Missing": column.missing,
            "Note": column.reason
            or "; ".join(f"{' and '.join(ways)} are read as {value}" for value, ways in column.merged[:5]),
        }
        for column in decisions.columns
    ]


def class_records(dataset: Dataset) -> Records:
    for name, rows in dataset.sets.items():
        for label, count in enumerate(np.bincount(rows.labels[rows.labels >= 0]).tolist()):
            yield {"set": name, "class": dataset.classes[label], "rows": count}


def class_balance(dataset: Dataset, height: int) -> go.Figure:
    sets = {name: rows for name, rows in dataset.sets.items() if rows.labelled}
    counts = np.array(
        [np.bincount(rows.labels[rows.labels >= 0], minlength=len(dataset.classes)) for rows in sets.values()]
    )
    shares = counts / counts.sum(axis=1, keepdims=True)
    traces = [
        class_trace(
            dataset.classes,
            label,
            type="bar",
            orientation="h",
            x=shares[:, label].tolist(),
            y=list(range(len(sets))),
            text=[
                f"{count:,} ({percent(share, 0)})"
                for count, share in zip(counts[:, label], shares[:, label], strict=True)
            ],
            textposition="inside",
            insidetextanchor="middle",
            textangle=0,
            textfont={"size": 13, "color": "#10121a"},
            hovertemplate="%{text}",
            marker={"color": class_colour(label)},
        )
        for label in range(len(dataset.classes))
    ]
    names = [f"<b>{SET_NAMES[name]}</b>, {counted(rows.labelled, 'row')}" for name, rows in sets.items()]
    target = literal(dataset.schema.target, among=dataset.schema.names)
    across = percent_axis(f"Share of rows, by {target}", range=[0, 1])
    return figure(
        traces,
        height,
        across,
        named_rows(names),
        barmode="stack",
        bargap=0.12,
        uniformtext={"minsize": 11, "mode": "hide"},
    )
