"""The controls for how a file is read, on Data and on Predict."""

from pathlib import Path

from tests.ui.app import App

FIXTURES = Path(__file__).parents[1] / "fixtures"
AREAS = b"area,day,buys\nNA,01/02/2024,yes\nEU,01/02/2024,no\n,03/02/2024,no\nNA,03/02/2024,yes\nAS,04/02/2024,no\n"


def first_lines(app):
    return [line.split(maxsplit=1)[1] for line in app.test.main.code[0].value.splitlines()]


def test_a_doubtful_date_is_asked_about_beside_the_files_first_lines():
    app = App("data").upload("train", AREAS)
    assert "(Dates, on Data)" in app.said("problem")[0]
    assert first_lines(app) == AREAS.decode().splitlines()
    assert app.widget("target").options == ["area", "day", "buys"]
    app.set("train-form.dates", "day-first")
    assert app.reloaded().headline == "5 training rows with 2 attributes predict buys, which has 2 classes."
    assert "day,attribute,date" in app.set("file", "columns").text


def test_the_missing_words_can_be_changed_and_the_link_carries_them():
    app = App("data").upload("train", AREAS.replace(b"/2024", b"")).set("file", "train")
    assert "(Missing cells, on Data)" in app.said("notice")[0]
    assert not app.widgets("train-form.dates")
    app.set("train-form.missing", [])
    for tab in (app, app.reloaded()):
        assert "read as missing" not in tab.text
        assert "area,attribute,categorical,3,1" in tab.set("file", "columns").text


def test_the_column_choices_stay_while_another_file_fails():
    app = App("data").upload("train", (FIXTURES / "libreoffice.xlsx").read_bytes())
    app.upload("test", b"hall,day\nnorth,<b>soon</b>\n")
    assert (app.widget("target").value, app.widget("left-out").value[0]) == ("busy", "helper")
    assert first_lines(app) == ["hall,day", "north,<b>soon</b>"]
    app.upload("test", (FIXTURES / "stalls.xlsx").read_bytes())
    assert first_lines(app)[:2] == ["day | state | open | discount | busy", "2024-05-01 | #N/A | True | 0.15 | no"]


def test_rows_to_predict_have_the_same_notices_and_controls():
    app = App("predict", sample="tennis").set("view", "A file of rows")
    app.upload("rows", b"Outlook,Temperature,Humidity,Wind\nSoleado,Calor,Alta,-\n")
    assert '1 row with a category that training lacks, such as "Soleado" in "Outlook"' in app.said("notice")[0]
    app.set("rows-form.skip", "1")
    assert "below)" in app.said("problem")[0] and first_lines(app)[1] == "Soleado,Calor,Alta,-"


def test_every_view_shows_dates_as_dates():
    app = App().upload("train", (FIXTURES / "weka.arff").read_bytes())
    app.go("data").set("left-out", ["discount"])
    texts = {place: app.text + str(app.graphs) for place in app.tour()}
    assert "2024-04-14" in texts["explore", ""]
    assert "2024-04-14" in texts["step_by_step", ""]
    assert "2024-0" in texts["playground", ""]
    assert "day" in app.go("predict", "One row").set("row-mode", "typed").set("typed.numeric.1", "3 June 2024").text
    assert app.headline.startswith("Your row is predicted as yes")


def test_a_file_that_fails_is_shown_whichever_was_open_and_the_order_of_dates_outlasts_a_correction():
    app = App("data").upload("train", AREAS).set("train-form.dates", "day-first").set("file", "train")
    assert app.upload("train", AREAS + b"EU,05/02/2024,no\n").headline.startswith("6 training rows")
    assert first_lines(app.upload("test", b"area,buys\nEU,no\n")) == ["area,buys", "EU,no"]
