"""One colour per class and per heuristic, the same everywhere, and legible on light and dark."""

import colorsys

from treeviz.learn.impurity import HEURISTICS

# After Okabe and Ito's colour-blind safe set, with the blue lightened and the yellow darkened.
_CLASSES = ("#3388d0", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#b5a800", "#8c6bd6")
_HEURISTICS = ("#7a6ff0", "#12a5a0", "#a9744f", "#12a5a0", "#5b8fb9", "#e8790c")
"""Gini has the colour of variance impurity, whose tree it grows."""

ACCENT = "#6259e8"
CUT = "#e0455f"
GREY = "#8b90a0"
FAINT = "rgba(139, 144, 160, 0.4)"
SET_COLOURS = {"train": GREY, "validation": "#3aa66b", "test": "#c4459a"}

LIGHT = {
    "ink": "#1d2130",
    "muted": "#5a6072",
    "line": "#b4b9c6",
    "paper": "#ffffff",
    "accent": ACCENT,
    "cut": "#c9304b",
}
"""The graph's named colours in a picture file. In a page, the style sheet gives them."""


def _nth(palette: tuple[str, ...], index: int) -> str:
    if index < len(palette):
        return palette[index]
    hue = index * 0.381966 % 1  # steps of the golden angle never repeat a hue
    lightness = (0.42, 0.54, 0.64)[index % 3]
    rgb = colorsys.hls_to_rgb(hue, lightness, s=0.55)
    return "#" + "".join(f"{round(255 * part):02x}" for part in rgb)


def class_colour(label: int) -> str:
    return _nth(_CLASSES, label)


def heuristic_colour(name: str) -> str:
    return _nth(_HEURISTICS, list(HEURISTICS).index(name))
