"""Which of another file's columns and classes are the training file's."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from treeviz.data.columns.categories import find_categories
from treeviz.data.columns.column import Column
from treeviz.data.columns.dates import is_date
from treeviz.data.columns.encoder import Encoder
from treeviz.data.columns.numbers import is_number
from treeviz.data.dataset import Schema
from treeviz.data.files.table import Table
from treeviz.data.problems import MAX_CLASS_SPELLINGS, MAX_CLASSES, SAY_HEADER, SAY_NO_HEADER, DataError
from treeviz.data.spelling import Spelling, fold
from treeviz.errors import Cure
from treeviz.words import counted, quoted, quoted_list


class ColumnMatch(NamedTuple):
    """Columns by 0-based position."""

    attributes: list[int]
    target: int | None


def match_columns(schema: Schema, table: Table) -> ColumnMatch:
    by_name = table.form.header and (schema.has_header or _has_attributes(schema, table))
    names = table.names if by_name else _names_by_position(schema, table)
    places = {fold(name): place for place, name in enumerate(names)}
    if lacking := [attribute.name for attribute in schema.attributes if fold(attribute.name) not in places]:
        raise DataError(
            f"{table.name} lacks {counted(len(lacking), 'column')} of the training file: {quoted_list(lacking)}. "
            f"Its own columns are {quoted_list(table.names)}.",
            Cure("add or rename what it lacks"),
            Cure("leave that out of training", "ignore"),
            SAY_NO_HEADER,
        )
    return ColumnMatch(
        [places[fold(attribute.name)] for attribute in schema.attributes], places.get(fold(schema.target))
    )


def _has_attributes(schema: Schema, table: Table) -> bool:
    return {fold(attribute.name) for attribute in schema.attributes} <= set(map(fold, table.names))


def _names_by_position(schema: Schema, table: Table) -> tuple[str, ...]:
    """The training file's columns, perhaps without the class or those that were left out."""
    attributes = tuple(attribute.name for attribute in schema.attributes)
    columns = schema.columns or schema.names
    orders = [
        columns,
        tuple(name for name in columns if name != schema.target),
        tuple(name for name in columns if name in schema.names),
        attributes,
    ]
    if fitting := [order for order in orders if len(order) == len(table.names)]:
        return max(fitting, key=lambda order: _agreement(schema, table, order))
    raise DataError(
        f"{table.name} has {counted(len(table.names), 'column')}, but the training file has {len(columns)}, and "
        "without a header in both they are matched by position.",
        Cure("give the files the same columns"),
        SAY_HEADER,
    )


def _agreement(schema: Schema, table: Table, order: tuple[str, ...]) -> int:
    """How many of the first cells hold what training had in the column of that name."""
    key = Spelling().key
    cells = dict(zip(order, (column.to_pylist() for column in table.cells.slice(0, 20).columns), strict=True))
    total = 0
    for attribute in schema.attributes:
        known = set(map(key, attribute.values))
        fits = is_date if attribute.is_date else is_number
        texts = map(str, cells[attribute.name])
        total += sum(fits(text) if attribute.kind == "numeric" else key(text) in known for text in texts)
    return total


def read_labels(
    encoder: Encoder, column: Column, schema: Schema, new_classes: tuple[str, ...]
) -> tuple[NDArray[np.int16], tuple[str, ...]]:
    """Each row's label, and `new_classes` with this file's added."""
    name = encoder.table.name
    key = Spelling(schema.target_keeps_case, is_class=True, missing=()).key
    if len(column.spellings) > MAX_CLASS_SPELLINGS:
        raise _too_many_classes(name, column)
    found = find_categories(column, encoder.decimal_of(column), True, schema.target_keeps_case).values
    if found and set(map(key, found)).isdisjoint(map(key, schema.classes)):
        raise DataError(
            f"{name} has no class in common with the training file: its column {quoted(column.name)} holds "
            f"{quoted_list(found)}, but training has {quoted_list(schema.classes)}.",
            Cure("write the classes the same way in both"),
            Cure("check the target", "target"),
        )
    known = set(map(key, schema.classes + new_classes))
    new_classes += tuple(value for value in found if key(value) not in known)
    if len(schema.classes + new_classes) > MAX_CLASSES:
        raise _too_many_classes(name, column)
    return encoder.codes(column, schema.classes + new_classes, schema.target_keeps_case, is_class=True), new_classes


def _too_many_classes(name: str, column: Column) -> DataError:
    return DataError(
        f"{name}: column {quoted(column.name)} brings the classes to more than {MAX_CLASSES}, which is the limit.",
        Cure("merge some"),
        Cure("check that the files belong together"),
    )
