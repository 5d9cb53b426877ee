import pytest
from reader_helpers import WALKS, meaning, read, refusal, values

from treeviz.data.options import Form
from treeviz.data.spelling import MISSING_WORDS

HEADER, *ROWS = LINES = WALKS.splitlines()


def each(pattern, lines=LINES):
    return "".join(pattern.format(line) + "\n" for line in lines)


FORMS = {
    "semicolons and decimal commas": WALKS.replace(",", ";").replace(".", ","),
    "spaces and decimal commas": WALKS.replace(",", " ").replace(".", ","),
    "tabs": WALKS.replace(",", "\t"),
    "bars": WALKS.replace(",", " | "),
    "Markdown": "```\n" + each("|{}|", [HEADER, "---,--:,:--,---", *ROWS]).replace(",", "|") + "```\n",
    "aligned with spaces": each(" {} ").replace(",", "   "),
    "old Mac line ends": WALKS.replace("\n", "\r"),
    "doubled line ends": WALKS.replace("\n", "\r\r\n"),
    "no last line end": WALKS.strip(),
    "padded quotes": each('"{}"').replace(",", '" , "'),
    "empty rows": "\n" + WALKS.replace("no\n", "no\n,,,\n  \n"),
    "empty rows of full width": WALKS + ",,,\n",
    "trailing separators": each("{},,"),
    "trailing separators on rows only": HEADER + "\n" + each("{},", ROWS),
    "trailing separator on the header only": HEADER + ",\n" + each("{}", ROWS),
    "a margin": each(",{}"),
    "a title": "Walks, as noted in May\n\n" + WALKS,
    "a padded title": "Walks,,,\nNoted:,May,,\n,,,\n" + WALKS,
    "a title as wide as the table": "Walks noted in May\n" + WALKS.replace(",", " "),
    "comments": "# walks; noted | in May\n" * 12 + WALKS + "# end\n",
    "a comment as wide as the table": "# May, June, July, August\n" + WALKS,
    "Excel's separator line": "sep=;\n" + WALKS.replace(",", ";"),
    "whole lines in quotes": each('"{}"'),
    "two files joined": each("{}", [*LINES[:4], "\ufeff" + HEADER, *LINES[4:]]),
}


@pytest.mark.parametrize("form", FORMS)
def test_another_form_means_the_same(form):
    assert meaning(read(FORMS[form])) == meaning(read(WALKS))


def test_the_decided_form_is_reported_and_can_be_given_back():
    text = "Walks\n\n" + WALKS.replace(",", ";").replace(".", ",")
    file = read(text).decisions.file("train").table
    assert file.form == Form("ascii", ";", True, 2, ",", missing=MISSING_WORDS)
    assert (file.name, len(file), file.notices[0].cause) == (
        "train.csv",
        7,
        'train.csv: skipped 1 line above the table: "Walks".',
    )
    assert meaning(read(text, form=file.form)) == meaning(read(WALKS))


def test_any_separator_can_be_chosen():
    assert "(separator=)" in str(refusal(WALKS.replace(",", ":")))
    assert meaning(read(WALKS.replace(",", ":"), form=Form(separator=":"))) == meaning(read(WALKS))


def test_the_separator_is_the_one_that_makes_a_table():
    text = "name, first;size;go\nLee, Al;big, very, very;yes\nLee, Al;small;no\nWu, Bo;small;no\n"
    assert read(text).decisions.file("train").table.form.separator == ";"


def test_commas_between_digits_are_not_always_decimal():
    assert read("May 10:00,5,1\nMay 11:00,6,0\nMay 10:00,6,0\n").decisions.file("train").table.form.separator == ","


@pytest.mark.parametrize("text", ['[{"a": 1,\n"b": 2}]', "\n<!DOCTYPE html>\n<p>a, b</p>\n<p>c, d</p>"])
def test_json_or_a_web_page_is_refused(text):
    assert "not a table" in str(refusal(text))


def test_quotes_hold_separators_and_line_ends():
    text = 'note,go\n"a, b",yes\n"two\nlines",no\n"a, b",yes\n"5"" wide",no\n"a, b",no\n'
    assert values(read(text))[:4] == ["a, b", "two\nlines", "a, b", '5" wide']


@pytest.mark.parametrize(("row", "cells"), [("wet,9,no", "3 cells"), ("wet,9,calm,no,odd", "5 cells")])
@pytest.mark.parametrize("line", [2, 5, 9])
def test_a_row_of_another_width_is_refused_at_its_line(row, cells, line):
    message = str(refusal(each("{}", [*LINES[: line - 1], row, *LINES[line - 1 :]])))
    assert f"train.csv, line {line}: it has {cells}, but the table has 4 columns" in message


def test_line_numbers_count_titles_blank_lines_and_line_ends_in_quotes():
    text = "Walks\n\n" + WALKS + '\n"very\nwet",3,calm,no\nwet,mild,calm,no\n'
    assert 'line 14, column "warmth": "mild"' in str(refusal(text))


def test_an_open_quote_does_not_swallow_the_rows_after_it():
    assert "line 3: a quotation mark" in str(refusal(WALKS.replace("gusty,no", 'gusty,"no', 1)))


def test_two_stray_quotes_do_not_swallow_the_rows_between_them():
    assert "line 3: a quotation mark" in str(refusal(WALKS.replace("grey", '"grey')))


@pytest.mark.parametrize(("text", "cause"), [("", "is empty"), (" \n,,\n", "is empty"), (HEADER, "no rows")])
def test_a_file_with_no_rows_is_refused(text, cause):
    assert cause in str(refusal(text))


@pytest.mark.parametrize("form", [Form(separator="ab"), Form(separator='"'), Form(skip=-1), Form(decimal="x")])
def test_a_senseless_form_is_refused(form):
    assert "cannot" in str(refusal(WALKS, form=form))
