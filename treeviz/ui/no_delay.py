"""Make the server send each message at once.

Streamlit opens its socket in a way that makes asyncio leave Nagle's algorithm on. The last message of
a rerun then waits some 40 ms for the browser to acknowledge the one before, which is longer than the rerun.
"""

import gc
import socket
from contextlib import suppress
from functools import cache

import streamlit as st


@cache
def send_without_delay() -> None:
    """Streamlit does not expose its sockets, so they are looked for, once. New ones inherit the option."""
    port = st.get_option("server.port")
    for each in gc.get_objects():
        if type(each) is socket.socket:
            with suppress(OSError):  # closed, or not TCP
                if each.getsockname()[1:2] == (port,):
                    each.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
