"""The training table, to a Schema: which column is the class, which are attributes, and of what kind."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import get_args

import numpy as np

from treeviz import progress
from treeviz.data.columns.categories import Categories, find_categories
from treeviz.data.columns.column import Column
from treeviz.data.columns.encoder import Encoder
from treeviz.data.columns.kinds import Profile
from treeviz.data.dataset import (
    DAY,
    IGNORED,
    Attribute,
    ColumnDecision,
    Dataset,
    Decisions,
    FileDecision,
    Kind,
    Role,
    Schema,
    Unit,
)
from treeviz.data.files.table import Table, unnamed
from treeviz.data.notices import about_rows
from treeviz.data.options import COLUMN_CHOICES, ReadOptions
from treeviz.data.problems import MAX_CATEGORIES, MAX_CLASS_SPELLINGS, MAX_CLASSES, DataError
from treeviz.data.spelling import MISSING_WORDS, Spelling, fold
from treeviz.errors import Cure, Message
from treeviz.words import quoted, quoted_list

# What each option makes of a column, and how to take that back.
_EFFECTS = {
    "target": ("the target", "choose another target"),
    "ignore": ("left out", "do not leave it out"),
    "keep": ("kept", "do not keep it"),
    "categorical": ("categorical", "do not make it categorical"),
    "numeric": ("numeric", "do not make it numeric"),
}


@dataclass(frozen=True)
class ChosenColumns:
    """Columns by 0-based position."""

    target: int
    ignored: set[int]
    kept: set[int]
    """Columns to use even if they seem to name rows. Choosing a column's kind keeps it too."""
    kinds: dict[int, Kind]


def read_training(table: Table, options: ReadOptions) -> Dataset:
    choices = _chosen_columns(options, table)
    with progress.span(0, 0.6):
        encoder = _labelled_rows_encoder(table, choices.target)
    profiles = [
        Profile(column, encoder.decimal_of(column), choices.kinds.get(place) or heading.kind)
        for place, (column, heading) in enumerate(zip(encoder.columns, table.headings, strict=True))
    ]
    with progress.span(0.6, 0.7):
        encoder.each(lambda profile: profile.kind, profiles)  # cached, so the loop below need not wait
    target = profiles[choices.target]
    classes = _classes(table, target, choices)
    decisions = {choices.target: _decision(encoder, target, "target", classes)}
    with progress.span(0.7, 0.8):
        left_out = _left_out(encoder, profiles, choices)
    attributes: dict[int, Attribute] = {}
    for place, profile in enumerate(profiles):
        progress.report(0.8 + 0.1 * place / len(profiles))
        if place == choices.target:
            continue
        if place not in choices.ignored | choices.kept and not table.headings[place].why_aside:
            _check_has_no_unit(table, profile)
        name = profile.column.name
        if place in left_out:
            decisions[place] = _decision(encoder, profile, "left out", reason=left_out[place])
        elif profile.kind == "numeric":
            attributes[place] = Attribute(name, "numeric", unit=_unit(encoder, profile))
            decisions[place] = _decision(encoder, profile, "attribute")
        else:
            categories = _categories(table, profile)
            attributes[place] = Attribute(name, "categorical", categories.values, categories.keeps_case)
            decisions[place] = _decision(encoder, profile, "attribute", categories)
    schema = Schema(
        tuple(attributes.values()),
        target.column.name,
        classes.values,
        columns=table.names,
        has_header=bool(table.form.header),
        decimal=encoder.decimal,
        target_keeps_case=classes.keeps_case,
        separator=table.form.separator,
        dates=encoder.dates,
        missing=target.column.missing_words,
    )
    labels = encoder.codes(target.column, classes.values, classes.keeps_case, is_class=True)
    with progress.span(0.9, 1):
        rows = encoder.rows(schema, list(attributes), labels)
    columns = tuple(decisions[place] for place in sorted(decisions))
    nothing = rows.take(np.arange(0)).read_only()
    return Dataset(
        schema,
        rows,
        nothing,
        nothing,
        left_out=tuple(table.names[place] for place in sorted(left_out)),
        notices=(*about_rows(encoder, schema, rows), *_values_taken_for_missing(table, schema)),
        decisions=Decisions((FileDecision("train", encoder.decided, len(table) - len(rows)),), columns, options),
    )


