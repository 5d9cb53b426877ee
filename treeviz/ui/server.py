"""The web server around the pages: whom it answers, how it tells browsers apart, and its housekeeping."""

import asyncio
import gc
import ipaddress
import secrets
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from urllib.parse import urlsplit

import streamlit as st
from starlette.datastructures import MutableHeaders
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import HTTPConnection
from starlette.routing import WebSocketRoute
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocket, WebSocketClose

from treeviz.ui import patches, warm_up

COOKIE = "treeviz"
"""Holds the key to a browser's locker. It is in no URL, so a copied link opens nothing."""
TIDYING_SECONDS = 20
TURN_SECONDS = 0.0005
"""How long a thread runs while others wait. With Python's 5 ms, a slider's frame would wait longer than it takes."""


@asynccontextmanager
async def lifespan(app: object) -> AsyncIterator[None]:
    """Runs before the first visitor is answered."""
    patches.stop_address_lookups()
    patches.keep_uploads_in_memory()
    patches.send_without_delay()
    patches.open_browser()
    sys.setswitchinterval(TURN_SECONDS)
    warm_up.start()
    tidying = asyncio.create_task(_keep_tidy())
    yield
    tidying.cancel()


async def _keep_tidy() -> None:
    """Give memory back even when nobody comes."""
    while True:
        await asyncio.sleep(TIDYING_SECONDS)
        if warm_up.is_over():
            _tidy()


def _tidy() -> None:
    from treeviz.ui.cache import SHARED
    from treeviz.ui.lockers import LOCKERS
    from treeviz.ui.shares import SHARES

    for store in (SHARES, LOCKERS, SHARED):
        store.expire()
    gc.collect()  # a departed user's session is a cycle, and Python counts its objects, not its megabytes


def middleware() -> list[Middleware]:
    hosts = st.get_option("server.allowedHosts") or names_of(st.get_option("server.address") or "0.0.0.0")
    return [
        Middleware(TrustedHostMiddleware, allowed_hosts=hosts, www_redirect=False),
        Middleware(OwnPagesOnly),
        Middleware(LockerCookie),
    ]


def is_loopback(address: str) -> bool:
    try:
        return ipaddress.ip_address(address).is_loopback
    except ValueError:
        return address.lower() == "localhost"


def names_of(address: str) -> list[str]:
    """The host names that a server answers to. On loopback, any other is a web page that points its name here."""
    return ["localhost", "127.0.0.1", "[::1]", address] if is_loopback(address) else ["*"]


def routes() -> list[WebSocketRoute]:
    async def answer(socket: WebSocket) -> None:
        from treeviz.ui import live  # by now a page has imported it

        await live.answer(socket)

    base = st.get_option("server.baseUrlPath").strip("/")
    return [WebSocketRoute(f"/{base}/live" if base else "/live", answer)]


@dataclass
class OwnPagesOnly:
    """Refuses a socket that another page opens. Streamlit trusts every port of this machine, as cookies do."""

    app: ASGIApp

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_refused = scope["type"] == "websocket" and not self._is_own(HTTPConnection(scope))
        await (WebSocketClose() if is_refused else self.app)(scope, receive, send)

    @staticmethod
    def _is_own(socket: HTTPConnection) -> bool:
        origin = socket.headers.get("origin")
        if origin is None:  # a program, not a page
            return True
        is_listed = origin in st.get_option("server.corsAllowedOrigins")
        return is_listed or urlsplit(origin).netloc == socket.headers.get("host")


@dataclass
class LockerCookie:
    """Gives a browser the key to its locker along with its first page. Closing the browser throws the key away."""

    app: ASGIApp

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_cookie(message: Message) -> None:
            if message["type"] == "http.response.start":
                # Strict would withhold it on a link from a course page, and the browser would then get a new one.
                cookie = f"{COOKIE}={secrets.token_urlsafe()}; Path=/; HttpOnly; SameSite=Lax"
                MutableHeaders(scope=message).append("set-cookie", cookie)
            await send(message)

        is_newcomer = scope["type"] == "http" and self._is_first_page(HTTPConnection(scope))
        await self.app(scope, receive, send_with_cookie if is_newcomer else send)

    @staticmethod
    def _is_first_page(request: HTTPConnection) -> bool:
        is_page = request.scope["method"] == "GET" and "text/html" in request.headers.get("accept", "")
        return is_page and COOKIE not in request.cookies
