"""The Data page's choices about how one file is written."""

from dataclasses import replace
from typing import Any

import streamlit as st

from treeviz.data.decisions import FileDecision
from treeviz.data.reading import Form
from treeviz.data.source import Source
from treeviz.ui.controls import menu
from treeviz.ui.overrides import form_choices, form_field
from treeviz.ui.state import Field, State

AUTOMATIC = "automatic"
LABELS = {
    "encoding": "Encoding",
    "separator": "Separator",
    "header": "Header line",
    "decimal": "Decimal mark",
    "skip": "Lines above the table",
    "sheet": "Sheet",
}


def choose_form(state: State, name: str, source: Source, decided: FileDecision | None) -> None:
    form, choices = form_field(state, name, source), form_choices(source)
    for column, (part, values) in zip(st.columns(len(choices)), choices.items(), strict=True):
        with column:
            _choose_part(form, part, values, getattr(decided.form, part) if decided else None)


def _choose_part(form: Field[Form], part: str, values: dict[str, Any], found: Any) -> None:
    """The picker shows what was found, until the user overrules it."""
    words = {value: word for word, value in values.items()}
    names = {word: value if part == "sheet" else word for word, value in values.items()}

    def get() -> str:
        return words.get(getattr(form.value, part), AUTOMATIC)

    def overrule(word: str) -> None:
        form.set(replace(form.value, **{part: values.get(word)}))

    is_found = found is not None and get() == AUTOMATIC
    automatic = f"{names[words[found]] if found in words else found} (found)" if is_found else "Automatic"
    menu(LABELS[part], Field(f"{form.name}.{part}", get, overrule), {AUTOMATIC: automatic} | names)
