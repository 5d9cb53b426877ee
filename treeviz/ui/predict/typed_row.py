"""A row that the user types, which no setting disturbs."""

import json
from collections.abc import Iterable
from dataclasses import dataclass

import streamlit as st

from treeviz.analysis.predictions import Explanation, as_cell
from treeviz.data.dataset import Rows, Schema
from treeviz.data.load import row_from_values
from treeviz.errors import TreevizError
from treeviz.learn.split import notation
from treeviz.learn.tree import Tree
from treeviz.ui import text
from treeviz.ui.screen import Screen
from treeviz.ui.state import About, Field
from treeviz.ui.widgets import entry, menu
from treeviz.words import shortened

MOST_FIELDS = 30
LONGEST_CELL = 500
Values = dict[str, str | float | None]


@dataclass(frozen=True)
class TypedRow:
    """A row that starts with some values, and what the user has typed over them."""

    schema: Schema
    start: Values
    edits: Field[dict[str, str]]
    is_lost: bool
    """Whether the link tells of edits that are not here."""

    @classmethod
    def of(cls, screen: Screen, name: str, saved: Tree | None, start: Values | None = None) -> "TypedRow":
        """The edits belong to the saved tree or to the table, so no setting disturbs them."""
        is_private = saved is not None or screen.state.uses_uploads
        about = About(saved.digest if saved else screen.table, is_work=True, is_private=is_private)
        edits = screen.state.field(name, dict[str, str](), _read_edits, _write_edits, about)
        is_lost = not edits.value and name in screen.state.lost
        if saved:
            return cls(saved.schema, start or {}, edits, is_lost)
        return cls(screen.dataset.schema, values_of(screen.whole.schema, screen.typical_row), edits, is_lost)

    @property
    def values(self) -> Values:
        given = self.start | self.edits.value
        return {attribute.name: given.get(attribute.name) for attribute in self.schema.attributes}

    def show_fields(self, shown: Iterable[int]) -> None:
        """A field for each attribute in `shown`. A value may be missing, and a category may be a new one."""
        with st.container():  # with or without the notice, so that the fields keep their place
            if self.is_lost:
                text.notice("The values that were typed are not here: a link does not carry them. Type them again.")
        columns = st.columns(2)
        values = self.values
        for place, index in enumerate(shown):
            with columns[place % 2]:
                self._show_field(index, values[self.schema.attributes[index].name])

    def _show_field(self, index: int, value: str | float | None) -> None:
        attribute, edits = self.schema.attributes[index], self.edits

        def store(typed: str | None) -> None:
            edits.set(edits.value | {attribute.name: (typed or "")[:LONGEST_CELL]})

        label = text.as_label(shortened(attribute.name, 60, self.schema.names))
        key = f"{edits.name}.{attribute.kind}.{index}"
        cell = as_cell(value)
        if attribute.kind == "numeric":
            entry(st.text_input, label, Field(key, lambda: cell, store), placeholder="missing")
        else:
            names = {name: notation().value(attribute.name, name) for name in (*attribute.values, cell)} | {
                "": "(missing)"
            }
            menu(label, Field(key, lambda: cell, store), names, accept_new_options=True, filter_mode="fuzzy")


def _write_edits(edits: dict[str, str]) -> list[str]:
    return [json.dumps(edits, separators=(",", ":"))]


def _read_edits(words: list[str]) -> dict[str, str]:
    try:
        return {name: cell for name, cell in json.loads(words[-1]).items() if isinstance(cell, str)}
    except (AttributeError, RecursionError):
        raise ValueError from None


def type_row(tree: Tree, typed: TypedRow) -> tuple[str, Rows] | None:
    """None while a field holds something that cannot be read."""
    row = None
    problem = st.empty()
    try:
        _, row, notices = row_from_values(tree.schema, typed.values)
        if notices:
            with problem:
                text.notice(*(notice.cause for notice in notices))
    except TreevizError as error:
        with problem:
            text.problem(error.message.worded(text.with_no_control))
    shown = _worth_a_field(tree, row, typed)
    with st.container(height=300 if len(shown) > 8 else "content", border=False):
        typed.show_fields(shown)
    return None if row is None else ("Your row", row)


def _worth_a_field(tree: Tree, row: Rows | None, typed: TypedRow) -> list[int]:
    """With many attributes, only those that the row meets on its way down, and those that were typed."""
    attributes = tree.schema.attributes
    if len(attributes) <= MOST_FIELDS:
        return list(range(len(attributes)))
    way = [] if row is None else tree.path(Explanation.of(tree.full, row).node)
    met = [tree.attribute(node) for node in way if tree.full.is_fork[node]]
    edits = typed.edits.value
    return list(dict.fromkeys([*met, *(index for index, each in enumerate(attributes) if each.name in edits)]))


def values_of(schema: Schema, row: Rows) -> Values:
    return {attribute.name: row.value(schema, 0, index) for index, attribute in enumerate(schema.attributes)}


def cell_text(schema: Schema, index: int, values: Values) -> str:
    """Such as `island = Dream`."""
    attribute = schema.attributes[index]
    cell = notation().value(attribute.name, as_cell(values[attribute.name])) or "missing"
    return f"{shortened(attribute.name, among=schema.names)} = {shortened(cell, among=attribute.values)}"
