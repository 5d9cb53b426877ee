"""Files or DataFrames, to a Dataset: the one reader behind every front end."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa

from treeviz import progress
from treeviz.data.columns.encoder import Encoder, TypedRowEncoder
from treeviz.data.columns.matching import ColumnMatch, match_columns, read_labels
from treeviz.data.columns.training import read_training
from treeviz.data.dataset import MISSING, SETS, UNSEEN, Dataset, Decisions, FileDecision, Rows, Schema
from treeviz.data.files import read_table
from treeviz.data.files.header import Expected
from treeviz.data.files.table import Table
from treeviz.data.notices import about_dataset, about_rows
from treeviz.data.options import Form, ReadOptions
from treeviz.data.problems import USE_FEWER_ROWS, DataError
from treeviz.data.source import Source
from treeviz.data.spelling import fold
from treeviz.errors import Cure, Message
from treeviz.words import quoted, quoted_list

Given = Source | pd.DataFrame

_DETECT_FORM = Form()
_DETECT_ALL = ReadOptions()


class RowsToPredict(NamedTuple):
    table: Table
    rows: Rows
    notices: tuple[Message, ...]


def load(
    train: Given, validation: Given | None = None, test: Given | None = None, reading: ReadOptions = _DETECT_ALL
) -> Dataset:
    """Reads up to three tables. Kinds and categories come from the first alone, and nothing is held out."""
    given = zip(SETS[1:], (validation, test), reading.forms[1:], strict=True)
    others = {name: (source, form) for name, source, form in given if source is not None}
    with progress.part(0, of=1 + len(others)):
        dataset = _load_training(train, reading, list(others.values()))
    for name, (source, form) in others.items():
        with (
            _errors_about(name, dataset.schema.columns, dataset.decisions),
            progress.part(len(dataset.files), of=1 + len(others)),
        ):
            dataset = with_set(dataset, name, source, form)
    return replace(dataset, notices=(*about_dataset(dataset), *dataset.notices))


def load_rows(schema: Schema, source: Given, form: Form = _DETECT_FORM) -> RowsToPredict:
    """Every row of a table, in order, to be predicted. A class that the schema lacks counts as missing."""
    with _errors_about("test", schema.columns):
        match, encoder = _read_and_match(schema, source, form, "The DataFrame")
        labels = np.full(len(encoder.table), MISSING, np.int16)
        if match.target is not None:
            codes = encoder.codes(
                encoder.columns[match.target], schema.classes, schema.target_keeps_case, is_class=True
            )
            labels = np.where(codes == UNSEEN, labels, codes)
        with progress.part(2, of=3):
            rows = encoder.rows(schema, match.attributes, labels)
    return RowsToPredict(encoder.decided, rows, tuple(about_rows(encoder, schema, rows)))


def row_from_values(schema: Schema, values: Mapping[str, str | float | None]) -> RowsToPredict:
    """One typed row. An attribute that is not given is missing."""
    names = [attribute.name for attribute in schema.attributes]
    known = set(map(fold, (*schema.names, *schema.columns)))
    with _errors_about("test", schema.columns):
        if unknown := [name for name in values if fold(name) not in known]:
            cure = Cure(f"choose from {quoted_list(names, 12)}")
            raise DataError(f"There is no attribute {quoted_list(unknown)}.", cure)
        given = {fold(name): value for name, value in values.items() if value is not None}
        cells = pa.table([[_cell(given.get(fold(name), ""))] for name in names], names)
        table = Table("Your row", cells, (), Form(header=True, missing=schema.missing), place=lambda row: "")
        encoder = TypedRowEncoder(table, schema)
        rows = encoder.rows(schema, range(len(names)), np.full(1, MISSING, np.int16))
    return RowsToPredict(table, rows, tuple(encoder.notices))


def _cell(value: object) -> str | float:
    return value if isinstance(value, float) else str(value).encode(errors="replace").decode()


def _load_training(source: Given, reading: ReadOptions, others: list[tuple[Given, Form]]) -> Dataset:
    with _errors_about("train"), progress.span(0, 0.3):
        table = read_table(source, reading.forms[0], Expected(), "The training DataFrame")
    with _errors_about("train", table.names), progress.span(0.3, 1):
        try:
            return read_training(table, reading)
        except DataError as error:
            if not any(cure.option == "dates" for cure in error.message.cures) or not (order := _date_order(others)):
                raise
            return read_training(table.with_form(dates=order), reading)


def _date_order(files: list[tuple[Given, Form]]) -> str | None:
    """The order of day and month that these files agree on, for a training file that does not show its own."""
    orders = set()
    for source, form in files:
        with suppress(DataError):  # each is read again, and then its error is told
            orders.add(Encoder(read_table(source, form, Expected(), "")).dates)
    orders.discard(None)
    return orders.pop() if len(orders) == 1 else None


def with_set(dataset: Dataset, name: str, source: Given, form: Form) -> Dataset:
    """The dataset with a table as its validation or test rows."""
    schema = dataset.schema
    new_classes = dataset.new_classes
    match, encoder = _read_and_match(schema, source, form, f"The {name} DataFrame")
    labels = np.full(len(encoder.table), MISSING, np.int16)
    if match.target is not None:
        labels, new_classes = read_labels(encoder, encoder.columns[match.target], schema, new_classes)
    with progress.part(2, of=3):
        rows = encoder.rows(schema, match.attributes, labels)
    if name == "validation" and not rows.labelled:
        cause = f"{encoder.table.name} has no classes in a column {quoted(schema.target)}, and pruning needs them."
        raise DataError(cause, Cure("add them"), Cure("use it as the test file"))
    assert dataset.decisions is not None
    other_files = [file for file in dataset.decisions.files if file.set != name]
    file = FileDecision(name, encoder.decided, len(rows) - rows.labelled)
    return replace(
        dataset,
        validation=rows if name == "validation" else dataset.validation,
        test=rows if name == "test" else dataset.test,
        new_classes=new_classes,
        notices=(*dataset.notices, *about_rows(encoder, schema, rows)),
        files=tuple(each for each in SETS if each in (*dataset.files, name)),
        decisions=replace(dataset.decisions, files=(*other_files, file)),
    )


def _read_and_match(schema: Schema, source: Given, form: Form, name: str) -> tuple[ColumnMatch, Encoder]:
    """A table with the training file's columns, ready to be encoded. Encoding is part 2 of the 3 in its progress."""
    with progress.part(0, of=3):
        table = read_table(source, form, Expected(schema), name)
    with progress.part(1, of=3):
        return match_columns(schema, table), Encoder(table, schema)


@contextmanager
def _errors_about(name: str, columns: tuple[str, ...] = (), decisions: Decisions | None = None) -> Iterator[None]:
    """Tells an error which set it is about."""
    try:
        try:
            yield
        except MemoryError:
            raise DataError("There is not enough memory to read this table.", USE_FEWER_ROWS) from None
    except DataError as error:
        error.set, error.columns, error.decisions = name, columns, decisions
        raise
