"""The key to a worksheet."""

from collections.abc import Iterator
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

import numpy as np
from markupsafe import Markup

from treeviz import progress
from treeviz.analysis.growth import Ranking, Step
from treeviz.analysis.predictions import merged_paths
from treeviz.analysis.thresholds import Thresholds
from treeviz.analysis.worked import Worked
from treeviz.experiment import Result
from treeviz.export.svg import drawing
from treeviz.export.worksheet import task
from treeviz.learn.candidates import TIE, Candidate, alternatives
from treeviz.learn.impurity import HEURISTICS
from treeviz.learn.split import MultiwaySplit, ThresholdSplit
from treeviz.learn.tree import ROOT, Tree
from treeviz.render.arithmetic import arithmetic, impurity_html
from treeviz.render.graph.arrange import View, arrange
from treeviz.render.graph.shapes import Marks
from treeviz.render.inspector import MOST_WORKED, condition_html, decision_html
from treeviz.render.markup import render
from treeviz.render.sentences import where
from treeviz.words import listed, shortened

MOST_NAMED_ROWS = 30
MOST_PIVOTS = 20
"""Of one attribute's thresholds, or of its values against the rest."""


def to_solution(result: Result, tree: Tree) -> str:
    worked = Worked.of(result)
    result = worked.result
    grown, full = result.grown, result.full
    steps = [Step(grown, index) for index in range(full.size)]
    return render(
        "solution.html",
        **task(worked, "Key"),
        root_impurity=Markup(impurity_html(HEURISTICS[grown.growth.heuristic].measure, full.counts[ROOT])),
        steps=progress.each(_WorkedStep.of, steps),
        full=_Outcome.of(result, full),
        decisions=list(_decisions(result)) if worked.is_pruned else [],
        pruned=_Outcome.of(result, result.pruned),
        most_worked=MOST_WORKED,
    )


def _picture(tree: Tree, marks: Marks) -> Markup:
    return Markup(drawing(tree, arrange(tree, View()), marks))


class _Pivots(NamedTuple):
    """The thresholds that were tried for an attribute, or its values against the rest."""

    gains: list[tuple[str, str, bool]]
    """Each with its gain and whether that is the best, if they are few."""
    tried: int = 1
    tied: int = 1

    @classmethod
    def of(cls, ranking: Ranking, candidate: Candidate) -> "_Pivots":
        split, tried = candidate.split, alternatives(candidate, ranking.rows, ranking.growth)
        is_best = (tried.gains >= candidate.gain - 2 * TIE).tolist()
        # Either of two values against the rest is the same split.
        if len(is_best) < (2 if isinstance(split, ThresholdSplit) else 3):
            return cls([])
        if len(is_best) > MOST_PIVOTS:
            return cls([], len(is_best), sum(is_best))
        if thresholds := Thresholds.of(ranking, split.attribute):
            names = [f"≤ {split.column.text(thresholds.threshold(place))}" for place in thresholds.places]
        else:
            names = [split.column.values[code] for code in tried.pivots]
        return cls(list(zip(names, map(ranking.shown, tried.gains), is_best, strict=True)), len(is_best), sum(is_best))


class _Working(NamedTuple):
    """One candidate at a fork."""

    name: str
    score: str
    remark: str
    board: Markup
    pivots: _Pivots

    @classmethod
    def of(cls, ranking: Ranking, candidate: Candidate) -> "_Working":
        split = candidate.split
        name = split.column.name if isinstance(split, MultiwaySplit) else split.branch(0).typeset
        board = arithmetic(candidate, candidate.branch_counts(ranking.rows), ranking.heuristic, ranking.decimals)
        pivots = _Pivots.of(ranking, candidate)
        return cls(name, ranking.shown(candidate.score), ranking.remark(candidate), Markup(board), pivots)


@dataclass(frozen=True)
class _WorkedStep:
    place: str
    rows: list[int]
    """By their numbers in the table, if they are few."""
    counts: dict[str, int]
    picture: Markup
    outcome: str
    workings: list[_Working]
    """Best first. A leaf has none."""
    candidates: int = 0

    @classmethod
    def of(cls, step: Step) -> "_WorkedStep":
        grown, tree, node = step.grown, step.grown.tree, step.node
        reaching = grown.tallies["train"].reaching(node)
        numbers = (reaching + 1).tolist() if node != ROOT and len(reaching) <= MOST_NAMED_ROWS else []
        counts = {tree.schema.classes[label]: count for label, count in enumerate(tree.counts[node]) if count}
        marks = Marks(frozenset(tree.path(node)), node, step.waiting)
        about = where(tree, node, most=tree.depth), numbers, counts, _picture(step.tree, marks)
        if step.stop:
            outcome = f"A leaf, {tree.class_text(node)}, because {step.stop.reason(tree)}."
            return cls(*about, outcome + _tie(tree, node), [])
        ranking = Ranking.at(grown, node)
        workings = [_Working.of(ranking, each) for each in ranking.candidates[:MOST_WORKED]]
        return cls(*about, _choice(ranking), workings, len(ranking.candidates))


def _tie(tree: Tree, leaf: int) -> str:
    (counts,) = tree.weighed_counts(np.array([leaf]))
    tied = [shortened(tree.schema.classes[label]) for label in np.flatnonzero(counts == counts.max())]
    return f" As a leaf it has a tie between {listed(tied)}, which goes to the first." * (len(tied) > 1)


def _choice(ranking: Ranking) -> str:
    split, score = ranking.chosen.split, f"{ranking.heuristic.score_name}, {ranking.shown(ranking.chosen.score)}"
    if not all(each.eligible for each in ranking.found):
        score += (
            f", of those whose gain reaches the mean of {ranking.shown(fmean(each.gain for each in ranking.found))}"
        )
    if len(ranking.best) == 1:
        return f"Test {split}, which has the best {score}."
    names = listed(str(each.split) for each in ranking.best)
    return f"Tie: {names} share the best {score}. Test {split}, whose column comes {ranking.growth.ties}."


class _Outcome(NamedTuple):
    """A finished tree."""

    tree: Tree
    picture: Markup
    rules: list[tuple[list[Markup], str]]
    accuracy: dict[str, float]

    @classmethod
    def of(cls, result: Result, tree: Tree) -> "_Outcome":
        rules = [
            ([Markup(condition_html(each)) for each in conditions], tree.class_name(node))
            for node, conditions in merged_paths(tree).items()
            if not tree.is_fork[node]
        ]
        accuracy = {name: share for name, share in result.grown.accuracy(tree).items() if name != "test"}
        return cls(tree, _picture(tree, Marks()), rules, accuracy)


def _decisions(result: Result) -> Iterator[tuple[str, Markup, str]]:
    """From the bottom up."""
    tree, reasons = result.full, result.reasons
    assert reasons
    for fork in tree.forks_bottom_up.tolist():
        name = shortened(tree.attribute_name(fork), among=tree.schema.names)
        # A method that goes fork by fork has cut nothing above this one yet.
        is_standing = result.sequence is None or result.pruned.standing[fork]
        decision = Markup(decision_html("", reasons(fork), is_standing))
        yield f"{name}, {where(tree, fork, tree.depth)}", decision, _tie(tree, fork)
