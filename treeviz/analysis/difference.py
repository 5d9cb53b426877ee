"""The first node where two trees on the same rows differ, and why."""

from collections import deque
from dataclasses import dataclass

from treeviz.analysis.node import Contest
from treeviz.experiment import Result
from treeviz.learn.conditions import Condition
from treeviz.learn.kernels import THRESHOLD
from treeviz.learn.tree import ROOT, Tree
from treeviz.words import shortened


@dataclass(frozen=True)
class Difference:
    nodes: tuple[int, int]
    reasons: tuple[str, str]
    """For each tree, why it does what it does there."""


def first_difference(first: Result, second: Result) -> Difference | None:
    """The shallowest, and then leftmost, place where the pruned trees part."""
    waiting = deque([(ROOT, ROOT)])
    while waiting:
        ours, theirs = waiting.popleft()
        if _tests(first.pruned, ours) != _tests(second.pruned, theirs):
            return Difference(
                (ours, theirs), (_reason(first, ours, second, theirs), _reason(second, theirs, first, ours))
            )
        waiting.extend(zip(first.pruned.children(ours), second.pruned.children(theirs), strict=True))
    return None


def _tests(tree: Tree, node: int) -> list[Condition]:
    conditions = [tree.condition(child) for child in tree.children(node)]
    if conditions and len(values := tree.schema.attributes[tree.attribute(node)].values) == 2:
        # With two values, `!= a` is just another way to write `= b`.
        other = dict(zip(values, reversed(values), strict=True))
        return [
            Condition(c.attribute, c.name, "=", other[str(c.value)]) if c.operator == "!=" else c for c in conditions
        ]
    return conditions


def _reason(result: Result, node: int, rival: Result, rival_node: int) -> str:
    tree = result.pruned
    if not tree.is_fork[node]:
        why = f"{result.settings.pruning} pruning cut its fork" if tree.cut[node] else "growth stopped"
        return f"Predicts {shortened(tree.class_name(node), among=tree.schema.classes)} here, because {why}."
    contest = Contest.at(result.grown, node)
    ours, measure = contest.chosen, contest.heuristic.score_name
    choice = f"Tests {ours.title}, with a {measure} of {contest.shown(ours.score)}"
    if not rival.pruned.is_fork[rival_node]:
        return f"{choice}, and keeps the fork."
    theirs = contest.entry(rival.pruned.attribute(rival_node))
    if theirs is ours and ours.fork["test"] == rival.pruned.nodes["test"][rival_node]:
        pivot = "threshold" if ours.fork["test"] == THRESHOLD else "value"
        return f"{choice}. That is its best {pivot} by {contest.heuristic.measure.name}."
    if theirs is ours:
        return f"{choice}, in {len(tree.children(node))} branches."
    if theirs.best:
        return f"{choice}. {theirs.title} ties with it, but does not come {result.settings.ties}."
    if not theirs.eligible:
        return f"{choice}. {theirs.title} is ruled out by a gain below the mean."
    return f"{choice} against {contest.shown(theirs.score)} for {theirs.title}."
