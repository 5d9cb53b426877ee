"""Files that a page takes in or hands out."""

import secrets
from collections.abc import Callable, Sequence
from typing import Any

import streamlit as st

from treeviz.data.source import Source
from treeviz.errors import TreevizError
from treeviz.render.graph.network import asset
from treeviz.ui import text
from treeviz.ui.lockers import Files
from treeviz.ui.patches import release_upload
from treeviz.ui.screen import Screen, source_key
from treeviz.ui.state import Field, State
from treeviz.ui.widgets import several
from treeviz.words import one_line

WHY_GONE = "Only the browser that gave a file can use it, and the server forgets it on a restart or after a day unused."


def file_picker(state: State, name: str, label: str, many: bool = False) -> Files | None:
    """An uploader, and the files in use. None if the link names files that are gone."""
    with st.container(key=f"upload.{name}", gap="xxsmall"):
        _take_uploads(state, name, label, many)
        files = state.files(name)
        if many and files:
            _list_many(state, name, files)
        elif files != ():
            _list_one(state, name, files[0].name if files else None)
    return files


def _take_uploads(state: State, name: str, label: str, many: bool) -> None:
    """Each upload moves to the locker, and the uploader starts afresh. So it cannot list a file that is not there."""
    key = state.passing.setdefault(f"uploader.{name}", f"uploader.{name}--{secrets.token_hex(4)}")
    given: Any = st.file_uploader(label, key=key, accept_multiple_files=many)
    if not given:
        return
    uploads = given if many else [given]
    earlier = (state.files(name) or ()) if many else ()
    sources = [*earlier, *(Source(upload.name, upload.getvalue()) for upload in uploads)]
    state.set_files(name, list({source_key(source): source for source in sources}.values()))
    for upload in uploads:
        release_upload(upload)
    del state.passing[f"uploader.{name}"]
    st.rerun()


def _list_one(state: State, name: str, file_name: str | None) -> None:
    with st.container(key=f"file.{name}", horizontal=True, vertical_alignment="center", gap=None, wrap=False):
        text.file_name(file_name)
        look: dict[str, Any] = {"icon": ":material/close:", "type": "tertiary"}
        st.button("Remove", key=f"remove.{name}", on_click=state.set_files, args=(name, ()), **look)


def _list_many(state: State, name: str, files: Sequence[Source]) -> None:
    by_label = {f"{place}. {one_line(file.name)}": file for place, file in enumerate(files, 1)}
    kept = Field(name, lambda: list(by_label), lambda labels: state.set_files(name, [by_label[x] for x in labels]))
    several(st.multiselect, "Files in use", kept, list(by_label), label_visibility="collapsed", select_all=False)


def download(screen: Screen, label: str, file_name: str, mime: str, make: Callable[[], bytes], **options: Any) -> None:
    """A button whose file is made in the run that its click starts, from the state as it then is.

    Streamlit's own button hands out what an earlier run prepared, which misses whatever was typed just before.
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
    key = f"delivery--{secrets.token_hex(4)}"
    with screen.status.container(key="delivery"):
        st.download_button("Save", content, file_name, mime, key=key, on_click="ignore")
        st.components.v2.component("presser", js=asset("presser.js", "ui"))(key=f"presser.{key}", data=key)
    screen.state.once.discard(file_name)


def csv_download(screen: Screen, label: str, file_name: str, make: Callable[[], str], **options: Any) -> None:
    """The byte order mark tells Excel that it is UTF-8."""
    icon = ":material/download:"
    download(screen, label, file_name, "text/csv", lambda: make().encode("utf-8-sig"), icon=icon, **options)
