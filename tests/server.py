"""A dashboard of one's own, on a free loopback port."""

import os
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SAMPLE_FILES = [ROOT / "sample_data" / f"{name}_set.csv" for name in ("training", "validation", "test")]


@dataclass
class Server:
    url: str
    pid: int
    log: Path


@contextmanager
def serving(script=ROOT / "dashboard.py", *options, **environment):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [sys.executable, "-m", "streamlit", "run", script, f"--server.port={port}", "--server.headless=true"]
    environment = os.environ | {"PYTHONPATH": str(ROOT)} | environment
    with tempfile.TemporaryDirectory() as folder, (log := Path(folder, "log")).open("w") as output:
        process = subprocess.Popen([*command, *options], cwd=folder, env=environment, stdout=output, stderr=output)
        try:
            while not _is_listening(port):
                assert process.poll() is None, log.read_text()
                time.sleep(0.05)
            yield Server(f"http://127.0.0.1:{port}", process.pid, log)
        finally:
            process.kill()
            process.wait()


def _is_listening(port):
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0
