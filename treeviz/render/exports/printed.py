"""The printed tree, as a file."""

from treeviz.experiment import Result
from treeviz.learn.tree import Tree
from treeviz.render.text import printed_tree


def export(result: Result, tree: Tree) -> str:
    return printed_tree(tree) + "\n"
