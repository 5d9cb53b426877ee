"""What L and K are worth, over many seeds."""

from collections.abc import Sequence
from functools import partial

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from treeviz.analysis.trials import GRID_K, GRID_L, SEEDS, Spread, mean_gains, seed_trees, spread_over_seeds
from treeviz.compiled import Array
from treeviz.data.holdout import holds_out
from treeviz.errors import TreevizError
from treeviz.render.charts import UNLISTED, Spec, dots, figure, line, named_axis, set_title
from treeviz.render.charts.overfitting import score_axis
from treeviz.render.colours import CUT, GREY, heuristic_colour
from treeviz.ui import text
from treeviz.ui.offers import has_forks, prunes_at_random
from treeviz.ui.pruning import sweep_table
from treeviz.ui.saving import Records, Saved
from treeviz.ui.screen import Screen
from treeviz.ui.widgets import chart
from treeviz.words import in_percent, percent

HEIGHT = 540
ALL_SEEDS = f"0 to {SEEDS - 1}"


def show(screen: Screen) -> None:
    if has_forks(screen) and prunes_at_random(screen):
        above = st.container()
        sweep_table.show(screen)  # it need not wait for every seed's tree
        with above:
            _show_seeds(screen)


def _show_seeds(screen: Screen) -> None:
    whole, settings, state = screen.whole, screen.settings, screen.state
    L = settings.L
    K = settings.K
    key = (whole.key, settings.growth, settings.hold_out)
    try:
        trees = screen.cached(("seeds", key), lambda: seed_trees(whole, settings), f"Growing {SEEDS} seeds' trees…")
    except TreevizError as error:
        text.headline("Other seeds hold out other rows, and not all of them give a tree.")
        text.problem(error.message.worded(text.with_control))
        return
    gains = screen.cached(("gains", key), lambda: mean_gains(trees), f"Pruning with {SEEDS} seeds for every L and K…")
    spread = screen.cached(
        ("spread", key, L, K), lambda: spread_over_seeds(trees, L, K), f"Pruning with {SEEDS} seeds…"
    )
    score_name = screen.grown().score_name
    text.headline(_outcome(spread, score_name))

    left, right = st.columns([7, 3], gap="medium")
    with left:
        text.aside(
            f"Points of validation {score_name} gained, averaged over {SEEDS} seeds. "
            "Click a cell to move the sliders there. The assignment's table is below."
        )
        chart(
            heat_map(gains, L, K, HEIGHT),
            "heat-map",
            Saved(
                "l-by-k",
                f"Points of validation {score_name} that L and K gain",
                partial(_gain_records, gains),
                seeds=ALL_SEEDS,
            ),
            lambda cell: state.change(L=GRID_L[round(cell["x"])], K=GRID_K[round(cell["y"])]),
        )
    with right:
        own_rows = " Each holds out its own rows." * holds_out(whole, settings.hold_out)
        text.aside(f"Seeds 0 to {SEEDS - 1} at L = {L:,}, K = {K:,}.{own_rows}")
        saved = Saved(
            "seeds", f"Random pruning with L = {L:,}, K = {K:,}", partial(_seed_records, spread), seeds=ALL_SEEDS
        )
        chart(seed_spread(spread, settings.heuristic, score_name, HEIGHT), "spread", saved)


def _gain_records(gains: Array) -> Records:
    for (row, column), gain in np.ndenumerate(gains):
        yield {"L": GRID_L[column], "K": GRID_K[row], "mean gain": in_percent(gain)}


def _seed_records(spread: Spread) -> Records:
    stages = {"before": spread.before, "after": spread.after}
    for place, seed in enumerate(spread.seeds):
        figures = {f"{name} {stage}": by_set[name][place] for name in spread.rows for stage, by_set in stages.items()}
        yield {"seed": seed} | {title: in_percent(share) for title, share in figures.items()}


def _outcome(spread: Spread, score_name: str) -> str:
    cutting = int(spread.was_cut.sum())
    seeds = len(spread.seeds)
    if not cutting:
        return f"At this L and K, none of seeds 0 to {seeds - 1} finds a cut that improves validation {score_name}."
    name = list(spread.after)[-1]
    after, before = spread.after[name], spread.before[name]
    finding = "" if cutting == seeds else f"{cutting} of {seeds} seeds find{'s' * (cutting == 1)} a cut, and "
    if after.min() == after.max():
        outcome = f"every seed gives {_span(after)} {name} {score_name}"
    else:
        outcome = f"the seed alone moves {name} {score_name} from {_span(after)}"
    return f"At this L and K, {finding}{outcome}. Unpruned, it is {_span(before)}."


