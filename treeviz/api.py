"""Plain use from Python: load, grow, prune."""

from __future__ import annotations

import numbers
import os
import warnings
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from treeviz import experiment
from treeviz.data import load as reader
from treeviz.data.dataset import Dataset
from treeviz.data.holdout import with_hold_out
from treeviz.data.options import Form, ReadOptions
from treeviz.data.source import Source
from treeviz.errors import Cure, TreevizError, for_python, offering
from treeviz.export import FORMATS, Format, format_of, picture_options, write_whole
from treeviz.export.saved import from_json
from treeviz.export.svg import picture
from treeviz.learn.tree import Tree
from treeviz.pruning import METHODS
from treeviz.render.graph.arrange import View
from treeviz.settings import Settings

TableLike: TypeAlias = str | os.PathLike[str] | pd.DataFrame
Texts: TypeAlias = str | int | Iterable[str | int] | None

_DEFAULTS = Settings()
_NOTEBOOK = View(room=(900, 520))
_NO_COMMAND = (
    "No single command gives these trees: treeviz.load held rows out with seed {seed}, and treeviz.prune was then "
    "given another seed or other validation rows. Give those to treeviz.load to get a command here."
)


@dataclass(frozen=True, eq=False, repr=False)
class Data:
    """Training, validation and test rows, as `load` read them."""

    dataset: Dataset
    settings: Settings
    paths: tuple[Path, ...]

    @property
    def notices(self) -> tuple[str, ...]:
        """What was decided about the files that you may want to overrule."""
        return tuple(notice.worded(for_python) for notice in self.dataset.notices)

    def __repr__(self) -> str:
        sizes = ", ".join(f"{rows.labelled:,} {name}" for name, rows in self.dataset.sets.items())
        return "\n".join([f"<Data for {self.dataset.schema.target!r}: {sizes} rows>", *self.notices])


@dataclass(frozen=True, eq=False, repr=False)
class Model:
    """A tree that prints, predicts, saves, and draws itself in a notebook."""

    tree: Tree
    settings: Settings
    paths: tuple[Path, ...]
    """The files that it came from, which `save` never replaces."""

    @property
    def leaves(self) -> int:
        return self.tree.leaves

    @property
    def depth(self) -> int:
        return self.tree.depth

    def predict(
        self,
        rows: TableLike | Mapping[str, Any],
        *,
        header: bool | None = None,
        encoding: str | None = None,
        separator: str | None = None,
        decimal: str | None = None,
        skip: int | None = None,
        sheet: str | int | None = None,
        dates: str | None = None,
        missing: Texts = None,
    ) -> list[str]:
        """The class of each row of a table, or of one row given as a dict. Notices come as warnings.

        The other arguments are those of `load`, and apply to a table.
        """
        schema = self.tree.schema
        form = _form(header, encoding, separator, decimal, skip, sheet, dates, missing)
        if isinstance(rows, Mapping):
            with offering(options=()):
                read = reader.row_from_values(schema, {str(name): _cell(cell) for name, cell in rows.items()})
        else:
            with offering(vars(form)):
                read = reader.load_rows(schema, _source(rows), form)
        for notice in read.notices:
            warnings.warn(notice.worded(for_python), stacklevel=2)
        if np.any(read.table.empty_rows < len(read.table)):
            warnings.warn(f"{read.table.name} has empty rows, which get no prediction.", stacklevel=2)
        return [schema.classes[label] for label in self.tree.predict(read.rows).tolist()]

    def save(
        self,
        path: str | os.PathLike[str],
        report: bool = False,
        *,
        worksheet: bool = False,
        solution: bool = False,
        show_cut: bool = False,
    ) -> None:
        """Write the format that the extension names: .svg, .html, .txt, .md, .dot, .py or .json.

        An .html file can instead be a `report` of the whole experiment, a `worksheet`, or its `solution`.
        With `show_cut`, an .svg has what pruning removed as ghosts.
        """
        file = _path(path)
        file_format = format_of(file, report, worksheet, solution)
        write_whole(file, self._exported(file_format, **picture_options(file_format, show_cut)), self.paths)

    def _exported(self, file_format: Format, **options: bool) -> str:
        return file_format.export_alone(self.tree, self.settings, **options)

    def __str__(self) -> str:
        return str(self.tree)

    def __repr__(self) -> str:
        caveat = ", optimal among some thresholds" * self.tree.skips_thresholds
        return f"<Tree for {self.tree.schema.target!r}: {self.leaves:,} leaves, depth {self.depth}{caveat}>"

    def _repr_svg_(self) -> str:
        return picture(self.tree, _NOTEBOOK)


