"""Confusion matrices, and precision and recall, before and after pruning."""

import streamlit as st

from treeviz.analysis.scores import Confusion
from treeviz.render.charts.comparison import confusion_matrix
from treeviz.render.tables import class_records
from treeviz.ui import text
from treeviz.ui.controls import choose_set
from treeviz.ui.figures import chart, percentage, table
from treeviz.ui.lab import Lab
from treeviz.words import SET_NAMES, counted, shortened

MEANINGS = {
    "Precision": "Of the rows predicted as this class, the share that have it.",
    "Recall": "Of the rows of this class, the share that are found.",
}


def show(lab: Lab) -> None:
    result, classes, top = lab.result(), lab.dataset.classes, st.container()
    name = choose_set(lab, "errors-set", labelled=True)
    tally = result.grown.tallies[name]
    stages = {"Before pruning": result.full, "After pruning": result.pruned}
    before, after = confusions = [Confusion.of(tally, tree, len(classes)) for tree in stages.values()]
    rows = counted(tally.rows.labelled, f"{SET_NAMES[name].lower()} row")
    with top:
        if mistake := after.commonest_mistake:
            truth, guess = (shortened(classes[label], among=classes) for label in mistake)
            text.headline(
                f"The commonest mistake is to predict {guess} where the class is {truth}: "
                f"{after.matrix[mistake]:,} of {rows}."
            )
        else:
            text.headline(f"The tree makes no mistake on the {rows}.")

    for title, confusion, column in zip(stages, confusions, st.columns(2, gap="large"), strict=True):
        with column:
            text.heading(title)
            chart(confusion_matrix(confusion, classes, 290 if len(classes) < 8 else 460), f"confusion.{title}")

    columns = {
        f"{name} {stage}": percentage(meaning=MEANINGS[name]) for name in MEANINGS for stage in ("before", "after")
    }
    table(class_records(classes, before, after), 25, columns)
