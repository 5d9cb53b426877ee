"""Short ways to hand text to the reader and to look at what comes back."""

import io

import openpyxl
import pytest

from treeviz.data.load import load
from treeviz.data.options import Form, ReadOptions
from treeviz.data.problems import DataError
from treeviz.data.source import Source

WALKS = """\
sky,warmth,wind,walk
clear,21.5,calm,yes
grey,8.25,gusty,no
clear,12,gusty,no
grey,17,calm,yes
wet,9.5,calm,no
wet,19,gusty,no
clear,25,calm,yes
"""


def source(content, name="train.csv"):
    if isinstance(content, str | bytes):
        return Source(name, content.encode() if isinstance(content, str) else content)
    return content


def read(train, validation=None, test=None, form=None, **choices):
    reading = ReadOptions(forms=(form or Form(), Form(), Form()), **choices)
    return load(source(train), source(validation, "validation.csv"), source(test, "test.csv"), reading)


def refusal(*files, **options):
    with pytest.raises(DataError) as caught:
        read(*files, **options)
    return caught.value


def table_of(cells, name="x"):
    """One attribute with these cells, a constant one, and two classes in turn."""
    rows = (f'"{cell}",same,{"yes" if row % 2 else "no"}\n' for row, cell in enumerate(cells))
    return f"{name},other,class\n" + "".join(rows)


def column_of(cells, name="x", **options):
    return read(table_of(cells, name), **{"form": Form(header=True), **options})


def values(dataset, attribute=0, set="train"):
    rows = dataset.sets[set]
    return [rows.value(dataset.schema, row, attribute) for row in range(len(rows))]


def classes(dataset, set="train"):
    return [dataset.classes[label] if label >= 0 else None for label in dataset.sets[set].labels]


def causes(dataset):
    return [notice.cause for notice in dataset.notices]


def meaning(dataset):
    """All that a tree depends on."""
    schema = dataset.schema
    cells = [values(dataset, attribute) for attribute in range(len(schema.attributes))]
    return schema.attributes, schema.target, schema.classes, cells, classes(dataset)


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    return saved_book(book)


def saved_book(book):
    buffer = io.BytesIO()
    book.save(buffer)
    return buffer.getvalue()
