"""The saved tree, as a file."""

from treeviz.learn.tree import Tree
from treeviz.saved import to_json
from treeviz.settings import Settings


def export(tree: Tree, settings: Settings) -> str:
    return to_json(tree, settings)
