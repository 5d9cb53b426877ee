"""A dashboard of one's own, on a free loopback port."""

import os
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SAMPLE_DATA = ROOT / "sample_data"
SAMPLE_FILES = [SAMPLE_DATA / f"{name}_set.csv" for name in ("training", "validation", "test")]


class Server:
    def __init__(self, script, options, environment, folder):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.url, self.log, self.folder = f"http://127.0.0.1:{self.port}", folder / "log", folder
        self.command = [sys.executable, "-m", "streamlit", "run", script, f"--server.port={self.port}"]
        self.command += ["--server.headless=true", *options]
        self.environment = os.environ | {"PYTHONPATH": str(ROOT)} | environment

    def start(self):
        with self.log.open("a") as log:
            self.process = subprocess.Popen(self.command, cwd=self.folder, env=self.environment, stdout=log, stderr=log)
        while not _is_listening(self.port):
            assert self.process.poll() is None, self.log.read_text()
            time.sleep(0.05)

    def stop(self):
        self.process.kill()
        self.process.wait()

    def assert_quiet(self):
        log = self.log.read_text()
        assert not any(word in log.lower() for word in ("traceback", "warning", "error")), log


@contextmanager
def serving(script=ROOT / "dashboard.py", *options, **environment):
    with tempfile.TemporaryDirectory() as folder:
        server = Server(script, options, environment, Path(folder))
        try:
            server.start()
            yield server
        finally:
            server.stop()


def _is_listening(port):
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0
