"""What this page's views share."""

from collections.abc import Callable, Sequence
from typing import Any

import streamlit as st

from treeviz.experiment import Grown, Result
from treeviz.learn.tree import Tree
from treeviz.render.inspector import rule_html, summary_html
from treeviz.settings import OPTIONS
from treeviz.ui.screen import Screen
from treeviz.ui.state import About, Field, State
from treeviz.ui.widgets import entry, several
from treeviz.words import SET_NAMES, leaves, percent


def step_field(state: State, result: Result, steps: range, default: int) -> Field[int]:
    about = About((result.full.digest, result.settings.pruning, result.settings.of_method))
    return state.number("decision", steps, default, about)


def step_slider(step: Field[int], steps: range) -> None:
    entry(st.slider, "Step", step, min_value=steps[0], max_value=steps[-1], label_visibility="collapsed")


def choose_heuristics(screen: Screen, name: str, default: Sequence[str], **look: Any) -> list[str]:
    """With none chosen, it is the sidebar's."""
    labels, sidebars = OPTIONS["heuristic"].choices, screen.settings.heuristic

    def known(names: list[str]) -> list[str]:
        return [each for each in labels if each in names] or [sidebars]

    field = screen.state.field(name, list(default), known, known)
    several(st.pills, "Heuristics", field, list(labels), selection_mode="multi", format_func=labels.get, **look)
    return field.value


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
