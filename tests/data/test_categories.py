import pytest
from reader_helpers import classes, column_of, read, values


def labelled(labels):
    return read("x,class\n" + "".join(f"{row % 2},{label}\n" for row, label in enumerate(labels)))


def test_none_is_a_category_and_the_missing_words_are_not():
    assert values(column_of(["None", "", "?", "NA", "n/a", "NaN", "null", "Some"])) == ["None", *[None] * 6, "Some"]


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
