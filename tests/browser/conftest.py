import pytest

from tests.dashboard import Dashboard
from tests.server import serving


@pytest.fixture(scope="session")
def server(browser):
    with serving() as running:
        yield running
        log = running.log.read_text()
        assert not any(word in log.lower() for word in ("traceback", "warning", "error")), log


@pytest.fixture
def dashboard(page, server):
    return Dashboard(page, server.url)
