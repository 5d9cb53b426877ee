"""Accuracy against size, with each method's result."""

from dataclasses import replace

from treeviz.analysis.overfitting import GrowthCurve
from treeviz.pruning import METHODS
from treeviz.render.charts.pruning import overfitting
from treeviz.ui import text
from treeviz.ui.figures import chart
from treeviz.ui.lab import Lab
from treeviz.words import SET_NAMES, leaves, percent


def show(lab: Lab) -> None:
    grown = lab.grown()
    curve = lab.cached(("curve", grown.key), lambda: GrowthCurve.of(grown), "Following the tree as it grows…")
    text.headline(_outcome(curve))
    results = [lab.result(replace(lab.settings, pruning=name)) for name in METHODS]
    chart(overfitting(curve, results, 540), "overfitting")
    text.aside(
        "The lines follow the tree as it grows, larger nodes first. Pruning can choose which forks to keep, "
        "so its points may lie above them."
    )


def _outcome(curve: GrowthCurve) -> str:
    name = curve.unseen or "train"
    size, peak = curve.peak(name)
    last, accuracy = float(curve.accuracy[name][-1]), f"{SET_NAMES[name]} accuracy"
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
