"""Accuracy against size, with each method's result. The curve and the size slider move each other."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from treeviz.analysis.curves import GrowthCurve
from treeviz.errors import TreevizError
from treeviz.experiment import Result
from treeviz.learn.impurity import HEURISTICS
from treeviz.pruning import METHODS
from treeviz.pruning.size import MOST_LEAVES
from treeviz.render.charts import level
from treeviz.render.charts.overfitting import overfitting
from treeviz.render.colours import CUT
from treeviz.render.sentences import in_sentence
from treeviz.ui import text
from treeviz.ui.offers import has_forks
from treeviz.ui.pruning import curves
from treeviz.ui.pruning.parts import choose_heuristics
from treeviz.ui.saving import Records, Saved
from treeviz.ui.screen import Screen
from treeviz.ui.state import State
from treeviz.ui.widgets import chart, switch
from treeviz.words import SET_NAMES, in_percent, leaves, percent


def show(screen: Screen) -> None:
    if not has_forks(screen):
        return
    top = st.container(key="steady-headline")
    sidebars = screen.settings.heuristic
    with st.container(key="against", horizontal=True, horizontal_alignment="distribute", gap="xsmall"):
        over = switch(screen, "Against", "over", curves.AGAINST)
        heuristics = choose_heuristics(screen, "curves", [sidebars], label_visibility="collapsed")
    is_sidebars_tree = over == "leaves" and heuristics == [sidebars]
    try:
        outcome = _show_with_methods(screen) if is_sidebars_tree else curves.show(screen, over, heuristics)
    except TreevizError as error:
        outcome = "One of these heuristics gives no tree here."
        text.problem(error.message.worded(text.with_control))
    with top:
        text.headline(outcome)


def _show_with_methods(screen: Screen) -> str:
    """Returns the headline."""
    grown = screen.grown()
    curve = screen.cached(("curve", grown.key), lambda: GrowthCurve.of(grown), "Finding the best tree of each size…")
    results = {name: screen.result(replace(screen.settings, pruning=name)) for name in METHODS}
    current = results[screen.settings.pruning]

    size = current.pruned.leaves
    mark = level(size, f"Your tree, {leaves(size)}", along="y", dash="dash", colour=CUT)
    title = f"{grown.score_name.capitalize()} against leaves: {in_sentence(HEURISTICS[grown.growth.heuristic].label)}"
    saved = Saved("accuracy-by-leaves", title, partial(_records, curve, results.values()))
    figure = overfitting(curve, [*results.values()], curves.HEIGHT, shapes=[mark])
    chart(figure, "overfitting", saved, partial(_prune_to, screen.state))
    limit = f" (at most {MOST_LEAVES} leaves)" * (grown.tree.leaves > MOST_LEAVES)
    text.aside(
        "Each dot is the pruning of that size that does best on the training rows. "
        f"Click one to move the size slider there{limit}, or a larger marker to choose its method."
    )
    return _outcome(curve) + _at_slider(curve, current)


def _records(curve: GrowthCurve, results: Iterable[Result]) -> Records:
    for place, size in enumerate(curve.leaves.tolist()):
        figures = {name: in_percent(shares[place]) for name, shares in curve.accuracy.items()}
        yield {"tree": "best of its size", "leaves": size, **figures}
    for result in (each for each in results if not each.note):
        figures = {name: in_percent(share) for name, share in result.grown.accuracy(result.pruned).items()}
        yield {"tree": f"pruning: {result.settings.pruning}", "leaves": result.pruned.leaves, **figures}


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
