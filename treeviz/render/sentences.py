"""Results as plain sentences, made from the numbers."""

from treeviz.analysis.duel import Duel
from treeviz.experiment import Result
from treeviz.settings import OPTIONS, Settings
from treeviz.words import SET_NAMES, counted, leaves, percent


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
        start = "Pruning found nothing worth cutting: the tree keeps its" if tried else "The tree has"
        return f"{start} {leaves(result.full.leaves)} and gets {percent(was)} of the {rows} rows right."
    change = (
        f"stayed at {percent(was)}"
        if was == now
        else f"{'rose' if now > was else 'fell'} from {percent(was)} to {percent(now)}"
    )
    return f"Pruning cut the tree from {result.full.leaves:,} to {leaves(result.pruned.leaves)}, and {rows} accuracy {change}."


def by_chance(p_value: float) -> str:
    often = "less than 0.1%" if p_value < 0.001 else percent(p_value, 1 if p_value < 0.1 else 0)
    verdict = "more than noise" if p_value < 0.05 else "within noise"
    return f"a gap this large arises by chance {often} of the time, so it is {verdict}"


def duel_outcome(duel: Duel) -> str:
    disputed = duel.only_first + duel.only_second
    if not disputed:
        return f"A and B are right on exactly the same test rows, all {duel.rows:,} considered."
    return (
        f"A and B differ on {disputed:,} of {counted(duel.rows, 'test row')}. A is right on {duel.only_first:,} "
        f"and B on {duel.only_second:,}; {by_chance(duel.p_value)}."
    )
