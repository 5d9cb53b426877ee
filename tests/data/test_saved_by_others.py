"""One table as LibreOffice and Weka saved it, and the forms of Weka, Orange and C4.5."""

from pathlib import Path

import pytest
from reader_helpers import WALKS, causes, classes, meaning, read, refusal, values

from treeviz.data.options import Form

FIXTURES = Path(__file__).parents[1] / "fixtures"
RED, WHITE = "Zoë's, red", "plain white"
MARKET = {
    "hall": ["north"] * 4 + ["south"] * 4,
    "day": [f"2024-{day}" for day in ("03-02", "03-14", "04-01", "05-20", "03-09", "04-28", "05-05", "06-11")],
    "discount": [15, 12.5, 40, 55, 20, 60, 35, 70],
    "takings": [1234.5, 980.25, 1500, None, 2100.75, 875.5, 1320, 640.25],
    "awning": [RED, WHITE, WHITE, RED, WHITE, RED, WHITE, RED],
}
BUSY = ["no", "no", "no", "yes", "no", "yes", "yes", "yes"]
NAMES = [
    "libreoffice.xlsx",
    "libreoffice_english.csv",
    "libreoffice_german.csv",
    "weka.arff",
    "weka.csv",
    "weka_sparse.arff",
]


def saved(name):
    return (FIXTURES / name).read_bytes()


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("set", ["train", "test"])
def test_each_file_holds_the_same_table(name, set):
    dataset = read(saved(name)) if set == "train" else read(saved("libreoffice.xlsx"), test=saved(name))
    found = {each.name: values(dataset, place, set) for place, each in enumerate(dataset.schema.attributes)}
    assert (found, dataset.schema.target, classes(dataset, set)) == (MARKET, "busy", BUSY)


def test_wekas_bins_keep_their_inner_quotes():
    assert read(saved("weka_bins.arff")).schema.attributes[2].values == ("'(-inf-41.25]'", "'(41.25-inf)'")


ARFF = """\
% A comment, with a comma
@RELATION the walks
@ATTRIBUTE\t'the dog\\'s sky'\t{clear, NA, 'very wet'}  % as seen at noon
@attribute pets{10,20}
@attribute rained INTEGER [0,1]
@attribute day date "dd/MM/yyyy"
@attribute walk {1.5,2.5}

@DATA
clear, 10, 0, 01/02/2024, 1.5
% checked
NA,20,1.5,02/01/2024,2.5 % twice
'very wet',?,?,?,2.5
"""


def test_arff_gives_the_names_and_kinds():
    dataset = read(ARFF)
    kinds = {attribute.name: attribute.described for attribute in dataset.schema.attributes}
    assert kinds == {"the dog's sky": "categorical", "pets": "categorical", "rained": "numeric", "day": "date"}
    assert [values(dataset, place) for place in range(4)] == [
        ["clear", "NA", "very wet"],
        ["10", "20", None],
        [0, 1.5, None],
        ["2024-02-01", "2024-01-02", None],
    ]
    assert (classes(dataset), dataset.notices) == (["1.5", "2.5", "2.5"], ())
    assert read(ARFF, numeric=("pets",)).schema.attributes[1].kind == "numeric"


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("clear, 10", "foggy, 10", "line 10: it has a value that its @attribute line does not list"),
        ("NA,20,", "NA,", "line 12: it does not have one value"),
        ("1.5,02", "some,02", 'line 12, column "rained": "some" is not a number'),
        ("INTEGER [0,1]", "relational", "line 5: its type is not"),
        ("@attribute day", "@attribute rained", "line 6: an earlier attribute"),
        ("'very wet',?", "'very wet,?", "line 13: it is not valid ARFF"),
        ("@DATA", "", "not valid ARFF"),
        (ARFF.partition("@DATA")[2], "", "no rows"),
    ],
)
def test_a_faulty_arff_file_is_refused_at_its_line(old, new, cause):
    assert cause in str(refusal(ARFF.replace(old, new)))


@pytest.mark.parametrize("cells", [["'90s", "'80s"], ["O'Neil", "dogs'"], ["'tis", "'so'"]])
def test_an_apostrophe_is_no_quote(cells):
    assert values(read("x,go\n" + "".join(f"{cell},yes\n" for cell in cells * 2))) == cells * 2


def test_single_quotes_count_though_they_first_appear_far_down():
    text = "x,go\n" + "tv,yes\ncar,no\n" * 30_000 + "'tv, radio',no\n"
    assert read(text).schema.attributes[0].values == ("car", "tv", "tv, radio")


