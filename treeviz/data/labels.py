"""The classes of validation and test rows."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from treeviz.data.categories import find_categories
from treeviz.data.column import Column
from treeviz.data.dataset import Schema
from treeviz.data.encoder import Encoder
from treeviz.data.limits import MAX_CLASSES
from treeviz.data.problems import DataError, listed, quoted
from treeviz.data.spelling import Spelling


def read_labels(
    encoder: Encoder, column: Column, schema: Schema, new_classes: tuple[str, ...]
) -> tuple[NDArray[np.int16], tuple[str, ...]]:
    """Each row's label, and `new_classes` with this file's added."""
    name, key = encoder.table.name, Spelling(schema.target_keeps_case, is_class=True).key
    if len(column.spellings) > 100 * MAX_CLASSES:
        raise _too_many(name, column)
    found = find_categories(column, encoder.decimal_of(column), True, schema.target_keeps_case).values
    if found and set(map(key, found)).isdisjoint(map(key, schema.classes)):
        raise DataError(
            f"{name} has no class in common with the training file: its column {quoted(column.name)} holds "
            f"{listed(found)}, but training has {listed(schema.classes)}. "
            "Write the classes the same way in both, or check the target (--target)."
        )
    known = set(map(key, schema.classes + new_classes))
    new_classes += tuple(value for value in found if key(value) not in known)
    if len(schema.classes + new_classes) > MAX_CLASSES:
        raise _too_many(name, column)
    return encoder.codes(column, schema.classes + new_classes, schema.target_keeps_case, is_class=True), new_classes


def _too_many(name: str, column: Column) -> DataError:
    return DataError(
        f"{name}: column {quoted(column.name)} brings the classes to more than {MAX_CLASSES}, which is the limit. "
        "Merge some, or check that the files belong together."
    )
