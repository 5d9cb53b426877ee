"""The Playground's figures and data, against the Python API."""

import io
import re

import numpy as np
import pandas as pd
import pytest

import treeviz
from tests.server import SAMPLE_DATA
from tests.ui.app import App
from tests.ui.test_every_view import check_every_view
from treeviz.data.patterns import PATTERNS, Scatter, Stroke
from treeviz.ui.playground.brush import Brush

PENGUINS = SAMPLE_DATA / "penguins.csv"


def says(tree):
    pruned = treeviz.prune(tree)
    train, test = pruned.accuracy["train"], pruned.accuracy["test"]
    size = f"{pruned.leaves} leaves" + f", pruned from {tree.leaves}" * (pruned.leaves < tree.leaves)
    return f"has {size}. Its accuracy is {train:.2%} on training and {test:.2%} on test rows."


def table(scatter, file=0):
    return pd.read_csv(io.BytesIO(scatter.sources()[file].content))


def points(app):
    return sum(x is not None for trace in app.charts[0]["data"] for x in trace["x"])


@pytest.mark.parametrize("pattern", PATTERNS)
def test_noise_changes_exactly_its_share_of_classes_and_moves_no_point(pattern):
    clean, noisy = table(Scatter(pattern, 500, 0)), table(Scatter(pattern, 500, 20))
    assert clean[["x", "y"]].equals(noisy[["x", "y"]]) and clean[["x", "y"]].stack().between(0, 10).all()
    assert (clean["class"] != noisy["class"]).sum() == 100
    assert not clean.equals(table(Scatter(pattern, 500, 0), 2))


def test_every_page_takes_a_painted_pattern(tmp_path):
    sources = Scatter("blobs", 100, 5, (Stroke(1, ((100, 900), (120, 880))),)).sources()
    assert sources[0].content.endswith(b"\n1.00,9.00,B\n1.20,8.80,B\n")
    for source in sources:
        (tmp_path / source.name).write_bytes(source.content)
    app = App(sample="blobs", points="100", noise="5", paint="B.100.900.120.880")
    check_every_view(app, [tmp_path / source.name for source in sources])


def test_the_moons_stand_in_for_the_default_sample_until_something_is_chosen():
    app = App("playground")
    assert app.widget("sample").value == "moons" and points(app) == 300 and app.link == {}
    assert "Exam" in app.go("explore").headline
    app.go("playground").set("points", 50)
    assert app.go("data").headline.startswith("50 training rows")
    assert points(app.go("playground").set("sample", "exam").reloaded()) == 600


def test_the_tree_is_of_the_two_attributes_or_a_slice_of_the_whole():
    app = App("playground", sample="penguins", **{"hold-out": "20"}).set("across", 0).set("up", 1)
    sets = treeviz.load(PENGUINS).dataset.sets.values()
    two = pd.read_csv(PENGUINS)[["island", "bill_length_mm", "species"]]
    narrow = treeviz.grow(treeviz.load(*(two.iloc[rows.positions] for rows in sets)))
    assert app.headline == f"With only island and bill_length_mm, the tree {says(narrow)}"
    assert app.charts[0]["layout"]["xaxis"]["ticktext"] == ["Biscoe", "Dream", "Torgersen"]
    chosen = treeviz.prune(narrow, "size").leaves
    assert app.set("pruning", "size").widget("leaves").data["chosen"] == f"{chosen} leaves"
    whole = treeviz.grow(treeviz.load(PENGUINS))
    app.set("pruning", "random").set("slice", True)
    assert app.headline == f"This is a slice of the whole tree, which {says(whole)}"


def test_another_sample_regrows_the_tree_and_keeps_the_earlier_borders():
    app = App("playground", sample="moons")
    first, borders = app.headline, app.charts[0]["layout"]["shapes"][-1]["path"]
    shapes = app.press("Another sample").press("Another sample").charts[0]["layout"]["shapes"]
    assert shapes[-2]["path"] == borders and len({shape["path"] for shape in shapes[-3:]}) == 3
    train, validation, test = (table(Scatter("moons"), file) for file in range(3))
    drawn = train.iloc[np.random.default_rng(2).integers(300, size=300)]
    tree = treeviz.grow(treeviz.load(drawn, validation, test))
    assert app.copied().headline == f"The tree on bootstrap sample 2 {says(tree)}"
    assert app.press("Reset").headline == first