def _values_taken_for_missing(table: Table, schema: Schema) -> Iterator[Message]:
    """NA may be North America, and Na sodium."""
    for name, values in (*((each.name, each.values) for each in schema.attributes), (schema.target, schema.classes)):
        codes = [value for value in values if re.fullmatch("[A-Z][A-Za-z]|[A-Z]{3,5}", value) and value.lower() != "no"]
        if schema.missing == MISSING_WORDS and len(codes) > len(values) / 2:
            spellings = Column(name, table.cells[name]).spellings.to_pylist()
            if found := [text for text in spellings if text.strip() in ("NA", "Na")]:
                doubt = f"{quoted(found[0])} was read as missing, though it looks like {quoted(codes[0])}"
                cause = f"{table.name}, column {quoted(name)}: {doubt}."
                yield Message(cause, (Cure("if it is a value, say which texts mark a missing cell", "missing"),))


def _labelled_rows_encoder(table: Table, target: int) -> Encoder:
    column = Column(table.names[target], table.cells.column(target), table.form.missing)
    if len(column.spellings) > MAX_CLASS_SPELLINGS:
        return Encoder(table)  # it will be refused, so spare the work
    key = Spelling(is_class=True, missing=column.missing_words).key
    labelled = np.array([key(text) is not None for text in column.spellings.to_pylist()])
    if not labelled.any():
        raise _bad_target(table, column, "is empty", Cure("fill it in"))
    return Encoder(table, chosen=None if np.all(labelled) else labelled[column.index])


def _classes(table: Table, profile: Profile, choices: ChosenColumns) -> Categories:
    column = profile.column
    if choices.target not in choices.kept:
        make_categorical = Cure("if these values really are classes, make them categorical", "categorical")
        if (reason := profile.why_it_names_rows(is_first=choices.target == 0)) and not profile.may_name_classes():
            raise _bad_target(table, column, f"only names rows: {reason}", make_categorical)
        if profile.is_measurement():
            cause = f"is a measurement with {profile.distinct:,} different values, and these trees predict classes"
            cure = make_categorical if profile.distinct <= MAX_CLASSES else Cure("group them")
            raise _bad_target(table, column, cause, cure)
    # `distinct` is quick, but it counts "yes" and "yes." apart, so it may be twice the number of classes.
    if profile.distinct <= 2 * MAX_CLASSES:
        classes = find_categories(column, profile.decimal, is_class=True)
        if len(classes.values) <= MAX_CLASSES:
            return classes
    raise _bad_target(table, column, f"has more than {MAX_CLASSES} classes, which is the limit", Cure("merge some"))


def _bad_target(table: Table, column: Column, fault: str, other_cure: Cure) -> DataError:
    cause = f"{table.name}: the target, {quoted(column.name)}, {fault}."
    return DataError(cause, Cure("choose the column that holds the class", "target"), other_cure)


def _left_out(encoder: Encoder, profiles: list[Profile], choices: ChosenColumns) -> dict[int, str]:
    """The columns that are not used, each with its reason."""
    table = encoder.table
    usable = [place for place in range(len(profiles)) if place != choices.target and place not in choices.ignored]
    if not usable:
        raise DataError(f"{table.name}: every attribute is left out.", Cure("put at least one back", "ignore"))
    has_unnamed_index = bool(table.form.header) and table.names[0] == unnamed(0)
    judged = [place for place in usable if place not in choices.kept]

    def why_left_out(place: int) -> str | None:
        return table.headings[place].why_aside or profiles[place].why_it_names_rows(place == 0, has_unnamed_index)

    reasons = {
        place: reason for place, reason in zip(judged, encoder.each(why_left_out, judged), strict=True) if reason
    }
    if len(reasons) == len(usable):  # a tree needs something to test
        del reasons[max(usable, key=lambda place: (not table.headings[place].why_aside, place))]
    return reasons | dict.fromkeys(choices.ignored, IGNORED)


