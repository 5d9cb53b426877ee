"""The printed tree, as a file."""

from treeviz.learn.tree import Tree
from treeviz.render.text import printed_tree
from treeviz.settings import Settings


def export(tree: Tree, settings: Settings) -> str:
    return printed_tree(tree) + "\n"
