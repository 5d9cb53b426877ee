"""Is the gap between two trees more than noise?"""

import numpy as np
import streamlit as st

from treeviz.analysis.duel import FOLDS, REPEATS, Duel, cross_validate
from treeviz.experiment import Result
from treeviz.render.charts.comparison import fold_gaps, intervals
from treeviz.render.sentences import cross_validation_outcome, duel_outcome
from treeviz.ui import text
from treeviz.ui.figures import chart
from treeviz.ui.lab import Lab
from treeviz.ui.needs import has_rows
from treeviz.ui.views.rivals import choose_rivals


def show(lab: Lab) -> None:
    top = st.container()
    rivals = choose_rivals(lab, lab.settings)
    with top:
        if tested := has_rows(lab, "test", "McNemar's test"):
            text.headline(duel_outcome(Duel.between(*rivals)))
    if tested:
        correct = [result.grown.correct(result.pruned)["test"] for result in rivals]
        chart(
            intervals(correct, lab.dataset.test.labelled, [result.settings.heuristic for result in rivals], 170),
            "intervals",
        )
        text.aside(
            "The chance is from McNemar's exact test, "
            "which looks only at the rows that one tree gets right and the other wrong."
        )
    if len(lab.dataset.train) >= 2 * FOLDS:
        _cross_validation(lab, rivals)


def _cross_validation(lab: Lab, rivals: tuple[Result, Result]) -> None:
    contenders = [result.settings for result in rivals]
    about = lab.dataset.key, *contenders
    how = "Grows both again on each fold of the training rows. Pruning uses only rows from inside the training fold."
    if st.button(f"Cross-validate: {REPEATS} × {FOLDS} folds", help=how):
        bar, folds = st.progress(0.0, "Cross-validating…"), []
        for accuracies in cross_validate(lab.dataset, contenders, lab.settings.seed):
            folds.append(accuracies)
            bar.progress(len(folds) / (REPEATS * FOLDS), f"Fold {len(folds)} of {REPEATS * FOLDS}")
        bar.empty()
        st.session_state["folds"] = about, np.array(folds)
    done_for, table = st.session_state.get("folds", (None, None))
    if done_for == about:
        text.heading(cross_validation_outcome(table))
        chart(fold_gaps(table[:, 0] - table[:, 1], 200), "fold-gaps")
