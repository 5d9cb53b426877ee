"""The dashboard in a browser, driven as a user would. Tests, benchmarks and screenshots share it."""

from urllib.parse import urlencode

IDLE = "[data-testid=stApp][data-test-connection-state=CONNECTED][data-test-script-state=notRunning]"
NOTE_SOCKET = """window.WebSocket = class extends WebSocket {
  constructor(...given) {
    super(...given);
    window[this.url.endsWith("/live") ? "liveSocket" : "socket"] = this;
  }
}"""
# Resolves once Streamlit is idle and the page has stopped changing.
SETTLED = """idle => new Promise((resolve, reject) => {
  let timer;
  setTimeout(() => reject(new Error("The page did not come to rest.")), 180_000);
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
        self.page, self.url, self.held = page, url, None
        page.add_init_script(NOTE_SOCKET)
        self.headline = page.locator(".tv-headline")
        self.graph = page.locator(".tree-graph").first
        self.panel = self.graph.locator(".panel")

    def settle(self):
        self.page.evaluate(SETTLED, f"{IDLE}:not(:has([data-testid=stSkeleton]))")  # shown while a widget's code loads
        assert not self.page.get_by_test_id("stException").count()
        return self

    def open(self, path="", **link):
        self.page.goto(f"{self.url}/{path}?{urlencode(link, doseq=True)}")
        self.headline.wait_for(timeout=120_000)
        return self.settle()

    def reload(self):
        self.page.reload()
        self.headline.wait_for(timeout=120_000)
        return self.settle()

    def mute(self):
        """The connection has died, as in a laptop's sleep, but the browser does not know yet."""
        self.page.evaluate("() => { for (const each of [socket, window.liveSocket ?? {}]) each.send = () => {}; }")

    def reconnect(self, interrupt=None):
        """Cut the connection, or have `interrupt` do so, and wait until the page has been drawn on a new one."""
        old = self.page.evaluate_handle("socket")
        interrupt() if interrupt else old.evaluate("old => old.close()")
        self.page.wait_for_function("old => socket !== old && socket.readyState === 1", arg=old, timeout=120_000)
        return self.settle()

    def restart(self, server):
        return self.reconnect(lambda: (server.stop(), server.start()))

    def go(self, title):
        self.page.get_by_role("link", name=title, exact=True).click()
        return self.settle()

    def press(self, label):
        controls = self.page.locator("button:not(.tv-save *), label, summary")
        controls.filter(has=self.page.get_by_text(label, exact=True)).first.click()
        return self.settle()

    def widget(self, key):
        """A control's key ends with a serial number."""
        name = f"st-key-{key.replace('.', '-')}"
        return self.page.locator(f".{name}, [class*='{name}--']")

    def choose(self, key, option):
        self.widget(key).scroll_into_view_if_needed()
        self.settle().widget(key).locator("input").click()  # a list closes if it is scrolled while open
        self.page.get_by_role("option", name=option, exact=True).click()
        return self.settle()

    def type(self, key, text):
        self.widget(key).locator("input:not([type=range], [type=checkbox])").fill(text)
        self.page.keyboard.press("Enter")
        return self.settle()

    def slide(self, key, stops):
        for _ in range(abs(stops)):
            self.widget(key).get_by_role("slider").press("ArrowRight" if stops > 0 else "ArrowLeft")
        self.page.wait_for_timeout(300)  # keys are sent after a pause
        return self.settle()

    def hold(self, key, share):
        """Drag a slider to a share of its track, and keep hold of it. `release` lets go."""
        track = self.held or self.widget(key).get_by_role("slider").bounding_box()
        self.page.mouse.move(track["x"] + 9 + share * (track["width"] - 18), track["y"] + track["height"] / 2)
        if not self.held:
            self.page.mouse.down()
        self.held = track
        return self

    def let_go(self):
        self.page.mouse.up()
        self.held = None
        return self

    def release(self):
        return self.let_go().settle()

    @property
    def sliders(self):
        """The sidebar's, each with what its box says."""
        boxes = self.page.get_by_test_id("stSidebar").locator(".tv-slider [type=text]")
        return boxes.evaluate_all("all => all.map((box) => box.value)")

    def upload(self, key, content, name="rows.csv"):
        uploader = self.widget(key).locator("input[type=file]").element_handle()
        uploader.set_input_files({"name": name, "mimeType": "text/plain", "buffer": content})
        # A new uploader takes its place once the server has the file.
        self.page.wait_for_function("input => !input.isConnected", arg=uploader, timeout=120_000)
        return self.settle()

    def download(self, label):
        with self.page.expect_download() as started:
            self.page.get_by_role("button").get_by_text(label, exact=True).filter(visible=True).click()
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
    def files(self):
        """The names of the files that the page lists."""
        return self.page.locator(".tv-file, [data-testid=stFileChipName]").all_inner_texts()

    @property
    def nodes(self):
        return self.graph.evaluate("frame => frame.graph.data.nodes")

    @property
    def picture(self):
        return self.graph.evaluate("frame => frame.graph.canvas.querySelector('canvas').toDataURL()")

    @property
    def camera(self):
        return self.graph.evaluate("({ graph }) => [graph.network.getScale(), graph.network.getViewPosition()]")
