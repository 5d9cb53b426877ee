"""The command line that gives the same trees as a result."""

import shlex
from collections.abc import Iterator
from dataclasses import dataclass, fields

from treeviz.analysis.leaderboard import greedy_base
from treeviz.analysis.pairs import COURSE_HEURISTICS
from treeviz.data.dataset import SETS, Decisions
from treeviz.data.options import COLUMN_CHOICES, SEPARATORS, Form
from treeviz.data.spelling import fold
from treeviz.experiment import Result
from treeviz.pruning import METHODS
from treeviz.settings import Settings, spelling
from treeviz.words import one_line

_SEPARATOR_NAMES = {character: name for name, character in SEPARATORS.items()}


@dataclass(frozen=True)
class Command:
    line: str
    first: tuple[str, ...]
    """What has to be done before it is run in the folder of the files."""


def command_for(result: Result, course_sweep: bool = False) -> Command:
    """With `course_sweep`, the one that gives the assignment's table on the same rows."""
    decisions = result.dataset.decisions
    assert decisions is not None
    files, renaming = _file_names(decisions)
    form, resaving = _shared_form(decisions)
    train = files.pop("train")
    if train.startswith("-"):
        train = f"./{train}"  # or it would be read as a flag
    words = ["treeviz", "sweep" if course_sweep else "run", train]
    settings = _sweep_settings(result.settings) if course_sweep else _settings(result.settings) | {"print": True}
    for name, value in [*files.items(), *_columns(decisions), *form.items(), *settings.items()]:
        words += _flag(name, value)
    return Command(shlex.join(words), (*renaming, *resaving))


def _flag(name: str, value: object) -> list[str]:
    dashes = "-" if len(name) == 1 else "--"
    flag = dashes + spelling(name)
    if isinstance(value, tuple):  # an empty text stands for none
        return [word for each in value or ("",) for word in _flag(name, each)]
    if isinstance(value, bool):
        return [flag if value else f"--no-{name}"]
    if str(value).startswith("-"):
        return [f"{flag}={value}"]
    return [flag, str(value)]


def _settings(settings: Settings) -> dict[str, object]:
    """Those that were changed, and those that a reader looks for even at their defaults."""
    always = ["heuristic", "pruning", *settings.of_method, "seed"]
    return {name: value for name in always if (value := getattr(settings, name)) is not None} | settings.changed


def _sweep_settings(settings: Settings) -> dict[str, object]:
    of_methods = {"pruning", *(name for method in METHODS.values() for name in method.options)}
    changed = {name: value for name, value in greedy_base(settings).changed.items() if name not in of_methods}
    return {"heuristic": COURSE_HEURISTICS, "seed": settings.seed} | changed


def _file_names(decisions: Decisions) -> tuple[dict[str, str], list[str]]:
    """Each set's file, under a name that can be typed and that no other set has; then the steps that this takes."""
    names: dict[str, str] = {}
    steps = []
    for file in decisions.files:
        name = file.table.name
        spare_name = f"{file.set}-rows.{'xlsx' if file.table.form.sheet else 'csv'}"
        if name.endswith(" DataFrame"):
            name = spare_name
            steps.append(f"Save the {file.set} DataFrame, without its index, as {name}.")
        elif name != one_line(name) or name in names.values():
            name = spare_name
            steps.append(f"Rename the {file.set} file to {name}.")
        names[file.set] = name
    return names, steps


def _columns(decisions: Decisions) -> Iterator[tuple[str, str]]:
    """Each choice about a column. A column whose name cannot be typed is given by its position."""
    reading = decisions.reading
    positions = {fold(column.name): str(place) for place, column in enumerate(decisions.columns, 1)}
    chosen = [] if reading.target is None else [("target", reading.target)]
    chosen += [(choice, name) for choice in COLUMN_CHOICES for name in getattr(reading, choice)]
    for choice, name in chosen:
        can_be_typed = name == one_line(name)
        yield choice, name if can_be_typed else positions.get(fold(name), name)


def _shared_form(decisions: Decisions) -> tuple[dict[str, object], list[str]]:
    """The command line overrules the form of all files at once, where the dashboard does it for each."""
    overruled = [decisions.reading.forms[SETS.index(file.set)] for file in decisions.files]
    shared = {}
    steps = []
    for name in (field.name for field in fields(Form)):
        values = [value for form in overruled if (value := getattr(form, name)) is not None]
        if not values:
            continue
        all_overruled_alike = values.count(values[0]) == len(overruled)
        all_read_alike = len({getattr(file.table.form, name) for file in decisions.files}) == 1
        if all_overruled_alike or all_read_alike:
            shared[name] = _SEPARATOR_NAMES.get(values[0], values[0]) if name == "separator" else values[0]
        else:
            steps.append(f"The files differ in --{name}, which applies to all of them, so save them in one form.")
    return shared, steps
