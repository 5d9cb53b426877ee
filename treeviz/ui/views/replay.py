"""The trials of random pruning, one at a time."""

from dataclasses import dataclass

import streamlit as st

from treeviz.analysis.replay import Replay
from treeviz.learn.tree import Tree
from treeviz.render.charts.pruning import trials
from treeviz.render.graph.shapes import Marks
from treeviz.render.sentences import replay_outcome
from treeviz.settings import OPTIONS
from treeviz.ui import text
from treeviz.ui.controls import bound, menu
from treeviz.ui.figures import chart
from treeviz.ui.graph import FULL_WIDTH, Graph, inspecting
from treeviz.ui.lab import Lab
from treeviz.ui.needs import offer_change, prunes_at_random
from treeviz.ui.state import kept_while
from treeviz.words import shortened


@dataclass
class Picks:
    trial: int
    cut: int | None = None

    def pick_trial(self, trial: int) -> None:
        self.trial, self.cut = trial, None

    def pick_cut(self, cut: int | None) -> None:
        self.cut = cut


def show(lab: Lab) -> None:
    if not prunes_at_random(lab):
        return
    settings, grown = lab.settings, lab.grown()
    if settings.L == 0:
        text.headline("With L = 0 there are no trials, so the tree stays whole.")
        offer_change(lab, f"Try L = {OPTIONS['L'].default}", L=OPTIONS["L"].default)
        return
    replay = Replay(grown, settings)
    text.headline(replay_outcome(replay))
    picks = kept_while("replay", (grown.key, settings), lambda: Picks(replay.winner or 1))
    cuts = replay.cuts(picks.trial)

    left, right = st.columns([7, 3], gap="medium")
    with left:
        chart(trials(replay, picks.trial, 215), "trials", lambda point: picks.pick_trial(max(int(point["x"]), 1)))
    with right:
        names = {cut: f"{order}. {shortened(grown.tree.attribute_name(cut))}" for order, cut in enumerate(cuts, 1)}
        with st.container(horizontal=True):
            limits = {"min_value": 1, "max_value": settings.L, "help": "Or click a dot."}
            bound(st.number_input, "Trial", "replay.trial", picks.trial, picks.pick_trial, **limits)
            menu("Go to a cut", "replay.cut", names, picks.cut, picks.pick_cut, index=None, placeholder="Choose")
        text.say(replay.verdict(picks.trial))

    tree = grown.tree.with_cuts(cuts)
    marks = _numbered(tree, cuts, picks.cut)
    Graph("replay", grown.key, tree, (FULL_WIDTH, 391), marks, inspect=inspecting(grown, tree)).show()


def _numbered(tree: Tree, cuts: list[int], current: int | None) -> Marks:
    """Each cut carries its number, and a folded node that of the first cut that it hides."""
    numbers = {cut: str(order) for order, cut in enumerate(cuts, 1)}
    hidden = {fork: f"↓{numbers[cut]}" for cut in reversed(cuts) for fork in tree.path(cut)[:-1]}
    return Marks(current=current, tag=numbers.get, folded_tag=hidden.get, legend={"1": "order of the cuts"})
