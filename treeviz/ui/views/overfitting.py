"""Accuracy against size, with each method's result."""

from dataclasses import replace

from treeviz.analysis.overfitting import GrowthCurve
from treeviz.pruning import METHODS
from treeviz.render.charts.pruning import overfitting
from treeviz.render.sentences import overfitting_outcome
from treeviz.ui import text
from treeviz.ui.figures import chart
from treeviz.ui.lab import Lab
from treeviz.ui.needs import has_rows


def show(lab: Lab) -> None:
    if not has_rows(lab, "validation", "Seeing overfitting"):
        return
    grown = lab.grown()
    curve = lab.cached(("curve", grown.key), lambda: GrowthCurve.of(grown))
    text.headline(overfitting_outcome(curve))
    chart(overfitting(curve, [lab.result(replace(lab.settings, pruning=name)) for name in METHODS], 540), "overfitting")
    text.aside(
        "The lines follow the tree as it grows, larger nodes first. Pruning can choose which forks to keep, "
        "so its points may lie above them."
    )
