"""What is on screen follows from the link and the browser's locker, whatever happens to the session."""

import io

import openpyxl
import pytest

import treeviz
from tests.server import SAMPLE_DATA, SAMPLE_FILES
from tests.ui.app import App
from treeviz.data.dataset import SETS
from treeviz.ui import state

SECRETS = b"Salary,Illness,Holiday,Fired\n" + b"high,gout,Spain,yes\nlow,flu,Spain,no\nlow,gout,Malta,no\n" * 3
COURSE_RESULT = "from 72.95% to 80.70%"


def with_course_files(app):
    for name, path in zip(SETS, SAMPLE_FILES, strict=True):
        app.upload(name, path.read_bytes(), path.name)
    return app


def screen(app):
    graphs = [(graph["nodes"], graph["view"], graph["inspector"]) for graph in app.graphs]
    return app.headline, app.said("text"), app.said("notice"), app.said("heading"), app.charts, graphs


@pytest.mark.parametrize(
    ("page", "view", "changes"),
    [
        ("explore", "", {"pruning": "reduced-error", "show-cut": False}),
        ("data", "", {"target": "sex", "left-out": ["island"], "file": "train"}),
        ("compare", "Side by side", {"a": "gain-ratio.none.one-vs-rest", "b": "information-gain.pessimistic.multiway"}),
        ("compare", "Errors", {"errors-set": "train"}),
        ("pruning", "Replay", {"trial": 7, "trial-cut": 1}),
        ("pruning", "L × K", {"pairs": "3,2", "swept": ["gain-ratio"]}),
        ("step_by_step", "", {"step": 2, "you-choose": True}),
        ("predict", "One row", {"row-set": "train", "row": 90, "row-path": "before"}),
        ("predict", "One row", {"row-mode": "typed", "typed.numeric.3": "230"}),
        ("playground", "", {"across": 0, "up": 2, "map-set": "test"}),
        ("playground", "", {"slice": True, "others.categorical.0": "Dream"}),
    ],
)
def test_a_link_shows_another_browser_the_same_screen(page, view, changes):
    app = App(sample="penguins").go(page, view)
    for name, value in changes.items():
        link = app.link
        assert app.set(name, value).link != link
    copy = app.copied()
    assert screen(copy) == screen(app)
    assert {name: copy.widget(name).value for name in changes} == changes
    assert copy.link == app.link


def test_a_link_can_name_a_node_a_focus_cuts_and_choices():
    (graph,) = App(node="3", focus="1").graphs
    assert graph["nodes"][0]["id"] == 1 and "Revises" in graph["inspector"]
    assert "from 5 to 1 leaf" in App("pruning", sample="tennis", view="By hand", cuts="0").headline
    assert "you chose Wind" in App("step_by_step", sample="tennis", chosen="1.3").headline


@pytest.mark.parametrize(
    "nonsense", ["-1", "1.2", "1.99", "0.1", "2.1.900.1", "99999999999", "~abcdef", "[" * 5000, '{"a":1}']
)
def test_nonsense_about_a_view_is_passed_over(nonsense):
    names = "node focus open fold cuts hand-node step chosen undo pick trial trial-cut row typed others across up file"
    link = dict.fromkeys([*names.split(), "train-form", "swept", "verdict", "show-cut", "path-focus"], nonsense)
    app = App(sample="iris", **link, **{"you-choose": "yes", "row-mode": "typed"})
    for view in app.tour():
        assert app.headline and not app.said("problem"), view


def test_each_page_remembers_its_view_through_a_reload():
    app = App().go("compare", "Errors").go("pruning", "By hand").go("explore").reloaded()
    assert (app.go("compare").widget("view").value, app.go("pruning").widget("view").value) == ("Errors", "By hand")


def test_files_and_column_choices_survive_a_reload_and_a_closed_tab():
    app = App("data").upload("train", SECRETS, "staff.csv").set("target", "Illness").set("left-out", ["Holiday"])
    for again in (app.reloaded(), App("data", app.key).set("data", True), App("data", app.key, data="uploads")):
        assert again.headline == "9 training rows with 2 attributes predict Illness, which has 2 classes."
        assert again.said("file") == ["staff.csv"]


def test_a_copied_link_gives_nothing_of_a_file_away():
    app = App("data").upload("train", SECRETS, "staff.csv").set("target", "Illness").set("left-out", ["Holiday"])
    app.go("predict").set("row-mode", "typed").set("typed.categorical.0", "high")
    app.go("check_homework").set("pasted", "Salary = high : gout")
    copy = app.copied()
    assert copy.headline == "The training file is not here. Upload it again in the sidebar."
    seen = str([app.link, copy.set("data", False).link, [each.proto.body for each in copy.test.get("html")][1:]])
    assert not [word for word in ("staff", "Salary", "Illness", "Holiday", "gout", "high") if word in seen]


