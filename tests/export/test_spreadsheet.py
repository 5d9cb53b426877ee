"""In CSV, formulas stay text and numbers stay numbers."""

import csv
import io

import pandas as pd
import pytest

import treeviz
from treeviz.data.load import load_rows
from treeviz.data.source import Source
from treeviz.render import spreadsheet
from treeviz.render.spreadsheet import predictions_csv, records_csv


def read(text):
    return list(csv.reader(io.StringIO(text, newline="")))


@pytest.mark.parametrize("cell", ["=1+1", "+A1", "-2+3", "@SUM(A1)", " =A1", "\t1", "\r=A1", "＝1+1", "-1e5*A1"])
def test_a_formula_stays_text(cell):
    assert read(records_csv([{cell: cell}])) == [[f"'{cell}"]] * 2


@pytest.mark.parametrize(
    "cell", ["-5", "-0.5", "+3", "-1e-5", "-1,5", "-.5", "-12%", "-$5", -2.5, "a=b", "a\r=A1", "a\nb"]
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
