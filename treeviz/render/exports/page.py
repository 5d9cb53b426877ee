"""One interactive HTML file that works offline, with the dashboard's own graph code."""

import json
from typing import Any

from treeviz.experiment import Result
from treeviz.learn.tree import ROOT, Tree
from treeviz.render import inspector
from treeviz.render.exports.document import document
from treeviz.render.exports.svg import check_drawable
from treeviz.render.graph.arrange import View, arrange
from treeviz.render.graph.network import asset, graph_script, scene, surroundings
from treeviz.render.graph.overview import Overview
from treeviz.render.graph.shapes import Marks

ROOM = (1280, 620)
MOST_EXPLAINED = 600
"""In a tree with more nodes, the arithmetic would make the file too large."""


def export(result: Result, tree: Tree) -> str:
    check_drawable(tree)
    # With no server to lay out a view, the file carries one for the root and for each folded node.
    scenes: dict[int, dict[str, Any]] = {}
    tops = [ROOT]
    for top in tops:
        places = arrange(tree, View(ROOM, focus=top))
        scenes[top] = scene(places, tree, tree, Marks())
        tops.extend(place.node for place in places if place.folded)

    def panel(node: int) -> str:
        reason = inspector.reason_html(result.grown, node) if tree.size <= MOST_EXPLAINED else ""
        return inspector.summary_html(result.grown, tree, node) + reason

    content = {
        "scenes": scenes,
        "surroundings": surroundings(Overview.of(tree.full), tree, Marks()),
        "panels": {node: panel(node) for node in tree.order.tolist()},
        "parents": {node: tree.parent(node) for node in tree.order.tolist()},
    }
    data = json.dumps(content, separators=(",", ":")).replace("<", "\\u003c")
    style = (
        ":root { color-scheme: light dark; } body { height: calc(100vh - 16px); }"
        + asset("graph.css")
        + asset("board.css")
    )
    body = f"<body>\n<script>{graph_script()}</script>\n<script>const tree = {data};\n{asset('page.js')}</script>"
    return document(f"Decision tree for {tree.schema.target}", style, body)
