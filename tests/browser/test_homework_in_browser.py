"""Check homework: the box for text, and the table of a class."""

import csv

from playwright.sync_api import expect

from tests.homework.homework_helpers import TENNIS, zipped

WRONG = "Wind = Strong : No\nWind = Weak : Yes"


def test_an_old_verdict_never_stands_beside_new_text(dashboard):
    page = dashboard.open("check_homework", sample="tennis").page
    box = page.get_by_label("Paste a printed tree")
    box.fill(WRONG)
    expect(dashboard.press("Check").headline).to_have_text("The tree is wrong: it has 3 faults.")
    expect(page.locator(".tv-fault b")).to_have_text(["Gain", "0.048", "Gain", "0.247"])
    box.fill(TENNIS)
    for old in (dashboard.headline, page.get_by_role("alert"), page.locator(".tv-fault"), dashboard.graph):
        expect(old).to_be_hidden()
    expect(dashboard.press("Check").headline).to_have_text("The tree is right.")
    expect(dashboard.headline).to_be_visible()
    expect(dashboard.reload().headline).to_be_visible()


def test_the_line_numbers_follow_the_text(dashboard):
    page = dashboard.open("check_homework", sample="tennis").press("Try one with a mistake in it").page
    box, gutter = page.get_by_label("Paste a printed tree"), page.locator("[data-numbers]")
    assert gutter.get_attribute("data-numbers").split() == [str(number) for number in range(1, 13)]
    box.fill("x\n" * 300)
    box.evaluate("box => box.scrollTop = 200 * parseFloat(getComputedStyle(box).lineHeight)")
    expect(gutter).to_have_attribute("data-numbers", "\n".join(map(str, range(201, 302))))
    line_heights = "box => [getComputedStyle(box), getComputedStyle(box.parentNode, ':before')].map(s => s.lineHeight)"
    assert len(set(box.evaluate(line_heights))) == 1


def test_a_class_fills_the_page_and_downloads(dashboard):
    files = {f"student {number:02}/tree.txt": WRONG if number == 7 else TENNIS for number in range(30)}
    page = dashboard.open("check_homework", sample="tennis").page
    expect(dashboard.widget("upload.submissions")).to_contain_text("Up to 5 MB a file, or 100 MB a ZIP.")
    dashboard.upload("upload.submissions", zipped(files), "class.zip")
    expect(dashboard.headline).to_have_text("Of 30 trees, 29 right and 1 wrong.")
    table = page.get_by_test_id("stDataFrame").bounding_box()
    assert table["width"] > 0.7 * page.viewport_size["width"] and table["height"] > 500
    page.mouse.click(table["x"] + 60, table["y"] + 38 + 2.5 * 28, delay=50)
    expect(page.locator(".tv-heading")).to_have_text("student 02/tree.txt: right")
    page.get_by_label("Paste a printed tree").fill("Wind")
    for unaffected in (page.get_by_test_id("stDataFrame"), page.locator(".tv-heading")):
        expect(unaffected).to_be_visible()
    page.get_by_label("Paste a printed tree").fill("")
    expect(dashboard.settle().press("Remove this file").headline).to_have_text("Of 29 trees, 28 right and 1 wrong.")
    rows = list(csv.DictReader(dashboard.download("Download the table").decode("utf-8-sig").splitlines()))
    wanted = {"File": "class.zip/student 07/tree.txt", "Training %": "64.29", "Judged by": "information gain, unpruned"}
    assert len(rows) == 29 and wanted.items() <= rows[6].items()
