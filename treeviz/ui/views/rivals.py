"""Choosing two trees, A and B, to set against each other."""

from dataclasses import replace
from functools import partial

import streamlit as st

from treeviz.analysis.leaderboard import branching_matters, contenders
from treeviz.experiment import Result
from treeviz.learn.heuristics import HEURISTICS
from treeviz.render.sentences import recipe
from treeviz.settings import Settings
from treeviz.ui.lab import Lab
from treeviz.ui.widgets import bound


def choose_rivals(lab: Lab, ours: Settings) -> tuple[Result, Result]:
    """They start as `ours`, and the same with the next heuristic."""
    names = list(HEURISTICS)
    options = {recipe(each, branching_matters(lab.dataset)): each for each in contenders(lab.dataset, ours)}
    starts = ours, replace(ours, heuristic=names[(names.index(ours.heuristic) + 1) % len(names)])
    picks = st.session_state.setdefault(f"rivals of {recipe(ours)}", {})
    results = []
    for letter, start, column in zip("AB", starts, st.columns(2), strict=True):
        name = picks[letter] if picks.get(letter) in options else recipe(start, branching_matters(lab.dataset))
        with column:
            label = partial("{}: {}".format, letter)
            bound(
                st.selectbox,
                f"Tree {letter}",
                f"rival.{letter}",
                name,
                partial(picks.__setitem__, letter),
                options=list(options),
                format_func=label,
                label_visibility="collapsed",
            )
        results.append(lab.result(options[name]))
    return results[0], results[1]
