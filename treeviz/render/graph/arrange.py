"""Choose the nodes to show, as many as fit at a readable size, and place them."""

import heapq
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from treeviz.analysis.small_tree import MOST_READABLE_LEAVES
from treeviz.learn.tree import ROOT, Tree
from treeviz.render.graph.labels import DETAIL_SIZE, MOST_IN_FULL, Labels, hidden_text, pill_width

NODE_HEIGHT = 44
PILL_HEIGHT = 17
LEVEL_HEIGHT = 84
MARGIN = 8
GAP = 8
READABLE_SCALE = 11 / DETAIL_SIZE
"""The zoom at which the smallest text is 11 pixels high."""
WHOLE_SCALE = 8 / DETAIL_SIZE
"""The zoom that is put up with to see all of a tree."""
LARGEST_SCALE = 1.6
MOST_STRETCH = 1.6
FEW_BRANCHES = 3


@dataclass(frozen=True)
class View:
    """What the viewer asked to see."""

    room: tuple[int, int] | None = None
    """The pixels to fill. With None, everything is unfolded."""
    focus: int | None = None
    target: int | None = None
    """A node that must be shown, with as much of the way to it as fits."""
    growing: bool = False
    """Whether the target's branches must be shown even if they do not fit."""
    opened: frozenset[int] = frozenset()
    folded: frozenset[int] = frozenset()
    prefers_whole: bool = False
    """Whether a tree that nearly fits is drawn smaller, rather than folded."""
    crumb_room: int = 0
    """The pixels to leave above a subtree, for the way back to the root."""

    def showing(self, tree: Tree, node: int) -> "View":
        """With the way to a node unfolded, whatever the room."""
        above = frozenset(tree.path(node)[:-1])
        return replace(self, opened=self.opened | above, folded=self.folded - above)


@dataclass(frozen=True)
class Place:
    nodes: tuple[int, ...]
    """One node, or siblings drawn as one: leaves with no rows, or the branches off the way to the target."""
    labels: Labels
    x: float
    y: float
    half_width: float
    """Of the node with its pills."""
    folded: bool

    @property
    def node(self) -> int:
        return self.nodes[0]


def arrange(tree: Tree, view: View) -> list[Place]:
    """The visible nodes in printed order."""
    arranger = _Arranger(tree, view)
    if view.room is None:
        return arranger.place(ROOT, set(tree.forks.tolist()))
    target = ROOT if view.target is None else int(tree.stand_in[view.target])
    path = tree.path(target)
    if view.focus is not None:
        top = int(tree.stand_in[view.focus])
        opened = {top, *path}
    else:
        # Wide forks on the way show only the branch taken, if that brings more of the way into sight.
        narrow = _Arranger(tree, view, narrow=path)
        arranger = min(arranger, narrow, key=lambda each: each.highest_top(path))
        _, depth = arranger.highest_top(path)
        top = path[depth]
        opened = arranger.forks_to_open(path)
    if view.prefers_whole and arranger.nearly_fits():
        opened = set(tree.forks.tolist())
    opened = (arranger.fill(top, opened) | view.opened) - view.folded
    return _spread(arranger.place(top, opened), view.room)


def bounds(places: list[Place]) -> tuple[float, float, float, float]:
    """Left, top, right and bottom."""
    left = min(place.x - place.half_width for place in places)
    right = max(place.x + place.half_width for place in places)
    top = -NODE_HEIGHT / 2 - (PILL_HEIGHT if places[0].labels.edge else 4)
    bottom = max(place.y for place in places) + NODE_HEIGHT / 2 + PILL_HEIGHT
    return left - MARGIN, top - MARGIN, right + MARGIN, bottom + MARGIN


def _spread(places: list[Place], room: tuple[int, int]) -> list[Place]:
    """Give a narrow tree some of the width that it leaves unused."""
    left, top, right, bottom = bounds(places)
    width, height = room
    scale = min(max(height / (bottom - top), READABLE_SCALE), LARGEST_SCALE)
    stretch = min(max(width / scale / (right - left), 1), MOST_STRETCH)
    return [replace(place, x=round(place.x * stretch, 1)) for place in places]


