"""Every front end can word every cure of the reader's."""

import inspect
import re
from contextlib import redirect_stdout, suppress
from io import StringIO
from pathlib import Path

import pytest
from reader_helpers import WALKS, read, source, table_of, workbook

import treeviz
from treeviz.cli import main
from treeviz.cli.terminal import with_flag
from treeviz.data.holdout import with_hold_out
from treeviz.data.load import load_rows, row_from_values
from treeviz.data.options import Form
from treeviz.errors import TreevizError, plainly
from treeviz.ui.text import with_control, with_no_control

HEADER = "sky,warmth,wind,walk\n"
WHOLE_NUMBERS = WALKS.replace(".", "")


def predict(content, **form):
    return load_rows(read(WHOLE_NUMBERS).schema, source(content, "rows.csv"), Form(**form))


def type_in(**values):
    return row_from_values(read(WHOLE_NUMBERS).schema, values)


TRAINING = {
    "decimal mark": lambda: read(WALKS, form=Form(decimal=";")),
    "skip": lambda: read(WALKS, form=Form(skip=-1)),
    "separator": lambda: read(WALKS, form=Form(separator="pipe")),
    "encoding": lambda: read(WALKS, form=Form(encoding="morse")),
    "one column": lambda: read(WALKS.replace(",", ":")),
    "no such target": lambda: read(WALKS, target="play"),
    "no such column": lambda: read(WALKS, keep=("play",)),
    "ignored and kept": lambda: read(WALKS, ignore=("sky",), keep=("sky",)),
    "both kinds": lambda: read(WALKS, categorical=("sky",), numeric=("sky",)),
    "ignored target": lambda: read(WALKS, target="sky", ignore=("sky",)),
    "numeric target": lambda: read(WALKS, numeric=("walk",)),
    "measured target": lambda: read(WALKS, target="warmth"),
    "all left out": lambda: read(WALKS, ignore=("1", "2", "3")),
    "unit": lambda: read(table_of(f"{number} mm" for number in range(20))),
    "many categories": lambda: read(table_of(f"w{number}" for number in range(1001)), keep=("x",)),
    "other classes": lambda: read(WALKS, HEADER + "wet,9,calm,maybe\n"),
    "hold-out": lambda: with_hold_out(read(table_of("ab" * 50)), 50, seed=0),
}
PREDICTING = {
    "no rows": lambda: predict(HEADER),
    "binary": lambda: predict(bytes(range(256))),
    "other encoding": lambda: predict("é".encode("cp1252"), encoding="utf-8"),
    "no such sheet": lambda: predict(workbook(walks=[["sky"]]), sheet="runs"),
    "long line": lambda: predict(WALKS + "wet,9,calm,no,no\n"),
    "short line": lambda: predict(WALKS + "wet,9\n"),
    "lacks a column": lambda: predict("sky,warmth,walk\nwet,9,no\n"),
    "too few columns": lambda: predict("wet,9\ngrey,12\n"),
    "typed word": lambda: type_in(warmth="mild"),
    "typed infinity": lambda: type_in(warmth="inf"),
    "typed comma": lambda: type_in(warmth="1,234"),
}
FAILURES = TRAINING | PREDICTING


def error_of(name):
    with pytest.raises(TreevizError) as caught:
        FAILURES[name]()
    return caught.value


@pytest.fixture(scope="module")
def flags():
    with redirect_stdout(StringIO()) as shown, suppress(SystemExit):
        main(["run", "--help"])
    return re.findall(r"--[a-z-]+", shown.getvalue())


def check_wordings(message, flags):
    assert message.cause.endswith(".") and message.cures
    for cure in message.cures:
        if cure.option:
            assert cure.option in inspect.signature(treeviz.load).parameters
            assert re.findall(r"--[a-z-]+", with_flag(cure))[0] in flags
            assert with_control(cure) != cure.action
    for wording in (plainly, with_control, with_no_control):
        assert not re.search(r"--[a-z]|=\)", message.worded(wording))


@pytest.mark.parametrize("name", FAILURES)
def test_an_errors_cures_name_real_arguments_flags_and_controls(name, flags):
    check_wordings(error_of(name).message, flags)


def test_so_do_those_of_notices(flags):
    notices = read("Tête\n\nid;area;class\n1;EU;a\n2;NA;b\n3;EU;a\n4;AS;\n5;EU;\n".encode("cp1252")).notices
    assert [notice.cures[0].option for notice in notices] == ["keep", "target", "encoding", "skip", "missing"]
    for notice in notices:
        check_wordings(notice, flags)


@pytest.mark.parametrize("name", PREDICTING)
def test_rows_to_predict_have_a_cure_that_needs_no_control(name):
    message = error_of(name).message
    assert message.worded(with_no_control) != message.cause


def test_only_a_training_files_error_is_about_the_target():
    about_target = [name for name in TRAINING if getattr(error_of(name), "about_target", False)]
    assert about_target == ["no such target", "ignored target", "numeric target", "measured target"]


def test_no_flag_is_written_into_the_readers_source():
    package = Path(treeviz.__file__).parent
    for file in (package / "data").rglob("*.py"):
        assert not re.search(r"\(--[a-z]", file.read_text("utf-8")), file