def test_of_many_rows_a_stated_sample_is_drawn_and_all_that_were_painted():
    app = App("playground", sample="spiral", points="10000", paint="C.5.5.10.10")
    assert points(app) == 1_502 and "1,502 of the 10,002 rows are drawn" in app.text
    assert app.charts[0]["data"][2]["x"] == [0.05, 0.1]


@pytest.mark.parametrize("nonsense", ["A", "A.1", "D.1.1", "A.1.1001", "A.1.1-", "A.x.y", "A" + ".1.1" * 3_001])
def test_paint_that_makes_no_sense_is_passed_over(nonsense):
    assert points(App("playground", sample="moons", paint=nonsense, points="7", resample="-1")) == 300


def test_a_stroke_that_comes_again_or_grows_is_one_stroke_and_a_long_one_survives_a_reload():
    app = App("playground", sample="moons")
    brush = Brush(app.test.session_state["state"])
    for sent in ([[1, "A.1.2"]], [[1, "A.1.2.3.4"], [2, "B.5.6"]], [[1, "A.1.2.3.4"], [2, "B.5.6"]], "nonsense"):
        brush.take(sent)
    assert list(map(str, brush.state.strokes.value)) == ["A.1.2.3.4", "B.5.6"]
    brush.take([[3, "C" + ".500.500" * 4_000]])
    assert points(app.run().reloaded()) == 3_300 and "3,000 points are painted, which is the most" in app.text
    assert "The painted points are not here" in app.copied().text


def test_a_saved_tree_is_shown_whatever_the_sidebar_holds(tmp_path):
    treeviz.grow(treeviz.load(SAMPLE_DATA / "iris.csv", hold_out=0), max_depth=3).save(tmp_path / "tree.json")
    for sample, drawn in (("iris", 150), ("tennis", 0)):
        app = App("predict", sample=sample).upload("tree", (tmp_path / "tree.json").read_bytes(), "tree.json")
        assert app.go("playground").headline.endswith(" has 5 leaves.") and "saved tree" in app.headline
        assert points(app) == drawn
    assert points(app.set("saved", False)) == 14


def test_undo_takes_back_each_clear_in_its_turn_also_after_a_reload():
    app = App("playground", sample="moons", paint="A.1.1-B.2.2").press("Clear")
    brush = Brush(app.test.session_state["state"])
    for _ in range(2):  # a press that comes again counts once
        brush.take([[1, "C.3.3.4.4.5.5"], [2, "C.6.6"], [3, "undo"], [4, "clear"]])
    app = app.run().reloaded()
    assert [points(app), *(points(app.press("Undo")) for _ in range(5))] == [300, 303, 300, 302, 301, 300]
    assert app.button("Undo").disabled


def test_the_notes_tell_of_the_twins_of_painted_points_and_of_undivided_forks():
    assert "to the test rows" not in App("playground", sample="moons").text
    assert "to the test rows" in App("playground", sample="moons", paint="A.1.1").text
    assert "Drawn undivided: " in App("playground", sample="moons", points="100000", pruning="none").text


def test_the_axes_and_the_slice_say_no_and_yes_where_the_branches_do():
    app = App("playground", sample="exam", slice="yes")
    assert [app.charts[0]["layout"][axis]["ticktext"] for axis in ("xaxis", "yaxis")] == [["no", "yes"]] * 2
    cells = re.findall(r" = (\w+)", app.text.partition("The slice is at")[2].partition("Rows keep")[0])
    assert cells and set(cells) <= {"no", "yes"}


def test_a_value_far_out_is_counted_and_does_not_flatten_the_plane():
    rows = [f"{20 + row % 50},{100 * row},{'ab'[row > 200]}" for row in range(398)]
    content = "\n".join(["age,income,class", "30,9999999,a", "31,,a", *rows]).encode()
    app = App("playground", data="uploads", across="0", up="1", **{"hold-out": "0"}).upload("train", content)
    assert max(app.charts[0]["layout"][axis]["range"][1] for axis in ("xaxis", "yaxis")) < 50_000
    assert points(app) == 398 and "far beyond the rest: 1 row." in app.text and "missing or new: 1 row." in app.text


def test_pruning_by_size_has_a_way_back_and_present_a_list_of_patterns():
    app = App("playground", present="yes")
    assert app.widget("by-size").value == "random"
    assert app.set("by-size", "size").link["pruning"] == "size" and app.widget("leaves")
    assert "pruning" not in app.set("by-size", "random").link
    assert app.set("shape", "spiral").link["sample"] == "spiral"
    app = App("playground", pruning="none").set("by-size", "size")
    assert app.widget("pruning").value == "size" and app.set("by-size", "none").widget("pruning").value == "none"
