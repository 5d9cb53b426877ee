"""Nodes and edges as rectangles, text and curves. The canvas and the SVG export both draw these.

A colour is a hex code, or one of the names in `colours.LIGHT`.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from treeviz.learn.tree import Tree
from treeviz.render.colours import class_colour
from treeviz.render.graph.arrange import LEVEL_HEIGHT, NODE_HEIGHT, PILL_HEIGHT, Place
from treeviz.render.graph.labels import DETAIL_SIZE, TITLE_SIZE, hidden_text, pill_width
from treeviz.words import counted

TOP = -NODE_HEIGHT / 2
BOTTOM = NODE_HEIGHT / 2
THINNEST_EDGE = 1.5
GHOST_OPACITY = 0.5


class Rect(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    radius: float = 0
    fill: str = ""
    fill_opacity: float = 1
    stroke: str = ""
    thickness: float = 1
    dashed: bool = False


class Text(NamedTuple):
    text: str
    x: float
    y: float
    size: int
    weight: int
    fill: str
    room: float
    """The width that it is squeezed into, if it comes out wider."""


class Curve(NamedTuple):
    """An edge, which leaves its fork and meets its label vertically."""

    x1: float
    y1: float
    x2: float
    y2: float
    stroke: str
    thickness: float
    dashed: bool


@dataclass(frozen=True)
class Marks:
    """What a page wants pointed out."""

    path: frozenset[int] = frozenset()
    """Nodes whose edges light up."""
    current: int | None = None
    """A node with a ring around it."""
    undecided: frozenset[int] = frozenset()
    """Nodes that are not yet a fork or a leaf."""
    tag: Callable[[int], str | None] = lambda node: None
    """A few characters for a node's corner."""
    folded_tag: Callable[[int], str | None] = lambda node: None
    """The same, for a folded node that has no tag of its own."""
    detail: Callable[[int], tuple[str, bool] | None] = lambda node: None
    """A figure to show in place of a fork's row count, and whether to stress it."""
    legend: Mapping[str, str] = field(default_factory=dict)
    """What the tags mean."""
    shows_cuts: bool = True
    """If not, a leaf that pruning made looks like any other."""

    @classmethod
    def pointing_at(cls, tree: Tree, node: int, tag: str, meaning: str) -> "Marks":
        return cls(frozenset(tree.path(node)), node, tag={node: tag}.get, legend={tag: meaning})


UNMARKED, CLEAN = Marks(), Marks(shows_cuts=False)


@dataclass(frozen=True)
class DrawnNode:
    """One node, ready to draw. Its shapes are relative to its centre."""

    place: Place
    shapes: list[Rect | Text]
    opacity: float
    edge: Curve | None


def drawn_nodes(places: list[Place], layout: Tree, pruned: Tree, marks: Marks) -> list[DrawnNode]:
    """Draw `pruned` on places arranged for `layout`. If that is the full tree, what was cut is ghosted."""
    xs = {place.node: place.x for place in places}
    top_rows = max(int(layout.sizes[places[0].node]), 1)
    drawn = []
    for place in places:
        ghost = not pruned.standing[place.node]
        lit = not marks.path.isdisjoint(place.nodes)
        edge = None
        if place is not places[0]:
            share = sum(int(layout.sizes[node]) for node in place.nodes) / top_rows
            edge = _edge(xs[layout.parent(place.node)], place, share, ghost, lit)
        shapes = [*_body(place, pruned, marks, ghost), *_pills(place, layout, pruned, marks, lit)]
        drawn.append(DrawnNode(place, shapes, GHOST_OPACITY if ghost and not lit else 1, edge))
    return drawn


def _edge(parent_x: float, place: Place, share: float, ghost: bool, lit: bool) -> Curve:
    """An edge is as thick as its share of the rows, but never too thin to see."""
    thickness = THINNEST_EDGE if ghost else round(THINNEST_EDGE + 8 * share, 1) + lit
    parent_bottom = place.y - LEVEL_HEIGHT + BOTTOM
    label_top = place.y + TOP - PILL_HEIGHT
    return Curve(parent_x, parent_bottom, place.x, label_top, "accent" if lit else "line", thickness, dashed=ghost)


