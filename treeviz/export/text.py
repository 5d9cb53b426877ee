"""The tree as text: printed, as IF-THEN rules in Markdown, and in Graphviz's DOT language."""

import re

from treeviz.analysis.predictions import merged_paths
from treeviz.export import origin
from treeviz.learn.split import Condition
from treeviz.learn.tree import ROOT, Tree
from treeviz.render.colours import class_colour
from treeviz.render.graph.labels import branch_text
from treeviz.settings import Settings
from treeviz.words import counted, one_line, percent, shortened


def to_printed(tree: Tree, settings: Settings) -> str:
    return f"{tree}\n"


def to_rules(tree: Tree, settings: Settings) -> str:
    paths = merged_paths(tree)
    lines = [
        f"# Rules for {_code_span(tree.schema.target)}\n",
        f"{origin(tree, settings)}\n",
        "Use the first rule that fits. Support and accuracy are on the training rows.",
        *["Each class counts equally, so a rule may name a rare class that few of its rows have."] * tree.is_balanced,
        'A missing cell meets no condition but "is missing".\n',
    ]
    for node, conditions in paths.items():
        if not tree.is_fork[node]:
            lines.append(f"{_rule(tree, node, conditions)} ({_support(tree, node)})")
    if tree.is_fork[ROOT]:
        lines.append("\n## For a value that has no branch\n")
    deepest_first = tree.forks[::-1].tolist()
    for fork in deepest_first:
        # A fork with its parent's class needs no rule, since the parent's gives the same answer.
        if fork == ROOT or tree.label(fork) != tree.label(tree.parent(fork)):
            lines.append(_rule(tree, fork, paths[fork]))
    return "\n".join(lines) + "\n"


def _rule(tree: Tree, node: int, conditions: list[Condition]) -> str:
    prediction = _code_span(tree.class_name(node))
    if conditions:
        return f"- IF {' AND '.join(map(_condition, conditions))} THEN {prediction}"
    return f"- OTHERWISE {prediction}" if tree.is_fork[ROOT] else f"- ALWAYS {prediction}"


def _condition(condition: Condition) -> str:
    value = f" {_code_span(condition.value_text)}" if condition.value_text else ""
    return f"{_code_span(condition.name)} {condition.operator.typed}{value}"


def _support(tree: Tree, leaf: int) -> str:
    rows = int(tree.sizes[leaf])
    accuracy = f"accuracy {percent(tree.counts[leaf, tree.label(leaf)] / rows, 1)}" if rows else "its parent's majority"
    return f"support {counted(rows, 'row')}, {accuracy}"


def _code_span(text: str) -> str:
    """Markdown leaves the text in a code span alone, if the fence is longer than any run of backticks in it."""
    longest_run = max(map(len, re.findall("`+", text)), default=0)
    fence = "`" * (longest_run + 1)
    padding = " " if longest_run else ""
    return f"{fence}{padding}{one_line(text)}{padding}{fence}"


def to_dot(tree: Tree, settings: Settings) -> str:
    lines = [
        f"// {origin(tree, settings)}",
        "digraph tree {",
        "  ordering=out;",
        '  node [shape=box, style="rounded,filled", fillcolor=white, fontname=Helvetica];',
        "  edge [fontname=Helvetica];",
    ]
    for node in tree.order.tolist():
        rows = int(tree.sizes[node])
        if tree.is_fork[node]:
            lines.append(f"  {node} [{_dot_label(tree.attribute_name(node), counted(rows, 'row'))}];")
        else:
            label = tree.label(node)
            words = _dot_label(tree.class_name(node), f"{tree.counts[node, label]}/{rows}")
            lines.append(f'  {node} [{words}, fillcolor="{class_colour(label)}66"];')
        if node != ROOT:
            branch = branch_text(tree.condition(node), whole=True)
            lines.append(f"  {tree.parent(node)} -> {node} [{_dot_label(branch)}];")
    return "\n".join([*lines, "}\n"])


def _dot_label(*lines: str) -> str:
    # Graphviz reads both backslash escapes and HTML entities in a label.
    safe = (shortened(line, 200).replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;") for line in lines)
    return 'label="' + "\\n".join(safe) + '"'