@dataclass(frozen=True, eq=False, repr=False)
class GrownModel(Model):
    """A tree that still has its data, so it can also be scored, pruned and saved as HTML."""

    result: experiment.Result
    data: Data

    @property
    def notices(self) -> tuple[str, ...]:
        return tuple(notice.worded(for_python) for notice in self.result.dataset.notices)

    def __reduce__(self) -> tuple[Any, ...]:
        """A pickle leaves the rows behind, as a saved tree does."""
        return Model, (self.tree, self.settings, self.paths)

    @property
    def accuracy(self) -> dict[str, float]:
        """For each set that has rows, the share that it gets right, or if it is balanced the mean over classes."""
        return self.result.grown.accuracy(self.tree)

    def _exported(self, file_format: Format, **options: bool) -> str:
        loaded = self.data.dataset
        was_changed = self.result.dataset is not loaded or self.settings.seed != self.data.settings.seed
        if file_format is FORMATS["report"] and loaded.has_hold_out and was_changed:
            from treeviz.export.report import report as report_of

            return report_of(self.result, _NO_COMMAND.format(seed=self.data.settings.seed))
        return file_format.export(self.result, self.tree, **options)


def load(
    train: TableLike,
    validation: TableLike | None = None,
    test: TableLike | None = None,
    *,
    target: str | int | None = None,
    ignore: Texts = (),
    keep: Texts = (),
    categorical: Texts = (),
    numeric: Texts = (),
    hold_out: int = _DEFAULTS.hold_out,
    seed: int = _DEFAULTS.seed,
    header: bool | None = None,
    encoding: str | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    skip: int | None = None,
    sheet: str | int | None = None,
    dates: str | None = None,
    missing: Texts = None,
) -> Data:
    """Read up to three files or DataFrames. Columns are given by name or 1-based position.

    The arguments from `header` on overrule what treeviz decides about how the files are written.
    """
    settings = Settings(hold_out=hold_out, seed=seed)
    _check_types(str | numbers.Integral, "a name or a position", target=target)
    form = _form(header, encoding, separator, decimal, skip, sheet, dates, missing)
    choices = {"ignore": ignore, "keep": keep, "categorical": categorical, "numeric": numeric}
    columns = {name: as_texts(chosen) for name, chosen in choices.items()}
    reading = ReadOptions(None if target is None else str(target), forms=(form, form, form), **columns)
    others = [None if table is None else _source(table) for table in (validation, test)]
    dataset = reader.load(_source(train), others[0], others[1], reading)
    return Data(with_hold_out(dataset, hold_out, seed), settings, _paths(train, validation, test))


def grow(
    data: Data | TableLike,
    heuristic: str = _DEFAULTS.heuristic,
    *,
    branching: str = _DEFAULTS.branching,
    ties: str = _DEFAULTS.ties,
    max_depth: int | None = _DEFAULTS.max_depth,
    min_rows: int = _DEFAULTS.min_rows,
    balanced: bool = _DEFAULTS.balanced,
) -> GrownModel:
    """Grow the full tree. A file or a DataFrame is first loaded with `load`'s defaults."""
    if not isinstance(data, Data):
        with _pointing_to_load():
            data = load(data)
    settings = replace(
        data.settings,
        heuristic=heuristic,
        branching=branching,
        ties=ties,
        max_depth=max_depth,
        min_rows=min_rows,
        balanced=balanced,
        pruning="none",
    )
    result = experiment.run(data.dataset, settings)
    return GrownModel(result.pruned, settings, data.paths, result, data)


