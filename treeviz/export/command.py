"""The command line that gives the same trees as a result."""

import shlex
from collections.abc import Iterator
from dataclasses import dataclass, fields

from treeviz.data.dataset import SETS, Decisions
from treeviz.data.options import COLUMN_CHOICES, SEPARATORS, Form
from treeviz.data.spelling import fold
from treeviz.experiment import Result
from treeviz.settings import spelling
from treeviz.words import one_line

_SEPARATOR_NAMES = {character: name for name, character in SEPARATORS.items()}


@dataclass(frozen=True)
class Command:
    line: str
    first: tuple[str, ...]
    """What has to be done before it is run in the folder of the files."""


def command_for(result: Result) -> Command:
    decisions, settings = result.dataset.decisions, result.settings
    assert decisions is not None
    names, renaming = _file_names(decisions)
    form, resaving = _shared_form(decisions)
    # The settings that a reader looks for are spelled out even at their defaults.
    spelled = ["heuristic", "pruning", *settings.of_method, "seed"]
    options = [
        *((name, file) for name, file in names.items() if name != "train"),
        *_columns(decisions),
        *form.items(),
        *({name: getattr(settings, name) for name in spelled} | settings.changed).items(),
    ]
    words = ["treeviz", "run", f"./{names['train']}" if names["train"].startswith("-") else names["train"]]
    for name, value in options:
        flag = f"{'-' if len(name) == 1 else '--'}{spelling(name)}"
        if isinstance(value, bool):
            words.append(flag if value else f"--no-{name}")
        else:
            words += [f"{flag}={value}"] if str(value).startswith("-") else [flag, str(value)]
    return Command(shlex.join([*words, "--print"]), (*renaming, *resaving))


def _file_names(decisions: Decisions) -> tuple[dict[str, str], list[str]]:
    """Each set's file, under a name that can be typed and that no other set has."""
    names: dict[str, str] = {}
    first = []
    for file in decisions.files:
        is_frame = file.name.endswith(" DataFrame")
        if is_frame or file.name != one_line(file.name) or file.name in names.values():
            names[file.set] = f"{file.set}-rows.{'xlsx' if file.sheets else 'csv'}"
            how = "Save the {} DataFrame, without its index, as {}." if is_frame else "Rename the {} file to {}."
            first.append(how.format(file.set, names[file.set]))
        else:
            names[file.set] = file.name
    return names, first


def _columns(decisions: Decisions) -> Iterator[tuple[str, str]]:
    reading = decisions.reading
    positions = {fold(column.name): str(place) for place, column in enumerate(decisions.columns, 1)}
    chosen = [] if reading.target is None else [("target", reading.target)]
    chosen += [(choice, name) for choice in COLUMN_CHOICES for name in getattr(reading, choice)]
    for choice, name in chosen:
        yield choice, name if name == one_line(name) else positions.get(fold(name), name)


def _shared_form(decisions: Decisions) -> tuple[dict[str, object], list[str]]:
    """The command line overrules the form of all files at once, where the dashboard does it for each."""
    overruled = [decisions.reading.forms[SETS.index(file.set)] for file in decisions.files]
    shared, first = {}, []
    for name in (field.name for field in fields(Form)):
        values = [value for form in overruled if (value := getattr(form, name)) is not None]
        if not values:
            continue
        is_common = values == values[:1] * len(overruled)
        if is_common or len({getattr(file.form, name) for file in decisions.files}) == 1:
            shared[name] = _SEPARATOR_NAMES.get(values[0], values[0]) if name == "separator" else values[0]
        else:
            first.append(f"The files differ in --{name}, which applies to all of them, so save them in one form.")
    return shared, first
