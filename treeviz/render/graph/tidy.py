"""Tidy tree layout, after Reingold and Tilford: subtrees slide together until their outlines touch."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

GAP = 8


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
