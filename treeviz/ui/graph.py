"""The tree graph as a Streamlit component. What is in focus, unfolded and selected is part of the user's state."""

import hashlib
import json
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import streamlit as st

from treeviz.data.samples import SAMPLES
from treeviz.experiment import Grown, Result
from treeviz.export import svg
from treeviz.lazy import cached_property
from treeviz.learn.split import AS_PRINTED, Notation, notation
from treeviz.learn.tree import Tree
from treeviz.render import inspector
from treeviz.render.graph.arrange import WHOLE_SCALE, Place, View, arrange
from treeviz.render.graph.network import Overview, asset, scene, surroundings
from treeviz.render.graph.shapes import CLEAN, UNMARKED, Marks
from treeviz.ui.cache import SHARED
from treeviz.ui.present import is_presenting
from treeviz.ui.state import About, State

FULL_WIDTH, WINDOW_HEIGHT, FOOTER_HEIGHT = 1044, 768, 51
MOST_UNFOLDED = 200
PRESENTED_SHARES = 0.75, 0.55
"""About how much of its width and height a magnified graph has left, until the browser reports its room."""
PRESENTED_CRUMBS = 24
GLOSS = "no = 0, yes = 1"
HOMEWORK = "submitted"
"""The graph that stands beside a student's printed tree, and so is written like it."""


@dataclass
class Graph:
    """One graph on a page."""

    state: State
    name: str
    tree: Tree
    size: tuple[int, int]
    """Its pixels in a 1366×768 window. It grows with the window, and the browser then reports its room."""
    marks: Marks = field(default_factory=lambda: UNMARKED)
    """The current node, if there is one, is always in sight."""
    ghosts: bool = True
    growing: bool = False
    prefers_whole: bool = False
    inspect: Callable[[int], str] | None = None

    @property
    def selected(self) -> int | None:
        return self._viewer.selected.value

    @cached_property
    def _viewer(self) -> "_Viewer":
        """While the full tree and the current node stay the same, so do the selection and the folds."""
        return _Viewer(self.state, self.name, self.tree.node_count, About((self.tree.digest, self.marks.current)))

    @property
    def room(self) -> tuple[int, int]:
        across, down = PRESENTED_SHARES if is_presenting(self.state) else (1, 1)
        return self._viewer.room or (round(across * self.size[0]), round(down * (self.size[1] - FOOTER_HEIGHT)))

    @cached_property
    def picture(self) -> "Picture":
        viewer = self._viewer
        folds = viewer.opened.value, viewer.folded.value
        view = View(self.room, viewer.focus.value, self.marks.current, self.growing, *folds, self.prefers_whole)
        if is_presenting(self.state):  # nothing is drawn smaller to make it fit
            view = replace(view, prefers_whole=False, crumb_room=PRESENTED_CRUMBS)
        written = AS_PRINTED if self.name == HOMEWORK else for_reading(self.state)
        return Picture(view, written, self.selected, viewer.about.tag, self.marks, self.ghosts, self.size[1])

    def show(self) -> None:
        viewer, name = self._viewer, self.name  # the callback outlives this run, and must not hold the tree
        style = asset("graph.css") + asset("board.css")
        component = st.components.v2.component("tree_graph", js=asset("component.js", "ui"), css=style)
        # Streamlit passes bytes as they are, where it would parse and sort a dict again.
        data = self.picture.of(self.tree, self.inspect).encode()
        component(key=name, data=data, on_view_change=lambda: viewer.adopt(st.session_state[name].get("view")))


