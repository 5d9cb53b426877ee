"""The controls that every page shares."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from treeviz.analysis.sweeps import GRID_K, GRID_L, parse_pairs
from treeviz.data.dataset import SETS
from treeviz.data.samples import SAMPLES
from treeviz.data.source import Source
from treeviz.errors import TreevizError
from treeviz.learn.heuristics import HEURISTICS
from treeviz.pruning import METHODS
from treeviz.settings import OPTIONS
from treeviz.ui import text
from treeviz.ui.state import State
from treeviz.ui.widgets import bound
from treeviz.words import SET_NAMES

# Small values matter one by one, large ones only by their size.
STOPS = {
    "L": {*range(11), *GRID_L, 25, 40, 5_000, 10_000, 30_000, OPTIONS["L"].high},
    "K": {*range(1, 21), *GRID_K, 70, 100},
}
CHOICE_SUMMARIES = {"heuristic": HEURISTICS, "pruning": METHODS}


def choose_data(state: State) -> None:
    own = "My files"
    store = partial(setattr, state, "uses_uploads")
    bound(
        st.segmented_control,
        "Data",
        "data",
        own if state.uses_uploads else "A sample",
        lambda choice: store(choice == own),
        options=["A sample", own],
        required=True,
        width="stretch",
        label_visibility="collapsed",
    )
    with st.container(key="sample-picker" if not state.uses_uploads else "no-sample", gap="xxsmall"):
        if not state.uses_uploads:
            bound(
                st.selectbox,
                "Sample",
                "sample",
                state.sample,
                state.show_sample,
                options=list(SAMPLES),
                format_func=lambda name: SAMPLES[name].label,
                label_visibility="collapsed",
                filter_mode=None,
            )
            text.aside(SAMPLES[state.sample].lesson)
    # An uploader that is not drawn forgets its file, so style.css merely hides these while a sample is shown.
    with st.container(key="uploads", gap="xxsmall"):
        for name in SETS:
            st.file_uploader(SET_NAMES[name], key=f"upload.{name}", on_change=_keep_upload, args=(state, name))


def _keep_upload(state: State, name: str) -> None:
    if file := st.session_state[f"upload.{name}"]:
        state.uploads[name], state.uses_uploads = Source(file.name, file.getvalue()), True
    else:
        state.uploads.pop(name, None)


def choose_trials(state: State) -> None:
    """The L and K sliders."""
    idle = state.settings.pruning != "random"
    for name, stops in STOPS.items():
        options = sorted(stops | {getattr(state.settings, name)})
        _setting(state, name, st.select_slider, options=options, format_func="{:,}".format, disabled=idle)


def choose_settings(state: State) -> DeltaGenerator:
    """Returns the place for the sliders, which the page draws so that they can redraw it alone."""
    _setting(state, "heuristic")
    _setting(state, "pruning")
    sliders = st.container(gap="xsmall")
    _setting(state, "seed")
    more = st.expander("More settings", key="more", on_change="rerun")
    if more.open:
        with more:
            for name in ("branching", "ties", "max_depth", "min_rows", "hold_out"):
                _setting(state, name)
            st.text_input(
                "Exact L, K", key="exact", placeholder="such as 123, 45", on_change=_set_exactly, args=(state,)
            )
    return sliders


def _set_exactly(state: State) -> None:
    """For values between the sliders' stops. The sliders then show them, so the field is emptied."""
    typed, st.session_state["exact"] = st.session_state["exact"], ""
    try:
        L, K = parse_pairs(typed)[0]
        state.change(L=L, K=K)
    except TreevizError:
        st.toast(f"Give two numbers: L is {OPTIONS['L'].allowed}, and K {OPTIONS['K'].allowed}.")


def _setting(state: State, name: str, widget: Callable[..., Any] | None = None, **options: Any) -> None:
    option = OPTIONS[name]
    if option.choices:
        widget, options = (
            st.selectbox,
            {"options": list(option.choices), "format_func": option.choices.get, "filter_mode": None},
        )
    elif widget is None:
        widget, options = st.number_input, {"min_value": option.low, "max_value": option.high, "step": 1}
        options |= {"value": None, "placeholder": "No limit"} if option.default is None else {}
    summaries = "".join(f"\n- **{each.label}**: {each.summary}" for each in CHOICE_SUMMARIES.get(name, {}).values())  # type: ignore[attr-defined]

    def store(value: Any) -> None:
        if option.allows(value):
            state.change(**{name: value})

    bound(
        widget,
        option.label,
        name,
        getattr(state.settings, name),
        store,
        help=option.help + summaries,
        **options,
    )
