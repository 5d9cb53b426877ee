"""Results as plain sentences, made from the numbers."""

from treeviz.analysis.metrics import SIGNIFICANT
from treeviz.analysis.small_tree import RARE, MissedClass
from treeviz.experiment import Result
from treeviz.learn.id3 import Growth
from treeviz.learn.impurity import HEURISTICS, OPTIMAL
from treeviz.learn.optimal.tests import FEW_THRESHOLDS, SPREAD_THRESHOLDS
from treeviz.learn.split import merged
from treeviz.learn.tree import ROOT, Tree, class_text
from treeviz.pruning import METHODS
from treeviz.settings import Settings
from treeviz.words import SET_NAMES, counted, leaves, listed, percent, shortened

TWINS = "Gini is twice variance impurity, so the two grow one tree."
SOME_THRESHOLDS = (
    f"Of an attribute with over {FEW_THRESHOLDS} thresholds, the search tried {SPREAD_THRESHOLDS}, and those of the "
    "greedy trees. A better tree may use another."
)


def heuristic_label(growth: Growth, skips_thresholds: bool) -> str:
    """An optimal tree's says within what it is optimal."""
    heuristic = HEURISTICS[growth.heuristic]
    if heuristic.is_greedy:
        return heuristic.label
    return f"{heuristic.label} at depth {growth.max_depth}{' (some thresholds)' * skips_thresholds}"


def limits_of(growth: Growth) -> str:
    """Such as `max depth 2, min rows 5`, or nothing. An optimal tree's depth is in its label."""
    has_depth = growth.max_depth is not None and HEURISTICS[growth.heuristic].is_greedy
    limits = [f"max depth {growth.max_depth}"] * has_depth + [f"min rows {growth.min_rows:,}"] * (growth.min_rows > 2)
    return ", ".join(limits)


def in_sentence(label: str) -> str:
    return label.lower().replace("gini", "Gini")


def with_twins(name: str) -> str:
    """The labels of all the heuristics that grow this one's tree."""
    return " or ".join(each.label for other, each in HEURISTICS.items() if name in (other, each.twin))


def compared_as(growth: Growth, skips_thresholds: bool) -> str:
    """A tree's name among its rivals."""
    is_greedy = HEURISTICS[growth.heuristic].is_greedy
    return with_twins(growth.heuristic) if is_greedy else heuristic_label(growth, skips_thresholds)


def recipe(settings: Settings, with_branching: bool = True, label: str = "") -> str:
    """Such as `Gain ratio, multiway, reduced-error`. `label` takes the place of the heuristic's."""
    pruning = "unpruned" if settings.pruning == "none" else settings.pruning
    heuristic = label or HEURISTICS[settings.heuristic].label
    if with_branching:
        return f"{heuristic}, {settings.branching}, {pruning}"
    return f"{heuristic}, {pruning}"


def telling_set(accuracy: dict[str, float]) -> str:
    """The set that says most about new rows: test if there is one, then validation."""
    return list(accuracy)[-1]


def pruning_outcome(result: Result) -> str:
    """What is predicted, what pruning did, and any class that the accuracy hides."""
    accuracy = result.grown.accuracy(result.full)
    name = telling_set(accuracy)
    schema = result.full.schema
    before, after = accuracy[name], result.grown.accuracy(result.pruned)[name]
    tree = f"{'optimal ' * (result.settings.heuristic == OPTIMAL)}tree for {shortened(schema.target, 24, schema.names)}"
    size = leaves(result.pruned.leaves)
    score = f"{'balanced ' * result.full.is_balanced}{SET_NAMES[name].lower()} accuracy"
    if result.pruned.leaves != result.full.leaves:
        outcome = f"Pruning cut the {tree} from {result.full.leaves:,} to {size}, and {score} {_change(before, after)}."
    elif result.note or result.settings.pruning == "none":
        outcome = f"The {tree} has {size}, and its {score} is {percent(before)}."
        until = " until its size is set" * bool(METHODS[result.settings.pruning].choosable)
        outcome += f" With no validation rows, it is left whole{until}." * bool(result.note)
    else:
        outcome = f"Pruning cut nothing: the {tree} keeps its {size}, and its {score} is {percent(before)}."
    outcome += " Only some thresholds were tried." * result.full.skips_thresholds
    return outcome + caveat(result, name)


def caveat(result: Result, name: str) -> str:
    """What a set's accuracy hides, after a space; or nothing."""
    schema = result.full.schema
    if missed := MissedClass.of(result, name):
        rows = counted(missed.rows, f"{SET_NAMES[name].lower()} row")
        finds = f"finds only {missed.found:,} of" if missed.found else "finds none of"
        return f" But it {finds if missed.rows > 1 else 'misses'} the {rows} of {class_text(schema, missed.name, 24)}."
    if result.pruned.leaves == 1 and len(schema.classes) > 1:
        return f" It always answers {result.pruned.class_text(ROOT, 24)}."
    training, tally = result.full.counts[ROOT], result.grown.tallies[name]
    rarest = int(training.argmin())
    if result.full.is_balanced and training[rarest] < RARE * training.mean() and tally.counts[ROOT, rarest]:
        found = int(tally.found(result.pruned)[rarest])
        rows = f"{counted(int(tally.counts[ROOT, rarest]), 'row')} of {class_text(schema, schema.classes[rarest], 24)}"
        false_alarms = counted(tally.predicted_as(result.pruned, rarest) - found, "false alarm")
        return f" It finds {found:,} of {rows}, with {false_alarms}."
    return ""


def on_validation(result: Result) -> str:
    """Such as `84.90% on validation`."""
    accuracy = percent(result.grown.accuracy(result.pruned)["validation"])
    return f"{accuracy}{' balanced accuracy' * result.full.is_balanced} on validation"


def by_chance(p_value: float) -> str:
    """The one verdict on a gap between two trees."""
    figure = "p < 0.001" if p_value < 0.001 else f"p = {p_value:.3f}"
    return f"{'more than' if p_value < SIGNIFICANT else 'within'} noise ({figure})"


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
