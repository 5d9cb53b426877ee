"""Files or DataFrames, to a Dataset: the one reader behind every front end."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa

from treeviz import progress
from treeviz.data.arrow import from_texts
from treeviz.data.columns.encoder import Encoder, TypedRowEncoder
from treeviz.data.columns.matching import Match, match_columns, read_labels
from treeviz.data.columns.notices import find_notices
from treeviz.data.columns.training import read_training
from treeviz.data.dataset import MISSING, SETS, Dataset, Decisions, FileDecision, Rows, Schema
from treeviz.data.files import read_table
from treeviz.data.files.layout import Known
from treeviz.data.files.table import Table
from treeviz.data.options import Form, ReadOptions
from treeviz.data.problems import USE_FEWER_ROWS, DataError, quoted, quoted_list
from treeviz.data.source import Source
from treeviz.data.spelling import fold
from treeviz.errors import Cure

if TYPE_CHECKING:
    import pandas as pd

_DECIDE_FORM, _DECIDE_ALL = Form(), ReadOptions()


def load(
    train: Source | pd.DataFrame,
    validation: Source | pd.DataFrame | None = None,
    test: Source | pd.DataFrame | None = None,
    reading: ReadOptions = _DECIDE_ALL,
) -> Dataset:
    """Reads up to three tables. Kinds and categories come from the first alone, and nothing is held out."""
    files = 1 + (validation is not None) + (test is not None)
    with progress.part(0, of=files):
        dataset = _load_training(train, reading)
    for name, source, form in zip(SETS[1:], (validation, test), reading.forms[1:], strict=True):
        if source is not None:
            with _blaming(name, dataset.schema.columns), progress.part(len(dataset.files), of=files):
                dataset = with_set(dataset, name, source, form)
    assert dataset.decisions is not None
    return replace(dataset, notices=(*find_notices(dataset, dataset.decisions), *dataset.notices))


def load_rows(schema: Schema, source: Source | pd.DataFrame, form: Form = _DECIDE_FORM) -> tuple[Table, Rows]:
    """Every row of a table, in order, to be predicted. A class that the schema lacks counts as missing."""
    with _blaming("test", schema.columns):
        table, match, encoder = _open_beside(schema, source, form, "The DataFrame")
        labels = np.full(len(table), MISSING, np.int16)
        if match.target is not None:
            codes = encoder.codes(encoder.columns[match.target], schema.classes, schema.target_keeps_case, True)
            labels = np.maximum(codes, labels)
        with progress.part(2, of=3):
            return table.with_decimal(encoder.decimal), encoder.rows(schema, match.attributes, labels)


def row_from_values(schema: Schema, values: Mapping[str, str | float | None]) -> Rows:
    """One typed row. An attribute that is not given is missing."""
    names = [attribute.name for attribute in schema.attributes]
    known = set(map(fold, (*names, *schema.columns, schema.target)))
    if unknown := [name for name in values if fold(name) not in known]:
        cure = Cure(f"choose from {quoted_list(names, 12)}")
        raise DataError(f"There is no attribute {quoted_list(unknown)}.", cure, set="test")
    given = {fold(name): value for name, value in values.items()}
    cells = pa.Table.from_arrays([_cell(given.get(fold(name))) for name in names], names)
    encoder = TypedRowEncoder(Table("Your row", cells, Form(), place=lambda row: ""), schema.decimal)
    with _blaming("test", schema.columns):
        return encoder.rows(schema, range(len(names)), np.full(1, MISSING, np.int16))


def _cell(value: str | float | None) -> pa.Array:
    if isinstance(value, float):
        return pa.Array.from_buffers(pa.float64(), 1, [None, pa.py_buffer(np.array([value]))])
    return from_texts(["" if value is None else str(value)])


def _load_training(source: Source | pd.DataFrame, reading: ReadOptions) -> Dataset:
    with _blaming("train"), progress.span(0, 0.3):
        table = read_table(source, reading.forms[0], Known(), "The training DataFrame")
    with _blaming("train", table.names), progress.span(0.3, 1):
        training = read_training(table, reading)
    file = FileDecision("train", table.with_decimal(training.schema.decimal), len(table) - len(training.rows))
    nothing = training.rows.take(np.arange(0)).read_only()
    return Dataset(
        training.schema,
        training.rows,
        nothing,
        nothing,
        left_out=tuple(column.name for column in training.columns if column.role == "left out"),
        notices=training.notices,
        decisions=Decisions((file,), training.columns, reading),
    )


def with_set(dataset: Dataset, name: str, source: Source | pd.DataFrame, form: Form) -> Dataset:
    """The dataset with a table as its validation or test rows."""
    schema, new_classes, decisions = dataset.schema, dataset.new_classes, dataset.decisions
    table, match, encoder = _open_beside(schema, source, form, f"The {name} DataFrame")
    labels = np.full(len(table), MISSING, np.int16)
    if match.target is not None:
        labels, new_classes = read_labels(encoder, encoder.columns[match.target], schema, new_classes)
    with progress.part(2, of=3):
        rows = encoder.rows(schema, match.attributes, labels)
    if name == "validation" and not rows.labelled:
        raise DataError(
            f"{table.name} has no classes in a column {quoted(schema.target)}, and pruning needs them.",
            Cure("add them"),
            Cure("use it as the test file"),
        )
    assert decisions is not None
    file = FileDecision(name, table.with_decimal(encoder.decimal), len(rows) - rows.labelled)
    return replace(
        dataset,
        validation=rows if name == "validation" else dataset.validation,
        test=rows if name == "test" else dataset.test,
        new_classes=new_classes,
        notices=(*dataset.notices, *sorted(encoder.notices)),
        files=tuple(each for each in SETS if each in (*dataset.files, name)),
        decisions=replace(decisions, files=(*(each for each in decisions.files if each.set != name), file)),
    )


def _open_beside(schema: Schema, source: Source | pd.DataFrame, form: Form, name: str) -> tuple[Table, Match, Encoder]:
    """A table with the training file's columns, ready to be encoded. That is two thirds of reading it."""
    with progress.part(0, of=3):
        table = read_table(source, form, Known.of(schema), name)
    with progress.part(1, of=3):
        return table, match_columns(schema, table), Encoder(table, schema.decimal)


@contextmanager
def _blaming(name: str, columns: tuple[str, ...] = ()) -> Iterator[None]:
    """Tells an error which set it is about."""
    try:
        yield
    except DataError as error:
        error.set, error.columns = name, columns
        raise
    except MemoryError:
        cause = "There is not enough memory to read this table."
        raise DataError(cause, USE_FEWER_ROWS, set=name, columns=columns) from None
