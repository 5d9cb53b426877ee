import re
from base64 import b64encode

from tests.dashboard import Dashboard
from tests.server import SAMPLE_DATA

SIZE_OF_PNG = """async (data) => {
  const image = Object.assign(new Image(), { src: `data:image/png;base64,${data}` });
  await image.decode();
  const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
  pen.drawImage(image, 0, 0);
  const pixels = new Uint32Array(pen.getImageData(0, 0, image.width, image.height).data.buffer);
  const count = (colour) => pixels.reduce((sum, pixel) => sum + (pixel === colour), 0);
  return { width: image.width, white: count(0xffffffff) / pixels.length, cut: count(0xff4b30c9) };
}"""


def looked_at(dashboard, png):
    return dashboard.page.evaluate(SIZE_OF_PNG, b64encode(png).decode())


def test_an_upload_is_shared_with_a_phone_and_withdrawn(dashboard, browser, server):
    owner = dashboard.open("step_by_step", data="uploads")
    owner.upload("upload.train", (SAMPLE_DATA / "play_tennis.csv").read_bytes(), "weather.csv").press("Next")
    dialog = owner.press("Share").page.get_by_role("dialog")
    assert 'see and copy all of "weather.csv"' in dialog.inner_text() and "--host 0.0.0.0" in dialog.inner_text()
    assert not dialog.locator("img").count()
    link = owner.press("Create the link").widget("shared-link").locator("code").inner_text()
    assert link.startswith(f"{server.url}/step_by_step?share=") and dialog.get_by_alt_text("QR code").is_visible()

    with browser.new_context(viewport={"width": 390, "height": 844}, has_touch=True, is_mobile=True) as phone:
        visitor = Dashboard(phone.new_page(), server.url)
        visitor.page.goto(owner.page.url)
        assert "not here" in visitor.reload().headline.inner_text()
        visitor.open("step_by_step", share=link.partition("=")[2])
        assert visitor.headline.inner_text().startswith("Step 2 of 8") and "share=" not in visitor.page.url
        assert visitor.press("Next").reload().headline.inner_text().startswith("Step 3 of 8: Wind")
        assert owner.headline.inner_text().startswith("Step 2 of 8")

        owner.press("Withdraw")
        assert "not here" in visitor.press("Next").headline.inner_text()
        assert "withdrawn" in visitor.open("step_by_step", share=link.partition("=")[2]).headline.inner_text()
    assert owner.reload().headline.inner_text().startswith("Step 2 of 8")


def saved_chart(dashboard, key, kind):
    dashboard.settle().widget(key).locator(".tv-save summary").press("Enter")
    return dashboard.download(kind)


def test_a_chart_is_saved_on_white_with_its_seed(dashboard):
    dashboard.page.emulate_media(color_scheme="dark")
    dashboard.open(L=0, seed=7)
    assert (
        "test,2000,72.95,72.95,51.55,information-gain,random,0,10,7"
        in saved_chart(dashboard, "accuracy", "CSV").decode()
    )
    svg = saved_chart(dashboard, "accuracy", "SVG").decode()
    assert "72.95%" in svg and ">Seed 7<" in svg
    png = looked_at(dashboard, saved_chart(dashboard, "accuracy", "PNG"))
    assert png["width"] >= 1_920 and 0.8 < png["white"] < 1
    dashboard.open("playground", **{"map-set": "test"})
    assert looked_at(dashboard, saved_chart(dashboard, "plane-chart", "PNG"))["white"] < 0.5


def test_a_trees_pictures_follow_the_toggle_and_the_choice_of_tree(dashboard):
    def saved(tree, label):
        file = dashboard.settle().press("Download").press(tree).download(label)
        dashboard.settle().page.keyboard.press("Escape")
        return file

    def pictures(tree):
        cut_pixels = looked_at(dashboard, saved(tree, "This view (PNG)"))["cut"]
        svg = saved(tree, "Picture (SVG)").decode()
        return cut_pixels > 0, ">cut<" in svg, len(re.findall('<g transform="translate[^>]*><rect[^>]*fill-op', svg))

    dashboard.open(sample="late", pruning="reduced-error")
    assert pictures("Pruned tree") == (True, True, 17)
    assert pictures("Full tree") == (False, False, 17)
    dashboard.settle().press("Show what was cut")
    assert pictures("Pruned tree") == (False, False, 7)


def test_cells_are_typed_over_one_after_another(dashboard):
    dashboard.open("data", sample="tennis", view="Edit the table")
    grid, keyboard = dashboard.page.get_by_test_id("stDataFrame").bounding_box(), dashboard.page.keyboard
    dashboard.page.mouse.click(grid["x"] + grid["width"] - 40, grid["y"] + 35 + 2.5 * 28)
    for _ in range(2):
        for key in ("N", "o", "Enter"):
            dashboard.settle()
            keyboard.press(key)
        assert "Humidity first" in dashboard.settle().headline.inner_text()
    assert dashboard.download("CSV").decode().splitlines()[3:5] == [
        "D3,Overcast,Hot,High,Weak,No",
        "D4,Rain,Mild,High,Weak,No",
    ]


def test_the_handouts_are_of_the_exercise_on_screen(dashboard):
    dashboard.open("step_by_step", sample="exercise", exercise=7).press("Handouts")
    root, gain = re.search(r"(\w+) has the best gain, ([0-9.]+),", dashboard.headline.inner_text()).groups()
    assert f"Test {root}, which has the best gain, {gain}." in dashboard.download("Its key (HTML)").decode()
    assert "exercise-7.csv" in dashboard.settle().press("Handouts").download("Worksheet (HTML)").decode()
    assert len(dashboard.settle().press("Handouts").download("The table (CSV)").splitlines()) == 13
