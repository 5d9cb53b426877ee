"""The tree as an SVG picture, from the same shapes as the graph."""

from treeviz.errors import TreevizError
from treeviz.experiment import Result
from treeviz.learn.tree import Tree
from treeviz.render.colours import LIGHT
from treeviz.render.graph.arrange import View, arrange, bounds
from treeviz.render.graph.labels import text_width
from treeviz.render.graph.shapes import Curve, Marks, Rect, Text, figures
from treeviz.render.markup import escaped

MOST_NODES = 50_000


def export(result: Result, tree: Tree) -> str:
    check_drawable(tree)
    return picture(tree, View())


def check_drawable(tree: Tree) -> None:
    if tree.size > MOST_NODES:
        raise TreevizError(
            f"A drawing holds at most {MOST_NODES:,} nodes, and this tree has {tree.size:,}. Prune it, "
            "or set max-depth."
        )


def picture(tree: Tree, view: View) -> str:
    places = arrange(tree, view)
    left, top, right, bottom = (round(edge) for edge in bounds(places))
    drawn = figures(places, tree, tree, Marks())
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
    return "\n".join([*lines, "</svg>\n"])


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
