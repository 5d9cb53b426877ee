"""Pruning, Compare, Step by step, Predict and Check homework."""

import pytest
from playwright.sync_api import expect

from tests.awkward import awkward_csv
from treeviz.ui.steps.lesson import PAUSE_SECONDS


@pytest.fixture(params=["sample", "upload"])
def loaded(request, dashboard):
    dashboard.open()
    return (
        dashboard if request.param == "sample" else dashboard.press("My files").upload("upload.train", awkward_csv(900))
    )


def test_pruning(loaded):
    page = loaded.go("Pruning").page
    loaded.click_point("trials", trace=1, point=49)
    expect(page.locator(".tv-text")).to_contain_text("Trial 50 made")

    loaded.press("L × K").click_point("heat-map", trace=0, point=2 * 20 + 5)
    assert "L=10&K=3" in page.url
    table = loaded.download("CSV").decode("utf-8-sig").splitlines()
    assert table[0].startswith("heuristic,L,K,validation before") and len(table) == 21
    expect(loaded.press("Overfitting").widget("overfitting")).to_contain_text("Reduced-error")

    loaded.press("By hand").click_node(0).press("Cut")
    expect(loaded.headline).to_contain_text("to 1 leaf")
    expect(loaded.press("Restore").headline).to_contain_text("Each fork shows")


def test_compare(loaded):
    page = loaded.go("Compare").page
    expect(page.get_by_test_id("stPlotlyChart")).to_have_count(4)
    expect(loaded.press("Side by side").headline).to_contain_text("first differ")
    expect(page.locator(".tree-graph")).to_have_count(2)

    box = loaded.press("Leaderboard").page.get_by_test_id("stDataFrame").bounding_box()
    page.mouse.move(box["x"] + 35, box["y"] + 50, steps=3)
    page.mouse.click(box["x"] + 35, box["y"] + 50, delay=100)
    expect(loaded.settle().widget("pruning").locator("input")).to_have_value("Reduced-error")

    expect(loaded.settle().press("Is it noise?").headline).to_contain_text("test rows")
    expect(loaded.press("Cross-validate: 5 × 5 folds").page.locator(".tv-heading")).to_contain_text("Over 25 folds")
    expect(loaded.press("Errors").headline).to_contain_text("commonest mistake")
    expect(loaded.press("Attributes").headline).to_contain_text("matters most")


def test_step_by_step(dashboard):
    page = dashboard.open("step_by_step", sample="tennis").page
    expect(page.locator(".board")).to_contain_text("= 0.247")
    expect(dashboard.press("Next").page.locator(".running")).to_contain_text("if one class")
    dashboard.press("Play")
    expect(dashboard.headline).to_contain_text("Step 4 of 8", timeout=20_000)
    dashboard.press("Start").press("You choose").choose("pick", "Temperature").press("Split on it")
    expect(page.get_by_role("note")).to_contain_text("The greedy tree: 5 leaves")
    assert dashboard.press("Finish").nodes[0]["says"] == "Root: tests Temperature (14 rows)"
    expect(dashboard.press("Reset").headline).to_contain_text("at the root")


def test_predict(dashboard):
    page = dashboard.open("predict", sample="penguins").press("Type a row").page
    island = dashboard.widget("typed.categorical.0").locator("input")
    island.fill("Atlantis")
    island.press("Enter")
    expect(page.locator(".tv-answer")).to_contain_text(
        "its island is Atlantis, and no training row there was like that"
    )
    dashboard.settle()

    rows = (
        b"note,island,bill_length_mm,bill_depth_mm,flipper_length_mm,body_mass_g,sex\n=1+1,Biscoe,50,15,220,-5,male\n"
    )
    dashboard.press("A file of rows").upload("upload.rows", rows)
    _, row = dashboard.download("Download the predictions").decode("utf-8-sig").splitlines()
    assert row.startswith("'=1+1,Biscoe,50,15,220,-5,male,flipper_length_mm > ") and row.endswith(",Gentoo")


def test_check_homework(dashboard):
    page = dashboard.open("check_homework", sample="tennis").page
    page.get_by_label("Paste a printed tree").fill("Wind = Strong : No\nWind = Weak : Yes")
    page.keyboard.press("Control+Enter")
    expect(page.get_by_role("alert")).to_contain_text("here Wind gains 0.048, but Outlook gains 0.247")
    expect(dashboard.settle().click_node(0).panel).to_contain_text("Line 1")
    dashboard.upload("upload.submissions", b"no tree here", "essay.txt")
    assert (
        dashboard.download("Download the table")
        .decode("utf-8-sig")
        .splitlines()[1]
        .startswith("essay.txt,1,unreadable")
    )


def test_play_waits_at_a_question(dashboard):
    dashboard.open("step_by_step", sample="tennis").press("Next").press("You choose").press("Play")
    expect(dashboard.headline).to_contain_text("Which attribute would you test where Outlook = Rain?", timeout=20_000)
    dashboard.page.wait_for_timeout(2000 * PAUSE_SECONDS)
    expect(dashboard.headline).to_contain_text("where Outlook = Rain?")


def test_submissions_add_up_across_visits(dashboard):
    dashboard.open("check_homework", sample="tennis").upload("upload.submissions", b"Yes", "a.txt")
    dashboard.go("Explore").go("Check homework").upload("upload.submissions", b"No", "b.txt")
    expect(dashboard.headline).to_contain_text("Of 2 trees")
