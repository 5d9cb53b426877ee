"""What the graph really shows: the pixels of its nodes, and what covers them."""

import json
from functools import cache

import pytest
from playwright.sync_api import expect

import treeviz
from tests.dashboard import Dashboard
from tests.server import SAMPLE_FILES
from treeviz.export import FORMATS
from treeviz.render.graph.arrange import View, arrange
from treeviz.render.graph.network import Overview, asset, graph_script, scene, surroundings
from treeviz.render.graph.shapes import Marks

# For each node: whether nothing covers its middle, or any of its body; and whether it is painted.
SIGHT = """async (frame) => {
  await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
  const { network, data, canvas } = frame.graph;
  const picture = canvas.querySelector("canvas");
  const box = picture.getBoundingClientRect();
  const pixel = (node, across, down) =>
    network.canvasToDOM({ x: node.x + (across * node.breadth) / 2, y: node.y + (down * data.sizes.node) / 2 });
  const clear = ({ x, y }) => frame.getRootNode().elementFromPoint(box.x + x, box.y + y) === picture;
  const painted = ({ x, y }) =>
    picture.getContext("2d").getImageData(x * devicePixelRatio, y * devicePixelRatio, 1, 1).data[3] > 200;
  return data.nodes.map((node) => ({
    id: node.id,
    middle: clear(pixel(node, 0, 0)),
    whole: [[-1, -1], [1, -1], [-1, 1], [1, 1]].every((corner) => clear(pixel(node, ...corner))),
    painted: painted(pixel(node, 0, 0)),
  }));
}"""
# A graph on its own, which keeps what it asks for. Its server answers only if `answer` is set.
ALONE = """data => {
  window.asked = [];
  window.graph = new TreeGraph(document.querySelector("main"), (view) => (asked.push(view), window.answer?.(view)));
  graph.show((window.data = data));
}"""
SIZES = [(1920, 1080), (1024, 768), (390, 844)]
QUIET_MS = 600


@cache
def model():
    return treeviz.grow(treeviz.load(*SAMPLE_FILES))


def resize(page, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})


def sight(board):
    return {node["id"]: node for node in board.graph.evaluate(SIGHT)}


def assert_some_nodes_show(board):
    in_sight = [node for node in sight(board).values() if node["middle"]]
    assert in_sight and all(node["painted"] for node in in_sight)


def assert_in_full_view(board, node):
    assert sight(board)[node] == {"id": node, "middle": True, "whole": True, "painted": True}


def pick(board, node):
    board.graph.get_by_label("Nodes").select_option(str(node))
    board.page.wait_for_function(
        "([frame, id]) => frame.graph.data.view.selected === id", arg=[board.graph.element_handle(), node]
    )


def press(board, title, times=1):
    for _ in range(times):
        board.graph.get_by_title(title).click()


def middle_of(board):
    box = board.graph.locator(".stage").bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(board, right, down):
    (x, y), mouse = middle_of(board), board.page.mouse
    mouse.move(x, y)
    mouse.down()
    mouse.move(x + right, y + down, steps=3)
    mouse.up()


def rightmost_fork(board):
    return max((node for node in board.nodes[1:] if node["fork"] and not node["folded"]), key=lambda n: n["x"])["id"]


@pytest.fixture
def exported(page, tmp_path):
    def open_at(size):
        file = tmp_path / "tree.html"
        file.write_text(FORMATS["html"].export(model().result, model().tree), "utf-8")
        resize(page, size)
        page.goto(file.as_uri())
        return Dashboard(page, "")

    return open_at


def scene_for(view, selected=None):
    tree = model().tree
    asked = {"room": view.room, "focus": view.focus, "selected": selected, "opened": [*view.opened], "folded": []}
    drawing = scene(arrange(tree, view), tree, tree, Marks()) | surroundings(Overview.of(tree), tree, Marks())
    panel = None if selected is None else "<p>About this node</p>"
    return json.loads(json.dumps(drawing | {"view": asked, "frame": "one", "inspector": panel}))


@pytest.fixture
def alone(page):
    def show(data, size=(700, 480)):
        page.set_content(f'<style>{asset("graph.css")}</style><main style="width: {size[0]}px; height: {size[1]}px">')
        page.add_script_tag(content=graph_script())
        page.evaluate(ALONE, data)
        return Dashboard(page, "")

    return show


