"""The course's table: a list of L, K pairs for each heuristic."""

from dataclasses import replace

import streamlit as st

from treeviz.analysis.sweeps import COURSE_PAIRS, parse_pairs, sweep
from treeviz.errors import TreevizError
from treeviz.experiment import Grown
from treeviz.render.sentences import sweep_outcome
from treeviz.render.spreadsheet import records_csv
from treeviz.settings import OPTIONS
from treeviz.ui import text
from treeviz.ui.figures import percentage, table
from treeviz.ui.files import csv_download
from treeviz.ui.lab import Lab
from treeviz.ui.needs import has_rows

LABELS = OPTIONS["heuristic"].choices


def show(lab: Lab) -> None:
    if not has_rows(lab, "validation", "Random pruning"):
        return
    top, seed = st.container(), lab.settings.seed
    with (tools := st.container(horizontal=True, vertical_alignment="bottom")):
        pairs = st.text_input("L, K pairs", COURSE_PAIRS, key="pairs", persist_state="session")
        trees = _choose_heuristics(lab)
    key = "sweep", *(grown.key for grown in trees), pairs, seed
    try:
        rows = lab.cached(key, lambda: sweep(trees, parse_pairs(pairs), seed), "Pruning…")
    except TreevizError as error:
        with top:
            text.headline("The table needs a list of L, K pairs.")
        text.problem(str(error))
        return

    with top:
        text.headline(sweep_outcome(rows, seed))
    with tools:
        csv_download("CSV", "sweep.csv", lambda: records_csv(rows))
    columns = {
        name: (percentage if isinstance(cell, float) else str)(name.capitalize()) for name, cell in rows[0].items()
    }
    table([row | {"heuristic": LABELS[str(row["heuristic"])]} for row in rows], 30, columns)


def _choose_heuristics(lab: Lab) -> list[Grown]:
    names = list(LABELS)
    picked = st.pills(
        "Heuristics",
        names,
        selection_mode="multi",
        default=names[:2],
        format_func=LABELS.__getitem__,
        key="swept",
        persist_state="session",
    )
    wanted = picked or [lab.settings.heuristic]
    return [lab.grown(replace(lab.settings, heuristic=name)) for name in names if name in wanted]