def _body(place: Place, tree: Tree, marks: Marks, ghost: bool) -> Iterator[Rect | Text]:
    node = place.node
    width = place.labels.width
    card = Rect(-width / 2, TOP, width, NODE_HEIGHT, 6, "paper", stroke="line", thickness=1.3, dashed=ghost)
    if marks.current in place.nodes:
        ring = Rect(card.x - 4, TOP - 4, width + 8, NODE_HEIGHT + 8, radius=10)
        yield ring._replace(fill="accent", fill_opacity=0.25, stroke="accent", thickness=2)
    if place.labels.elided:
        yield card._replace(dashed=True)
        yield from _two_lines(place.labels.as_leaf, "muted", width)
    elif node in marks.undecided:
        yield card._replace(dashed=True)
        yield from _fork_face(tree, node, ("?", counted(int(tree.sizes[node]), "row")), width, marks)
    elif place.labels.as_fork and (ghost or not tree.cut[node]):
        yield card
        yield from _fork_face(tree, node, place.labels.as_fork, width, marks)
    else:
        colour = class_colour(tree.label(node))
        cut = tree.cut[node] and not ghost and marks.shows_cuts
        leaf = card._replace(radius=15, stroke="cut" if cut else colour, thickness=2.2 if cut else 1.3)
        yield leaf._replace(stroke="")
        yield leaf._replace(fill=colour, fill_opacity=_leaf_opacity(tree, node))
        yield from _two_lines(place.labels.as_leaf, "ink", width)


def _two_lines(words: tuple[str, str], colour: str, width: int) -> Iterator[Text]:
    yield Text(words[0], 0, -7, TITLE_SIZE, 700, colour, width - 8)
    yield Text(words[1], 0, 9, DETAIL_SIZE, 400, colour, width - 8)


def _leaf_opacity(tree: Tree, node: int) -> float:
    """Faint for an even mix of classes, strong for a pure leaf."""
    if not tree.sizes[node]:
        return 0.04
    chance = 1 / max(len(tree.schema.classes), 2)
    purity = tree.counts[node, tree.label(node)] / tree.sizes[node]
    return round(0.1 + 0.42 * max(float(purity) - chance, 0) / (1 - chance), 2)


def _fork_face(tree: Tree, node: int, words: tuple[str, str], width: int, marks: Marks) -> Iterator[Rect | Text]:
    yield Text(words[0], 0, -11, TITLE_SIZE, 700, "ink", width - 8)
    detail, stressed = marks.detail(node) or (words[1], False)
    weight, colour = (700, "accent") if stressed else (400, "muted")
    yield Text(detail, 0, 4, DETAIL_SIZE, weight, colour, width - 8)
    # A bar, divided among the classes.
    length = width - 10
    x = -length / 2
    rows = int(tree.sizes[node])
    for label, count in enumerate(tree.counts[node].tolist()):
        if count:
            yield Rect(round(x, 1), 12, round(length * count / rows, 1), 6, fill=class_colour(label))
            x += length * count / rows


def _pills(place: Place, layout: Tree, pruned: Tree, marks: Marks, lit: bool) -> Iterator[Rect | Text]:
    node = place.node
    above = TOP - PILL_HEIGHT / 2 - 1
    below = BOTTOM + PILL_HEIGHT / 2 - 1
    if place.labels.edge:
        yield from _pill(place.labels.edge, above, "accent" if lit else "ink", "", 700 if lit else 600)
    if place.labels.elided:
        return
    if marks.shows_cuts and pruned.cut[node] and pruned.standing[node] and node not in marks.undecided:
        yield from _pill("cut", below, "cut", "cut", 400)
    elif place.folded:
        tree = pruned if pruned.standing[node] else layout  # a ghost hides only ghosts
        yield from _pill(hidden_text(int(tree.subtree_nodes[node]) - 1), below, "muted", "line", 400)
    tag = next(filter(None, map(marks.tag, place.nodes)), None)
    if not tag and place.folded:
        tag = marks.folded_tag(node)
    if tag:
        x = place.labels.width / 2 + 1
        width = pill_width(tag)
        yield Rect(x - width / 2, TOP - 10, width, PILL_HEIGHT - 1, 8, "accent")
        yield Text(tag, x, TOP - 2, DETAIL_SIZE, 700, "paper", width - 4)


def _pill(text: str, y: float, colour: str, outline: str, weight: int) -> Iterator[Rect | Text]:
    width = pill_width(text)
    yield Rect(-width / 2, y - PILL_HEIGHT / 2 + 0.5, width, PILL_HEIGHT - 1, 8, "paper", stroke=outline)
    yield Text(text, 0, y, DETAIL_SIZE, weight, colour, width - 4)
