import socket

import pytest
from playwright.sync_api import expect

from tests.dashboard import Dashboard
from tests.server import ROOT, serving
from treeviz.export import FORMATS
from treeviz.render.graph.arrange import LEVEL_HEIGHT
from treeviz.ui.shell import PAGES

FILES = {"train": "training_set.csv", "validation": "test_set.csv", "test": "validation_set.csv"}


def test_the_main_job(dashboard):
    page, sample = dashboard.open().page, dashboard.headline.inner_text()
    dashboard.press("My files")
    for name, file in FILES.items():
        dashboard.upload(f"upload.{name}", (ROOT / "sample_data" / file).read_bytes(), file)
    expect(dashboard.headline).not_to_have_text(sample)
    dashboard.choose("heuristic", "Variance impurity").click_node(1)
    expect(dashboard.panel).to_contain_text("VI(node)")
    dashboard.graph.get_by_title("Zoom in").click()

    camera, chart = dashboard.camera, dashboard.widget("accuracy")
    for slider, stops in (("L", 6), ("K", -8)):
        before = chart.inner_text(), dashboard.picture
        dashboard.slide(slider, stops)
        expect(chart).not_to_have_text(before[0], use_inner_text=True)
        assert dashboard.picture != before[1]
    assert dashboard.camera == camera

    answer, panel = dashboard.headline.inner_text(), dashboard.panel.inner_text()
    dashboard.go("Compare").go("Explore")
    expect(dashboard.headline).to_have_text(answer)
    expect(dashboard.panel).to_have_text(panel, use_inner_text=True)
    assert "?heuristic=variance-impurity&L=1000&K=2&data=uploads&train=" in page.url
    assert dashboard.files == list(FILES.values())


@pytest.mark.parametrize(("width", "sample"), [(1366, "exam"), (1024, "exam"), (1024, "tennis")])
def test_the_first_screen_needs_no_click_and_no_scrolling(dashboard, width, sample):
    dashboard.page.set_viewport_size({"width": width, "height": 768})
    page = dashboard.open(sample=sample).page
    for part in (dashboard.graph, dashboard.widget("accuracy"), dashboard.widget("more"), page.locator(".tv-size")):
        expect(part).to_be_in_viewport(ratio=0.99)
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollHeight <= main.clientHeight")
    assert dashboard.camera[0] * 12 >= 11


@pytest.mark.parametrize("path", PAGES)
def test_a_page_opens_from_a_cold_deep_link(page, path):
    with serving() as fresh:
        dashboard = Dashboard(page, fresh.url).open(path, sample="iris")
        expect(dashboard.widget("sample").locator("input")).to_have_value("Iris")
        expect(page.get_by_role("link", name="Check homework")).to_be_visible()
        expect(page.get_by_role("dialog")).to_have_count(0)


def test_the_server_listens_on_loopback_only(server):
    with socket.socket() as client:
        assert client.connect_ex(("127.0.0.2", int(server.url.rpartition(":")[2]))) != 0


def test_unfold_focus_and_go_back_up(dashboard):
    folded = next(node["id"] for node in dashboard.open().nodes if node["folded"])
    shown = len(dashboard.nodes)
    assert len(dashboard.click_node(folded, below=30).nodes) == shown + 2
    dashboard.click_node(1).panel.get_by_text("Focus").click()
    assert dashboard.settle().nodes[0]["id"] == 1
    dashboard.graph.get_by_title("Go up to Root").click()
    assert dashboard.settle().nodes[0]["id"] == 0
    dashboard.graph.locator(".overview").click(position={"x": 5, "y": 12})
    assert dashboard.settle().nodes[0]["id"] != 0


def test_nodes_can_be_reached_by_keyboard(dashboard):
    dashboard.open(sample="tennis").graph.get_by_label("Nodes").press("ArrowDown")
    expect(dashboard.panel).to_contain_text("Fork: Outlook")
    dashboard.graph.locator(".vis-network").press("ArrowDown")
    expect(dashboard.panel).to_contain_text("If Outlook is Overcast, predict Yes.")


def test_what_was_cut_can_be_hidden(dashboard):
    assert any(node["fade"] < 1 for node in dashboard.open().nodes)
    assert all(node["fade"] == 1 for node in dashboard.press("Show what was cut").nodes)


def test_every_download_arrives(dashboard):
    dashboard.open(sample="tennis")
    for each in (FORMATS[name] for name in FORMATS if name not in ("worksheet", "solution")):
        assert b"Outlook" in dashboard.settle().press("Download").download(each.label)
    assert dashboard.settle().press("Download").download("This view (PNG)").startswith(b"\x89PNG")


def test_the_sliders_show_their_values_on_every_page(dashboard):
    dashboard.open(L=300, K=7)
    for title in (*list(PAGES.values())[1:], "Explore"):
        dashboard.go(title)
        assert dashboard.sliders == ["300", "7"]


def test_every_rarer_setting_can_be_changed(dashboard):
    page = dashboard.open(sample="penguins").press("More settings").page
    dashboard.choose("branching", "One vs rest").choose("ties", "Last column")
    for key, typed in {"max_depth": "2", "min_rows": "9", "hold_out": "30", "L": "123", "K": "45"}.items():
        dashboard.type(key, typed)
    dashboard.press("Balanced")
    link = "sample=penguins branching=one-vs-rest ties=last max-depth=2 min-rows=9 hold-out=30 L=123 K=45 balanced=yes"
    assert set(page.url.partition("?")[2].split("&")) == set(link.split())
    assert max(node["y"] for node in dashboard.nodes) == 2 * LEVEL_HEIGHT
    dashboard.widget("max_depth").locator("input").fill("")
    page.keyboard.press("Enter")
    assert "max-depth" not in dashboard.settle().page.url


def test_back_leaves_the_page_however_many_settings_changed(dashboard):
    dashboard.open().go("Compare").press("Errors").slide("K", 2).choose("heuristic", "Gain ratio").page.go_back()
    expect(dashboard.headline).to_contain_text("Pruning cut the tree")


@pytest.mark.parametrize(("path", "menu", "last"), [("", "Download", "Report to"), ("playground", "CSV", "Test rows")])
def test_a_menu_at_the_foot_of_the_window_opens_whole(dashboard, path, menu, last):
    dashboard.open(path).press(menu)
    expect(dashboard.page.get_by_role("button", name=last)).to_be_in_viewport(ratio=1)
