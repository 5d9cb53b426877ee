import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.cases import examples
from treeviz.words import counted, decimals_for, in_reading_order, leaves, listed, one_line, percent, shortened, signed


@examples(100)
@given(st.text(st.characters() | st.sampled_from("\n\r\x1b\x85\u2028\u202e\ud800")), st.integers(8, 40))
def test_any_text_fits_on_one_encodable_line(text, length):
    line = one_line(text)
    assert line.encode().decode().splitlines() == ([line] if text else [])
    assert not set(line) & set("\x1b\u202e")
    assert len(shortened(text, length)) == min(len(line), length)


def test_plain_text_is_left_alone():
    assert one_line("<=50K 色泽 لون \\n") == "<=50K 色泽 لون \\n"
    assert one_line("a\nb") == "a\\nb"


def test_long_names_keep_the_end_that_tells_them_apart():
    assert shortened("x" * 200 + "1") != shortened("x" * 200 + "2")


def test_long_names_show_the_middle_that_tells_them_apart():
    names = [f"Happiness with the {when} train timetable" for when in ("weekday", "weekend")]
    assert [shortened(name, 22, names) for name in names] == ["Happiness wit…weekday…", "Happiness wit…weekend…"]
    assert shortened(names[0], 22, [names[0], "Age"]) == shortened(names[0], 22)


def test_names_that_differ_in_two_places_show_both():
    ways = [(who, how) for who in ("you", "they") for how in ("bus", "car")]
    names = [f"How often last year did {who} travel to the town centre by {how} on a working day?" for who, how in ways]
    for name, (who, how) in zip(names, ways, strict=True):
        assert who in shortened(name, 22, names) and how in shortened(name, 22, names)


@examples(300)
@given(
    st.sets(st.lists(st.sampled_from(["a", "b", " ", "…", " #2", "x" * 9]), max_size=9).map("".join), max_size=40),
    st.integers(8, 30),
)
def test_no_two_names_get_the_same_label(middles, length):
    names = [*middles, *(f"{'x' * 25}{middle}{'x' * 9}" for middle in middles)]
    names += [shortened(name, length) for name in names]
    labels = {name: shortened(name, length, names) for name in names}
    assert len(set(labels.values())) == len(labels)
    assert all(label == name if len(name) <= length else len(label) <= length for name, label in labels.items())


def test_numbers():
    assert (percent(1517 / 2000), percent(1, 0)) == ("75.85%", "100%")
    assert [signed(1234), signed(-1.5, 1), signed(-0.001, 2)] == ["+1,234", "−1.5", "0.00"]
    assert [counted(1, "row"), counted(2000, "row"), leaves(0)] == ["1 row", "2,000 rows", "0 leaves"]


@pytest.mark.parametrize(
    ("items", "text"), [("", ""), ("a", "a"), ("ab", "a and b"), ("abc", "a, b and c"), ("abcd", "a, b and 2 more")]
)
def test_listed(items, text):
    assert listed(items, most=3) == text


@pytest.mark.parametrize(
    ("scores", "decimals"),
    [([], 3), ([0, 0], 3), ([0.247, 0.152], 3), ([0.25, 0.25], 3), ([0.24701, 0.24704], 5), ([0.00004], 6)],
)
def test_decimals_tell_the_best_score_from_the_next(scores, decimals):
    assert decimals_for(scores) == decimals


def test_a_right_to_left_name_does_not_reverse_what_follows_it():
    assert in_reading_order("عمر الطالب <= 5") == "عمر الطالب\u200e <= 5"
