"""The optimal tree in the dashboard: what greed costs, the inspector, and the pages that are about greed alone."""

import html
import re

import numpy as np
import pandas as pd
import pytest

import treeviz
from tests.server import SAMPLE_FILES
from tests.ui.app import App
from treeviz.analysis import leaderboard
from treeviz.learn.impurity import DISTINCT

VIEW = "How much does greed cost?"
EXAM = treeviz.load(*SAMPLE_FILES)


def panel(app):
    return html.unescape(re.sub("<[^>]*>", "", app.graphs[0]["inspector"]))


def test_each_curve_is_its_heuristics_accuracy_at_each_depth():
    app = App("compare", view=VIEW)
    for chart, name in zip(app.charts, ("train", "test"), strict=True):
        for trace, heuristic in zip(chart["data"], (*DISTINCT, "optimal"), strict=True):
            assert trace["x"] == [1, 2, 3, 4, 5, 6]
            assert trace["y"] == [treeviz.grow(EXAM, heuristic, max_depth=depth).accuracy[name] for depth in trace["x"]]
    test = app.charts[1]["data"][-1]["y"]
    assert f"Past depth {1 + test.index(max(test))} it overfits" in app.text and f"to {test[-1]:.2%}" in app.text


def test_it_opens_side_by_side_where_the_two_trees_part():
    app = App("compare", view=VIEW).set("depth", 5)
    greedy, best = (treeviz.grow(EXAM, name, max_depth=5) for name in ("information-gain", "optimal"))
    assert all(f"{each.accuracy[name]:.2%}" in app.headline for each in (greedy, best) for name in ("train", "test"))
    app = app.press("See where they part").reloaded()
    assert app.headline.startswith("A and B first differ") and "passed over the highest gain" in app.text
    assert all(f"{each.leaves} leaves, depth 5, {each.accuracy['test']:.2%}" in app.text for each in (greedy, best))


def test_on_xor_greed_cannot_tell_the_attributes_apart():
    assert "gets 100.00% of the training rows right, and information gain 50.00%" in (
        App("compare", view=VIEW, sample="xor").headline
    )
    root = panel(App(sample="xor", heuristic="optimal", node="0"))
    assert "cannot tell A from Noise1" in root
    assert "0 training errors with 4 leaves, where greed would make 8 training errors with 8 leaves" in root


def test_the_leaderboard_has_the_depth_that_validation_picks():
    app = App("compare", view="Leaderboard")
    scores = [treeviz.grow(EXAM, "optimal", max_depth=depth).accuracy for depth in range(1, 7)]
    picked = max(range(6), key=lambda place: scores[place]["validation"])
    assert set(app.test.main.dataframe[0].value["Heuristic"]) == {
        *("Information gain", "Variance impurity or Gini", "Gain ratio", "Misclassification"),
        f"Optimal at depth {picked + 1}",
    }
    assert f"{scores[picked]['train']:.2%} on training and {scores[picked]['test']:.2%} on test" in app.text


def test_gini_and_variance_impurity_are_one_tree():
    assert "one tree" in App("compare", view="Side by side", a="gini.none", b="variance-impurity.none").headline
    boards = (App("compare", view="Leaderboard", heuristic=name).text for name in ("gini", "variance-impurity"))
    assert len(set(boards)) == 1


@pytest.mark.parametrize("page", ["step_by_step", "check_homework"])
def test_pages_about_greed_say_so_and_offer_a_way_on(page):
    app = App(page, heuristic="optimal")
    assert "greedy growth" in app.headline
    assert "greedy growth" not in app.press("Switch to information gain").headline


def test_some_thresholds_are_owned_up_to():
    assert "Optimal at depth 3 (some thresholds)" in panel(App(sample="penguins", heuristic="optimal", node="0"))
    assert "some thresholds" not in panel(App(sample="iris", heuristic="optimal", node="0"))


@pytest.mark.parametrize("view", ["Heuristics", "Leaderboard"])
@pytest.mark.parametrize("limit", ["MOST_NUMBERS", "DEPTH_LIMIT"])
def test_a_comparison_goes_on_without_a_heuristic_that_crawls(view, limit, monkeypatch):
    monkeypatch.setattr(*((leaderboard, limit) if limit == "MOST_NUMBERS" else (treeviz.learn.id3, limit)), 60)
    rng = np.random.default_rng([len(view), len(limit)])
    rows = pd.DataFrame(rng.normal(size=(1_500, 2)).round(4), columns=["x", "y"])
    rows["class"] = (rows["x"] > 0) ^ (rng.random(len(rows)) < 0.05)
    app = App("compare", view=view).upload("train", rows.to_csv(index=False).encode())
    assert "Misclassification is left out" in app.text and "Information gain" in app.text
