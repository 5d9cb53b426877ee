"""The tree graph as a Streamlit component. The server keeps what each user has unfolded and selected."""

import hashlib
import json
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from typing import Any

import streamlit as st

from treeviz.experiment import Grown
from treeviz.learn.tree import Tree
from treeviz.render import inspector
from treeviz.render.graph.arrange import View, arrange
from treeviz.render.graph.network import asset, graph_script, scene, surroundings
from treeviz.render.graph.overview import Overview
from treeviz.render.graph.shapes import Marks
from treeviz.ui.cache import SHARED

FULL_WIDTH, WINDOW_HEIGHT, FOOTER_HEIGHT = 1044, 768, 51
MOST_UNFOLDED = 500


@dataclass
class Graph:
    """One graph on a page."""

    name: str
    tree_key: Hashable
    """Names the full tree. While it and the current node stay the same, so do the selection and the folds."""
    tree: Tree
    size: tuple[int, int]
    """Its pixels in a 1366×768 window. It grows with the window, and the browser then reports its room."""
    marks: Marks = field(default_factory=Marks)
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
        memory, full = self._memory, self.tree.full
        view, layout = memory.view, full if self.ghosts else self.tree
        shape = None if self.ghosts else _digest(self.tree.cuts.tobytes())
        places = SHARED.get(("places", self.tree_key, shape, view), lambda: arrange(layout, view))
        overview = SHARED.get(("overview", self.tree_key), lambda: Overview.of(full))
        data = scene(places, layout, self.tree, self.marks) | surroundings(overview, self.tree, self.marks)
        data |= {
            "about": memory.about,
            "frame": _digest(memory.about, places[0].node, self.ghosts),
            "view": {
                "room": view.room,
                "focus": view.focus,
                "opened": [*view.opened],
                "folded": [*view.folded],
                "selected": memory.selected,
            },
            "current": self.marks.current,
            "growing": self.growing,
            "height": f"clamp(340px, 100vh - {WINDOW_HEIGHT - self.size[1]}px, 115vw)",
            "inspector": self.inspect(memory.selected) if self.inspect and memory.selected is not None else None,
            "snapshot": self.snapshot,
        }
        if self.growing:
            data |= {"blocks": [], "cuts": []}  # an overview would give the tree's future away
        name, nodes = self.name, len(full.nodes)  # the callback outlives this run, and must not hold the tree
        component = st.components.v2.component(
            "tree_graph", js=asset("component.js", "ui"), css=asset("graph.css") + asset("board.css")
        )
        # Streamlit passes bytes as they are, where it would parse and sort a dict again.
        component(
            key=name,
            data=json.dumps(data, separators=(",", ":")).encode(),
            on_view_change=lambda: memory.adopt(st.session_state[name].get("view"), nodes),
        )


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
