"""What a page works with: the user's data and settings, and results computed on demand and cached."""

import hashlib
from collections.abc import Callable, Hashable, Mapping
from contextlib import nullcontext
from dataclasses import dataclass, replace
from typing import TypeVar

import streamlit as st

from treeviz.analysis.regions import typical_row
from treeviz.data.dataset import Dataset, Rows
from treeviz.data.holdout import with_hold_out
from treeviz.data.load import load
from treeviz.data.problems import DataError
from treeviz.data.reading import Reading
from treeviz.data.source import Source
from treeviz.errors import TreevizError
from treeviz.experiment import Grown, Result, grow_on, prune
from treeviz.lazy import cached_property
from treeviz.learn.compiled import has_started
from treeviz.settings import Settings
from treeviz.ui.cache import SHARED
from treeviz.ui.state import State

T = TypeVar("T")

STARTING = "Starting the engine. The very first launch compiles it, which takes up to ten seconds."


class NoTrainingFile(TreevizError):
    """The user chose their own files, and has not yet given the one that is needed."""


@dataclass(eq=False)
class Lab:
    state: State

    @cached_property
    def settings(self) -> Settings:
        """Fixed for the whole run, so that one screen never mixes two settings."""
        return self.state.settings

    def cached(self, key: Hashable, compute: Callable[[], T], doing: str = "") -> T:
        with st.spinner(doing, show_time=True) if doing and not SHARED.has(key) else nullcontext():
            return SHARED.get(key, compute)

    @cached_property
    def whole(self) -> Dataset:
        """The data as read, before any rows are held out."""
        try:
            return self._read(self.state.reading)
        except DataError as error:
            # Choices made for another file's columns do not apply to this one. A link's may make no sense at all.
            if error.columns and (fitting := self.state.reading.fitted_to(error.columns)) != self.state.reading:
                return self._read(fitting)
            raise

    def _read(self, reading: Reading) -> Dataset:
        train, validation, test = sources = self.state.sources
        if train is None:
            raise NoTrainingFile("Upload a training file in the sidebar.")
        key = "read", tuple(map(source_key, sources)), reading

        def read() -> Dataset:
            return replace(load(train, validation, test, reading), key=hashlib.sha256(ascii(key).encode()).hexdigest())

        return self.cached(key, read, "Reading the files…")

    @cached_property
    def dataset(self) -> Dataset:
        whole, percent, seed = self.whole, self.settings.hold_out, self.settings.seed
        if len(whole.files) == 3:
            return whole
        return self.cached(("hold-out", whole.key, percent, seed), lambda: with_hold_out(whole, percent, seed))

    @property
    def typical_row(self) -> Rows:
        return self.cached(("typical", self.dataset.key), lambda: typical_row(self.dataset.train))

    def grown(self, settings: Settings | None = None, choices: Mapping[int, int] | None = None) -> Grown:
        dataset, growth = self.dataset, (settings or self.settings).growth

        def grow() -> Grown:
            grown = grow_on(dataset, growth, choices)
            prune(grown, Settings(L=0))  # these two fill the tables that make later prunings instant
            grown.correct(grown.tree)
            return grown

        key = "grown", dataset.key, growth, tuple((choices or {}).items())
        return self.cached(key, grow, "Growing the tree…" if has_started() else STARTING)

    def result(self, settings: Settings | None = None) -> Result:
        return prune(self.grown(settings), settings or self.settings)


def source_key(source: Source | None) -> tuple[str, str] | None:
    return (source.name, source.digest) if source else None
