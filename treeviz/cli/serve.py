"""Plain `treeviz`: the dashboard."""

import os
import socket
from argparse import Namespace
from pathlib import Path

from click import Abort
from streamlit.web.cli import main as streamlit

from treeviz.cli.terminal import warn
from treeviz.errors import Cure, TreevizError
from treeviz.paths import APP
from treeviz.ui.patches import stop_address_lookups
from treeviz.words import counted, listed


def serve(given: Namespace) -> int:
    if not given.host.strip():  # an unset shell variable must not mean every address
        raise TreevizError("--host is empty. Give an address, or leave the option out.")
    try:
        family = socket.AF_INET6 if ":" in given.host else socket.AF_INET
        socket.create_server((given.host, given.port or 0), family=family).close()
    except (OSError, OverflowError, TypeError, UnicodeError) as error:
        raise TreevizError(f"Cannot listen on {given.host}: {error}. Choose another --host or --port.") from None

    if given.data:
        _offer_folder(given.data)
    stop_address_lookups()  # Streamlit prints its addresses before it loads the dashboard
    options = [f"--server.address={given.host}"]
    if given.port:
        options.append(f"--server.port={given.port}")
    try:
        streamlit(["run", str(APP / "dashboard.py"), *options], prog_name="streamlit", standalone_mode=False)
    except Abort:  # what Streamlit's command line makes of Ctrl-C
        raise KeyboardInterrupt from None
    return 0


def _offer_folder(path: Path) -> None:
    from treeviz.ui.samples import FOLDER_VARIABLE, course_folder  # without a folder, the server need not wait for it

    if not path.is_dir():
        raise TreevizError(f"{path} is not a folder.", Cure("name the folder that holds the tables", "data"))
    os.environ[FOLDER_VARIABLE] = str(path)
    folder = course_folder()
    for problem in folder.problems:
        warn(f"Note: {problem}")
    if not folder.samples:
        raise TreevizError(f"{path} has no table that can be read.", Cure("put CSV, .xlsx or ARFF files in it"))
    labels = listed((sample.label for sample in folder.samples.values()), most=20)
    warn(f"Whoever can reach the dashboard can open {counted(len(folder.samples), 'table')} from {path}: {labels}.")
