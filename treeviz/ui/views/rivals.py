"""Choosing two trees, A and B, to set against each other. Every view that compares two shows the same pair."""

from dataclasses import replace

import streamlit as st

from treeviz.analysis.leaderboard import branching_matters, contenders
from treeviz.experiment import Result
from treeviz.learn.heuristics import HEURISTICS
from treeviz.render.sentences import recipe
from treeviz.settings import Settings
from treeviz.ui.controls import menu
from treeviz.ui.lab import Lab


def choose_rivals(lab: Lab) -> tuple[Result, Result]:
    """Until they are chosen, they are the sidebar's tree, and the same with the next heuristic."""
    ours, names = lab.settings, list(HEURISTICS)
    following = replace(ours, heuristic=names[(names.index(ours.heuristic) + 1) % len(names)])
    left, right = st.columns(2)
    with left:
        first = _choose(lab, "A", ours)
    with right:
        second = _choose(lab, "B", following)
    return lab.result(first), lab.result(second)


def _choose(lab: Lab, letter: str, default: Settings) -> Settings:
    with_branching = branching_matters(lab.dataset)

    def in_link(settings: Settings) -> str:
        return ".".join([settings.heuristic, settings.pruning, *[settings.branching] * with_branching])

    options = {in_link(each): each for each in contenders(lab.dataset, lab.settings)}
    labels = {name: f"{letter}: {recipe(each, with_branching)}" for name, each in options.items()}
    field = lab.state.choice(letter.lower(), options, in_link(default))
    return options[menu(f"Tree {letter}", field, labels, label_visibility="collapsed")]