def prune(
    tree: GrownModel | Data | TableLike,
    method: str = _DEFAULTS.pruning,
    *,
    validation: TableLike | None = None,
    seed: int | None = None,
    **options: Any,
) -> GrownModel:
    """Prune a tree, starting from its full size. Data is first grown with `grow`'s defaults.

    `validation` replaces the validation rows, and `seed` defaults to the one given to `load`. The `options` are
    the method's own, such as `L` and `K`.
    """
    defaults = {name: option.default for each in METHODS.values() for name, option in each.options.items()}
    if unknown := options.keys() - defaults.keys():
        raise TypeError(f"prune() got an unexpected keyword argument {unknown.pop()!r}")
    if isinstance(tree, Model) and not isinstance(tree, GrownModel):
        raise TreevizError("This tree no longer has its rows, so it cannot be pruned. Grow it with treeviz.grow.")
    if not isinstance(tree, GrownModel | Data):
        with _pointing_to_load():
            tree = load(tree, validation, seed=_DEFAULTS.seed if seed is None else seed)
        validation = None
    if isinstance(tree, Data):
        tree = grow(tree)
    seed = tree.settings.seed if seed is None else seed
    settings = replace(tree.settings, pruning=method, seed=seed, **(defaults | options))
    grown = tree.result.grown
    if validation is not None:
        assert grown.dataset.decisions is not None
        form = grown.dataset.decisions.reading.forms[1]
        with _pointing_to_load():
            dataset = reader.with_set(grown.dataset, "validation", _source(validation), form)
        grown = experiment.tallied(dataset, grown.growth, grown.tree)
    result = experiment.prune(grown, settings)
    if result.note:
        warnings.warn(result.note, stacklevel=2)
    return GrownModel(result.pruned, settings, tree.paths + _paths(validation), result, tree.data)


def open_tree(path: str | os.PathLike[str]) -> Model:
    """Open a tree that was saved as JSON."""
    saved = from_json(Source.open(_path(path)))
    return Model(saved.tree, saved.settings, _paths(path))


@contextmanager
def _pointing_to_load() -> Iterator[None]:
    """Only `load` has the arguments that say how to read a file."""
    try:
        yield
    except TreevizError as error:
        cures = tuple(Cure(for_python(cure, "treeviz.load")) for cure in error.message.cures)
        error.message = replace(error.message, cures=cures)
        raise


def _form(
    header: Any, encoding: Any, separator: Any, decimal: Any, skip: Any, sheet: Any, dates: Any, missing: Texts
) -> Form:
    _check_types(bool, "True or False", header=header)
    _check_types(str, "text", encoding=encoding, separator=separator, decimal=decimal, dates=dates)
    _check_types(numbers.Integral, "a whole number", skip=skip)
    _check_types(str | numbers.Integral, "a name or a position", sheet=sheet)
    sheet = None if sheet is None else str(sheet)
    return Form(
        encoding, separator, header, skip, decimal, sheet, dates, None if missing is None else as_texts(missing)
    )


def _check_types(kind: Any, words: str, **arguments: object) -> None:
    for name, value in arguments.items():
        if value is not None and not isinstance(value, kind):
            raise TreevizError(f"{name} must be {words}, not {type(value).__name__}.")


def _path(path: object) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise TreevizError(f"A file is given by its path, not as {type(path).__name__}.")
    if "\n" in str(path) or "\0" in str(path):
        raise TreevizError("A file is given by its path, not by its contents.")
    return Path(path).expanduser()


def _cell(cell: Any) -> str | float | None:
    """A cell as the reader would take it from a DataFrame."""
    if cell is pd.NA or cell is pd.NaT:
        return None
    if isinstance(cell, np.float32):
        return float(str(cell))
    return float(cell) if isinstance(cell, numbers.Real) and not isinstance(cell, numbers.Integral) else cell


def _source(table: TableLike) -> Source | pd.DataFrame:
    return Source.open(_path(table)) if isinstance(table, str | os.PathLike) else table


def _paths(*tables: TableLike | None) -> tuple[Path, ...]:
    return tuple(_path(table).absolute() for table in tables if isinstance(table, str | os.PathLike))


def as_texts(given: Texts) -> tuple[str, ...]:
    """One name or number, or several."""
    if isinstance(given, Iterable) and not isinstance(given, str):
        return tuple(map(str, given))
    return () if given is None else (str(given),)
