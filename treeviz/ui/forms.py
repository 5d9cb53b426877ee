"""The controls for how a file is written, wherever a page takes a table."""

from dataclasses import replace
from typing import Any

import streamlit as st

from treeviz.data.options import Form
from treeviz.data.source import Source
from treeviz.ui.overrides import form_choices, form_field
from treeviz.ui.state import Field, State
from treeviz.ui.widgets import menu

AUTOMATIC = "automatic"
FORM_LABELS = {
    "encoding": "Encoding",
    "separator": "Separator",
    "header": "Header line",
    "decimal": "Decimal mark",
    "skip": "Lines above the table",
    "sheet": "Sheet",
}


def choose_form(state: State, name: str, source: Source, found: Form | None) -> None:
    """A picker for each part of a file's form. `found` is None if it could not be read."""
    form = form_field(state, name, source)
    choices = form_choices(source)
    for column, (part, values) in zip(st.columns(len(choices), gap="xsmall"), choices.items(), strict=True):
        with column:
            _choose_part(form, part, values, getattr(found, part, None))


def _choose_part(form: Field[Form], part: str, values: dict[str, Any], found: Any) -> None:
    """The picker shows what was found, until the user overrules it."""
    words = {value: word for word, value in values.items()}
    names = {word: value if part == "sheet" else word for word, value in values.items()}

    def get() -> str:
        return words.get(getattr(form.value, part), AUTOMATIC)

    def overrule(word: str) -> None:
        form.set(replace(form.value, **{part: values.get(word)}))

    automatic = "Automatic"
    if found is not None and get() == AUTOMATIC:
        automatic = f"{names[words[found]] if found in words else found} (found)"
    menu(FORM_LABELS[part], Field(f"{form.name}.{part}", get, overrule), {AUTOMATIC: automatic} | names)