def _span(accuracies: Array) -> str:
    return " to ".join(dict.fromkeys([percent(accuracies.min()), percent(accuracies.max())]))


def heat_map(gains: Array, L: int, K: int, height: int) -> go.Figure:
    points = (100 * gains).round(2)
    scale = {
        "zmin": 0,
        "zmax": max(points.max(), 0.01),
        "colorscale": [[0, "#f4f3fe"], [1, "#9187f7"]],
        "showscale": False,
    }
    labels = {"texttemplate": "%{z:.1f}", "textfont": {"size": 12, "color": "#10121a"}, "hoverinfo": "skip"}
    cells = {"type": "heatmap", "z": points.tolist(), "xgap": 1, "ygap": 1, **scale, **labels}
    # A heat map's cells cannot be selected, so an unseen marker lies on each.
    rows, columns = (grid.ravel() for grid in np.indices(gains.shape))
    hover = [
        f"L = {GRID_L[x]:,}, K = {GRID_K[y]}: +{points[y, x]:.2f} points" for y, x in zip(rows, columns, strict=True)
    ]
    targets = dots(
        columns, rows, {"symbol": "square", "size": 20, "color": "rgba(0,0,0,0)"}, text=hover, hoverinfo="text"
    )

    x, y = (float(np.abs(np.array(grid) - value).argmin()) for grid, value in ((GRID_L, L), (GRID_K, K)))
    outline = {"color": CUT, "width": 3, "dash": "solid" if L in GRID_L and K in GRID_K else "dot"}
    mark = {"type": "rect", "x0": x - 0.5, "x1": x + 0.5, "y0": y - 0.5, "y1": y + 0.5, "line": outline}
    across = _grid_axis("L: trials", GRID_L)
    up = _grid_axis("K: most cuts per trial", GRID_K)
    return figure(
        [cells, targets], height, across, up, shapes=[mark], showlegend=False, margin=dict.fromkeys("lrtb", 6)
    )


def _grid_axis(title: str, grid: Sequence[int]) -> Spec:
    names = [f"{value / 1000:g}k" if value >= 1000 else str(value) for value in grid]
    return named_axis(title, names, range=[-0.55, len(grid) - 0.45], tickangle=0, tickfont={"size": 12})


def seed_spread(spread: Spread, heuristic: str, score_name: str, height: int) -> go.Figure:
    """Each seed's accuracy after pruning, joined to its own accuracy before, since a seed may grow its own tree."""
    marker = {"color": heuristic_colour(heuristic), "size": 9, "opacity": 0.8}
    dash = {"symbol": "line-ew", "size": 9, "line": {"color": GREY, "width": 2}}
    traces = []
    for place, (name, after) in enumerate(spread.after.items()):
        before = spread.before[name]
        in_legend = {"showlegend": place == 0}
        across = place + 0.8 * ((np.arange(len(after)) + 0.5) / len(after) - 0.5)
        if np.all(before == before[0]):
            stroke = {"color": GREY, "dash": "dot", "width": 2}
            traces.append(line([place - 0.4, place + 0.4], before[[0, 0]], stroke, name="Unpruned", **in_legend))
        else:
            stems = [end for ends in zip(before.tolist(), after.tolist(), strict=True) for end in (*ends, None)]
            traces.append(line(across.repeat(3), stems, {"color": GREY, "width": 1}, **UNLISTED))
            traces.append(dots(across, before, dash, name="Unpruned", hoverinfo="skip", **in_legend))
        hover = [
            f"Seed {seed}: {percent(old)} to {percent(new)}" if was_cut else f"Seed {seed}: {percent(old)}, nothing cut"
            for seed, old, new, was_cut in zip(spread.seeds, before, after, spread.was_cut, strict=True)
        ]
        traces.append(dots(across, after, marker, name="One seed, pruned", text=hover, hoverinfo="text", **in_legend))
    titles = [set_title(name, rows).replace(", ", "<br>") for name, rows in spread.rows.items()]
    return figure(traces, height, named_axis("", titles, tickangle=0, tickfont={"size": 12}), score_axis(score_name))
