"""Files or DataFrames, to a Dataset with its notices: the one reader behind every front end."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from itertools import combinations
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa

from treeviz import progress
from treeviz.data.arrow import from_texts
from treeviz.data.columns.encoder import Encoder, TypedRowEncoder
from treeviz.data.columns.matching import ColumnMatch, match_columns, read_labels
from treeviz.data.columns.training import IGNORED, read_training
from treeviz.data.dataset import MISSING, SETS, UNSEEN, Dataset, Decisions, FileDecision, Rows, Schema
from treeviz.data.files import read_table
from treeviz.data.files.layout import Expected
from treeviz.data.files.table import Table
from treeviz.data.options import Form, ReadOptions
from treeviz.data.problems import USE_FEWER_ROWS, DataError, quoted, quoted_list
from treeviz.data.source import Source
from treeviz.data.spelling import fold
from treeviz.errors import Cure, Message
from treeviz.words import SET_NAMES, counted

if TYPE_CHECKING:
    import pandas as pd

_DETECT_FORM = Form()
_DETECT_ALL = ReadOptions()


def load(
    train: Source | pd.DataFrame,
    validation: Source | pd.DataFrame | None = None,
    test: Source | pd.DataFrame | None = None,
    reading: ReadOptions = _DETECT_ALL,
) -> Dataset:
    """Reads up to three tables. Kinds and categories come from the first alone, and nothing is held out."""
    files = 1 + (validation is not None) + (test is not None)
    with progress.part(0, of=files):
        dataset = _load_training(train, reading)
    for name, source, form in zip(SETS[1:], (validation, test), reading.forms[1:], strict=True):
        if source is not None:
            with _errors_about(name, dataset.schema.columns), progress.part(len(dataset.files), of=files):
                dataset = with_set(dataset, name, source, form)
    assert dataset.decisions is not None
    return replace(dataset, notices=(*_notices(dataset, dataset.decisions), *dataset.notices))


def load_rows(schema: Schema, source: Source | pd.DataFrame, form: Form = _DETECT_FORM) -> tuple[Table, Rows]:
    """Every row of a table, in order, to be predicted. A class that the schema lacks counts as missing."""
    with _errors_about("test", schema.columns):
        table, match, encoder = _read_and_match(schema, source, form, "The DataFrame")
        labels = np.full(len(table), MISSING, np.int16)
        if match.target is not None:
            target = encoder.columns[match.target]
            codes = encoder.codes(target, schema.classes, schema.target_keeps_case, is_class=True)
            labels = np.where(codes == UNSEEN, labels, codes)
        with progress.part(2, of=3):
            return table.with_decimal(encoder.decimal), encoder.rows(schema, match.attributes, labels)


def row_from_values(schema: Schema, values: Mapping[str, str | float | None]) -> Rows:
    """One typed row. An attribute that is not given is missing."""
    names = [attribute.name for attribute in schema.attributes]
    known = set(map(fold, (*schema.names, *schema.columns)))
    if unknown := [name for name in values if fold(name) not in known]:
        cure = Cure(f"choose from {quoted_list(names, 12)}")
        raise DataError(f"There is no attribute {quoted_list(unknown)}.", cure, set="test")
    given = {fold(name): value for name, value in values.items()}
    cells = pa.Table.from_arrays([_cell(given.get(fold(name))) for name in names], names)
    encoder = TypedRowEncoder(Table("Your row", cells, Form(), place=lambda row: ""), schema.decimal)
    with _errors_about("test", schema.columns):
        return encoder.rows(schema, range(len(names)), np.full(1, MISSING, np.int16))


def _cell(value: str | float | None) -> pa.Array:
    if isinstance(value, float):
        return pa.Array.from_buffers(pa.float64(), 1, [None, pa.py_buffer(np.array([value]))])
    return from_texts(["" if value is None else str(value)])


def _load_training(source: Source | pd.DataFrame, reading: ReadOptions) -> Dataset:
    with _errors_about("train"), progress.span(0, 0.3):
        table = read_table(source, reading.forms[0], Expected(), "The training DataFrame")
    with _errors_about("train", table.names), progress.span(0.3, 1):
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
    schema = dataset.schema
    new_classes = dataset.new_classes
    table, match, encoder = _read_and_match(schema, source, form, f"The {name} DataFrame")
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
    assert dataset.decisions is not None
    other_files = [file for file in dataset.decisions.files if file.set != name]
    file = FileDecision(name, table.with_decimal(encoder.decimal), len(rows) - rows.labelled)
    return replace(
        dataset,
        validation=rows if name == "validation" else dataset.validation,
        test=rows if name == "test" else dataset.test,
        new_classes=new_classes,
        notices=(*dataset.notices, *sorted(encoder.notices)),
        files=tuple(each for each in SETS if each in (*dataset.files, name)),
        decisions=replace(dataset.decisions, files=(*other_files, file)),
    )


def _read_and_match(
    schema: Schema, source: Source | pd.DataFrame, form: Form, name: str
) -> tuple[Table, ColumnMatch, Encoder]:
    """A table with the training file's columns, ready to be encoded. Encoding is part 2 of the 3 in its progress."""
    with progress.part(0, of=3):
        table = read_table(source, form, Expected.of(schema), name)
    with progress.part(1, of=3):
        return table, match_columns(schema, table), Encoder(table, schema.decimal)


