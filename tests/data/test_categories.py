import random

import pyarrow as pa
import pytest
from reader_helpers import causes, classes, column_of, read, table_of, values

from treeviz.data.columns.dictionary import dictionary_of
from treeviz.data.holdout import with_hold_out
from treeviz.data.options import Form


def labelled(labels):
    return read("x,class\n" + "".join(f"{row % 2},{label}\n" for row, label in enumerate(labels)))


def test_none_is_a_category_and_the_missing_words_are_not():
    assert values(column_of(["None", "", "?", "NA", "n/a", "NaN", "null", "#N/A", "<NA>", "Some"])) == [
        "None",
        *[None] * 8,
        "Some",
    ]


def test_spellings_merge_into_the_most_frequent():
    dataset = column_of(["red", " RED", "red ", "Blue"])
    assert dataset.schema.attributes[0].values == ("Blue", "red")
    assert dataset.decisions.columns[0].merged == (("red", ("RED", "red")),)


def test_a_tie_between_spellings_does_not_depend_on_row_order():
    assert values(column_of(["red", "Red"])) == values(column_of(["Red", "red"])) == ["Red", "Red"]


def test_one_number_has_many_spellings():
    assert values(column_of(["1.0", "1.0", " 1", "0.0", "-0.0", "0"])) == ["1", "1", "1", "0", "0", "0"]


def test_no_is_a_word_and_full_width_letters_are_letters():
    assert values(column_of(["no", "No", "no", "ｎｏ"])) == values(column_of(["no", "No", "no", "NO"])) == ["no"] * 4


def test_two_letter_codes_keep_their_case():
    assert column_of(["aa", "Aa", "AA", "Aa"]).schema.attributes[0].values == ("AA", "Aa", "aa")
    assert labelled(["aa", "Aa", "AA", "Aa"]).schema.classes == ("AA", "Aa", "aa")


@pytest.mark.parametrize(
    ("labels", "ordered"),
    [
        (["7", "-1", "10", "2"], ("-1", "2", "7", "10")),
        (["yes", "Maybe", "no"], ("Maybe", "no", "yes")),
        ([str(digit) for digit in range(12)], tuple(str(digit) for digit in range(12))),
    ],
)
def test_classes_are_sorted_and_each_row_keeps_its_own(labels, ordered):
    dataset = labelled(labels * 3)
    assert (dataset.schema.classes, classes(dataset)) == (ordered, labels * 3)


def test_only_a_class_loses_its_full_stop():
    assert labelled([">50K.", ">50K", "<=50K."]).schema.classes == ("<=50K", ">50K")
    assert len(column_of(["etc.", "etc"]).schema.attributes[0].values) == 2


@pytest.mark.parametrize(
    "text", ["<b>x</b>", "</script>", "$5-$10", "*a*", ":smile:", "[red]", "a href", "晴", "مشمس", "n" * 200]
)
def test_text_stays_text(text):
    attribute = column_of([text, "other"] * 2, name=text).schema.attributes[0]
    assert (attribute.name, set(attribute.values)) == (text, {text, "other"})


def test_na_among_codes_gets_a_notice_and_can_be_made_a_value():
    cells = ["NA", "EU", "AS", "", "?", "EU"]
    assert '"NA" was read as missing, though it looks like "AS"' in causes(column_of(cells))[0]
    assert causes(column_of(["NA", "red", "blue", "red"])) == []
    dataset = read(table_of(cells), test=table_of(["NA", "?"]), form=Form(header=True, missing=("?",)))
    assert (values(dataset), values(dataset, 0, "test")) == (["NA", "EU", "AS", None, None, "EU"], ["NA", None])
    assert read("x,area\n0,NA\n1,EU\n0,NA\n", form=Form(missing=())).schema.classes == ("EU", "NA")


def test_the_missing_words_may_be_any():
    form = Form(header=True, missing=("-999", "Unknown"))
    assert values(column_of(["1.5", "-999.0", "2.5", " UNKNOWN", ""], form=form)) == [1.5, None, 2.5, None, None]
    assert values(column_of(["1,5", "-999,0", "2,5"], form=form)) == [1.5, None, 2.5]
    assert values(column_of(["0", "-999", "1"], form=form)) == ["0", None, "1"]


def test_true_is_one_and_false_is_zero():
    dataset = read("x,class\nTRUE,true\nFALSE,false\n1,true\nTRUE,1\n", test="x,class\n1,0\n0.0,1\n")
    assert (values(dataset, 0, "test"), classes(dataset, "test")) == (["TRUE", "FALSE"], ["false", "true"])
    assert values(read(table_of([0.5, 1.5]), test=table_of(["True", "false"])), 0, "test") == [1, 0]


def test_a_new_number_counts_as_the_nearest_digit():
    dataset = read(table_of([0, 2, 4, 0]), test=table_of([6, 1, 3, 1.5, -70, "many", "?"]))
    assert values(dataset, 0, "test") == ["4", "0", "2", "2", "0", "many", None]
    assert 'counts as the nearest that it has: "-70" as "0"' in causes(dataset)[0]
    assert values(read(table_of([0, 2, "more", "more"]), test=table_of([3])), 0, "test") == ["3"]


def test_a_digit_that_was_held_out_is_new_to_the_tree():
    whole = read(table_of([2] + [0, 4] * 60), test=table_of([3, 2, 1]))
    dataset = next(each for seed in range(50) if 0 in (each := with_hold_out(whole, 20, seed)).validation.positions)
    assert dataset.schema.attributes[0].values == ("0", "4")
    assert (values(dataset, 0, "validation")[0], values(dataset, 0, "test")) == ("0", ["4", "0", "0"])


@pytest.mark.parametrize("name", ["animal", "Name"])
def test_a_table_may_have_one_row_a_class(name):
    animals = ["ant", "bee", "cat", "dog", "eel", "fox", "gnu", "hen"]
    dataset = read(
        f"a,b,c,{name}\n" + "".join(f"{','.join(f'{row:03b}')},{each}\n" for row, each in enumerate(animals))
    )
    assert classes(dataset) == animals
    assert causes(dataset) == [f'Most training rows have a class of their own in "{name}".']


@pytest.mark.parametrize("longest", [1, 8, 9, 16, 17])
@pytest.mark.parametrize("different", [3, 900, 20_000])
def test_a_long_column_has_the_same_dictionary_as_pyarrow_gives(longest, different):
    rng = random.Random(0)
    words = ["".join(rng.choices("abcdefghij", k=rng.randint(0, longest))) for _ in range(different)] + [
        "é" * (longest // 2)
    ]
    cells = pa.array(rng.choices(words, k=120_000))
    spellings, index = dictionary_of(pa.chunked_array([cells[:7], cells[7:7], cells[7:50_001], cells[50_001:]]))
    expected = cells.dictionary_encode()
    assert (spellings.to_pylist(), index.tolist()) == (expected.dictionary.to_pylist(), expected.indices.to_pylist())
