"""One interactive HTML file that works offline, with the dashboard's own graph code."""

import json
from functools import cache
from typing import Any

from treeviz.analysis.predictions import merged_paths
from treeviz.experiment import Result
from treeviz.export import origin, settings_of
from treeviz.export.svg import check_drawable
from treeviz.export.text import to_dot
from treeviz.learn.tree import ROOT, Tree
from treeviz.render import inspector
from treeviz.render.graph.arrange import View, arrange
from treeviz.render.graph.network import Overview, asset, graph_script, scene, surroundings
from treeviz.render.graph.shapes import Marks
from treeviz.render.markup import render
from treeviz.words import shortened

ROOM = (1280, 600)
MOST_EXPLAINED = 600
"""In a tree with more nodes, the arithmetic would make the file too large."""


def to_page(result: Result, tree: Tree) -> str:
    check_drawable(tree)
    scenes = _scenes(tree)
    overview = Overview.of(tree.full)
    content = {
        "scenes": scenes,
        "surroundings": surroundings(overview, tree, Marks()),
        "panels": _panels(result, tree),
        "parents": _parents(tree, overview),
        "forks": tree.forks.tolist(),
        "crumbs": {top: [top, "Root" if top == ROOT else tree.condition(top).shortened()] for top in scenes},
    }
    # With no "<" left, no name can close the script. Jinja's tojson would also spell out every ">", "&" and "'".
    tree_json = json.dumps(content, separators=(",", ":")).replace("<", "\\u003c")
    return render(
        "page.html",
        title=f"Decision tree for {shortened(tree.schema.target, among=tree.schema.names)}",
        origin=origin(tree, settings_of(result, tree)),
        dot=to_dot(tree, settings_of(result, tree)),
        score_name=result.grown.score_name,
        accuracy=result.grown.accuracy(tree),
        styles=[asset("page.css"), asset("graph.css"), asset("board.css")],
        graph_script=graph_script(),
        tree_json=tree_json,
        page_script=asset("page.js"),
    )


def _scenes(tree: Tree) -> dict[int, dict[str, Any]]:
    """With no server to lay out a view, the file carries one for the root and for each folded node."""
    scenes = {}
    tops = [ROOT]
    for top in tops:  # the list grows as folded nodes are found
        places = arrange(tree, View(ROOM, focus=top))
        scenes[top] = scene(places, tree, tree, Marks())
        tops.extend(place.node for place in places if place.folded)
    return scenes


def _panels(result: Result, tree: Tree) -> dict[int, str]:
    """What the inspector shows for each node."""
    paths = merged_paths(tree)  # all in one pass, which spares each node a walk up to the root
    condition_html = cache(inspector.condition_html)  # a whole subtree shares each one
    panels = {}
    for node in tree.order.tolist():
        panels[node] = inspector.summary_html(result.grown, tree, node, map(condition_html, paths[node]))
        if tree.size <= MOST_EXPLAINED:
            if tree is result.pruned:
                panels[node] += inspector.pruning_html(result, node)
            panels[node] += inspector.reason_html(result.grown, node, most_charted=0)
    return panels


def _parents(tree: Tree, overview: Overview) -> dict[int, int]:
    """The way up from whatever can be clicked. A node that pruning took away leads to the leaf in its place."""
    parents = {node: tree.parent(node) for node in tree.order.tolist()}
    for node, *_ in overview.blocks:
        if not tree.standing[node]:
            parents[node] = int(tree.stand_in[node])
    return parents
