"""Plain `treeviz`: the dashboard."""

import socket
from argparse import Namespace

from streamlit.web.cli import main as streamlit

from treeviz.errors import TreevizError
from treeviz.paths import APP
from treeviz.ui.patches import stop_address_lookups


def serve(given: Namespace) -> int:
    if not given.host.strip():  # an unset shell variable must not mean every address
        raise TreevizError("--host is empty. Give an address, or leave the option out.")
    try:
        family = socket.AF_INET6 if ":" in given.host else socket.AF_INET
        socket.create_server((given.host, given.port or 0), family=family).close()
    except (OSError, OverflowError, TypeError, UnicodeError) as error:
        raise TreevizError(f"Cannot listen on {given.host}: {error}. Choose another --host or --port.") from None

    stop_address_lookups()  # Streamlit prints its addresses before it loads the dashboard
    options = [f"--server.address={given.host}"]
    if given.port:
        options.append(f"--server.port={given.port}")
    streamlit(["run", str(APP / "dashboard.py"), *options], prog_name="streamlit", standalone_mode=False)
    return 0
