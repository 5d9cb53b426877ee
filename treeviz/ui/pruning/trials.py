"""Replay for random pruning: its trials, one at a time."""

from functools import partial

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from treeviz.analysis.trials import Replay
from treeviz.learn.tree import Tree
from treeviz.render.charts import UNLISTED, counting_axis, dots, figure, level, line, percent_axis, set_title
from treeviz.render.charts.overfitting import UNDIMMED
from treeviz.render.colours import ACCENT, CUT, GREY, heuristic_colour
from treeviz.render.graph.shapes import Marks
from treeviz.render.inspector import decision_html
from treeviz.settings import OPTIONS
from treeviz.ui import text
from treeviz.ui.graph import FULL_WIDTH, Graph
from treeviz.ui.offers import offer_change
from treeviz.ui.pruning.parts import explaining
from treeviz.ui.saving import Records, Saved
from treeviz.ui.screen import Screen
from treeviz.ui.state import About
from treeviz.ui.stepper import step_keys
from treeviz.ui.widgets import chart, entry, menu
from treeviz.words import in_percent, percent, shortened

MOST_DOTS = 2_000


def show(screen: Screen) -> None:
    settings = screen.settings
    grown = screen.grown()
    if settings.L == 0:
        text.headline("With L = 0 there are no trials, so the tree stays whole.")
        offer_change(screen, f"Try L = {OPTIONS['L'].default}", L=OPTIONS["L"].default)
        return
    replay = Replay(grown, settings)
    with screen.working("Replaying the trials…"):
        text.headline(replay_outcome(replay))
    about = About((grown.tree.digest, settings))
    trials = range(1, settings.L + 1)
    trial = screen.state.number("trial", trials, replay.winner or 1, about)
    step_keys(screen.state, trial, trials)
    cuts = replay.cuts(trial.value)
    cut = screen.state.number("trial-cut", range(len(cuts) + 1), 0, About((about, trial.value)))

    left, right = st.columns([7, 3], gap="medium")
    with left:
        saved = Saved(
            "trials", f"Random pruning with L = {settings.L:,}, K = {settings.K:,}", partial(_records, replay)
        )
        figure = trials_chart(replay, trial.value, 215)
        chart(figure, "trials", saved, lambda point: trial.set(max(int(point["x"]), 1)))
    with right:
        tested = (shortened(grown.tree.attribute_name(fork), among=grown.tree.schema.names) for fork in cuts)
        names = {order: f"{order}. {name}" for order, name in enumerate(tested, 1)}
        with st.container(horizontal=True):
            limits = {"min_value": 1, "max_value": settings.L, "help": "Or click a dot, or use the arrow keys."}
            entry(st.number_input, "Trial", trial, **limits)
            menu("Go to a cut", cut, {0: "Choose"} | names)
        text.say(replay.verdict(trial.value))

    tree = grown.tree.with_cuts(cuts)
    marks = _numbered(tree, cuts, cuts[cut.value - 1] if cut.value else None)
    reasons = replay.reasons(trial.value)

    def why(node: int) -> str:
        return decision_html("In this trial", reasons(node), tree.standing[node])

    Graph(screen.state, "replay", tree, (FULL_WIDTH, 391), marks, inspect=explaining(grown, tree, why)).show()


def _records(replay: Replay) -> Records:
    for trial, (share, best) in enumerate(zip(replay.accuracies, replay.best[1:], strict=True), 1):
        yield {"trial": trial, "validation": in_percent(share), "best so far": in_percent(best), "K": replay.settings.K}


def _numbered(tree: Tree, cuts: list[int], current: int | None) -> Marks:
    """Each cut carries its number, and a folded node that of the first cut that it hides."""
    numbers = {cut: str(order) for order, cut in enumerate(cuts, 1)}
    hidden = {fork: f"↓{numbers[cut]}" for cut in reversed(cuts) for fork in tree.path(cut)[:-1]}
    return Marks(current=current, tag=numbers.get, folded_tag=hidden.get, legend={"1": "order of the cuts"})


def replay_outcome(replay: Replay) -> str:
    ceiling = f"No L and K can pass {percent(replay.ceiling)}."
    best = f"{percent(replay.best[-1])}{' balanced accuracy' * replay.grown.tree.is_balanced} on validation"
    if replay.winner is None:
        return f"No trial beat the full tree's {best}. {ceiling}"
    return f"Trial {replay.winner:,} of {replay.settings.L:,} won, with {best}. {ceiling}"


def trials_chart(replay: Replay, picked: int, height: int) -> go.Figure:
    accuracies, best = replay.accuracies, replay.best
    records = np.flatnonzero(np.diff(best) > 0) + 1
    shown = np.union1d(np.linspace(1, len(accuracies), MOST_DOTS).astype(int), [*records, picked])
    # A few trials that cut near the root would flatten all the rest, so they sit on the floor.
    floor = min(float(np.quantile(accuracies, 0.1)), float(best[0]))
    margin = max(replay.ceiling - floor, 0.01) / 12
    heights = np.maximum(accuracies, floor - margin / 2)

    steps = [0, *records.tolist(), len(accuracies)]
    stairs = {"shape": "hv", "color": heuristic_colour(replay.settings.heuristic), "width": 3}
    symbols = np.where(heights > accuracies, "triangle-down", "circle")[shown - 1].tolist()
    marker = {"color": GREY, "size": 8 if len(shown) <= 300 else 5, "symbol": symbols}
    hover = {
        "customdata": accuracies[shown - 1].tolist(),
        "hovertemplate": "Trial %{x:,}: %{customdata:.2%}<extra></extra>",
    }
    name = "A trial" if len(shown) == len(accuracies) else f"{len(shown):,} of the trials"
    ring = {"symbol": "circle-open", "size": 18, "color": ACCENT, "line": {"width": 3}}
    traces = [
        line(steps, best[steps], stairs, name=f"Best so far, to {percent(best[-1])}", hoverinfo="skip"),
        dots(shown, heights[shown - 1], marker, name=name, **hover, **UNDIMMED),
        dots([picked], [heights[picked - 1]], ring, **UNLISTED, **UNDIMMED),
    ]
    lines = [
        level(float(best[0]), f"Full tree, {percent(best[0])}"),
        level(replay.ceiling, f"Ceiling, {percent(replay.ceiling)}", dash="dash", colour=CUT),
    ]
    across = counting_axis("Trial" + " (▼ lies further down)" * bool((heights > accuracies).any()), len(accuracies))
    title = set_title("validation", replay.grown.dataset.validation.labelled)
    title += "<br>Balanced accuracy" * replay.grown.tree.is_balanced
    return figure(
        traces, height, across, percent_axis(title, range=[floor - margin, replay.ceiling + margin]), shapes=lines
    )
