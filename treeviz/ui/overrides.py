"""What a user overrules about a file and its columns, as fields of the state. Each applies only to its own file."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from treeviz.data.files.arff import is_arff
from treeviz.data.files.workbook import is_workbook, sheet_names
from treeviz.data.options import COLUMN_CHOICES, DATE_ORDERS, ENCODINGS, SEPARATORS, Form, ReadOptions
from treeviz.data.source import Source
from treeviz.data.spelling import fold
from treeviz.ui.cache import SHARED
from treeviz.ui.state import About, Field, State, dotted

_TEXT_FORMS: dict[str, dict[str, Any]] = {"encoding": {name: name for name in ENCODINGS}, "separator": SEPARATORS}
_TABLE_FORMS: dict[str, dict[str, Any]] = {
    "header": {"yes": True, "no": False},
    "decimal": {"point": ".", "comma": ","},
    "skip": {str(count): count for count in range(51)},
}
_DATE_FORMS: dict[str, dict[str, Any]] = {"dates": {order: order for order in DATE_ORDERS}}
MOST_MISSING_WORDS = 30


def form_choices(source: Source) -> dict[str, dict[str, Any]]:
    """For each part of a file's form, its possible values by their words in the URL."""
    if is_workbook(source):
        return (
            _TABLE_FORMS | {"sheet": {str(place): name for place, name in enumerate(_sheets(source), 1)}} | _DATE_FORMS
        )
    if SHARED.get(("arff", source.digest), lambda: is_arff(source.content)):
        return {"encoding": _TEXT_FORMS["encoding"]} | _DATE_FORMS
    return _TEXT_FORMS | _TABLE_FORMS | _DATE_FORMS


def form_field(state: State, name: str, source: Source | None) -> Field[Form]:
    """Each set has its own, so one workbook can supply several."""

    def choices() -> dict[str, tuple[str, Any]]:
        parts = form_choices(source) if source else {}
        return {f"{part}-{word}": (part, value) for part, values in parts.items() for word, value in values.items()}

    def read(words: list[str]) -> dict[str, Any]:
        return dict(choice for word, choice in choices().items() if word in words)

    def write(parts: dict[str, Any]) -> list[str]:
        return [word for word, (part, value) in choices().items() if part in parts and parts[part] == value]

    outline, lasting = _outline(source) if source else (None, ())
    of_file = state.field(f"{name}-form", dict[str, Any](), read, write, About(source and source.digest, is_work=True))
    of_outline = state.field(f"{name}-layout", dict[str, Any](), read, write, About(outline, is_work=True))
    missing = _missing_field(state, "missing" if name == "train" else f"{name}-missing", About(outline, is_work=True))

    def store(form: Form) -> None:
        chosen = {part: value for part, value in vars(form).items() if value is not None and part != "missing"}
        missing.set(form.missing)
        of_file.set({part: value for part, value in chosen.items() if part not in lasting})
        of_outline.set({part: value for part, value in chosen.items() if part in lasting})

    return Field(f"{name}-form", lambda: Form(**of_file.value | of_outline.value, missing=missing.value), store)


def _missing_field(state: State, name: str, about: About) -> Field[tuple[str, ...] | None]:
    """In the URL, an empty text stands for none."""

    def read(words: list[str]) -> tuple[str, ...] | None:
        return tuple(dict.fromkeys(filter(None, map(str.strip, words))))[:MOST_MISSING_WORDS]

    return state.field(name, None, read, lambda words: list(words or [""]), about)


def _outline(source: Source) -> tuple[object, tuple[str, ...]]:
    """What a corrected file still has, and the parts of its form that therefore still hold."""
    if is_workbook(source):
        return tuple(_sheets(source)), ("sheet", "dates")
    first_line = source.content[:10_000].lstrip().partition(b"\n")[0].strip()
    return first_line, ("separator", "header", "skip", "dates")


def _sheets(source: Source) -> Sequence[str]:
    return SHARED.get(("sheets", source.digest), lambda: sheet_names(source))


def reading_field(state: State, columns: tuple[str, ...], about: About) -> Field[ReadOptions]:
    """The URL gives a sample's columns by name. An upload's names are private, so it gives their positions."""
    by_position = state.uses_uploads

    def read(values: list[str]) -> tuple[str, ...]:
        known = {str(place): name for place, name in enumerate(columns, 1)}
        known |= {} if by_position else {fold(name): name for name in columns}
        words = values[-1].split(".") if by_position else map(fold, values)
        return tuple(known[word] for word in words if word in known)

    def write(names: tuple[str, ...]) -> list[str]:
        return [dotted(columns.index(name) + 1 for name in names)] if by_position else list(names)

    nothing: tuple[str, ...] = ()
    target = state.field("target", nothing, read, write, about)
    lists = {choice: state.field(choice, nothing, read, write, about) for choice in COLUMN_CHOICES}

    def get() -> ReadOptions:
        reading = ReadOptions()
        for choice, field in lists.items():
            reading = reading.with_choice(choice, field.value)
        return replace(reading, target=next(iter(target.value), None))

    def store(reading: ReadOptions) -> None:
        target.set(() if reading.target is None else (reading.target,))
        for choice, field in lists.items():
            field.set(getattr(reading, choice))

    return Field("columns", get, store)
