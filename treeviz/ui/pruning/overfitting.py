"""Accuracy against size, with each method's result."""

from dataclasses import replace

from treeviz.analysis.curves import GrowthCurve
from treeviz.pruning import METHODS
from treeviz.render.charts.accuracy import overfitting
from treeviz.ui import text
from treeviz.ui.screen import Screen
from treeviz.ui.widgets import chart
from treeviz.words import SET_NAMES, leaves, percent


def show(screen: Screen) -> None:
    grown = screen.grown()
    curve = screen.cached(("curve", grown.key), lambda: GrowthCurve.of(grown), "Following the tree as it grows…")
    text.headline(_outcome(curve))
    results = [screen.result(replace(screen.settings, pruning=name)) for name in METHODS]
    chart(overfitting(curve, results, 540), "overfitting")
    text.aside(
        "The lines follow the tree as it grows, larger nodes first. Pruning can choose which forks to keep, "
        "so its points may lie above them."
    )


def _outcome(curve: GrowthCurve) -> str:
    name = curve.unseen or "train"
    size, peak = curve.peak(name)
    last = float(curve.accuracy[name][-1])
    accuracy = f"{SET_NAMES[name]} accuracy"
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