def _check_has_no_unit(table: Table, profile: Profile) -> None:
    if unit := profile.unit():
        raise DataError(
            f"{table.name}: column {quoted(profile.column.name)} holds numbers with the unit {quoted(unit)}.",
            Cure("move the unit into the header"),
            Cure("if the values are categories, make the column categorical", "categorical"),
        )


def _categories(table: Table, profile: Profile) -> Categories:
    if profile.distinct <= MAX_CATEGORIES:
        found = find_categories(profile.column, profile.decimal)
        if len(found.values) <= MAX_CATEGORIES:
            return found
    raise DataError(
        f"{table.name}: column {quoted(profile.column.name)} has more than {MAX_CATEGORIES:,} categories, "
        "which is the limit.",
        Cure("leave it out", "ignore"),
        Cure("merge its rarer values"),
    )


def _unit(encoder: Encoder, profile: Profile) -> Unit:
    column = profile.column
    if profile.is_date:
        return "second" if np.any(encoder.seconds(column) % DAY > 0) else "day"
    return "%" if np.any(column.numerals.is_percent) else ""


def _decision(
    encoder: Encoder, profile: Profile, role: Role, categories: Categories | None = None, reason: str = ""
) -> ColumnDecision:
    column = profile.column
    return ColumnDecision(
        column.name,
        role,
        "categorical" if categories else "date" if profile.is_date else profile.kind,
        distinct=len(categories.values) if categories else None,
        missing=len(column) - column.present,
        decimal=profile.decimal,
        dates=encoder.order_of(column),
        reason=reason,
        merged=categories.merged if categories else (),
    )


def _chosen_columns(options: ReadOptions, table: Table) -> ChosenColumns:
    if len(table.names) < 2:
        cause = (
            f"{table.name} has only one column, {quoted(table.names[0])}, but a tree needs a class and an attribute."
        )
        separate = Cure("if there are more columns, choose the separator between them", "separator")
        raise DataError(cause, separate if table.form.separator else Cure("add the other columns"))
    chosen = {option: _find_columns(table, getattr(options, option), option) for option in COLUMN_CHOICES}
    _check_apart(table, chosen, "ignore", "keep")
    _check_apart(table, chosen, "categorical", "numeric")
    if options.target is None:
        ranks = [(each.is_class, not each.why_aside, place) for place, each in enumerate(table.headings)]
        *_, target = max([rank for rank in ranks if rank[-1] not in chosen["ignore"]] or ranks)
    else:
        (target,) = _find_columns(table, [options.target], "target")
    chosen["target"] = {target}
    _check_apart(table, chosen, "target", "ignore")
    _check_apart(table, chosen, "target", "numeric")
    kinds: dict[int, Kind] = {place: kind for kind in get_args(Kind) for place in chosen[kind]}
    return ChosenColumns(target, chosen["ignore"], chosen["keep"] | kinds.keys(), kinds)


def _find_columns(table: Table, choices: Sequence[str], option: str) -> set[int]:
    places = {str(place + 1): place for place in range(len(table.names))}
    places |= {fold(name): place for place, name in enumerate(table.names)}
    for choice in map(str, choices):
        if fold(choice) not in places:
            effect, _ = _EFFECTS[option]
            raise DataError(
                f"{table.name} has no column {quoted(choice)} to be {effect}.",
                Cure(
                    f"choose one of {quoted_list(table.names, 12)}, or a position from 1 to {len(table.names)}", option
                ),
            )
    return {places[fold(str(choice))] for choice in choices}


def _check_apart(table: Table, chosen: dict[str, set[int]], option: str, other: str) -> None:
    if both := chosen[option] & chosen[other]:
        effect, undo = _EFFECTS[option]
        other_effect, other_undo = _EFFECTS[other]
        raise DataError(
            f"{table.name}: column {quoted(table.names[min(both)])} cannot be both {effect} and {other_effect}.",
            Cure(undo, option),
            Cure(other_undo, other),
        )
