"""Choose the nodes to show, as many as fit at a readable size, and place them."""

import heapq
from dataclasses import dataclass, replace

from treeviz.learn.tree import ROOT, Tree
from treeviz.render.graph.labels import DETAIL_SIZE, Labels, hidden_text, pill_width
from treeviz.render.graph.tidy import tidy

NODE_HEIGHT, PILL_HEIGHT, LEVEL_HEIGHT, MARGIN = 44, 17, 84, 8
READABLE_SCALE, LARGEST_SCALE = 11 / DETAIL_SIZE, 1.6
MOST_STRETCH = 1.6


@dataclass(frozen=True)
class View:
    """What the viewer asked to see."""

    room: tuple[int, int] | None = None
    """The pixels to fill. With None, everything is unfolded."""
    focus: int | None = None
    target: int | None = None
    """A node that must be shown, with its branches."""
    opened: frozenset[int] = frozenset()
    folded: frozenset[int] = frozenset()


@dataclass(frozen=True)
class Place:
    nodes: tuple[int, ...]
    """One node, or the sibling leaves with no rows, which are drawn as one."""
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
    return _Arranger(tree, view).places()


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
    def __init__(self, tree: Tree, view: View) -> None:
        self.tree, self.view = tree, view
        self._groups: dict[int, tuple[int, ...]] = {}
        self._children: dict[int, list[int]] = {}
        self._labels: dict[int, tuple[Labels, float]] = {}

    def places(self) -> list[Place]:
        if self.view.room is None:
            return self._place(ROOT, set(self.tree.forks.tolist()))
        top, opened = self._start()
        return _spread(
            self._place(top, (self._fill(top, opened) | self.view.opened) - self.view.folded), self.view.room
        )

    def _start(self) -> tuple[int, set[int]]:
        """The top node, and the forks that must be open: those on the way to the target."""
        stand_in, focus, target = self.tree.stand_in, self.view.focus, self.view.target
        path = self.tree.path(ROOT if target is None else int(stand_in[target]))
        if focus is not None:
            return int(stand_in[focus]), {int(stand_in[focus]), *path}
        # Climb from the target for as long as it stays in sight.
        top = max(len(path) - 2, 0)
        while top and self._fits(path[top - 1], set(path)):
            top -= 1
        return path[top], set(path)

    def _fill(self, top: int, opened: set[int]) -> set[int]:
        """Unfold level by level, larger nodes first, skipping whatever does not fit."""

        def priority(node: int) -> tuple[int, int, int]:
            return int(self.tree.nodes["depth"][node]), -int(self.tree.sizes[node]), node

        if not self._fits(top, opened):
            return opened
        waiting = sorted(priority(place.node) for place in self._place(top, opened) if place.folded)
        while waiting:
            *_, node = heapq.heappop(waiting)
            if self._fits(top, opened | {node}):
                opened = opened | {node}
                for child in filter(self.tree.is_fork.__getitem__, self._below(node)):
                    heapq.heappush(waiting, priority(child))
        return opened

    def _fits(self, top: int, opened: set[int]) -> bool:
        assert self.view.room
        left, upper, right, lower = bounds(self._place(top, opened))
        return max((right - left) / self.view.room[0], (lower - upper) / self.view.room[1]) <= 1 / READABLE_SCALE

    def _place(self, top: int, opened: set[int]) -> list[Place]:
        children, levels, waiting = {}, {top: 0}, [top]
        while waiting:
            node = waiting.pop()
            children[node] = self._below(node) if node in opened else []
            levels.update(dict.fromkeys(children[node], levels[node] + 1))
            waiting.extend(reversed(children[node]))
        labels = {node: self._labelled(node) for node in children}
        folded = {node for node in children if labels[node][0].as_fork and not children[node]}
        widths = {node: width for node, (_, width) in labels.items()}
        xs = tidy(children, widths, folded | {node for node in children if self.tree.cut[node]})
        return [
            Place(self._groups.get(n, (n,)), labels[n][0], xs[n], levels[n] * LEVEL_HEIGHT, widths[n] / 2, n in folded)
            for n in children
        ]

    def _below(self, node: int) -> list[int]:
        if node not in self._children:
            tree, children = self.tree, self.tree.children(node)
            empty = [
                c for c in children if not (tree.sizes[c] or tree.is_fork[c]) and tree.label(c) == tree.label(node)
            ]
            if len(empty) > 1:
                self._groups[empty[0]] = tuple(empty)
            self._children[node] = sorted(set(children) - set(empty)) + empty[:1] if len(empty) > 1 else list(children)
        return self._children[node]

    def _labelled(self, node: int) -> tuple[Labels, float]:
        if node not in self._labels:
            labels = Labels.of(self.tree, self._groups.get(node, (node,)))
            hidden = int(self.tree.subtree_nodes[node]) - 1
            badge = pill_width(hidden_text(hidden, hidden - 1)) if hidden and self.view.room else 0
            self._labels[node] = labels, max(labels.width, pill_width(labels.edge), badge)
        return self._labels[node]
