"""The controls for how a file is written, wherever a page takes a table."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from io import BytesIO
from itertools import islice
from typing import Any

import streamlit as st

from treeviz.data.files.text import to_utf8
from treeviz.data.files.workbook import first_rows, is_workbook
from treeviz.data.options import Form
from treeviz.data.problems import DataError
from treeviz.data.source import Source
from treeviz.data.spelling import MISSING_WORDS
from treeviz.ui import text
from treeviz.ui.cache import SHARED
from treeviz.ui.overrides import MOST_MISSING_WORDS, form_choices, form_field
from treeviz.ui.state import Field, State
from treeviz.ui.widgets import menu, several
from treeviz.words import one_line

FIRST_LINES, LONGEST_LINE = 12, 300
AUTOMATIC = "automatic"
FORM_LABELS = {
    "encoding": "Encoding",
    "separator": "Separator",
    "header": "Header line",
    "decimal": "Decimal mark",
    "skip": "Lines above",
    "sheet": "Sheet",
    "dates": "Dates",
    "missing": "Missing cells",
}


def choose_form(state: State, name: str, source: Source, found: Form | None, usual: Sequence[str]) -> None:
    """A picker for each part of a file's form. `found` is None if it could not be read.

    `usual` are the texts that mark a missing cell in the training file.
    """
    form = form_field(state, name, source)
    choices = form_choices(source)
    dates = choices.pop("dates")
    for column, (part, values) in zip(st.columns(max(len(choices), 4), gap="xsmall"), choices.items(), strict=False):
        with column:
            _choose_part(form, part, values, getattr(found, part, None))
    left, right = st.columns([3, 1], gap="xsmall")
    with left:
        _choose_missing(form, usual if found is None or found.missing is None else found.missing)
    if found is None or found.dates:
        with right:
            _choose_part(form, "dates", dates, found and found.dates)


def _choose_missing(form: Field[Form], found: Sequence[str]) -> None:
    def get() -> list[str]:
        return list(found if form.value.missing is None else form.value.missing)

    field = Field(f"{form.name}.missing", get, lambda words: form.set(replace(form.value, missing=tuple(words))))
    several(
        st.multiselect,
        FORM_LABELS["missing"],
        field,
        list(dict.fromkeys([*MISSING_WORDS, *get()])),
        accept_new_options=True,
        max_selections=MOST_MISSING_WORDS,
        select_all=False,
        placeholder="Only empty cells",
        help="These texts mark a missing cell, as an empty one does. Remove one that is a value, or type another.",
    )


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


def show_first_lines(source: Source, form: Form) -> None:
    """Of a file that is no table as it was read, so that the user can see what to choose."""
    if is_workbook(source):
        rows = SHARED.get(("first rows", source.digest, form.sheet), lambda: first_rows(source, form, FIRST_LINES))
        lines = [" | ".join(row).rstrip("| ") for row in rows]
    else:
        lines = SHARED.get(("first lines", source.digest, form.encoding), lambda: _first_lines(source, form.encoding))
    if any(lines):
        text.aside(f"{source.name} starts like this:")
        shown = (one_line(line[:LONGEST_LINE].replace("\t", " ⇥ ")) for line in lines)
        st.code("\n".join(f"{number:>2}  {line}" for number, line in enumerate(shown, 1)), language=None)


def _first_lines(source: Source, encoding: str | None) -> list[str]:
    for attempt in (encoding, None):  # the chosen encoding may be the fault
        with suppress(DataError):
            lines = islice(BytesIO(to_utf8(source, attempt)[0]), FIRST_LINES)
            return [line[: 4 * LONGEST_LINE].decode(errors="ignore").removesuffix("\n") for line in lines]
    return []
