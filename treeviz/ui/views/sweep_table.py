"""The course's table: a list of L, K pairs for each heuristic."""

from dataclasses import replace

import streamlit as st

from treeviz.analysis.sweeps import COURSE_PAIRS, parse_pairs, sweep
from treeviz.errors import TreevizError
from treeviz.render.sentences import sweep_outcome
from treeviz.render.spreadsheet import records_csv
from treeviz.settings import OPTIONS
from treeviz.ui import text
from treeviz.ui.controls import entry, several
from treeviz.ui.figures import percentage, table
from treeviz.ui.files import csv_download
from treeviz.ui.lab import Lab
from treeviz.ui.needs import has_rows
from treeviz.ui.state import LONGEST_VALUE

LABELS = OPTIONS["heuristic"].choices


def show(lab: Lab) -> None:
    if not has_rows(lab, "validation", "Random pruning"):
        return
    top, seed = st.container(key="steady-headline"), lab.settings.seed

    def rows() -> list[dict[str, str | float]]:
        trees = [lab.grown(replace(lab.settings, heuristic=name)) for name in heuristics]
        key = "sweep", *(grown.key for grown in trees), pairs, seed
        return lab.cached(key, lambda: sweep(trees, parse_pairs(pairs), seed), "Pruning…")

    # The button is drawn before any work, since a click on it may be what sends the typed pairs.
    with st.container(horizontal=True, vertical_alignment="bottom"):
        pairs = entry(st.text_input, "L, K pairs", lab.state.text("pairs", COURSE_PAIRS), max_chars=LONGEST_VALUE)
        heuristics = _choose_heuristics(lab)
        csv_download(lab, "CSV", "sweep.csv", lambda: records_csv(rows()))
    try:
        found = rows()
    except TreevizError as error:
        with top:
            text.headline("The table needs a list of L, K pairs.")
        text.problem(str(error))
        return

    with top:
        text.headline(sweep_outcome(found, seed))
    columns = {
        name: (percentage if isinstance(cell, float) else str)(name.capitalize()) for name, cell in found[0].items()
    }
    table([row | {"heuristic": LABELS[str(row["heuristic"])]} for row in found], 30, columns)


def _choose_heuristics(lab: Lab) -> list[str]:
    sidebars = lab.settings.heuristic

    def known(names: list[str]) -> list[str]:
        return [name for name in LABELS if name in names] or [sidebars]

    field = lab.state.field("swept", list(LABELS)[:2], known, known)
    several(st.pills, "Heuristics", field, list(LABELS), selection_mode="multi", format_func=LABELS.get)
    return field.value