@contextmanager
def _errors_about(name: str, columns: tuple[str, ...] = ()) -> Iterator[None]:
    """Tells an error which set it is about."""
    try:
        yield
    except DataError as error:
        error.set, error.columns = name, columns
        raise
    except MemoryError:
        cause = "There is not enough memory to read this table."
        raise DataError(cause, USE_FEWER_ROWS, set=name, columns=columns) from None


def _notices(dataset: Dataset, decisions: Decisions) -> Iterator[Message]:
    """What a user should know about files that could be read."""
    for column in decisions.columns:
        if column.role == "left out" and column.reason != IGNORED:
            cause = f"Column {quoted(column.name)} is left out because {column.reason}."
            yield Message(cause, (Cure("you can put it back", "keep"),))
    if len(dataset.schema.classes) == 1:
        only = quoted(dataset.schema.classes[0])
        yield Message(f"Every training row has the class {only}, so the tree is a single leaf.")
    for file in decisions.files:
        yield from map(Message, _skipped_lines(file, dataset.schema.target))
        yield from map(Message, _unseen_values(file, dataset))
    for first, second in combinations(decisions.files, 2):
        if _same_rows(dataset.sets[first.set], dataset.sets[second.set]):
            copy, original = SET_NAMES[second.set].lower(), SET_NAMES[first.set].lower()
            yield Message(
                f"The {copy} file has the same rows as the {original} file, "
                "so its accuracy says nothing about new rows."
            )


def _skipped_lines(file: FileDecision, target: str) -> Iterator[str]:
    if file.titles:
        lines = counted(len(file.titles), "line")
        yield f"{file.name}: skipped {lines} above the table: {quoted_list(file.titles, 2)}."
    if file.table.repeated_headers:
        yield f"{file.name}: skipped {counted(file.table.repeated_headers, 'repeat')} of the header."
    if file.unlabelled == file.rows:
        yield f"{file.name} has no classes in a column {quoted(target)}, so its rows are predicted but not scored."
    elif file.unlabelled:
        fate = {"train": "left out of training", "validation": "not scored", "test": "predicted but not scored"}
        yield f"{file.name}: {counted(file.unlabelled, 'row')} with no class, {fate[file.set]}."


def _unseen_values(file: FileDecision, dataset: Dataset) -> Iterator[str]:
    if file.set == "train":
        return
    schema = dataset.schema
    rows = dataset.sets[file.set]
    unseen = rows.codes == UNSEEN
    if unseen.any():
        examples = []
        for place, (attribute, slot) in enumerate(zip(schema.attributes, schema.slots, strict=True)):
            if attribute.kind == "categorical" and unseen[:, slot].any():
                value = rows.value(schema, int(unseen[:, slot].argmax()), place)
                examples.append(f"{quoted(str(value))} in {quoted(attribute.name)}")
        yield (
            f"{file.name}: {counted(int(unseen.any(axis=1).sum()), 'row')} with a category that training lacks, "
            f"such as {', '.join(examples[:3])}. A row that has no branch takes the majority class where it stops."
        )
    new_labels = np.unique(rows.labels[rows.labels >= len(schema.classes)])
    if new := [dataset.classes[label] for label in new_labels]:
        yield f"{file.name}: training has no row of class {quoted_list(new)}, so the tree gets all such rows wrong."


def _same_rows(first: Rows, second: Rows) -> bool:
    """Compares what was read, so a copy that was sorted or saved in another form is found too."""
    if first.labelled != second.labelled or not first.labelled:
        return False
    ours, theirs = (np.sort(rows.fingerprints()[rows.labels >= 0]) for rows in (first, second))
    return np.array_equal(ours, theirs)
