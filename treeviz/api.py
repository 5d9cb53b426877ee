"""Plain use from Python: load, grow, prune."""

from __future__ import annotations

import os
import warnings
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from treeviz import experiment
from treeviz.data import load as reader
from treeviz.data.dataset import Dataset
from treeviz.data.holdout import with_hold_out
from treeviz.data.reading import Form, Reading
from treeviz.data.source import Source
from treeviz.errors import TreevizError
from treeviz.learn.tree import Tree
from treeviz.render.exports import format_of, write_whole
from treeviz.render.exports.svg import picture
from treeviz.render.graph.arrange import View
from treeviz.render.text import printed_tree
from treeviz.saved import from_json
from treeviz.settings import Settings

if TYPE_CHECKING:
    import pandas as pd

Table: TypeAlias = "str | os.PathLike[str] | pd.DataFrame"
Columns: TypeAlias = str | int | Iterable[str | int]

_DEFAULTS = Settings()
_NOTEBOOK = View(room=(900, 520))


@dataclass(frozen=True, eq=False, repr=False)
class Data:
    """Training, validation and test rows, as `load` read them."""

    dataset: Dataset
    settings: Settings
    paths: tuple[Path, ...]

    @property
    def notices(self) -> tuple[str, ...]:
        """What was decided about the files that you may want to overrule."""
        return self.dataset.notices

    def __repr__(self) -> str:
        sizes = ", ".join(f"{rows.labelled:,} {name}" for name, rows in self.dataset.sets.items())
        return "\n".join([f"<Data for {self.dataset.schema.target!r}: {sizes} rows>", *self.notices])


@dataclass(frozen=True, eq=False, repr=False)
class Model:
    """A tree that prints, predicts, and draws itself in a notebook."""

    tree: Tree
    settings: Settings

    @property
    def leaves(self) -> int:
        return self.tree.leaves

    @property
    def depth(self) -> int:
        return self.tree.depth

    def predict(self, rows: Table | Mapping[str, str | float | None]) -> list[str]:
        """The class of each row of a table, or of one row given as a dict."""
        schema = self.tree.schema
        encoded = (
            reader.row_from_values(schema, rows)
            if isinstance(rows, Mapping)
            else reader.load_rows(schema, _source(rows))[1]
        )
        return [schema.classes[label] for label in self.tree.predict(encoded).tolist()]

    def __str__(self) -> str:
        return printed_tree(self.tree)

    def __repr__(self) -> str:
        return f"<Tree for {self.tree.schema.target!r}: {self.leaves:,} leaves, depth {self.depth}>"

    def _repr_svg_(self) -> str:
        return picture(self.tree, _NOTEBOOK)


@dataclass(frozen=True, eq=False, repr=False)
class GrownModel(Model):
    """A tree that still has its data, so it can also be scored, pruned and saved."""

    result: experiment.Result
    paths: tuple[Path, ...]

    @property
    def accuracy(self) -> dict[str, float]:
        """The share of rows that it gets right, for each set that has any."""
        return self.result.grown.accuracy(self.tree)

    def save(self, path: str | os.PathLike[str], report: bool = False) -> None:
        """Write the format that the extension names: .svg, .html, .txt, .md, .dot, .py or .json."""
        write_whole(Path(path), format_of(Path(path), report).export(self.result, self.tree), self.paths)


def load(
    train: Table,
    validation: Table | None = None,
    test: Table | None = None,
    *,
    target: str | int | None = None,
    ignore: Columns = (),
    keep: Columns = (),
    categorical: Columns = (),
    numeric: Columns = (),
    hold_out: int = _DEFAULTS.hold_out,
    seed: int = _DEFAULTS.seed,
    **form: str | bool | int | None,
) -> Data:
    """Read up to three files or DataFrames. Columns are given by name or 1-based position.

    `form` overrules how the files are read: header, encoding, separator, decimal, skip or sheet.
    """
    settings = Settings(hold_out=hold_out, seed=seed)
    choices = map(_names, (ignore, keep, categorical, numeric))
    reading = Reading(None if target is None else str(target), *choices, forms=(Form(**form),) * 3)  # type: ignore[arg-type, misc]
    others = [None if table is None else _source(table) for table in (validation, test)]
    dataset = reader.load(_source(train), others[0], others[1], reading)
    return Data(with_hold_out(dataset, hold_out, seed), settings, _paths(train, validation, test))


def grow(
    data: Data | Table,
    heuristic: str = _DEFAULTS.heuristic,
    *,
    branching: str = _DEFAULTS.branching,
    ties: str = _DEFAULTS.ties,
    max_depth: int | None = _DEFAULTS.max_depth,
    min_rows: int = _DEFAULTS.min_rows,
) -> GrownModel:
    """Grow the full tree. A file or a DataFrame is first loaded with `load`'s defaults."""
    data = data if isinstance(data, Data) else load(data)
    settings = replace(
        data.settings,
        heuristic=heuristic,
        branching=branching,
        ties=ties,
        max_depth=max_depth,
        min_rows=min_rows,
        pruning="none",
    )
    result = experiment.run(data.dataset, settings)
    return GrownModel(result.pruned, settings, result, data.paths)


def prune(
    tree: GrownModel | Data | Table,
    method: str = _DEFAULTS.pruning,
    *,
    validation: Table | None = None,
    L: int = _DEFAULTS.L,
    K: int = _DEFAULTS.K,
    seed: int | None = None,
) -> GrownModel:
    """Prune a tree, starting from its full size. Data is first grown with `grow`'s defaults.

    `validation` replaces the validation rows, and `seed` defaults to the one given to `load`.
    """
    if isinstance(tree, Model) and not isinstance(tree, GrownModel):
        raise TreevizError("A tree opened from a file has no rows to be pruned on. Grow it again.")
    if not isinstance(tree, GrownModel | Data):
        tree, validation = load(tree, validation), None
    if isinstance(tree, Data):
        tree = grow(tree)
    settings = replace(tree.settings, pruning=method, L=L, K=K, seed=tree.settings.seed if seed is None else seed)
    grown = tree.result.grown
    if validation is not None:
        dataset = reader.with_set(grown.dataset, "validation", _source(validation), Form())
        grown = experiment.tallied(dataset, grown.growth, grown.tree)
    result = experiment.prune(grown, settings)
    if result.note:
        warnings.warn(result.note, stacklevel=2)
    return GrownModel(result.pruned, settings, result, tree.paths + _paths(validation))


def open_tree(path: str | os.PathLike[str]) -> Model:
    """Open a tree that was saved as JSON."""
    saved = from_json(Source.open(path))
    return Model(saved.tree, saved.settings)


def _source(table: Table) -> Source | pd.DataFrame:
    return Source.open(table) if isinstance(table, str | os.PathLike) else table


def _paths(*tables: Table | None) -> tuple[Path, ...]:
    return tuple(Path(table).resolve() for table in tables if isinstance(table, str | os.PathLike))


def _names(columns: Columns) -> tuple[str, ...]:
    return (str(columns),) if isinstance(columns, str | int) else tuple(map(str, columns))
