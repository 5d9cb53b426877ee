"""The samples that the sidebar offers: the tables of `treeviz --data FOLDER`, and then treeviz's own."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import count, islice
from pathlib import Path

from treeviz.data.dataset import SETS
from treeviz.data.load import load
from treeviz.data.patterns import PATTERNS, Pattern
from treeviz.data.problems import DataError
from treeviz.data.samples import SAMPLES, Sample
from treeviz.words import listed, shortened

FOLDER_VARIABLE = "TREEVIZ_DATA"
EXERCISE = "exercise"
OWN: dict[str, Sample | Pattern] = {
    **SAMPLES,
    EXERCISE: Sample("An exercise", "Each number has its own table, with one right tree.", ()),
    **PATTERNS,
}
MOST_FILES = 200
MOST_MEGABYTES = 1_000

_WRITTEN = (".csv", ".tsv", ".txt", ".tab", ".dat", ".data", ".arff", ".xlsx", ".xls")
_ROLES = {"train": "train|training", "validation": "valid|validation|validate|val|dev", "test": "test|testing"}
_FILLERS = ("set", "data", "dataset", "rows")
_PROSE = re.compile(r"(?i)(readme|licen[cs]e|notes|requirements|syllabus)\b.*\.txt")
_WORD = re.compile(r"[0-9]+|[^\W_0-9](?:(?![A-Z])[^\W_0-9]|(?<![a-z])[A-Z])*")
"""Each of trainingSet, training_set and train1 is two."""


@dataclass
class Folder:
    samples: dict[str, Sample] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)


@cache
def course_folder() -> Folder:
    """It is read once, so that the whole class has the same tables."""
    path = os.environ.get(FOLDER_VARIABLE)
    return read_folder(Path(path)) if path else Folder()


def offered() -> dict[str, Sample | Pattern]:
    return {**course_folder().samples, **OWN}


def read_folder(root: Path) -> Folder:
    root, folder = root.resolve(), Folder()
    files = list(islice(_tables_in(root, folder.problems), MOST_FILES + 1))
    if len(files) > MOST_FILES:
        folder.problems.append(f"Only the first {MOST_FILES} files are read, which is the limit.")
    room = MOST_MEGABYTES * 2**20
    for label, paths in _grouped(files[:MOST_FILES], root):
        if sample := _readable(label, paths, root, folder.problems):
            room -= sum(len(source.content) for source in sample.sources if source)
            if room < 0:
                folder.problems.append(f"From {label} on, the tables pass {MOST_MEGABYTES:,} MB, which is the limit.")
                break
            name = "-".join(re.findall(r"[^\W_]+", label)).lower() or "table"
            names = (f"{name}-{copy}" if copy > 1 else name for copy in count(1))
            folder.samples[next(each for each in names if each not in OWN and each not in folder.samples)] = sample
    return folder


def _tables_in(folder: Path, problems: list[str], is_top: bool = True) -> Iterator[Path]:
    """Those of the folder, and then those of the folders in it."""
    try:
        paths = sorted(folder.iterdir(), key=lambda path: (path.is_dir(), path.name.lower()))
    except OSError as error:
        problems.append(f"The folder {folder.name} cannot be read: {error.strerror}.")
        return
    for path in paths:
        if path.name.startswith((".", "~$", "__")) or _PROSE.fullmatch(path.name):
            continue
        if path.is_file() and (path.suffix.lower() in _WRITTEN or _role(path.suffix[1:])):
            yield path
        elif path.is_dir() and is_top:
            yield from _tables_in(path, problems, is_top=False)


def _role(word: str) -> str | None:
    return next((name for name, words in _ROLES.items() if re.fullmatch(f"(?i)({words})(set|data)?", word)), None)


def _grouped(files: list[Path], root: Path) -> Iterator[tuple[str, dict[str, Path]]]:
    """Each sample's label and files. Files belong together if their names differ only in the set that they name."""
    groups: dict[tuple[Path, str], dict[str, Path]] = {}
    labels, alone = {}, []
    for path in files:
        words = _WORD.findall(path.stem if path.suffix.lower() in _WRITTEN else path.name)
        role = next(filter(None, map(_role, reversed(words))), "")
        rest = [word for word in words if not (role and _role(word) == role) and word.lower() not in _FILLERS]
        key = path.parent, " ".join(rest).lower()
        if groups.setdefault(key, {}).setdefault(role, path) != path:
            alone.append(path)
        elif role in ("", "train"):
            name = " ".join(rest) if role else path.stem
            labels[key] = "/".join(filter(None, [*path.parent.relative_to(root).parts, name])) or root.name
    for key, group in groups.items():
        if "train" not in group and "" in group:  # such as adult.data beside adult.test
            group["train"] = group.pop("")
        if "train" in group:
            yield labels[key], {name: group.pop(name) for name in SETS if name in group}
        alone += group.values()
    for path in alone:
        yield path.relative_to(root).as_posix(), {"train": path}


def _readable(label: str, paths: dict[str, Path], root: Path, problems: list[str]) -> Sample | None:
    """Without the files that cannot be read. A training file that only needs a choice, such as its target, stays."""
    names = listed(shortened(path.name) for path in paths.values())
    sample = Sample(shortened(label, 60), f"From {names}.", tuple(paths.get(name) for name in SETS))
    try:
        train, validation, test = sample.sources
        assert train
        load(train, validation, test)
    except DataError as error:
        failed, cause = error.set, error.message.cause.replace(f"{root}{os.sep}", "")
        if failed != "train":
            problems.append(f"{cause} {sample.label} is offered without it.")
            return _readable(label, {name: path for name, path in paths.items() if name != failed}, root, problems)
        has_cure = len(error.columns) > 1 and any(cure.option for cure in error.message.cures)
        problems.append(
            f"{cause} " + ("It is offered, and Data has the cure." if has_cure else f"So {names} cannot be offered.")
        )
        return sample if has_cure else None
    return sample
