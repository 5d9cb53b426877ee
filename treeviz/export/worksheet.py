"""A worksheet to print, and its key."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from markupsafe import Markup

from treeviz import progress
from treeviz.analysis.growth import Ranking, Step
from treeviz.analysis.predictions import merged_paths
from treeviz.analysis.worked import Worked
from treeviz.data.dataset import MISSING, Dataset, Rows
from treeviz.experiment import Result
from treeviz.export.svg import drawing
from treeviz.learn.candidates import TIE, Candidate, alternatives, midpoint
from treeviz.learn.impurity import HEURISTICS
from treeviz.learn.split import ThresholdSplit
from treeviz.learn.tree import ROOT, Tree
from treeviz.pruning import METHODS
from treeviz.render.arithmetic import arithmetic, definition, impurity_html
from treeviz.render.graph.arrange import View, arrange
from treeviz.render.graph.network import asset
from treeviz.render.graph.shapes import Marks
from treeviz.render.inspector import MOST_WORKED, condition_html, decision_html
from treeviz.render.markup import render
from treeviz.render.sentences import in_sentence, where
from treeviz.words import listed, shortened

MOST_ROWS = 300
MOST_COLUMNS = 24
LETTERS_ACROSS = 85
MOST_NAMED_ROWS = 30
MOST_PIVOTS = 20
"""Of one attribute's thresholds, or of its values against the rest."""


def to_worksheet(result: Result, tree: Tree) -> str:
    return render("worksheet.html", **_task(Worked.of(result), "Worksheet"))


def to_solution(result: Result, tree: Tree) -> str:
    worked = Worked.of(result)
    result = worked.result
    grown, full = result.grown, result.full
    steps = [Step(grown, index) for index in range(full.size)]
    return render(
        "solution.html",
        **_task(worked, "Key"),
        root_impurity=Markup(impurity_html(HEURISTICS[grown.growth.heuristic].measure, full.counts[ROOT])),
        steps=progress.each(_WorkedStep.of, steps),
        full=_Outcome.of(result, full),
        decisions=list(_decisions(result)) if worked.is_pruned else [],
        pruned=_Outcome.of(result, result.pruned),
        most_worked=MOST_WORKED,
    )


def _task(worked: Worked, kind: str) -> dict[str, Any]:
    """All that the two sheets share."""
    result = worked.result
    dataset, schema, settings = result.dataset, result.dataset.schema, result.settings
    heuristic, method = HEURISTICS[settings.heuristic], METHODS[settings.pruning]
    uses_validation = worked.is_pruned and settings.needs_validation
    names = ["train", "validation"] if uses_validation else ["train"]
    own = [
        f"{method.options[name].label.lower()} {value}"
        for name, value in settings.of_method.items()
        if value is not None
    ]
    return {
        "title": f"{kind}: a decision tree for {shortened(schema.target, among=schema.names)}",
        "styles": [asset("board.css"), asset("worksheet.css")],
        "schema": schema,
        "settings": settings,
        "files": [file.table.name for file in dataset.decisions.files if file.set in names]
        if dataset.decisions
        else [],
        "has_hold_out": dataset.has_hold_out,
        "heuristic": heuristic,
        "heuristic_name": in_sentence(heuristic.label),
        "definition": definition(heuristic.measure),
        "has_numbers": any(each.kind == "numeric" for each in schema.attributes),
        "has_categories": any(each.kind == "categorical" for each in schema.attributes),
        "has_gaps": bool((dataset.train.codes == MISSING).any() or np.isnan(dataset.train.numbers).any()),
        "whole_leaves": worked.whole_leaves,
        "tables": {name: _Listing.of(dataset, dataset.sets[name]) for name in names},
        "method": method if worked.is_pruned else None,
        "method_settings": listed(own),
        "most_columns": MOST_COLUMNS,
    }


