"""The tree in Graphviz's DOT language."""

from treeviz.export import origin
from treeviz.learn.tree import ROOT, Tree
from treeviz.render.colours import class_colour
from treeviz.render.graph.labels import branch_text
from treeviz.settings import Settings
from treeviz.words import counted, shortened


def _label(*lines: str) -> str:
    # Graphviz reads both backslash escapes and HTML entities in a label.
    safe = (shortened(line, 200).replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;") for line in lines)
    return 'label="' + "\\n".join(safe) + '"'


def export(tree: Tree, settings: Settings) -> str:
    lines = [
        f"// {origin(tree, settings)}",
        "digraph tree {",
        "  ordering=out;",
        '  node [shape=box, style="rounded,filled", fillcolor=white, fontname=Helvetica];',
        "  edge [fontname=Helvetica];",
    ]
    for node in tree.order.tolist():
        rows, label = int(tree.sizes[node]), tree.label(node)
        if tree.is_fork[node]:
            lines.append(f"  {node} [{_label(tree.attribute_name(node), counted(rows, 'row'))}];")
        else:
            words = _label(tree.class_name(node), f"{tree.counts[node, label]}/{rows}")
            lines.append(f'  {node} [{words}, fillcolor="{class_colour(label)}66"];')
        if node != ROOT:
            lines.append(f"  {tree.parent(node)} -> {node} [{_label(branch_text(tree.condition(node), whole=True))}];")
    return "\n".join([*lines, "}\n"])
