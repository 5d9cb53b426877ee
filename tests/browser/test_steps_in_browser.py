"""Step by step's dots, its table of rows and its dragged threshold, and the clicker there and in Replay."""

import csv
import re
from collections import Counter

import pytest
from playwright.sync_api import expect
from streamlit.proto.BackMsg_pb2 import BackMsg

import treeviz
from tests import oracle
from tests.dashboard import Dashboard
from tests.server import SAMPLE_DATA, SAMPLE_FILES
from treeviz.render.colours import class_colour

WHOLE = {"hold-out": 0}
CHOOSING = {"sample": "iris", "you-choose": "yes", **WHOLE}
with (SAMPLE_DATA / "iris.csv").open() as file:
    IRIS = [[*map(float, row[:-1]), row[-1]] for row in list(csv.reader(file))[1:]]
PLAIN = oracle.ID3(IRIS, numeric=range(4))

# Each dot's nearest node above it, and the colour that the canvas has at its centre.
SEEN_DOTS = """({ graph }) => {
  const canvas = graph.canvas.querySelector("canvas");
  return graph.dots.dots.filter(({ drawn }) => drawn).map(({ drawn }) => {
    const { x, y } = graph.network.canvasToDOM(drawn);
    const colour = canvas.getContext("2d").getImageData(x * devicePixelRatio, y * devicePixelRatio, 1, 1).data;
    const isEnd = (node) => !graph.data.edges.some(({ from }) => from === node.id);
    const aside = (node) => Math.max(Math.abs(node.x - drawn.x) - node.breadth / 2, 0);
    const away = (node) => Math.hypot(aside(node), (node.y - drawn.y) / 4);
    const above = graph.data.nodes.filter((node) => isEnd(node) && node.y < drawn.y);
    const [holder] = above.sort((one, other) => away(one) - away(other));
    return [holder.id, "#" + [...colour].slice(0, 3).map((part) => part.toString(16).padStart(2, "0")).join("")];
  });
}"""
RECORD_FIRST_DOT = """({ graph }) => {
  window.places = new Set();
  graph.network.on("afterDrawing", () => places.add(JSON.stringify(graph.dots.dots[0].drawn)));
}"""


def resting_dots(dashboard):
    """How many dots of each colour lie under each node."""
    dashboard.page.wait_for_function(
        "frame => frame.graph.dots?.isMoving === false", arg=dashboard.graph.element_handle()
    )
    return Counter(map(tuple, dashboard.graph.evaluate(SEEN_DOTS)))


def counts_at_ends(dashboard, tree):
    forks = dashboard.graph.evaluate("({ graph }) => graph.data.edges.map(({ from }) => from)")
    ends = [node["id"] for node in dashboard.nodes if node["id"] not in forks]
    return +Counter({(node, class_colour(label)): int(n) for node in ends for label, n in enumerate(tree.counts[node])})


@pytest.mark.parametrize(("sample", "file"), [("tennis", "play_tennis.csv"), ("iris", "iris.csv")])
def test_the_dots_under_each_node_are_its_rows(dashboard, sample, file):
    tree = treeviz.grow(treeviz.load(SAMPLE_DATA / file, hold_out=0)).result.full
    dashboard.open("step_by_step", sample=sample, **WHOLE)
    for key in ["PageDown"] * 3 + ["PageUp"] * 2:
        assert resting_dots(dashboard) == counts_at_ends(dashboard, tree)
        dashboard.page.keyboard.press(key)
        dashboard.settle()
    dashboard.press("Finish")
    assert resting_dots(dashboard) == counts_at_ends(dashboard, tree)


def test_a_large_set_shows_a_stated_sample_in_proportion(dashboard):
    tree = treeviz.grow(treeviz.load(*SAMPLE_FILES)).result.full
    dashboard.open("step_by_step", step=2)
    expect(dashboard.page.get_by_text("240 of the 600 training rows")).to_be_visible()
    dots = resting_dots(dashboard)
    assert dots.total() == 240
    assert dots == pytest.approx({pile: 0.4 * rows for pile, rows in counts_at_ends(dashboard, tree).items()}, abs=1)


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_a_split_moves_the_dots_unless_the_user_wants_less_motion(dashboard, motion):
    dashboard.page.emulate_media(reduced_motion=motion)
    resting_dots(dashboard.open("step_by_step", sample="tennis", **{"you-choose": "yes"}))
    dashboard.graph.evaluate(RECORD_FIRST_DOT)
    resting_dots(dashboard.press("Split on it"))
    places = dashboard.page.evaluate("places.size")
    assert places <= 2 if motion == "reduce" else places > 3


