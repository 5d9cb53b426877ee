"""Step by step's thresholds, links and pseudocode."""

import json
import re

import pytest

from tests import oracle
from tests.server import SAMPLE_FILES
from tests.ui.app import App

ROWS = [[size + 0.5, label] for size, label in enumerate("aaaaabaabbbb")]
CSV = "size,class\n" + "".join(f"{size},{label}\n" for size, label in ROWS)


def with_rows(**link):
    app = App("step_by_step", **{"hold-out": "0"}).upload("train", CSV.encode())
    return App("step_by_step", app.key, **app.link | link)


def component(app, name):
    (data,) = (each.proto.bytes for each in app.test.get("bidi_component") if each.proto.component_name == name)
    return json.loads(data)


def test_the_pseudocode_says_which_majority():
    assert "weighted" not in App("step_by_step").said("code")[0]
    code = App("step_by_step", balanced="yes").said("code")[0]
    assert code.count("weighted majority") == code.count("majority") == 3


@pytest.mark.parametrize("heuristic", oracle.HEURISTICS)
def test_a_link_names_a_threshold_by_its_place(heuristic):
    plain = oracle.ID3(ROWS, numeric=[0], heuristic=heuristic)
    split, (best,) = plain.splits(ROWS, 0)[2], plain.candidates(ROWS)
    app = with_rows(chosen="1.0-3", heuristic=heuristic)
    assert "you chose size ≤ 3" in app.headline and f"ID3 takes size ≤ {best.conditions[0].value:g}" in app.headline
    assert f"{split.gain:.3f}" in app.said("board")[0]
    assert f"{oracle.leaves(plain.fork(ROWS, split, 0, 'a'))} leaves" in app.said("notice")[0]


@pytest.mark.parametrize("chosen", ["1.0-0", "1.0-12", "1.0-x", "1.0-1-1", "1.5-1", "1"])
def test_a_threshold_that_makes_no_sense_is_passed_over(chosen):
    app = with_rows(chosen=chosen)
    assert "has the best gain" in app.headline and not app.said("notice")


def test_the_best_threshold_set_by_hand_is_id3s_own():
    (best,) = oracle.ID3(ROWS, numeric=[0]).candidates(ROWS)
    app = with_rows(chosen=f"1.0-{best.conditions[0].value:g}")
    assert f"has the best gain, {best.gain:.3f}" in app.headline


def test_the_question_gives_no_best_threshold_away():
    app = App("step_by_step", sample="iris", **{"you-choose": "yes", "hold-out": "0"})
    line = component(app, "Threshold")
    assert [stop["sides"] for stop in line["stops"] if stop["place"] == line["place"]] == [[73, 77]]
    branches = {group["branch"] for each in component(app, "Rows")["groupings"] for group in each["groups"]}
    assert branches == {"≤ 5.75", "> 5.75", ""}


def test_a_long_table_is_a_stated_sample_with_every_row_counted():
    app = App("step_by_step", sample="iris", **{"hold-out": "0"})
    table = component(app, "Rows")
    assert sorted(table["labels"]) == [0] * 4 + [1] * 4 + [2] * 4 and "12 of 150" in app.text
    assert [group["counts"] for group in table["groupings"][0]["groups"]] == [[[0, 50]], [[1, 50], [2, 50]]]
    assert len(component(app.set("more-rows", True), "Rows")["labels"]) == 150


def test_a_leaf_gives_its_rule():
    assert "If Outlook is Overcast, predict Yes." in App("step_by_step", sample="tennis", step="2").said("leaf")[0]


def test_a_hundred_thousand_rows_send_no_more_than_a_screenful():
    rows = "size,class\n" + "".join(f"{size}.5,{'ab'[size >= 33_333]}\n" for size in range(100_000))
    app = App("step_by_step", **{"hold-out": "0", "you-choose": "yes"}).upload("train", rows.encode())
    assert "240 of the 100,000 training rows" in app.text
    assert component(app, "Dots")["labels"] == [0] * 80 + [1] * 160
    stops = component(app, "Threshold")["stops"]
    best = max(stops, key=lambda stop: stop["gain"])
    assert len(stops) < 1_000 and (best["text"], best["shown"], best["sides"]) == ("33333", "0.918", [33_333, 66_667])


def test_the_exam_sample_reads_no_and_yes_throughout():
    app = App("step_by_step", step="2", **{"you-choose": "yes", "scores": "yes"})
    assert "where Attends = no?" in app.headline
    table = component(app, "Rows")
    assert {cell for row in table["cells"] for cell in row} == {"no", "yes"}
    assert {group["branch"] for each in table["groupings"] for group in each["groups"]} == {"no", "yes"}
    assert "Attends = no" in App("step_by_step").said("board")[0]


def test_the_crumbs_and_the_panel_read_as_the_branches_do_but_not_for_an_upload():
    def said(app):
        drawing, own = component(app, "tree_graph")
        return json.dumps(drawing) + re.sub("<.*?>", "", own["inspector"])

    sample = said(App(node="1", focus="1"))
    assert (
        "Attends = no" in sample
        and "Attends is no" in sample
        and not re.search(r"[A-Z]\w+ (=|is) [01]\b(?!\.)", sample)
    )
    app = App().upload("train", SAMPLE_FILES[0].read_bytes())
    upload = said(App("explore", app.key, **app.link | {"node": "1", "focus": "1"}))
    assert "Attends = 0" in upload and "Attends is 0" in upload


def test_the_printed_tree_keeps_its_digits_beside_a_panel_in_words():
    app = App(node="1")
    next(button for button in app.test.button if button.label == "Printed tree").click().run()
    assert app.test.code[0].value.startswith("Attends = 0 :")


def test_thresholds_are_typeset_in_the_headline_and_the_bars():
    app = App("step_by_step", sample="iris")
    bars = json.dumps(json.loads(app.test.get("plotly_chart")[0].proto.spec), ensure_ascii=False)
    assert "≤" in app.headline and "≤" in bars and "<=" not in bars and "&lt;=" not in bars
