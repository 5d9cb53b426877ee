"""The plane beside the tree, and what `plane.js` needs to tie the two together."""

import json
from dataclasses import dataclass, field
from functools import partial
from math import ceil, floor
from typing import Any

import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from treeviz.analysis.regions import Plane
from treeviz.compiled import Array
from treeviz.learn.tree import ROOT, Tree
from treeviz.render.charts import CONFIG
from treeviz.render.colours import class_colour
from treeviz.ui.graph import Graph, yes_or_no
from treeviz.ui.playground.bounds import bounds
from treeviz.ui.playground.brush import Brush
from treeviz.ui.playground.chart import DECIMALS, REGION_OPACITY, Outlines, Points, plane_chart, standing_alone
from treeviz.ui.present import is_presenting
from treeviz.ui.saving import Records, Saved, save_if_asked
from treeviz.ui.scripts import script
from treeviz.ui.state import State
from treeviz.words import leaves, shortened

GRAPH = "playground"
GRAPH_SIZE = (540, 508)
PRESENTED_DOTS = 1.5
"""How many times as wide a dot is in Present."""


@dataclass(frozen=True)
class Places:
    plane: DeltaGenerator
    graph: DeltaGenerator
    under_graph: DeltaGenerator

    @classmethod
    def side_by_side(cls) -> "Places":
        left, right = st.container(key="board").columns([12, 13], gap="small")
        return cls(left, right.container(), right)


@dataclass(frozen=True, eq=False)
class Board:
    """It can draw any pruning of one full tree, on any thread, and does not keep that tree alive."""

    plane: Plane
    points: Points
    classes: tuple[str, ...]
    marks_wrong: bool
    earlier: list[Outlines] = field(default_factory=list)

    def show(self, places: Places, state: State, tree: Tree, brush: Brush | None = None) -> Graph:
        outlines = Outlines.of(self.plane, tree)
        dot, answered = self.points.size * (PRESENTED_DOTS if is_presenting(state) else 1), yes_or_no(state)
        figure = plane_chart(
            tree.schema, self.classes, self.plane, outlines, self.earlier, self.points, self.marks_wrong, dot, answered
        )
        graph = Graph(state, GRAPH, tree, GRAPH_SIZE, ghosts=False, prefers_whole=True)
        data = self._fixed_part(tree) | {
            "dot": dot,
            "bounds": bounds(tree.schema, self.plane, answered),
            "pruning": self._pruning(tree, outlines),
            "brush": brush and brush.for_script(),
        }

        def painted() -> None:
            if brush:
                brush.take(st.session_state["plane-script"].get("strokes"))

        with places.plane, st.container(key="plane", height="stretch", gap=None):
            st.plotly_chart(figure, key="plane-chart", config=CONFIG | {"staticPlot": True}, height="stretch")
            standalone = partial(
                standing_alone, figure, self.points, self.points.wrong(tree) if self.marks_wrong else None, dot
            )
            saved = Saved(
                "regions", f"The regions of a tree with {leaves(tree.leaves)}", partial(self._records, tree), standalone
            )
            save_if_asked("plane-chart", figure, saved)
            in_json = json.dumps(data, separators=(",", ":"))
            script("Plane")(key="plane-script", data=in_json.encode(), on_strokes_change=painted)
        with places.graph:
            graph.show()
        return graph

    def _records(self, tree: Tree) -> Records:
        """The regions. A category's band is given by the first and the last value in it."""
        regions, axes = self.plane.regions(tree), (self.plane.across, self.plane.up)
        for edges, label in zip(regions.edges.reshape(-1, 2, 2).tolist(), regions.labels.tolist(), strict=True):
            record: dict[str, str] = {}
            for axis, (low, high) in zip(axes, edges, strict=True):
                column = tree.schema.attributes[axis.attribute]
                if column.kind == "numeric":
                    record |= {f"{column.name} above": column.text(low), f"{column.name} up to": column.text(high)}
                else:
                    record |= {
                        f"{column.name} from": column.values[ceil(low)],
                        f"{column.name} to": column.values[floor(high)],
                    }
            yield record | {"class": self.classes[label]}

    def frame(self, tree: Tree) -> dict[str, Any]:
        """All of the plane that follows a held slider."""
        return self._pruning(tree, Outlines.of(self.plane, tree))

    def _pruning(self, tree: Tree, outlines: Outlines) -> dict[str, Any]:
        regions = outlines.regions
        known = np.concatenate([self.plane.nodes, self.points.ends])
        return {
            "nodes": regions.nodes.tolist(),
            "labels": regions.labels.tolist(),
            "edges": outlines.edges.tolist(),
            "borders": outlines.borders.tolist(),
            "borderWidth": outlines.border_width,
            "wrong": self.points.wrong(tree).tolist() if self.marks_wrong else [],
            "cuts": np.unique(tree.stand_in[known[~tree.standing[known]]]).tolist(),
            "forks": regions.nodes[tree.is_fork[regions.nodes]].tolist(),
        }

    def _fixed_part(self, tree: Tree) -> dict[str, Any]:
        plane, points = self.plane, self.points
        x, y = plane.across.shares(points.x).round(DECIMALS), plane.up.shares(points.y).round(DECIMALS)
        nodes = _with_ancestors(tree, np.concatenate([plane.nodes, points.ends]))
        return {
            "points": list(zip(x.tolist(), y.tolist(), points.labels.tolist(), points.ends.tolist(), strict=True)),
            "parents": np.column_stack([nodes, tree.parents[nodes]]).tolist(),
            "colours": [class_colour(label) for label in range(len(self.classes))],
            "fills": len(tree.schema.classes),
            "opacity": REGION_OPACITY,
            "classes": [shortened(name, 20, self.classes) for name in self.classes],
            "isSlice": len(tree.schema.attributes) > 2,
        }


def _with_ancestors(tree: Tree, nodes: Array) -> Array:
    """All but the root, which has no parent."""
    found = np.zeros(tree.node_count, bool)
    found[ROOT] = True
    while len(nodes := np.unique(nodes[~found[nodes]])):
        found[nodes] = True
        nodes = tree.parents[nodes]
    return np.flatnonzero(found)[1:]
