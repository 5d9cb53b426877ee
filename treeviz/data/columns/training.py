"""The training table, to a Schema: which column is the class, which are attributes, and of what kind."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from treeviz import progress
from treeviz.data.columns.column import Column, for_each
from treeviz.data.columns.encoder import Categories, Encoder, find_categories
from treeviz.data.columns.kinds import Profile
from treeviz.data.dataset import Attribute, ColumnDecision, Kind, Role, Rows, Schema
from treeviz.data.files.table import Table, unnamed
from treeviz.data.options import ReadOptions
from treeviz.data.problems import MAX_CATEGORIES, MAX_CLASSES, DataError, quoted, quoted_list
from treeviz.data.spelling import Spelling, fold
from treeviz.errors import Message

IGNORED = "you chose to leave it out"


@dataclass(frozen=True)
class ChosenColumns:
    """Columns by 0-based position."""

    target: int
    ignored: frozenset[int]
    kept: frozenset[int]
    """Columns to use even if they seem to name rows. Choosing a column's kind keeps it too."""
    kinds: dict[int, Kind]


@dataclass(frozen=True)
class Training:
    schema: Schema
    rows: Rows
    columns: tuple[ColumnDecision, ...]
    notices: tuple[Message, ...]


def read_training(table: Table, reading: ReadOptions) -> Training:
    choices = resolve(reading, table)
    with progress.span(0, 0.6):
        encoder = _labelled_rows(table, choices.target)
    profiles = [Profile(column, encoder.decimal_of(column)) for column in encoder.columns]
    with progress.span(0.6, 0.7):
        for_each(lambda profile: profile.kind, profiles, len(table))  # cached for what follows
    target = profiles[choices.target]
    classes = _classes(table, target, choices)
    decisions = {choices.target: _decision(target, "target", "categorical", classes)}
    with progress.span(0.7, 0.8):
        left_out = _left_out(table, profiles, choices)
    attributes: dict[int, Attribute] = {}
    for place, profile in enumerate(profiles):
        progress.report(0.8 + 0.1 * place / len(profiles))
        kind = choices.kinds.get(place) or profile.kind
        if place not in (choices.target, *choices.ignored, *choices.kept) and (unit := profile.unit()):
            raise DataError(
                f"{table.name}: column {quoted(profile.column.name)} holds numbers with the unit {quoted(unit)}. "
                "Move the unit into the header, or if the values are categories, make it categorical (--categorical)."
            )
        if place in left_out:
            decisions[place] = _decision(profile, "left out", kind, reason=left_out[place])
        elif place != choices.target:
            found = _categories(table, profile) if kind == "categorical" else None
            name = profile.column.name
            attributes[place] = (
                Attribute(name, kind, found.values, found.keeps_case) if found else Attribute(name, kind)
            )
            decisions[place] = _decision(profile, "attribute", kind, found)
    schema = Schema(
        tuple(attributes.values()),
        target.column.name,
        classes.values,
        columns=table.names,
        has_header=bool(table.form.header),
        decimal=encoder.decimal,
        target_keeps_case=classes.keeps_case,
    )
    labels = encoder.codes(target.column, classes.values, classes.keeps_case, is_class=True)
    with progress.span(0.9, 1):
        rows = encoder.rows(schema, list(attributes), labels)
    return Training(
        schema, rows, tuple(decisions[place] for place in sorted(decisions)), tuple(sorted(encoder.notices))
    )


def _labelled_rows(table: Table, target: int) -> Encoder:
    column = Column(table.names[target], table.cells.column(target))
    if len(column.spellings) > 100 * MAX_CLASSES:
        return Encoder(table)  # it will be refused, so spare the work
    labelled = np.array([Spelling(is_class=True).key(text) is not None for text in column.spellings.to_pylist()])
    if not labelled.any():
        raise _bad_target(table, column, "is empty", "fill it in")
    return Encoder(table, chosen=None if np.all(labelled) else labelled[column.index])


def _classes(table: Table, profile: Profile, choices: ChosenColumns) -> Categories:
    column = profile.column
    if choices.target not in choices.kept:
        insist = "if its values really are classes, make it categorical (--categorical)"
        if reason := profile.names_rows(is_first=choices.target == 0):
            raise _bad_target(table, column, f"only names rows: {reason}", insist)
        if profile.is_measurement():
            cause = f"is a measurement with {profile.distinct:,} different numbers, and these trees predict classes"
            raise _bad_target(table, column, cause, insist if profile.distinct <= MAX_CLASSES else "group them")
    # A closing full stop can double the count, so the exact one comes second.
    if profile.distinct <= 2 * MAX_CLASSES:
        classes = find_categories(column, profile.decimal, is_class=True)
        if len(classes.values) <= MAX_CLASSES:
            return classes
    raise _bad_target(table, column, f"has more than {MAX_CLASSES} classes, which is the limit", "merge some")


