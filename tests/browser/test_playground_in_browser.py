"""The Playground's regions, lighting and painting, against the Python API."""

import re

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

import treeviz
from tests.dashboard import Dashboard
from tests.playground import Playground
from treeviz.data.patterns import Scatter
from treeviz.learn.split import merged

# Thresholds are whole half-hundredths, and these places lie between them.
PLACES = (np.random.default_rng(0).integers(2_000, size=(600, 2)) / 200 + 0.0025).tolist()


def tables(dashboard, folder):
    """The three files that the page downloads."""
    paths = [folder / f"{name}.csv" for name in ("Training", "Validation", "Test")]
    for path in paths:
        path.write_bytes(dashboard.press("CSV").download(f"{path.stem} rows"))
        dashboard.settle()
    return paths


def predicted(tree, places=PLACES):
    return list(tree.predict(pd.DataFrame(places, columns=["x", "y"])))


def saved(scatter, folder):
    for source in scatter.sources():
        (folder / source.name).write_bytes(source.content)
    return [folder / source.name for source in scatter.sources()]


@pytest.mark.parametrize("pattern", ["moons", "blobs"])
def test_each_region_has_the_predicted_class_also_while_a_slider_is_held(dashboard, tmp_path, pattern):
    full = treeviz.grow(treeviz.load(*saved(Scatter(pattern), tmp_path)))
    plane = Playground(dashboard, sample=pattern, pruning="size", leaves=7, **{"map-set": "test"})
    assert plane.classes_at(PLACES) == predicted(treeviz.prune(full, "size", leaves=7))
    for share in (0.95, 0.05, 0.4):
        tree = treeviz.prune(full, "size", leaves=int(dashboard.hold("leaves", share).sliders[0]))
        expect(dashboard.headline).to_contain_text(f"has {tree.leaves} lea")
        assert plane.classes_at(PLACES) == predicted(tree)
        assert plane.script("plane.pruning.wrong.length") == round(300 * (1 - tree.accuracy["test"]))
        assert all(tree.tree.standing[node["id"]] for node in dashboard.nodes)
    assert "leaves=7" in dashboard.page.url
    dashboard.release()
    assert plane.classes_at(PLACES) == predicted(tree)


@pytest.mark.parametrize("width", [1024, 1366])
def test_with_no_click_the_points_and_the_tree_are_side_by_side(dashboard, width):
    dashboard.page.set_viewport_size({"width": width, "height": 768})
    plane = Playground(dashboard)
    expect(plane.plot.locator(".scatterlayer .point")).to_have_count(300)
    chart, graph = plane.plot.bounding_box(), dashboard.graph.bounding_box()
    assert chart["x"] + chart["width"] <= graph["x"] and chart["y"] == graph["y"]
    assert dashboard.page.get_by_test_id("stMain").evaluate("main => main.scrollHeight <= main.clientHeight")


def test_a_node_lights_its_region_and_points_and_a_region_its_node(dashboard, tmp_path):
    files = saved(Scatter("moons"), tmp_path)
    root = treeviz.grow(treeviz.load(*files)).tree.split(0)
    rows = pd.read_csv(files[0])
    plane = Playground(dashboard, sample="moons", pruning="size", leaves=2)
    dashboard.page.mouse.move(*dashboard.node_position(1)[:2])
    assert root.column.name == "y"
    assert plane.script("plane.litPoints.length") == (rows.y <= root.threshold).sum()
    (edges,) = plane.script("plane.litRegions.map((region) => plane.pruning.edges[region])")
    assert edges == pytest.approx([0, 1, 0, root.threshold / 10])

    dashboard.page.mouse.move(5, 5)
    unlit = dashboard.picture
    dashboard.page.mouse.move(*plane.pixel(5, 9.5))
    expect(dashboard.page.locator(".tv-plane-caption")).to_contain_text(f"any x and y > {root.threshold:g}: predicts ")
    assert plane.script("plane.lit") == 2 and dashboard.picture != unlit


def test_painting_adds_rows_that_the_tree_follows_and_undo_takes_them_back(dashboard, tmp_path):
    plane = Playground(dashboard, sample="moons")
    before = dashboard.headline.inner_text()
    plane.brush("C")
    plane.sweep((8, 9), (9.5, 9), (9.5, 8.4), (8, 8.4))
    dashboard.settle()
    swept = plane.script("plane.data.points.length")
    for x in (1, 1.5, 2):  # faster than the reruns
        plane.sweep((x, 1))
    expect(plane.plot.locator(".scatterlayer .point")).to_have_count(swept + 3)
    dashboard.reload()

    files = tables(dashboard, tmp_path)
    painted = pd.read_csv(files[0])[300:]
    assert len(painted) == swept + 3 - 300 > 10 and set(painted["class"]) == {"C"}
    assert painted[["x", "y"]][-3:].to_numpy() == pytest.approx(np.array([[1, 1], [1.5, 1], [2, 1]]), abs=0.04)
    tree = treeviz.prune(treeviz.grow(treeviz.load(*files)))
    assert plane.classes_at(PLACES) == predicted(tree) and plane.classes_at([[8.8, 8.7]]) == ["C"]
    expect(dashboard.go("Data").headline).to_contain_text(f"{swept + 3} training rows")

    dashboard.go("Playground").press("Undo").press("Undo").press("Undo")
    expect(plane.plot.locator(".scatterlayer .point")).to_have_count(swept)
    expect(dashboard.press("Undo").headline).to_have_text(before)


