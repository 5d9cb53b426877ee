"""Where an exported tree came from."""

from dataclasses import replace

from treeviz.experiment import Result
from treeviz.learn.tree import ROOT, Tree
from treeviz.settings import OPTIONS, Settings
from treeviz.words import counted, leaves


def settings_of(result: Result, tree: Tree) -> Settings:
    """The settings that give a result's full or pruned tree."""
    return result.settings if tree is result.pruned and not result.note else replace(result.settings, pruning="none")


def origin(tree: Tree, settings: Settings) -> str:
    """A line that holds none of the user's text, and so needs no escaping."""
    heuristic = OPTIONS["heuristic"].choices[settings.heuristic].lower()
    pruning = "no pruning" if settings.pruning == "none" else f"{settings.pruning} pruning"
    if settings.pruning == "random":
        pruning += f" (L = {settings.L}, K = {settings.K}, seed {settings.seed})"
    rows = counted(int(tree.sizes[ROOT]), "row")
    return f"{leaves(tree.leaves)}, grown by treeviz on {rows} with {heuristic} and {pruning}."
