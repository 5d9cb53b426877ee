"""Changes to the training table. Each makes a new file in the user's locker, which is read like any upload."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import PurePath

from treeviz.data.dataset import SETS
from treeviz.data.files import read_table
from treeviz.data.files.header import Expected
from treeviz.data.files.table import Table
from treeviz.data.options import SEPARATORS, Form, ReadOptions
from treeviz.data.source import Source
from treeviz.errors import TreevizError
from treeviz.render.spreadsheet import csv_lines
from treeviz.ui.overrides import form_field
from treeviz.ui.screen import Screen, source_key
from treeviz.ui.state import About, Field

MOST_UNDOS = 50
TYPED = "typed.csv"

Cells = Sequence[Sequence[str]]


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
    def table(self) -> Table | None:
        """Its cells, even if no tree can be grown from them. None if they make no table."""
        with suppress(TreevizError):
            source, form = self.screen.sources[0], self.screen.forms[0]
            assert source
            key = "cells", source_key(source), form
            return self.screen.cached(key, lambda: read_table(source, form, Expected(), ""), "Reading the file…")
        return None

    @property
    def _earlier(self) -> Field[list[str]]:
        """The data before and after each change."""
        return self.screen.state.field("edits", list[str](), list, list, About("edits", is_private=True))

    @property
    def can_undo(self) -> bool:
        """Not once the user has gone on to other data."""
        earlier = self._earlier.value
        with suppress(ValueError, KeyError, TypeError):  # a link can hold anything
            return bool(earlier) and json.loads(earlier[-1])["after"] == self.screen.state.data_in_use
        return False

    def undo(self) -> None:
        if self.can_undo:
            *earlier, last = self._earlier.value
            self._earlier.set(earlier)
            self.screen.state.return_to(json.loads(last)["before"])

    def use_cells(self, table: Table, cells: Cells) -> None:
        """The columns stay what they were, and so do the validation and test files."""
        form = _form_of_copy(table, self.screen.forms[0])
        self._replace(Source(_edited(table.name), as_text(table, cells).encode(errors="replace")), form, table)

    def use_text(self, typed: str) -> None:
        """Under another first line it is another table, which starts afresh."""
        table, content = self.table, typed.encode(errors="replace")
        if table and table.form.header and self.text.partition("\n")[0] == typed.partition("\n")[0]:
            self._replace(Source(_edited(table.name), content), _form_of_copy(table, self.screen.forms[0]), table)
        else:
            self._replace(Source(TYPED, content) if typed.strip() else None, Form(encoding="utf-8"), None)

    @property
    def text(self) -> str:
        """As it was typed, if it was."""
        source = self.source
        if source and (source.name == TYPED or source.name == _edited(source.name)):
            return source.content.decode(errors="replace")
        return as_text(table, cells_of(table)) if (table := self.table) else ""

    def _replace(self, source: Source | None, form: Form, table: Table | None) -> None:
        """`table` is the one that it is a version of."""
        screen, state = self.screen, self.screen.state
        earlier, before = self._earlier.value if self.can_undo else [], state.data_in_use
        others = list(zip(screen.sources, screen.forms, strict=True))[1:] if table else [(None, Form())] * 2
        reading = _reading_of_copy(table, screen) if table else None
        state.show_uploads()
        before = state.data_in_use | before  # with any uploads that were waiting behind a sample
        for name, (file, its_form) in zip(SETS, [(source, form), *others], strict=True):
            state.set_files(name, [file] if file else [])
            form_field(state, name, file).set(its_form)
        if reading:
            with suppress(TreevizError):
                Screen(state, screen.status).reading.set(reading)
        self._earlier.set([*earlier, json.dumps({"before": before, "after": state.data_in_use})][-MOST_UNDOS:])


def cells_of(table: Table) -> list[list[str]]:
    return [list(row) for row in zip(*table.cells.to_pydict().values(), strict=True)]


def as_text(table: Table, cells: Cells) -> str:
    header = [[heading.name for heading in table.headings]] if table.form.header else []
    return csv_lines([*header, *cells], _separator(table))


def _separator(table: Table) -> str:
    """Its own, since that bears on how its numbers are read. Spaces could not show an empty cell."""
    separator = table.form.separator
    return separator if separator and separator.strip(" ") and separator in SEPARATORS.values() else ","


def _edited(name: str) -> str:
    return name if name == TYPED else f"{PurePath(name).stem.removesuffix(' (edited)')} (edited).csv"


def _form_of_copy(table: Table, chosen: Form) -> Form:
    """No edit may change what is taken for the header."""
    missing = table.form.missing if table.is_arff else chosen.missing
    decimal = table.form.decimal
    return Form("utf-8", _separator(table), table.form.header, 0, decimal, None, chosen.dates, missing)


def _reading_of_copy(table: Table, screen: Screen) -> ReadOptions:
    """The user's choices, with those that a workbook or ARFF made and plain text cannot."""
    reading = screen.reading.value
    with suppress(TreevizError):
        decisions = screen.whole.decisions
        assert decisions
        for heading, column in zip(table.headings, decisions.columns, strict=True):
            choice = "ignore" if heading.why_aside else heading.kind
            is_open = not any(column.name in getattr(reading, each) for each in ("keep", "categorical", "numeric"))
            if column.role == "target" and column is not decisions.columns[-1]:
                reading = replace(reading, target=column.name)
            elif choice and is_open and (choice == "ignore") == (column.role == "left out"):
                reading = reading.with_choice(choice, {*getattr(reading, choice), column.name})
    return reading
