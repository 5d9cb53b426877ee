"""The Pruning page explains every method."""

import html
import json
import re
from dataclasses import replace

import plotly.graph_objects as go
import pytest

import treeviz
from tests.awkward import awkward_csv
from tests.cases import sample
from tests.figures import FIGURES, Experiment
from tests.server import SAMPLE_DATA
from tests.ui.app import App
from treeviz.experiment import cut_by_hand, grow_on, prune
from treeviz.export import FORMATS, origin
from treeviz.pruning import METHODS
from treeviz.render.inspector import pruning_html
from treeviz.settings import OPTIONS, Settings

LATE = grow_on(sample("late"), Settings().growth)


def words(markup):
    return html.unescape(re.sub("<[^>]*>", "", markup))


def late(method, **link):
    return App("pruning", sample="late", pruning=method, **link)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    ("name", "file", "settings"),
    [
        ("penguins", "penguins.csv", {"balanced": True}),
        ("tennis", "play_tennis.csv", {}),
        ("iris", "iris.csv", {"max_depth": 0}),
    ],
)
def test_every_view_answers_or_offers_a_way_on(method, name, file, settings):
    link = {option.replace("_", "-"): OPTIONS[option].text(value) for option, value in settings.items()}
    app = App("pruning", sample=name, pruning=method, **link)
    expected = Experiment((SAMPLE_DATA / file, None, None), Settings(pruning=method, **settings), {})
    views = app.widget("view").options
    assert [("pruning", view) for view in views] == [view for view in expected.views if view[0] == "pruning"]
    for view in views:
        app.set("view", view)
        assert all(figure in app.text for figure in FIGURES["pruning", view](expected)), view
        assert app.graphs or app.charts or app.test.dataframe or app.test.main.button, view
        if "balanced" in settings:
            assert not re.search("(?<!balanced )accuracy", app.text.lower()), view
        for chart in app.charts:
            go.Figure(chart)


def test_a_link_to_a_view_of_l_and_k_opens_it_under_any_method():
    app = late("size", view="L × K").press("Switch to random pruning")
    assert "At this L and K" in app.headline and "do best" in app.said("heading")[0]


def test_a_method_with_no_reasons_of_its_own_is_replayed_by_its_cuts(monkeypatch):
    monkeypatch.setitem(METHODS, "pessimistic", replace(METHODS["pessimistic"], reasons=None))
    app = late("pessimistic", decision="3")
    assert app.said("text") == ["It is cut. The rule: C4.5's estimate from training rows alone."]
    assert pruning_html(prune(LATE, Settings(pruning="pessimistic")), 0) == ""


@pytest.mark.parametrize(("method", "setting"), [("size", {"leaves": "2"}), ("cost-complexity", {"alpha": "0.1"})])
def test_a_set_size_or_alpha_is_replayed_without_validation_rows(method, setting):
    app = App("pruning", sample="tennis", pruning=method, **setting, **{"replay-node": "0"})
    assert "ends with 1 leaf and 64.29% training accuracy" in app.headline
    assert "It is cut" in words(app.graphs[0]["inspector"])


def test_each_way_on_leads_to_a_replay():
    assert "judges 8 forks" in late("none").press("Try reduced-error pruning").headline
    assert "judges 8 forks" in late("chi-square", **{"max-depth": "0"}).press("Lift the limits on its growth").headline
    app = App("pruning", sample="tennis", pruning="size").press("Try pessimistic pruning, which needs none")
    assert "judges 3 forks" in app.headline


def test_reduced_error_is_replayed_from_the_bottom_up_and_a_link_keeps_the_step():
    app = late("reduced-error")
    assert app.headline.endswith("judges 8 forks and cuts 4, to end with 4 leaves and 90.00% validation accuracy.")
    steps = [app.said("heading")[0], *(app.press("Next").said("heading")[0] for _ in range(7))]
    tested = ["Socks", "Travel", "Breakfast", "Breakfast", "Breakfast", "Travel", "Weather", "Alarm"]
    assert [re.match(r"Step \d of 8: (\w+)", step)[1] for step in steps] == tested
    assert "the tree has 4 leaves and 90.00%" in app.text and app.button("Next").disabled
    copy = app.set("decision", 3).copied()
    assert "cut, because a leaf gets 7 of the 8 validation rows here right, and the subtree 7: a tie" in copy.text
    assert "the tree has 6 leaves and 80.00%" in copy.text


