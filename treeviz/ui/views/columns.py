"""The Data page's choices about columns."""

from dataclasses import replace

import streamlit as st

from treeviz.data.decisions import Decisions
from treeviz.data.reading import Reading
from treeviz.ui.state import State
from treeviz.ui.widgets import bound


def choose_columns(state: State, names: tuple[str, ...], decisions: Decisions | None) -> None:
    """Without `decisions` the reading failed, and only the user's own choices can be shown."""
    reading = decisions.reading if decisions else state.reading.fitted_to(names)
    columns = decisions.columns if decisions else ()
    target = next((column.name for column in columns if column.role == "target"), reading.target)
    left_out = [column.name for column in columns if column.role == "left out"] if decisions else list(reading.ignore)
    usable = [name for name in names if name != target]

    def change(new: Reading) -> None:
        state.readings[state.data] = new

    def leave_out(wanted: list[str]) -> None:
        change(
            reading.with_choice("ignore", set(wanted) - set(left_out)).with_choice("keep", set(left_out) - set(wanted))
        )

    left, right = st.columns(2)
    with left:
        bound(
            st.selectbox,
            "Target",
            "target",
            target,
            lambda name: change(replace(reading.with_choice(None, {name}), target=name)),
            options=names,
            placeholder="Choose the class column",
            help="The column that the tree predicts.",
        )
    with right:
        bound(
            st.multiselect,
            "Left out",
            "left-out",
            left_out,
            leave_out,
            options=usable,
            placeholder="None",
            select_all=False,
            wrap=True,
            help="Remove a column from this list to put it back.",
        )

    for column, kind, label in ((left, "categorical", "Read as categories"), (right, "numeric", "Read as numbers")):
        chosen = [name for name in names if name in getattr(reading, kind)]

        def store(wanted: list[str], kind: str = kind) -> None:
            change(replace(reading, **{kind: ()}).with_choice(kind, set(wanted)))  # type: ignore[arg-type]

        with column:
            options = names if kind == "categorical" else usable
            bound(
                st.multiselect,
                label,
                kind,
                chosen,
                store,
                options=options,
                placeholder="As decided below",
                select_all=False,
                wrap=True,
                help="Overrule a column's kind.",
            )
