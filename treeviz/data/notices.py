"""What a user should know about files that could be read."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np

from treeviz.data.columns.encoder import Encoder
from treeviz.data.dataset import IGNORED, UNSEEN, Dataset, FileDecision, Rows, Schema
from treeviz.data.files.table import Table
from treeviz.errors import Cure, Message
from treeviz.words import SET_NAMES, counted, quoted, quoted_list

_CHECK_TARGET = Cure("check the target", "target")
_FATES = {"train": "left out of training", "validation": "not scored", "test": "predicted but not scored"}


def about_rows(encoder: Encoder, schema: Schema, rows: Rows) -> Iterator[Message]:
    """The same for any file, and for rows to predict."""
    yield from encoder.table.notices
    yield from sorted(encoder.notices)
    unseen = rows.codes == UNSEEN
    if unseen.any():
        examples = []
        for place, (attribute, slot) in enumerate(zip(schema.attributes, schema.slots, strict=True)):
            if attribute.kind == "categorical" and unseen[:, slot].any():
                value = rows.value(schema, int(unseen[:, slot].argmax()), place)
                examples.append(f"{quoted(str(value))} in {quoted(attribute.name)}")
        yield Message(
            f"{encoder.table.name}: {counted(int(unseen.any(axis=1).sum()), 'row')} with a category that training "
            f"lacks, such as {', '.join(examples[:3])}. "
            "A row that has no branch takes the majority class where it stops."
        )


def about_dataset(dataset: Dataset) -> Iterator[Message]:
    decisions = dataset.decisions
    assert decisions is not None
    for reason in dict.fromkeys(column.reason for column in decisions.columns if column.reason not in ("", IGNORED)):
        name, *others = (column.name for column in decisions.columns if column.reason == reason)
        likewise = f". So {'is' if len(others) == 1 else 'are'} {quoted_list(others)}" if others else ""
        cure = Cure(f"you can put {'them' if others else 'it'} back", "keep")
        yield Message(f"Column {quoted(name)} is left out because {reason}{likewise}.", (cure,))
    yield from _about_classes(dataset, decisions.files[0].table)
    for file in decisions.files:
        yield from _about_labels(file, dataset)
    for first, second in combinations(decisions.files, 2):
        if _same_rows(dataset.sets[first.set], dataset.sets[second.set]):
            copy, original = SET_NAMES[second.set].lower(), SET_NAMES[first.set].lower()
            cause = f"The {copy} file has the same rows as the {original} file"
            yield Message(f"{cause}, so its accuracy says nothing about new rows.")


def _about_classes(dataset: Dataset, table: Table) -> Iterator[Message]:
    classes, rows = dataset.schema.classes, dataset.train
    sizes = np.bincount(rows.labels)
    lone = np.flatnonzero(sizes == 1)
    if len(classes) == 1:
        yield Message(f"Every training row has the class {quoted(classes[0])}, so the tree is a single leaf.")
    elif len(classes) > max(len(rows) / 2, 5):
        yield Message(
            f"Most training rows have a class of their own in {quoted(dataset.schema.target)}.", (_CHECK_TARGET,)
        )
    elif 0 < len(lone) <= len(classes) - len(lone) + 1 and sizes[sizes > 1].mean() >= 4:
        # Whatever was wrongly taken for a row, such as a second header or a total, mostly shows in this way.
        assert rows.positions is not None
        for label in lone[:3]:
            place = table.place(int(rows.positions[np.argmax(rows.labels == label)]))
            cause = f"{table.name}, {place}: no other row has the class {quoted(classes[label])}."
            yield Message(cause, (Cure("if it is misspelt, correct it"), Cure("if the line is no example, delete it")))


def _about_labels(file: FileDecision, dataset: Dataset) -> Iterator[Message]:
    name, target = file.table.name, quoted(dataset.schema.target)
    if file.unlabelled == len(file.table):
        yield Message(f"{name} has no classes in a column {target}, so its rows are predicted but not scored.")
    elif file.unlabelled:
        cures = (_CHECK_TARGET,) if file.set == "train" and file.unlabelled > len(file.table) / 4 else ()
        yield Message(f"{name}: {counted(file.unlabelled, 'row')} with no class, {_FATES[file.set]}.", cures)
    labels = dataset.sets[file.set].labels
    if new := [dataset.classes[label] for label in np.unique(labels[labels >= len(dataset.schema.classes)])]:
        yield Message(f"{name}: training has no row of class {quoted_list(new)}, so the tree gets all such rows wrong.")


def _same_rows(first: Rows, second: Rows) -> bool:
    """Compares what was read, so a copy that was sorted or saved in another form is found too."""
    if first.labelled != second.labelled or not first.labelled:
        return False
    ours, theirs = (np.sort(rows.fingerprints()[rows.labels >= 0]) for rows in (first, second))
    return np.array_equal(ours, theirs)