def test_the_dashboard_draws_nodes_at_every_zoom(dashboard):
    resize(dashboard.page, (1920, 1080))
    dashboard.open()
    for _ in range(4):
        press(dashboard, "Zoom in")
        assert_some_nodes_show(dashboard)


@pytest.mark.parametrize(("title", "wheel"), [("Zoom in", -100), ("Zoom out", 100)])
def test_zoom_has_limits_and_never_loses_the_tree(exported, title, wheel):
    board = exported((1366, 768))
    for _ in range(4):
        press(board, title, 3)
        assert_some_nodes_show(board)
    limit = board.camera[0]
    assert 0.3 < limit < 5

    press(board, "Fit the tree")
    corner = board.graph.locator(".stage").bounding_box()
    board.page.mouse.click(corner["x"] + 5, corner["y"] + 5)
    for _ in range(25):
        board.page.mouse.wheel(0, wheel)
    assert_some_nodes_show(board)
    assert board.camera[0] == pytest.approx(limit)


def test_fingers_can_pinch_and_tap(exported):
    board = exported((390, 844))
    fingers, (x, y) = board.page.context.new_cdp_session(board.page), middle_of(board)
    fingers.send("Emulation.setTouchEmulationEnabled", {"enabled": True})

    def touch(kind, *points):
        points = [{"x": x, "y": y, "id": n} for n, (x, y) in enumerate(points)]
        fingers.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    before = board.camera[0]
    touch("touchStart", (x - 10, y), (x + 10, y))
    for reach in range(20, 180, 20):
        touch("touchMove", (x - reach, y), (x + reach, y))
    touch("touchEnd")
    assert before < board.camera[0] < 5
    assert_some_nodes_show(board)

    node = next(node["id"] for node in sight(board).values() if node["middle"])
    touch("touchStart", board.node_position(node)[:2])
    touch("touchEnd")
    expect(board.panel).to_be_visible()
    assert_in_full_view(board, node)


def test_the_tree_cannot_be_dragged_away(exported):
    board = exported((1366, 768))
    # vis-network misses an exactly vertical drag that is over within 25 ms, as these may be.
    for right, down in [(600, 0), (-600, 0), (30, 300), (30, -300)]:
        press(board, "Fit the tree")
        before = board.camera
        for _ in range(4):
            drag(board, right, down)
        assert board.camera != before
        assert_some_nodes_show(board)
        expect(board.panel).to_be_hidden()


def check_the_panel_covers_nothing(board):
    board.graph.scroll_into_view_if_needed()
    nodes = [node for node in board.nodes if not node["elided"]]
    for node in (min(nodes, key=lambda n: n["x"]), max(nodes, key=lambda n: n["x"]), max(nodes, key=lambda n: n["y"])):
        pick(board, node["id"])
        expect(board.panel).to_be_visible()
        assert_in_full_view(board, node["id"])
        for crumb in board.graph.get_by_title("Go up to").all():
            crumb.click(trial=True, timeout=5_000)
    press(board, "Fit the tree")
    assert all(node["whole"] and node["painted"] for node in sight(board).values())


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_the_exported_panel_covers_neither_its_node_nor_the_way_up(exported, size):
    board = exported(size)
    check_the_panel_covers_nothing(board)
    pick(board, rightmost_fork(board))
    press(board, "Show only this subtree")
    expect(board.graph.get_by_title("Go up to Root")).to_be_visible()
    check_the_panel_covers_nothing(board)


@pytest.mark.parametrize(
    ("path", "view", "size"),
    [("", "", SIZES[1]), ("", "", SIZES[2]), ("compare", "Side by side", SIZES[1]), ("predict", "", SIZES[1])],
    ids=str,
)
def test_the_dashboards_panel_covers_neither_its_node_nor_the_way_up(dashboard, path, view, size):
    resize(dashboard.page, size)
    dashboard.open(path)
    if view:
        dashboard.press(view)
    pick(dashboard.settle(), rightmost_fork(dashboard))
    press(dashboard, "Show only this subtree")
    check_the_panel_covers_nothing(dashboard.settle())


