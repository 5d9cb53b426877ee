"""Reloads, lost connections and restarts, and the ways that a browser's widgets can drift from the state."""

import pytest
from playwright.sync_api import expect

from tests.dashboard import Dashboard
from tests.server import SAMPLE_FILES
from treeviz.data.dataset import SETS

WHOLE = "Pruning cut nothing: the tree for Exam keeps its 125 leaves, and its test accuracy is 72.95%."
PRUNED = "Pruning cut the tree for Exam from 125 to 47 leaves, and test accuracy rose from 72.95% to 80.70%."
NAMES = [path.name for path in SAMPLE_FILES]


def upload_course_files(dashboard, sets=SETS):
    for name in sets:
        path = SAMPLE_FILES[SETS.index(name)]
        dashboard.upload(f"upload.{name}", path.read_bytes(), path.name)
    return dashboard


def set_no_trials(dashboard):
    dashboard.widget("L").get_by_role("slider").press("Home")
    dashboard.page.wait_for_timeout(400)  # keys are sent after a pause


def test_the_page_is_alive_after_a_restart(page, own_server):
    dashboard = Dashboard(page, own_server.url).open().click_node(1).restart(own_server)
    set_no_trials(dashboard)
    expect(dashboard.headline).to_have_text(WHOLE, timeout=60_000)
    expect(dashboard.panel).to_contain_text("Fork: Job")


def test_uploads_outlast_a_lost_connection(dashboard):
    upload_course_files(dashboard.open().press("My files")).reconnect().go("Data").go("Explore")
    assert (dashboard.headline.inner_text(), dashboard.files) == (PRUNED, NAMES)
    set_no_trials(dashboard.reconnect())
    expect(dashboard.headline).to_have_text(WHOLE)


def test_a_slider_moved_while_the_connection_is_dead_takes_effect_when_it_is_back(dashboard):
    dashboard.open().mute()
    set_no_trials(dashboard)
    expect(dashboard.reconnect().headline).to_have_text(WHOLE)
    assert "L=0" in dashboard.page.url


def test_a_restart_is_told_and_the_same_files_bring_all_back(page, own_server):
    dashboard = upload_course_files(Dashboard(page, own_server.url).open("data", K=4).press("My files"))
    before = dashboard.choose("target", "Chess").go("Explore").headline.inner_text()
    expect(dashboard.restart(own_server).headline).to_contain_text("files are not here")
    assert dashboard.files == []
    expect(dashboard.go("Compare").go("Explore").headline).to_contain_text("files are not here")
    expect(upload_course_files(dashboard, ["train"]).headline).to_contain_text("validation and test files are not here")
    expect(upload_course_files(dashboard, SETS[1:]).headline).to_have_text(before)


def test_a_reload_keeps_files_and_view_and_a_copied_link_keeps_only_the_view(dashboard, browser):
    upload_course_files(dashboard.open().press("My files")).press("Show what was cut").click_node(1)
    dashboard.panel.get_by_text("Focus").click()
    nodes = dashboard.settle().click_node(3).nodes
    assert dashboard.reload().nodes == nodes and dashboard.files == NAMES
    expect(dashboard.panel).to_contain_text("Fork: Revises")

    with browser.new_context(viewport=dashboard.page.viewport_size) as elsewhere:
        other = Dashboard(elsewhere.new_page(), dashboard.url)
        other.page.goto(dashboard.page.url)
        expect(other.headline).to_contain_text("files are not here", timeout=60_000)
        assert other.settle().files == []
        assert upload_course_files(other).nodes == nodes


def test_replacing_a_broken_file_leaves_the_target_alone(dashboard):
    upload_course_files(dashboard.open("data").press("My files"), ["train"])
    for _ in range(3):
        dashboard.upload("upload.validation", b"no,such\ncolumns,here\n", "broken.csv")
        expect(dashboard.headline).to_contain_text("validation file cannot be used")
        upload_course_files(dashboard, ["validation"]).slide("K", -1)
        expect(dashboard.headline).to_contain_text("predict Exam")
        expect(dashboard.widget("target").locator("input")).to_have_value("Exam")


def test_a_typed_row_keeps_its_fields(dashboard):
    page = dashboard.open("predict", sample="penguins").press("Type a row").type("typed.numeric.3", "230").page

    def row():
        return page.locator("[class*=st-key-typed-] input").evaluate_all("boxes => boxes.map((box) => box.value)")

    typed, answer = row(), dashboard.headline.inner_text()
    assert len(typed) == 6 and all(typed)
    dashboard.press("A file of rows").press("One row").slide("K", 1)
    assert (row(), dashboard.headline.inner_text()) == (typed, answer)
    assert dashboard.type("seed", "3") and row() == typed
    assert dashboard.reload() and row() == typed


