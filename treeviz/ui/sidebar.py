"""The controls that every page shares."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from treeviz.analysis.exercise import has_one_tree
from treeviz.data.dataset import SETS
from treeviz.data.holdout import holds_out
from treeviz.data.patterns import PATTERNS
from treeviz.errors import TreevizError
from treeviz.learn.impurity import HEURISTICS, OPTIMAL
from treeviz.paths import APP
from treeviz.pruning import METHODS
from treeviz.settings import OPTIMAL_DEPTH, OPTIONS
from treeviz.ui import text
from treeviz.ui.data import READING
from treeviz.ui.data import VIEWS as DATA_VIEWS
from treeviz.ui.data.history import History
from treeviz.ui.files import file_picker
from treeviz.ui.playground.subject import screen_for_sliders
from treeviz.ui.samples import EXERCISE, course_folder, offered
from treeviz.ui.screen import Screen
from treeviz.ui.slider import is_idle, sliders
from treeviz.ui.state import Field, State
from treeviz.ui.widgets import entry, menu, optional_number, segments
from treeviz.words import SET_NAMES, counted, shortened

DATA_PAGE = APP / "pages" / "data.py"
REGISTRIES: dict[str, Mapping[str, Any]] = {"heuristic": HEURISTICS, "pruning": METHODS}
RARER = ("branching", "ties", "max_depth", "min_rows", "hold_out", "balanced")


def choose_data(state: State) -> None:
    def choose(uploads: bool) -> None:
        if uploads:
            state.show_uploads()
        else:
            state.show_sample(state.sample)

    source = Field("data", lambda: state.uses_uploads, choose)
    uploads = segments("Data", source, {False: "A sample", True: "My files"}, width="stretch")
    with st.container(key="uploads" if uploads else "samples", gap="xxsmall"):
        if uploads:
            for name in SETS:
                file_picker(state, name, SET_NAMES[name])
            if state.is_visitor.value and not state.gone:
                text.aside("These were shared with you. What you change is yours alone.")
            if (earlier := History(state).replaced) and (file := state.training_file(earlier)):
                label = f"Back to {text.as_label(shortened(file.name, 20))}"
                st.button(
                    label, "unedit", icon=":material/undo:", type="tertiary", on_click=state.return_to, args=(earlier,)
                )
        else:
            _choose_sample(state)


def _choose_sample(state: State) -> None:
    folder, samples = course_folder(), offered()
    if state.in_playground:
        samples = {name: samples[name] for name in (*folder.samples, *PATTERNS, *samples)}
    labels = {name: sample.label for name, sample in samples.items()}
    chosen = menu(
        "Sample", Field("sample", lambda: state.sample, state.show_sample), labels, label_visibility="collapsed"
    )
    text.aside(samples[chosen].lesson)
    if chosen == EXERCISE:
        if not has_one_tree(state.settings):
            text.notice("With this heuristic or branching, ties can change its tree.")
        limits: dict[str, Any] = {"min_value": 0, "max_value": OPTIONS["seed"].high}
        entry(st.number_input, "Its number", state.exercise, help="Give each student their own.", **limits)
    if folder.problems:
        with st.popover(
            f"{counted(len(folder.problems), 'problem')} in the folder", icon=":material/warning:", type="tertiary"
        ):
            text.notice(*folder.problems)


def point_to_data(screen: Screen) -> None:
    """The two decisions that most often surprise, and a way to the rest. The page itself reports a failure."""
    dataset = None
    with suppress(TreevizError, MemoryError):
        dataset = screen.dataset
    if screen.state.uses_uploads or screen.state.sample in course_folder().samples:
        with suppress(TreevizError, MemoryError):
            _choose_target(screen, dataset.schema.target if dataset else screen.reading.value.target)
    if dataset is None:
        return
    if len(dataset.train) < len(screen.whole.train):
        text.aside(f"Grown on {len(dataset.train):,} of the {len(screen.whole.train):,} rows.")
    label = f"{counted(len(dataset.notices), 'notice')} about this data"
    if dataset.notices and st.button(label, "notices", icon=":material/info:", type="tertiary"):
        open_data(screen.state, READING)


def open_data(state: State, view: str) -> None:
    state.view(list(DATA_VIEWS)).set(view)
    st.switch_page(DATA_PAGE)


def _choose_target(screen: Screen, target: str | None) -> None:
    reading = screen.reading
    field = Field("predicted", lambda: target, lambda name: reading.set(replace(reading.value, target=name)))
    menu("Target", field, {name: name for name in screen.columns}, placeholder="Choose a column")


def choose_settings(screen: Screen, tries_every_method: bool) -> DeltaGenerator:
    """Returns the place for the sliders, which the page draws so that they can redraw it alone."""
    state = screen.state
    _setting(state, "heuristic")
    if screen.settings.heuristic == OPTIMAL:
        text.aside(f"Searches to depth {screen.settings.growth.max_depth}. Max depth, under More settings, sets that.")
    _setting(state, "pruning")
    place = st.container(gap="xsmall")
    is_random = METHODS[screen.settings.pruning].is_random and not is_idle(screen)
    if is_random or tries_every_method or _holds_out(screen, screen.settings.hold_out):
        _setting(state, "seed")
    # A link must not hide the settings that it changes.
    starts_open = state.passing.setdefault("more", any(name in state.settings.changed for name in RARER))
    more = st.expander("More settings", starts_open, key="more", on_change="rerun")
    if more.open:
        with more:
            for name in RARER:
                if name != "hold_out" or _holds_out(screen, OPTIONS[name].default):
                    _setting(state, name)
    return place


def _holds_out(screen: Screen, percent: int) -> bool:
    """While there is no data, it may."""
    with suppress(TreevizError, MemoryError):
        return holds_out(screen.whole, percent)
    return True


def choose_method_settings(screen: Screen) -> None:
    sliders(screen_for_sliders(screen))
    for name, option in METHODS[screen.settings.pruning].options.items():
        if (option.choices or option.is_switch) and not is_idle(screen):
            _setting(screen.state, name)


def _setting(state: State, name: str) -> None:
    option = OPTIONS[name]
    field = state.setting(name)
    meaning = option.help + "".join(
        f"\n- **{each.label}**: {each.summary}" for each in REGISTRIES.get(name, {}).values()
    )
    limits: dict[str, Any] = {"min_value": option.low, "max_value": option.high, "step": 1}
    if option.choices:
        menu(option.label, field, option.choices, help=meaning)
    elif option.is_switch:
        entry(st.toggle, option.label, field, help=meaning)
    elif option.default is None:
        unset = str(OPTIMAL_DEPTH) if name == "max_depth" and state.settings.heuristic == OPTIMAL else option.unset
        optional_number(option.label, field, help=meaning, placeholder=unset, **limits)
    else:
        entry(st.number_input, option.label, field, help=meaning, **limits)
