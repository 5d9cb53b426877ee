"""Results as plain sentences, made from the numbers."""

from collections.abc import Mapping, Sequence
from typing import Any

from treeviz.analysis.duel import FOLDS, Duel
from treeviz.analysis.explain import Explanation
from treeviz.analysis.leaderboard import Entry, branching_matters
from treeviz.analysis.node import Contest
from treeviz.analysis.replay import Replay
from treeviz.analysis.statistics import corrected_t_test
from treeviz.analysis.steps import Step
from treeviz.data.dataset import Dataset
from treeviz.experiment import Grown, Result
from treeviz.learn.compiled import Array
from treeviz.learn.conditions import merged, split_title
from treeviz.learn.tree import ROOT, Tree
from treeviz.settings import OPTIONS, Settings
from treeviz.words import SET_NAMES, counted, leaves, listed, percent, shortened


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


def by_chance(p_value: float) -> str:
    often = "less than 0.1%" if p_value < 0.001 else percent(p_value, 1 if p_value < 0.1 else 0)
    verdict = "more than noise" if p_value < 0.05 else "within noise"
    return f"a gap this large arises by chance {often} of the time, so it is {verdict}"


def duel_outcome(duel: Duel) -> str:
    disputed = duel.only_first + duel.only_second
    if not disputed:
        return f"A and B do not differ: on each of the {duel.rows:,} test rows, both are right or both are wrong."
    return (
        f"A and B differ on {disputed:,} of {counted(duel.rows, 'test row')}. A is right on {duel.only_first:,} "
        f"and B on {duel.only_second:,}; {by_chance(duel.p_value)}."
    )


def size_and_accuracy(result: Result) -> str:
    accuracy = result.grown.accuracy(result.pruned)
    name = telling_set(accuracy)
    return (
        f"{leaves(result.pruned.leaves)}, depth {result.pruned.depth:,}, "
        f"{percent(accuracy[name])} on {SET_NAMES[name].lower()}."
    )


def where(tree: Tree, node: int, most: int = 3) -> str:
    conditions = [condition.brief for condition in merged(tree.conditions(node))]
    return f"where {'… ' * (len(conditions) > most)}{listed(conditions[-most:])}" if conditions else "at the root"


def data_outcome(dataset: Dataset) -> str:
    schema = dataset.schema
    target = shortened(schema.target, among=schema.names)
    return (
        f"{counted(len(dataset.train), 'training row')} with {counted(len(schema.attributes), 'attribute')} predict "
        f"{target}, which has {counted(len(schema.classes), 'class', 'classes')}."
    )


def heuristics_outcome(results: Sequence[Result]) -> str:
    """Ranked by validation accuracy, or without that by size. The test rows never rank."""
    labels = [OPTIONS["heuristic"].choices[result.settings.heuristic].lower() for result in results]
    validated = bool(results[0].dataset.validation.labelled)
    scores = [
        result.grown.accuracy(result.pruned)["validation"] if validated else -result.pruned.leaves for result in results
    ]
    best = max(scores)
    winners = [label for label, score in zip(labels, scores, strict=True) if score == best]
    figure = f"{percent(best)} on validation" if validated else leaves(int(-best))
    if len(winners) == len(labels):
        return f"The heuristics tie here, each with {figure}."
    does = ("does" if len(winners) == 1 else "do") + (" best" if validated else " it most compactly")
    return f"{listed(winners).capitalize()} {does} here, with {figure}."


def cross_validation_outcome(accuracies: Array) -> str:
    first, second = accuracies.mean(axis=0)
    chance = by_chance(corrected_t_test(accuracies[:, 0] - accuracies[:, 1], FOLDS))
    return f"Over {len(accuracies)} folds, A averages {percent(first)} and B {percent(second)}; {chance}."


