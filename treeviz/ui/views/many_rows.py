"""Predictions for an uploaded file."""

import numpy as np
import streamlit as st

from treeviz.data.reading import Form
from treeviz.errors import TreevizError
from treeviz.learn.tree import Tree
from treeviz.render.spreadsheet import predictions_csv
from treeviz.render.tables import PREVIEW_ROWS, predictions_preview
from treeviz.ui import text
from treeviz.ui.figures import users_table
from treeviz.ui.files import WHY_GONE, csv_download, file_picker
from treeviz.ui.lab import Lab
from treeviz.ui.views.saved_tree import rows_for
from treeviz.words import counted, listed, shortened


def show(lab: Lab, saved: Tree | None) -> None:
    tree = saved or lab.result().pruned
    top = st.container()
    files = file_picker(lab.state, "rows", "Rows to predict. They need the tree's attributes, but no class.")
    if files is None:
        with top:
            text.headline("The file of rows is not here. Upload it again.")
        text.say(WHY_GONE)
        return
    source, form = (files[0], Form()) if files else (None, Form()) if saved else (lab.sources[2], lab.forms[2])
    if source is None:
        with top:
            text.headline("Upload rows to get each one's class and the rule behind it.")
        names = listed((shortened(each.name, among=tree.schema.names) for each in tree.schema.attributes), 30)
        text.aside(f"The columns that it needs: {names}.")
        return
    try:
        table, rows = rows_for(lab, tree, source, form)
    except TreevizError as error:
        with top:
            text.headline("These rows cannot be predicted.")
        text.problem(str(error))
        return

    totals = np.bincount(tree.predict(rows))
    shares = listed(
        f"{shortened(tree.schema.classes[label], among=tree.schema.classes)} for {totals[label]:,}"
        for label in np.argsort(-totals)
        if totals[label]
    )
    with top:
        text.headline(f"Of {counted(len(rows), 'row')} in {shortened(table.name)}, the tree predicts {shares}.")
    csv_download(
        lab,
        "Download the predictions",
        "predictions.csv",
        lambda: "".join(predictions_csv(tree, table, rows, with_rules=True)),
    )
    users_table(predictions_preview(tree, table, rows), 12)
    if len(rows) > PREVIEW_ROWS:
        text.aside(f"These are the first {PREVIEW_ROWS} rows. The download has them all.")
