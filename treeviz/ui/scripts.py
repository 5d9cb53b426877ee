"""The dashboard's own JavaScript. It is sent once, so that it does not travel with each change."""

from collections.abc import Callable
from functools import cache
from typing import Any

import streamlit as st

from treeviz.render.graph.network import asset, graph_script

_FILES = (
    "slider",
    "chart",
    "follower",
    "dots",
    "rows",
    "threshold",
    "stepper",
    "plane",
    "saving",
    "present",
    "patches",
)


def load_scripts(on_save: Callable[[object], None]) -> None:
    """`on_save` hears of each file that a chart's menu asks for."""

    def save() -> None:
        on_save(st.session_state["scripts"].get("save"))

    scripts = st.components.v2.component("scripts", js=_all())
    scripts(key="scripts", on_reconnected_change=lambda: None, on_save_change=save)


@cache
def _all() -> str:
    return "\n".join([graph_script(), *(asset(f"{name}.js", "ui") for name in (*_FILES, "parts"))])


def script(name: str) -> Callable[..., Any]:
    """The component for one of the classes in them. Its data is JSON, as bytes."""
    return st.components.v2.component(name, js=asset("part.js", "ui"), isolate_styles=False)
