"""Is the gap between two trees more than noise?"""

import streamlit as st

from treeviz.analysis.duel import FOLDS, REPEATS, Duel, cross_validate
from treeviz.experiment import Result
from treeviz.render.charts.comparison import fold_gaps, intervals
from treeviz.render.sentences import cross_validation_outcome, duel_outcome
from treeviz.ui import text
from treeviz.ui.figures import chart
from treeviz.ui.lab import Lab
from treeviz.ui.needs import has_rows
from treeviz.ui.state import About
from treeviz.ui.views.rivals import choose_rivals


def show(lab: Lab) -> None:
    top = st.container()
    rivals = choose_rivals(lab)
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
    dataset, seed, contenders = lab.dataset, lab.settings.seed, [result.settings for result in rivals]
    key = "folds", dataset.key, *contenders
    wanted = lab.state.flag("folds", about=About(key))
    if not wanted.value:
        how = (
            "Grows both again on each fold of the training rows. Pruning uses only rows from inside the training fold."
        )
        st.button(f"Cross-validate: {REPEATS} × {FOLDS} folds", help=how, on_click=wanted.set, args=(True,))
        return
    table = lab.cached(key, lambda: cross_validate(dataset, contenders, seed), "Cross-validating…")
    text.heading(cross_validation_outcome(table))
    chart(fold_gaps(table[:, 0] - table[:, 1], 200), "fold-gaps")
