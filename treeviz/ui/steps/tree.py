"""The tree so far, with the rows as dots on it. `static/dots.js` piles them up and moves them."""

import json
from functools import partial

from markupsafe import Markup

from treeviz.analysis.dots import Dots, source_of_dots
from treeviz.analysis.growth import Step
from treeviz.learn.tree import ROOT, Tree
from treeviz.render.graph.shapes import Marks
from treeviz.render.inspector import counts_html
from treeviz.render.markup import macros
from treeviz.render.sentences import where
from treeviz.ui import text
from treeviz.ui.graph import Graph, inspecting
from treeviz.ui.screen import Screen
from treeviz.ui.scripts import script


def show_tree(screen: Screen, step: Step) -> None:
    grown, tree = step.grown, step.grown.tree
    marks = Marks(frozenset(tree.path(step.node)), step.node, step.waiting)
    panel = partial(panel_html, step)
    graph = Graph(screen.state, "growing", step.tree, (520, 436), marks, ghosts=False, growing=True, inspect=panel)
    graph.show()

    source = source_of_dots(step)
    dots = screen.cached(("dots", grown.key, source), partial(Dots.of, grown, source), "Sampling rows…")
    resting = dots.resting(step).tolist()
    data = {
        "graph": graph.name,
        "about": graph.picture.about,
        "sample": f"{grown.dataset.key} {source}",
        "labels": dots.labels.tolist(),
        "resting": resting,
        "parents": _parents(tree, resting),
        "splitting": step.node,
    }
    script("Dots")(key="dots", data=json.dumps(data).encode())
    text.aside(caption(tree, dots))


def caption(tree: Tree, dots: Dots) -> str:
    rows = int(tree.sizes[dots.source])
    place = "" if dots.source == ROOT else f" {where(tree, dots.source, 2)}"
    if len(dots.labels) == rows:
        return f"Each dot is a training row{place}."
    return f"The dots are an even sample: {len(dots.labels):,} of the {rows:,} training rows{place}."


def panel_html(step: Step, node: int) -> str:
    """A node that is yet to be decided keeps its future to itself."""
    grown, tree = step.grown, step.grown.tree
    if not step.tree.standing[node]:
        return ""
    if node not in step.waiting:
        return inspecting(grown, tree)(node)
    counts = counts_html(grown.dataset.classes, {"train": tree.counts[node]})
    return str(macros("steps.html").undecided(where(tree, node), Markup(counts)))


def _parents(tree: Tree, nodes: list[int]) -> dict[int, int]:
    """Of these nodes and all above them, since the graph may have folded some away."""
    parents: dict[int, int] = {}
    for node in nodes:
        while node != ROOT and node not in parents:
            parents[node] = tree.parent(node)
            node = parents[node]
    return parents
