"""Attribute importance, from the forks that still stand."""

from treeviz.analysis.scores import importance
from treeviz.render.charts.comparison import importances
from treeviz.ui import text
from treeviz.ui.figures import chart
from treeviz.ui.lab import Lab
from treeviz.words import percent, shortened


def show(lab: Lab) -> None:
    result, names = lab.result(), [attribute.name for attribute in lab.dataset.schema.attributes]
    before, after = (importance(tree, lab.settings.heuristic) for tree in (result.full, result.pruned))
    if after.any():
        used = len(set(result.pruned.nodes["attribute"][result.pruned.forks].tolist()))
        first = shortened(names[after.argmax()], among=names)
        text.headline(
            f"{first} matters most: its share of the gain is {percent(after.max(), 0)}. "
            f"The tree tests {used:,} of the {len(names):,} attributes."
        )
    else:
        text.headline("No fork that is still standing removes any impurity.")
    if before.any():
        tested = result.full.nodes["attribute"][result.full.forks].tolist()
        chart(importances(names, before, after, lab.settings.heuristic, 580, tested), "importance")
