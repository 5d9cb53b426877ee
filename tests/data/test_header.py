import pytest
from reader_helpers import WALKS, read, refusal, values

from treeviz.data.options import Form

ROWS = WALKS.partition("\n")[2]


@pytest.mark.parametrize(
    ("text", "has_header"),
    [
        (WALKS, True),
        (ROWS, False),
        ("a,b,c\n0,0,0\n0,1,1\n1,0,1\n1,1,0\n", True),
        ("0,0,0\n0,1,1\n1,0,1\n1,1,0\n", False),
        ("rain,wind,go\nrain,calm,no\ndry,calm,yes\ndry,gusty,no\nrain,gusty,no\ndry,calm,yes\n", True),
        ("snow,calm,no\ndry,calm,yes\ndry,gusty,no\nrain,gusty,no\nrain,calm,yes\n", False),
        ("town,2019,2020,grew\n" + "Ulm,15.5,17.5,yes\nHof,12.5,11.5,no\n" * 5, True),
        ("0,1,2,3\n" + ROWS, True),
        ("D1,1.5,yes\nD2,2.5,no\nD3,3.5,no\n", False),
        ("sky,go\nclear,yes\n", True),
        ("A,B,C\nA,B,y\nB,A,n\nA,A,y\nB,B,n\n", True),
        ("x,y,class\nx,y,p\no,x,n\nx,o,p\no,y,n\n", True),
        ("dry,,\nwet,calm,no\ndry,calm,yes\n", False),
        ("1.5,yes\n", False),
    ],
)
def test_the_columns_vote_on_the_header(text, has_header):
    assert read(text).schema.has_header is has_header


def test_the_vote_can_be_overruled():
    assert read(ROWS, form=Form(header=True)).schema.target == "yes"
    assert len(read("sky,go\nclear,yes\n", form=Form(header=False)).train) == 2


@pytest.mark.parametrize("title", ["Walks in May\n", "Walks in May,,,\n"])
def test_a_title_above_no_header_is_skipped(title):
    dataset = read(title + ROWS)
    assert (dataset.schema.target, len(dataset.train)) == ("column 4", 7)
    assert "Walks in May" in dataset.notices[0].cause


def test_a_header_that_lacks_a_cell_is_not_taken_for_a_title():
    assert "line 1: it has 3 cells" in str(refusal("sky,warmth,walk\n" + ROWS))


def test_a_header_may_lack_the_cell_above_row_names():
    dataset = read('"sky" "go"\n"1" "wet" "no"\n"2" "dry" "yes"\n"3" "wet" "no"\n"4" "dry" "yes"\n')
    assert (dataset.left_out, values(dataset)) == (("column 1",), ["wet", "dry", "wet", "dry"])


def test_duplicate_and_blank_names_are_told_apart():
    dataset = read("size,,Size,size,go\n1,a,2,3,yes\n2,b,2,3,no\n1,a,3,4,no\n")
    assert dataset.schema.columns == ("size", "column 2", "Size (2)", "size (3)", "go")
