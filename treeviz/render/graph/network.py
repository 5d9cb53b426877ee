"""The pyvis network, the overview strip, and all else that `graph.js` needs to show them."""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

import numpy as np
from pyvis.edge import Edge
from pyvis.network import Network
from pyvis.node import Node

from treeviz.compiled import Array
from treeviz.learn.tree import ROOT, Tree
from treeviz.render.colours import class_colour
from treeviz.render.graph.arrange import LARGEST_SCALE, NODE_HEIGHT, PILL_HEIGHT, READABLE_SCALE, Place, bounds
from treeviz.render.graph.shapes import DrawnNode, Marks, drawn_nodes
from treeviz.words import counted, in_reading_order, listed, one_line, shortened

MOST_BLOCKS = 400
OVERVIEW_PIXELS = 1000

SCRIPTS = ("drawing.js", "camera.js", "motion.js", "graph.js")
MOST_CRUMBS = 4
LONGEST_IN_TOOLTIP = 1_000
LONGEST_IN_LIST = 40


@dataclass(frozen=True, eq=False)
class Overview:
    """The whole tree as a strip, in which each node is a block as wide as its number of leaves."""

    tree: Tree
    starts: Array
    widths: Array
    blocks: list[list[int]]
    """Node, start, width, depth and class of the widest nodes."""

    @classmethod
    def of(cls, tree: Tree) -> "Overview":
        widths = tree.subtree_sums(~tree.is_fork)
        starts = tree.offsets(widths)
        widest = np.sort(np.argsort(-widths, kind="stable")[:MOST_BLOCKS])
        columns = widest, starts[widest], widths[widest], tree.depths[widest], tree.labels[widest]
        return cls(tree, starts, widths, np.column_stack(columns).tolist())

    def spans(self, nodes: Array) -> list[list[int]]:
        """Start, width and depth of each node, keeping only the widest of those that share a pixel."""
        nodes = nodes[np.argsort(-self.widths[nodes], kind="stable")]
        pixels = self.starts[nodes].astype(np.int64) * OVERVIEW_PIXELS // self.widths[ROOT]
        nodes = nodes[np.unique(pixels, return_index=True)[1]]
        return np.column_stack((self.starts[nodes], self.widths[nodes], self.tree.depths[nodes])).tolist()


@cache
def asset(name: str, package: str = "render") -> str:
    return files(f"treeviz.{package}").joinpath("static", name).read_text("utf-8")


@cache
def graph_script() -> str:
    """The vis-network build that pyvis bundles, and then our drawing code. Nothing is fetched."""
    vis = files("pyvis").joinpath("templates", "lib", "vis-9.1.2", "vis-network.min.js").read_text("utf-8")
    ours = "\n".join(map(asset, SCRIPTS))
    # One function around the parts lets them share names without giving those to the page.
    return f"{vis.partition('//# sourceMappingURL')[0]}\n;(() => {{\n{ours}}})();\n"


def scene(places: list[Place], layout: Tree, pruned: Tree, marks: Marks) -> dict[str, Any]:
    """The visible nodes and edges, and the way back up to the root."""
    network = Network(directed=True)
    # Filled directly, since add_node and add_edge search all that came before.
    for drawn in drawn_nodes(places, layout, pruned, marks):
        node = drawn.place.node
        options = _node_options(drawn, pruned, marks)
        if drawn.place.folded:
            options["hides"] = _hidden_in_words(node, layout, pruned)
        network.nodes.append(Node(node, "custom", "", **options).options)
        if drawn.edge:
            network.edges.append(Edge(layout.parent(node), node, True, curve=drawn.edge, fade=drawn.opacity).options)
    nodes, edges, *_ = network.get_network_data()

    above = layout.path(places[0].node)[:-1]
    crumbs = [[node, layout.condition(node).shortened()] for node in above[1:][-MOST_CRUMBS:]]
    if above:
        skips_some = len(above) > MOST_CRUMBS + 1
        crumbs.insert(0, [ROOT, "Root …" if skips_some else "Root"])
    return {"nodes": nodes, "edges": edges, "bounds": bounds(places), "crumbs": crumbs}


def surroundings(overview: Overview, pruned: Tree, marks: Marks) -> dict[str, Any]:
    """The legend and the overview, which do not depend on what is unfolded."""
    schema = pruned.schema
    classes = [shortened(name, among=schema.classes) for name in schema.classes]
    return {
        "sizes": {"node": NODE_HEIGHT, "pill": PILL_HEIGHT, "readable": READABLE_SCALE, "largest": LARGEST_SCALE},
        "target": shortened(schema.target, among=schema.names),
        "classes": [[name, class_colour(label)] for label, name in enumerate(classes)],
        "tags": dict(marks.legend),
        "blocks": overview.blocks,
        "cuts": overview.spans(pruned.cuts) if marks.shows_cuts else [],
    }


def _node_options(drawn: DrawnNode, tree: Tree, marks: Marks) -> dict[str, Any]:
    place = drawn.place
    says = _description(place, tree, marks, LONGEST_IN_TOOLTIP)
    options = {
        "x": place.x,
        "y": place.y,
        "breadth": place.labels.width,
        "shapes": drawn.shapes,
        "fade": drawn.opacity,
        "fork": place.labels.as_fork is not None,
        "folded": place.folded,
        "elided": place.labels.elided,
        "says": says,
    }
    if len(says) > 3 * LONGEST_IN_LIST:
        options["entry"] = _description(place, tree, marks, LONGEST_IN_LIST)
    return options


def _description(place: Place, tree: Tree, marks: Marks, length: int) -> str:
    """A node in words, for its tooltip and for the list of nodes. No name is longer than `length`."""
    node = place.node
    if place.labels.elided:
        return f"{len(place.nodes):,} other branches: choose this to see them"
    way_in = "Root" if node == ROOT else listed(tree.condition(each).shortened(length) for each in place.nodes)
    if node in marks.undecided:
        does = "not decided yet"
    elif tree.full.is_fork[node] and not tree.cut[node]:
        does = f"tests {shortened(tree.attribute_name(node), length, tree.schema.names)}"
    else:
        label = tree.class_text(node, length)
        does = f"{'cut, ' if tree.cut[node] else ''}predicts {label}"
    rows = counted(int(tree.sizes[node]), "row")
    fate = "" if tree.standing[node] else ", pruned away"
    return in_reading_order(one_line(f"{way_in}: {does} ({rows}{fate})"))


def _hidden_in_words(node: int, layout: Tree, pruned: Tree) -> str:
    """All that a folded node hides, where its badge counts only what pruning left."""
    hidden = int(layout.subtree_nodes[node]) - 1
    left = max(int(pruned.subtree_nodes[node]) - 1, 0)
    if left == hidden:
        return f"Folded below it: {counted(left, 'node')}."
    if left == 0:
        return f"Folded below it: {counted(hidden, 'node')}, all cut."
    return f"Folded below it: {counted(left, 'node')}, and {hidden - left:,} more that were cut."
