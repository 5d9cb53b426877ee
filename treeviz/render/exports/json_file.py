"""The saved tree, as a file."""

from dataclasses import replace

from treeviz.experiment import Result
from treeviz.learn.tree import Tree
from treeviz.saved import to_json


def export(result: Result, tree: Tree) -> str:
    return to_json(tree, result.settings if tree is result.pruned else replace(result.settings, pruning="none"))