def step_outcome(step: Step, contest: Contest | None) -> str:
    tree, count = step.grown.tree, f"Step {step.index + 1:,} of {step.grown.tree.size:,}"
    if step.stop:
        label = shortened(tree.class_name(step.node), among=tree.schema.classes)
        return f"{count}: a leaf, {label}, because {step.stop.value}."
    assert contest is not None
    if not step.decided:
        return f"Which attribute would you test {where(tree, step.node)}?"
    chosen, best, measure = contest.chosen, contest.best[0], contest.heuristic.score_name
    name, score = split_title(tree.schema, chosen.fork), contest.shown(chosen.score)
    if not chosen.best:
        return (
            f"{count}: you chose {name}, with a {measure} of {score}. ID3 takes {split_title(tree.schema, best.fork)}, "
            f"with {contest.shown(best.score)}."
        )
    if len(contest.best) > 1:
        by_hand = step.node in dict(step.grown.choices)
        rule = "you chose it" if by_hand else f"it comes {step.grown.growth.ties}"
        return (
            f"{count}: {len(contest.best)} attributes tie with a {measure} of {score}. {name} is tested, since {rule}."
        )
    return f"{count}: {name} has the best {measure}, {score}, so it is tested."


def against_greedy(ours: Grown, greedy: Grown) -> str:
    name = telling_set(ours.accuracy(ours.tree))
    yours, theirs = (
        f"{leaves(each.tree.leaves)}, depth {each.tree.depth:,} and {percent(each.accuracy(each.tree)[name])}"
        for each in (ours, greedy)
    )
    return (
        f"Grown on from your {counted(len(ours.choices), 'choice')}: {yours} on {SET_NAMES[name].lower()}. "
        f"The greedy tree: {theirs}."
    )


def prediction_outcome(row: str, truth: str | None, before: Explanation, after: Explanation) -> str:
    classes = after.tree.schema.classes
    if truth is not None and truth not in classes:
        classes = (*classes, truth)

    def short(name: str) -> str:
        return shortened(name, among=classes)

    answer = f"{row} is predicted as {short(after.prediction)}"
    if truth is not None:
        answer += ", which is right" if truth == after.prediction else f", but its class is {short(truth)}"
    if before.prediction == after.prediction:
        return f"{answer}."
    return f"{answer}. Before pruning it was {short(before.prediction)}."


def replay_outcome(replay: Replay) -> str:
    ceiling = f"No L and K can pass {percent(replay.ceiling)}."
    if replay.winner is None:
        return f"No trial beat the full tree's {percent(replay.best[0])} on validation. {ceiling}"
    return (
        f"Trial {replay.winner:,} of {replay.settings.L:,} won, with {percent(replay.best[-1])} on validation. "
        f"{ceiling}"
    )


def sweep_outcome(rows: Sequence[Mapping[str, Any]], seed: int) -> str:
    if all(row["leaves after"] == row["leaves before"] for row in rows):
        return f"With seed {seed}, none of these pairs finds a cut that improves validation accuracy."
    highest = max(row["validation after"] for row in rows)
    best, *tied = (row for row in rows if row["validation after"] == highest)
    who = f"L = {best['L']:,}, K = {best['K']:,} and {OPTIONS['heuristic'].choices[best['heuristic']].lower()}"
    others = f", tied with {counted(len(tied), 'other row')}" if tied else ""
    return f"With seed {seed}, {who} do best on validation: {highest:.2f}%{others}."


def leaderboard_outcome(entries: Sequence[Entry], dataset: Dataset) -> str:
    best = entries[0]
    score = best.correct["validation"]
    tied = sum((entry.correct["validation"], entry.leaves) == (score, best.leaves) for entry in entries[1:])
    place = f"ties with {counted(tied, 'other')} for first" if tied else "ranks first"
    figures = f"{percent(score / dataset.validation.labelled)} on validation and {leaves(best.leaves)}"
    return f"{recipe(best.settings, branching_matters(dataset))} {place}, with {figures}."


def baselines(grown: Grown) -> str:
    accuracy = grown.accuracy(grown.tree.with_cuts([ROOT]))
    return listed(f"{percent(share)} on {name}" for name, share in accuracy.items() if name != "train")
