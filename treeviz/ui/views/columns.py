"""The Data page's choices about columns."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import streamlit as st

from treeviz.data.decisions import Decisions
from treeviz.data.reading import Reading
from treeviz.ui.controls import Store, bound, menu
from treeviz.ui.state import State

KINDS = {"categorical": "Read as categories", "numeric": "Read as numbers"}


def choose_columns(state: State, names: tuple[str, ...], decisions: Decisions | None) -> None:
    """Without `decisions` the reading failed, and only the user's own choices can be shown."""
    reading = decisions.reading if decisions else state.reading.fitted_to(names)
    roles = {column.name: column.role for column in decisions.columns} if decisions else {}
    target = next((name for name in roles if roles[name] == "target"), reading.target)
    left_out = {name for name in roles if roles[name] == "left out"} if decisions else set(reading.ignore)
    usable = [name for name in names if name != target]

    def change(new: Reading) -> None:
        state.readings[state.data] = new

    def aim_at(name: str) -> None:
        change(replace(reading.with_choice(None, {name}), target=name))

    def leave_out(wanted: list[str]) -> None:
        change(reading.with_choice("ignore", set(wanted) - left_out).with_choice("keep", left_out - set(wanted)))

    def read_as(kind: str, wanted: list[str]) -> None:
        change(reading.with_choice(None, getattr(reading, kind)).with_choice(kind, wanted))

    left, right = st.columns(2)
    with left:
        look = {"placeholder": "Choose the class column", "help": "The column that the tree predicts."}
        menu("Target", "target", {name: name for name in names}, target, aim_at, **look)
    with right:
        _some("Left out", "left-out", usable, left_out, leave_out, "Remove a column from this list to put it back.")
    for column, kind, options in zip(st.columns(2), KINDS, (names, usable), strict=True):
        with column:
            meaning = "Overrule the kind that the Columns tab shows."
            _some(KINDS[kind], kind, options, set(getattr(reading, kind)), partial(read_as, kind), meaning)


def _some(label: str, key: str, names: Sequence[str], chosen: set[str], store: Store, meaning: str) -> None:
    look = {"options": names, "placeholder": "None", "select_all": False, "wrap": True, "help": meaning}
    bound(st.multiselect, label, key, [name for name in names if name in chosen], store, **look)
