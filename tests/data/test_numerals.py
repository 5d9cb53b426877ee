import pytest
from reader_helpers import column_of, read, refusal, table_of, values

from treeviz.data.options import Form


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["1.5", " -2e3 ", "+.5", "?", "NaN", ""], [1.5, -2000, 0.5, None, None, None]),
        (["1,5", "1.234,5", "−7", "1.000"], [1.5, 1234.5, -7, 1000]),
        (["1,234.5", "1,000", "12,34,567"], [1234.5, 1000, 1234567]),
        (["1,234,567", "2,000"], [1234567, 2000]),
        (["1 234,5", "1\u00a0000", "2'000"], [1234.5, 1000, 2000]),
        (["$15", "-$2.50", "$ 1,200"], [15, -2.5, 1200]),
        (["12,50 €", "3 €"], [12.5, 3]),
        (["15%", "2.5 %"], [15, 2.5]),
        (["1.234", "2.345"], [1.234, 2.345]),
        (["0,125", "2,345"], [0.125, 2.345]),
        (["0.30000000000000004", "1e-320"], [0.30000000000000004, 1e-320]),
    ],
)
def test_numbers_are_read_as_written(cells, numbers):
    assert values(column_of(cells)) == numbers


def test_a_doubtful_comma_is_refused_until_the_mark_is_chosen():
    cells = ["950", "1,234", "2,500"]
    message = str(refusal(table_of(cells)))
    assert 'line 3, column "x": "1,234"' in message
    assert "(decimal=)" in message
    assert values(column_of(cells, form=Form(decimal="."))) == [950, 1234, 2500]
    assert values(column_of(cells, form=Form(decimal=","))) == [950, 1.234, 2.5]


def test_another_column_or_the_training_file_settles_the_doubt():
    dataset = read("pay;rate;go\n1.200;0,5;yes\n2.400;1,5;no\n", test="pay;rate;go\n3.600;1,250;no\n")
    assert values(dataset) == [1200, 2400]
    assert (values(dataset, 0, "test"), values(dataset, 1, "test")) == ([3600], [1.25])


def test_the_training_files_mark_does_not_pass_to_a_file_whose_separator_speaks_against_it():
    commas, points = "h;tall\n1,65;no\n1,90;yes\n", "h,tall\n1.65,no\n1.90,yes\n"
    assert values(read(commas, test="h,tall\n1.745,no\n"), 0, "test") == [1.745]
    assert "thousands separator" in str(refusal(commas, test="h\ttall\n1.745\tno\n"))
    assert "thousands separator" in str(refusal(points, test="h\ttall\n1,745\tno\n"))
    assert values(read(points, test='h,tall\n"1,745",no\n'), 0, "test") == [1745]


def test_in_a_semicolon_file_the_comma_is_decimal():
    assert values(read("h;go\n7,225;yes\n950;no\n")) == [7.225, 950]
    for train in ("h,go\n1.65,no\n1.9,yes\n", "h;go\n1.65;no\n1.9;yes\n"):
        assert values(read(train, test="h;go\n7,225;no\n"), 0, "test") == [7.225]
    assert values(read("h;go\n7,225;yes\n1,950.5;no\n")) == [7225, 1950.5]


def test_a_doubtful_point_in_a_semicolon_file_is_a_question():
    assert 'line 2, column "pay": "1.200" could' in str(refusal("pay;go\n1.200;yes\n950;no\n"))
    assert values(read("h,go\n1.65,no\n1.9,yes\n", test="h;go\n1.745;no\n"), 0, "test") == [1.745]


def test_percent_signs_in_only_some_cells_or_files_get_a_notice():
    signed, fractions = "rate,go\n15%,no\n60%,yes\n0,no\n", "rate,go\n0.15,no\n0.6,yes\n"
    assert read(signed, test="rate,go\n20%,no\n").notices == ()
    assert '"0.15" is unlike' in read(signed, test=fractions).notices[0].cause
    assert '"15%" is unlike' in read(fractions, test=signed).notices[0].cause
    assert '"0.3" is unlike' in read(signed + "0.3,no\n").notices[0].cause


@pytest.mark.parametrize(
    ("cell", "cause"),
    [("inf", "infinite"), ("1e999", "infinite"), ("ten", "not a number"), ("€3", "not a number"), ("-", "not a")],
)
def test_a_stray_cell_among_numbers_is_refused(cell, cause):
    message = str(refusal(table_of(["$1.5", "$2.5", cell, "$4.5"])))
    assert f'train.csv, line 4, column "x": "{cell}" is {cause}' in message


def test_a_long_column_is_read_like_a_short_one():
    numbers = [None if row % 7 == 0 else row / 4 for row in range(60_000)]
    assert values(column_of(["" if number is None else number for number in numbers])) == numbers
    assert "line 60002" in str(refusal(table_of([row / 4 for row in range(60_000)] + ["oops"])))


def test_a_comma_in_a_semicolon_file_that_has_decimal_points_is_a_question():
    assert '"$1,200" could have' in str(refusal("price;weight;go\n$1,200;0.5;a\n$950;1.5;b\n"))
