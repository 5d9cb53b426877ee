"""Settings, links and uploads."""

import pytest

import treeviz
from tests.server import SAMPLE_FILES
from tests.ui.app import App
from treeviz.settings import Settings

WEATHER = b"sky,wind,play\nclear,calm,yes\ngrey,calm,no\nclear,gusty,yes\n"


def test_the_dashboard_prints_the_same_tree_as_python():
    app = App(heuristic="gain-ratio", L="300", K="7", seed="5").press("Printed tree")
    pruned = treeviz.prune(treeviz.grow(treeviz.load(*SAMPLE_FILES), "gain-ratio"), L=300, K=7, seed=5)
    assert app.test.code[0].value == str(pruned)
    assert f"{100 * pruned.accuracy['test']:.2f}%" in app.headline


def test_a_link_holds_what_differs_from_the_defaults():
    app = App().set("heuristic", "gain-ratio").set("K", 3).go("compare", "Errors")
    link = dict(app.test.query_params)
    assert {name: "".join(value) for name, value in link.items()} == {
        "heuristic": "gain-ratio",
        "K": "3",
        "view": "Errors",
    }
    assert App("compare", **link).headline == app.headline


@pytest.mark.parametrize("nonsense", ["", "-1", "1e3", "9" * 5000, "<script>", "4.5", "None"])
def test_nonsense_in_a_link_falls_back_to_the_defaults(nonsense):
    names = "L K seed heuristic pruning ties max-depth hold-out sample view target ignore numeric"
    app = App("compare", **dict.fromkeys(names.split(), nonsense))
    assert app.test.session_state["state"].settings == Settings()
    assert app.headline == App("compare").headline


def test_a_slider_shows_a_value_that_is_not_one_of_its_stops():
    assert App(L="123").widget("L").value == 123


def test_moving_a_slider_changes_the_cuts_but_not_the_layout():
    app = App()
    (before,), (after,) = app.graphs, app.set("L", 5000).graphs
    assert [(node["id"], node["x"]) for node in before["nodes"]] == [(node["id"], node["x"]) for node in after["nodes"]]
    assert before["cuts"] != after["cuts"]


def test_an_upload_survives_reruns_and_page_changes():
    app = App().upload("train", WEATHER)
    assert app.run().go("data").go("explore").graphs[0]["nodes"][0]["says"] == "Root: tests sky (3 rows)"


def test_a_bad_upload_hides_the_old_tree_and_keeps_all_else():
    app = App(K="4").upload("train", WEATHER).upload("test", b"sky,wind,play\nclear,calm\n", "test.csv")
    assert (app.graphs, app.charts) == ([], [])
    assert "test.csv" in app.said("problem")[0] and "line 2" in app.said("problem")[0]
    app.remove("test")
    assert app.graphs and app.link["K"] == "4"


def test_large_files_that_differ_in_one_cell_do_not_share_a_result():
    rows = b"a,yes\nb,no\n" * 40_000
    link = {"hold-out": "0"}
    first = App(**link).upload("train", b"x,class\n" + rows + b"a,yes\n" + rows)
    second = App(**link).upload("train", b"x,class\n" + rows + b"c,yes\n" + rows)
    assert "2 leaves" in first.headline and "3 leaves" in second.headline


def test_one_user_does_not_see_another_users_upload():
    App().upload("train", WEATHER)
    other = App().set("data", True)
    assert other.headline.startswith("Upload a training file") and not other.graphs


def test_a_row_name_as_the_last_column_leads_to_the_target_picker():
    table = b"play,sky,day\n" + b"".join(
        b"%s,%s,D%d\n" % (*[(b"yes", b"clear"), (b"no", b"grey")][n % 2], n) for n in range(12)
    )
    app = App().upload("train", table).go("data")
    assert app.headline == "Choose the column that holds the class."
    assert "predict play" in app.set("target", "play").headline


def test_choices_for_one_file_do_not_break_the_next():
    app = App("data").upload("train", WEATHER).set("target", "wind")
    assert "predict c," in app.upload("train", b"a,b,c\nx,y,z\nx,w,v\ny,y,z\n").set("target", "c").headline


def test_putting_day_back_shows_what_information_gain_falls_for():
    app = App("data", sample="tennis").set("left-out", [])
    assert app.go("explore").graphs[0]["nodes"][0]["says"] == "Root: tests Day (14 rows)"
    assert app.link["keep"].startswith("Day~")
    assert App(sample="tennis", keep="Day").headline == app.headline


def test_a_kind_and_a_header_can_be_overruled():
    app = App("data").upload("train", b"code,play\n1,yes\n2,no\n3,no\n").set("numeric", ["code"])
    assert app.go("explore").graphs[0]["nodes"][1]["says"].startswith("code ≤ 1.5")
    app.go("data").set("numeric", [])
    assert app.set("file", "train").set("train-form.header", "no").headline.startswith("4 training rows")
