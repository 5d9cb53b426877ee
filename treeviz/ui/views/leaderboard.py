"""Every heuristic, branching and pruning method, ranked."""

from dataclasses import replace

import streamlit as st

from treeviz.analysis.leaderboard import Entry, branching_matters, leaderboard
from treeviz.render.charts.comparison import accuracy_against_size
from treeviz.render.sentences import recipe
from treeviz.render.tables import leaderboard_records
from treeviz.settings import Settings
from treeviz.ui import text
from treeviz.ui.lab import Lab
from treeviz.ui.widgets import chart, has_rows
from treeviz.words import leaves, percent

RANKED = ("heuristic", "branching", "pruning")


def show(lab: Lab) -> None:
    if not has_rows(lab, "validation", "A leaderboard"):
        return
    dataset, state = lab.dataset, lab.state
    base = replace(lab.settings, heuristic=Settings().heuristic, pruning=Settings().pruning)
    entries = lab.cached(
        ("leaderboard", dataset.key, base),
        lambda: leaderboard(dataset, base, lab.result),
        "Growing and pruning every tree…",
    )
    best, rows = entries[0], dataset.validation.labelled
    text.headline(
        f"{recipe(best.settings, branching_matters(dataset))} ranks first, "
        f"with {percent(best.correct['validation'] / rows)} on validation and {leaves(best.leaves)}."
    )
    baselines = ", ".join(
        f"{percent(tally.baseline / tally.rows.labelled)} on {name}"
        for name, tally in lab.grown().tallies.items()
        if tally.rows.labelled and name != "train"
    )
    text.aside(
        "Validation accuracy flatters a tree that was pruned on it. "
        f"Always guessing the majority class gets {baselines}. Brackets hold 95% intervals."
    )

    def adopt() -> None:
        chosen: Entry = entries[st.session_state["adopt"]["row"]]
        state.change(**{name: getattr(chosen.settings, name) for name in RANKED})

    records = [
        record | {"Adopt": "In use" if entry.settings == lab.settings else "Adopt"}
        for entry, record in zip(entries, leaderboard_records(entries, dataset), strict=True)
    ]
    button = st.column_config.ButtonColumn("", on_click=adopt, key="adopt", width=70)
    st.dataframe(records, height=280, row_height=30, hide_index=True, column_config={"Adopt": button})
    chart(accuracy_against_size(entries, rows, 280), "leaderboard")
    if not branching_matters(dataset):
        text.aside("Branching is left out, because no attribute has more than two categories.")
