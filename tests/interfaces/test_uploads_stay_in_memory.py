"""The web server's own parser, set up as `treeviz` sets it up, needs no temporary file."""

import asyncio
import tempfile
from concurrent.futures import ThreadPoolExecutor

from command_line import called
from starlette.requests import Request


async def upload(content):
    async def receive():
        head = b'--edge\r\nContent-Disposition: form-data; name="file"; filename="rows.csv"\r\n\r\n'
        return {"type": "http.request", "body": head + content + b"\r\n--edge--\r\n"}

    scope = {"type": "http", "headers": [(b"content-type", b"multipart/form-data; boundary=edge")]}
    async with Request(scope, receive).form() as form:
        return await form["file"].read()


def test_a_large_upload_is_not_written_to_disk(monkeypatch, tmp_path):
    monkeypatch.setattr("treeviz.cli.serve.streamlit", lambda *_, **__: None)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "absent"))
    assert called().code == 0
    content = b"0,1\n" * 1_000_000
    # Playwright may have an event loop running on this thread.
    with ThreadPoolExecutor() as pool:
        assert pool.submit(asyncio.run, upload(content)).result() == content
