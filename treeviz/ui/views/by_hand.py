"""Cut and restore forks yourself."""

import streamlit as st

from treeviz.analysis.by_hand import effects_of_cutting, toggled
from treeviz.experiment import Result
from treeviz.render.charts.accuracy import before_and_after
from treeviz.render.graph.shapes import Marks
from treeviz.render.sentences import pruning_outcome
from treeviz.ui import text
from treeviz.ui.graph import Graph
from treeviz.ui.lab import Lab
from treeviz.ui.widgets import chart, has_rows, kept_while
from treeviz.words import counted, shortened, signed


def show(lab: Lab) -> None:
    if not has_rows(lab, "validation", "Pruning by hand"):
        return
    grown = lab.grown()
    made = kept_while("by-hand", grown.key, cuts=frozenset())
    tree, tally = grown.tree.with_cuts(made["cuts"]), grown.tallies["validation"]
    result, effects = Result(grown, lab.settings, tree), effects_of_cutting(tally, tree)

    def effect(node: int) -> tuple[str, bool] | None:
        return (
            (signed(100 * effects[node] / tally.rows.labelled, 2), bool(effects[node] > 0))
            if tree.is_fork[node]
            else None
        )

    text.headline(
        pruning_outcome(result)
        if made["cuts"]
        else "Each fork shows what cutting it would do to validation accuracy. Click one, and cut it."
    )
    marks = Marks(detail=effect, legend={"±": "points of validation accuracy, if cut"})
    graph = Graph("by-hand", grown.key, tree, (1044, 385), "max(100vh - 332px, 380px)", marks)
    graph.show()

    accuracy, tools = st.columns([6.2, 3.8], gap="medium")
    with accuracy:
        chart(before_and_after(result), "by-hand.accuracy")
    with tools:
        node = graph.selected
        cuts = made["cuts"] if node is None else toggled(made["cuts"], tree, node)
        restoring = cuts < made["cuts"]
        with st.container(horizontal=True):
            st.button(
                "Restore" if restoring else "Cut",
                key="cut",
                type="primary",
                disabled=cuts == made["cuts"],
                width=96,
                on_click=lambda: made.update(cuts=cuts),
            )
            st.button("Restore all", disabled=not made["cuts"], on_click=lambda: made.update(cuts=frozenset()))
            pruned = frozenset(lab.result().pruned.cuts.tolist())
            st.button(
                "Copy pruning",
                disabled=not pruned,
                help="Start from the cuts of the sidebar's method.",
                on_click=lambda: made.update(cuts=pruned),
            )
        if node is None or cuts == made["cuts"]:
            text.say("Select a fork to cut, or a cut one to restore.")
        else:
            change = tally.correct(grown.tree.with_cuts(cuts)) - tally.correct(tree)
            doing = "Restoring it" if restoring else f"Cutting {shortened(tree.attribute_name(node))}"
            text.say(
                f"{doing} would {'lose' if change < 0 else 'gain'} {counted(abs(change), 'correct validation row')}."
            )