def groups(dashboard):
    """Each one's name, its counts, and its rows' classes."""
    bodies = dashboard.page.locator(".tv-rows tbody").all()
    return {
        body.locator(".branch bdi").inner_text(): (
            [int(count) for count in body.locator(".branch span").all_inner_texts()],
            Counter(body.locator("td.class").all_inner_texts()),
        )
        for body in bodies
    }


def test_the_table_is_grouped_by_the_candidate_under_the_pointer(dashboard):
    page = dashboard.open("step_by_step", sample="tennis").page
    assert list(groups(dashboard)) == ["Overcast", "Rain", "Sunny"]
    page.get_by_role("button", name="Wind", exact=True).hover()
    assert groups(dashboard) == {"Strong": ([3, 3], {"No": 3, "Yes": 3}), "Weak": ([2, 6], {"No": 2, "Yes": 6})}
    dashboard.widget("scores").locator(".bars .point").nth(1).hover(force=True)
    assert groups(dashboard) == {"High": ([4, 3], {"No": 4, "Yes": 3}), "Normal": ([1, 6], {"No": 1, "Yes": 6})}
    dashboard.headline.hover()
    assert list(groups(dashboard)) == ["Overcast", "Rain", "Sunny"]

    page.get_by_role("button", name="Wind", exact=True).click()
    dashboard.headline.hover()
    expect(page.locator(".tv-board")).to_contain_text("= 0.048")
    assert list(groups(dashboard.settle().reload())) == ["Strong", "Weak"]


def pixel_of(dashboard, value):
    """Where a value lies on the chart of thresholds, by the ticks that are printed."""
    ticks = dashboard.widget("thresholds").locator(".xtick text").all()
    (low, left), (high, right) = (
        (float(tick.text_content()), (box := tick.bounding_box())["x"] + box["width"] / 2)
        for tick in (ticks[0], ticks[-1])
    )
    return left + (value - low) / (high - low) * (right - left), box["y"] - 60


def reading(name, split):
    return f"{name} ≤ {split.conditions[0].value:g}, gain {split.gain:.3f}"


def test_a_dragged_threshold_shows_the_oracles_gain_and_is_what_the_fork_tests(dashboard):
    page = dashboard.open("step_by_step", **CHOOSING).choose("pick", "petal width").page
    slider, splits = page.get_by_role("slider", name="Threshold"), PLAIN.splits(IRIS, 3)
    page.mouse.move(*pixel_of(dashboard, 1))
    page.mouse.down()
    for split in [*splits, splits[12]]:
        page.mouse.move(*pixel_of(dashboard, split.conditions[0].value))
        expect(slider).to_have_attribute("aria-valuetext", reading("petal width", split))
    assert "threshold" not in page.url
    page.mouse.up()
    page.get_by_role("button", name="Split on it").click()  # before the page has answered the release

    said = f"you chose petal width ≤ {split.conditions[0].value:g}, with a gain of {split.gain:.3f}"
    expect(dashboard.headline).to_contain_text(said)
    expect(dashboard.settle().reload().headline).to_contain_text(said)
    expect(page.locator(".tv-board")).to_contain_text(f"= {split.gain:.3f}")
    plain = PLAIN.fork(IRIS, split, 0, None)
    expect(page.get_by_role("note")).to_contain_text(f"your 1 choice: {oracle.leaves(plain)} leaves")
    sides = [sum(map(condition.holds, IRIS)) for condition in split.conditions]
    assert [re.search(r"(\d+) rows", node["says"])[1] for node in dashboard.nodes[1:]] == list(map(str, sides))


