"""Two trees, A and B: where they first differ, and whether the gap between them is more than noise."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from treeviz.analysis.compare import FOLDS, REPEATS, Difference, Disagreement, cross_validate, first_difference
from treeviz.analysis.greed import USUAL_GREED, deepest
from treeviz.analysis.leaderboard import branching_matters, contenders, search_base
from treeviz.analysis.metrics import corrected_t_test, interval
from treeviz.compiled import Array
from treeviz.experiment import Result
from treeviz.learn.impurity import OPTIMAL
from treeviz.render.charts import UNLISTED, axis, dots, figure, level, named_rows, widest
from treeviz.render.charts.accuracy import accuracy_axis
from treeviz.render.colours import ACCENT, GREY, heuristic_colour
from treeviz.render.graph.shapes import Marks
from treeviz.render.sentences import TWINS, by_chance, heuristic_label, recipe, telling_set, where
from treeviz.settings import OPTIMAL_DEPTH, Settings
from treeviz.ui import text
from treeviz.ui.graph import Graph, for_reading, inspecting
from treeviz.ui.offers import has_rows
from treeviz.ui.saving import Records, Saved
from treeviz.ui.screen import Screen
from treeviz.ui.state import About, Field
from treeviz.ui.widgets import chart, menu
from treeviz.words import SET_NAMES, counted, in_percent, leaves, percent

RIVALS = {"information-gain": "variance-impurity", "variance-impurity": "gain-ratio"}
"""Any other heuristic's is information gain."""


def choose_pair(screen: Screen) -> tuple[Result, Result]:
    """Until they are chosen, they are the sidebar's tree, and the same with another heuristic."""
    ours = screen.settings
    rival = replace(ours, heuristic=RIVALS.get(ours.heuristic, USUAL_GREED))
    with st.container(horizontal=True):
        pair = [_choose(screen, "A", ours), _choose(screen, "B", rival)]
        if OPTIMAL in (each.heuristic for each in pair):  # it is the best of one depth, so its rival gets the same
            depth = choose_depth(screen, depth_field(screen, _usual_depth(screen)))
            pair = [replace(each, max_depth=depth) for each in pair]
    return screen.result(pair[0]), screen.result(pair[1])


def _choose(screen: Screen, letter: str, default: Settings) -> Settings:
    with_branching = branching_matters(screen.dataset)
    options = {_in_link(screen, each): each for each in contenders(screen.dataset, screen.settings)}
    labels = {name: f"{letter}: {recipe(each, with_branching)}" for name, each in options.items()}
    field = screen.state.choice(letter.lower(), options, _in_link(screen, default))
    return options[menu(f"Tree {letter}", field, labels, label_visibility="collapsed")]


def _in_link(screen: Screen, settings: Settings) -> str:
    name = f"{settings.heuristic}.{settings.pruning}"
    return f"{name}.{settings.branching}" if branching_matters(screen.dataset) else name


def set_side_by_side(screen: Screen, first: str, second: str, depth: int) -> None:
    """Make A and B these heuristics' unpruned trees."""
    for letter, heuristic in zip("ab", (first, second), strict=True):
        chosen = replace(screen.settings, heuristic=heuristic, pruning="none")
        screen.state.text(letter, "").set(_in_link(screen, chosen))
    depth_field(screen, 0).set(depth)


def depth_field(screen: Screen, default: int) -> Field[int]:
    """The depth at which greedy trees are set against the optimal one."""
    return screen.state.number("depth", _depths(screen), default, About(screen.dataset.key))


def _usual_depth(screen: Screen) -> int:
    depth = OPTIMAL_DEPTH if screen.settings.max_depth is None else screen.settings.max_depth
    return depth if screen.settings.heuristic == OPTIMAL else min(depth, len(_depths(screen)))


def _depths(screen: Screen) -> range:
    dataset, growth = screen.dataset, search_base(screen.settings)
    most = screen.cached(("deepest", dataset.key, growth), partial(deepest, dataset, growth), "Counting the work…")
    return range(1, 1 + most)


def choose_depth(screen: Screen, field: Field[int], quick: int | None = None) -> int:
    def label(depth: int) -> str:
        return f"Depth {depth}{', slower' * (quick is not None and depth > quick)}"

    labels = {depth: label(depth) for depth in sorted({*_depths(screen), field.value})}
    return menu("Depth", field, labels, label_visibility="collapsed", width=170)


def show_side_by_side(screen: Screen) -> None:
    top = st.container()
    pair = first, second = choose_pair(screen)
    notation = for_reading(screen.state)

    def find_difference() -> Difference | None:
        with notation.in_use():
            return first_difference(first, second)

    key = "difference", screen.dataset.key, first.settings, second.settings, notation
    difference = screen.cached(key, find_difference, "Comparing the trees…")
    with top, notation.in_use():
        if difference:
            node = difference.nodes[0]
            text.headline(
                f"A and B first differ {where(first.pruned, node)}, "
                f"on {counted(int(first.full.sizes[node]), 'training row')}."
            )
        else:
            are_twins = {first.settings.heuristic, second.settings.heuristic} == {"gini", "variance-impurity"}
            text.headline("A and B are the same tree." + f" {TWINS}" * are_twins)

    for side, (result, column) in enumerate(zip(pair, st.columns(2), strict=True)):
        marks = (
            Marks.pointing_at(result.full, difference.nodes[side], "≠", "first difference") if difference else Marks()
        )
        with column:
            panel = inspecting(result.grown, result.pruned, result)
            Graph(screen.state, "ab"[side], result.pruned, (512, 468), marks, ghosts=False, inspect=panel).show()
            if difference:
                text.say(difference.reasons[side])
            text.aside(size_and_accuracy(result))


