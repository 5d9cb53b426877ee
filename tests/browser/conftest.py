import pytest

from tests.dashboard import Dashboard
from tests.server import serving


@pytest.fixture(scope="session")
def server(browser):
    with serving() as running:
        yield running
        running.assert_quiet()


@pytest.fixture
def dashboard(page, server):
    return Dashboard(page, server.url)


@pytest.fixture
def own_server():
    """One that a test may stop."""
    with serving() as running:
        yield running
        running.assert_quiet()
