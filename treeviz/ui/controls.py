"""Controls that only show a value kept elsewhere, so that it outlives them and can be set from anywhere."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

import streamlit as st

from treeviz.ui.lab import Lab
from treeviz.ui.state import remember
from treeviz.words import SET_NAMES

Store = Callable[[Any], object]


def bound(widget: Callable[..., Any], label: str, key: str, value: Any, store: Store, /, **options: Any) -> None:
    """Any of Streamlit's widgets, showing `value` and handing a change to `store`."""
    if key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value
    widget(label, key=key, on_change=lambda: store(st.session_state[key]), **options)


def menu(label: str, key: str, names: Mapping[Any, str], value: Any, store: Store, **options: Any) -> None:
    """A drop-down list of the keys of `names`. A long one can be searched."""
    options["filter_mode"] = "fuzzy" if len(names) > 12 else None
    bound(st.selectbox, label, key, value, store, options=list(names), format_func=names.get, **options)


def segments(label: str, key: str, names: Iterable[str], value: str, store: Store, **options: Any) -> None:
    """A row of buttons, of which one is always pressed."""
    options |= {"options": list(names), "required": True, "label_visibility": "collapsed"}
    bound(st.segmented_control, label, key, value, store, **options)


def switch(label: str, key: str, names: list[str], first: str = "", **options: Any) -> str:
    """Segments that remember their own choice."""
    wanted = st.session_state.get(f"{key}.wanted", first)
    shown = wanted if wanted in names else names[-1 if first else 0]
    if len(names) > 1:
        segments(label, key, names, shown, remember(f"{key}.wanted"), **options)
    return shown


def choose_set(lab: Lab, key: str, labelled: bool, first: str = "test") -> str:
    """One of the sets that has rows, or labelled rows."""
    names = [name for name, rows in lab.dataset.sets.items() if (rows.labelled if labelled else len(rows))]
    return switch("Rows", key, names, first, format_func=SET_NAMES.get)


def one_view_of(views: Mapping[str, Callable[[Lab], None]], lab: Lab, page: str) -> None:
    """Tabs of which only the open one is computed. The choice is kept in the URL."""
    names, linked = list(views), st.query_params.get("view")
    shown = switch("Question", f"{page}.view", names, linked if linked in names else names[0])
    remember(f"{page}.view.wanted")(shown)
    if shown == names[0]:
        st.query_params.pop("view", None)
    elif shown != linked:
        st.query_params["view"] = shown
    views[shown](lab)
