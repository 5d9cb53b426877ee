"""From bytes, or a DataFrame, to a Table of cells."""

from dataclasses import replace

import pandas as pd

from treeviz.data.files.arff import is_arff, read_arff
from treeviz.data.files.delimited import read_delimited
from treeviz.data.files.frames import read_frame
from treeviz.data.files.header import Expected
from treeviz.data.files.table import Table
from treeviz.data.files.text import encoding_notices, to_utf8
from treeviz.data.files.workbook import is_workbook, read_workbook
from treeviz.data.options import DATE_ORDERS, Form
from treeviz.data.problems import SAY_NO_HEADER, DataError
from treeviz.data.source import Source, check_size
from treeviz.data.spelling import MISSING_WORDS
from treeviz.errors import Cure
from treeviz.words import quoted


def read_table(source: Source | pd.DataFrame, form: Form, expected: Expected, frame_name: str) -> Table:
    _check_form(form)
    if form.missing is not None:
        form = replace(form, missing=tuple(dict.fromkeys(filter(None, map(str.strip, form.missing)))))
    elif expected.schema:
        form = replace(form, missing=expected.schema.missing)
    table = _read_file(source, form, expected) if isinstance(source, Source) else read_frame(source, frame_name, form)
    if not len(table):
        raise DataError(f"{table.name} has a header but no rows.", Cure("add rows"), SAY_NO_HEADER)
    return table.with_form(missing=MISSING_WORDS) if table.form.missing is None else table


def _read_file(source: Source, form: Form, expected: Expected) -> Table:
    check_size(source.name, len(source.content))
    if is_workbook(source):
        return read_workbook(source, form, expected)
    text, encoding = to_utf8(source, form.encoding, expected.words)
    read_text = read_arff if is_arff(text) else read_delimited
    table = read_text(source.name, text, replace(form, encoding=encoding, sheet=None), expected)
    doubts = () if form.encoding else encoding_notices(source.name, text, encoding, expected.words)
    return replace(table, notices=(*doubts, *table.notices))


def _check_form(form: Form) -> None:
    if form.decimal not in (None, ".", ","):
        raise DataError(f"{quoted(str(form.decimal))} cannot be a decimal mark.", Cure('choose "." or ","', "decimal"))
    if form.dates not in (None, *DATE_ORDERS):
        cure = Cure(f"choose one of {', '.join(DATE_ORDERS)}", "dates")
        raise DataError(f"{quoted(str(form.dates))} cannot be the order of a date.", cure)
    if form.skip is not None and form.skip < 0:
        raise DataError("The number of lines above the table cannot be negative.", Cure("choose 0 or more", "skip"))
