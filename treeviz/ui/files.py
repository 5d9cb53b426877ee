"""Files that a page takes in or hands out."""

from collections.abc import Callable
from dataclasses import dataclass, field

import streamlit as st

from treeviz.data.source import Source
from treeviz.ui import text
from treeviz.words import listed


@dataclass
class _Kept:
    earlier: dict[str, Source] = field(default_factory=dict)
    """From before the uploader was last drawn afresh."""
    current: dict[str, Source] = field(default_factory=dict)


def uploaded(key: str) -> list[Source]:
    kept = st.session_state.get(f"{key}.kept", _Kept())
    return list((kept.earlier | kept.current).values())


def uploader(label: str, key: str, several: bool = False) -> list[Source]:
    """An uploader whose files survive a visit to another page, which Streamlit's own do not."""
    kept: _Kept = st.session_state.setdefault(f"{key}.kept", _Kept())

    def keep() -> None:
        files = st.session_state[key] if several else filter(None, [st.session_state[key]])
        kept.current = {file.file_id: Source(file.name, file.getvalue()) for file in files}
        if not several:
            kept.earlier.clear()

    if not st.file_uploader(label, key=key, accept_multiple_files=several, on_change=keep):
        kept.earlier, kept.current = kept.earlier | kept.current, {}
    if kept.earlier:
        with st.container(horizontal=True, vertical_alignment="center"):
            text.aside(f"Still using {listed((source.name for source in kept.earlier.values()), 3)}.")
            st.button("Remove", key=f"{key}.remove", on_click=kept.earlier.clear)
    return uploaded(key)


def csv_download(label: str, name: str, make: Callable[[], str]) -> None:
    """Made only when clicked. The byte order mark tells Excel that it is UTF-8."""
    icon = ":material/download:"
    st.download_button(label, lambda: make().encode("utf-8-sig"), name, "text/csv", on_click="ignore", icon=icon)
