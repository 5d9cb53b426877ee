"""One node in HTML: its rule in words, its counts per set, why pruning cut or kept it, and every candidate's score."""

from collections.abc import Iterable, Mapping

import numpy as np
from markupsafe import Markup

from treeviz.analysis.greed import what_the_search_bought
from treeviz.analysis.growth import Ranking, stopping_rule
from treeviz.compiled import Array
from treeviz.experiment import Grown, Result
from treeviz.learn.candidates import Candidate
from treeviz.learn.split import Condition, merged
from treeviz.learn.tree import Tree
from treeviz.pruning import METHODS
from treeviz.pruning.explanation import Reason, TreeSequence, digits
from treeviz.render.arithmetic import arithmetic
from treeviz.render.impurity_chart import impurity_chart
from treeviz.render.markup import macros
from treeviz.render.sentences import SOME_THRESHOLDS, heuristic_label
from treeviz.words import listed

TEMPLATE = "inspector.html"
MOST_CONDITIONS = 40
MOST_CLASSES = 12
FEW_CLASSES = 3
"""With no more than these, even a class with no rows at the node is listed."""
MOST_WORKED = 60
MOST_CHARTED = 10
"""The chosen split has its chart of impurity, and so do this many of the best."""
MOST_PATH_POINTS = 200


def condition_html(condition: Condition) -> str:
    return str(macros(TEMPLATE).condition(condition))


def rule_html(tree: Tree, node: int, conditions: Iterable[str] | None = None) -> str:
    """A node's heading, and its rule as a sentence. A caller may pass its merged `conditions`, as HTML."""
    if conditions is None:
        conditions = map(condition_html, merged(tree.conditions(node)))
    premise = listed(conditions, most=MOST_CONDITIONS)
    return str(macros(TEMPLATE).rule(tree, node, Markup(premise)))


def counts_html(classes: tuple[str, ...], counts: Mapping[str, Array]) -> str:
    """A table of the rows of each class that reach a node, with a column per set."""
    table = np.zeros((len(classes), len(counts)), dtype=np.int64)
    for column, of_set in enumerate(counts.values()):
        table[: len(of_set), column] = of_set
    totals = table.sum(axis=1)
    largest = np.sort(np.argsort(-totals, kind="stable")[:MOST_CLASSES])
    shown = [label for label in largest.tolist() if totals[label] or len(classes) <= FEW_CLASSES]
    by_class = {label: table[label].tolist() for label in shown}
    of_others = table.sum(axis=0) - table[largest].sum(axis=0)
    return str(macros(TEMPLATE).counts(classes, list(counts), by_class, of_others.tolist()))


def summary_html(grown: Grown, tree: Tree, node: int, conditions: Iterable[str] | None = None) -> str:
    counts = {name: tally.counts[node] for name, tally in grown.tallies.items() if tally.rows.labelled}
    return rule_html(tree, node, conditions) + counts_html(grown.dataset.classes, counts)


def pruning_html(result: Result, node: int, title: str = "") -> str:
    """Why the method cut a fork or kept it. Nothing for a leaf of the full tree, or if the method cannot say."""
    if not (result.full.is_fork[node] and result.reasons):
        return ""
    reason = result.reasons(node)
    title = title or f"{METHODS[result.settings.pruning].label} pruning"
    return decision_html(title, reason, result.pruned.standing[node], _path_html(result.sequence, reason.step))


def decision_html(title: str, reason: Reason, is_standing: bool, chart: str = "") -> str:
    """`is_standing` is whether the fork outlasts the cuts above it."""
    return str(macros(TEMPLATE).decision(title, reason, is_standing, Markup(chart)))


def _path_html(sequence: TreeSequence | None, step: int | None) -> str:
    """The whole sequence as a small chart, on a log scale, with a ring at one step."""
    if sequence is None or step is None:
        return ""
    values, last = sequence.values, len(sequence.values) - 1
    # No log scale has a 0, so that lies a little below the rest.
    heights = np.log(np.maximum(values, values[values > 0].min(initial=1) / 2))
    heights = (heights - heights.min()) / (np.ptp(heights) or 1)

    def point(place: int) -> tuple[float, float]:
        return round(100 * place / last, 1), round(100 - 100 * float(heights[place]), 1)

    points = map(point, np.unique(np.linspace(0, last, MOST_PATH_POINTS).astype(int)).tolist())
    ends = digits(values[0]), digits(values[-1])
    return str(macros(TEMPLATE).path(sequence.setting, ends, points, point(step), point(sequence.chosen)))


def reason_html(grown: Grown, node: int, most_charted: int = MOST_CHARTED) -> str:
    """Why growth split a node as it did, or stopped. Pruning does not change this."""
    if stop := stopping_rule(grown, node):
        return str(macros(TEMPLATE).stopped(stop.reason(grown.tree)))
    ranking = Ranking.at(grown, node)

    charted = [ranking.chosen, *ranking.candidates[:most_charted]]

    def arithmetic_of(candidate: Candidate) -> str:
        counts = candidate.branch_counts(ranking.rows)
        board = arithmetic(candidate, counts, ranking.heuristic, ranking.decimals)
        if candidate not in charted:
            return board
        return board + impurity_chart(grown.tree.schema, counts, ranking.heuristic.measure)

    highest = max(candidate.score for candidate in ranking.candidates) or 1
    scores = str(macros(TEMPLATE).candidates(ranking, arithmetic_of, highest, MOST_WORKED))
    if ranking.heuristic.is_greedy:
        return scores
    bought = what_the_search_bought(grown, node, ranking)
    caveat = SOME_THRESHOLDS * grown.tree.skips_thresholds
    label = heuristic_label(grown.growth, grown.tree.skips_thresholds)
    return str(macros(TEMPLATE).searched(label, bought, caveat)) + scores
