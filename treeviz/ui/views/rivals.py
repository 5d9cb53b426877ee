"""Choosing two trees, A and B, to set against each other."""

from dataclasses import replace
from functools import partial

import streamlit as st

from treeviz.analysis.leaderboard import branching_matters, contenders
from treeviz.experiment import Result
from treeviz.learn.heuristics import HEURISTICS
from treeviz.render.sentences import recipe
from treeviz.settings import Settings
from treeviz.ui.controls import menu
from treeviz.ui.lab import Lab


def choose_rivals(lab: Lab, ours: Settings) -> tuple[Result, Result]:
    """They start as `ours`, and the same with the next heuristic."""
    name_of = partial(recipe, with_branching=branching_matters(lab.dataset))
    options = {name_of(each): each for each in contenders(lab.dataset, ours)}
    names = list(HEURISTICS)
    starts = ours, replace(ours, heuristic=names[(names.index(ours.heuristic) + 1) % len(names)])
    picks = st.session_state.setdefault(f"rivals of {recipe(ours)}", {})

    results = []
    for letter, start, column in zip("AB", starts, st.columns(2), strict=True):
        picked = picks[letter] if picks.get(letter) in options else name_of(start)
        labels, store = {name: f"{letter}: {name}" for name in options}, partial(picks.__setitem__, letter)
        with column:
            menu(f"Tree {letter}", f"rival.{letter}", labels, picked, store, label_visibility="collapsed")
        results.append(lab.result(options[picked]))
    return results[0], results[1]
