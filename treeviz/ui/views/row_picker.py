"""Choosing a row: one from a set, or a typed one."""

from collections.abc import Iterable
from functools import partial
from typing import Any

import streamlit as st

from treeviz.analysis.explain import FILTERS, filtered_rows
from treeviz.data.dataset import Rows, Schema
from treeviz.experiment import Result
from treeviz.learn.conditions import number_text
from treeviz.ui import text
from treeviz.ui.lab import Lab
from treeviz.ui.widgets import bound, choose_set, kept_while
from treeviz.words import SET_NAMES

MOST_FIELDS = 30


def pick_from_set(lab: Lab, result: Result) -> tuple[str, Rows] | None:
    """A row, and what to call it. None if the filter leaves none."""
    name = choose_set(lab, "row.set", labelled=False)
    left, right = st.columns([5, 4])
    wanted = left.selectbox("Show", FILTERS, key="row.filter", filter_mode=None, persist_state="session")
    indices = filtered_rows(result, name, wanted)
    if not len(indices):
        return None
    place = kept_while("row.place", (lab.dataset.key, name, wanted), number=1)
    number = min(place["number"], len(indices))
    with right:
        bound(
            st.number_input,
            f"Row, of {len(indices):,}",
            "row.number",
            number,
            lambda n: place.update(number=n),
            min_value=1,
            max_value=len(indices),
        )
    row = lab.dataset.sets[name].take(indices[number - 1 : number])
    assert row.positions is not None
    return (
        f"{SET_NAMES[name]} row {row.positions[0] + 1:,}"
        if name in lab.dataset.files
        else f"Held-out row {row.positions[0] + 1:,}",
        row,
    )


def values_of(schema: Schema, row: Rows) -> dict[str, str | float | None]:
    return {attribute.name: row.value(schema, 0, index) for index, attribute in enumerate(schema.attributes)}


def cell_text(value: str | float | None) -> str:
    return "missing" if value is None else value if isinstance(value, str) else number_text(value)


def edit_values(schema: Schema, values: dict[str, Any], shown: Iterable[int]) -> None:
    """A field for each attribute in `shown`. An empty one is missing, and a category may be a new one."""
    fields = st.columns(2)
    for place, index in enumerate(shown):
        attribute = schema.attributes[index]
        value, store = values.get(attribute.name), partial(values.__setitem__, attribute.name)
        label, key = text.as_label(attribute.name), f"typed.{attribute.kind}.{index}"
        with fields[place % 2]:
            if attribute.kind == "numeric":
                bound(
                    st.text_input, label, key, "" if value is None else cell_text(value), store, placeholder="missing"
                )
            else:
                options = list(dict.fromkeys([*attribute.values, *filter(None, [value])]))
                bound(
                    st.selectbox,
                    label,
                    key,
                    value,
                    store,
                    options=options,
                    index=None,
                    placeholder="missing",
                    accept_new_options=True,
                )
