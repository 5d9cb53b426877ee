"""The main job, in Firefox. Playwright drives only its own build of that, so this speaks WebDriver BiDi itself."""

import json
import re
import subprocess
import time

import pytest
from websockets.sync.client import connect

from tests.dashboard import IDLE, NODE_POSITION, NOTE_SOCKET
from tests.server import SAMPLE_FILES
from treeviz.data.dataset import SETS

HOME = "\ue011"
GRAPH = "document.querySelector('.st-key-explore [data-testid*=Isolated]')?.shadowRoot?.querySelector('.tree-graph')"
ORANGE_PIXELS = """({ graph }) => {
  const canvas = graph.canvas.querySelector("canvas");
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  return data.filter((red, at) => at % 4 === 0 && red - data[at + 2] > 150).length;
}"""


class Firefox:
    def __init__(self, socket):
        self.socket = socket
        self.send("session.new", capabilities={})
        self.tab = self.send("browsingContext.getTree")["contexts"][0]["context"]
        self.send("script.addPreloadScript", functionDeclaration=f"() => {{ {NOTE_SOCKET} }}")
        self.do("browsingContext.setViewport", viewport={"width": 1366, "height": 768})

    def send(self, method, **params):
        self.socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        answer = json.loads(self.socket.recv(60))
        assert answer["type"] == "success", answer
        return answer["result"]

    def do(self, method, **params):
        return self.send(method, context=self.tab, **params)

    def wait_for(self, expression):
        """Until Streamlit is idle and the expression is truthy. Returns that."""
        for _ in range(600):
            asked = f"document.querySelector('{IDLE}') && ({expression}) || null"
            found = self.send("script.evaluate", expression=asked, target={"context": self.tab}, awaitPromise=True)
            if found["type"] == "success" and found["result"]["type"] != "null":
                return found["result"]
            time.sleep(0.1)
        pytest.fail(f"{expression}: {found}")

    def expect(self, text):
        self.wait_for(f"document.querySelector('[data-testid=stMain]').textContent.includes({json.dumps(text)})")

    def click(self, x, y):
        steps = [
            {"type": "pointerMove", "x": x, "y": y},
            *({"type": f"pointer{way}", "button": 0} for way in ("Down", "Up")),
        ]
        self.do("input.performActions", actions=[{"type": "pointer", "id": "mouse", "actions": steps}])

    def press(self, key):
        steps = [{"type": f"key{way}", "value": key} for way in ("Down", "Up")]
        self.do("input.performActions", actions=[{"type": "key", "id": "keyboard", "actions": steps}])


@pytest.fixture
def firefox(firefox_path, tmp_path):
    (tmp_path / "user.js").write_text('user_pref("network.dns.disabled", true);')  # so that it can reach no other host
    command = [firefox_path, "--headless", "--profile", tmp_path, "--remote-debugging-port=0"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as process:
        try:
            address = next(found[0] for line in process.stderr if (found := re.search(r"ws://127.0.0.1:\d+", line)))
            with connect(f"{address}/session", proxy=None) as socket:
                yield Firefox(socket)
        finally:
            process.terminate()


def test_upload_inspect_reload_reconnect_and_slide(firefox, server):
    firefox.do("browsingContext.navigate", url=f"{server.url}/?data=uploads", wait="complete")
    for name, path in zip(SETS, SAMPLE_FILES, strict=True):
        uploader = firefox.wait_for(f"document.querySelector('.st-key-upload-{name} input')")
        firefox.do("input.setFiles", element=uploader, files=[str(path)])
        firefox.wait_for(f"document.querySelector('.st-key-file-{name}')")
    firefox.expect("from 125 to 47 leaves, and test accuracy rose from 72.95% to 80.70%")
    firefox.expect("83.10%")
    firefox.wait_for(f"({ORANGE_PIXELS})({GRAPH}) > 500")  # the nodes' class bars

    x, y, _ = firefox.wait_for(f"({NODE_POSITION})({GRAPH}, 1)")["value"]
    firefox.click(round(x["value"]), round(y["value"]))
    firefox.wait_for("location.search.includes('node=1')")
    firefox.do("browsingContext.reload", wait="complete")
    firefox.wait_for(f"{GRAPH}.textContent.includes('Fork: Job')")

    firefox.wait_for("(window.old = socket).close() || true")
    firefox.wait_for("socket !== old && socket.readyState === 1")
    firefox.wait_for("document.querySelector('[class*=st-key-L--] [type=range]').focus() || true")
    firefox.press(HOME)
    firefox.expect("keeps its 125 leaves, and its test accuracy is 72.95%")
