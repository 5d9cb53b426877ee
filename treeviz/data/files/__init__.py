"""From bytes, or a DataFrame, to a Table of cells."""

from __future__ import annotations

from typing import TYPE_CHECKING

from treeviz.data.files.delimited import read_delimited
from treeviz.data.files.layout import Expected
from treeviz.data.files.table import Table, read_frame
from treeviz.data.files.workbook import is_workbook, read_workbook
from treeviz.data.options import Form
from treeviz.data.problems import SAY_NO_HEADER, DataError, quoted
from treeviz.data.source import Source, check_size
from treeviz.errors import Cure

if TYPE_CHECKING:
    import pandas as pd


def read_table(source: Source | pd.DataFrame, form: Form, expected: Expected, frame_name: str) -> Table:
    _check_form(form)
    if isinstance(source, Source):
        check_size(source.name, len(source.content))
        read_file = read_workbook if is_workbook(source) else read_delimited
        table = read_file(source, form, expected)
    else:
        table = read_frame(source, frame_name, form)
    if not len(table):
        raise DataError(f"{table.name} has a header but no rows.", Cure("add rows"), SAY_NO_HEADER)
    return table


def _check_form(form: Form) -> None:
    if form.decimal not in (None, ".", ","):
        raise DataError(f"{quoted(str(form.decimal))} cannot be a decimal mark.", Cure('choose "." or ","', "decimal"))
    if form.skip is not None and form.skip < 0:
        raise DataError("The number of lines above the table cannot be negative.", Cure("choose 0 or more", "skip"))
