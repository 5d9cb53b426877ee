"""Results as plain sentences, made from the numbers."""

from treeviz.experiment import Result
from treeviz.learn.split import merged
from treeviz.learn.tree import Tree
from treeviz.settings import OPTIONS, Settings
from treeviz.words import SET_NAMES, leaves, listed, percent


def recipe(settings: Settings, with_branching: bool = True) -> str:
    """Such as `Gain ratio, multiway, reduced-error`."""
    pruning = "unpruned" if settings.pruning == "none" else settings.pruning
    parts = OPTIONS["heuristic"].choices[settings.heuristic], with_branching and settings.branching, pruning
    return ", ".join(part for part in parts if part)


def telling_set(accuracy: dict[str, float]) -> str:
    """The set that says most about new rows: test if there is one, then validation."""
    return list(accuracy)[-1]


def pruning_outcome(result: Result) -> str:
    before, after = result.grown.accuracy(result.full), result.grown.accuracy(result.pruned)
    name = telling_set(before)
    was, now, rows = before[name], after[name], SET_NAMES[name].lower()
    if result.pruned.leaves == result.full.leaves:
        tried = result.settings.pruning != "none" and not result.note
        start = "Pruning cut nothing: the tree keeps its" if tried else "The tree has"
        outcome = f"{start} {leaves(result.full.leaves)} and gets {percent(was)} of the {rows} rows right."
        return f"{outcome} With no validation rows, it is left whole." if result.note else outcome
    change = (
        f"stayed at {percent(was)}"
        if was == now
        else f"{'rose' if now > was else 'fell'} from {percent(was)} to {percent(now)}"
    )
    return (
        f"Pruning cut the tree from {result.full.leaves:,} to {leaves(result.pruned.leaves)}, "
        f"and {rows} accuracy {change}."
    )


def where(tree: Tree, node: int, most: int = 3) -> str:
    conditions = [condition.shortened() for condition in merged(tree.conditions(node))]
    return f"where {'… ' * (len(conditions) > most)}{listed(conditions[-most:])}" if conditions else "at the root"
