"""Explore: what does the tree look like, and what did pruning do to it?"""

import json
from contextlib import nullcontext
from dataclasses import dataclass
from functools import partial
from itertools import islice

import streamlit as st

from treeviz.experiment import Result
from treeviz.export import FORMATS, origin, settings_of
from treeviz.learn.tree import Tree
from treeviz.render.charts.accuracy import before_and_after
from treeviz.render.graph.shapes import CLEAN, UNMARKED
from treeviz.render.markup import macros
from treeviz.render.sentences import pruning_outcome
from treeviz.ui import text
from treeviz.ui.cache import SHARED
from treeviz.ui.files import download, offer_file
from treeviz.ui.graph import FULL_WIDTH, Graph, Picture, cuts_digest, inspecting
from treeviz.ui.live import follow_sliders
from treeviz.ui.present import is_presenting
from treeviz.ui.saving import Records, Saved
from treeviz.ui.screen import Screen
from treeviz.ui.slider import sliders
from treeviz.ui.state import Field, State
from treeviz.ui.suggestions import suggest
from treeviz.ui.widgets import entry, lazy_menu, ready_chart, segments
from treeviz.words import in_percent, in_reading_order, one_line

MOST_LINES = 2_000
NARROW = 768
"""In a window of fewer pixels, Streamlit folds the sidebar away."""
GRAPH_SIZE, CHART_HEIGHT = (FULL_WIDTH, 481), 170
PRESENTED_GRAPH_SIZE, PRESENTED_CHART_HEIGHT = (730, 692), 350
"""Present puts the figures beside the tree, since large nodes need all of the height."""


@dataclass(frozen=True)
class _Figures:
    """What the page says of one pruning, apart from the graph."""

    headline: str
    sizes: str
    """In HTML."""
    chart: str
    """In JSON."""

    @classmethod
    def of(cls, result: Result, chart_height: int) -> "_Figures":
        def make() -> _Figures:
            sizes = size_html(result.full, result.pruned)
            return cls(pruning_outcome(result), sizes, before_and_after(result, chart_height).to_json())

        pruning = result.settings.pruning, result.note, cuts_digest(result.pruned)
        return SHARED.get(("figures", result.grown.key, *pruning, chart_height), make)

    def in_json(self) -> str:
        headline = one_line(in_reading_order(self.headline))
        return f'{{"headline":{json.dumps(headline)},"sizes":{json.dumps(self.sizes)},"chart":{self.chart}}}'


def draw(screen: Screen) -> None:
    result = screen.result()
    state = screen.state
    is_presented = is_presenting(state)
    chart_height = PRESENTED_CHART_HEIGHT if is_presented else CHART_HEIGHT
    shown = _Figures.of(result, chart_height)

    with st.container(key="outcome"):
        text.headline(shown.headline)
    with st.container(key="side-by-side") if is_presented else nullcontext():
        above = st.container()
        figures = st.container(key="figures")
    offer = figures.container(key="offer")
    accuracy, size, tools = figures.columns(3)

    with accuracy:
        ready_chart(shown.chart, "accuracy", saved_accuracy(result))
    with size:
        text.block("size", shown.sizes)
    ghosts = state.flag("show-cut", default=True)
    with tools:
        with st.container(key="ghosts", height=24, border=False):
            if result.pruned.leaves < result.full.leaves:
                entry(st.toggle, "Show what was cut", ghosts)
        if st.button("Printed tree", icon=":material/notes:", width="stretch"):
            printed_tree(state, result)
    with above:
        graph = Graph(
            state,
            "explore",
            result.pruned,
            PRESENTED_GRAPH_SIZE if is_presented else GRAPH_SIZE,
            UNMARKED if ghosts.value else CLEAN,
            ghosts=ghosts.value,
            prefers_whole=True,
            inspect=inspecting(result.grown, result.pruned, result),
        )
        graph.show()
        follow_sliders(state, result, partial(_frame, graph.picture, chart_height), shown.in_json())
        if graph.room[0] < NARROW and not is_presented:
            with st.container(key="by-the-tree", gap="xxsmall"):
                sliders(screen, "near-")
    if not is_presented:
        with tools:
            download_menu(screen, result, graph.picture)
    with offer:
        suggest(screen, result, ghosts)


def _frame(picture: Picture, chart_height: int, result: Result) -> str:
    """All that follows a held slider, in JSON."""
    graph = picture.of(result.pruned, inspecting(result.grown, result.pruned, result))
    return f'{{"figures":{_Figures.of(result, chart_height).in_json()},"graph":{graph}}}'


def size_html(before: Tree, after: Tree) -> str:
    figures = {
        "Leaves": (before.leaves, after.leaves),
        "Nodes": (before.size, after.size),
        "Depth": (before.depth, after.depth),
    }
    return str(macros("dashboard.html").sizes(figures, is_cut=after.leaves < before.leaves))


def _which_tree(state: State, result: Result, name: str) -> Tree:
    """A dialog or a menu closes with the session, so the choice inside it can too."""
    full = Field(name, lambda: state.passing.get(name, False), lambda full: state.passing.update({name: full}))
    is_full = segments("Tree", full, {False: "Pruned tree", True: "Full tree"}, width="stretch")
    return result.full if is_full else result.pruned


@st.dialog("The printed tree", width="medium")
def printed_tree(state: State, result: Result) -> None:
    tree = _which_tree(state, result, "printed-tree")
    st.code("\n".join(islice(tree.lines(), MOST_LINES)), language=None, height=460 if tree.size > 20 else "content")
    if tree.size - 1 > MOST_LINES:
        text.aside(f"These are the first {MOST_LINES:,} of {tree.size - 1:,} lines. Download has them all.")


def download_menu(screen: Screen, result: Result, picture: Picture) -> None:
    """Both kinds of picture show what was cut only if the graph does."""
    menu = lazy_menu("Download", "download", 430, icon=":material/download:", width="stretch")
    if menu is None:
        return
    with menu, st.container(gap="xxsmall", width=320 if is_presenting(screen.state) else 250):
        tree = _which_tree(screen.state, result, "downloaded-tree")
        download(screen, "This view (PNG)", "tree.png", "", lambda: picture.as_svg(tree).encode(), type="tertiary")
        for name in (name for name in FORMATS if name not in ("worksheet", "solution")):
            options = {"shows_cut": picture.ghosts} if name == "svg" else {}
            offer_file(screen, FORMATS[name], result, tree, **options)


def saved_accuracy(result: Result) -> Saved:
    def numbers() -> Records:
        grown, settings = result.grown, result.settings
        before, after = grown.accuracy(result.full), grown.accuracy(result.pruned)
        made_with = {"heuristic": settings.heuristic, "pruning": "by hand" if result.is_by_hand else settings.pruning}
        for name in before:
            tally = grown.tallies[name]
            shares = {"before": before[name], "after": after[name], "majority": tally.baseline / tally.total}
            figures = {title: in_percent(share) for title, share in shares.items()}
            yield {"set": name, "rows": tally.rows.labelled, **figures, **made_with, **settings.of_method}

    return Saved("accuracy", origin(result.pruned, settings_of(result, result.pruned)), numbers)
