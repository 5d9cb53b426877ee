"""One interactive HTML file that works offline, with the dashboard's own graph code."""

import json
from typing import Any

from treeviz.analysis.predictions import merged_paths
from treeviz.experiment import Result
from treeviz.export import origin, settings_of
from treeviz.export.document import document
from treeviz.export.svg import check_drawable
from treeviz.learn.tree import ROOT, Tree
from treeviz.render import inspector
from treeviz.render.graph.arrange import View, arrange
from treeviz.render.graph.network import Overview, asset, graph_script, scene, surroundings
from treeviz.render.graph.shapes import Marks
from treeviz.render.markup import escaped
from treeviz.words import SET_NAMES, percent, shortened

ROOM = (1280, 600)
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

    paths = merged_paths(tree)  # which spares each panel a walk up to the root

    def panel(node: int) -> str:
        reason = inspector.reason_html(result.grown, node) if tree.size <= MOST_EXPLAINED else ""
        return inspector.summary_html(result.grown, tree, node, paths[node]) + reason

    overview = Overview.of(tree.full)
    content = {
        "scenes": scenes,
        "surroundings": surroundings(overview, tree, Marks()),
        "panels": {node: panel(node) for node in tree.order.tolist()},
        "parents": _parents(tree, overview),
        "forks": tree.forks.tolist(),
        "crumbs": {top: [top, tree.condition(top).shortened() if top else "Root"] for top in tops},
    }
    data = json.dumps(content, separators=(",", ":")).replace("<", "\\u003c")
    title = f"Decision tree for {shortened(tree.schema.target, among=tree.schema.names)}"
    scores = (f"{SET_NAMES[name].lower()} {percent(share)}" for name, share in result.grown.accuracy(tree).items())
    summary = f"{origin(tree, settings_of(result, tree))} Accuracy: {', '.join(scores)}."
    body = f"""<body>
<header><h1>{escaped(title)}</h1><p>{summary}</p></header>
<main></main>
<script>{graph_script()}</script>
<script>const tree = {data};
{asset("page.js")}</script>"""
    return document(title, "".join(map(asset, ("page.css", "graph.css", "board.css"))), body)


def _parents(tree: Tree, overview: Overview) -> dict[int, int]:
    """The way up from whatever can be clicked. A node that pruning took away leads to the leaf in its place."""
    gone = {block[0]: int(tree.stand_in[block[0]]) for block in overview.blocks if not tree.standing[block[0]]}
    return {node: tree.parent(node) for node in tree.order.tolist()} | gone
