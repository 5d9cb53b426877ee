"""The printed tree."""

from collections.abc import Iterator

from treeviz.learn.tree import ROOT, Tree
from treeviz.words import one_line


def tree_lines(tree: Tree) -> Iterator[str]:
    """One branch a line, `| ` per level, and the class after the colon of a leaf."""
    if not tree.is_fork[ROOT]:
        yield one_line(tree.class_name(ROOT))
    for node in tree.order[1:].tolist():
        outcome = "" if tree.is_fork[node] else f" {tree.class_name(node)}"
        yield "| " * (int(tree.nodes["depth"][node]) - 1) + one_line(f"{tree.condition(node)} :{outcome}")


def printed_tree(tree: Tree) -> str:
    return "\n".join(tree_lines(tree))
