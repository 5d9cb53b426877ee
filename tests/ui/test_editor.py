import json
import re
from io import BytesIO

import pandas as pd
from streamlit.proto.WidgetStates_pb2 import WidgetState

from tests import oracle
from tests.server import ROOT, SAMPLE_DATA
from tests.ui.app import App

EDITING = {"view": "Edit the table"}


def edit(app, edited=None, added=(), deleted=()):
    """As the browser reports them: all the changes since the cells were given."""
    (grid,) = app.test.dataframe
    changes = {"edited_rows": edited or {}, "added_rows": list(added), "deleted_rows": list(deleted)}
    app.moves.append(WidgetState(id=grid.proto.id, string_value=json.dumps(changes)))
    return app.run()


def test_one_flipped_label_changes_the_root_on_every_page_and_can_be_undone():
    rows = pd.read_csv(SAMPLE_DATA / "play_tennis.csv").to_numpy()[:, 1:].tolist()
    rows[2][-1] = "No"
    tree = oracle.ID3(rows).grow()
    assert tree.branches[0][0].column == 2

    app = edit(App("data", sample="tennis", **EDITING), {2: {"5": "no"}})
    assert (
        app.headline
        == f"From 14 training rows, the tree for PlayTennis tests Humidity first, and has {oracle.leaves(tree)} leaves."
    )
    assert f"{oracle.leaves(tree)} leaves" in app.reloaded().go("explore").headline
    assert "not here" in app.copied().headline
    app = app.reloaded().press("Undo")
    assert "Outlook first, and has 5 leaves" in app.headline and app.link["sample"] == "tennis"
    assert app.button("Undo").disabled


def test_rows_are_added_and_deleted_and_the_other_files_and_choices_stay():
    app = App("data", sample="late", ignore="Socks", **EDITING)
    new = dict(enumerate(["on", "tram, or bus", "dry", "no", "odd", "late"]))
    edit(app, added=[new, new, {0: "on"}], deleted=[0]).set("view", "What was read")
    assert app.headline.startswith("31 training rows with 4 attributes")
    assert app.said("file") == ["late_training (edited).csv", "late_validation.csv"]


def test_a_table_is_pasted_from_nothing_and_a_faulty_one_can_be_mended():
    app = App(data="uploads").press("Type or paste a table")
    app.page = "data"
    app = app.reloaded()
    assert app.headline.startswith("Type or paste a table")
    table = "Sky\tWind\tPlay\nSunny\tWeak\tYes\nSunny\tStrong\tYes\nRainy\tWeak\tNo\nRainy\tStrong\tNo\n"
    assert "tests Sky first, and has 2 leaves" in app.set("table", table).headline
    app.set("table", table + "Sunny\tWeak\tYes\tagain\n")
    assert "line 6" in app.said("problem")[0] and app.widget("table").value.endswith("again\n")
    assert "has 2 leaves" in app.press("Undo").headline


def test_a_new_table_does_not_lose_the_upload_before_it():
    app = App("data", **EDITING).upload("train", (SAMPLE_DATA / "iris.csv").read_bytes(), "mine.csv")
    before = app.headline
    assert app.press("New table").said("file") == []
    assert app.press("Undo").headline == before and app.said("file") == ["mine.csv"]


def test_editing_a_sample_does_not_lose_the_upload_behind_it():
    app = App("data", **EDITING).upload("train", (SAMPLE_DATA / "iris.csv").read_bytes(), "mine.csv")
    edit(app.set("data", False).set("sample", "tennis").reloaded(), {2: {"5": "No"}}).press("Undo")
    assert App(key=app.key, data="uploads").said("file") == ["mine.csv"]


def test_an_edit_keeps_how_the_file_was_read():
    book = BytesIO()
    pd.read_csv(SAMPLE_DATA / "penguins.csv").to_excel(book, index=False)
    german = b"a;b;c\n" + b"".join(b"1,%03d;x;%s\n" % (row * 7, b"ja" if row < 9 else b"nein") for row in range(20))
    for content in (book.getvalue(), german, (ROOT / "tests/fixtures/weka.arff").read_bytes()):
        app = App("data", **EDITING).upload("train", content)
        before = app.graphs[0]["nodes"]
        edit(app, {0: {"0": app.test.dataframe[0].value.iloc[0, 0] + " "}})
        assert "(edited)" in app.said("file")[0] and app.graphs[0]["nodes"] == before


def test_an_edit_does_not_draw_other_held_out_rows():
    app = App("data", sample="penguins", edit="text", **EDITING)
    before, text = App(sample="penguins"), app.widget("table").value
    assert text.count("\n") == 1 + 206
    app.set("table", re.sub(",(3[0-9]{2})0,", r",\g<1>1,", text, count=1))
    assert app.said("file") == ["penguins (edited).csv", "penguins (validation).csv", "penguins (test).csv"]
    assert app.go("explore").charts == before.charts


def test_a_column_that_was_left_out_stays_out_and_a_renamed_one_keeps_the_target():
    app = App("data", sample="tennis", target="Wind", edit="text", **EDITING)
    app.set("table", app.widget("table").value.replace("Outlook", "Sky") + "D14,Sunny,Hot,High,Weak,Yes\n")
    assert "the tree for Wind" in app.headline and "Day" not in json.dumps(app.graphs)


def test_the_uploads_come_back_after_edits_by_other_links():
    key = App().upload("train", (SAMPLE_DATA / "iris.csv").read_bytes(), "mine.csv").key
    for sample in ("tennis", "restaurant"):
        edit(App("data", key, sample=sample, **EDITING), deleted=[0])
    app = App(key=key, data="uploads")
    assert app.said("file") == ["restaurant (edited).csv"]
    assert app.press("Back to `mine.csv`").said("file") == ["mine.csv"] and "species" in app.headline
