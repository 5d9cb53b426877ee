"""The controls that every page shares."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from treeviz.analysis.sweeps import GRID_K, GRID_L, parse_pairs
from treeviz.data.dataset import SETS
from treeviz.data.samples import SAMPLES
from treeviz.data.source import Source
from treeviz.errors import TreevizError
from treeviz.learn.heuristics import HEURISTICS
from treeviz.paths import APP
from treeviz.pruning import METHODS
from treeviz.settings import OPTIONS
from treeviz.ui import text
from treeviz.ui.controls import Store, bound, menu, segments
from treeviz.ui.lab import Lab
from treeviz.ui.state import State
from treeviz.words import SET_NAMES, counted, shortened

DATA_PAGE = APP / "pages" / "data.py"
# Small values matter one by one, large ones only by their size.
STOPS = {
    "L": {*range(11), *GRID_L, 25, 40, 5_000, 10_000, 30_000, OPTIONS["L"].high},
    "K": {*range(1, 21), *GRID_K, 70, 100},
}
REGISTRIES: dict[str, Mapping[str, Any]] = {"heuristic": HEURISTICS, "pruning": METHODS}


def choose_data(state: State) -> None:
    choices = ["A sample", "My files"]

    def choose(choice: str) -> None:
        state.uses_uploads = choice == choices[1]

    segments("Data", "data", choices, choices[state.uses_uploads], choose, width="stretch")
    with st.container(key="no-sample" if state.uses_uploads else "sample-picker", gap="xxsmall"):
        if not state.uses_uploads:
            labels = {name: sample.label for name, sample in SAMPLES.items()}
            menu("Sample", "sample", labels, state.sample, state.show_sample, label_visibility="collapsed")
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


def point_to_data(lab: Lab) -> None:
    """The two decisions that most often surprise, and a way to the rest. The page itself reports a failure."""
    with suppress(TreevizError):
        dataset, all_rows = lab.dataset, len(lab.whole.train)
        held_out = len(dataset.train) < all_rows
        if lab.state.uses_uploads or held_out:
            rows = f"{len(dataset.train):,} of the {all_rows:,} rows" if held_out else counted(all_rows, "row")
            text.aside(f"Predicting {shortened(dataset.schema.target, 24)} from {rows}.")
        if dataset.notices or lab.state.uses_uploads:
            label = f"{counted(len(dataset.notices), 'notice')} about this data" if dataset.notices else "Change that"
            st.page_link(DATA_PAGE, label=label, icon=":material/info:")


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
            st.text_input("Exact L, K", key="exact", placeholder="such as 123, 45", on_change=_set_both, args=(state,))
    return sliders


def choose_trials(lab: Lab) -> None:
    """The L and K sliders, which are idle where they would change nothing."""
    idle = lab.settings.pruning != "random"
    with suppress(TreevizError):
        idle = idle or not lab.dataset.validation.labelled
    for name, stops in STOPS.items():
        option, value = OPTIONS[name], getattr(lab.settings, name)
        look = {"options": sorted(stops | {value}), "format_func": "{:,}".format, "disabled": idle}
        bound(st.select_slider, option.label, name, value, _store(lab.state, name), help=option.help, **look)


def resend_trials() -> None:
    """To Streamlit each page has sliders of its own, which would start at their first stop."""
    for name in STOPS:
        st.session_state.pop(name, None)


def _set_both(state: State) -> None:
    """For values between the sliders' stops. The sliders then show them, so the field is emptied."""
    typed, st.session_state["exact"] = st.session_state["exact"], ""
    try:
        L, K = parse_pairs(typed)[0]
        state.change(L=L, K=K)
    except TreevizError:
        st.toast(f"Give two numbers: L is {OPTIONS['L'].allowed}, and K {OPTIONS['K'].allowed}.")


def _setting(state: State, name: str) -> None:
    option, value, store = OPTIONS[name], getattr(state.settings, name), _store(state, name)
    meaning = option.help + "".join(
        f"\n- **{each.label}**: {each.summary}" for each in REGISTRIES.get(name, {}).values()
    )
    if option.choices:
        menu(option.label, name, option.choices, value, store, help=meaning)
    else:
        limits: dict[str, Any] = {"min_value": option.low, "max_value": option.high, "step": 1}
        limits |= {"value": None, "placeholder": "No limit"} if option.default is None else {}
        bound(st.number_input, option.label, name, value, store, help=meaning, **limits)


def _store(state: State, name: str) -> Store:
    def store(value: object) -> None:
        if OPTIONS[name].allows(value):  # an emptied field is not a value
            state.change(**{name: value})

    return store
