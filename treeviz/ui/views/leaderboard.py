"""Every heuristic, branching and pruning method, ranked."""

from dataclasses import replace
from functools import partial

import pandas as pd
import streamlit as st
from pandas.io.formats.style import Styler

from treeviz.analysis.leaderboard import Entry, branching_matters, leaderboard
from treeviz.analysis.statistics import wilson_interval
from treeviz.data.dataset import Dataset
from treeviz.experiment import Result, prune
from treeviz.render.charts.comparison import accuracy_against_size
from treeviz.render.sentences import baselines, leaderboard_outcome
from treeviz.settings import OPTIONS, Settings
from treeviz.ui import text
from treeviz.ui.figures import chart, table
from treeviz.ui.lab import Lab, shared_tree
from treeviz.ui.needs import has_rows
from treeviz.words import SET_NAMES, percent

RANKED = ("heuristic", "branching", "pruning")


def show(lab: Lab) -> None:
    if not has_rows(lab, "validation", "A leaderboard"):
        return
    dataset, state = lab.dataset, lab.state
    base = replace(lab.settings, heuristic=Settings().heuristic, pruning=Settings().pruning)

    def run(settings: Settings) -> Result:
        return prune(shared_tree(dataset, settings.growth), settings)

    doing = "Growing and pruning every tree…"
    entries = lab.cached(("leaderboard", dataset.key, base), lambda: leaderboard(dataset, base, run), doing)
    in_use = [entry.settings for entry in entries].index(lab.settings)
    text.headline(leaderboard_outcome(entries, dataset))
    text.aside(
        "Validation accuracy flatters a tree that was pruned on it. Brackets hold 95% intervals. "
        f"Always guessing the majority class gets {baselines(lab.grown())}. "
        f"The sidebar's tree is in row {in_use + 1} of {len(entries)}."
    )

    def adopt() -> None:
        chosen = entries[st.session_state["adopt"]["row"]].settings
        state.change(**{name: getattr(chosen, name) for name in RANKED})

    button = st.column_config.ButtonColumn("", on_click=adopt, key="adopt", width=70)
    table(_ranking(entries, dataset, in_use), 8, {"Adopt": button})
    chart(accuracy_against_size(entries, dataset.validation.labelled, 270), "leaderboard")
    if not branching_matters(dataset):
        text.aside("Branching is left out, because no attribute has more than two categories.")


def _ranking(entries: list[Entry], dataset: Dataset, in_use: int) -> Styler:
    """Each accuracy stays a number under its text, so that its column sorts as numbers do."""
    names = [name for name in RANKED if name != "branching" or branching_matters(dataset)]
    frame = pd.DataFrame(
        {
            OPTIONS[name].label: [OPTIONS[name].choices[getattr(each.settings, name)] for each in entries]
            for name in names
        }
    )
    formats = {}
    for name in ("validation", "test", "train"):
        if rows := dataset.sets[name].labelled:
            title = f"{SET_NAMES[name]}, {rows:,} rows"
            frame[title] = [round(100 * each.correct[name] / rows, 6) for each in entries]
            formats[title] = partial(_with_interval, rows=rows)
    frame["Leaves"] = [each.leaves for each in entries]
    frame["Depth"] = [each.depth for each in entries]
    frame["Adopt"] = ["In use" if row == in_use else "Adopt" for row in frame.index]
    return frame.style.format(formats)  # type: ignore[arg-type]


def _with_interval(percentage: float, rows: int) -> str:
    correct = round(percentage * rows / 100)
    low, high = wilson_interval(correct, rows)
    return f"{percent(correct / rows)} ({100 * low:.1f}–{100 * high:.1f})"
