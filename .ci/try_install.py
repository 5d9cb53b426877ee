"""Try an installed treeviz from an empty folder. Run it with the Python of the environment to try."""

import json
import os
import socket
import subprocess
import sys
import sysconfig
import tempfile
import time
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

from streamlit.testing.v1 import AppTest

from treeviz.data.samples import SAMPLES
from treeviz.paths import APP

COMMAND = Path(sysconfig.get_path("scripts"), "treeviz")
IRIS = APP / "sample_data" / "iris.csv"


def try_commands() -> None:
    figures = json.loads(subprocess.check_output([COMMAND, "run", IRIS, "--hold-out=0", "--json"]))
    assert figures["results"][0]["full"]["correct"]["train"] == 150
    for options in (["tree.svg"], ["tree.html"], ["tree.py"], ["report.html", "--report"]):
        subprocess.check_call([COMMAND, "export", IRIS, "--output", *options])


def try_server() -> None:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    server = subprocess.Popen([COMMAND, f"--port={port}"], env=os.environ | {"STREAMLIT_SERVER_HEADLESS": "true"})
    try:
        for _ in range(600):
            assert server.poll() is None, "the dashboard stopped"
            try:
                with build_opener(ProxyHandler({})).open(f"http://127.0.0.1:{port}") as answer:
                    assert b"<html" in answer.read()
                    return
            except OSError:
                time.sleep(0.1)
        sys.exit("the dashboard did not answer")
    finally:
        server.terminate()
        server.wait()


def try_pages() -> None:
    assert all(sample.sources[0] for sample in SAMPLES.values())
    app = AppTest.from_string("from treeviz.ui import shell; shell.run()", default_timeout=120).run()
    for page in sorted((APP / "pages").glob("*.py")):
        app.switch_page(str(page)).run()
        assert len(app.main) and not app.exception and not app.error, page.name


if __name__ == "__main__":
    assert APP.is_relative_to(Path(sys.prefix).resolve()), "this treeviz is a checkout, not an install"
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        try_commands()
        try_server()
        try_pages()
    print("The installed treeviz works.")
