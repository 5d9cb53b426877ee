"""Explore while a slider is held, and after it is let go."""

from random import Random

import pytest
from playwright.sync_api import expect

import treeviz
from tests.dashboard import Dashboard
from tests.server import SAMPLE_FILES
from treeviz.render.sentences import pruning_outcome

FULL = treeviz.grow(treeviz.load(*SAMPLE_FILES))
# Each dot, join and label of the chart.
CHART = """() => [...document.querySelectorAll(".scatterlayer :is(path, text)")].map((each) => {
  const { x, y, width } = each.getBoundingClientRect();
  return [each.textContent, x, y, width];
})"""
AT_EACH_FRAME = "read => { window.seen = []; addEventListener('followed', () => seen.push(eval(read)())); }"


def assert_shows(dashboard, method="random", **settings):
    pruned = treeviz.prune(FULL, method, **settings)
    expect(dashboard.headline).to_have_text(pruning_outcome(pruned.result))
    expect(dashboard.page.locator(".tv-size b").first).to_have_text(str(pruned.leaves))
    expect(dashboard.widget("accuracy").locator(".textpoint tspan")).to_have_text(
        [f"{share:.2%}" for share in pruned.accuracy.values()]
    )
    assert all((node["fade"] == 1) == pruned.tree.standing[node["id"]] for node in dashboard.nodes)


def test_the_page_follows_a_held_slider_and_nothing_jumps(dashboard):
    page = dashboard.open().page
    parts = dashboard.graph, dashboard.widget("accuracy"), dashboard.widget("download")
    boxes = [part.bounding_box() for part in parts]
    for share, L in ((1, 100_000), (0, 0), (0.1, 3)):
        assert_shows(dashboard.hold("L", share), L=L)
        assert "L=" not in page.url and [part.bounding_box() for part in parts] == boxes
    assert_shows(dashboard.release(), L=3)
    assert page.url.endswith("?L=3")
    assert_shows(dashboard.hold("L", 0).release(), L=0)
    assert [part.bounding_box() for part in parts] == boxes


def test_a_slider_that_comes_back_to_where_it_was_leaves_no_trace(dashboard):
    picture = dashboard.open(K=1).picture
    assert_shows(dashboard.hold("K", 1), K=100)
    assert_shows(dashboard.hold("K", 0).release(), K=1)
    assert dashboard.picture == picture


def test_the_dots_are_moved_to_where_plotly_draws_them(dashboard):
    page = dashboard.open(pruning="size", leaves=10).page
    page.evaluate(AT_EACH_FRAME, CHART)
    for share in (0, 0.5, 0.1, 0.75, 0.95, 1):  # labels change sides, and at last the dots coincide
        moved = dashboard.hold("leaves", share).settle().page.evaluate("seen.at(-1)")
        assert moved == [[text, *(pytest.approx(n, abs=0.5) for n in box)] for text, *box in page.evaluate(CHART)]


def test_the_last_value_wins_however_fast_the_sliders_change_hands(dashboard):
    page, random = dashboard.open().page, Random(0)
    for _ in range(4):
        for key in random.choices("LK", k=6):
            dashboard.hold(key, random.random()).hold(key, random.random()).let_go()
        L, K = map(int, dashboard.settle().sliders)
        assert_shows(dashboard, L=L, K=K)
        nodes = dashboard.nodes
        assert dashboard.reload().sliders == [str(L), str(K)] and dashboard.nodes == nodes, page.url


def test_without_its_socket_the_page_follows_on_release(dashboard):
    dashboard.open().page.evaluate("() => { liveSocket.send = () => {}; }")
    assert_shows(dashboard.hold("L", 0).release(), L=0)


def test_a_held_slider_is_followed_after_a_restart(page, own_server):
    assert_shows(Dashboard(page, own_server.url).open().restart(own_server).hold("L", 0), L=0)


def test_keys_a_typed_value_and_a_screen_reader(dashboard):
    page = dashboard.open(pruning="size").page
    slider, unset = page.get_by_role("slider", name="Leaves"), page.get_by_role("checkbox", name="Chosen on validation")
    expect(slider).to_have_attribute("aria-valuetext", "Chosen on validation: 10 leaves")
    assert_shows(dashboard.slide("leaves", -2), "size", leaves=8)
    expect(slider).to_have_attribute("aria-valuetext", "8")
    expect(slider).to_be_focused()
    assert_shows(dashboard.type("leaves", "17"), "size", leaves=17)
    assert dashboard.slide("leaves", 1).sliders == ["18"]
    assert dashboard.type("leaves", "0").sliders == ["18"]
    expect(page.get_by_role("alert")).to_have_text("Leaves must be a whole number from 1 to 256.")
    expect(page.get_by_role("textbox", name="Leaves")).to_be_focused()
    unset.check()
    assert_shows(dashboard.settle(), "size")
    assert page.url.endswith("?pruning=size")


@pytest.mark.parametrize(("wish", "moves"), [("no-preference", True), ("reduce", False)])
def test_nodes_glide_unless_less_motion_is_asked_for(dashboard, wish, moves):
    dashboard.page.emulate_media(reduced_motion=wish)
    page = dashboard.open(pruning="size", leaves=10, **{"show-cut": "no"}).page
    page.evaluate(AT_EACH_FRAME, "() => treevizParts.Follower.current.graph().pose().nodes.length")
    assert len(dashboard.hold("leaves", 0).settle().nodes) == 1
    assert (page.evaluate("seen[0]") > 1) == moves
    assert dashboard.graph.evaluate("({ graph }) => graph.pose().nodes.length") == 1


def test_on_a_phone_a_finger_moves_the_slider_under_the_tree(browser, server):
    with browser.new_context(viewport={"width": 390, "height": 844}, has_touch=True, is_mobile=True) as phone:
        dashboard = Dashboard(phone.new_page(), server.url).open()
        slider = dashboard.widget("near-L").get_by_role("slider")
        for part in (dashboard.headline, dashboard.graph, slider):
            expect(part).to_be_in_viewport(ratio=0.99)
        track, screen = slider.bounding_box(), phone.new_cdp_session(dashboard.page)
        for kind, share in (("touchStart", 0.57), ("touchMove", 0.3), ("touchMove", 0)):
            finger = {"x": track["x"] + share * track["width"], "y": track["y"] + track["height"] / 2}
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [finger]})
        assert_shows(dashboard, L=0)
        assert "L=" not in dashboard.settle().page.url
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        assert dashboard.settle().page.url.endswith("?L=0") and dashboard.sliders == ["0", "10"]


def test_a_suggestion_sets_the_sidebar(dashboard):
    dashboard.open().page.get_by_role("button", name="Try 10 leaves").click()
    assert_shows(dashboard.settle(), "size", leaves=10)
    expect(dashboard.widget("pruning").locator("input")).to_have_value("Size")
    assert dashboard.sliders == ["10"]
