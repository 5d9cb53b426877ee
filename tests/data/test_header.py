import pytest
from reader_helpers import WALKS, causes, meaning, read, refusal, values

from treeviz.data.load import load
from treeviz.data.options import Form
from treeviz.data.source import Source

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
        (",0,1,2\n0,1,1,0\n1,2,0,1\n2,0,2,2\n", True),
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


ANSWERS = [[(row * column) % 4 + 1 for column in range(1, 10)] for row in range(1, 13)]


@pytest.mark.parametrize(
    "names", [range(1, 10), range(9), range(400, 490, 10), ["ID", *range(1, 9)], ["age", *range(1, 8), "group"]]
)
@pytest.mark.parametrize("classes", ["01", "AB"])
def test_a_header_may_be_mostly_numbers(names, classes):
    rows = [[*names, "GRADE"], *([*row, classes[place % 2]] for place, row in enumerate(ANSWERS))]
    dataset = read("".join(";".join(map(str, row)) + "\n" for row in rows))
    assert (dataset.schema.target, dataset.schema.classes, len(dataset.train)) == ("GRADE", tuple(classes), 12)


@pytest.mark.parametrize("first", ["1,2,3,yes", "1,2,3,1", "10,20,30,no"])
def test_a_row_that_happens_to_count_up_is_a_row(first):
    assert len(read(f"{first}\n" + "2,1,1,yes\n3,3,2,no\n1,2,2,1\n" * 3).train) == 10


@pytest.mark.parametrize(
    "text",
    ["25,50000,engineer\n30,400,doctor\n45,800,teacher\n35,600,doctor\n", "1,2,3,4\n2,1,3,1\n4,4,1,4\n3,2,2,1\n"],
)
def test_a_few_rising_numbers_do_not_make_a_header(text):
    assert len(read(text).train) == 4


def test_a_name_among_numbers_leads_to_the_header_and_not_to_categories():
    error = refusal("7,age,3,yes\n" + "".join(f"{row},{row}.5,2,{'yes' if row % 2 else 'no'}\n" for row in range(12)))
    assert [cure.option for cure in error.message.cures if cure.option] == ["header"]


@pytest.mark.parametrize(
    "title",
    [
        "Survey:,Garden,Date:,01.03.2024\n,,,\n",
        "Walks,May,Plot 4,2024\n",
        "Year,2024,Plot,7\nKept by,the warden,,\n\n",
        "Weather,Weather,Weather,Outcome\n",
    ],
)
def test_a_title_may_be_as_wide_as_the_table(title):
    dataset = read(title + WALKS)
    assert meaning(dataset) == meaning(read(WALKS))
    assert "above the table" in causes(dataset)[0]


def test_an_unusual_first_row_is_not_taken_for_the_header():
    text = "sky,wind,walk\nsnow,gale,no\n" + "dry,calm,yes\nwet,gusty,no\n" * 20
    assert (read(text).schema.target, len(read(text).train)) == ("walk", 41)


def beside(*notes):
    lines = WALKS.splitlines()
    empty = "," * notes[-1].count(",")
    return "".join(f"{line},{note}\n" for line, note in zip(lines, [*notes, *[empty] * len(lines)], strict=False))


@pytest.mark.parametrize(
    "notes",
    [
        (",,", ",Mean,16.04", ",Median,17"),
        (",Statistic,Value", ",Mean,16.04", ",Median,17", ",Least,8.25", ",Most,25"),
        ("", "", "check this"),
        ("Notes", "", "check this"),
        (",,", *[",seen,twice"] * 7),
    ],
)
def test_notes_beside_the_table_are_left_out(notes):
    dataset = read(beside(*notes))
    assert meaning(dataset) == meaning(read(WALKS))
    assert "notes beside the table" in causes(dataset)[0]


@pytest.mark.parametrize("header", ["sky,warmth,wind,,walk", "sky,warmth,wind,more,", "sky,warmth,wind,,"])
def test_a_full_column_is_part_of_the_table_after_a_gap_or_with_no_name(header):
    assert read(header + "\n" + ROWS.replace(",yes", ",,yes").replace(",no", ",,no")).schema.classes == ("no", "yes")


def test_a_class_that_one_row_has_gets_a_notice_with_its_line():
    text = WALKS + ROWS + "\nall,200,any,14\n"
    assert causes(read(text)) == ['train.csv, line 17: no other row has the class "14".']
    assert causes(read("sky,go\nwet,no\ndry,yes\nfog,yes\n")) == []


@pytest.mark.parametrize("copies", [2, 4, 9])
def test_the_last_of_some_equal_rows_is_no_header(copies):
    dataset = load(Source("rows.csv", b"cars,result\n" + b"none,pass\n0,fail\n" * copies))
    assert (dataset.schema.target, len(dataset.train)) == ("result", 2 * copies)
