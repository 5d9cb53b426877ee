"""Every heuristic's accuracy and size, before and after pruning."""

import textwrap
from collections.abc import Sequence
from functools import partial

import plotly.graph_objects as go
import streamlit as st

from treeviz.analysis.compare import Lead
from treeviz.analysis.leaderboard import Rivals, greedy_base
from treeviz.analysis.metrics import SIGNIFICANT
from treeviz.experiment import Result
from treeviz.learn.impurity import distinct_name
from treeviz.render.charts import Spec, axis, legend_key, named_rows, widest
from treeviz.render.charts.accuracy import dumbbell_chart, framed
from treeviz.render.colours import FAINT, GREY, heuristic_colour
from treeviz.render.sentences import (
    SOME_THRESHOLDS,
    TWINS,
    by_chance,
    compared_as,
    heuristic_label,
    in_sentence,
    on_validation,
)
from treeviz.ui import text
from treeviz.ui.saving import Records, Saved
from treeviz.ui.screen import Screen, shared_tree
from treeviz.ui.widgets import chart
from treeviz.words import SET_NAMES, counted, in_percent, leaves, listed

HEIGHT = 280


def show(screen: Screen) -> None:
    dataset, ours = screen.dataset, screen.settings
    base, own = greedy_base(ours), distinct_name(ours.heuristic)
    with screen.working("Growing the trees…"):
        rivals = Rivals.of(dataset, base, partial(shared_tree, dataset))
    results = [screen.result(each) for each in rivals.settings]
    if all(each.heuristic != own for each in rivals.settings):  # the sidebar's tree is always there
        results.append(screen.result())
    key = "heuristics", dataset.key, *(each.settings for each in results)
    text.headline(screen.cached(key, lambda: heuristics_outcome(results), "Comparing the trees…"))
    if results[0].note:
        text.aside(results[0].note)
    sets = [name for name in ("validation", "test", "train") if screen.dataset.sets[name].labelled]
    figures = {name: accuracy_by_heuristic(results, name, HEIGHT) for name in sets} | {
        "size": size_by_heuristic(results, HEIGHT)
    }
    columns = st.columns(2, gap="medium")
    for place, (name, figure) in enumerate(figures.items()):
        with columns[place % 2]:
            title = f"Before and after {ours.pruning} pruning" if ours.pruning != "none" else "Unpruned"
            chart(figure, f"heuristics.{name}", Saved(f"heuristics-{name}", title, partial(_records, results, name)))
    left_out = [why for name, why in rivals.left_out.items() if name != own]
    text.aside(" ".join([TWINS, *left_out, *[SOME_THRESHOLDS] * results[-1].full.skips_thresholds]))


def heuristics_outcome(results: Sequence[Result]) -> str:
    """Ranked by validation accuracy, or without that by size. The test rows never rank, but they judge the lead."""
    is_validated = bool(results[0].dataset.validation.labelled)
    scores = [
        each.grown.accuracy(each.pruned)["validation"] if is_validated else -each.pruned.leaves for each in results
    ]
    best = max(scores)
    winners = [each for each, score in zip(results, scores, strict=True) if score == best]
    figure = on_validation(winners[0]) if is_validated else leaves(int(-best))
    if len(winners) == len(results):
        return f"The heuristics tie here, each with {figure}."
    who, s = listed(map(_label, winners)), "s" * (len(winners) == 1)
    if not is_validated:
        return f"{_capitalised(who)} grow{s} the smallest tree here, with {figure}."
    lead = Lead.narrowest(winners[0], [each for each in results if each not in winners])
    leads = f"{who} lead{s} with {figure}"
    on_set = f"on {SET_NAMES[lead.set].lower()} rows"
    gap = f"gap to {_label(lead.rival)} is {by_chance(lead.p_value)}"
    if lead.p_value >= SIGNIFICANT:
        return f"No heuristic is clearly best: {leads}, but {on_set} the {gap}."
    if lead.is_ahead:
        return f"{_capitalised(leads)}, and {on_set} the {gap}."
    return f"No heuristic is clearly best: {leads}, but trail{s} {on_set}, where the {gap}."


def _records(results: Sequence[Result], name: str) -> Records:
    """Of a set's accuracy, or of the size."""
    for result in results:
        record: dict[str, object] = {"heuristic": result.settings.heuristic}
        for stage, tree in {"before": result.full, "after": result.pruned}.items():
            if name == "size":
                record[f"leaves {stage}"] = tree.leaves
            else:
                record[f"{name} {stage}"] = in_percent(result.grown.accuracy(tree)[name])
        yield record | {"pruning": result.settings.pruning, **result.settings.of_method}


def _capitalised(words: str) -> str:
    return words[0].upper() + words[1:]


def _label(result: Result) -> str:
    return in_sentence(heuristic_label(result.grown.growth, result.full.skips_thresholds))


def _heuristic_names(results: Sequence[Result]) -> list[str]:
    """In lines no longer than "Information", since a phone has no room for more."""
    names = [compared_as(each.grown.growth, skips_thresholds=False) for each in results]
    return ["<br>".join(textwrap.wrap(name.replace("Misclassi", "Misclassi- "), 11)) for name in names]


def accuracy_by_heuristic(results: Sequence[Result], name: str, height: int) -> go.Figure:
    before = [result.grown.accuracy(result.full)[name] for result in results]
    after = [result.grown.accuracy(result.pruned)[name] for result in results]
    colours = [heuristic_colour(result.settings.heuristic) for result in results]
    rows = counted(results[0].dataset.sets[name].labelled, "row")
    title = f"{SET_NAMES[name]}, balanced" if results[0].settings.balanced else f"{SET_NAMES[name]} accuracy"
    title += f", {rows}"
    return dumbbell_chart(title, named_rows(_heuristic_names(results)), before, after, colours, height)


def size_by_heuristic(results: Sequence[Result], height: int) -> go.Figure:
    bars: Spec = {"type": "bar", "orientation": "h", "y": list(range(len(results))), "hovertemplate": "%{x:,} leaves"}
    bars |= {"texttemplate": "%{x:,}", "textposition": "outside", "cliponaxis": False, "constraintext": "none"}
    colours = [heuristic_colour(result.settings.heuristic) for result in results]
    before = [result.full.leaves for result in results]
    after = [result.pruned.leaves for result in results]
    traces = [
        bars | {"name": "Before pruning", "x": before, "marker": {"color": FAINT}},
        bars | {"name": "After pruning", "x": after, "marker": {"color": colours}, "showlegend": False},
        legend_key("After pruning", {"color": GREY, "symbol": "square"}),
    ]
    leaves = axis("Leaves", range=[0, max(before)], showgrid=True, nticks=3, tickangle=0)
    gutters = 4, widest([f"{max(before):,}"]) + 10
    return framed(traces, height, leaves, named_rows(_heuristic_names(results)), gutters)
