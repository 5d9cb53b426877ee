"""Results as plain sentences, made from the numbers."""

from treeviz.experiment import Result
from treeviz.learn.split import merged
from treeviz.learn.tree import Tree
from treeviz.settings import OPTIONS, Settings
from treeviz.words import SET_NAMES, leaves, listed, percent


def recipe(settings: Settings, with_branching: bool = True) -> str:
    """Such as `Gain ratio, multiway, reduced-error`."""
    pruning = "unpruned" if settings.pruning == "none" else settings.pruning
    heuristic = OPTIONS["heuristic"].choices[settings.heuristic]
    if with_branching:
        return f"{heuristic}, {settings.branching}, {pruning}"
    return f"{heuristic}, {pruning}"


def telling_set(accuracy: dict[str, float]) -> str:
    """The set that says most about new rows: test if there is one, then validation."""
    return list(accuracy)[-1]


def pruning_outcome(result: Result) -> str:
    accuracy = result.grown.accuracy(result.full)
    name = telling_set(accuracy)
    set_name = SET_NAMES[name].lower()
    before = accuracy[name]
    after = result.grown.accuracy(result.pruned)[name]
    size = leaves(result.pruned.leaves)
    if result.pruned.leaves != result.full.leaves:
        change = _change(before, after)
        return f"Pruning cut the tree from {result.full.leaves:,} to {size}, and {set_name} accuracy {change}."

    score = f"gets {percent(before)} of the {set_name} rows right"
    if result.note:
        return f"The tree has {size} and {score}. With no validation rows, it is left whole."
    if result.settings.pruning == "none":
        return f"The tree has {size} and {score}."
    return f"Pruning cut nothing: the tree keeps its {size} and {score}."


def _change(before: float, after: float) -> str:
    if before == after:
        return f"stayed at {percent(before)}"
    return f"{'rose' if after > before else 'fell'} from {percent(before)} to {percent(after)}"


def where(tree: Tree, node: int, most: int = 3) -> str:
    """A node's place in the tree, by the last few conditions on the way to it."""
    conditions = [condition.shortened() for condition in merged(tree.conditions(node))]
    if not conditions:
        return "at the root"
    ellipsis = "… " if len(conditions) > most else ""
    return f"where {ellipsis}{listed(conditions[-most:])}"
