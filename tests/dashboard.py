"""The dashboard in a browser, driven as a user would. Tests, benchmarks and screenshots share it."""

from urllib.parse import urlencode

IDLE = "[data-testid=stApp][data-test-script-state=notRunning]"
# Resolves once Streamlit is idle and the page has stopped changing.
SETTLED = """idle => new Promise((resolve) => {
  let timer;
  const wait = () => {
    clearTimeout(timer);
    timer = setTimeout(() => document.querySelector(idle) ? (observer.disconnect(), resolve()) : wait(), 350);
  };
  const observer = new MutationObserver(wait);
  observer.observe(document.body, { subtree: true, childList: true, attributes: true });
  wait();
})"""
NODE_POSITION = """(frame, id) => {
  const { x, y } = frame.graph.network.canvasToDOM(frame.graph.nodes.get(id));
  const box = frame.graph.canvas.getBoundingClientRect();
  return [box.x + x, box.y + y, frame.graph.network.getScale()];
}"""


class Dashboard:
    def __init__(self, page, url):
        self.page, self.url = page, url
        self.headline = page.locator(".tv-headline")
        self.graph = page.locator(".tree-graph").first
        self.panel = self.graph.locator(".panel")

    def settle(self):
        self.page.evaluate(SETTLED, IDLE)
        assert not self.page.get_by_test_id("stException").count()
        return self

    def open(self, path="", **link):
        self.page.goto(f"{self.url}/{path}?{urlencode(link)}")
        self.headline.wait_for(timeout=120_000)
        return self.settle()

    def go(self, title):
        self.page.get_by_role("link", name=title, exact=True).click()
        return self.settle()

    def press(self, label):
        self.page.locator("button, label, summary").filter(has=self.page.get_by_text(label, exact=True)).first.click()
        return self.settle()

    def widget(self, key):
        return self.page.locator(f".st-key-{key.replace('.', '-')}")

    def choose(self, key, option):
        self.widget(key).scroll_into_view_if_needed()
        self.settle().widget(key).locator("input").click()  # a list closes if it is scrolled while open
        self.page.get_by_role("option", name=option, exact=True).click()
        return self.settle()

    def slide(self, key, stops):
        for _ in range(abs(stops)):
            self.widget(key).get_by_role("slider").press("ArrowRight" if stops > 0 else "ArrowLeft")
        self.page.wait_for_timeout(300)  # keys are sent after a pause
        return self.settle()

    def upload(self, key, content, name="rows.csv"):
        self.widget(key).locator("input").set_input_files({"name": name, "mimeType": "text/plain", "buffer": content})
        self.widget(key).get_by_title(name).wait_for(state="attached")
        return self.settle()

    def download(self, label):
        with self.page.expect_download() as started:
            self.page.get_by_role("button").get_by_text(label, exact=True).click()
        return started.value.path().read_bytes()

    def node_position(self, node):
        return self.graph.evaluate(NODE_POSITION, node)

    def click_node(self, node, below=0):
        x, y, scale = self.node_position(node)
        self.page.mouse.click(x, y + below * scale)
        return self.settle()

    def click_point(self, key, trace, point):
        box = self.widget(key).locator(".scatterlayer .trace").nth(trace).locator(".point").nth(point).bounding_box()
        self.page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, steps=3)
        self.page.wait_for_timeout(200)  # plotly finds the point under the pointer after a pause
        self.page.mouse.down()
        self.page.mouse.up()
        return self.settle()

    @property
    def nodes(self):
        return self.graph.evaluate("frame => frame.graph.data.nodes")

    @property
    def picture(self):
        return self.graph.evaluate("frame => frame.graph.canvas.querySelector('canvas').toDataURL()")

    @property
    def camera(self):
        return self.graph.evaluate("({ graph }) => [graph.network.getScale(), graph.network.getViewPosition()]")
