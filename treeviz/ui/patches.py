"""All that reaches into Streamlit or its web server, for want of a setting.

Each would fail silently if Streamlit renamed something. So requirements.txt caps it, and tests check each effect.
"""

import gc
import json
import socket
from contextlib import suppress
from typing import Any

import plotly.graph_objects as go
import streamlit as st
from starlette.formparsers import MultiPartParser
from streamlit import cli_util, net_util
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile
from streamlit.web.server import server_util


def stop_address_lookups() -> None:
    """Streamlit would ask a web service for the machine's public address."""
    net_util.get_external_ip = lambda: None  # type: ignore[assignment]


def own_address() -> str | None:
    """This machine's on its network, as Streamlit prints it. Finding it sends nothing."""
    return net_util.get_internal_ip()


def keep_uploads_in_memory() -> None:
    """The web server would pass an upload of over 1 MB through a temporary file."""
    MultiPartParser.spool_max_size = 0  # never; server.maxUploadSize still bounds each one


def release_upload(file: UploadedFile) -> None:
    """Streamlit would keep its own copy of each upload for as long as the session, with no bound."""
    if run := get_script_run_ctx():
        run.uploaded_file_mgr.remove_file(run.session_id, file.file_id)  # type: ignore[attr-defined]


def send_without_delay() -> None:
    """Turn off Nagle's algorithm, which holds the last message of each rerun back for some 40 ms.

    Streamlit does not expose its listening socket, so it is looked for. Connections inherit the option.
    """
    port = st.get_option("server.port")
    for each in gc.get_objects():
        if type(each) is socket.socket:
            with suppress(OSError):  # closed, or not TCP
                if each.getsockname()[1:2] == (port,):
                    each.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)


class ReadyChart(go.Figure):  # type: ignore[misc]
    """A figure that is already JSON. Streamlit would build a dict into a figure and back, for a third of a rerun."""

    def __init__(self, spec: str) -> None:
        self._spec = json.loads(spec)

    def to_dict(self) -> dict[str, Any]:
        return self._spec


def open_browser() -> None:
    """`streamlit run` does this for a script, but not for an App."""
    if not st.get_option("server.headless"):
        address = server_util.get_display_address(st.get_option("server.address") or "localhost")
        cli_util.open_browser(server_util.get_url(f"[{address}]" if ":" in address else address))
