"""Overfitting's other curves: against depth, min-rows or the training rows, or for several heuristics."""

from dataclasses import replace
from functools import partial

from treeviz.analysis import sweeps
from treeviz.analysis.greed import USUAL_GREED
from treeviz.analysis.sweeps import SAMPLES, SWEEPS, Sweep
from treeviz.learn.id3 import Growth
from treeviz.learn.impurity import HEURISTICS, OPTIMAL
from treeviz.render.charts.sweeps import sweep_chart
from treeviz.render.sentences import in_sentence, limits_of
from treeviz.settings import OPTIONS
from treeviz.ui import text
from treeviz.ui.saving import Saved
from treeviz.ui.screen import Screen, shared_tree
from treeviz.ui.widgets import chart
from treeviz.words import SET_NAMES, counted, leaves, percent

AGAINST = {"leaves": "Leaves", "max-depth": "Depth", "min-rows": "Min rows", "rows": "Training rows"}
HEIGHT = 480
_ABOUT = {
    "leaves": "Each dot is the pruning of that size that does best on the training rows.",
    "max-depth": "Each dot is the unpruned tree with that maximum depth.",
    "min-rows": "Each dot is the unpruned tree that splits no node with fewer rows. Trees shrink to the right.",
    "rows": (
        f"Each dot is the mean of {SAMPLES} unpruned trees, on samples that the seed draws, and the band is their "
        "range. A tree's training accuracy is on its own sample."
    ),
}


def show(screen: Screen, over: str, heuristics: list[str]) -> str:
    """Returns the headline."""
    dataset, seed = screen.dataset, screen.settings.seed
    found = []
    for growth in (_growth(screen, over, heuristic) for heuristic in heuristics):
        work = partial(SWEEPS[over], dataset, growth, seed, partial(shared_tree, dataset))
        key = "sweep over", over, dataset.key, growth, seed if over == "rows" else None
        found.append(screen.cached(key, work, "Growing the trees…"))
    score_name = "balanced accuracy" if screen.settings.balanced else "accuracy"
    names = ", ".join(in_sentence(HEURISTICS[name].label) for name in heuristics)
    limits = limits_of(_growth(screen, over, USUAL_GREED))
    title = f"{score_name.capitalize()} against {AGAINST[over].lower()}: {names}" + f" ({limits})" * bool(limits)
    saved = Saved(f"accuracy-by-{over}", title, partial(sweeps.records, over, found))
    chart(sweep_chart(over, found, score_name, HEIGHT), "overfitting", saved)
    depth = _growth(screen, over, OPTIMAL).max_depth
    about = _ABOUT[over] + f" The sidebar limits them all: {limits}." * bool(limits)
    text.aside(about + f" The optimal trees are searched to depth {depth}." * (OPTIMAL in heuristics))
    return outcome(over, found, score_name)


def _growth(screen: Screen, over: str, heuristic: str) -> Growth:
    """The sidebar's, without the limit that is being varied. A search keeps its depth, which is its own."""
    settings = screen.settings
    was_searched = settings.heuristic == OPTIMAL
    lifts_depth = heuristic != OPTIMAL and (over == "max-depth" or was_searched)
    settings = replace(settings, heuristic=heuristic, max_depth=None if lifts_depth else settings.max_depth)
    return (replace(settings, min_rows=OPTIONS["min_rows"].default) if over == "min-rows" else settings).growth


def outcome(over: str, found: list[Sweep], score_name: str) -> str:
    """Of the heuristic that does best. Test rows are used only where there are no validation rows."""
    name = next((each for each in ("validation", "test") if each in found[0].accuracy), "train")
    is_learning = over == "rows"
    best = max(found, key=lambda sweep: sweep.mean(name)[-1] if is_learning else sweep.mean(name).max())
    shares, values = best.mean(name), best.values
    score = f"{SET_NAMES[name].lower()} {score_name}"
    start = f"With {in_sentence(HEURISTICS[best.heuristic].label)}, {score}" if len(found) > 1 else score.capitalize()
    caveat = " This data has no other rows to show more." * (name == "train")
    if is_learning:
        first, last = (f"{percent(shares[end])} on {counted(values[end], 'row')}" for end in (0, -1))
        return f"{start} is {first}, and {last}.{caveat}"
    by_size = range(len(values))[:: -1 if over == "min-rows" else 1]
    peak, whole = max(by_size, key=lambda place: shares[place]), by_size[-1]
    places = {"leaves": f"with {leaves(values[peak])}", "max-depth": f"at depth {values[peak]:,}"}
    place = places.get(over, f"when a split needs {counted(values[peak], 'row')}")
    if shares[peak] == shares[whole]:
        return f"{start} reaches {percent(shares[peak])} {place}, and the largest tree does as well.{caveat}"
    return (
        f"{start} peaks at {percent(shares[peak])} {place}, and falls to {percent(shares[whole])} in the largest tree."
    )
