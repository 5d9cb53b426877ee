"""From parsed options to settings and data."""

from argparse import Namespace
from collections.abc import Iterable
from dataclasses import fields

from treeviz.cli.arguments import COLUMN_OPTIONS
from treeviz.cli.terminal import showing_progress, warn, with_flag
from treeviz.data.dataset import SETS, Dataset
from treeviz.data.holdout import with_hold_out
from treeviz.data.load import load
from treeviz.data.options import Form, ReadOptions
from treeviz.data.source import Source
from treeviz.experiment import Grown, Result, grow_on, prune
from treeviz.settings import OPTIONS, Settings


def settings_of(given: Namespace, heuristics: Iterable[str] = (Settings().heuristic,)) -> list[Settings]:
    """One Settings for each heuristic named, or else for each of `heuristics`."""
    shared = {
        name: value for name in OPTIONS if name != "heuristic" and (value := getattr(given, name, None)) is not None
    }
    return [Settings(heuristic=name, **shared) for name in dict.fromkeys(given.heuristic or heuristics)]


def form_of(given: Namespace) -> Form:
    return Form(**{each.name: getattr(given, each.name) for each in fields(Form)})


def dataset_of(given: Namespace, settings: Settings) -> Dataset:
    """Read the files. The notices go to stderr, unless they will be in the JSON."""
    form, columns = form_of(given), {name: tuple(getattr(given, name)) for name in COLUMN_OPTIONS}
    with showing_progress(f"Reading {given.train.name}"):
        train, validation, test = (getattr(given, name) and Source.open(getattr(given, name)) for name in SETS)
        dataset = load(train, validation, test, ReadOptions(given.target, forms=(form, form, form), **columns))
    with showing_progress("Holding rows out"):
        dataset = with_hold_out(dataset, settings.hold_out, settings.seed)
    if given.command != "run" or not given.json:
        for notice in dataset.notices:
            warn(f"Note: {notice.worded(with_flag)}")
    return dataset


def grown_on(dataset: Dataset, settings: Settings) -> Grown:
    with showing_progress(f"Growing with {settings.heuristic}"):
        return grow_on(dataset, settings.growth)


def result_of(dataset: Dataset, settings: Settings) -> Result:
    grown = grown_on(dataset, settings)
    with showing_progress("Pruning"):
        return prune(grown, settings)
