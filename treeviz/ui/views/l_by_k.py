"""What L and K are worth, over many seeds."""

import streamlit as st

from treeviz.analysis.sweeps import GRID_K, GRID_L, SEEDS, mean_gains, spread_over_seeds
from treeviz.render.charts.pruning import heat_map, seed_spread
from treeviz.render.sentences import spread_outcome
from treeviz.ui import text
from treeviz.ui.figures import chart
from treeviz.ui.lab import Lab
from treeviz.ui.needs import prunes_at_random

HEIGHT = 540


def show(lab: Lab) -> None:
    if not prunes_at_random(lab):
        return
    result, state, L, K = lab.result(), lab.state, lab.settings.L, lab.settings.K
    grown = result.grown
    gains = lab.cached(
        ("gains", grown.key), lambda: mean_gains(grown), f"Pruning with {SEEDS} seeds for every L and K…"
    )
    spread = lab.cached(
        ("spread", grown.key, L, K), lambda: spread_over_seeds(grown, L, K), f"Pruning with {SEEDS} seeds…"
    )
    text.headline(spread_outcome(spread, result))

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
        text.aside(f"The {SEEDS} seeds at L = {L:,}, K = {K:,}.")
        chart(seed_spread(spread, result, HEIGHT), "spread")
