"""The trials of random pruning, one at a time."""

import streamlit as st

from treeviz.analysis.replay import Replay
from treeviz.learn.tree import Tree
from treeviz.render.charts.pruning import trials
from treeviz.render.graph.shapes import Marks
from treeviz.render.sentences import replay_outcome
from treeviz.settings import OPTIONS
from treeviz.ui import text
from treeviz.ui.cache import digest
from treeviz.ui.controls import entry, menu
from treeviz.ui.figures import chart
from treeviz.ui.graph import FULL_WIDTH, Graph, inspecting
from treeviz.ui.lab import Lab
from treeviz.ui.needs import offer_change, prunes_at_random
from treeviz.ui.state import About
from treeviz.words import shortened


def show(lab: Lab) -> None:
    if not prunes_at_random(lab):
        return
    settings, grown = lab.settings, lab.grown()
    if settings.L == 0:
        text.headline("With L = 0 there are no trials, so the tree stays whole.")
        offer_change(lab, f"Try L = {OPTIONS['L'].default}", L=OPTIONS["L"].default)
        return
    replay = Replay(grown, settings)
    with lab.working("Replaying the trials…"):
        text.headline(replay_outcome(replay))
    about = About((digest(grown.tree), settings))
    trial = lab.state.number("trial", range(1, settings.L + 1), replay.winner or 1, about)
    cuts = replay.cuts(trial.value)
    cut = lab.state.number("trial-cut", range(len(cuts) + 1), 0, About((about, trial.value)))

    left, right = st.columns([7, 3], gap="medium")
    with left:
        chart(trials(replay, trial.value, 215), "trials", lambda point: trial.set(max(int(point["x"]), 1)))
    with right:
        tested = (shortened(grown.tree.attribute_name(fork), among=grown.tree.schema.names) for fork in cuts)
        names = {order: f"{order}. {name}" for order, name in enumerate(tested, 1)}
        with st.container(horizontal=True):
            limits = {"min_value": 1, "max_value": settings.L, "help": "Or click a dot."}
            entry(st.number_input, "Trial", trial, **limits)
            menu("Go to a cut", cut, {0: "Choose"} | names)
        text.say(replay.verdict(trial.value))

    tree = grown.tree.with_cuts(cuts)
    marks = _numbered(tree, cuts, cuts[cut.value - 1] if cut.value else None)
    Graph(lab.state, "replay", tree, (FULL_WIDTH, 391), marks, inspect=inspecting(grown, tree)).show()


def _numbered(tree: Tree, cuts: list[int], current: int | None) -> Marks:
    """Each cut carries its number, and a folded node that of the first cut that it hides."""
    numbers = {cut: str(order) for order, cut in enumerate(cuts, 1)}
    hidden = {fork: f"↓{numbers[cut]}" for cut in reversed(cuts) for fork in tree.path(cut)[:-1]}
    return Marks(current=current, tag=numbers.get, folded_tag=hidden.get, legend={"1": "order of the cuts"})