def test_the_keyboard_moves_the_threshold_and_not_the_step(dashboard):
    page = dashboard.open("step_by_step", **CHOOSING).page
    slider, splits = page.get_by_role("slider", name="Threshold"), PLAIN.splits(IRIS, 0)
    slider.focus()
    for key in ("End", "ArrowRight", "Home", "Shift+ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft"):
        page.keyboard.press(key)
    for _ in ("now", "from the link"):
        expect(slider).to_have_attribute("aria-valuetext", reading("sepal length", splits[11]))
        expect(dashboard.settle().headline).to_contain_text("at the root")
        assert next(iter(groups(dashboard))) == f"≤ {splits[11].conditions[0].value:g}"
        dashboard.reload()
    halving = next(each for each in PLAIN.splits(IRIS, 2) if each.conditions[0].value == 4.35)
    dashboard.choose("pick", "petal length")
    expect(slider).to_have_attribute("aria-valuetext", reading("petal length", halving))


def test_on_a_phone_the_question_comes_first_and_a_finger_drags_the_threshold(browser, server):
    phone = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True, "color_scheme": "dark"}
    with browser.new_context(**phone) as context:
        page = context.new_page()
        dashboard = Dashboard(page, server.url).open("step_by_step", pick=3, **CHOOSING)
        slider, button = page.get_by_role("slider", name="Threshold"), page.get_by_role("button", name="Split on it")
        tops = [each.bounding_box()["y"] for each in (dashboard.headline, button, slider, dashboard.graph)]
        assert tops == sorted(tops) and tops[-1] < 844

        finger = context.new_cdp_session(page)
        for kind, value in (("touchStart", 1.3), ("touchMove", 1.5), ("touchMove", 1.75), ("touchEnd", None)):
            points = [dict(zip("xy", pixel_of(dashboard, value), strict=True))] if value else []
            finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
            page.wait_for_timeout(100)  # after a fling, Chromium takes the next tap for a brake
        split = next(each for each in PLAIN.splits(IRIS, 3) if each.conditions[0].value == 1.75)
        expect(slider).to_have_attribute("aria-valuetext", reading("petal width", split))
        button.tap()
        expect(dashboard.headline).to_contain_text("you chose petal width ≤ 1.75")
        page.get_by_role("button", name="sepal width").tap()
        expect(slider).to_have_attribute("aria-valuetext", re.compile("^sepal width"))


def test_a_clicked_node_opens_its_panel_but_keeps_its_future(dashboard):
    dashboard.open("step_by_step", sample="tennis")
    expect(dashboard.click_node(0).panel).to_contain_text("0.247")
    dashboard.graph.get_by_label("Nodes").select_option("2")
    expect(dashboard.panel).to_contain_text("Not decided yet")
    expect(dashboard.panel).to_contain_text("Outlook = Rain")
    expect(dashboard.panel).not_to_contain_text("Wind")


@pytest.mark.parametrize("pause", [0, 15, 60])
def test_no_press_of_the_clicker_is_lost(dashboard, pause):
    page = dashboard.open("step_by_step").page
    # The first two presses have nowhere to go.
    for key in ["PageUp"] * 2 + ["PageDown"] * 25 + ["ArrowLeft"] * 4 + ["ArrowRight", "ArrowDown"] * 5 + ["PageUp"]:
        page.keyboard.press(key)
        page.wait_for_timeout(pause)
    expect(dashboard.settle().headline).to_contain_text("Step 31 of")
    assert "step=31" in page.url and resting_dots(dashboard)


def test_no_click_on_next_is_lost(dashboard):
    page = dashboard.open("step_by_step").page
    page.get_by_role("button", name="Next").click(click_count=12)
    for _ in range(3):
        page.keyboard.press("Enter")
    expect(dashboard.settle().headline).to_contain_text("Step 16 of")
    dashboard.reconnect().page.keyboard.press("PageDown")
    expect(dashboard.settle().headline).to_contain_text("Step 17 of")


def test_keys_stay_with_the_control_that_uses_them(dashboard):
    page = dashboard.open("step_by_step", step=2).page
    box, slider = (dashboard.widget("L").locator(f"[type={kind}]") for kind in ("text", "range"))
    box.press("ArrowRight")
    box.press("PageDown")
    slider.press("ArrowRight")
    page.wait_for_timeout(300)  # a slider sends its keys after a pause
    dashboard.settle().widget("heuristic").locator("input").click()
    for key in ("ArrowDown", "PageDown", "Escape"):
        page.keyboard.press(key)
    dashboard.settle().click_node(0).page.keyboard.press("ArrowDown")
    expect(dashboard.settle().headline).to_contain_text("Step 2 of")
    assert "growing-node=1" in page.url

    page.keyboard.press("PageDown")  # the graph has no use for it
    expect(dashboard.headline).to_contain_text("Step 3 of")


