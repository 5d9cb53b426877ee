"""What the replays share."""

from collections.abc import Callable

import streamlit as st

from treeviz.experiment import Grown, Result
from treeviz.learn.tree import Tree
from treeviz.render.inspector import rule_html, summary_html
from treeviz.ui.state import About, Field, State
from treeviz.ui.widgets import entry
from treeviz.words import SET_NAMES, leaves, percent


def step_field(state: State, result: Result, steps: range, default: int) -> Field[int]:
    about = About((result.full.digest, result.settings.pruning, result.settings.of_method))
    return state.number("decision", steps, default, about)


def step_slider(step: Field[int], steps: range) -> None:
    entry(st.slider, "Step", step, min_value=steps[0], max_value=steps[-1], label_visibility="collapsed")


def guiding_set(grown: Grown) -> str:
    """Test rows never guide a choice."""
    return "validation" if grown.dataset.validation.labelled else "train"


def size_and_score(grown: Grown, tree: Tree) -> str:
    """Such as `8 leaves and 84.90% validation accuracy`."""
    name = guiding_set(grown)
    score = percent(grown.tallies[name].accuracy(tree))
    return f"{leaves(tree.leaves)} and {score} {SET_NAMES[name].lower()} {grown.score_name}"


def explaining(grown: Grown, tree: Tree, why: Callable[[int], str]) -> Callable[[int], str]:
    """The graph's panel: a fork's rule and why it was cut or kept, or a leaf's rule and counts."""

    def panel(node: int) -> str:
        return rule_html(tree, node) + why(node) if grown.tree.is_fork[node] else summary_html(grown, tree, node)

    return panel