def test_after_a_restart_the_same_file_brings_its_choices_back():
    app = App("data", K="4").upload("train", SECRETS).set("target", "Illness").set("left-out", ["Holiday"])
    app.set("file", "train").set("train-form.separator", "comma")
    after = app.copied()
    assert (after.said("file"), after.widget("K").value) == ([], 4)
    assert "predict c," in after.upload("train", b"a,b,c\nx,y,z\nx,w,v\ny,y,z\n").headline
    assert after.upload("train", SECRETS, "renamed.csv").headline == app.headline
    assert after.widget("train-form.separator").value == "comma"


def test_one_file_given_again_does_not_stand_in_for_all_three():
    app = with_course_files(App()).copied()
    assert app.headline == "The training, validation and test files are not here. Upload them again in the sidebar."
    app.upload("train", SAMPLE_FILES[0].read_bytes(), "train.csv")
    assert app.headline.startswith("The validation and test files are not here")
    assert (app.said("file"), app.graphs, app.charts) == (["train.csv"], [], [])
    assert COURSE_RESULT in with_course_files(app.reloaded()).headline
    held_out = treeviz.prune(treeviz.grow(SAMPLE_FILES[0])).accuracy["test"]
    assert f"{held_out:.2%}" in app.press("Go on without them").headline


def test_two_tabs_can_show_different_files():
    first = with_course_files(App())
    second = first.reloaded().upload("test", SAMPLE_FILES[1].read_bytes())
    assert COURSE_RESULT not in second.headline
    assert COURSE_RESULT in first.run().headline and COURSE_RESULT in first.reloaded().headline


def test_a_file_removed_in_one_tab_stays_in_another_and_stays_removed():
    first = with_course_files(App())
    second = first.reloaded().remove("test").remove("validation").remove("train")
    assert COURSE_RESULT in first.run().headline
    assert second.reloaded().headline.startswith("Upload a training file")


def test_each_tab_keeps_its_own_typed_row_and_a_lost_one_is_told():
    penguins, field = (SAMPLE_DATA / "penguins.csv").read_bytes(), "typed.numeric.1"
    first = App("predict").upload("train", penguins).set("row-mode", "typed").set(field, "55")
    second = first.reloaded().set(field, "35")
    assert [tab.reloaded().widget(field).value for tab in (first, second)] == ["55", "35"]
    assert not first.reloaded().said("notice")
    restarted = first.copied().upload("train", penguins)
    assert "typed are not here" in restarted.said("notice")[0]
    assert not restarted.set(field, "55").said("notice")


def test_choices_stay_with_their_table():
    app = App("data").upload("train", SECRETS).set("target", "Illness").set("left-out", ["Holiday"])
    unrelated = b"Illness,Holiday,Cured\n" + b"gout,Spain,yes\nflu,Malta,no\n" * 3
    assert "2 attributes predict Cured" in app.upload("train", unrelated).headline
    corrected = SECRETS.replace(b"Malta", b"Gozo")
    assert "2 attributes predict Illness" in app.upload("train", corrected).headline


def test_files_without_a_header_share_no_choices():
    app = App("data").upload("train", b"1,0,1\n0,0,1\n1,1,0\n" * 3).set("target", "column 1")
    assert "predict column 3" in app.upload("train", b"0,0,1\n0,1,1\n1,1,0\n" * 3).headline


