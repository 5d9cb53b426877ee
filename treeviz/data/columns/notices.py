"""What a user should know about files that could be read."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations

import numpy as np

from treeviz.data.columns.training import IGNORED
from treeviz.data.dataset import UNSEEN, Dataset, Decisions, FileDecision, Rows
from treeviz.data.problems import quoted, quoted_list
from treeviz.errors import Cure, Message
from treeviz.words import SET_NAMES, counted


def find_notices(dataset: Dataset, decisions: Decisions) -> Iterator[Message]:
    for column in decisions.columns:
        if column.role == "left out" and column.reason != IGNORED:
            cause = f"Column {quoted(column.name)} is left out because {column.reason}."
            yield Message(cause, (Cure("you can put it back", "keep"),))
    if len(dataset.schema.classes) == 1:
        only = quoted(dataset.schema.classes[0])
        yield Message(f"Every training row has the class {only}, so the tree is a single leaf.")
    for file in decisions.files:
        yield from map(Message, _skipped(file, dataset.schema.target))
        yield from map(Message, _new_values(file, dataset))
    for first, second in combinations(decisions.files, 2):
        if _same_rows(dataset.sets[first.set], dataset.sets[second.set]):
            copy, original = SET_NAMES[second.set].lower(), SET_NAMES[first.set].lower()
            yield Message(
                f"The {copy} file has the same rows as the {original} file, "
                "so its accuracy says nothing about new rows."
            )


def _skipped(file: FileDecision, target: str) -> Iterator[str]:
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


def _new_values(file: FileDecision, dataset: Dataset) -> Iterator[str]:
    if file.set == "train":
        return
    schema, rows = dataset.schema, dataset.sets[file.set]
    unseen = rows.codes == UNSEEN
    if unseen.any():
        examples = [
            f"{quoted(str(rows.value(schema, int(unseen[:, slot].argmax()), place)))} in {quoted(attribute.name)}"
            for place, (attribute, slot) in enumerate(zip(schema.attributes, schema.slots, strict=True))
            if attribute.kind == "categorical" and unseen[:, slot].any()
        ]
        yield (
            f"{file.name}: {counted(int(unseen.any(axis=1).sum()), 'row')} with a category that training lacks, "
            f"such as {', '.join(examples[:3])}. A row that has no branch takes the majority class where it stops."
        )
    if new := [dataset.classes[label] for label in np.unique(rows.labels[rows.labels >= len(schema.classes)])]:
        yield f"{file.name}: training has no row of class {quoted_list(new)}, so the tree gets all such rows wrong."


def _same_rows(first: Rows, second: Rows) -> bool:
    """Compares what was read, so a copy that was sorted or saved in another form is found too."""
    if first.labelled != second.labelled or not first.labelled:
        return False
    ours, theirs = (np.sort(rows.fingerprints()[rows.labels >= 0]) for rows in (first, second))
    return np.array_equal(ours, theirs)
