"""The Playground's own controls."""

from functools import partial

import streamlit as st

from treeviz.analysis.regions import most_used
from treeviz.data.dataset import SETS, Rows, Schema
from treeviz.data.load import row_from_values
from treeviz.data.patterns import PATTERNS
from treeviz.errors import TreevizError
from treeviz.learn.tree import Tree
from treeviz.pruning import METHODS
from treeviz.settings import Settings
from treeviz.ui import text
from treeviz.ui.files import csv_download
from treeviz.ui.playground.subject import MOST_RESAMPLES, Axes
from treeviz.ui.predict.typed_row import MOST_FIELDS, TypedRow, cell_text
from treeviz.ui.present import is_presenting
from treeviz.ui.screen import Screen
from treeviz.ui.state import NOISES, POINTS, Field, State
from treeviz.ui.widgets import entry, lazy_menu, menu, segments
from treeviz.words import SET_NAMES, listed


def choose_axes(schema: Schema, axes: Axes) -> None:
    names = {index: schema.attributes[index].name for index in axes.offered}
    with st.container(key="axes", horizontal=True, gap="xsmall", wrap=False):
        menu("Across", axes.across, names)
        menu("Up", axes.up, names)


def choose_slice(state: State) -> None:
    segments("Tree", state.flag("slice"), {False: "Only these two", True: "Slice of the whole tree"})


def fix_others(typed: TypedRow, tree: Tree, pair: list[int]) -> tuple[Rows | None, str]:
    """The row whose values a slice is taken at, and a sentence on them. While one is unreadable, what is wrong."""
    schema = tree.schema
    fixed = [index for index in most_used(tree.full, list(range(len(schema.attributes)))) if index not in pair]
    if fixed:
        with st.popover("Other attributes"):
            typed.show_fields(sorted(fixed[:MOST_FIELDS]))
    values = {name: value for index, (name, value) in enumerate(typed.values.items()) if index not in pair}
    try:
        others = row_from_values(schema, values).rows
    except TreevizError as error:
        return None, error.message.worded(text.with_no_control)
    if not fixed:
        return others, ""
    cells = listed((cell_text(schema, index, values) for index in fixed), 4)
    return others, f"The slice is at {cells}. Rows keep their own values, so one may be right in another colour."


def choose_pruning(state: State) -> None:
    """Between the sidebar's method and Size, whose one slider shows overfitting best."""
    if state.settings.pruning != "size":
        state.passing["method before size"] = state.settings.pruning
    other = state.passing.get("method before size", Settings().pruning)

    def choose(method: str) -> None:
        state.change(pruning=method)
        state.once.add("method")

    names = {other: "No pruning" if other == "none" else METHODS[other].label, "size": "Prune by size"}
    segments("Pruning", Field("by-size", lambda: state.settings.pruning, choose), names)
    if "method" in state.once:
        state.once.remove("method")
        st.rerun()  # the sidebar too


def shape_pattern(state: State) -> None:
    if is_presenting(state):  # the sidebar's list is out of sight
        labels = {name: pattern.label for name, pattern in PATTERNS.items()}
        menu("Pattern", Field("shape", lambda: state.sample, state.show_sample), labels, label_visibility="collapsed")
    with st.container(key="pattern", horizontal=True, gap="medium", wrap=False):
        entry(st.select_slider, "Rows", state.points, options=POINTS, format_func="{:,}".format)
        entry(st.select_slider, "Noise", state.noise, options=NOISES, format_func="{}%".format)


def offer_resample(resample: Field[int]) -> None:
    def another() -> None:
        resample.set((resample.value + 1) % MOST_RESAMPLES)

    meaning = "Regrow the tree on a bootstrap sample of the training rows, and keep the earlier borders faintly."
    st.button("Another sample", icon=":material/casino:", on_click=another, help=meaning)
    # Always there, or it would come up under a pointer that is about to press again.
    st.button("Reset", type="tertiary", on_click=resample.set, args=(0,), disabled=not resample.value)


def offer_files(screen: Screen) -> None:
    files = lazy_menu("CSV", "pattern-files", 130, icon=":material/download:")
    if files is None:
        return
    with files, st.container(gap="xxsmall"):
        for name, source in zip(SETS, screen.sources, strict=True):
            assert source
            make = partial(bytes.decode, source.content)
            csv_download(screen, f"{SET_NAMES[name]} rows", source.name, make, type="tertiary")
