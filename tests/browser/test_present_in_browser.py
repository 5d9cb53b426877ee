"""Present, by the size at which the browser draws each text."""

import pytest
from playwright.sync_api import expect

import treeviz
from tests.server import SAMPLE_FILES
from treeviz.ui.shell import PAGES
from treeviz.words import percent

SMALLEST = 18
# Each canvas keeps the texts of its last drawing, with their size on screen.
NOTE_CANVAS_TEXT = """{
  const { fillText, clearRect } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.fillText = function (text, ...where) {
    const size = parseFloat(this.font.match(/[\\d.]+px/)[0]) * this.getTransform().d / devicePixelRatio;
    (this.canvas.texts ??= new Map()).set(text, size);
    fillText.call(this, text, ...where);
  };
  CanvasRenderingContext2D.prototype.clearRect = function (...box) {
    this.canvas.texts?.clear();
    clearRect.apply(this, box);
  };
}"""
CHARTS_ARE_WHOLE = """() => [...document.querySelectorAll(".stPlotlyChart")].every((chart) => {
  const drawn = chart.querySelector(".main-svg")?.getBoundingClientRect().height;
  return drawn > 50 && drawn <= chart.closest(".stElementContainer").clientHeight + 1;
})"""
TEXTS = """() => {
  const within = (root) => [...root.querySelectorAll("*")].flatMap((each) => [each, ...(each.shadowRoot ? within(each.shadowRoot) : [])]);
  const isShown = (each) => each.checkVisibility({ visibilityProperty: true, opacityProperty: true }) && each.getBoundingClientRect().width > 1;
  return within(document.querySelector("[data-testid=stApp]")).filter(isShown).flatMap((each) => {
    if (each.texts) return [...each.texts].map(([text, size]) => ["canvas", text, size]);
    const own = [...each.childNodes].filter((node) => node.nodeType === Node.TEXT_NODE).map((node) => node.data).join("");
    const text = (each.matches("select, textarea, input:not([type=range], [type=checkbox])") ? each.value || "…" : own).trim();
    const matrix = each.getScreenCTM?.();
    const size = parseFloat(getComputedStyle(each).fontSize) * (matrix ? Math.hypot(matrix.a, matrix.b) : 1);
    return text ? [[matrix ? "chart" : "page", text, size]] : [];
  });
}"""  # noqa: E501


@pytest.fixture
def dashboard(dashboard):
    dashboard.page.add_init_script(NOTE_CANVAS_TEXT)
    return dashboard


def check_type(dashboard, smallest=SMALLEST):
    """Returns the media that had text."""
    dashboard.page.wait_for_timeout(300)  # a graph reports its room, and glides to the answer
    dashboard.page.wait_for_function(CHARTS_ARE_WHOLE)
    texts = dashboard.settle().page.evaluate(TEXTS)
    assert [each for each in texts if each[2] < smallest - 0.05] == [], dashboard.page.url
    return {medium for medium, *_ in texts}


@pytest.mark.parametrize("name", PAGES)
def test_no_view_has_small_text(dashboard, name):
    dashboard.open(name, present="yes", sample="penguins")
    assert not dashboard.page.get_by_test_id("stSidebar").count()
    media = check_type(dashboard)
    for view in dashboard.widget("view").locator("button").all_inner_texts()[1:]:
        media |= check_type(dashboard.press(view))
    assert "page" in media and (name == "check_homework" or "chart" in media or "canvas" in media)


@pytest.mark.parametrize(
    ("name", "link"), [("", {"node": 1}), ("", {"focus": 3}), ("step_by_step", {"step": 3}), ("pruning", {})]
)
def test_nor_has_a_large_tree(dashboard, name, link):
    assert check_type(dashboard.open(name, present="yes", **link)) == {"page", "chart", "canvas"}


def test_one_press_enlarges_all_and_escape_brings_it_back(dashboard):
    usual = dashboard.open().page.evaluate(TEXTS)
    nodes = len(dashboard.nodes)
    assert {medium for medium, _, size in usual if size < 15} == {"page", "chart", "canvas"}
    assert check_type(dashboard.press("Present")) == {"page", "chart", "canvas"}
    assert "present=yes" in dashboard.page.url and len(dashboard.nodes) < nodes
    assert dashboard.page.get_by_test_id("stMain").evaluate("main => main.scrollHeight <= main.clientHeight")

    dashboard.click_node(1).page.keyboard.press("Escape")  # only closes the panel
    assert "present=yes" in dashboard.settle().page.url
    dashboard.page.keyboard.press("Escape")
    expect(dashboard.page.get_by_test_id("stSidebar")).to_be_visible()
    dashboard.page.wait_for_timeout(500)
    assert "present" not in dashboard.settle().page.url and len(dashboard.nodes) == nodes
    in_charts = [each for each in dashboard.page.evaluate(TEXTS) if each[0] == "chart"]
    assert in_charts == [each for each in usual if each[0] == "chart"]


def test_a_table_that_is_already_on_screen_is_enlarged(dashboard):
    assert check_type(dashboard.open("data", file="columns").press("Present")) == {"page", "chart", "canvas"}


def test_the_type_grows_with_the_window(dashboard):
    dashboard.open(present="yes").page.set_viewport_size({"width": 1920, "height": 1080})
    assert check_type(dashboard.settle(), smallest=25) == {"page", "chart", "canvas"}


def test_a_held_slider_is_followed_in_large_type(dashboard):
    dashboard.open(present="yes").hold("K", 0.3).hold("K", 1)
    most = int(dashboard.widget("K").locator("[type=text]").input_value())
    pruned = treeviz.prune(treeviz.grow(treeviz.load(*SAMPLE_FILES)), K=most)
    expect(dashboard.headline).to_contain_text(f"to {pruned.leaves} leaves")
    expect(dashboard.widget("accuracy")).to_contain_text(percent(pruned.accuracy["test"]))
    check_type(dashboard)
    assert "K=" not in dashboard.page.url
    assert f"K={most}" in dashboard.release().page.url


@pytest.mark.parametrize("link", [{}, {"present": "yes"}])
def test_the_control_leaves_every_page_in_reach_on_a_small_projector(dashboard, link):
    dashboard.page.set_viewport_size({"width": 1024, "height": 768})
    control = dashboard.open(**link).widget("leave-present" if link else "present").bounding_box()
    for title in PAGES.values():
        box = dashboard.page.get_by_role("link", name=title, exact=True).bounding_box()
        assert box["x"] + box["width"] <= control["x"]
