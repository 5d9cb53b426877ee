"""Changes to the training table. Each makes a new file in the user's locker, which is read like any upload."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import PurePath

import numpy as np

from treeviz.compiled import Array
from treeviz.data.dataset import SETS
from treeviz.data.files import read_table
from treeviz.data.files.header import Expected
from treeviz.data.files.table import Table
from treeviz.data.options import COLUMN_CHOICES, SEPARATORS, Form, ReadOptions
from treeviz.data.source import Source
from treeviz.errors import TreevizError
from treeviz.render.spreadsheet import csv_lines
from treeviz.ui.data.history import History
from treeviz.ui.overrides import form_field
from treeviz.ui.screen import Screen, source_key

TYPED = "typed.csv"

Cells = Sequence[Sequence[str]]
Files = dict[str, tuple[Source | None, Form]]


@dataclass(frozen=True)
class Edits:
    screen: Screen

    @property
    def source(self) -> Source | None:
        """The training file, if there is one."""
        with suppress(TreevizError):
            return self.screen.sources[0]
        return None

    @property
    def whole(self) -> Table | None:
        """Its cells, even if no tree can be grown from them. None if they make no table."""
        with suppress(TreevizError):
            source, form = self.screen.sources[0], self.screen.forms[0]
            assert source
            key = "cells", source_key(source), form
            return self.screen.cached(key, lambda: read_table(source, form, Expected(), ""), "Reading the file…")
        return None

    @property
    def held_out(self) -> dict[str, Array]:
        """Rows of the training file, by set. Any edit would draw others, so the first makes files of them."""
        with suppress(TreevizError):
            dataset = self.screen.dataset
            held = {name: rows for name, rows in dataset.sets.items() if len(rows) and name not in dataset.files}
            return {name: rows.positions for name, rows in held.items() if rows.positions is not None}
        return {}

    @property
    def table(self) -> Table | None:
        """The rows to edit."""
        if (whole := self.whole) and (held := self.held_out):
            return _rows_of(whole, np.setdiff1d(np.arange(len(whole)), np.concatenate([*held.values()])))
        return whole

    @property
    def text(self) -> str:
        """As it was typed, if it was."""
        source = self.source
        if source and source.name == _version(source.name) and not self.held_out:
            return source.content.decode(errors="replace")
        return as_text(table, cells_of(table)) if (table := self.table) else ""

    def use_cells(self, cells: Cells) -> None:
        assert self.whole
        self._use_version(self.whole, as_text(self.whole, cells))

    def use_text(self, typed: str) -> None:
        """Unless most of the header is still there, it is another table, which starts afresh."""
        table = self.whole
        if table and (table.form.header or self.held_out) and _shares_first_line(typed, self.text, _separator(table)):
            self._use_version(table, typed)
        else:
            source = Source(TYPED, typed.encode(errors="replace")) if typed.strip() else None
            self._use(dict.fromkeys(SETS, (None, Form())) | {"train": (source, Form(encoding="utf-8"))})

    def _use_version(self, table: Table, text: str) -> None:
        """The other sets and the choices about columns stay what they were."""
        screen = self.screen
        form, reading = _form_of_copy(table, screen.forms[0]), _reading_of_copy(table, screen)
        files: Files = {}
        if not screen.state.uses_uploads:  # uploads stay as they are, and so a loan stays a loan
            files |= zip(SETS, zip(screen.sources, screen.forms, strict=True), strict=True)
        for name, rows in self.held_out.items():
            content = as_text(table, cells_of(_rows_of(table, rows))).encode()
            files[name] = Source(f"{PurePath(table.name).stem} ({name}).csv", content), form
        self._use(files | {"train": (Source(_version(table.name), text.encode(errors="replace")), form)})
        with suppress(TreevizError):
            edited = Screen(screen.state, screen.status)
            edited.reading.set(_among(reading, edited.columns))

    def _use(self, files: Files) -> None:
        state = self.screen.state
        with History(state).changing():
            for name, (file, form) in files.items():
                state.set_files(name, [file] if file else [])
                form_field(state, name, file).set(form)


def cells_of(table: Table) -> list[list[str]]:
    return [list(row) for row in zip(*table.cells.to_pydict().values(), strict=True)]


def header_of(table: Table) -> list[list[str]]:
    return [[heading.name for heading in table.headings]] if table.form.header else []


def as_text(table: Table, cells: Cells) -> str:
    return csv_lines([*header_of(table), *cells], _separator(table))


def _rows_of(table: Table, rows: Array) -> Table:
    return replace(table, cells=table.cells.take(rows))


def _separator(table: Table) -> str:
    """Its own, since that bears on how its numbers are read. Spaces could not show an empty cell."""
    separator = table.form.separator
    return separator if separator and separator.strip(" ") and separator in SEPARATORS.values() else ","


def _shares_first_line(new: str, old: str, separator: str) -> bool:
    ours, theirs = ({cell.strip() for cell in text.partition("\n")[0].split(separator)} for text in (new, old))
    return len(ours & theirs) >= len(theirs) / 2


def _version(name: str) -> str:
    return name if name == TYPED else f"{PurePath(name).stem.removesuffix(' (edited)')} (edited).csv"


def _form_of_copy(table: Table, chosen: Form) -> Form:
    """No edit may change what is taken for the header."""
    missing = table.form.missing if table.is_arff else chosen.missing
    return Form("utf-8", _separator(table), table.form.header, 0, table.form.decimal, None, chosen.dates, missing)


def _reading_of_copy(table: Table, screen: Screen) -> ReadOptions:
    """The user's choices, with the columns that were left out, and the kinds that only ARFF or Orange can declare."""
    reading = screen.reading.value
    with suppress(TreevizError):
        decisions = screen.whole.decisions
        assert decisions
        for heading, column in zip(table.headings, decisions.columns, strict=True):
            choice = "ignore" if column.role == "left out" else heading.kind
            if column.role == "target" and column is not decisions.columns[-1]:
                reading = replace(reading, target=column.name)
            elif choice and column.name not in (*reading.categorical, *reading.numeric):
                reading = reading.with_choice(choice, {*getattr(reading, choice), column.name})
    return reading


def _among(reading: ReadOptions, columns: Sequence[str]) -> ReadOptions:
    """Without the choices about columns that were renamed or deleted."""
    for choice in COLUMN_CHOICES:
        reading = reading.with_choice(choice, set(getattr(reading, choice)).intersection(columns))
    return replace(reading, target=reading.target if reading.target in columns else None)
