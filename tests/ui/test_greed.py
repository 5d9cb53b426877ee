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
    assert app.headline.startswith("A and B first differ") and "does not have the highest information gain" in app.text
    assert all(f"{each.leaves} leaves, depth 5, {each.accuracy['test']:.2%}" in app.text for each in (greedy, best))


def test_on_xor_greed_cannot_tell_the_attributes_apart():
    assert "gets 100.00% of the training rows right, and information gain 50.00%" in (
        App("compare", view=VIEW, sample="xor").headline
    )
    root = panel(App(sample="xor", heuristic="optimal", node="0"))
    assert "cannot tell A from Noise1" in root
    assert "0 training errors with 4 leaves, where information gain would make 8 training errors with 8 leaves" in root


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
    assert "Misclassification is left out" in app.text and "Gain ratio" in app.text


def test_side_by_side_counts_the_errors_of_the_tree_that_is_beside_it():
    app = App("compare", view="Side by side", a="misclassification.none", b="optimal.none", depth="4")
    trees = [treeviz.grow(EXAM, name, max_depth=4) for name in ("optimal", "misclassification")]
    ours, theirs = (
        f"{round(600 * (1 - each.accuracy['train']))} training errors with {each.leaves} " for each in trees
    )
    assert "at the root" in app.headline and f"it makes {ours}leaves, and the other tree {theirs}" in app.text


def test_greed_explains_itself_against_the_threshold_that_the_search_took():
    app = App("compare", view=VIEW, sample="iris").press("See where they part")
    greedy, searched = app.said("text")
    assert searched.removeprefix("Tests ").split(",")[0] in greedy


def test_where_an_untried_threshold_would_do_better_the_panel_says_so():
    app = App(sample="penguins", heuristic="optimal", seed="1", pruning="none", node="2", **{"max-depth": "2"})
    assert "that the search did not try, information gain would make 1 training error" in panel(app)
    assert "Only some thresholds" in app.headline


@pytest.mark.parametrize(("seed", "words"), [("12", "as high at depth"), ("3", "gains nothing on training")])
def test_only_a_fall_with_a_rise_on_training_is_called_overfitting(seed, words):
    app = App("compare", view=VIEW, sample="iris", seed=seed)
    assert words in app.text and "it overfits" not in app.text


def test_the_leaderboard_always_has_the_sidebars_optimal_tree():
    app = App("compare", view="Leaderboard", heuristic="optimal", **{"max-depth": "2"})
    rows = app.test.main.dataframe[0].value
    assert rows[rows["Adopt"] == "In use"]["Heuristic"].tolist() == ["Optimal at depth 2"]


def test_seeds_whose_search_is_too_large_do_not_deny_the_tree():
    app = App("pruning", view="L × K", sample="penguins", heuristic="optimal", seed="3", **{"max-depth": "5"})
    assert "Other seeds" in app.headline and "too large" in app.said("problem")[0]
