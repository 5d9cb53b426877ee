"""The tree graph as a Streamlit component. The server keeps what each user has unfolded and selected."""

import hashlib
import json
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import streamlit as st

from treeviz.experiment import Grown
from treeviz.learn.tree import Tree
from treeviz.render import inspector
from treeviz.render.graph.arrange import Place, View, arrange
from treeviz.render.graph.network import asset, graph_script, scene, surroundings
from treeviz.render.graph.overview import Overview
from treeviz.render.graph.shapes import Marks
from treeviz.ui.cache import SHARED

FULL_WIDTH, WINDOW_HEIGHT, FOOTER_HEIGHT = 1044, 768, 51
MOST_UNFOLDED = 500
UNMARKED = Marks()


@dataclass
class Graph:
    """One graph on a page."""

    name: str
    tree_key: Hashable
    """Names the full tree. While it and the current node stay the same, so do the selection and the folds."""
    tree: Tree
    size: tuple[int, int]
    """Its pixels in a 1366×768 window. It grows with the window, and the browser then reports its room."""
    marks: Marks = field(default_factory=lambda: UNMARKED)
    """The current node, if there is one, is always in sight."""
    ghosts: bool = True
    growing: bool = False
    inspect: Callable[[int], str] | None = None
    snapshot: int = 0
    """Raising this makes the browser save the view as a PNG."""

    @property
    def selected(self) -> int | None:
        return self._memory.selected

    @property
    def _memory(self) -> "_Memory":
        key, about = f"{self.name}.memory", _digest(self.tree_key, self.marks.current)
        memory = st.session_state.get(key)
        if memory is None or memory.about != about:
            room = memory.view.room if memory else (self.size[0], self.size[1] - FOOTER_HEIGHT)
            memory = st.session_state[key] = _Memory(about, View(room, target=self.marks.current, growing=self.growing))
        return memory

    def show(self) -> None:
        memory = self._memory
        view, cuts = memory.view, hashlib.sha256(self.tree.cuts.tobytes()).digest()
        layout = self.tree.full if self.ghosts else self.tree
        key = self.tree_key, view, None if self.ghosts else cuts
        places = SHARED.get(("places", *key), lambda: arrange(layout, view))
        draw = partial(self._drawing, places, layout)
        # A class on one sample keeps arriving at the same few trees, so an unmarked drawing is shared.
        drawing = SHARED.get(("drawing", *key, cuts), draw) if self.marks is UNMARKED else draw()

        name, nodes = self.name, len(layout.nodes)  # the callback outlives this run, and must not hold the tree
        style = asset("graph.css") + asset("board.css")
        component = st.components.v2.component("tree_graph", js=asset("component.js", "ui"), css=style)
        # Streamlit passes bytes as they are, where it would parse and sort a dict again.
        data = f"[{drawing},{json.dumps(self._own_part(memory, places[0].node))}]".encode()
        component(key=name, data=data, on_view_change=lambda: memory.adopt(st.session_state[name].get("view"), nodes))

    def _drawing(self, places: list[Place], layout: Tree) -> str:
        overview = SHARED.get(("overview", self.tree_key), lambda: Overview.of(self.tree.full))
        drawing = scene(places, layout, self.tree, self.marks) | surroundings(overview, self.tree, self.marks)
        if self.growing:
            drawing |= {"blocks": [], "cuts": []}  # an overview would give the tree's future away
        return json.dumps(drawing, separators=(",", ":"))

    def _own_part(self, memory: "_Memory", top: int) -> dict[str, Any]:
        """All that is about this user rather than the tree."""
        view, selected = memory.view, memory.selected
        folds = {"opened": [*view.opened], "folded": [*view.folded]}
        return {
            "about": memory.about,
            "frame": _digest(memory.about, top, self.ghosts),
            "view": {"room": view.room, "focus": view.focus, "selected": selected, **folds},
            "current": self.marks.current,
            "growing": self.growing,
            "height": f"clamp(340px, 100vh - {WINDOW_HEIGHT - self.size[1]}px, 115vw)",
            "inspector": self.inspect(selected) if self.inspect and selected is not None else None,
            "snapshot": self.snapshot,
        }


@dataclass
class _Memory:
    about: str
    view: View
    selected: int | None = None

    def adopt(self, asked: Any, nodes: int) -> None:
        """Take on the view that the browser asks for, unless it is about a tree that has since been replaced."""
        if not isinstance(asked, dict) or asked.get("about") != self.about:
            return

        def node(value: object) -> int | None:
            return value if isinstance(value, int) and 0 <= value < nodes else None

        opened, folded = (
            frozenset(n for n in asked[name][-MOST_UNFOLDED:] if node(n) is not None) for name in ("opened", "folded")
        )
        width, height = (min(max(int(pixels), 100), 4000) for pixels in asked["room"])
        self.view = replace(self.view, room=(width, height), focus=node(asked["focus"]), opened=opened, folded=folded)
        self.selected = node(asked["selected"])


def inspecting(grown: Grown, tree: Tree) -> Callable[[int], str]:
    """The usual panel: a node's rule, its counts, and every candidate's gain."""

    def panel(node: int) -> str:
        reason = SHARED.get(("reason", grown.key, node), lambda: inspector.reason_html(grown, node))
        return inspector.summary_html(grown, tree, node) + reason

    return panel


def load_graph_script() -> None:
    """Send the drawing code apart from any graph, so that it does not travel again with each change."""
    st.components.v2.component("graph_script", js=graph_script() + asset("loader.js", "ui"))(key="graph-script")


def _digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]
