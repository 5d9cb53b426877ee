"""Each method's slider, the controls that are hidden, and what else is on Explore."""

import json
import weakref

import pytest

import treeviz
from tests.server import SAMPLE_FILES
from tests.ui.app import App
from treeviz.option import Option
from treeviz.pruning import METHODS
from treeviz.settings import Settings
from treeviz.ui import live
from treeviz.ui.slider import stops_of, typed, value_of

FULL = treeviz.grow(treeviz.load(*SAMPLE_FILES))
SLIDERS = [(method, name) for method, each in METHODS.items() for name in each.options]
RARE = b"a,b,ill\n" + b"".join(b"v%d,w%d,%d\n" % (n % 2, n % 3, n % 2 and n % 50 == 1) for n in range(1_000))


def controls(app):
    names = [name for _, name in SLIDERS] + ["seed", "show-cut"]
    return [name for name in names if app.widgets(name)]


@pytest.mark.parametrize(("method", "name"), SLIDERS)
def test_a_frame_and_a_release_both_show_the_engines_figures(method, name):
    app, value = App(pruning=method), METHODS[method].options[name].stops[7]
    pruned = treeviz.prune(FULL, method, **{name: value})
    frame = json.loads(app.test.session_state["state"].passing["live"].feed.frame({name: value}))
    assert name not in app.link

    app.set(name, value)
    assert app.reloaded().widget(name).value == value
    assert f"{pruned.leaves} lea" in app.headline and f"{pruned.accuracy['test']:.2%}" in app.headline
    assert app.charts[0]["data"][2]["x"] == list(pruned.accuracy.values())
    assert (frame["figures"]["headline"], frame["figures"]["chart"]) == (app.headline, app.charts[0])
    assert frame["graph"][0] | frame["graph"][1] == app.graphs[0]


@pytest.mark.parametrize(("method", "name"), SLIDERS)
def test_every_stop_can_be_typed(method, name):
    option = METHODS[method].options[name]
    assert [value_of(option, typed(stop)) for stop in option.stops] == list(option.stops)


def test_an_option_without_stops_gets_even_ones():
    assert stops_of(Option("Few", "", 2, low=1, high=4)) == [1, 2, 3, 4]
    assert stops_of(Option("Share", "", 0.5, high=1, is_whole=False))[:4] == [0, 0.005, 0.01, 0.015]


def test_a_typed_value_may_have_a_comma_and_a_wrong_one_is_refused():
    assert App(pruning="chi-square").set("significance", "0,015").widget("significance").value == 0.015
    app = App().set("L", " 1,500 ")
    for wrong in ("", "1,5", "-1", "100001", "nan", "<b>"):
        assert app.set("L", wrong).said("problem") == ["L must be a whole number from 0 to 100,000."]
        assert app.widget("L").value == 1500
    assert not app.set("L", 7).said("problem")


@pytest.mark.parametrize(("method", "name"), [("size", "leaves"), ("cost-complexity", "alpha")])
def test_an_unset_slider_says_what_was_chosen_and_can_be_returned_to(method, name):
    app, chosen = App(pruning=method), treeviz.prune(FULL, method).leaves
    slider = app.widget(name).data
    assert (slider["unset"], slider["chosen"]) == ("Chosen on validation", f"{chosen} leaves")
    assert f"to {chosen} leaves" in app.set(name, slider["nearest"]).headline
    assert "to 1 leaf" in app.set(name, 1).headline
    assert f"to {chosen} leaves" in app.set(name, None).headline and name not in app.link


@pytest.mark.parametrize(
    ("link", "shown"),
    [
        ({}, ["L", "K", "seed", "show-cut"]),
        ({"L": "0"}, ["L", "K", "seed"]),
        ({"pruning": "none"}, []),
        ({"pruning": "pessimistic"}, ["confidence", "show-cut"]),
        ({"pruning": "none", "sample": "penguins"}, ["seed"]),
        ({"pruning": "none", "page": "compare"}, ["seed"]),
        ({"sample": "tennis"}, []),
        ({"sample": "tennis", "pruning": "size"}, ["leaves"]),
    ],
)
def test_a_control_that_would_do_nothing_is_hidden(link, shown):
    assert controls(App(**link)) == shown


def test_an_unpruned_tree_has_one_size():
    assert App(sample="tennis").said("size")[0].strip() == "Full treeLeaves5Nodes8Depth2"
    assert "Leaves125→47" in App().said("size")[0]


def test_the_chart_shows_what_the_majority_class_scores():
    root = treeviz.prune(FULL, "size", leaves=1)
    for app in (App(), App("pruning", view="By hand")):
        assert app.charts[0]["data"][-1]["x"] == list(root.accuracy.values())
        assert f"majority {root.accuracy['test']:.2%}" in app.text
    (balanced,) = App(balanced="yes").charts
    assert (balanced["data"][-1]["x"], balanced["layout"]["title"]["text"]) == ([0.5] * 3, "Balanced accuracy")


def test_a_suggestion_gives_what_it_says_with_every_leaf_in_sight():
    small = treeviz.prune(FULL, "size")
    app = App().press(f"Try {small.leaves} leaves, {small.accuracy['validation']:.1%} on validation")
    assert (app.widget("pruning").value, app.widget("leaves").value) == ("size", small.leaves)
    assert sum(not node["fork"] for node in app.graphs[0]["nodes"]) == small.leaves


def test_a_tree_that_misses_a_rare_class_is_offered_balance():
    app = App().upload("train", RARE)
    assert "finds none of the 4 test rows of ill = 1" in app.headline
    app.press(app.test.button(key="suggestion").label)
    assert "balanced test accuracy" in app.headline and "finds none" not in app.headline


def test_a_feed_gives_up_on_slow_pruning_and_on_a_tree_that_is_gone(monkeypatch):
    feed = live.Feed(weakref.ref(FULL.result.grown), Settings(), lambda result: str(result.pruned.leaves))
    assert feed.frame(feed.read({"L": "0"})) == "125"
    monkeypatch.setattr(live, "LONGEST_FRAME_SECONDS", -1)
    assert feed.frame({"L": 5}) == live.NO_FRAME
    assert live.Feed(lambda: None, Settings(), str).frame({}) == live.NEEDS_RERUN
