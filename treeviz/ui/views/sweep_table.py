"""The course's table: a list of L, K pairs for each heuristic."""

from dataclasses import replace

import streamlit as st

from treeviz.analysis.sweeps import COURSE_PAIRS, parse_pairs, sweep
from treeviz.errors import TreevizError
from treeviz.render.spreadsheet import records_csv
from treeviz.settings import OPTIONS
from treeviz.ui import text
from treeviz.ui.lab import Lab
from treeviz.ui.widgets import csv_download, has_rows


def show(lab: Lab) -> None:
    if not has_rows(lab, "validation", "Random pruning"):
        return
    top, labels, seed = st.container(), OPTIONS["heuristic"].choices, lab.settings.seed
    typed, picked, saved = st.columns([4.6, 4.2, 1.6], vertical_alignment="bottom")
    pairs = typed.text_input("L, K pairs", COURSE_PAIRS, key="pairs", persist_state="session")
    names = picked.pills(
        "Heuristics",
        list(labels),
        selection_mode="multi",
        default=list(labels)[:2],
        format_func=labels.__getitem__,
        key="swept",
        persist_state="session",
    )
    trees = [
        lab.grown(replace(lab.settings, heuristic=name))
        for name in labels
        if name in (names or [lab.settings.heuristic])
    ]
    try:
        table = lab.cached(
            ("sweep", *(grown.key for grown in trees), pairs, seed),
            lambda: sweep(trees, parse_pairs(pairs), seed),
            "Pruning…",
        )
    except TreevizError as error:
        with top:
            text.headline("The table needs a list of L, K pairs.")
        text.problem(str(error))
        return

    best = max(table, key=lambda row: row["validation after"])
    with top:
        text.headline(
            f"With seed {seed}, L = {best['L']:,} and K = {best['K']:,} with {labels[str(best['heuristic'])].lower()} "
            f"does best on validation: {best['validation after']:.2f}%."
        )
    with saved:
        csv_download("CSV", "sweep.csv", lambda: records_csv(table))
    columns = {
        name: st.column_config.NumberColumn(name.capitalize(), format="%.2f%%" if isinstance(cell, float) else "%,d")
        for name, cell in best.items()
        if name != "heuristic"
    }
    st.dataframe(
        [row | {"heuristic": labels[str(row["heuristic"])]} for row in table],
        height=min(520, 38 + 30 * len(table)),
        row_height=30,
        hide_index=True,
        column_config={"heuristic": "Heuristic", **columns},
    )
