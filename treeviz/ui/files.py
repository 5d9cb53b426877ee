"""Files that a page takes in or hands out."""

import json
import secrets
from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from treeviz.data.source import Source
from treeviz.errors import TreevizError
from treeviz.experiment import Result
from treeviz.export import Format
from treeviz.learn.tree import Tree
from treeviz.render.graph.network import asset
from treeviz.ui import text
from treeviz.ui.lockers import Files
from treeviz.ui.patches import release_upload
from treeviz.ui.screen import Screen
from treeviz.ui.scripts import script
from treeviz.ui.state import State

WHY_GONE = "Only the browser that gave a file can use it, and the server forgets it on a restart or after a day unused."
WHY_GONE += " A shared one goes when its link ends."


def file_picker(state: State, name: str, label: str) -> Files | None:
    """An uploader for one file, and the file in use. None if the link names one that is gone."""
    with st.container(key=f"upload.{name}", gap="xxsmall"):
        uploader(state, name, label, partial(state.set_files, name))
        files = state.files(name)
        if files != ():
            list_in_use(state, name, files[0].name if files else None)
    return files


def uploader(state: State, name: str, label: str, take: Callable[[list[Source]], None], **options: Any) -> None:
    """Each upload moves on to `take`, and the uploader starts afresh. So it cannot list a file that is not there."""
    key = state.passing.setdefault(f"uploader.{name}", f"uploader.{name}--{secrets.token_hex(4)}")
    given: Any = st.file_uploader(label, key=key, **options)
    if not given:
        return
    uploads = given if isinstance(given, list) else [given]
    take([Source(upload.name, upload.getvalue()) for upload in uploads])
    for upload in uploads:
        release_upload(upload)
    del state.passing[f"uploader.{name}"]
    st.rerun()


def list_in_use(state: State, name: str, title: str | None) -> None:
    """What is in use, with a cross that removes it. None is for what is gone."""
    with st.container(key=f"file.{name}", horizontal=True, vertical_alignment="center", gap=None, wrap=False):
        text.file_name(title)
        look: dict[str, Any] = {"icon": ":material/close:", "type": "tertiary"}
        st.button("Remove", key=f"remove.{name}", on_click=state.set_files, args=(name, ()), **look)


def download(screen: Screen, label: str, file_name: str, mime: str, make: Callable[[], bytes], **options: Any) -> None:
    """A button whose file is made in the run that its click starts, from the state as it then is.

    Streamlit's own button hands out what an earlier run prepared, which misses whatever was typed just before.
    For a PNG, `make` gives an SVG.
    """
    # Noted, so that the wish outlasts a run that is overtaken.
    st.button(label, key=f"download.{file_name}", on_click=screen.state.once.add, args=(file_name,), **options)
    if file_name not in screen.state.once:
        return
    try:
        with screen.working(f"Writing {file_name}…"):
            content = make()
    except TreevizError as error:
        with screen.status.container(key="refusal"):
            text.problem(f"{file_name} was not saved. {error.message.worded(text.with_control)}")
        return
    with screen.status:
        if file_name.endswith(".png"):
            deliver_picture(file_name, svg=content.decode())
        else:
            deliver(content, file_name, mime)
    screen.state.once.discard(file_name)


def deliver(content: bytes, file_name: str, mime: str) -> None:
    key = f"press--{secrets.token_hex(4)}"
    with st.container(key=f"delivery-{key}"):
        st.download_button("Save", content, file_name, mime, key=key, on_click="ignore")
        st.components.v2.component("presser", js=asset("presser.js", "ui"))(key=f"presser.{key}", data=key)


def deliver_picture(file_name: str, **source: object) -> None:
    """The browser makes it, from an `svg` or from a chart's `figure`."""
    key = f"picture--{secrets.token_hex(4)}"
    with st.container(key=f"delivery-{key}"):
        script("Picture")(key=key, data=json.dumps({"id": key, "file": file_name, **source}).encode())


def offer_file(screen: Screen, file: Format, result: Result, tree: Tree, **options: bool) -> None:
    def make() -> bytes:
        return file.export(result, tree, **options).encode()

    download(screen, file.label, file.file_name, file.mime, make, type="tertiary")


def csv_download(screen: Screen, label: str, file_name: str, make: Callable[[], str], **options: Any) -> None:
    """The byte order mark tells Excel that it is UTF-8."""
    icon = ":material/download:"
    download(screen, label, file_name, "text/csv", lambda: make().encode("utf-8-sig"), icon=icon, **options)
