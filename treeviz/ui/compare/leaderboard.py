"""Every heuristic, branching and pruning method, ranked."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial

import pandas as pd
import plotly.graph_objects as go
import streamlit as st
from pandas.io.formats.style import Styler

from treeviz.analysis.compare import Lead
from treeviz.analysis.leaderboard import Entry, Leaderboard, branching_matters, greedy_base
from treeviz.analysis.metrics import interval
from treeviz.experiment import Grown, Result, prune
from treeviz.learn.impurity import HEURISTICS, OPTIMAL, distinct_name
from treeviz.learn.tally import Tally
from treeviz.learn.tree import ROOT
from treeviz.pruning import METHODS
from treeviz.render.charts import LEGEND_ABOVE, Spec, axis, dots, figure, legend_key, percent_axis
from treeviz.render.charts.overfitting import SYMBOLS
from treeviz.render.colours import GREY, heuristic_colour
from treeviz.render.sentences import (
    SOME_THRESHOLDS,
    by_chance,
    compared_as,
    on_validation,
    recipe,
    telling_set,
    with_twins,
)
from treeviz.settings import OPTIONS, Settings
from treeviz.ui import text
from treeviz.ui.offers import has_rows
from treeviz.ui.saving import Records, Saved
from treeviz.ui.screen import Screen, shared_tree
from treeviz.ui.widgets import chart, table
from treeviz.words import SET_NAMES, counted, in_percent, leaves, listed, percent

RANKED = ("heuristic", "branching", "pruning")


def show(screen: Screen) -> None:
    if not has_rows(screen, "validation", "A leaderboard"):
        return
    dataset, state = screen.dataset, screen.state
    ours, grow = replace(screen.settings, pruning=Settings().pruning), partial(shared_tree, dataset)
    base = ours if ours.heuristic == OPTIMAL else greedy_base(ours)  # all greedy heuristics share one board

    def run(settings: Settings) -> Result:
        return prune(grow(settings.growth), settings)

    doing = "Growing and pruning every tree…"
    board = screen.cached(("leaderboard", dataset.key, base), partial(Leaderboard.of, dataset, base, grow), doing)
    entries, grown = board.entries, screen.grown(greedy_base(ours))
    in_use = _row_of(screen.settings, entries)
    text.headline(screen.cached(("lead", dataset.key, base), lambda: leaderboard_outcome(entries, run), doing))
    text.aside(
        f"Validation {grown.score_name} flatters a tree that was pruned on it. Brackets hold 95% intervals. "
        f"Always guessing the majority class gets {baselines(grown)}."
        + ("" if in_use is None else f" The sidebar's tree is in row {in_use + 1} of {len(entries)}.")
    )

    def adopt() -> None:
        chosen = entries[st.session_state["adopt"]["row"]].settings
        state.change(**{name: getattr(chosen, name) for name in (*RANKED, "max_depth")})

    button = st.column_config.ButtonColumn("", on_click=adopt, key="adopt", width=70)
    table(_ranking(entries, grown, in_use), 6, {"Adopt": button})
    saved = Saved("leaderboard", "Every heuristic and pruning method", partial(_records, entries))
    chart(accuracy_against_size(entries, grown, 290), "leaderboard", saved)
    text.aside(" ".join([*about_optimal(entries, ours.heuristic == OPTIMAL), *board.left_out]))
    if not branching_matters(dataset):
        text.aside("Branching is left out, because no attribute has more than two categories.")


def _records(entries: Sequence[Entry]) -> Records:
    for entry in entries:
        record = {name: getattr(entry.settings, name) for name in RANKED} | {
            "leaves": entry.leaves,
            "depth": entry.depth,
        }
        yield record | {name: in_percent(share) for name, share in entry.accuracy.items()}


def _row_of(settings: Settings, entries: Sequence[Entry]) -> int | None:
    growth = replace(settings.growth, heuristic=distinct_name(settings.heuristic))
    recipes = [(entry.settings.growth, entry.settings.pruning) for entry in entries]
    return recipes.index((growth, settings.pruning)) if (growth, settings.pruning) in recipes else None


def about_optimal(entries: Sequence[Entry], is_in_sidebar: bool) -> list[str]:
    unpruned = [each for each in entries if (each.settings.heuristic, each.settings.pruning) == (OPTIMAL, "none")]
    if not unpruned:
        return ["There is no optimal tree here, since no search of this data is both quick and of any use."]
    accuracy = unpruned[0].accuracy
    name = telling_set(accuracy)
    sentences = [
        f"Optimal means the fewest errors on the training rows, not on new ones: unpruned, it gets "
        f"{percent(accuracy['train'])} on training and {percent(accuracy[name])} on {name}.",
        "Of the depths that are quick to search, it has the one that does best on validation.",
    ]
    sentences += ["The sidebar's depth is listed too, and does not limit the greedy trees."] * is_in_sidebar
    return sentences + [SOME_THRESHOLDS] * unpruned[0].skips_thresholds


def _heuristic_name(entry: Entry) -> str:
    return compared_as(entry.settings.growth, entry.skips_thresholds)


def _ranking(entries: list[Entry], grown: Grown, in_use: int | None) -> Styler:
    """Each accuracy stays a number under its text, so that its column sorts as numbers do."""
    dataset = grown.dataset
    names = [name for name in RANKED if name != "branching" or branching_matters(dataset)]
    # What matters most comes first, since a small screen cuts the table short.
    frame = pd.DataFrame({"Adopt": ["In use" if row == in_use else "Adopt" for row in range(len(entries))]})
    for name in names:
        frame[OPTIONS[name].label] = [OPTIONS[name].choices[getattr(each.settings, name)] for each in entries]
    frame[OPTIONS["heuristic"].label] = list(map(_heuristic_name, entries))
    frame["Leaves"] = [each.leaves for each in entries]
    formats = {}
    for name in ("validation", "test", "train"):
        if rows := dataset.sets[name].labelled:
            title = f"{SET_NAMES[name]}, {rows:,} rows"
            frame[title] = [100 * each.accuracy[name] for each in entries]
            formats[title] = cache(partial(_with_interval, grown.tallies[name]))
    frame["Depth"] = [each.depth for each in entries]
    return frame.style.format(formats)  # type: ignore[arg-type]


def _with_interval(tally: Tally, percentage: float) -> str:
    low, high = interval(tally, percentage / 100)
    return f"{percentage:.2f}% ({100 * low:.1f}–{100 * high:.1f})"


def leaderboard_outcome(entries: Sequence[Entry], run: Callable[[Settings], Result]) -> str:
    best = entries[0]
    score = best.accuracy["validation"]
    others = [entry for entry in entries if (entry.accuracy["validation"], entry.leaves) != (score, best.leaves)]
    tied = len(entries) - len(others) - 1
    place = f"ties with {counted(tied, 'other')} for first" if tied else "ranks first"
    leader = run(best.settings)
    figures = f"{on_validation(leader)} and {leaves(best.leaves)}"
    name = recipe(best.settings, branching_matters(leader.dataset), _heuristic_name(best))
    outcome = f"{name} {place}, with {figures}."
    if not others:
        return outcome
    lead = Lead.narrowest(leader, [run(others[0].settings)])
    gap = f"{SET_NAMES[lead.set].lower()} {'lead over' if lead.is_ahead else 'lag behind'} the next"
    return f"{outcome} Its {gap} is {by_chance(lead.p_value)}."


def baselines(grown: Grown) -> str:
    accuracy = grown.accuracy(grown.tree.with_cuts([ROOT]))
    return listed(f"{percent(share)} on {name}" for name, share in accuracy.items() if name != "train")


def accuracy_against_size(entries: Sequence[Entry], grown: Grown, height: int) -> go.Figure:
    traces: list[Spec] = []
    ranked = {entry.settings.heuristic for entry in entries}
    for place, name in enumerate(each for each in HEURISTICS if each in ranked):
        own = [entry for entry in entries if entry.settings.heuristic == name]
        # Each heuristic's markers are smaller than the last's, so that equal trees all show.
        marker = {
            "color": heuristic_colour(name),
            "size": max(19 - 3 * place, 6),
            "symbol": [SYMBOLS[each.settings.pruning] for each in own],
        }
        hover = {
            "text": [recipe(each.settings, label=_heuristic_name(each)) for each in own],
            "hovertemplate": "%{text}<br>%{x:,} leaves: %{y:.2%}<extra></extra>",
        }
        accuracies = [each.accuracy["validation"] for each in own]
        traces.append(dots([each.leaves for each in own], accuracies, marker, showlegend=False, **hover))
        traces.append(legend_key(with_twins(name), {"color": heuristic_colour(name)}))
    traces += [legend_key(method.label, {"color": GREY, "symbol": SYMBOLS[name]}) for name, method in METHODS.items()]
    up = percent_axis(f"Validation {grown.score_name},<br>on {counted(grown.dataset.validation.labelled, 'row')}")
    return figure(traces, height, axis("Leaves", rangemode="tozero"), up, legend=LEGEND_ABOVE)
