"""Setting training rows aside: for validation and test, or as the folds of a cross-validation."""

import hashlib
from dataclasses import replace
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from treeviz.data.columns.categories import codes_of, digits_of
from treeviz.data.columns.column import Column
from treeviz.data.dataset import MISSING, Dataset, Rows, Schema
from treeviz.data.spelling import Spelling
from treeviz.errors import Cure, Message, TreevizError

FEWEST_ROWS = 100
"""A smaller training file is used whole."""


def holds_out(dataset: Dataset, percent: int) -> bool:
    """Whether `with_hold_out` sets any rows aside. If not, every seed has the same sets."""
    return bool(_absent_sets(dataset)) and percent != 0 and len(dataset.train) >= FEWEST_ROWS


def _absent_sets(dataset: Dataset) -> list[str]:
    return [name for name in ("validation", "test") if name not in dataset.files and not len(dataset.sets[name])]


def with_hold_out(dataset: Dataset, percent: int, seed: int) -> Dataset:
    """Sets `percent` of the training rows aside for each set that has no file."""
    sets = dataset.sets
    total = len(dataset.train)
    absent = _absent_sets(dataset)
    if not absent or percent == 0:
        return dataset
    if total < FEWEST_ROWS:
        notice = (
            f"With fewer than {FEWEST_ROWS} training rows, all are used for training, "
            f"so there are no {' or '.join(absent)} rows."
        )
        return replace(dataset, notices=(*dataset.notices, Message(notice)))
    count = round(total * percent / 100)
    if not 0 < count * len(absent) < total:
        raise TreevizError(
            f"{percent}% of the rows cannot be held out for {' and for '.join(absent)}.",
            Cure(f"choose a hold-out from 0 to {99 // len(absent)}%", "hold_out"),
        )
    remaining = dataset.order_by_cells
    for name in reversed(absent):  # test first, so that adding a validation file leaves the test rows the same
        held = stratified_mask(dataset.train.labels[remaining], count / len(remaining), seed)
        sets[name] = dataset.train.take(np.sort(remaining[held]))
        remaining = remaining[~held]
    key = hashlib.sha256(f"{dataset.key} hold-out {percent} {seed}".encode()).hexdigest()
    train = dataset.train.take(np.sort(remaining))
    regrouped = regroup(dataset.schema, train, sets["validation"], sets["test"], key, dataset.new_classes)
    shares = " and ".join(f"{len(sets[name]):,} for {name}" for name in absent)
    notice = f"Of {total:,} training rows, {shares} were held out ({percent}%, stratified by class, seed {seed})."
    return replace(
        regrouped,
        left_out=dataset.left_out,
        notices=(*dataset.notices, Message(notice)),
        files=dataset.files,
        decisions=dataset.decisions,
    )


def stratified_folds(labels: NDArray[Any], folds: int, seed: int) -> NDArray[np.intp]:
    """Each row's fold. Every class is dealt out evenly, like cards."""
    return _ranks(labels, seed) % folds


def stratified_mask(labels: NDArray[Any], share: float, seed: int) -> NDArray[np.bool_]:
    """Marks `share` of the rows, and of each class to within one row."""
    ranks = _ranks(labels, seed)
    # A row is marked where the rounded running total of shares goes up by one.
    return np.floor((ranks + 1) * share + 0.5) > np.floor(ranks * share + 0.5)


def _ranks(labels: NDArray[Any], seed: int) -> NDArray[np.intp]:
    """Each row's place once the rows are shuffled and then grouped by class."""
    shuffled = np.random.default_rng(seed % 2**64).permutation(len(labels))
    ranks = np.empty(len(labels), np.intp)
    ranks[shuffled[np.argsort(labels[shuffled], kind="stable")]] = np.arange(len(labels))
    return ranks


def regroup(
    schema: Schema, train: Rows, validation: Rows, test: Rows, key: str, new_classes: tuple[str, ...] = ()
) -> Dataset:
    """A Dataset that knows only the categories and classes of `train`.

    The rows' labels index `schema.classes + new_classes`.
    """
    attributes = list(schema.attributes)
    for place, attribute in enumerate(schema.attributes):
        if attribute.kind == "categorical":
            seen = _occurring(train.values(schema, place))
            attributes[place] = replace(attribute, values=tuple(attribute.values[code] for code in seen))
    names = schema.classes + new_classes
    trained = _occurring(train.labels)
    others = [label for label in _occurring(np.concatenate([validation.labels, test.labels])) if label not in trained]
    relabelling = np.full(len(names) + 1, MISSING, np.int16)  # the label MISSING picks the last
    relabelling[trained + others] = np.arange(len(trained + others))
    narrowed = replace(schema, attributes=tuple(attributes), classes=tuple(names[label] for label in trained))
    train, validation, test = (
        replace(rows, codes=_recoded(rows, schema, narrowed), labels=relabelling[rows.labels]).read_only()
        for rows in (train, validation, test)
    )
    return Dataset(narrowed, train, validation, test, key, new_classes=tuple(names[label] for label in others))


def _occurring(codes: NDArray[np.int16]) -> list[int]:
    return np.flatnonzero(np.bincount(codes[codes >= 0])).tolist()


def _recoded(rows: Rows, schema: Schema, narrowed: Schema) -> NDArray[np.int16]:
    codes = rows.codes if schema.attributes == narrowed.attributes else rows.codes.copy()
    for place, (old, new) in enumerate(zip(schema.attributes, narrowed.attributes, strict=True)):
        if old == new or not len(rows):
            continue
        before = rows.values(schema, place)
        if rows.cells is not None and digits_of(new.values):  # a new number may be nearest to a digit that has gone
            column = Column("", rows.cells[place].take(rows.positions))
            after, _ = codes_of(column, new.values, Spelling(decimal=column.decimal or ".", missing=()))
            after[before == MISSING] = MISSING
        else:
            recoding, _ = codes_of(
                Column("", pa.chunked_array([old.values])), new.values, Spelling(old.keeps_case, missing=())
            )
            after = np.where(before < 0, before, recoding[np.maximum(before, 0)])
        codes[:, schema.slots[place]] = after
    return codes
