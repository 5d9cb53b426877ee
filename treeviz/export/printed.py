"""The printed tree, as a file."""

from treeviz.learn.tree import Tree
from treeviz.settings import Settings


def export(tree: Tree, settings: Settings) -> str:
    return str(tree) + "\n"
