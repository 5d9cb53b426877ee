"""Choose the nodes to show, as many as fit at a readable size, and place them."""

import heapq
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from treeviz.learn.tree import ROOT, Tree
from treeviz.render.graph.labels import DETAIL_SIZE, Labels, hidden_text, pill_width

NODE_HEIGHT, PILL_HEIGHT, LEVEL_HEIGHT, MARGIN = 44, 17, 84, 8
READABLE_SCALE, LARGEST_SCALE = 11 / DETAIL_SIZE, 1.6
MOST_STRETCH = 1.6
FEW_BRANCHES = 3

GAP = 8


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
    reach: float
    """Half the width of the node with its pills."""
    folded: bool

    @property
    def node(self) -> int:
        return self.nodes[0]


def arrange(tree: Tree, view: View) -> list[Place]:
    """The visible nodes in printed order."""
    if view.room is None:
        return _Arranger(tree, view).place(ROOT, set(tree.forks.tolist()))
    path = tree.path(ROOT if view.target is None else int(tree.stand_in[view.target]))
    arranger = _Arranger(tree, view)
    if view.focus is not None:
        top, opened = int(tree.stand_in[view.focus]), {int(tree.stand_in[view.focus]), *path}
    else:
        # Wide forks on the way show only the branch taken, if that brings more of the way into sight.
        arranger = min(arranger, _Arranger(tree, view, narrow=path), key=lambda each: each.climb(path))
        top, opened = path[arranger.climb(path)[1]], arranger.way(path)
    return _spread(arranger.place(top, (arranger.fill(top, opened) | view.opened) - view.folded), view.room)


def bounds(places: list[Place]) -> tuple[float, float, float, float]:
    """Left, top, right and bottom."""
    left, right = min(p.x - p.reach for p in places), max(p.x + p.reach for p in places)
    top = -NODE_HEIGHT / 2 - (PILL_HEIGHT if places[0].labels.edge else 4)
    bottom = max(p.y for p in places) + NODE_HEIGHT / 2 + PILL_HEIGHT
    return left - MARGIN, top - MARGIN, right + MARGIN, bottom + MARGIN


def _spread(places: list[Place], room: tuple[int, int]) -> list[Place]:
    """Give a narrow tree some of the width that it leaves unused."""
    left, top, right, bottom = bounds(places)
    scale = min(max(room[1] / (bottom - top), READABLE_SCALE), LARGEST_SCALE)
    stretch = min(max(room[0] / scale / (right - left), 1), MOST_STRETCH)
    return [replace(place, x=round(place.x * stretch, 1)) for place in places]


class _Arranger:
    def __init__(self, tree: Tree, view: View, narrow: Sequence[int] = ()) -> None:
        self.tree, self.view = tree, view
        self._taken = dict(pairwise(narrow))
        self._members: dict[int, tuple[int, ...]] = {}
        self._children: dict[int, list[int]] = {}
        self._labels: dict[int, tuple[Labels, float]] = {}

    def way(self, path: list[int]) -> set[int]:
        """The forks that must be open: those above the target, and the target if there is room."""
        fits = len(path) == 1 or self.view.growing or self._fits(path[-2], set(path))
        return set(path if fits else path[:-1])

    def climb(self, path: list[int]) -> tuple[bool, int]:
        """Whether even the target's parent overflows, and the highest step that keeps the target in sight."""
        top, opened = max(len(path) - 2, 0), self.way(path)
        overflows = not self._fits(path[top], opened)
        while top and not overflows and self._fits(path[top - 1], opened):
            top -= 1
        return overflows, top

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

    def _fits(self, top: int, opened: set[int]) -> bool:
        assert self.view.room
        left, upper, right, lower = bounds(self.place(top, opened))
        return max((right - left) / self.view.room[0], (lower - upper) / self.view.room[1]) <= 1 / READABLE_SCALE

    def place(self, top: int, opened: set[int]) -> list[Place]:
        children, levels, waiting = {}, {top: 0}, [top]
        while waiting:
            node = waiting.pop()
            children[node] = self._below(node) if node in opened and node not in self._members else []
            levels.update(dict.fromkeys(children[node], levels[node] + 1))
            waiting.extend(reversed(children[node]))
        labels = {node: self._labelled(node) for node in children}
        folded = {node for node in children if labels[node][0].as_fork and not children[node]}
        widths = {node: width for node, (_, width) in labels.items()}
        xs = tidy(children, widths, folded | {node for node in children if self.tree.cut[node]})  # these have a badge
        return [
            Place(self._members.get(n, (n,)), labels[n][0], xs[n], levels[n] * LEVEL_HEIGHT, widths[n] / 2, n in folded)
            for n in children
        ]

    def _below(self, node: int) -> list[int]:
        """A fork's children, with one standing for any that are drawn together."""
        if node not in self._children:
            tree, children = self.tree, self.tree.children(node)
            if node in self._taken and len(children) > FEW_BRANCHES:
                group, labels = tuple(child for child in children if child != self._taken[node]), Labels.of_others
            else:
                group, labels = tuple(child for child in children if self._is_empty(child)), Labels.of
            if len(group) > 1:
                self._members[group[0]] = group
                self._labels[group[0]] = self._measured(labels(tree, group), hidden=0)
            self._children[node] = [*sorted(set(children) - set(group)), group[0]] if len(group) > 1 else list(children)
        return self._children[node]

    def _is_empty(self, node: int) -> bool:
        tree = self.tree
        return not (tree.sizes[node] or tree.is_fork[node]) and tree.label(node) == tree.label(tree.parent(node))

    def _labelled(self, node: int) -> tuple[Labels, float]:
        if node not in self._labels:
            self._labels[node] = self._measured(Labels.of(self.tree, (node,)), int(self.tree.subtree_nodes[node]) - 1)
        return self._labels[node]

    def _measured(self, labels: Labels, hidden: int) -> tuple[Labels, float]:
        """With the width that the node needs, however much of what it hides is cut."""
        badge = pill_width(hidden_text(hidden, hidden - 1)) if hidden and self.view.room else 0
        return labels, max(labels.width, pill_width(labels.edge), badge)


@dataclass
class _Outline:
    """A subtree's left and right edge at each level, deepest first, each to be moved by `shift`."""

    left: list[float]
    right: list[float]
    shift: float = 0


def _abut(first: _Outline, second: _Outline) -> tuple[_Outline, float]:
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


def tidy(children: Mapping[int, Sequence[int]], widths: Mapping[int, float], tall: set[int]) -> dict[int, float]:
    """Each node's x, with the top at 0. `children` lists parents first; nothing tucks in under a `tall` node."""
    outlines: dict[int, _Outline] = {}
    offsets: dict[int, float] = {}
    for node in reversed(list(children)):
        half = widths[node] / 2
        outline = _Outline([-half], [half]) if node in tall else _Outline([], [])
        if children[node]:
            first, *others = children[node]
            outline, offsets[first] = outlines.pop(first), 0
            for child in others:
                outline, offsets[child] = _abut(outline, outlines.pop(child))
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
