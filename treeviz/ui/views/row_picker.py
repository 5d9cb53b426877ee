"""Choosing a row: one from a set, or a typed one."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from functools import partial

import streamlit as st

from treeviz.analysis.explain import FILTERS, Explanation, filtered_rows
from treeviz.data.dataset import Rows, Schema
from treeviz.data.load import row_from_values
from treeviz.errors import TreevizError
from treeviz.learn.conditions import number_text
from treeviz.learn.tree import Tree
from treeviz.ui import text
from treeviz.ui.controls import bound, choose_set
from treeviz.ui.lab import Lab
from treeviz.ui.state import kept_while
from treeviz.words import SET_NAMES

MOST_FIELDS = 30
Values = dict[str, str | float | None]


def pick_from_set(lab: Lab) -> tuple[str, Rows] | None:
    """What to call a row, and the row. None if the filter leaves none."""
    name = choose_set(lab, "row.set", labelled=False)
    left, right = st.columns([5, 4])
    wanted = left.selectbox("Show", FILTERS, key="row.filter", filter_mode=None, persist_state="session")
    indices = filtered_rows(lab.result(), name, wanted)
    if not len(indices):
        return None
    kept = kept_while("row.place", (lab.dataset.key, name, wanted), lambda: {"number": 1})
    number, label = min(kept["number"], len(indices)), f"Which, of {len(indices):,}"
    with right:
        bound(
            st.number_input,
            label,
            "row.number",
            number,
            lambda n: kept.update(number=n),
            min_value=1,
            max_value=len(indices),
        )

    row = lab.dataset.sets[name].take(indices[number - 1 : number])
    assert row.positions is not None
    place, in_file = int(indices[number - 1]) + 1, int(row.positions[0]) + 1
    return f"{SET_NAMES[name]} row {place:,}" + ("" if place == in_file else f" (row {in_file:,} of its file)"), row


@dataclass
class _Typed:
    values: Values
    met: list[int] = field(default_factory=list)
    """The attributes that the row last met on its way down."""


def type_row(tree: Tree, about: Hashable, start: Values) -> tuple[str, Rows] | None:
    """None while a field holds something that cannot be read."""
    schema, typed, row = tree.schema, kept_while("typed", about, lambda: _Typed(start)), None
    try:
        row = row_from_values(schema, typed.values)
        forks = filter(tree.full.is_fork.__getitem__, tree.path(Explanation.of(tree.full, row).node))
        typed.met = list(dict.fromkeys(map(tree.attribute, forks)))
    except TreevizError as error:
        text.problem(str(error))
    # With many attributes, only those that the row meets are worth a field.
    shown = range(len(schema.attributes)) if len(schema.attributes) <= MOST_FIELDS else typed.met
    with st.container(height=300 if len(shown) > 8 else "content", border=False):
        edit_values(schema, typed.values, shown)
    return None if row is None else ("Your row", row)


def values_of(schema: Schema, row: Rows) -> Values:
    return {attribute.name: row.value(schema, 0, index) for index, attribute in enumerate(schema.attributes)}


def cell_text(value: str | float | None) -> str:
    return "missing" if value is None else value if isinstance(value, str) else number_text(value)


def edit_values(schema: Schema, values: Values, shown: Iterable[int]) -> None:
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
                look = {"index": None, "placeholder": "missing", "accept_new_options": True}
                bound(st.selectbox, label, key, value, store, options=options, **look)
