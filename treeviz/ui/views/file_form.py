"""The Data page's choices about how one file is written."""

from dataclasses import replace
from typing import Any

import streamlit as st

from treeviz.data.decisions import FileDecision
from treeviz.data.reading import ENCODINGS, SEPARATORS, Form
from treeviz.data.source import Source
from treeviz.ui.state import State
from treeviz.ui.widgets import bound

AUTOMATIC = "automatic"
CHOICES: dict[str, tuple[str, dict[Any, str]]] = {
    "encoding": ("Encoding", {name: name for name in ENCODINGS}),
    "separator": ("Separator", {mark: name for name, mark in SEPARATORS.items()}),
    "header": ("Header line", {True: "yes", False: "no"}),
    "decimal": ("Decimal mark", {".": "point", ",": "comma"}),
    "skip": ("Lines above the table", {count: str(count) for count in range(51)}),
}


def choose_form(state: State, name: str, source: Source, decided: FileDecision | None) -> None:
    """Each picker shows what was decided, until the user overrules it."""
    form, digest = state.forms.get(source.digest, Form()), source.digest
    choices = dict(CHOICES)
    if (decided and decided.sheets) or source.name.lower().endswith(".xlsx"):
        sheets = decided.sheets if decided else tuple(map(str, range(1, 11)))
        del choices["encoding"], choices["separator"]
        choices["sheet"] = "Sheet", {sheet: sheet for sheet in sheets}

    for column, (field, (label, names)) in zip(st.columns(len(choices)), choices.items(), strict=True):
        chosen, found = getattr(form, field), decided and getattr(decided.form, field)
        words = {
            AUTOMATIC: "Automatic" if found is None or chosen is not None else f"{names.get(found, found)} (found)"
        } | names

        def store(value: Any, field: str = field) -> None:
            state.forms[digest] = replace(form, **{field: None if value == AUTOMATIC else value})

        with column:
            shown = chosen if chosen in names else AUTOMATIC
            bound(
                st.selectbox,
                label,
                f"form.{name}.{field}.{words[AUTOMATIC]}",
                shown,
                store,
                options=list(words),
                format_func=words.get,
                filter_mode=None,
            )
