"""The tree as an SVG picture, from the same shapes as the graph."""

from dataclasses import replace

from treeviz.errors import TreevizError
from treeviz.learn.tree import Tree
from treeviz.render.colours import LIGHT, class_colour
from treeviz.render.graph.arrange import MOST_STRETCH, Place, View, arrange, bounds
from treeviz.render.graph.labels import text_width
from treeviz.render.graph.shapes import Curve, Marks, Rect, Text, drawn_nodes
from treeviz.render.markup import escaped
from treeviz.settings import Settings
from treeviz.words import shortened

MOST_NODES = 50_000
SLIDE_SHAPE = 16 / 9
LEGEND_LINE, LEGEND_SIZE, SWATCH, GAP = 22, 13, 11, 14


def export(tree: Tree, settings: Settings) -> str:
    check_drawable(tree)
    places = arrange(tree, View())
    left, top, right, bottom = bounds(places)
    # A slide is wider than it is tall, so a narrow tree can have some air.
    stretch = min(max(SLIDE_SHAPE * (bottom - top) / (right - left), 1), MOST_STRETCH)
    return drawing(tree, [replace(place, x=place.x * stretch) for place in places])


def check_drawable(tree: Tree) -> None:
    if tree.size > MOST_NODES:
        raise TreevizError(
            f"A drawing holds at most {MOST_NODES:,} nodes, and this tree has {tree.size:,}. Prune it, "
            "or set max-depth."
        )


def picture(tree: Tree, view: View) -> str:
    return drawing(tree, arrange(tree, view))


def drawing(tree: Tree, places: list[Place]) -> str:
    left, top, right, bottom = (round(edge) for edge in bounds(places))
    legend, width, height = _legend(tree, max(right - left, 320))
    spare = max(width - (right - left), 0) // 2
    left, right, bottom = left - spare, right + spare, bottom + height
    drawn = drawn_nodes(places, tree, tree, Marks())
    size = f'width="{right - left}" height="{bottom - top}"'
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="{left} {top} {right - left} {bottom - top}" '
        """font-family="'Source Sans 3', Calibri, Helvetica, Arial, sans-serif" text-anchor="middle">""",
        f"<title>Decision tree for {escaped(tree.schema.target)}</title>",
        f'<rect x="{left}" y="{top}" {size} fill="{LIGHT["paper"]}"/>',
        *(_curve(figure.edge) for figure in drawn if figure.edge),
    ]
    for figure in drawn:
        shapes = "".join(_rect(shape) if isinstance(shape, Rect) else _text(shape) for shape in figure.shapes)
        lines.append(f'<g transform="translate({figure.place.x:.1f} {figure.place.y})">{shapes}</g>')
    corner = f"{(left + right - width) // 2} {bottom - height}"
    lines.append(f'<g transform="translate({corner})" font-size="{LEGEND_SIZE}" fill="{LIGHT["ink"]}">{legend}</g>')
    return "\n".join([*lines, "</svg>\n"])


def _legend(tree: Tree, room: int) -> tuple[str, int, int]:
    """The target and each class's colour, in lines no wider than `room`; then their width and height."""
    schema = tree.schema
    entries = [("", shortened(schema.target, among=schema.names))]
    entries += [(class_colour(n), shortened(name, among=schema.classes)) for n, name in enumerate(schema.classes)]
    shapes, x, y, width = [], GAP, LEGEND_LINE // 2, 0
    for colour, text in entries:
        indent = SWATCH + 5 if colour else 0
        length = round(text_width(text, LEGEND_SIZE) * (1.05 if colour else 1.15))
        if x > GAP and x + indent + length + GAP > room:
            x, y = GAP, y + LEGEND_LINE
        if colour:
            shapes.append(f'<rect x="{x}" y="{y - 10}" width="{SWATCH}" height="{SWATCH}" rx="3" fill="{colour}"/>')
        style = f'text-anchor="start" font-weight="{400 if colour else 700}"'
        shapes.append(f'<text x="{x + indent}" y="{y}" {style}>{escaped(text)}</text>')
        x += indent + length + GAP
        width = max(width, x)
    return "".join(shapes), width, y + LEGEND_LINE // 2


def _paint(colour: str) -> str:
    return LIGHT.get(colour, colour or "none")


def _curve(curve: Curve) -> str:
    x1, y1, x2, y2, stroke, thickness, _ = curve
    path = f"M{x1:.1f} {y1}C{x1:.1f} {y2 - (y2 - y1) / 4} {x2:.1f} {y1 + (y2 - y1) / 4} {x2:.1f} {y2}"
    return f'<path d="{path}" fill="none" stroke="{_paint(stroke)}" stroke-width="{thickness}"/>'


def _rect(rect: Rect) -> str:
    box = f'x="{rect.x:g}" y="{rect.y:g}" width="{rect.width:g}" height="{rect.height:g}" rx="{rect.radius}"'
    outline = f' stroke="{_paint(rect.stroke)}" stroke-width="{rect.thickness}"' if rect.stroke else ""
    return f'<rect {box} fill="{_paint(rect.fill)}" fill-opacity="{rect.strength}"{outline}/>'


def _text(text: Text) -> str:
    # The reader's font is unknown, so text that might spill out is given its width.
    tight = text_width(text.text, text.size) * (1.15 if text.weight > 400 else 1.05) > text.room + 6
    fit = f' textLength="{text.room:g}" lengthAdjust="spacingAndGlyphs"' if tight else ""
    style = f'font-size="{text.size}" font-weight="{text.weight}" fill="{_paint(text.fill)}"{fit}'
    return f'<text x="{text.x:g}" y="{text.y + 0.35 * text.size:g}" {style}>{escaped(text.text)}</text>'
