"""Accuracy against size, with each method's result. The curve and the size slider move each other."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from treeviz.analysis.curves import GrowthCurve
from treeviz.experiment import Result
from treeviz.pruning import METHODS
from treeviz.pruning.size import MOST_LEAVES
from treeviz.render.charts import level
from treeviz.render.charts.overfitting import overfitting
from treeviz.render.colours import CUT
from treeviz.ui import text
from treeviz.ui.offers import has_forks
from treeviz.ui.screen import Screen
from treeviz.ui.state import State
from treeviz.ui.widgets import chart
from treeviz.words import SET_NAMES, leaves, percent


def show(screen: Screen) -> None:
    if not has_forks(screen):
        return
    grown = screen.grown()
    curve = screen.cached(("curve", grown.key), lambda: GrowthCurve.of(grown), "Finding the best tree of each size…")
    results = {name: screen.result(replace(screen.settings, pruning=name)) for name in METHODS}
    current = results[screen.settings.pruning]
    text.headline(_outcome(curve) + _at_slider(curve, current))

    size = current.pruned.leaves
    mark = level(size, f"Your tree, {leaves(size)}", along="y", dash="dash", colour=CUT)
    chart(overfitting(curve, [*results.values()], 520, shapes=[mark]), "overfitting", partial(_prune_to, screen.state))
    limit = f" (at most {MOST_LEAVES} leaves)" * (grown.tree.leaves > MOST_LEAVES)
    text.aside(
        "Each dot is the pruning of that size that does best on the training rows. "
        f"Click one to move the size slider there{limit}, or a larger marker to choose its method."
    )


def _prune_to(state: State, point: Mapping[str, Any]) -> None:
    if method := point.get("customdata"):
        state.change(pruning=method)
    else:
        state.change(pruning="size", leaves=min(round(point["x"]), MOST_LEAVES))


def _outcome(curve: GrowthCurve) -> str:
    name = curve.unseen or "train"
    size, peak = curve.peak(name)
    last = float(curve.accuracy[name][-1])
    accuracy = f"{SET_NAMES[name]} {curve.score_name}"
    if name == "train":
        return (
            f"{accuracy} reaches {percent(peak)} at {leaves(size)}. "
            "Only validation or test rows could show whether that overfits, and this data has none."
        )
    if peak == last:
        return (
            f"The tree does not overfit: {accuracy.lower()} reaches {percent(peak)} at {leaves(size)}, and ends there."
        )
    return (
        f"{accuracy} peaks at {percent(peak)} with {leaves(size)}, "
        f"and falls to {percent(last)} as the tree grows to {curve.leaves[-1]:,}."
    )


def _at_slider(curve: GrowthCurve, result: Result) -> str:
    if result.settings.pruning != "size" or result.note:
        return ""
    accuracy = result.grown.accuracy(result.pruned)[curve.unseen or "train"]
    return f" Your tree of {leaves(result.pruned.leaves)} has {percent(accuracy)}."
