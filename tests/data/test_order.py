"""The hold-out and the folds follow the file's cells, and nothing else about the file."""

import io
import random

import numpy as np
import pandas as pd
import pytest
from reader_helpers import read, values, workbook

from treeviz.analysis.compare import cross_validate
from treeviz.data.holdout import with_hold_out
from treeviz.settings import Settings

HEADER = ["id", "size", "pets", "town", "state", "gene", "note", "class"]
TOWNS = ["Zürich", "São Paulo", "Gießen", "New York", "oslo", None]


def person(number, rng):
    size = rng.choice([None, -0.0, 1.5, 2.25, 3.125, 10.0, 11.5, 12.0, 1234.5])
    codes = rng.choice(["NY", "LA"]), rng.choice(["AA", "Aa", "aa"])
    note = rng.choice(["none", "see above", "b", "c", "d", "2.5", "7"])
    return [f"Person {number}", size, rng.randrange(3), rng.choice(TOWNS), *codes, note, rng.choice(["yes", "no"])]


RNG = random.Random(0)
ROWS = [person(number, RNG) for number in range(150)]


def saved(rows=ROWS, separator=",", missing="", number=str, word=str, header=HEADER):
    def written(name, cell):
        if cell is None:
            return missing
        if name == "gene":  # its case is its meaning
            return cell
        return word(cell) if isinstance(cell, str) else number(cell)

    return "".join(separator.join(line) + "\n" for line in [header, *(map(written, header, row) for row in rows)])


def held_out(content, seed=0, **choices):
    """The positions of each set's rows."""
    return [rows.positions.tolist() for rows in with_hold_out(read(content, **choices), 20, seed).sets.values()]


@pytest.mark.parametrize(
    "choices",
    [
        {"ignore": ("size",)},
        {"ignore": ("town", "gene", "note", "pets")},
        {"keep": ("id",)},
        {"categorical": ("size",)},
        {"numeric": ("pets",)},
    ],
    ids=str,
)
def test_the_use_and_kind_of_columns_play_no_part(choices):
    assert held_out(saved(), **choices) == held_out(saved())


FORMS = {
    "tabs": saved(separator="\t"),
    "decimal comma": saved(separator=";", number=lambda number: str(number).replace(".", ",")),
    "upper case": saved(word=str.upper),
    "lower case": saved(word=str.lower),
    "padding": saved(word=lambda word: f" {word.replace(' ', '  ')}  ", number=" {} ".format),
    "1.0000 for 1": saved(number="{:.4f}".format),
    "1 for 1.0": saved(number=lambda number: f"{number + 0:g}"),
    "missing as ?": saved(missing="?"),
    "missing as NULL": saved(missing="NULL"),
    "UTF-16": saved().encode("utf-16"),
    "combining accents": saved().replace("ü", "u\u0308"),
    "workbook": workbook(people=[HEADER, *ROWS]),
    "DataFrame": pd.DataFrame(ROWS, columns=HEADER),
    "DataFrame of text": pd.read_csv(io.StringIO(saved()), dtype=str),
    "a constant column": saved([["same", *row] for row in ROWS], header=["constant", *HEADER]),
    "a row with no class": saved([*ROWS, ["A stranger", 1.5, 1, "Aachen", "NY", "AA", "b", None]]),
}


@pytest.mark.parametrize("ignore", [(), ("size", "pets", "town")], ids=["used", "left out"])
@pytest.mark.parametrize("form", FORMS)
def test_how_the_file_was_saved_plays_no_part(form, ignore):
    assert held_out(FORMS[form], ignore=ignore) == held_out(saved())


def test_rows_that_differ_only_in_a_left_out_column_are_told_apart():
    def names(rows):
        sets = held_out(saved(rows), ignore=tuple(HEADER[:2] + HEADER[3:-1]))
        return [sorted(rows[position][0] for position in positions) for positions in sets]

    assert names(ROWS) == names(random.Random(1).sample(ROWS, len(ROWS)))


@pytest.mark.parametrize("cells", [["AA", "Aa", "aa"], ["$5", "5", "5%"], [str(2**53), str(2**53 + 1)]])
def test_categories_that_are_nearly_alike_do_not_let_the_order_of_rows_in(cells):
    rng = random.Random(2)
    rows = [[rng.choice(cells), rng.choice("yn")] for _ in range(120)]

    def drawn(rows):
        dataset = with_hold_out(read(saved(rows, header=["x", "class"]), categorical=("x",)), 20, seed=0)
        return sorted(zip(values(dataset, 0, "test"), dataset.test.labels.tolist(), strict=True))

    assert all(drawn(rng.sample(rows, len(rows))) == drawn(rows) for _ in range(5))


def test_the_folds_ignore_a_column_that_no_tree_can_use():
    """It is a copy of an earlier column, which wins every tie."""
    text = saved([[*row[1:-1], row[2], row[-1]] for row in ROWS], header=[*HEADER[1:-1], "copy", "class"])
    used, left_out = (with_hold_out(read(text, ignore=ignore), 20, seed=0) for ignore in [(), ("copy",)])
    np.testing.assert_array_equal(*(cross_validate(each, [Settings()], seed=0) for each in (used, left_out)))


def test_the_cells_are_ordered_once_and_only_if_rows_are_held_out(monkeypatch):
    calls = []
    monkeypatch.setattr("treeviz.data.order.order_by_cells", lambda dataset: calls.append(1) or np.arange(len(ROWS)))
    whole = read(saved())
    with_hold_out(whole, 0, seed=0)
    with_hold_out(read(saved(), saved(), saved()), 20, seed=0)
    assert not calls
    for seed in range(3):
        with_hold_out(whole, 20, seed)
    assert len(calls) == 1
