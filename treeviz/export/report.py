"""A one-file report of the experiment, for a student to hand in."""

from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple

import numpy as np
import plotly.io as pio

from treeviz.analysis.curves import GrowthCurve
from treeviz.analysis.leaderboard import greedy_base
from treeviz.analysis.pairs import COURSE_HEURISTICS, COURSE_PAIRS, parse_pairs
from treeviz.data.dataset import Dataset, Schema
from treeviz.experiment import Result, grow_on, prune
from treeviz.export.command import command_for
from treeviz.export.svg import drawing
from treeviz.learn.impurity import HEURISTICS
from treeviz.learn.tree import Tree
from treeviz.pruning import METHODS
from treeviz.render.charts import CONFIG
from treeviz.render.charts.accuracy import before_and_after
from treeviz.render.charts.overfitting import overfitting
from treeviz.render.graph.arrange import View, arrange
from treeviz.render.graph.network import asset
from treeviz.render.markup import render
from treeviz.render.sentences import heuristic_label, pruning_outcome
from treeviz.settings import OPTIONS

ROOM = (860, 520)
MOST_LINES = 50_000
CUT_BY_HAND = "This tree was pruned by hand, so no command gives it. Its .json export keeps the cuts."


@dataclass(frozen=True)
class _Stage:
    """The tree before or after pruning."""

    heading: str
    tree: Tree
    accuracy: dict[str, float]
    svg: str
    is_folded: bool
    printed: str


class _Figures(NamedTuple):
    leaves: int
    accuracy: dict[str, float]


def to_report(result: Result, tree: Tree) -> str:
    """The report shows both trees, whichever was asked for."""
    return report(result)


def report(result: Result, no_command: str = "") -> str:
    """`no_command` says why the command line cannot give these trees, if it cannot."""
    dataset = result.dataset
    was_pruned = result.is_by_hand or (result.settings.pruning != "none" and not result.note)
    sweep_command = None if no_command else command_for(result, course_sweep=True)
    if result.is_by_hand:
        no_command = CUT_BY_HAND
    trees = {"Before pruning": result.full, "After pruning": result.pruned} if was_pruned else {"Unpruned": result.full}
    return render(
        "report.html",
        title=f"A decision tree for {dataset.schema.target}",
        styles=[asset("report.css")],
        outcome=pruning_outcome(result),
        score_name=result.grown.score_name,
        schema=dataset.schema,
        class_counts=_class_counts(dataset),
        attributes=_attributes_by_kind(dataset.schema),
        notices=dataset.notices,
        heuristic=heuristic_label(result.grown.growth, result.full.skips_thresholds),
        settings=_settings_used(result),
        charts=_charts(result, was_pruned),
        assignment=_assignment(result),
        seed=result.settings.seed,
        sweep_command=sweep_command if dataset.validation.labelled else None,
        stages=[_stage(result, heading, tree) for heading, tree in trees.items()],
        most_lines=MOST_LINES,
        no_command=no_command,
        command=None if no_command else command_for(result),
    )


def _class_counts(dataset: Dataset) -> dict[str, list[int]]:
    """The rows of each class, in each set that has labelled rows."""
    counts = {}
    for name, rows in dataset.sets.items():
        if rows.labelled:
            known = rows.labels[rows.labels >= 0]
            counts[name] = np.bincount(known, minlength=len(dataset.classes)).tolist()
    return counts


def _attributes_by_kind(schema: Schema) -> dict[str, list[str]]:
    names: dict[str, list[str]] = {}
    for attribute in schema.attributes:
        names.setdefault(attribute.described, []).append(attribute.name)
    return names


def _settings_used(result: Result) -> dict[str, object]:
    """The label and value of each setting that had an effect."""
    unused = {name for method in METHODS.values() for name in method.options} | {"seed", "hold_out"}
    if not result.note:
        unused -= result.settings.of_method.keys()
    if result.dataset.has_hold_out:
        unused -= {"seed", "hold_out"}

    used: dict[str, object] = {}
    for name, option in OPTIONS.items():
        if name not in unused:
            used[option.label] = option.shown(getattr(result.settings, name))
    used[OPTIONS["heuristic"].label] = heuristic_label(result.grown.growth, result.full.skips_thresholds)
    used[OPTIONS["max_depth"].label] = OPTIONS["max_depth"].shown(result.grown.growth.max_depth)
    if result.is_by_hand:
        used[OPTIONS["pruning"].label] = "By hand"
    return used


def _assignment(result: Result) -> dict[str, dict[tuple[int, int] | None, _Figures]]:
    """For each of the assignment's heuristics, the unpruned tree and then each pair of L and K."""
    dataset, base = result.dataset, replace(greedy_base(result.settings), pruning="random")
    pairs = parse_pairs(COURSE_PAIRS) if dataset.validation.labelled else []
    table = {}
    for heuristic in COURSE_HEURISTICS:
        growth = replace(base.growth, heuristic=heuristic)
        grown = result.grown if growth == result.grown.growth else grow_on(dataset, growth)
        trees = {None: grown.tree} | {(L, K): prune(grown, replace(base, L=L, K=K)).pruned for L, K in pairs}
        table[HEURISTICS[heuristic].label] = {
            pair: _Figures(tree.leaves, grown.accuracy(tree)) for pair, tree in trees.items()
        }
    return table


def _charts(result: Result, was_pruned: bool) -> dict[str, str]:
    """Each chart's heading and HTML. The first carries plotly's script for them all."""
    figures = {"Before and after pruning": before_and_after(result, 200)} if was_pruned else {}
    figures["The best tree of each size"] = overfitting(GrowthCurve.of(result.grown), [result] * was_pruned, 360)

    charts = {}
    for index, (heading, figure) in enumerate(figures.items()):
        spec = figure.to_dict()
        spec["layout"]["template"] = pio.templates["plotly_white"].to_plotly_json()
        charts[heading] = pio.to_html(
            spec, dict(CONFIG), full_html=False, include_plotlyjs=index == 0, div_id=f"chart-{index}", validate=False
        )
    return charts


def _stage(result: Result, heading: str, tree: Tree) -> _Stage:
    places = arrange(tree, View(ROOM))
    return _Stage(
        heading,
        tree,
        accuracy=result.grown.accuracy(tree),
        svg=drawing(tree, places),
        is_folded=any(place.folded for place in places),
        printed="\n".join(islice(tree.lines(), MOST_LINES)),
    )