class _Listing(NamedTuple):
    """A set's first rows, each with its class last."""

    lines: list[list[str]]
    total: int
    is_wide: bool
    """Whether it needs small type, and its names on end, to fit the paper."""

    @classmethod
    def of(cls, dataset: Dataset, rows: Rows) -> "_Listing":
        schema, labelled = dataset.schema, np.flatnonzero(rows.labels != MISSING).tolist()

        def cell(row: int, attribute: int) -> str:
            value = rows.value(schema, row, attribute)
            return (
                "?" if value is None else value if isinstance(value, str) else schema.attributes[attribute].text(value)
            )

        shown = range(len(schema.attributes))[:MOST_COLUMNS]
        lines = [
            [*(cell(row, each) for each in shown), dataset.classes[rows.labels[row]]] for row in labelled[:MOST_ROWS]
        ]
        names = [*(schema.names[each] for each in shown), schema.target]
        letters = sum(3 + max(map(len, column)) for column in zip(names, *lines, strict=True))
        return cls(lines, len(labelled), letters > LETTERS_ACROSS)


def _picture(tree: Tree, marks: Marks) -> Markup:
    return Markup(drawing(tree, arrange(tree, View()), marks))


class _Working(NamedTuple):
    """One candidate at a fork."""

    name: str
    score: str
    remark: str
    board: Markup
    pivots: list[tuple[str, str, bool]]
    """Each threshold or value that was tried, with its gain and whether that is the attribute's best."""
    tried: int
    tied: int
    """How many of them have that gain."""

    @classmethod
    def of(cls, ranking: Ranking, candidate: Candidate) -> "_Working":
        split, rows = candidate.split, ranking.rows
        board = arithmetic(candidate, candidate.branch_counts(rows), ranking.heuristic, ranking.decimals)
        tried = alternatives(candidate, rows, ranking.growth)
        is_best = tried.gains >= candidate.gain - 2 * TIE
        names = []
        if isinstance(split, ThresholdSplit) and 1 < len(is_best) <= MOST_PIVOTS:
            known = np.sort(rows.values(split.schema, split.attribute)).tolist()
            names = [f"≤ {split.column.text(midpoint(*known[below - 1 : below + 1]))}" for below in tried.sizes[:, 0]]
        elif 2 < len(is_best) <= MOST_PIVOTS:  # either of two values against the rest is the same split
            names = [split.column.values[code] for code in tried.pivots]
        pivots = list(zip(names, map(ranking.shown, tried.gains), is_best.tolist(), strict=False))
        count = len(is_best) if isinstance(split, ThresholdSplit) or len(is_best) > 2 else 1
        score, remark = ranking.shown(candidate.score), ranking.remark(candidate)
        return cls(
            split.branch(0).typeset if len(is_best) else split.column.name,
            score,
            remark,
            Markup(board),
            pivots,
            count,
            min(int(is_best.sum()), count),
        )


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
        counts = {
            name: count for name, count in zip(tree.schema.classes, tree.counts[node].tolist(), strict=True) if count
        }
        marks = Marks(frozenset(tree.path(node)), node, step.waiting)
        about = where(tree, node, most=tree.depth), numbers, counts, _picture(step.tree, marks)
        if step.stop:
            return cls(
                *about, f"A leaf, {tree.class_text(node)}, because {step.stop.reason(tree)}.{_tie(tree, node)}", []
            )
        ranking = Ranking.at(grown, node)
        workings = [_Working.of(ranking, each) for each in ranking.candidates[:MOST_WORKED]]
        return cls(*about, _choice(ranking), workings, len(ranking.candidates))


def _tie(tree: Tree, leaf: int) -> str:
    (counts,) = tree.weighed_counts(np.array([leaf]))
    tied = [shortened(tree.schema.classes[label]) for label in np.flatnonzero(counts == counts.max())]
    return f" Tie: {listed(tied)} are level, so any of them is right." * (len(tied) > 1)


def _choice(ranking: Ranking) -> str:
    split, score = ranking.chosen.split, f"{ranking.heuristic.score_name}, {ranking.shown(ranking.chosen.score)}"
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


def _decisions(result: Result) -> Iterator[tuple[str, Markup]]:
    """From the bottom up."""
    tree, reasons = result.full, result.reasons
    assert reasons
    for fork in tree.forks_bottom_up.tolist():
        name = shortened(tree.attribute_name(fork), among=tree.schema.names)
        # A method that goes fork by fork has cut nothing above this one yet.
        is_standing = result.sequence is None or result.pruned.standing[fork]
        yield f"{name}, {where(tree, fork, tree.depth)}", Markup(decision_html("", reasons(fork), is_standing))
