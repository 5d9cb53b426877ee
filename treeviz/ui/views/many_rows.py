"""Predictions for an uploaded file."""

import numpy as np
import streamlit as st

from treeviz.data.load import load_rows
from treeviz.data.reading import Form
from treeviz.errors import TreevizError
from treeviz.render.spreadsheet import predictions_csv
from treeviz.render.tables import PREVIEW_ROWS, predictions_preview
from treeviz.ui import text
from treeviz.ui.figures import users_table
from treeviz.ui.files import csv_download, uploader
from treeviz.ui.lab import Lab, source_key
from treeviz.ui.views.saved_tree import opened_tree
from treeviz.words import counted, listed, shortened


def show(lab: Lab) -> None:
    top = st.container()
    left, right = st.columns([7, 3], vertical_alignment="bottom")
    with left:
        files = uploader("Rows to predict. They need the tree's attributes, but no class.", "unlabelled")
    with right:
        saved = opened_tree(lab)
    tree = saved[1] if saved else lab.result().pruned
    files = files or ([] if saved else list(filter(None, lab.state.sources[2:])))
    if not files:
        with top:
            text.headline("Upload rows to get each one's class and the rule behind it.")
        text.aside(
            f"The columns that it needs: {listed((shortened(each.name) for each in tree.schema.attributes), 30)}."
        )
        return
    form = lab.state.forms.get(files[0].digest, Form())
    try:
        table, rows = lab.cached(
            ("rows", source_key(files[0]), form, tree.schema),
            lambda: load_rows(tree.schema, files[0], form),
            "Reading the rows…",
        )
    except TreevizError as error:
        with top:
            text.headline("These rows cannot be predicted.")
        text.problem(str(error))
        return

    totals = np.bincount(tree.predict(rows))
    shares = listed(
        f"{shortened(tree.schema.classes[label])} for {totals[label]:,}"
        for label in np.argsort(-totals)
        if totals[label]
    )
    with top:
        text.headline(f"Of {counted(len(rows), 'row')} in {shortened(table.name)}, the tree predicts {shares}.")
    csv_download(
        "Download the predictions",
        "predictions.csv",
        lambda: "".join(predictions_csv(tree, table, rows, with_rules=True)),
    )
    users_table(predictions_preview(tree, table, rows), 12)
    if len(rows) > PREVIEW_ROWS:
        text.aside(f"These are the first {PREVIEW_ROWS} rows. The download has them all.")