def _bad_target(table: Table, column: Column, cause: str, other_cure: str) -> DataError:
    return DataError(
        f"{table.name}: the target, {quoted(column.name)}, {cause}. "
        f"Choose the column that holds the class (--target), or {other_cure}.",
        about_target=True,
    )


def _left_out(table: Table, profiles: list[Profile], choices: ChosenColumns) -> dict[int, str]:
    """The columns that are not used, each with its reason."""
    usable = [place for place in range(len(profiles)) if place != choices.target and place not in choices.ignored]
    if not usable:
        raise DataError(f"{table.name}: every attribute is left out (--ignore). Put at least one back.")
    has_unnamed_index = bool(table.form.header) and table.names[0] == unnamed(0)
    judged = [place for place in usable if place not in choices.kept]
    verdicts = for_each(lambda place: profiles[place].names_rows(place == 0, has_unnamed_index), judged, len(table))
    reasons = {place: reason for place, reason in zip(judged, verdicts, strict=True) if reason}
    if len(reasons) == len(usable):  # a tree needs something to test
        del reasons[usable[-1]]
    return reasons | dict.fromkeys(choices.ignored, IGNORED)


def _categories(table: Table, profile: Profile) -> Categories:
    if profile.distinct <= MAX_CATEGORIES:
        found = find_categories(profile.column, profile.decimal)
        if len(found.values) <= MAX_CATEGORIES:
            return found
    raise DataError(
        f"{table.name}: column {quoted(profile.column.name)} has more than {MAX_CATEGORIES:,} categories, "
        "which is the limit. Leave it out (--ignore), or merge its rarer values."
    )


def _decision(
    profile: Profile, role: Role, kind: Kind, categories: Categories | None = None, reason: str = ""
) -> ColumnDecision:
    column = profile.column
    distinct, merged = (len(categories.values), categories.merged) if categories else (None, ())
    missing = len(column) - column.present
    return ColumnDecision(column.name, role, kind, distinct, missing, profile.decimal, reason, merged)


def resolve(reading: ReadOptions, table: Table) -> ChosenColumns:
    if len(table.names) < 2:
        raise DataError(
            f"{table.name} has only one column, {quoted(table.names[0])}, but a tree needs a class and an attribute. "
            "If there are more columns, choose the separator between them (--separator)."
        )
    ignored, kept = _find_all(table, reading.ignore, "--ignore"), _find_all(table, reading.keep, "--keep")
    categorical = _find_all(table, reading.categorical, "--categorical")
    numeric = _find_all(table, reading.numeric, "--numeric")
    _check_apart(table, ignored & kept, "left out (--ignore) and kept (--keep)")
    _check_apart(table, categorical & numeric, "categorical (--categorical) and numeric (--numeric)")
    last = max(set(range(len(table.names))) - ignored, default=len(table.names) - 1)
    target = last if reading.target is None else min(_find_all(table, [reading.target], "--target"))
    _check_apart(table, ignored & {target}, "the target (--target) and left out (--ignore)", about_target=True)
    _check_apart(table, numeric & {target}, "the target (--target) and numeric (--numeric)", about_target=True)
    kinds: dict[int, Kind] = {
        place: "numeric" if place in numeric else "categorical" for place in categorical | numeric
    }
    return ChosenColumns(target, ignored, kept | categorical | numeric, kinds)


def _find_all(table: Table, choices: Iterable[str], option: str) -> frozenset[int]:
    places = {str(place + 1): place for place in range(len(table.names))}
    places |= {fold(name): place for place, name in enumerate(table.names)}
    return frozenset(_find(table, places, choice, option) for choice in choices)


def _find(table: Table, places: dict[str, int], choice: str, option: str) -> int:
    names = table.names
    if (place := places.get(fold(str(choice)))) is None:
        raise DataError(
            f"{table.name} has no column {quoted(str(choice))} ({option}). "
            f"Choose one of {quoted_list(names, 12)}, or a position from 1 to {len(names)}.",
            about_target=option == "--target",
        )
    return place


def _check_apart(table: Table, both: frozenset[int], what: str, about_target: bool = False) -> None:
    if both:
        raise DataError(
            f"{table.name}: column {quoted(table.names[min(both)])} cannot be both {what}. Choose one.",
            about_target=about_target,
        )