@pytest.mark.parametrize(
    ("link", "ending"),
    [
        ({"pruning": "reduced-error"}, "decision=7"),
        ({"pruning": "cost-complexity", "decision": 1}, "decision=7"),
        ({"trial": 1}, "trial=7"),
    ],
)
def test_the_clicker_steps_through_each_replay(dashboard, link, ending):
    page = dashboard.open("pruning", **link).page
    for key in ["PageDown"] * 5 + ["ArrowRight"] * 3 + ["PageUp"] * 2:
        page.keyboard.press(key)
    assert f"{ending}~" in dashboard.settle().page.url


def test_after_a_click_on_a_slider_the_keys_step_and_leave_the_tree_alone(dashboard):
    page = dashboard.open("pruning", present="yes").page
    slider = dashboard.widget("K").get_by_role("slider")
    slider.click()
    dashboard.settle()
    value, links = slider.input_value(), set()
    for key in ("PageUp", "PageDown", "ArrowRight", "PageDown"):
        page.keyboard.press(key)
        links.add(dashboard.settle().page.url)
    assert len(links) == 4
    assert slider.input_value() == value


def test_a_slider_reached_by_keyboard_keeps_the_arrows_but_not_the_clickers_keys(dashboard):
    page = dashboard.open("step_by_step").page
    slider = dashboard.widget("L").get_by_role("slider")
    stop = int(slider.input_value())
    dashboard.widget("L").locator("[type=text]").click()
    for key in ("Tab", "ArrowRight", "PageDown"):
        page.keyboard.press(key)
    expect(dashboard.settle().headline).to_contain_text("Step 2 of")
    assert int(slider.input_value()) == stop + 1


def test_the_arrows_step_after_a_click_in_a_menu(dashboard):
    dashboard.open("step_by_step").choose("sample", "Iris").page.keyboard.press("ArrowRight")
    expect(dashboard.settle().headline).to_contain_text("Step 2 of")


def test_the_arrows_step_after_a_click_on_replays_tab(dashboard):
    page = dashboard.open("pruning", view="Overfitting", pruning="reduced-error").press("Replay").page
    page.keyboard.press("ArrowRight")
    assert "decision=2~" in dashboard.settle().page.url


def test_an_outlier_is_left_off_the_strip_and_its_threshold_is_still_reached(dashboard):
    rows = "".join(f"{size},{'ab'[size > 60]}\n" for size in [*range(199), 99_999_999])
    page = dashboard.open("step_by_step", data="uploads", **{"you-choose": "yes"}, **WHOLE).page
    dashboard.upload("upload.train", f"size,class\n{rows}".encode())
    expect(page.get_by_text("Not shown: 2 rows at the far ends.")).to_be_visible()
    slider = page.get_by_role("slider", name="Threshold")
    page.mouse.click(*pixel_of(dashboard, 60.5))
    expect(slider).to_have_attribute("aria-valuetext", re.compile("^size ≤ 60.5,"))
    dashboard.settle()
    slider.press("End")
    expect(slider).to_have_attribute("aria-valuenow", "199")
    frame, line = slider.bounding_box(), slider.locator(".line").bounding_box()
    assert frame["x"] + 0.9 * frame["width"] < line["x"] <= frame["x"] + frame["width"]


def test_the_browser_caches_only_the_scripts_so_it_cannot_forget_a_step_that_it_claimed_to_have(dashboard):
    claimed = []

    def note_claims(frame):
        claimed.append(len(BackMsg.FromString(frame).rerun_script.cached_message_hashes))

    dashboard.page.on("websocket", lambda socket: socket.url.endswith("stream") and socket.on("framesent", note_claims))
    page = dashboard.open("step_by_step").page
    for _ in range(4):
        page.keyboard.press("PageDown")
        dashboard.settle()
    assert max(claimed) == 1