class _Arranger:
    """Tries out layouts of one tree. Wide forks on the `narrow` path draw their other branches as one."""

    def __init__(self, tree: Tree, view: View, narrow: Sequence[int] = ()) -> None:
        self.tree = tree
        self.view = view
        self._branch_taken = dict(pairwise(narrow))
        self._groups: dict[int, tuple[int, ...]] = {}
        self._children: dict[int, list[int]] = {}
        self._labels: dict[int, tuple[Labels, float]] = {}

    def forks_to_open(self, path: list[int]) -> set[int]:
        """Those above the target, and the target if there is room."""
        fits = len(path) == 1 or self.view.growing or self._fits(path[-2], set(path))
        return set(path if fits else path[:-1])

    def highest_top(self, path: list[int]) -> tuple[bool, int]:
        """Whether even the target's parent overflows, and the least depth to draw from with the target in sight."""
        depth = max(len(path) - 2, 0)
        opened = self.forks_to_open(path)
        overflows = not self._fits(path[depth], opened)
        while depth and not overflows and self._fits(path[depth - 1], opened):
            depth -= 1
        return overflows, depth

    def fill(self, top: int, opened: set[int]) -> set[int]:
        """Unfold level by level, larger nodes first, skipping whatever does not fit."""

        def priority(node: int) -> tuple[int, int, int]:
            return int(self.tree.depths[node]), -int(self.tree.sizes[node]), node

        if not self._fits(top, opened):
            return opened
        waiting = sorted(priority(place.node) for place in self.place(top, opened) if place.folded)
        while waiting:
            *_, node = heapq.heappop(waiting)
            if self._fits(top, opened | {node}):
                opened = opened | {node}
                for child in self._below(node):
                    if self._labelled(child)[0].as_fork:
                        heapq.heappush(waiting, priority(child))
        return opened

    def nearly_fits(self) -> bool:
        """With nothing folded."""
        return self.tree.leaves <= MOST_READABLE_LEAVES and self._fits(ROOT, set(self.tree.forks.tolist()), WHOLE_SCALE)

    def _fits(self, top: int, opened: set[int], scale: float = READABLE_SCALE) -> bool:
        assert self.view.room
        left, upper, right, lower = bounds(self.place(top, opened))
        width, height = self.view.room
        if top != ROOT:
            height -= self.view.crumb_room
        return max((right - left) / width, (lower - upper) / height) <= 1 / scale

    def place(self, top: int, opened: set[int]) -> list[Place]:
        children = {}
        levels = {top: 0}
        waiting = [top]
        while waiting:
            node = waiting.pop()
            children[node] = self._below(node) if node in opened and node not in self._groups else []
            levels.update(dict.fromkeys(children[node], levels[node] + 1))
            waiting.extend(reversed(children[node]))
        labels = {}
        widths = {}
        for node in children:
            labels[node], widths[node] = self._labelled(node)
        folded = {node for node in children if labels[node].as_fork and not children[node]}
        cut = {node for node in children if self.tree.cut[node]}
        xs = _tidy_layout(children, widths, with_pill_below=folded | cut)
        places = []
        for node in children:
            group = self._groups.get(node, (node,))
            y = levels[node] * LEVEL_HEIGHT
            places.append(Place(group, labels[node], xs[node], y, widths[node] / 2, node in folded))
        return places

    def _below(self, node: int) -> list[int]:
        """A fork's children, with one standing for any that are drawn together."""
        if node in self._children:
            return self._children[node]
        children = list(self.tree.children(node))
        if node in self._branch_taken and len(children) > FEW_BRANCHES:
            group = tuple(child for child in children if child != self._branch_taken[node])
            labels_of = Labels.of_others
        else:
            group = tuple(child for child in children if self._is_empty(child))
            labels_of = Labels.of
        if len(group) > 1:
            first = group[0]
            self._groups[first] = group
            self._labels[first] = self._measured(labels_of(self.tree, group), hidden=0)
            children = [*sorted(set(children) - set(group)), first]
        self._children[node] = children
        return children

    def _is_empty(self, node: int) -> bool:
        tree = self.tree
        return not (tree.sizes[node] or tree.is_fork[node]) and tree.label(node) == tree.label(tree.parent(node))

    def _labelled(self, node: int) -> tuple[Labels, float]:
        if node not in self._labels:
            hidden = int(self.tree.subtree_nodes[node]) - 1
            self._labels[node] = self._measured(Labels.of(self.tree, (node,)), hidden)
        return self._labels[node]

    def _measured(self, labels: Labels, hidden: int) -> tuple[Labels, float]:
        """With the width that the node needs, however much of what it hides is cut."""
        pill_below = pill_width(hidden_text(min(hidden, MOST_IN_FULL))) if hidden and self.view.room else 0
        return labels, max(labels.width, pill_width(labels.edge), pill_below)


@dataclass
class _Outline:
    """A subtree's left and right edge at each level, deepest first, each to be moved by `shift`."""

    left: list[float]
    right: list[float]
    shift: float = 0


def _place_beside(first: _Outline, second: _Outline) -> tuple[_Outline, float]:
    """Move `second` to just right of `first`. Returns their joint outline, and the distance moved."""
    levels = range(-min(len(first.left), len(second.left)), 0)
    distance = max(first.right[level] - second.left[level] for level in levels) + first.shift - second.shift + GAP
    second.shift += distance
    # Reusing the deeper outline keeps the whole layout linear.
    if len(first.left) >= len(second.left):
        first.right[levels.start :] = [edge + second.shift - first.shift for edge in second.right]
        return first, distance
    second.left[levels.start :] = [edge + first.shift - second.shift for edge in first.left]
    return second, distance


def _tidy_layout(
    children: Mapping[int, Sequence[int]], widths: Mapping[int, float], with_pill_below: set[int]
) -> dict[int, float]:
    """Each node's x, with the top at 0, after Reingold and Tilford. `children` lists parents first."""
    outlines: dict[int, _Outline] = {}
    offsets: dict[int, float] = {}
    for node in reversed(list(children)):
        half = widths[node] / 2
        # A pill takes up the level below its node, so that no neighbour's child is placed there.
        outline = _Outline([-half], [half]) if node in with_pill_below else _Outline([], [])
        if children[node]:
            first, *others = children[node]
            outline = outlines.pop(first)
            offsets[first] = 0
            for child in others:
                outline, offsets[child] = _place_beside(outline, outlines.pop(child))
            middle = offsets[children[node][-1]] / 2
            outline.shift -= middle
            offsets.update({child: offsets[child] - middle for child in children[node]})
        outline.left.append(-half - outline.shift)
        outline.right.append(half - outline.shift)
        outlines[node] = outline

    xs = {next(iter(children)): 0.0}
    for node, below in children.items():
        xs.update({child: xs[node] + offsets[child] for child in below})
    return xs
