"""The Data page's choices about how one file is written."""

from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from treeviz.data.decisions import FileDecision
from treeviz.data.reading import ENCODINGS, SEPARATORS, Form
from treeviz.data.source import Source
from treeviz.data.workbook import is_workbook
from treeviz.ui.controls import menu
from treeviz.ui.state import State

AUTOMATIC = "automatic"
CHOICES: dict[str, tuple[str, dict[Any, str]]] = {
    "encoding": ("Encoding", {name: name for name in ENCODINGS}),
    "separator": ("Separator", {mark: name for name, mark in SEPARATORS.items()}),
    "header": ("Header line", {True: "yes", False: "no"}),
    "decimal": ("Decimal mark", {".": "point", ",": "comma"}),
    "skip": ("Lines above the table", {count: str(count) for count in range(51)}),
}


def choose_form(state: State, name: str, source: Source, decided: FileDecision | None) -> None:
    """Each picker shows what was found, until the user overrules it."""
    form, digest, choices = state.forms.get(source.digest, Form()), source.digest, dict(CHOICES)
    if is_workbook(source):
        sheets = decided.sheets if decided else map(str, range(1, 11))
        del choices["encoding"], choices["separator"]
        choices["sheet"] = "Sheet", {sheet: sheet for sheet in sheets}

    def overrule(field: str, value: Any) -> None:
        state.forms[digest] = replace(form, **{field: None if value == AUTOMATIC else value})

    for column, (field, (label, names)) in zip(st.columns(len(choices)), choices.items(), strict=True):
        chosen = getattr(form, field)
        found = getattr(decided.form, field) if decided and chosen is None else None
        automatic = "Automatic" if found is None else f"{names.get(found, found)} (found)"
        with column:
            key, shown = f"form.{name}.{field}.{automatic}", chosen if chosen in names else AUTOMATIC
            menu(label, key, {AUTOMATIC: automatic} | names, shown, partial(overrule, field))