@dataclass(frozen=True)
class Picture:
    """How one user looks at a full tree. It can draw any pruning of it, on any thread."""

    view: View
    notation: Notation
    selected: int | None
    about: str
    marks: Marks
    ghosts: bool
    height: int

    def of(self, tree: Tree, inspect: Callable[[int], str] | None) -> str:
        """What `component.js` takes, in JSON."""
        with self.notation.in_use():
            return self._in_json(tree, inspect)

    def as_svg(self, tree: Tree) -> str:
        """Folded as it is on screen, and without the page's marks."""
        layout = tree.full if self.ghosts else tree
        with self.notation.in_use():
            return svg.drawing(tree, arrange(layout, self.view), UNMARKED if self.ghosts else CLEAN, layout)

    def _in_json(self, tree: Tree, inspect: Callable[[int], str] | None) -> str:
        view, selected = self.view, self.selected
        layout = tree.full if self.ghosts else tree
        cuts = cuts_digest(tree)
        key = tree.digest, self.notation, None if self.ghosts else cuts
        places = SHARED.get(("places", *key, view), partial(arrange, layout, view))
        if selected is not None and layout.standing[selected] and not any(selected in each.nodes for each in places):
            view = view.showing(layout, selected)  # a link from a larger window can select what is folded here
            places = SHARED.get(("places", *key, view), partial(arrange, layout, view))
        draw = partial(self._drawing, tree, places, layout)
        # A class on one sample keeps arriving at the same few trees, so an unmarked drawing is shared.
        is_shared = self.marks is UNMARKED or self.marks is CLEAN
        drawing = SHARED.get(("drawing", *key, view, cuts, self.marks.shows_cuts), draw) if is_shared else draw()
        panel = inspect(selected) if inspect and selected is not None else None
        return f"[{drawing},{json.dumps(self._own_part(view, places[0].node, panel))}]"

    def _drawing(self, tree: Tree, places: list[Place], layout: Tree) -> str:
        overview = SHARED.get(("overview", tree.digest), lambda: Overview.of(tree.full))
        drawing = scene(places, layout, tree, self.marks) | surroundings(overview, tree, self.marks)
        if self.view.prefers_whole and not any(place.folded for place in places):
            drawing["sizes"]["readable"] = WHOLE_SCALE
        if any(attribute.name in self.notation.yes_or_no and attribute.values for attribute in tree.schema.attributes):
            drawing["gloss"] = GLOSS
        if self.view.growing:
            drawing |= {"blocks": [], "cuts": []}  # an overview would give the tree's future away
        return json.dumps(drawing, separators=(",", ":"))

    def _own_part(self, view: View, top: int, panel: str | None) -> dict[str, Any]:
        """All that is about this user rather than the tree."""
        folds = {"opened": [*view.opened], "folded": [*view.folded]}
        rest_of_page = f"{WINDOW_HEIGHT - self.height} * var(--page-pixel, 1px)"
        height = f"100vh - {rest_of_page} - var(--second-line, 0px) - var(--taken-by-present, 0px)"
        return {
            "about": self.about,
            "frame": f"{self.about} {top} {self.ghosts}",
            "view": {"room": view.room, "focus": view.focus, "selected": self.selected, **folds},
            "current": self.marks.current,
            "growing": view.growing,
            "height": f"var(--graph-height, clamp(21.25rem, {height}, 115vw))",
            "inspector": panel,
        }


def yes_or_no(state: State) -> frozenset[str]:
    """Only of a sample is it known what 0 and 1 mean."""
    sample = None if state.uses_uploads else SAMPLES.get(state.sample)
    return sample.yes_or_no if sample else frozenset()


def for_reading(state: State) -> Notation:
    return Notation(is_typeset=True, yes_or_no=yes_or_no(state))


def cuts_digest(tree: Tree) -> bytes:
    """Tells the prunings of one full tree apart."""
    return hashlib.sha256(tree.cuts.tobytes()).digest()


class _Viewer:
    """The fields of the state that belong to one graph."""

    def __init__(self, state: State, name: str, nodes: int, about: About) -> None:
        self.about = about
        self._passing = state.passing
        self._room_key = f"room.{name}.presented" if is_presenting(state) else f"room.{name}"
        prefix = "" if name == "explore" else f"{name}-"
        self.selected = state.number(f"{prefix}node", range(nodes), None, about)
        self.focus = state.number(f"{prefix}focus", range(nodes), None, about)
        self.opened = state.nodes(f"{prefix}open", nodes, about)
        self.folded = state.nodes(f"{prefix}fold", nodes, about)

    @property
    def room(self) -> tuple[int, int] | None:
        return self._passing.get(self._room_key)

    def adopt(self, asked: Any) -> None:
        """Take on the view that the browser asks for, unless it is about a tree that has since been replaced."""
        if not isinstance(asked, dict):
            return
        self._passing[self._room_key] = tuple(min(max(int(pixels), 100), 4000) for pixels in asked["room"])
        if asked["about"] == self.about.tag:
            self.selected.set(asked["selected"])
            self.focus.set(asked["focus"])
            self.opened.set(frozenset(asked["opened"][-MOST_UNFOLDED:]))
            self.folded.set(frozenset(asked["folded"][-MOST_UNFOLDED:]))


def inspecting(grown: Grown, tree: Tree, result: Result | None = None) -> Callable[[int], str]:
    """The usual panel: a node's rule, its counts, why the `result` cut or kept it, and every candidate's gain."""

    def panel(node: int) -> str:
        reason = SHARED.get(("reason", grown.key, node, notation()), lambda: inspector.reason_html(grown, node))
        pruning = inspector.pruning_html(result, node) if result else ""
        return inspector.summary_html(grown, tree, node) + pruning + reason

    return panel
