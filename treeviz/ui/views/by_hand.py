"""Cut and restore forks yourself."""

from dataclasses import dataclass

import streamlit as st

from treeviz.analysis.by_hand import effects_of_cutting, toggled
from treeviz.experiment import Result
from treeviz.learn.tally import Tally
from treeviz.learn.tree import Tree
from treeviz.render.charts.accuracy import before_and_after
from treeviz.render.graph.shapes import Marks
from treeviz.render.sentences import pruning_outcome
from treeviz.ui import text
from treeviz.ui.figures import chart
from treeviz.ui.graph import FULL_WIDTH, Graph
from treeviz.ui.lab import Lab
from treeviz.ui.needs import has_rows
from treeviz.ui.state import kept_while
from treeviz.words import counted, shortened, signed

INVITATION = "Each fork shows what cutting it would do to validation accuracy. Click one, and cut it."


@dataclass
class Shears:
    cuts: frozenset[int] = frozenset()

    def set(self, cuts: frozenset[int]) -> None:
        self.cuts = cuts


def show(lab: Lab) -> None:
    if not has_rows(lab, "validation", "Pruning by hand"):
        return
    grown = lab.grown()
    shears, tally = kept_while("by-hand", grown.key, Shears), grown.tallies["validation"]
    result = Result(grown, lab.settings, grown.tree.with_cuts(shears.cuts))
    text.headline(pruning_outcome(result) if shears.cuts else INVITATION)
    graph = Graph("by-hand", grown.key, result.pruned, (FULL_WIDTH, 436), _effects(tally, result.pruned))
    graph.show()

    accuracy, tools = st.columns([6.2, 3.8], gap="medium")
    with accuracy:
        chart(before_and_after(result), "by-hand.accuracy", hover=False)
    with tools:
        _offer_cut(shears, tally, result.pruned, graph.selected)
        sidebars = frozenset(lab.result().pruned.cuts.tolist())
        with st.container(horizontal=True):
            st.button("Restore all", disabled=not shears.cuts, on_click=shears.set, args=(frozenset(),))
            st.button("Start from the pruned tree", disabled=not sidebars, on_click=shears.set, args=(sidebars,))


def _effects(tally: Tally, tree: Tree) -> Marks:
    points = 100 * effects_of_cutting(tally, tree) / tally.rows.labelled

    def effect(node: int) -> tuple[str, bool] | None:
        return (f"{signed(points[node], 2)}%", bool(points[node] > 0)) if tree.is_fork[node] else None

    return Marks(detail=effect, legend={"±%": "points if cut"})


def _offer_cut(shears: Shears, tally: Tally, tree: Tree, node: int | None) -> None:
    wanted = shears.cuts if node is None else toggled(shears.cuts, tree, node)
    action = "Restore" if wanted < shears.cuts else "Cut"
    st.button(action, key="cut", type="primary", disabled=wanted == shears.cuts, on_click=shears.set, args=(wanted,))
    if node is None or wanted == shears.cuts:
        text.say("Select a fork to cut, or a cut one to restore.")
        return
    change = tally.correct(tree.with_cuts(wanted)) - tally.correct(tree)
    doing = "Restoring it" if action == "Restore" else f"Cutting {shortened(tree.attribute_name(node), 20)}"
    text.say(f"{doing} would {'lose' if change < 0 else 'gain'} {counted(abs(change), 'correct validation row')}.")