def size_and_accuracy(result: Result) -> str:
    accuracy = result.grown.accuracy(result.pruned)
    name = telling_set(accuracy)
    growth = result.grown.growth
    label = f"{heuristic_label(growth, result.full.skips_thresholds)}: " * (growth.heuristic == OPTIMAL)
    return (
        f"{label}{leaves(result.pruned.leaves)}, depth {result.pruned.depth:,}, "
        f"{percent(accuracy[name])}{' balanced' * result.settings.balanced} on {SET_NAMES[name].lower()}."
    )


def show_noise(screen: Screen) -> None:
    top = st.container()
    pair = choose_pair(screen)
    with top:
        if tested := has_rows(screen, "test", "McNemar's test"):
            text.headline(disagreement_outcome(*pair))
    if tested:
        chart(intervals(pair, 170), "intervals", Saved("intervals", _named(pair), partial(_interval_records, pair)))
        test = "McNemar's test with weighted rows" if screen.settings.balanced else "McNemar's exact test"
        text.aside(
            f"p is the chance of a gap this large between equally good trees. It is from {test}, "
            "which looks only at the rows that one tree gets right and the other wrong."
        )
    if len(screen.dataset.train) >= 2 * FOLDS:
        _cross_validation(screen, pair)


def _cross_validation(screen: Screen, pair: tuple[Result, Result]) -> None:
    dataset = screen.dataset
    seed = screen.settings.seed
    both = [result.settings for result in pair]
    key = "folds", dataset.key, *both
    wanted = screen.state.flag("folds", about=About(key))
    if not wanted.value:
        how = (
            "Grows both again on each fold of the training rows. Pruning uses only rows from inside the training fold."
        )
        st.button(f"Cross-validate: {REPEATS} × {FOLDS} folds", help=how, on_click=wanted.set, args=(True,))
        return
    table = screen.cached(key, lambda: cross_validate(dataset, both, seed), "Cross-validating…")
    text.heading(cross_validation_outcome(table))
    folds = [{"fold": fold, "A": in_percent(a), "B": in_percent(b)} for fold, (a, b) in enumerate(table, 1)]
    chart(fold_gaps(table[:, 0] - table[:, 1], 200), "fold-gaps", Saved("folds", _named(pair), lambda: folds))


def _named(pair: Sequence[Result]) -> str:
    return "A: {}. B: {}.".format(*(recipe(each.settings) for each in pair))


def _interval_records(pair: Sequence[Result]) -> Records:
    for letter, result in zip("AB", pair, strict=True):
        share = result.grown.accuracy(result.pruned)["test"]
        low, high = map(in_percent, interval(result.grown.tallies["test"], share))
        yield {"tree": letter, "recipe": recipe(result.settings), "test": in_percent(share), "low": low, "high": high}


def disagreement_outcome(first: Result, second: Result) -> str:
    gap = Disagreement.between(first, second)
    disputed = gap.only_first + gap.only_second
    if not disputed:
        return f"A and B do not differ: on each of the {gap.rows:,} test rows, both are right or both are wrong."
    shares = f"A is right on {gap.only_first:,} and B on {gap.only_second:,}"
    if first.full.is_balanced:  # counts of rows could then point the other way
        ours, theirs = (percent(each.grown.accuracy(each.pruned)["test"]) for each in (first, second))
        shares = f"A's balanced accuracy is {ours} and B's {theirs}"
    rows = counted(gap.rows, "test row")
    return f"A and B differ on {disputed:,} of {rows}. {shares}; the gap is {by_chance(gap.p_value)}."


def cross_validation_outcome(accuracies: Array) -> str:
    first, second = accuracies.mean(axis=0)
    chance = by_chance(corrected_t_test(accuracies[:, 0] - accuracies[:, 1], FOLDS))
    return f"Over {len(accuracies)} folds, A averages {percent(first)} and B {percent(second)}; the gap is {chance}."


def intervals(pair: Sequence[Result], height: int) -> go.Figure:
    """The test accuracies of A and B, each with its 95% interval."""
    tally = pair[0].grown.tallies["test"]
    shares = np.array([each.grown.accuracy(each.pruned)["test"] for each in pair])
    limits = np.array([interval(tally, share) for share in shares])
    reach = {"array": (limits[:, 1] - shares).tolist(), "arrayminus": (shares - limits[:, 0]).tolist(), "color": GREY}
    labels = {
        "text": [f"<b>{percent(share)}</b>" for share in shares],
        "textposition": "top center",
        "cliponaxis": False,
    }
    marker = {"size": 14, "color": [heuristic_colour(each.settings.heuristic) for each in pair]}
    both = dots(shares, [0, 1], marker, mode="markers+text", error_x=reach, **labels, **UNLISTED)
    title = f"Test {pair[0].grown.score_name} on {counted(tally.rows.labelled, 'row')}, with its 95% interval"
    across = accuracy_axis(title, limits.ravel().tolist())
    # A label is centred on its dot, which may be at either end of the axis.
    overhang = widest([percent(1)]) // 2 + 6
    names = named_rows(["<b>A</b>", "<b>B</b>"]) | {"ticklabelstandoff": overhang}
    return figure([both], height, across, names, margin={"l": overhang + 20, "r": overhang, "t": 30, "b": 8})


def fold_gaps(gaps: Array, height: int) -> go.Figure:
    hover = "%{y:+.2f} points<extra></extra>"
    folds = dots(
        range(1, len(gaps) + 1), 100 * gaps, {"size": 10, "color": ACCENT}, name="One fold", hovertemplate=hover
    )
    lines = [level(0, "No difference"), level(100 * float(gaps.mean()), "Mean", dash="solid", colour=ACCENT)]
    return figure(
        [folds], height, axis("Fold"), axis("A − B, in points", rangemode="tozero"), shapes=lines, showlegend=True
    )
