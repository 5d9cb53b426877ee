"""Fixtures that several folders of tests share."""

import os
import shutil
from urllib.parse import urlsplit

import pytest

LOOPBACK = "127.0.0.1"
BROWSERS = ("chromium", "chromium-browser", "google-chrome")


def _lacking(what):
    """A user may do without a tool, but CI must run every test."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is not installed")


@pytest.fixture(scope="session")
def dot():
    """The path of Graphviz's dot."""
    return shutil.which("dot") or _lacking("Graphviz")


@pytest.fixture(scope="session")
def browser():
    path = next(filter(None, map(shutil.which, BROWSERS)), None) or _lacking("Chromium")
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        _lacking("Playwright")
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path, args=["--disable-background-networking"])
        yield chromium
        chromium.close()


@pytest.fixture(scope="session")
def firefox_path():
    return shutil.which("firefox") or shutil.which("firefox-esr") or _lacking("Firefox")


def _is_outside(url):
    return urlsplit(url).hostname not in (None, LOOPBACK)


@pytest.fixture
def page(browser):
    """A laptop-sized page that must neither ask another host for anything nor throw."""
    attempts, errors = [], []

    def refuse(route):
        attempts.append(route.request.url)
        route.abort()

    context = browser.new_context(viewport={"width": 1366, "height": 768})
    context.route(_is_outside, refuse)
    context.on("weberror", lambda found: errors.append(str(found.error)))
    page = context.new_page()
    page.on("websocket", lambda socket: _is_outside(socket.url) and attempts.append(socket.url))
    yield page
    context.close()
    assert not attempts, "the page asked another host"
    assert not errors, "the page threw an error"
