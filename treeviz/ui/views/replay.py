"""The trials of random pruning, one at a time."""

import streamlit as st

from treeviz.analysis.replay import Replay
from treeviz.render.charts.pruning import trials
from treeviz.render.graph.shapes import Marks
from treeviz.settings import OPTIONS
from treeviz.ui import text
from treeviz.ui.graph import Graph, inspecting
from treeviz.ui.lab import Lab
from treeviz.ui.widgets import bound, chart, has_rows, kept_while, random_only
from treeviz.words import percent, shortened


def show(lab: Lab) -> None:
    if not has_rows(lab, "validation", "Random pruning") or not random_only(lab):
        return
    settings, grown = lab.settings, lab.grown()
    if settings.L == 0:
        text.headline("With L = 0 there are no trials, so the tree stays whole.")
        st.button("Try L = 100", type="primary", on_click=lambda: lab.state.change(L=OPTIONS["L"].default))
        return
    replay = Replay(grown, settings)
    ceiling = f"No L and K can pass {percent(replay.ceiling)}."
    if replay.winner:
        text.headline(
            f"Trial {replay.winner:,} of {settings.L:,} won, with {percent(replay.best[-1])} on validation. {ceiling}"
        )
    else:
        text.headline(f"No trial beat the full tree's {percent(replay.best[0])} on validation. {ceiling}")

    picks = kept_while("replay", (grown.key, settings), trial=replay.winner or 1, cut=None)

    def pick(trial: float) -> None:
        picks.update(trial=min(max(int(trial), 1), settings.L), cut=None)

    cuts = replay.cuts(picks["trial"])
    left, right = st.columns([7, 3], gap="medium")
    with left:
        chart(trials(replay, picks["trial"], 215), "trials", lambda point: pick(point["x"]))
    with right:
        number, finder = st.columns(2)
        with number:
            bound(
                st.number_input,
                "Trial",
                "replay.trial",
                picks["trial"],
                pick,
                min_value=1,
                max_value=settings.L,
                help="Or click a dot.",
            )
        with finder:
            names = {cut: f"{order}. {shortened(grown.tree.attribute_name(cut))}" for order, cut in enumerate(cuts, 1)}
            bound(
                st.selectbox,
                "Go to a cut",
                "replay.cut",
                picks["cut"],
                lambda cut: picks.update(cut=cut),
                options=cuts,
                format_func=names.get,
                index=None,
                placeholder="Choose",
                filter_mode=None,
            )
        text.say(replay.verdict(picks["trial"]))

    tree = grown.tree.with_cuts(cuts)
    marks = Marks(
        current=picks["cut"],
        tag={cut: str(order) for order, cut in enumerate(cuts, 1)}.get,
        legend={"1": "order of the cuts"},
    )
    Graph(
        "replay",
        grown.key,
        tree,
        (1044, 340),
        "max(100vh - 377px, 380px)",
        marks,
        picks["cut"],
        inspect=inspecting(grown, tree),
    ).show()
