"""In CSV, formulas stay text and numbers stay numbers."""

import csv
import datetime
import io

import openpyxl
import pandas as pd
import pytest

import treeviz
from treeviz.data.load import load_rows
from treeviz.data.source import Source
from treeviz.render import spreadsheet
from treeviz.render.spreadsheet import predictions_csv, predictions_file, records_csv


def read(text):
    return list(csv.reader(io.StringIO(text, newline="")))


@pytest.mark.parametrize("cell", ["=1+1", "+A1", "-2+3", "@SUM(A1)", " =A1", "\t1", "\r=A1", "＝1+1", "-1e5*A1"])
def test_a_formula_stays_text(cell):
    assert read(records_csv([{cell: cell}])) == [[f"'{cell}"]] * 2


@pytest.mark.parametrize(
    "cell", ["-5", "-0.5", "+3", "-1e-5", "-1,5", "-.5", "-12%", "-$5", -2.5, "+", "-", "a=b", "a\r=A1", "a\nb"]
)
def test_anything_else_stays_as_it_is(cell):
    assert read(records_csv([{"cell": cell}])) == [["cell"], [str(cell)]]


def test_predictions_follow_the_rows_as_written(monkeypatch):
    monkeypatch.setattr(spreadsheet, "CELLS_A_PIECE", 8)
    model = treeviz.grow(pd.DataFrame({"=x": [-1.5, 2.5], "class": ["=A1", "-1"]}))
    rows = Source("rows.csv", b"prediction,=x\n@me,-1.50\nyou,007\nthem,?\n")
    header, *lines = read(
        "".join(predictions_csv(model.tree, *load_rows(model.tree.schema, rows)[:2], with_rules=True))
    )
    assert header[:3] == ["prediction", "'=x", "rule"] and len(set(header)) == 4
    assert [[*line[:2], line[-1]] for line in lines] == [
        ["'@me", "-1.50", "'=A1"],
        ["you", "007", "-1"],
        ["them", "?", "-1"],
    ]
    assert not any(line[2].startswith("=") for line in lines)


def downloaded(content):
    model = treeviz.grow(pd.DataFrame({"size": [1.5, 2.5], "class": ["pequeño", "=big"]}))
    return predictions_file(model.tree, *load_rows(model.tree.schema, Source("rows", content))[:2])


@pytest.mark.parametrize("cells_a_piece", [4, 100])
def test_the_download_keeps_every_row_in_the_form_it_came_in(monkeypatch, cells_a_piece):
    monkeypatch.setattr(spreadsheet, "CELLS_A_PIECE", cells_a_piece)
    lines = downloaded("año;size\n;\n+;1,50\n\n;\n-;3\n;\n".encode("cp1252")).decode("cp1252").splitlines()
    assert lines == [
        "año;size;rule;prediction",
        ";;;",
        "+;1,50;size <= 2;pequeño",
        ";;;",
        ";;;",
        "-;3;size > 2;'=big",
        ";;;",
    ]
    assert downloaded(b"1.5\n3\n").decode() == "\ufeff1.5,size <= 2,pequeño\n3,size > 2,'=big\n"


def test_a_workbook_comes_back_as_one():
    rows = [
        ["size", "day", "share", "code"],
        [1.234, datetime.datetime(2024, 5, 1), 0.15, "007"],
        [],
        [3, None, 2, "inf"],
    ]
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.active["C2"].number_format = "0%"
    book.save(file)
    sheet = openpyxl.load_workbook(io.BytesIO(downloaded(file.getvalue()))).active
    assert [list(row) for row in sheet.values] == [
        [*rows[0], "rule", "prediction"],
        [*rows[1], "size <= 2", "pequeño"],
        [None] * 6,
        [*rows[3], "size > 2", "=big"],
    ]
    assert (sheet["F4"].data_type, sheet["C2"].number_format) == ("s", "0.00%")
