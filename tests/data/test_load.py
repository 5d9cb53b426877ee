import json
from dataclasses import asdict

import numpy as np
import pytest
from reader_helpers import WALKS, classes, read, refusal, source, values

from treeviz.data.dataset import MISSING, UNSEEN
from treeviz.data.load import load_rows, row_from_values
from treeviz.errors import TreevizError

DAYS = "".join(f"{f'D{row}' if row else 'day'},{line}\n" for row, line in enumerate(WALKS.splitlines()))


def noticed(dataset, text):
    return any(text in notice.cause for notice in dataset.notices)


def test_a_clean_file_is_encoded_with_no_notice():
    dataset = read(WALKS)
    assert dataset.train.codes[:3].tolist() == [[0, 0], [1, 1], [0, 1]]
    assert dataset.train.numbers[:3].tolist() == [[21.5], [8.25], [12]]
    assert dataset.train.labels[:3].tolist() == [1, 0, 0]
    assert (len(dataset.validation), len(dataset.test), dataset.notices) == (0, 0, ())
    assert json.loads(json.dumps(asdict(dataset.schema)))["columns"] == ["sky", "warmth", "wind", "walk"]


def test_the_arrays_are_read_only():
    for rows in read(WALKS, test=WALKS).sets.values():
        assert not any(array.flags.writeable for array in (rows.codes, rows.numbers, rows.labels, rows.positions))


def test_every_column_has_a_decision():
    columns = read(DAYS + "D8,?,3,calm,no\n", ignore=("wind",)).decisions.columns
    assert [(column.name, column.role, column.kind, column.distinct, column.missing) for column in columns] == [
        ("day", "left out", "categorical", None, 0),
        ("sky", "attribute", "categorical", 3, 1),
        ("warmth", "attribute", "numeric", None, 0),
        ("wind", "left out", "categorical", None, 0),
        ("walk", "target", "categorical", 2, 0),
    ]


def test_a_name_wins_over_a_position():
    assert read("2,b,c\nx,y,z\nx,y,z\n", target="2").schema.target == "2"
    assert read(WALKS, target="3").schema.target == read(WALKS, target="WIND").schema.target == "wind"


@pytest.mark.parametrize(
    ("choices", "cause"),
    [
        ({"target": "play"}, 'no column "play" to be the target'),
        ({"ignore": ("9",)}, "from 1 to 4"),
        ({"ignore": ("1", "2", "3")}, "every attribute"),
        ({"target": "walk", "ignore": ("walk",)}, "cannot be both"),
        ({"numeric": ("sky",)}, '"clear" is not a number'),
    ],
)
def test_a_senseless_choice_is_refused(choices, cause):
    assert cause in str(refusal(WALKS, **choices))


def test_long_text_and_terminal_controls_stay_out_of_messages():
    message = str(refusal(WALKS + "wet,\x1b[2J" + "x" * 5000 + ",calm,no\n"))
    assert len(message) < 300
    assert "\x1b" not in message


def test_degenerate_tables_are_read():
    assert len(read("sky,go\nwet,no\n").train) == 1
    assert noticed(read("sky,go\nwet,no\ndry,no\n"), "single leaf")
    assert classes(read("sky,go\nwet,no\nwet,yes\nwet,no\n")) == ["no", "yes", "no"]
    constant, empty = read("same,empty,go\na,,no\na,?,yes\na,,no\n").schema.attributes
    assert (constant.values, empty.values) == (("a",), ())


def test_rows_with_no_class_do_not_shape_the_schema():
    dataset = read(WALKS.replace("\n", "\nfog,unknown,calm,?\n", 1))
    assert dataset.schema == read(WALKS).schema
    assert dataset.train.positions.tolist() == list(range(1, 8))
    assert noticed(dataset, "1 row with no class")


@pytest.mark.parametrize(
    "test",
    [
        "WALK,Wind,extra,warmth,sky\nNO.,gusty,1,4.0, Wet\n",
        "D9,wet,4,gusty,no\n",
        "wet,4,gusty,no\n",
        'sky;warmth;wind;walk\n"wet";4,0;gusty;no\n',
    ],
)
def test_another_file_is_matched_by_name_or_position(test):
    dataset = read(DAYS, test=test)
    assert [values(dataset, attribute, "test") for attribute in range(3)] == [["wet"], [4], ["gusty"]]
    assert classes(dataset, "test") == ["no"]


@pytest.mark.parametrize("test", ["sky,warmth,wind\nwet,4,gusty\n", "D9,wet,4,gusty\n", "D9,wet,4,gusty,\n"])
def test_a_test_file_needs_no_classes(test):
    dataset = read(DAYS, test=test)
    assert (values(dataset, 0, "test"), dataset.test.labelled, dataset.files) == (["wet"], 0, ("train", "test"))
    assert noticed(dataset, "predicted but not scored")


