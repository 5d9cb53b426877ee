"""A user of the dashboard without a browser: it speaks Streamlit's own protocol to our server on loopback.

Tests and benchmarks share it.
"""

import asyncio
import json
import secrets
import time
from typing import Any

import requests
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import connect

from treeviz.ui.server import COOKIE


class User:
    def __init__(self, url: str, link: str = "", page_name: str = "") -> None:
        self.url, self.link, self.page_name = url, link, page_name
        self.cookie = {"Cookie": f"{COOKIE}={secrets.token_hex()}"}
        self.widgets: dict[str, Any] = {}
        self.states: dict[str, WidgetState] = {}
        self.known: set[str] = set()
        """The large messages already received, which a browser also tells the server not to send again."""
        self.session = self.headline = self.fragment = self.page = ""
        self.progress: list[int] = []
        self.errors = 0
        self.token = ""
        self.live: Any = None

    async def connect(self) -> None:
        address = f"{self.url.replace('http', 'ws')}/_stcore/stream"
        self.socket = await connect(
            address, max_size=None, proxy=None, compression=None, additional_headers=self.cookie
        )

    async def __aenter__(self) -> "User":
        await self.connect()
        await self.rerun()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.socket.close()
        if self.live:
            await self.live.close()

    async def ask(self, fragment: str = "") -> None:
        message = BackMsg(rerun_script={"fragment_id": fragment, "page_script_hash": self.page})
        message.rerun_script.query_string, message.rerun_script.page_name = self.link, self.page_name
        message.rerun_script.widget_states.widgets.extend(self.states.values())
        message.rerun_script.cached_message_hashes.extend(self.known)
        await self.socket.send(message.SerializeToString())

    async def rerun(self, fragment: str = "") -> float:
        """Returns the seconds until the whole page has arrived."""
        start = time.perf_counter()
        await self.ask(fragment)
        while (await self.next("script_finished")).script_finished == ForwardMsg.FINISHED_EARLY_FOR_RERUN:
            pass
        return time.perf_counter() - start

    def stops(self, key: str) -> list[str]:
        return json.loads(self.widgets[key].bytes)["stops"]

    async def slide(self, key: str, stop: int) -> float:
        """Let go of a slider at one of its stops."""
        moved = json.dumps({"value": self.stops(key)[stop]})
        self.states[key] = WidgetState(id=self.widgets[key].id, json_value=moved)
        return await self.rerun(self.fragment)

    async def frame(self, **values: str) -> str:
        """The answer to sliders that are held at these values, in JSON."""
        self.live = self.live or await connect(f"{self.url.replace('http', 'ws')}/live", proxy=None, compression=None)
        await self.live.send(json.dumps({"token": self.token, "values": values}))
        return await self.live.recv()

    async def press(self, label: str) -> float:
        self.states["press"] = WidgetState(id=self.widgets[label].id, trigger_value=True)
        taken = await self.rerun()
        del self.states["press"]
        return taken

    async def upload(self, content: bytes, name: str = "rows.csv") -> float:
        """Replace the training file, as the browser does. The link must have `data=uploads`."""
        await self.socket.send(
            BackMsg(
                file_urls_request={"request_id": "1", "file_names": [name], "session_id": self.session}
            ).SerializeToString()
        )
        (urls,) = (await self.next("file_urls_response")).file_urls_response.file_urls
        await asyncio.to_thread(self._send_file, urls.upload_url, name, content)
        file = {"name": name, "size": len(content), "file_id": urls.file_id, "file_urls": urls}
        uploader = self.widgets["uploader.train"].id
        self.states["upload"] = WidgetState(id=uploader, file_uploader_state_value={"uploaded_file_info": [file]})
        taken = await self.rerun()
        del self.states["upload"]
        return taken

    def _send_file(self, path: str, name: str, content: bytes) -> None:
        with requests.Session() as http:
            http.trust_env = False
            token = {"X-Xsrftoken": http.get(f"{self.url}/_stcore/health").cookies["_streamlit_xsrf"]}
            http.put(self.url + path, files={"file": (name, content)}, headers=token).raise_for_status()

    async def next(self, kind: str) -> ForwardMsg:
        while True:
            message = ForwardMsg.FromString(await self.socket.recv())
            self._notice(message)
            if message.WhichOneof("type") == kind:
                return message

    def _notice(self, message: ForwardMsg) -> None:
        self.session = self.session or message.new_session.initialize.session_id
        self.page = message.navigation.page_script_hash or self.page
        if message.HasField("page_info_changed"):
            self.link = message.page_info_changed.query_string
        element = message.delta.new_element
        kind = element.WhichOneof("type")
        if message.metadata.cacheable and "tree_graph" not in element.bidi_component.component_name:
            self.known.add(message.hash)
        component = element.bidi_component.component_name
        if component == "Follower":
            self.token = json.loads(element.bidi_component.bytes)[0]["token"]
        if kind in ("slider", "file_uploader") or component == "Slider":
            widget = getattr(element, kind)
            self.widgets[widget.id.split("-", 2)[2].partition("--")[0]] = widget
        if kind == "button":
            self.widgets[element.button.label] = element.button
        if kind == "progress":
            self.progress.append(element.progress.value)
        if component == "Slider":
            self.fragment = message.delta.fragment_id
        if '<h1 class="tv-headline"' in element.html.body:
            self.headline = element.html.body
        self.errors += kind == "exception" or 'class="tv-problem"' in element.html.body
