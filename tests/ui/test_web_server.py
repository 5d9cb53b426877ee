"""Whom the server answers, and the effect of each patch to Streamlit, on a real server."""

import asyncio
import http.client
import json
import os
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlencode

import numpy as np
import pandas as pd
import psutil
import pytest
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.exceptions import ConnectionClosedError, InvalidStatus
from websockets.sync.client import connect

from tests.server import ROOT, serving
from tests.user import User
from treeviz.ui.server import names_of

PROBE = """
import socket, tempfile
tempfile.tempdir = {absent!r}
def accept(self, accept=socket.socket.accept):
    connection, address = accept(self)
    print("without delay:", bool(connection.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)), flush=True)
    return connection, address
socket.socket.accept = accept
"""
LOOKUPS = """
import sys
from streamlit import config
from streamlit.web import bootstrap
from treeviz.ui.patches import stop_address_lookups

def refuse(event, arguments):
    if event in ("socket.getaddrinfo", "socket.connect"):
        print(event)
        raise OSError("nothing leaves this test")

config.set_option("server.headless", True)
config.set_option("server.address", "0.0.0.0")
if sys.argv[1] == "patched":
    stop_address_lookups()
sys.addaudithook(refuse)
bootstrap._print_url(is_running_hello=False)
"""


def run(visit):
    """Playwright may have an event loop running on this thread."""
    with ThreadPoolExecutor() as pool:
        return pool.submit(asyncio.run, asyncio.wait_for(visit, 90)).result()


def noise(rows):
    random = np.random.default_rng(0)
    table = pd.DataFrame(random.integers(10**6, size=(rows, 8))).add_prefix("x")
    return table.assign(noise=random.integers(2, size=rows)).to_csv(index=False).encode()


