"""The course's table: a list of L, K pairs for each heuristic."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import streamlit as st

from treeviz.analysis.pairs import COURSE_HEURISTICS, COURSE_PAIRS, parse_pairs
from treeviz.analysis.trials import sweep
from treeviz.errors import TreevizError
from treeviz.render.spreadsheet import records_csv
from treeviz.settings import OPTIONS
from treeviz.ui import text
from treeviz.ui.files import csv_download
from treeviz.ui.pruning.parts import choose_heuristics
from treeviz.ui.screen import Screen
from treeviz.ui.state import LONGEST_VALUE
from treeviz.ui.widgets import entry, percentage, table
from treeviz.words import counted

LABELS = OPTIONS["heuristic"].choices


def show(screen: Screen) -> None:
    top = st.container(key="steady-headline")
    seed = screen.settings.seed

    def rows() -> list[dict[str, str | float]]:
        trees = [screen.grown(replace(screen.settings, heuristic=name)) for name in heuristics]
        key = "sweep", *(grown.key for grown in trees), pairs, seed
        return screen.cached(key, lambda: sweep(trees, parse_pairs(pairs), seed), "Pruning…")

    # The button is drawn before any work, since a click on it may be what sends the typed pairs.
    with st.container(horizontal=True, vertical_alignment="bottom"):
        pairs = entry(st.text_input, "L, K pairs", screen.state.text("pairs", COURSE_PAIRS), max_chars=LONGEST_VALUE)
        heuristics = choose_heuristics(screen, "swept", COURSE_HEURISTICS)
        csv_download(screen, "CSV", "sweep.csv", lambda: records_csv(rows()))
    try:
        found = rows()
    except TreevizError as error:
        with top:
            text.heading("The table needs a list of L, K pairs.")
        text.problem(error.message.worded(text.with_no_control))
        return

    with top:
        text.heading(sweep_outcome(found, seed, screen.grown().score_name))
    titles = {name: name.capitalize().replace("Validation", "Val.") for name in found[0]}  # to fit 1,024 pixels
    columns = {
        name: percentage(title) if isinstance(found[0][name], float) else title for name, title in titles.items()
    }
    table([row | {"heuristic": LABELS[str(row["heuristic"])]} for row in found], 30, columns)


def sweep_outcome(rows: Sequence[Mapping[str, Any]], seed: int, score_name: str) -> str:
    if all(row["leaves after"] == row["leaves before"] for row in rows):
        return f"With seed {seed}, none of these pairs finds a cut that improves validation {score_name}."
    highest = max(row["validation after"] for row in rows)
    best, *tied = (row for row in rows if row["validation after"] == highest)
    who = f"L = {best['L']:,}, K = {best['K']:,} and {OPTIONS['heuristic'].choices[best['heuristic']].lower()}"
    others = f", tied with {counted(len(tied), 'other row')}" if tied else ""
    return f"With seed {seed}, {who} do best: {highest:.2f}% validation {score_name}{others}."