def test_long_crumbs_are_whole_and_leave_room_for_the_node(alone):
    data = scene_for(View((340, 280), focus=1), selected=1)
    data["crumbs"] = [[0, "Root"], *([n, f"Happiness wit…weekday… = Neither good…nor bad {n}"] for n in range(4))]
    board = alone(data, (340, 360))
    assert_in_full_view(board, 1)
    crumbs = board.graph.get_by_title("Go up to")
    expect(crumbs).to_have_text(["Root …", data["crumbs"][-1][1]])
    assert crumbs.last.evaluate("crumb => crumb.scrollWidth <= crumb.clientWidth")


def test_the_panel_starts_at_its_top_for_each_node(exported):
    board = exported((1024, 500))
    pick(board, 0)
    assert board.panel.evaluate("panel => (panel.scrollTop = 200, panel.scrollTop)") > 0
    pick(board, 1)
    expect(board.panel.locator("h3")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("waits", [False, True], ids=["before the panel opens", "after the panel opens"])
def test_a_double_click_folds_the_node_that_the_panel_moves(dashboard, waits):
    resize(dashboard.page, SIZES[1])
    node, mouse = rightmost_fork(dashboard.open().settle()), dashboard.page.mouse
    mouse.click(*dashboard.node_position(node)[:2])
    if waits:
        expect(dashboard.panel).to_be_visible()
    mouse.down(click_count=2)
    mouse.up(click_count=2)
    dashboard.page.wait_for_function(
        "([frame, id]) => frame.graph.nodes.get(id).folded",
        arg=[dashboard.graph.element_handle(), node],
        timeout=10_000,
    )
    expect(dashboard.settle().panel).to_be_hidden()
    assert_in_full_view(dashboard, node)


def test_a_slider_move_after_focus_and_zoom_leaves_the_tree_in_sight(dashboard):
    pick(dashboard.open().press("Show what was cut"), 1)
    press(dashboard, "Show only this subtree")
    press(dashboard.settle(), "Zoom in", 6)
    for _ in range(4):
        drag(dashboard, 400, -150)
    for key, stops in (("L", -20), ("L", 25), ("K", 8)):
        assert_some_nodes_show(dashboard.slide(key, stops))


def test_a_scene_that_has_lost_the_nodes_in_sight_shows_others(alone):
    board = alone(scene_for(View((698, 430))))
    press(board, "Zoom in", 6)
    for _ in range(4):
        drag(board, 300, -200)
    board.page.evaluate("data => graph.show(data)", scene_for(View((698, 430), folded=frozenset([0]))))
    assert_in_full_view(board, 0)


@pytest.mark.parametrize("size", [(700, 480), (340, 400)], ids=str)
def test_a_first_scene_has_its_selected_node_in_sight(alone, size):
    tree = model().tree
    deepest = int(tree.depths.argmax())
    view = View((1044, 430), focus=tree.path(deepest)[1]).showing(tree, deepest)
    board = alone(scene_for(view, deepest), size)
    expect(board.panel).to_be_visible()
    assert_in_full_view(board, deepest)


@pytest.mark.parametrize("width", [700, 4500, 90])
def test_a_forgotten_room_is_reported_again(alone, width):
    page = alone(scene_for(View((1044, 430))), (width, 480)).page
    page.wait_for_function("asked.length === 1")
    room = page.evaluate("asked[0].room")
    assert room[0] == min(max(width - 2, 100), 4000)
    page.evaluate("graph.show({ ...data, view: asked[0] })")
    page.wait_for_timeout(QUIET_MS)
    assert page.evaluate("asked.length") == 1

    page.evaluate("graph.show(data)")
    page.wait_for_function("asked.length === 2", timeout=5_000)
    assert page.evaluate("asked[1].room") == room


def test_a_server_that_ignores_the_room_is_not_asked_for_ever(alone):
    page = alone(scene_for(View((1044, 430)))).page
    page.evaluate("() => { window.answer = () => graph.show(data); graph.show(data); }")
    page.wait_for_timeout(2 * QUIET_MS)
    assert 1 <= page.evaluate("asked.length") <= 4
