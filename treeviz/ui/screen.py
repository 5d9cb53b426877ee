"""What a page works with during one run: the user's data and settings, and results computed on demand and cached."""

import hashlib
import time
from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeVar

from streamlit.delta_generator import DeltaGenerator

from treeviz import progress
from treeviz.analysis.exercise import Exercise
from treeviz.analysis.regions import typical_row
from treeviz.compiled import is_ready
from treeviz.data.dataset import SETS, Dataset, Rows
from treeviz.data.files.table import unnamed
from treeviz.data.holdout import with_hold_out
from treeviz.data.load import load
from treeviz.data.options import Form, ReadOptions
from treeviz.data.problems import DataError
from treeviz.data.samples import SAMPLES
from treeviz.data.source import Source
from treeviz.errors import TreevizError
from treeviz.experiment import Grown, Result, grow_on, prune
from treeviz.lazy import cached_property
from treeviz.learn.id3 import Growth, id3
from treeviz.learn.split import Split
from treeviz.settings import Settings
from treeviz.ui.cache import SHARED
from treeviz.ui.overrides import form_field, reading_field
from treeviz.ui.samples import EXERCISE, course_folder
from treeviz.ui.state import About, Field, State

T = TypeVar("T")

STARTING = "Starting the engine. The very first launch compiles it, which takes up to ten seconds."
BAR_SECONDS = 0.25
"""The wait before a progress bar appears, and between its moves."""


class NoTrainingFile(TreevizError):
    """The user chose their own files, and has not yet given the one that is needed."""


class FilesGone(TreevizError):
    """The link names files that this browser's locker lacks."""

    def __init__(self, sets: list[str]) -> None:
        super().__init__("Some files are gone.")
        self.sets = sets


@dataclass(eq=False)
class Screen:
    state: State
    status: DeltaGenerator
    """The place for a progress bar, or for a file on its way to the browser."""

    @cached_property
    def settings(self) -> Settings:
        """Fixed for the whole run, so that one screen never mixes two settings."""
        return self.state.settings

    @contextmanager
    def working(self, doing: str) -> Iterator[None]:
        """Shows a bar if the work is slow. Moving it is also what stops a run that nobody waits for."""
        moved = started = time.monotonic()

        def move_bar(share: float) -> None:
            nonlocal moved
            if time.monotonic() - moved > BAR_SECONDS:
                moved = time.monotonic()
                self.status.progress(min(max(float(share), 0.0), 1.0), doing)

        try:
            with progress.watched_by(move_bar):
                yield
        finally:
            if moved != started:
                self.status.empty()

    def cached(self, key: Hashable, compute: Callable[[], T], doing: str) -> T:
        """`compute` runs on another thread, so it must leave the page and the state alone."""
        with self.working(doing):
            return SHARED.wait_for(key, compute)

    # The data.

    @cached_property
    def sources(self) -> tuple[Source | None, ...]:
        """The training, validation and test files."""
        if scatter := self.state.scatter:
            return SHARED.get(("generated", scatter), scatter.sources)
        if not self.state.uses_uploads and self.state.sample == EXERCISE:
            number = self.state.exercise.value
            return self.cached((EXERCISE, number), partial(_exercise, number), "Drawing a table…")
        if not self.state.uses_uploads:
            return (course_folder().samples | SAMPLES)[self.state.sample].sources
        given = {name: self.state.files(name) for name in SETS}
        if gone := [name for name, files in given.items() if files is None]:
            raise FilesGone(gone)
        if not given["train"]:
            raise NoTrainingFile("There is no training file.")
        return tuple(files[0] if files else None for files in given.values())

    @cached_property
    def forms(self) -> tuple[Form, Form, Form]:
        train, validation, test = map(partial(form_field, self.state), SETS, self.sources)
        return train.value, validation.value, test.value

    @cached_property
    def columns(self) -> tuple[str, ...]:
        """The training file's column names."""

        def read_names() -> tuple[str, ...]:
            try:
                return self._read(ReadOptions()).schema.columns
            except DataError as error:
                if error.columns:
                    return error.columns
                raise

        return SHARED.get(("columns", source_key(self.sources[0]), self.forms[0]), read_names)

    @cached_property
    def table(self) -> object:
        """What choices about columns apply to. A corrected file with the same header is the same table."""
        has_names = any(name != unnamed(place) for place, name in enumerate(self.columns))
        assert self.sources[0]
        origin = None if has_names else (self.sources[0].digest, self.forms[0].sheet)
        return self.state.uses_uploads, self.columns, origin

    @cached_property
    def reading(self) -> Field[ReadOptions]:
        return reading_field(self.state, self.columns, About(self.table, is_work=True))

    @cached_property
    def whole(self) -> Dataset:
        """The data as read, before any rows are held out."""
        return self._read(self.reading.value.sparing_target())

    def _read(self, choices: ReadOptions) -> Dataset:
        return self.cached(*dataset_entry(self.sources, replace(choices, forms=self.forms)), "Reading the files…")

    @cached_property
    def dataset(self) -> Dataset:
        whole, percent, seed = self.whole, self.settings.hold_out, self.settings.seed
        if len(whole.files) == 3:
            return whole
        key = "hold-out", whole.key, percent, seed
        return self.cached(key, partial(with_hold_out, whole, percent, seed), "Holding rows out…")

    def with_dataset(self, dataset: Dataset) -> "Screen":
        """The same run, with its trees grown on other rows or attributes."""
        other = copy(self)
        vars(other)["dataset"] = dataset
        return other

    @property
    def typical_row(self) -> Rows:
        """Of the whole training file, so that the seed does not change it."""
        return SHARED.get(("typical", self.whole.key), partial(typical_row, self.whole.train))

    # The trees.

    def grown(self, settings: Settings | None = None, choices: Mapping[int, Split] | None = None) -> Grown:
        dataset = self.dataset
        with self.working("Growing the tree…" if is_ready(id3) else STARTING):
            return shared_tree(dataset, (settings or self.settings).growth, choices)

    def result(self, settings: Settings | None = None) -> Result:
        grown = self.grown(settings)
        with self.working("Pruning…"):
            return prune(grown, settings or self.settings)


def dataset_entry(sources: tuple[Source | None, ...], reading: ReadOptions) -> tuple[Hashable, Callable[[], Dataset]]:
    """Its key in the cache, and the work that gives it."""
    train, validation, test = sources
    key = "read", tuple(map(source_key, sources)), reading

    def read() -> Dataset:
        assert train
        return replace(load(train, validation, test, reading), key=hashlib.sha256(ascii(key).encode()).hexdigest())

    return key, read


def tree_entry(
    dataset: Dataset, growth: Growth, choices: Mapping[int, Split] | None = None
) -> tuple[Hashable, Callable[[], Grown]]:
    def grow() -> Grown:
        grown = grow_on(dataset, growth, choices)
        prune(grown, Settings(L=0))  # these two fill the tables that make later prunings instant
        grown.accuracy(grown.tree)
        return grown

    return ("grown", dataset.key, growth, tuple((choices or {}).items())), grow


def shared_tree(dataset: Dataset, growth: Growth, choices: Mapping[int, Split] | None = None) -> Grown:
    return SHARED.wait_for(*tree_entry(dataset, growth, choices))


def _exercise(number: int) -> tuple[Source | None, ...]:
    return Source(f"exercise-{number}.csv", Exercise.of(number).csv().encode()), None, None


def source_key(source: Source | None) -> tuple[str, str] | None:
    return (source.name, source.digest) if source else None