def test_new_categories_and_classes_are_kept_apart():
    dataset = read(WALKS, "fog,4,calm,no\nwet,4,calm,maybe\n", "wet,4,calm,no\nwet,5,calm,MAYBE\n")
    assert (dataset.schema, dataset.new_classes) == (read(WALKS).schema, ("maybe",))
    assert (dataset.validation.codes[0, 0], values(dataset, 0, "validation")) == (UNSEEN, ["fog", "wet"])
    assert classes(dataset, "test") == ["no", "maybe"]
    assert noticed(dataset, '"fog" in "sky"')
    assert noticed(dataset, 'class "maybe"')


@pytest.mark.parametrize(
    ("validation", "cause"),
    [
        ("sky,warmth,walk\nwet,4,no\n", 'lacks 1 column of the training file: "wind"'),
        ("sky,warmth,wind,walk\nwet,4,calm,0\nwet,4,calm,1\n", "no class in common"),
        ("sky,warmth,wind\nwet,4,calm\n", "pruning needs them"),
        ("sky,warmth,wind,walk\nwet,cold,calm,no\n", 'line 2, column "warmth"'),
        ("wet,no\nwet,no\n", "matched by position"),
        ("", "is empty"),
    ],
)
def test_a_file_that_does_not_belong_is_blamed(validation, cause):
    error = refusal(WALKS, validation)
    assert str(error).startswith("validation.csv")
    assert cause in str(error)
    assert (error.set, error.columns) == ("validation", ("sky", "warmth", "wind", "walk"))


def test_the_training_file_again_is_noticed_in_any_form_and_order():
    again = "\n".join(WALKS.replace(",", ";").splitlines()[:0:-1])
    assert noticed(read(WALKS, test=again), "same rows as the training file")
    assert not noticed(read(WALKS, test=WALKS.replace("21.5", "22.5")), "same rows")


def test_rows_to_predict_are_all_kept_in_order():
    table, rows, _ = load_rows(read(DAYS).schema, source("wind,sky,warmth,walk\ncalm,fog,,odd\ngusty,wet,3,no\n"))
    assert (len(table), table.names, table.cells["sky"].to_pylist()) == (
        2,
        ("wind", "sky", "warmth", "walk"),
        ["fog", "wet"],
    )
    assert (rows.codes.tolist(), rows.labels.tolist()) == ([[UNSEEN, 0], [2, 1]], [MISSING, 0])


def test_rows_to_predict_may_have_one_column():
    schema = read("town,go\nNew York,yes\nSan Juan,no\nNew York,yes\n").schema
    assert load_rows(schema, source("San Juan\nNew York\n"))[1].codes.tolist() == [[1], [0]]


def test_a_typed_row_follows_the_same_rules():
    schema = read(WALKS).schema
    row = row_from_values(schema, {"Sky": " GREY", "warmth": 0.1 + 0.2}).rows
    assert (row.codes.tolist(), row.numbers.tolist()) == ([[1, MISSING]], [[0.1 + 0.2]])
    assert np.isnan(row_from_values(schema, {"warmth": None}).rows.numbers).all()
    assert row_from_values(read("a,b\n0,x\n1,y\n1,y\n").schema, {"a": 1.0}).rows.codes.tolist() == [[1]]
    for typed in ({"warmth": "mild"}, {"warmth": float("inf")}, {"colour": "red"}):
        with pytest.raises(TreevizError, match=next(iter(typed))):
            row_from_values(schema, typed)


@pytest.mark.parametrize(
    ("mark", "typed", "numbers"),
    [
        (",", ["1.745", "2"], [1.745, 2]),
        (",", ["1,745", "1.5"], [1.745, 1.5]),
        (",", ["1.745,5", "1.234.567"], [1745.5, 1_234_567]),
        (".", ["1.745", "1,5"], [1.745, 1.5]),
        (".", ["1,745", "1,5"], [1745, 1.5]),
    ],
)
def test_each_typed_number_is_read_alone(mark, typed, numbers):
    schema = read("a;b;class\n1.5;2.5;x\n3.5;4.5;y\n".replace(".", mark)).schema
    assert row_from_values(schema, dict(zip("ab", typed, strict=True))).rows.numbers.tolist() == [numbers]


def test_no_other_field_settles_a_typed_comma_that_the_file_left_open():
    schema = read("a,b,class\n10,20,x\n30,40,y\n").schema
    with pytest.raises(TreevizError, match="decimal mark or a thousands separator"):
        row_from_values(schema, {"a": "1,745", "b": "1,5"})


def test_one_named_column_of_rows_to_predict_is_never_split():
    schema = read("x;go\n1,5;no\n5,5;yes\n").schema
    assert load_rows(schema, source("x\n1,9\n5,9\n")).rows.numbers.tolist() == [[1.9], [5.9]]
