"""Two pauses that the server would otherwise add to its answers."""

import gc
import socket
from contextlib import suppress
from functools import cache

import streamlit as st


@cache
def send_without_delay() -> None:
    """Turn off Nagle's algorithm, which holds the last message of each rerun back for some 40 ms.

    Streamlit does not expose its sockets, so they are looked for, once. New ones inherit the option.
    """
    port = st.get_option("server.port")
    for each in gc.get_objects():
        if type(each) is socket.socket:
            with suppress(OSError):  # closed, or not TCP
                if each.getsockname()[1:2] == (port,):
                    each.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)


@cache
def exempt_libraries_from_gc() -> None:
    """Once all is imported. Each full collection would otherwise stop every user for 300 ms to walk it."""
    gc.freeze()
