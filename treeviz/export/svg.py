"""The tree as an SVG picture, from the same shapes as the graph."""

from dataclasses import replace
from typing import NamedTuple

from treeviz.data.dataset import Schema
from treeviz.errors import Cure, TreevizError
from treeviz.export.text import to_dot
from treeviz.learn.tree import Tree
from treeviz.render.colours import LIGHT, class_colour
from treeviz.render.graph.arrange import MOST_STRETCH, Place, View, arrange, bounds
from treeviz.render.graph.labels import text_width
from treeviz.render.graph.shapes import CLEAN, UNMARKED, Curve, DrawnNode, Marks, Rect, Text, drawn_nodes
from treeviz.render.markup import escaped, render
from treeviz.settings import Settings
from treeviz.words import shortened

MOST_NODES = 50_000
SLIDE_SHAPE = 16 / 9
NARROWEST_LEGEND = 320
LEGEND_LINE_HEIGHT = 22
LEGEND_TEXT_SIZE = 13
LEGEND_GAP = 14
SWATCH = 11
_DASHES = ' stroke-dasharray="4 3"'


class _LegendEntry(NamedTuple):
    text: str
    colour: str
    """Empty for the target's name, which has no swatch."""
    x: int
    text_x: int
    end_x: int
    y: int


def to_svg(tree: Tree, settings: Settings, shows_cut: bool = False) -> str:
    """With `shows_cut`, what pruning removed is ghosted in place."""
    layout = tree.full if shows_cut else tree
    check_drawable(layout)
    places = arrange(layout, View())
    left, top, right, bottom = bounds(places)
    # A narrow tree is widened towards the shape of a slide.
    to_fill_slide = SLIDE_SHAPE * (bottom - top) / (right - left)
    stretch = min(max(to_fill_slide, 1), MOST_STRETCH)
    places = [replace(place, x=place.x * stretch) for place in places]
    return drawing(tree, places, UNMARKED if shows_cut else CLEAN, layout, to_dot(tree, settings))


def check_drawable(tree: Tree) -> None:
    if tree.size > MOST_NODES:
        cause = f"A drawing holds at most {MOST_NODES:,} nodes, and this tree has {tree.size:,}."
        raise TreevizError(cause, Cure("prune it"), Cure("set a maximum depth", "max_depth"))


def picture(tree: Tree, view: View) -> str:
    return drawing(tree, arrange(tree, view))


def drawing(tree: Tree, places: list[Place], marks: Marks = UNMARKED, layout: Tree | None = None, dot: str = "") -> str:
    """`layout` is the full tree, if the places are its. `dot` is the tree for the homework checker to read."""
    left, top, right, bottom = (round(side) for side in bounds(places))
    legend = _legend(tree.schema, room=max(right - left, NARROWEST_LEGEND))
    legend_width = max(entry.end_x for entry in legend)
    legend_height = legend[-1].y + LEGEND_LINE_HEIGHT // 2
    overhang = max(legend_width - (right - left), 0) // 2

    nodes = drawn_nodes(places, layout or tree, tree, marks)
    edges = [node.edge for node in nodes if node.edge]
    return render(
        "tree.svg",
        target=tree.schema.target,
        dot=dot,
        colours=LIGHT,
        left=left - overhang,
        top=top,
        width=right - left + 2 * overhang,
        height=bottom - top + legend_height,
        edges_and_nodes="\n".join([*map(_curve, edges), *map(_node, nodes)]),
        legend=legend,
        legend_left=(left + right - legend_width) // 2,
        legend_top=bottom,
        legend_size=LEGEND_TEXT_SIZE,
        swatch=SWATCH,
    )


def _legend(schema: Schema, room: int) -> list[_LegendEntry]:
    """The target and each class's colour, in lines no wider than `room`."""
    keys = [(shortened(schema.target, among=schema.names), "")]
    keys += [(shortened(name, among=schema.classes), class_colour(label)) for label, name in enumerate(schema.classes)]
    entries = []
    x, y = LEGEND_GAP, LEGEND_LINE_HEIGHT // 2
    for text, colour in keys:
        indent = SWATCH + 5 if colour else 0
        width = indent + round(_widest(text, LEGEND_TEXT_SIZE, is_bold=not colour)) + LEGEND_GAP
        if x > LEGEND_GAP and x + width > room:
            x, y = LEGEND_GAP, y + LEGEND_LINE_HEIGHT
        entries.append(_LegendEntry(text, colour, x, x + indent, x + width, y))
        x += width
    return entries


def _widest(text: str, size: int, is_bold: bool) -> float:
    """The width that a text may reach in the reader's font, which is unknown."""
    return text_width(text, size) * (1.15 if is_bold else 1.05)


# A large tree has hundreds of thousands of shapes, which a template would write over ten times as slowly.
def _node(node: DrawnNode) -> str:
    shapes = "".join(_rect(shape) if isinstance(shape, Rect) else _text(shape) for shape in node.shapes)
    fading = f' opacity="{node.opacity}"' if node.opacity < 1 else ""
    return f'<g transform="translate({node.place.x:.1f} {node.place.y})"{fading}>{shapes}</g>'


def _curve(curve: Curve) -> str:
    x1, y1, x2, y2, stroke, thickness, dashed = curve
    bend = (y2 - y1) / 4
    path = f"M{x1:.1f} {y1}C{x1:.1f} {y2 - bend} {x2:.1f} {y1 + bend} {x2:.1f} {y2}"
    return f'<path d="{path}" fill="none" stroke="{_paint(stroke)}" stroke-width="{thickness}"{_DASHES * dashed}/>'


def _rect(rect: Rect) -> str:
    box = f'x="{rect.x:g}" y="{rect.y:g}" width="{rect.width:g}" height="{rect.height:g}" rx="{rect.radius}"'
    outline = f' stroke="{_paint(rect.stroke)}" stroke-width="{rect.thickness}"' if rect.stroke else ""
    return (
        f'<rect {box} fill="{_paint(rect.fill)}" fill-opacity="{rect.fill_opacity}"{outline}{_DASHES * rect.dashed}/>'
    )


def _text(text: Text) -> str:
    style = f'font-size="{text.size}" font-weight="{text.weight}" fill="{_paint(text.fill)}"'
    may_spill = _widest(text.text, text.size, is_bold=text.weight > 400) > text.room + 6
    if may_spill:
        style += f' textLength="{text.room:g}" lengthAdjust="spacingAndGlyphs"'
    baseline = text.y + 0.35 * text.size
    return f'<text x="{text.x:g}" y="{baseline:g}" {style}>{escaped(text.text)}</text>'


def _paint(colour: str) -> str:
    return LIGHT.get(colour, colour or "none")