def test_a_finger_selects_a_region_and_paints(browser, server):
    with browser.new_context(viewport={"width": 390, "height": 844}, has_touch=True, is_mobile=True) as phone:
        dashboard = Dashboard(phone.new_page(), server.url)
        plane = Playground(dashboard, sample="moons", pruning="size", leaves=2)
        dashboard.page.touchscreen.tap(*plane.pixel(5, 9))
        assert dashboard.settle() and plane.script("plane.lit") == 2
        plane.brush("B")
        touch = phone.new_cdp_session(dashboard.page)
        for kind, places in (
            ("touchStart", [(8, 9)]),
            ("touchMove", [(8, 8)]),
            ("touchMove", [(8, 6)]),
            ("touchEnd", []),
        ):
            fingers = [dict(zip("xy", plane.pixel(*place), strict=True)) for place in places]
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
        assert dashboard.settle() and plane.script("plane.data.points.length") > 305


def test_a_link_to_decision_regions_leads_here(dashboard):
    dashboard.open("predict", sample="iris", view="Decision regions")
    expect(dashboard.headline).to_contain_text("This is a slice of the whole tree")
    assert "/playground?sample=iris" in dashboard.page.url and "view=" not in dashboard.page.url
    expect(dashboard.go("Predict").headline).to_contain_text("is predicted as")


def test_every_quick_press_of_undo_counts(dashboard):
    paint = "-".join(f"A.{number}.500" for number in range(12))
    plane = Playground(dashboard, sample="moons", points=10_000, paint=paint)
    box = dashboard.widget("undo-paint").bounding_box()
    for _ in range(10):
        dashboard.page.mouse.click(box["x"] + 20, box["y"] + box["height"] / 2)
        dashboard.page.wait_for_timeout(120)
    dots = plane.plot.locator(".scatterlayer .point")
    expect(dots).to_have_count(1_502, timeout=30_000)
    dashboard.settle().press("Clear")
    expect(dots).to_have_count(1_500)
    dashboard.press("Undo")
    expect(dots).to_have_count(1_502)


@pytest.mark.parametrize("width, height", [(390, 844), (1366, 768)])
def test_nothing_moves_under_the_pointer(dashboard, width, height):
    dashboard.page.set_viewport_size({"width": width, "height": height})
    plane = Playground(dashboard, sample="moons")
    plane.brush("A")
    before = plane.canvas.bounding_box()
    plane.sweep((5, 5))
    assert dashboard.settle() and plane.canvas.bounding_box() == before
    another = dashboard.page.get_by_role("button", name="Another sample").first
    another.scroll_into_view_if_needed()
    before = another.bounding_box()
    another.click()
    assert dashboard.settle() and another.bounding_box() == before


def test_a_selected_leaf_that_is_pruned_away_lights_its_stand_in_and_a_brush_lifts_the_veil(dashboard):
    plane = Playground(dashboard, sample="moons", pruning="size", leaves=30)
    dashboard.page.mouse.click(*plane.pixel(6, 5))
    dashboard.settle().type("leaves", "2").page.mouse.move(5, 5)
    assert plane.script("plane.graph.view.selected") > 2 and plane.script("plane.lit") in (1, 2)
    assert plane.script("plane.litRegions.length") == 1
    is_all_covered = "plane.canvas.getContext('2d').getImageData(9, 9, 1, plane.size.h - 18).data.every(Boolean)"
    assert plane.script(is_all_covered)
    plane.brush("A")
    assert not plane.script(is_all_covered)


def test_every_region_is_captioned_with_its_whole_rule(dashboard, tmp_path):
    tree = treeviz.grow(treeviz.load(*saved(Scatter("moons"), tmp_path))).tree
    plane = Playground(dashboard, sample="moons", pruning="none")
    captions = plane.script("plane.pruning.nodes.map((node) => [node, plane.describe(node)])")
    assert len(captions) == tree.leaves > len(dashboard.nodes) / 2  # some are folded
    for node, caption in captions:
        said = {f"{name} > {low}" for low, name in re.findall(r"(\S+) < (.)", caption)}
        said |= set(re.findall(r"[xy] [>≤] [\d.]+", caption))
        assert said == {each.typeset for each in merged(tree.conditions(node))}
        assert caption.endswith(f": predicts {tree.class_name(node)}")

    plane = Playground(dashboard, sample="exam", pruning="none")
    dashboard.page.mouse.move(*plane.pixel(2, 8))
    expect(dashboard.page.locator(".tv-plane-caption")).to_have_text(re.compile(r".+ = no and .+ = yes: predicts .+"))


@pytest.mark.parametrize("width, height, present", [(820, 1100, "no"), (1100, 1400, "no"), (1366, 768, "yes")])
def test_the_plane_is_large_and_about_square(dashboard, width, height, present):
    dashboard.page.set_viewport_size({"width": width, "height": height})
    plane = Playground(dashboard, present=present)
    box = plane.canvas.bounding_box()
    assert 0.7 < box["height"] / box["width"] < 1.4 and box["width"] > 300
    if present == "yes":
        assert box["width"] * box["height"] > 0.22 * width * height and plane.script("plane.data.dot") == 12


def test_the_switch_brings_the_leaves_slider_and_takes_it_away(dashboard):
    Playground(dashboard, present="yes")
    expect(dashboard.press("More").press("Prune by size").widget("leaves")).to_be_visible()
    expect(dashboard.press("Random (L, K)").widget("leaves")).to_have_count(0)
    assert "sample=spiral" in dashboard.choose("shape", "Spiral").page.url and "pruning=" not in dashboard.page.url
