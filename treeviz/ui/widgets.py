"""Widgets that several pages share."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import plotly.graph_objects as go
import pyarrow as pa
import streamlit as st

from treeviz.data.holdout import FEWEST_ROWS
from treeviz.data.source import Source
from treeviz.render.charts.base import CONFIG
from treeviz.settings import OPTIONS
from treeviz.ui import text
from treeviz.ui.lab import Lab
from treeviz.ui.state import DEFAULT_SAMPLE
from treeviz.words import SET_NAMES, listed


def bound(
    widget: Callable[..., Any], label: str, key: str, value: Any, store: Callable[[Any], object], **options: Any
) -> None:
    """A widget that shows a value kept elsewhere, and hands any change to `store`."""
    if key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value
    widget(label, key=key, on_change=lambda: store(st.session_state[key]), **options)


def chart(
    figure: go.Figure, key: str, on_pick: Callable[[Mapping[str, Any]], object] | None = None, hover: bool = True
) -> None:
    """A chart, which may hand a clicked point to `on_pick`. One that needs no hovering draws faster."""

    def picked() -> None:
        if on_pick and (points := st.session_state[key].selection.points):
            on_pick(points[0])

    picking: dict[str, Any] = {"on_select": picked, "selection_mode": "points"} if on_pick else {}
    st.plotly_chart(
        figure, key=key, config=CONFIG | {"staticPlot": not (hover or on_pick)}, height=figure.layout.height, **picking
    )


def one_view_of(views: Mapping[str, Callable[[Lab], None]], lab: Lab, page: str) -> None:
    """Tabs of which only the open one is computed. The choice is kept in the URL."""
    names, memory = list(views), f"{page}.open-view"
    linked = st.query_params.get("view", "")
    shown = st.session_state.setdefault(memory, linked if linked in views else names[0])
    bound(
        st.segmented_control,
        "Question",
        f"{page}.view",
        shown,
        remember(memory),
        options=names,
        required=True,
        label_visibility="collapsed",
    )
    if linked != (wanted := "" if shown == names[0] else shown):
        st.query_params.update(view=wanted) if wanted else st.query_params.pop("view")
    views[shown](lab)


def remember(key: str) -> Callable[[Any], None]:
    return lambda value: st.session_state.update({key: value})


def has_rows(lab: Lab, name: str, purpose: str) -> bool:
    """Whether a set has labelled rows. If not, say what is needed, and offer a way on."""
    if lab.dataset.sets[name].labelled:
        return True
    text.headline(f"{purpose} needs {name} rows, and this data has none.")
    percent = OPTIONS["hold_out"].default
    if name in lab.whole.files:
        text.say(f"The {name} file has no classes. Upload one that has, or remove it so that rows can be held out.")
    elif len(lab.whole.train) >= FEWEST_ROWS:
        text.say(f"Upload a {name} file in the sidebar, or set some of the training rows aside.")
        st.button(
            f"Hold out {percent}% of the training rows",
            type="primary",
            on_click=lambda: lab.state.change(hold_out=percent),
        )
    else:
        text.say(
            f"With fewer than {FEWEST_ROWS} training rows, none are held out. Upload a {name} file, or try larger data."
        )
        st.button("Open a larger sample", type="primary", on_click=lab.state.show_sample, args=(DEFAULT_SAMPLE,))
    return False


def kept_files(label: str, key: str, several: bool = False) -> Sequence[Source]:
    """An uploader whose files survive a visit to another page, which Streamlit's own do not."""
    memory = f"{key}.kept"

    def keep() -> None:
        files = st.session_state[key] or []
        st.session_state[memory] = [
            Source(file.name, file.getvalue()) for file in (files if isinstance(files, list) else [files])
        ]

    in_widget = st.file_uploader(label, key=key, accept_multiple_files=several, on_change=keep)
    kept = st.session_state.get(memory, [])
    if kept and not in_widget:
        with st.container(horizontal=True, vertical_alignment="center"):
            text.aside(f"Using {listed((source.name for source in kept), 3)}.")
            st.button("Remove", key=f"{key}.remove", on_click=remember(memory), args=([],))
    return kept


def csv_download(label: str, name: str, make: Callable[[], str]) -> None:
    """Made only when clicked. The byte order mark tells Excel that it is UTF-8."""
    st.download_button(
        label, lambda: make().encode("utf-8-sig"), name, "text/csv", on_click="ignore", icon=":material/download:"
    )


def random_only(lab: Lab) -> bool:
    """Whether the sliders are in force. If not, offer to put them in force."""
    if lab.settings.pruning != "random":
        text.headline(f"This view is about random pruning, and the sidebar has {lab.settings.pruning}.")
        st.button("Switch to random pruning", type="primary", on_click=lambda: lab.state.change(pruning="random"))
    return lab.settings.pruning == "random"


def kept_while(name: str, about: object, **start: Any) -> dict[str, Any]:
    """A view's own choices, which start afresh when what they are about changes."""
    if st.session_state.get(f"{name}.about") != about:
        st.session_state.update({f"{name}.about": about, f"{name}.kept": start})
    return st.session_state[f"{name}.kept"]


def choose_set(lab: Lab, key: str, labelled: bool, first: str = "test") -> str:
    """One of the sets that has rows, or labelled rows."""
    names = [name for name, rows in lab.dataset.sets.items() if (rows.labelled if labelled else len(rows))]
    wanted = st.session_state.get(f"{key}.wanted", first)
    shown = wanted if wanted in names else names[-1]
    if len(names) > 1:
        bound(
            st.segmented_control,
            "Rows",
            key,
            shown,
            remember(f"{key}.wanted"),
            options=names,
            format_func=SET_NAMES.get,
            required=True,
            label_visibility="collapsed",
        )
    return shown


def users_table(cells: pa.Table, height: int) -> None:
    """Users' cells, with no column so wide that it hides the others."""
    samples = cells.slice(0, 20).to_pydict()
    wide = [name for name, sample in samples.items() if max(len(str(each)) for each in (name, *sample)) > 50]
    widths = dict.fromkeys(wide, st.column_config.Column(width=360))
    st.dataframe(cells, hide_index=True, row_height=26, height=min(height, 38 + 26 * len(cells)), column_config=widths)