def test_the_path_of_cost_complexity_can_be_walked_past_the_choice():
    app = late("cost-complexity", alpha="0.02", **{"replay-node": "2"})
    assert app.charts[0]["layout"]["xaxis"]["ticktext"] == ["0", "0.0111", "0.0333", "0.267"]
    assert "saves 1 training error with 3 extra leaves: α = 0.0111. That gives 6 leaves" in app.text
    panel = app.graphs[0]["inspector"]
    assert (
        "kept, because it would fall only in round 2, as the weakest link, at α = 0.0333, which is above 0.02"
        in words(panel)
    )
    assert "<svg" in panel
    assert "That gives 1 leaf" in app.press("Next").press("Next").text and "with 6 leaves" in app.headline


def test_a_fork_in_a_trial_is_explained_by_that_trial():
    app = App("pruning", **{"replay-node": "0"}).set("trial", 7)
    assert "kept, because trial 7 did not draw it" in words(app.graphs[0]["inspector"])


def test_the_size_slider_moves_the_mark_along_the_curve():
    app = App("pruning", view="Overfitting", pruning="size", leaves="8")
    for leaves in (8, 20):
        (chart,) = app.set("leaves", leaves).charts
        validation = chart["data"][1]
        assert chart["layout"]["shapes"][0]["x0"] == leaves
        on_curve = validation["y"][validation["x"].index(leaves)]
        assert app.headline.endswith(f"Your tree of {leaves} leaves has {on_curve:.2%}.")


@pytest.mark.parametrize("method", [name for name, method in METHODS.items() if method.reasons])
def test_names_in_a_reason_stay_text(method, tmp_path):
    (tmp_path / "rows.csv").write_bytes(b"<u>a,y\n" + b"<s>,<q>\n<em>,</p>\n" * 60)
    markup = pruning_html(treeviz.prune(treeviz.load(tmp_path / "rows.csv"), method).result, 0)
    assert not re.search("<u>|<s>|<q>|<em>", markup) and re.search("<s>|<q>", words(markup))
    (tmp_path / "rows.csv").write_bytes(awkward_csv())
    result = treeviz.prune(treeviz.load(tmp_path / "rows.csv"), method).result
    assert all("cut" in (said := pruning_html(result, fork)) or "kept" in said for fork in result.full.forks.tolist())


def test_the_exported_page_gives_the_reasons_for_the_pruned_tree_alone():
    result = prune(LATE, Settings(pruning="reduced-error"))
    reason = "a leaf gets 7 of the 8 validation rows"
    assert reason in FORMATS["html"].export(result, result.pruned)
    assert reason not in FORMATS["html"].export(result, result.full)


def test_a_tree_pruned_by_hand_says_so_in_every_export(tmp_path):
    result = cut_by_hand(LATE, Settings(pruning="pessimistic"), [4])
    files = {name: each.export(result, result.pruned) for name, each in FORMATS.items()}
    for name in ("html", "md", "dot", "py"):
        assert "7 leaves, grown by treeviz on 30 rows with information gain and pruning by hand." in files[name]
    assert not any("essimistic" in file for file in files.values())
    assert "<td>Pruning</td><td>By hand</td>" in files["report"] and "after pruning: 7 leaves" in files["report"]
    assert "treeviz run" not in files["report"] and ", unpruned:" not in files["report"]
    assert "no pruning" in FORMATS["md"].export(result, result.full)

    (tmp_path / "tree.json").write_text(files["json"])
    opened = treeviz.open_tree(tmp_path / "tree.json")
    assert json.loads(files["json"])["settings"]["pruning"] == "none" and f"{opened}\n" == files["txt"]
    assert "by hand" in origin(opened.tree, opened.settings)


def test_a_balanced_cut_by_hand_is_forecast_in_points():
    app = App("pruning", sample="tennis", view="By hand", balanced="yes", **{"hand-node": "0"})
    assert app.said("text") == ["Cutting Outlook would lose 50.00 points of training balanced accuracy."]
