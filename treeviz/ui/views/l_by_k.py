"""What L and K are worth, over many seeds."""

import streamlit as st

from treeviz.analysis.sweeps import GRID_K, GRID_L, SEEDS, Spread, mean_gains, seed_trees, spread_over_seeds
from treeviz.data.holdout import holds_out
from treeviz.learn.compiled import Array
from treeviz.render.charts.pruning import heat_map, seed_spread
from treeviz.ui import text
from treeviz.ui.figures import chart
from treeviz.ui.lab import Lab
from treeviz.ui.needs import prunes_at_random
from treeviz.words import percent

HEIGHT = 540


def show(lab: Lab) -> None:
    if not prunes_at_random(lab):
        return
    whole, settings, state = lab.whole, lab.settings, lab.state
    L, K, key = settings.L, settings.K, (whole.key, settings.growth, settings.hold_out)
    trees = lab.cached(("seeds", key), lambda: seed_trees(whole, settings), f"Growing the trees of {SEEDS} seeds…")
    gains = lab.cached(("gains", key), lambda: mean_gains(trees), f"Pruning with {SEEDS} seeds for every L and K…")
    spread = lab.cached(("spread", key, L, K), lambda: spread_over_seeds(trees, L, K), f"Pruning with {SEEDS} seeds…")
    text.headline(_outcome(spread))

    left, right = st.columns([7, 3], gap="medium")
    with left:
        text.aside(
            f"Points of validation accuracy gained, averaged over {SEEDS} seeds. "
            "Click a cell to move the sliders there."
        )
        chart(
            heat_map(gains, L, K, HEIGHT),
            "heat-map",
            lambda cell: state.change(L=GRID_L[round(cell["x"])], K=GRID_K[round(cell["y"])]),
        )
    with right:
        own_rows = " Each holds out its own rows." * holds_out(whole, settings.hold_out)
        text.aside(f"Seeds 0 to {SEEDS - 1} at L = {L:,}, K = {K:,}.{own_rows}")
        chart(seed_spread(spread, settings.heuristic, HEIGHT), "spread")


def _outcome(spread: Spread) -> str:
    cutting, seeds = int(spread.was_cut.sum()), len(spread.seeds)
    if not cutting:
        return f"At this L and K, none of seeds 0 to {seeds - 1} finds a cut that improves validation accuracy."
    name = list(spread.after)[-1]
    after, before = spread.after[name], spread.before[name]
    finding = "" if cutting == seeds else f"{cutting} of {seeds} seeds find{'s' * (cutting == 1)} a cut, and "
    if after.min() == after.max():
        outcome = f"every seed gives {_span(after)} on {name}"
    else:
        outcome = f"the seed alone moves {name} accuracy from {_span(after)}"
    return f"At this L and K, {finding}{outcome}. Unpruned, it is {_span(before)}."


def _span(accuracies: Array) -> str:
    return " to ".join(dict.fromkeys([percent(accuracies.min()), percent(accuracies.max())]))
