import pytest
from reader_helpers import WALKS, column_of, read, refusal, table_of, values


@pytest.mark.parametrize(
    ("cells", "kind"),
    [
        (["0", "1", "1.0", " 1"], "categorical"),
        ([1, 2, 3, 4, 5, 5], "categorical"),
        ([1, 2, 3, 4, 5, 6, 6], "numeric"),
        ([0, 10, 0, 10], "numeric"),
        ([0.5, 1, 0.5], "numeric"),
        (["2", "3", "4", "5more"], "categorical"),
        (["10", "20", "more"] * 3, "categorical"),
        (["$5-$10", "$", "$$"], "categorical"),
    ],
)
def test_the_values_decide_the_kind(cells, kind):
    assert column_of(cells).schema.attributes[0].kind == kind


def test_the_kind_can_be_overruled():
    assert column_of([0, 1, 1], numeric=("X",)).schema.attributes[0].kind == "numeric"
    assert column_of([10, 9, 2.5, "ten"], categorical=("1",)).schema.attributes[0].values == ("2.5", "9", "10", "ten")


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("Day", ["D1", "D2", "D3", "D4"]),
        ("x", [1, 2, 3, 4]),
        ("x", [3, 0, 2, 1]),
        ("x", [1, 2, 3, 6, 7, 10, 14, 15, 16, 17]),
        ("", [40, 7, 19]),
        ("Unnamed: 0", [40, 7, 19]),
        ("StudentID", [5012, 877, 31_004]),
        ("编号", [4, 5, 8]),
        ("animal", ["ant", "bee", "cat", "dog", "eel", "fox", "gnu", "hen"]),
        ("cabin", [f"C{row % 40}" for row in range(50)] + [""] * 100),
    ],
)
def test_a_column_that_names_rows_is_left_out_and_can_be_put_back(name, cells):
    dataset = column_of(cells, name)
    assert dataset.left_out == (name or "column 1",)
    assert dataset.notices[0].cures[0].option == "keep"
    assert column_of(cells, name, keep=("1",)).left_out == ()


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("warmth", [64, 65, 68, 69, 70, 71, 72, 75, 80, 81, 83, 85]),
        ("age", [21, 22, 23, 24, 25]),
        ("length", [row / 2 for row in range(40)]),
        ("humid", [70, 85, 96]),
        ("sky", ["clear", "grey", "wet"]),
        ("shop_id", [1, 2, 3] * 4),
    ],
)
def test_a_measurement_or_a_category_stays(name, cells):
    assert column_of(cells, name).left_out == ()


def test_sorted_numbers_that_are_the_only_attribute_stay():
    dataset = read("x,class\n" + "".join(f"{row},{row % 2}\n" for row in range(300)))
    assert values(dataset) == list(range(300))


@pytest.mark.parametrize(
    ("labels", "cause"),
    [
        ([f"case{row}" for row in range(6)], "only names rows"),
        ([row * 1.5 for row in range(12)], "is a measurement"),
        ([row % 60 for row in range(600)], "is a measurement"),
        ([f"c{row % 101}" for row in range(1010)], "more than 100 classes"),
        (["?"] * 4, "is empty"),
    ],
)
def test_a_bad_target_leads_to_the_picker(labels, cause):
    error = refusal("go,last\n" + "".join(f"{row % 2},{label}\n" for row, label in enumerate(labels)))
    assert cause in str(error)
    assert (error.set, error.about_target, error.columns) == ("train", True, ("go", "last"))


def test_numbers_can_be_declared_classes():
    assert "is a measurement" in str(refusal(WALKS, target="warmth"))
    assert read(WALKS, target="warmth", categorical=("warmth",)).schema.classes[:3] == ("8.25", "9.5", "12")


def test_numbers_with_a_unit_are_not_silently_taken_for_categories():
    lengths = [f"{length}.5 mm" for length in range(12)] * 3
    assert 'column "x" holds numbers with the unit "mm"' in str(refusal(table_of(lengths)))
    assert len(column_of(lengths, categorical=("x",)).schema.attributes[0].values) == 12
    assert column_of(["8 GB", "16 GB"] * 6).schema.attributes[0].kind == "categorical"
