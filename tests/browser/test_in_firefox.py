"""The main job, in a second browser."""

from playwright.sync_api import expect

from tests.dashboard import Dashboard
from tests.server import SAMPLE_FILES
from treeviz.data.dataset import SETS

COLOURED_PIXELS = """({ graph }) => {
  const canvas = graph.canvas.querySelector("canvas");
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  return data.filter((red, at) => at % 4 === 0 && red - data[at + 2] > 150).length;
}"""


def test_upload_slide_inspect_reload_and_reconnect(firefox, server):
    dashboard = Dashboard(firefox, server.url).open().press("My files")
    for name, path in zip(SETS, SAMPLE_FILES, strict=True):
        dashboard.upload(f"upload.{name}", path.read_bytes(), path.name)
    expect(dashboard.headline).to_contain_text("from 125 to 47 leaves")
    expect(dashboard.widget("accuracy")).to_contain_text("80.70%")
    assert dashboard.graph.evaluate(COLOURED_PIXELS) > 500  # the orange of the nodes' class bars

    expect(dashboard.click_node(1).reload().panel).to_contain_text("Fork: Job")
    dashboard.reconnect().widget("L").get_by_role("slider").press("Home")
    expect(dashboard.headline).to_contain_text("keeps its 125 leaves and gets 72.95%")
    expect(dashboard.settle().go("Data").headline).to_contain_text("600 training rows")