@pytest.mark.parametrize("pause", [0, 250])
def test_a_double_click_on_cut_cuts(dashboard, pause):
    dashboard.open("pruning", view="By hand").click_node(0)
    box = dashboard.widget("Cut").locator("button").bounding_box()
    for _ in range(2):
        dashboard.page.mouse.click(box["x"] + 10, box["y"] + 10)
        dashboard.page.wait_for_timeout(pause)
    expect(dashboard.settle().headline).to_contain_text("from 125 to 1 leaf")


@pytest.mark.parametrize("held", [0, 200])
def test_a_download_has_what_was_typed_just_before_it(dashboard, held):
    page = dashboard.open("pruning", view="L × K").page
    for typed, pairs in {"K=5 L=100": [("100", "5")], "7,2 9,3": [("7", "2"), ("9", "3")]}.items():
        dashboard.widget("pairs").locator("input").fill(typed)
        with page.expect_download() as started:
            page.get_by_role("button", name="CSV").click(delay=held)
        rows = [line.split(",") for line in started.value.path().read_text("utf-8-sig").splitlines()[1:]]
        assert [(L, K) for _, L, K, *_ in rows] == pairs * 2


def test_the_leaderboard_sorts_by_number_and_adopts_the_row_clicked(dashboard):
    page = dashboard.open("compare", view="Leaderboard").page
    grid = page.get_by_test_id("stDataFrame")
    box, column = grid.bounding_box(), grid.locator("thead th").all_text_contents()

    def training():
        cells = grid.locator(f"tbody tr td:nth-child({1 + column.index('Training, 600 rows')})").all_text_contents()
        return [float(cell) for cell in cells]

    for _ in range(2):  # ascending, then descending
        page.mouse.click(box["x"] + 0.85 * box["width"], box["y"] + 18, delay=100)
        page.wait_for_timeout(700)
    assert training()[0] == 100 and training() == sorted(training(), reverse=True)
    page.mouse.move(box["x"] + 35, box["y"] + 50, steps=3)
    page.mouse.click(box["x"] + 35, box["y"] + 50, delay=100)
    expect(dashboard.settle().widget("pruning").locator("input")).to_have_value("None")


@pytest.mark.parametrize("path", ["explore", "step_by_step", "predict", "check_homework"])
def test_no_button_is_cut_short_on_a_small_projector(dashboard, path):
    dashboard.page.set_viewport_size({"width": 1024, "height": 768})
    labels = (
        dashboard.open(path, sample="penguins").page.get_by_test_id("stMain").locator(":is(button, label) p:visible")
    )
    overflowing = "all => all.filter((p) => [p, p.parentNode].some((box) => box.scrollWidth > box.clientWidth + 1))"
    assert labels.count() and not labels.evaluate_all(f"{overflowing}.map((p) => p.innerText)")


def test_a_page_opened_in_a_new_tab_has_the_same_files_and_settings(dashboard):
    upload_course_files(dashboard.open("data", L=0).press("My files"))
    with dashboard.page.context.expect_page() as opened:
        dashboard.page.get_by_role("link", name="Explore", exact=True).click(button="middle")
    other = Dashboard(opened.value, dashboard.url)
    expect(other.headline).to_have_text(WHOLE, timeout=60_000)
    assert other.settle().files == NAMES


@pytest.mark.parametrize("interrupt", [Dashboard.reconnect, lambda dashboard: dashboard.go("Data")])
def test_an_upload_that_is_cut_off_says_so(dashboard, interrupt):
    held = []
    dashboard.open("check_homework").page.route("**/upload_file/**", lambda request: held.append(request))
    with dashboard.page.expect_request("**/upload_file/**"):
        file = {"name": "<b>mine.txt", "mimeType": "text/plain", "buffer": b"a = 1 : 0\n"}
        dashboard.widget("upload.submissions").locator("input[type=file]").set_input_files(file)
    interrupt(dashboard)
    held[0].continue_()
    expect(dashboard.page.locator(".tv-unsent")).to_contain_text("<b>mine.txt did not arrive")
    dashboard.page.unroute("**/upload_file/**")
    dashboard.go("Check homework").upload("upload.submissions", file["buffer"])
    expect(dashboard.page.locator(".tv-unsent")).to_have_count(0)


def test_a_file_over_the_limit_is_refused_with_the_limit(dashboard, tmp_path):
    with (tmp_path / "large.csv").open("wb") as file:
        file.truncate(220_000_000)
    dashboard.open(data="uploads").widget("upload.train").locator("input").set_input_files(file.name)
    expect(dashboard.page.locator(".tv-unsent")).to_contain_text("200")
