"""Trees against each other: where two differ, and whether the gap is more than noise."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from treeviz import progress
from treeviz.analysis.greed import Outcome
from treeviz.analysis.growth import Ranking, Stop, stopping_rule
from treeviz.analysis.metrics import SIGNIFICANT, mcnemar, weighted_mcnemar
from treeviz.compiled import Array
from treeviz.data.dataset import Dataset, Rows
from treeviz.data.holdout import regroup, stratified_folds, stratified_mask
from treeviz.experiment import Result, run
from treeviz.learn.impurity import OPTIMAL
from treeviz.learn.split import Condition, Operator, ThresholdSplit
from treeviz.learn.tree import ROOT, Tree, frozen
from treeviz.settings import Settings

FOLDS, REPEATS = 5, 5
INNER_HOLD_OUT = 0.25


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
        for place, condition in enumerate(conditions):
            if condition.operator is Operator.DIFFERS:
                conditions[place] = replace(condition, operator=Operator.EQUALS, value=other[str(condition.value)])
    return conditions


def _reason(result: Result, node: int, rival: Result, rival_node: int) -> str:
    tree = result.pruned
    if not tree.is_fork[node]:
        return f"Predicts {tree.class_text(node)} here, because {_why_a_leaf(result, node)}."
    ranking = Ranking.at(result.grown, node)
    if not ranking.heuristic.is_greedy:
        passing = "" if ranking.chosen.best else ", though it does not have the highest information gain"
        is_pruned = result.pruned.cut.any() or rival.pruned.cut.any()
        below = f"{Outcome.under(result.full, node)}, and the other tree {Outcome.under(rival.full, rival_node)}"
        opening = "Before pruning, from" if is_pruned else "From"
        return f"Tests {ranking.chosen.split}{passing}. {opening} here down it makes {below}."
    ours, measure = ranking.chosen, ranking.heuristic.score_name
    choice = f"Tests {ours.split}, with a {measure} of {ranking.shown(ours.score)}"
    if not rival.pruned.is_fork[rival_node]:
        return f"{choice}, and keeps the fork."
    theirs = ranking.entry(rival.pruned.attribute(rival_node))
    rivals_split = rival.pruned.split(rival_node)
    if rival.settings.heuristic == OPTIMAL and type(rivals_split) is type(theirs.split):
        theirs = ranking.scored(rivals_split)  # it need not be its attribute's best by any measure
    if theirs is ours and type(ours.split) is type(rivals_split):
        pivot = "threshold" if isinstance(ours.split, ThresholdSplit) else "value"
        return f"{choice}. That is its best {pivot} by {ranking.heuristic.measure.name}."
    if theirs is ours:
        return f"{choice}, in {len(tree.children(node))} branches."
    if theirs.best:
        return f"{choice}. {theirs.split} ties with it, but does not come {result.settings.ties}."
    if not theirs.eligible:
        return f"{choice}. {theirs.split} is ruled out by a gain below the mean."
    return f"{choice} against {ranking.shown(theirs.score)} for {theirs.split}."


def _why_a_leaf(result: Result, node: int) -> str:
    if result.pruned.cut[node]:
        return f"{result.settings.pruning} pruning cut its fork"
    is_searched = stopping_rule(result.grown, node) is Stop.NOTHING_SAVED
    return "no test that the search tried would save an error" if is_searched else "growth stopped"


@dataclass(frozen=True)
class Disagreement:
    """The rows of a set that only one of two trees gets right."""

    only_first: int
    only_second: int
    rows: int
    p_value: float

    @classmethod
    def between(cls, first: Result, second: Result, name: str = "test") -> "Disagreement":
        rows = first.dataset.sets[name]
        ours, theirs = (each.grown.tallies[name].predictions(each.pruned) == rows.labels for each in (first, second))
        only_first, only_second = int((ours & ~theirs).sum()), int((theirs & ~ours).sum())
        if first.full.is_balanced:
            weights = first.grown.tallies[name].weights[rows.labels]
            p_value = weighted_mcnemar(np.where(ours, weights, -weights)[ours != theirs].astype(float))
        else:
            p_value = mcnemar(only_first, only_second)
        return cls(only_first, only_second, rows.labelled, p_value)


@dataclass(frozen=True)
class Lead:
    """How the tree that ranks first on validation fares against a rival, on the test rows if there are any."""

    rival: Result
    set: str
    is_ahead: bool
    p_value: float

    @classmethod
    def narrowest(cls, leader: Result, rivals: Sequence[Result]) -> "Lead":
        name = "test" if leader.dataset.test.labelled else "validation"
        ours = leader.grown.accuracy(leader.pruned)[name]
        leads = [
            cls(
                each,
                name,
                ours >= each.grown.accuracy(each.pruned)[name],
                Disagreement.between(leader, each, name).p_value,
            )
            for each in rivals
        ]
        clear_losses = [lead for lead in leads if not lead.is_ahead and lead.p_value < SIGNIFICANT]
        return clear_losses[0] if clear_losses else max(leads, key=lambda lead: lead.p_value)


def cross_validate(dataset: Dataset, contenders: Sequence[Settings], seed: int) -> Array:
    """Folds × contenders: the accuracy on each fold of the training rows, for REPEATS shuffles."""
    steps = 1 + REPEATS * FOLDS
    with progress.part(0, of=steps):
        rows = dataset.train.take(dataset.order_by_cells)
    accuracies: list[list[float]] = []
    for repeat in range(REPEATS):
        folds = stratified_folds(rows.labels, FOLDS, seed * REPEATS + repeat)
        for fold in range(FOLDS):
            with progress.part(1 + len(accuracies), of=steps):
                score = partial(_fold_accuracy, dataset, rows.take(folds != fold), rows.take(folds == fold), seed)
                accuracies.append(progress.each(score, contenders))
    return frozen(np.array(accuracies))


def _fold_accuracy(dataset: Dataset, inside: Rows, outside: Rows, seed: int, settings: Settings) -> float:
    # Pruning may look only at rows from inside the training fold.
    held = stratified_mask(inside.labels, INNER_HOLD_OUT * settings.needs_validation, seed)
    result = run(regroup(dataset.schema, inside.take(~held), inside.take(held), outside, key=""), settings)
    return result.grown.accuracy(result.pruned)["test"]