@pytest.mark.parametrize(
    ("types", "flags", "target", "attributes"),
    [
        ("discrete\tcontinuous\tdiscrete\tdiscrete", "\t\t\tclass", "walk", ["sky", "warmth", "wind"]),
        ("d\tc\td\td", "c", "sky", ["warmth", "wind", "walk"]),
        ("string\tcontinuous\tcalm gusty\tno yes", "meta\t\tclass\t", "wind", ["warmth", "walk"]),
        ("discrete\tcontinuous\tdiscrete\tdiscrete", "\t\t\t", "walk", ["sky", "warmth", "wind"]),
    ],
)
def test_oranges_three_lines_give_kinds_and_roles(types, flags, target, attributes):
    dataset = read(WALKS.replace(",", "\t").replace("\n", f"\n{types}\n{flags}\n", 1))
    assert (dataset.schema.target, len(dataset.train)) == (target, 7)
    assert [attribute.name for attribute in dataset.schema.attributes] == attributes


def test_rows_of_oranges_letters_are_still_rows():
    assert len(read("cap,stem,eat\nd,c,s\nc,m,c\nd,c,s\nc,m,c\n").train) == 4


@pytest.mark.parametrize("comment", [". // seen twice, at noon", " // twice", ".|3733", ". | twice"])
def test_a_c45_row_may_end_in_a_comment(comment):
    rows = WALKS.partition("\n")[2]
    assert meaning(read(rows.replace("gusty,no", f"gusty,no{comment}", 2))) == meaning(read(rows))


def test_a_bar_or_an_address_in_a_value_is_no_comment():
    text = "Acme Inc. | West,http://a.example,x | y\nother,none,z\n" * 3
    assert classes(read(text, form=Form(header=False)))[:2] == ["x | y", "z"]


@pytest.mark.parametrize("train_encoding", ["cp1252", "utf-8"])
@pytest.mark.parametrize("word", ["Sí", "più", "på", "Não"])
def test_files_are_read_in_the_encoding_that_spells_trainings_words(train_encoding, word):
    train = f"día;juega\nfrío y débil;{word}\ncálido;No\n" + f"frío y débil;{word}\ncálido;No\n" * 3
    for encoding in ("cp1252", "mac-roman"):
        dataset = read(train.encode(train_encoding), test=f"cálido;{word}\n".encode(encoding))
        assert classes(dataset, "test") == [word]


def test_a_guessed_encoding_comes_with_a_word_to_judge_it_by():
    content = "sky;go\nwet;Não\ndry;Sim\nwet;Não\n".encode("cp1252")
    assert causes(read(content)) == ['train.csv was read as cp1252 text, which gives "Não".']
    assert causes(read(content, form=Form(encoding="cp1252"))) == []


@pytest.mark.parametrize("between", ["\t", " ", ", "])
def test_arff_takes_any_spaces_and_commas_between_values(between):
    text = "@attribute a {x,y}\n@attribute b {'p q',r}\n@data\nx,'p q',\ny,r\n".replace(",", between)
    assert (values(read(text)), classes(read(text))) == (["x", "y"], ["p q", "r"])


@pytest.mark.parametrize(
    ("spelling", "cell", "date"),
    [
        ("yyyy-dd-MM", "2024-03-04", "2024-04-03"),
        ("yyyyMMdd", "20240403", "2024-04-03"),
        ("yy-MM-dd", "24-04-03", "2024-04-03"),
        ("yyyy-MM", "2024-04", "2024-04-01"),
        ("yyyy-MM-dd'T'HH:mm:ss", "2024-04-03T10:20:30", "2024-04-03T10:20:30"),
    ],
)
def test_an_arff_date_is_read_by_its_declared_format(spelling, cell, date):
    assert values(read(f'@attribute a date "{spelling}"\n@attribute b {{x}}\n@data\n{cell},x\n?,x\n')) == [date, None]


def test_single_quotes_may_follow_a_space_and_leave_other_cells_alone():
    dataset = read("'path', 'go'\nC:\\tmp, 'a, b'\n'D:\\\\new', 'it\\'s'\nC:\\tmp, 'a, b'\n")
    assert (values(dataset), classes(dataset)) == (["C:\\tmp", "D:\\new", "C:\\tmp"], ["a, b", "it's", "a, b"])


def test_the_first_c45_row_may_have_a_comment_too():
    rows = WALKS.partition("\n")[2]
    assert meaning(read(rows.replace("yes", "yes. | seen, twice", 1))) == meaning(read(rows))
