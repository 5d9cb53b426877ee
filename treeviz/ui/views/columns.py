"""The Data page's choices about columns."""

from collections.abc import Sequence
from dataclasses import replace

import streamlit as st

from treeviz.data.decisions import Decisions
from treeviz.data.reading import Reading
from treeviz.ui.controls import menu, several
from treeviz.ui.state import Field

KINDS = {"categorical": "Read as categories", "numeric": "Read as numbers"}


def choose_columns(reading: Field[Reading], names: tuple[str, ...], decisions: Decisions | None) -> None:
    """Without `decisions` the reading failed, and only the user's own choices can be shown."""
    roles = {column.name: column.role for column in decisions.columns} if decisions else {}
    target = next((name for name in roles if roles[name] == "target"), reading.value.target)
    left_out = {name for name in roles if roles[name] == "left out"} if decisions else set(reading.value.ignore)
    usable = [name for name in names if name != target]

    def leave_out(wanted: list[str]) -> None:
        added, removed = set(wanted) - left_out, left_out - set(wanted) - {target}
        changed = reading.value.with_choice("ignore", {*reading.value.ignore, *added})
        reading.set(changed.with_choice("keep", {*changed.keep, *removed}))

    left, right = st.columns(2)
    with left:
        field = Field("target", lambda: target, lambda name: reading.set(replace(reading.value, target=name)))
        look = {"placeholder": "Choose the class column", "help": "The column that the tree predicts."}
        menu("Target", field, {name: name for name in names}, **look)
    with right:
        shown = [name for name in usable if name in left_out]
        meaning = "Remove a column from this list to put it back."
        _some("Left out", Field("left-out", lambda: shown, leave_out), usable, meaning)
    for column, kind, among in zip(st.columns(2), KINDS, (names, usable), strict=True):
        with column:
            _some(KINDS[kind], _of_kind(reading, kind, among), among, "Overrule the kind that the Columns tab shows.")


def _of_kind(reading: Field[Reading], kind: str, among: Sequence[str]) -> Field[list[str]]:
    def get() -> list[str]:
        chosen = set(getattr(reading.value, kind))
        return [name for name in among if name in chosen]

    return Field(kind, get, lambda wanted: reading.set(reading.value.with_choice(kind, wanted)))


def _some(label: str, field: Field[list[str]], among: Sequence[str], meaning: str) -> None:
    several(st.multiselect, label, field, among, placeholder="None", select_all=False, wrap=True, help=meaning)