def workbook(**rows_by_sheet):
    book = openpyxl.Workbook()
    for title, rows in rows_by_sheet.items():
        sheet = book.create_sheet(title)
        for row in [("sky", "play"), *[("clear", "yes"), ("grey", "no")] * (rows // 2)]:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def test_one_workbook_can_supply_two_sets_even_after_it_is_corrected():
    both = workbook(Learn=6, **{"1": 4})
    app = App("data").upload("train", both, "both.xlsx").upload("test", both, "both.xlsx")
    app.set("file", "test").set("test-form.sheet", "3")
    assert app.headline.startswith("6 training rows") and "both.xlsx: 4 rows." in app.said("aside")
    assert "both.xlsx: 4 rows." in app.reloaded().said("aside")
    assert "new.xlsx: 2 rows." in app.upload("test", workbook(Learn=6, **{"1": 2}), "new.xlsx").said("aside")
    assert "other.xlsx: 8 rows." in app.upload("test", workbook(A=8, B=2), "other.xlsx").said("aside")


def test_a_corrected_file_keeps_its_layout_but_not_its_encoding():
    rows = b"sky,play\nclear,yes\ngrey,no\n"
    app = App("data").upload("train", rows).set("file", "train")
    app.set("train-form.header", "no").set("train-form.encoding", "cp1252").upload("train", rows + b"grey,no\n")
    assert [app.widget(f"train-form.{part}").value for part in ("header", "encoding")] == ["no", "automatic"]


def test_rows_to_predict_can_be_on_any_sheet():
    both = workbook(Learn=6, New=4)
    app = App().upload("train", both, "both.xlsx").go("predict", "A file of rows").upload("rows", both, "both.xlsx")
    assert app.headline.startswith("Of 6 rows")
    assert app.set("rows-form.sheet", "3").reloaded().headline.startswith("Of 4 rows")


def test_a_column_keeps_its_kind_while_it_is_left_out_or_the_target():
    app = App("data").upload("train", b"code,sky,play\n1,a,yes\n2,a,no\n3,b,no\n").set("numeric", ["code"])
    app.set("left-out", ["code"]).set("left-out", []).set("target", "code").set("target", "play")
    assert app.go("explore").graphs[0]["nodes"][1]["says"].startswith("code ≤ 1.5")


def test_hand_cuts_wait_for_their_tree():
    app = App("pruning", view="By hand").press("Start from the pruned tree")
    assert app.set("heuristic", "variance-impurity").headline.startswith("Each fork shows")
    assert COURSE_RESULT in app.reloaded().set("heuristic", "information-gain").headline


def test_a_plain_link_opens_without_earlier_work_but_does_not_erase_it():
    app = App("pruning", view="By hand").press("Start from the pruned tree")
    assert App("pruning", app.key, view="By hand").headline.startswith("Each fork shows")
    assert COURSE_RESULT in App("explore", app.key).go("pruning", "By hand").headline


def test_cuts_that_are_too_many_for_a_link_stay_in_the_locker(monkeypatch):
    monkeypatch.setattr(state, "LONGEST_VALUE", 5)
    app = App("pruning", view="By hand").press("Start from the pruned tree")
    assert len(app.link["cuts"]) < 15 and COURSE_RESULT in app.reloaded().headline
    assert "too many" in app.copied().said("notice")[0]


def test_a_choice_in_force_is_shown_and_confirming_a_node_keeps_later_ones():
    app = App("step_by_step", sample="tennis", **{"you-choose": "yes"}).set("step", 3)
    app.set("pick", 1).press("Split on it").press("Start").set("pick", 0).press("Split on it")
    assert "your 2 choices" in app.said("notice")[0]
    app.set("step", 4).press("Back")
    assert "you chose Temperature" in app.headline and app.widget("pick").value == 1
    assert app.button("Split on it").disabled
    app.press("Start").set("pick", 3).press("Split on it")
    assert "your 1 choice" in app.said("notice")[0]
    assert "your 2 choices" in app.reloaded().press("Undo choice").said("notice")[0]


def test_a_typed_row_outlasts_settings_views_and_a_reload():
    app = App("predict").upload("train", (SAMPLE_DATA / "penguins.csv").read_bytes()).set("row-mode", "typed")
    app.set("typed.numeric.3", "230").set("typed.categorical.0", "Biscoe")

    def row(app):
        return [box.value for box in (*app.test.main.text_input, *app.test.main.selectbox)]

    typed = row(app)
    assert row(app.set("seed", 5).set("view", "A file of rows").set("view", "One row")) == typed
    assert row(app.reloaded()) == typed and app.headline == "Your row is predicted as Gentoo."


def test_homework_survives_a_reload_and_says_when_it_is_gone():
    app = App("check_homework", sample="tennis").set("pasted", "Yes").set("pruned", True)
    app.set("uploader.submissions", [("a.txt", b"No", "text/plain"), ("b.txt", b"No", "text/plain")])
    assert app.reloaded().headline == app.headline == "Of 3 trees, 1 right and 2 wrong."
    assert ["not here" in notice for notice in app.copied().said("notice")] == [True, True]
    assert app.set("verdict", 1).press("Remove this file").headline.startswith("Of 2 trees")


def test_running_out_of_memory_is_explained_and_can_be_tried_again(monkeypatch):
    def exhausted(*arguments):
        raise MemoryError

    app = App().upload("train", SECRETS)
    with monkeypatch.context() as patch:
        patch.setattr("treeviz.ui.screen.grow_on", exhausted)
        assert app.set("heuristic", "gain-ratio").headline == "The server ran out of memory."
    assert app.press("Try again").graphs


def test_a_link_unfolds_the_way_to_its_node():
    shown = {node["id"] for node in App().graphs[0]["nodes"]}
    hidden = min(set(range(249)) - shown)
    assert hidden in {node["id"] for node in App(node=str(hidden)).graphs[0]["nodes"]}
