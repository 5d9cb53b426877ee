"""Every heuristic, branching and pruning method, ranked."""

from dataclasses import replace

import streamlit as st

from treeviz.analysis.leaderboard import branching_matters, leaderboard
from treeviz.render.charts.comparison import accuracy_against_size
from treeviz.render.sentences import baselines, leaderboard_outcome
from treeviz.render.tables import leaderboard_records
from treeviz.settings import Settings
from treeviz.ui import text
from treeviz.ui.figures import chart, table
from treeviz.ui.lab import Lab
from treeviz.ui.needs import has_rows

RANKED = ("heuristic", "branching", "pruning")


def show(lab: Lab) -> None:
    if not has_rows(lab, "validation", "A leaderboard"):
        return
    dataset, state = lab.dataset, lab.state
    base = replace(lab.settings, heuristic=Settings().heuristic, pruning=Settings().pruning)
    doing = "Growing and pruning every tree…"
    entries = lab.cached(("leaderboard", dataset.key, base), lambda: leaderboard(dataset, base, lab.result), doing)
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

    records = leaderboard_records(entries, dataset)
    records = [record | {"Adopt": "In use" if row == in_use else "Adopt"} for row, record in enumerate(records)]
    table(records, 8, {"Adopt": st.column_config.ButtonColumn("", on_click=adopt, key="adopt", width=70)})
    chart(accuracy_against_size(entries, dataset.validation.labelled, 270), "leaderboard")
    if not branching_matters(dataset):
        text.aside("Branching is left out, because no attribute has more than two categories.")