def get(server, path="/", **headers):
    connection = http.client.HTTPConnection("127.0.0.1", server.port)
    connection.request("GET", path, headers=headers)
    answer = connection.getresponse()
    return answer.status, answer.headers, answer.read()


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Its folder for temporary files does not exist, and it logs each connection."""
    folder = tmp_path_factory.mktemp("probe")
    (folder / "sitecustomize.py").write_text(PROBE.format(absent=str(folder / "absent")))
    with serving(PYTHONPATH=os.pathsep.join([str(folder), str(ROOT)])) as running:
        yield running


@pytest.mark.parametrize(
    ("host", "status"), [("127.0.0.1", 200), ("LocalHost", 200), ("[::1]", 200), ("rebound.example", 400)]
)
def test_on_loopback_only_its_own_names_are_answered(server, host, status):
    for path in ("/", "/_stcore/health"):
        assert get(server, path, Host=f"{host}:{server.port}")[0] == status


def test_a_server_that_is_open_to_the_room_answers_to_any_name():
    assert names_of("0.0.0.0") == names_of("lectern") == ["*"]
    assert "*" not in names_of("localhost") + names_of("::1") and "127.0.0.2" in names_of("127.0.0.2")


@pytest.mark.parametrize("path", ["_stcore/stream", "live"])
def test_only_its_own_pages_may_open_a_socket(server, path):
    address = f"ws://127.0.0.1:{server.port}/{path}"
    with connect(address, origin=server.url, proxy=None):
        pass
    for origin in (f"http://127.0.0.1:{server.port + 1}", "http://other.example", "null"):
        with pytest.raises(InvalidStatus, match="403"):
            connect(address, origin=origin, proxy=None)


def test_the_sliders_socket_answers_only_to_the_servers_own_names(server):
    line = socket.create_connection(("127.0.0.1", server.port))
    with line, pytest.raises(InvalidStatus, match="400"):
        connect(f"ws://rebound.example:{server.port}/live", sock=line, proxy=None)


def test_a_frame_is_of_the_askers_own_tree_and_changes_nothing(server):
    async def visit():
        async with User(server.url, "data=uploads") as owner, User(server.url) as other:
            await owner.upload(b"a,secret\n" + b"x,yes\ny,no\n" * 100)
            link = owner.link
            frames = [json.loads(await user.frame(L="0"))["frame"] for user in (owner, other)]
            other.token = "made up"
            await owner.rerun()
            return frames, json.loads(await other.frame(L="0"))["frame"], owner.link == link

    (owners, others), without_token, is_unchanged = run(visit())
    assert "tree for secret keeps its 2 leaves" in owners["figures"]["headline"]
    assert "tree for Exam keeps its 125 leaves" in others["figures"]["headline"]
    assert without_token == "rerun" and is_unchanged


@pytest.mark.parametrize("asked", ["", "[]", b"\xff", {"values": {"K": "0"}}, {"values": {"K": []}}, {"values": 3}])
def test_nonsense_closes_the_sliders_socket_with_a_reason(server, asked):
    async def visit():
        async with User(server.url) as user:
            await user.frame()
            await user.live.send(json.dumps({"token": user.token} | asked) if isinstance(asked, dict) else asked)
            await user.live.recv()

    with pytest.raises(ConnectionClosedError, match="values that the sliders allow"):
        run(visit())
    assert "Traceback" not in server.log.read_text()


def test_a_crowd_is_told_to_pause_between_frames(server):
    async def visit():
        async with User(server.url) as first, User(server.url) as second:
            await first.frame(K="3")
            while json.loads(await first.frame(K="3"))["pause"]:  # until the other tests' users have lapsed
                await asyncio.sleep(0.1)
            answers = await asyncio.gather(*(user.frame(K="3") for user in (first, second)))
            return max(json.loads(answer)["pause"] for answer in answers)

    assert 0 < run(visit()) <= 1


def test_each_new_browser_gets_a_key_that_scripts_cannot_read(server):
    first, second = (get(server, "/compare", Accept="text/html")[1]["set-cookie"] for _ in range(2))
    assert first != second and "HttpOnly" in first and "SameSite=Lax" in first
    assert get(server, Accept="text/html", Cookie=first.partition(";")[0])[1]["set-cookie"] is None


def test_answers_are_sent_without_delay(server):
    get(server)
    assert server.log.read_text().splitlines()[-1] == "without delay: True"


def test_a_large_upload_needs_no_disk_and_is_held_once_however_many_give_it(server):
    content = b"a,b\n" + (b"%s,yes\n%s,no\n" % (b"x" * 500, b"y" * 500)) * 20_000
    process, megabytes = psutil.Process(server.process.pid), []

    async def visit():
        users = [await User(server.url, "data=uploads").__aenter__() for _ in range(16)]
        for user in users:
            await user.upload(content)
            assert "2 leaves" in user.headline and not user.errors
            megabytes.append(process.memory_info().rss / 2**20)
        for user in users:
            await user.socket.close()

    run(visit())
    assert megabytes[-1] - megabytes[3] < 5 * len(content) / 2**20, megabytes  # not 12 more copies


def test_a_lagging_browsers_old_slider_does_not_undo_a_click(server):
    async def click_ahead_of_the_drawing():
        async with User(server.url, page_name="step_by_step") as user:
            user.states["old"] = WidgetState(id=user.widgets["step"].id, double_array_value={"data": [1]})
            for _ in range(4):
                await user.press("Next")
            return user.headline

    assert "Step 5 of" in run(click_ahead_of_the_drawing())


def test_the_public_address_is_not_looked_up():
    def events(how):
        return subprocess.run([sys.executable, "-c", LOOKUPS, how], capture_output=True, text=True, check=True).stdout

    assert "socket.getaddrinfo" in events("unpatched")
    assert "socket.getaddrinfo" not in events("patched")


@pytest.mark.skipif(sys.platform != "linux", reason="stands in for xdg-open")
def test_a_browser_is_opened(tmp_path):
    opener, opened = tmp_path / "xdg-open", tmp_path / "opened"
    opener.write_text(f'#!/bin/sh\necho "$1" > {opened}.part && mv {opened}.part {opened}\n')
    opener.chmod(0o755)
    path = os.pathsep.join([str(tmp_path), os.environ["PATH"]])
    with serving(ROOT / "dashboard.py", "--server.headless=false", PATH=path, HOME=str(tmp_path)) as running:
        wait_until(opened.exists)
        assert opened.read_text().strip() == running.url


def wait_until(holds, seconds=60):
    deadline = time.monotonic() + seconds
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.05)


async def start_long_work(server):
    """Returns a user whose progress bar has moved, on work that would take many minutes."""
    user = User(server.url, "data=uploads")
    async with user:
        await user.upload(noise(20_000))
    pairs = " ".join(f"100000,{K}" for K in range(901, 1001))
    user.link += "&" + urlencode({"view": "L × K", "pairs": pairs})
    user.page, user.page_name, user.progress = "", "pruning", []
    await user.connect()
    await user.ask()
    while not any(user.progress):
        await user.next("delta")
    return user


def test_long_work_shows_a_bar_and_stops_when_its_tab_closes(server):
    async def leave():
        await (await start_long_work(server)).socket.close()

    run(leave())
    wait_until(lambda: psutil.Process(server.process.pid).cpu_percent(interval=0.5) < 10, seconds=20)


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_ctrl_c_ends_the_server_during_long_work():
    async def interrupt(server):
        await start_long_work(server)
        server.process.send_signal(signal.SIGINT)
        return await asyncio.to_thread(server.process.wait, 20)

    with serving() as running:
        assert run(interrupt(running)) in (0, 1)
        running.assert_quiet()


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_ctrl_c_ends_the_treeviz_command_with_no_traceback():
    command = [sys.executable, "-m", "treeviz"]
    environment = os.environ | {"STREAMLIT_SERVER_HEADLESS": "true", "PYTHONUNBUFFERED": "1"}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(command, cwd=ROOT, env=environment, **pipes) as process:
        next(line for line in process.stdout if "URL" in line)
        time.sleep(1)
        process.send_signal(signal.SIGINT)
        assert "Traceback" not in process.communicate(timeout=60)[0]
    assert process.returncode in (0, 130)
