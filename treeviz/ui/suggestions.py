"""What Explore offers when the pruned tree is blind to a rare class, or too large to read."""

from dataclasses import replace

import streamlit as st

from treeviz.analysis.compare import branchings
from treeviz.analysis.small_tree import MOST_READABLE_LEAVES, MissedClass, SmallTree
from treeviz.experiment import Result
from treeviz.render.sentences import telling_set
from treeviz.ui.screen import Screen
from treeviz.words import leaves, percent


def suggest(screen: Screen, result: Result) -> None:
    """At most one button. It may have another tree to grow, so a page draws it last."""
    settings = result.settings
    is_blind = MissedClass.of(result, telling_set(result.grown.accuracy(result.full))) is not None
    if is_blind and not settings.balanced:
        _offer_balance(screen)
    elif result.pruned.leaves > MOST_READABLE_LEAVES and result.dataset.validation.labelled:
        small = _small_tree(screen, balanced=settings.balanced)
        if 1 < small.leaves < result.pruned.leaves:
            why = "The smallest tree that is within one standard error of the best on validation."
            _offer(screen, f"Try {_outcome(small, settings.balanced)}", why, **_settings_for(small))


def _offer_balance(screen: Screen) -> None:
    """A full tree's leaves are pure, so balance alone would change little. It comes with a size that suits it."""
    why = "Each class then weighs the same, however few rows it has."
    if not screen.dataset.validation.labelled:
        _offer(screen, "Count each class equally", why, balanced=True)
        return
    small = _small_tree(screen, balanced=True)
    label = f"Count each class equally: {_outcome(small, is_balanced=True)}"
    _offer(screen, label, why, balanced=True, **_settings_for(small))


def _small_tree(screen: Screen, balanced: bool) -> SmallTree:
    ways = branchings(screen.dataset, screen.settings)
    trees = [screen.grown(replace(screen.settings, branching=way, balanced=balanced)) for way in ways]
    return screen.cached(("small tree", *(each.key for each in trees)), lambda: SmallTree.among(trees), "Pruning…")


def _outcome(small: SmallTree, is_balanced: bool) -> str:
    return f"{leaves(small.leaves)}, {percent(small.accuracy, 1)}{' balanced' * is_balanced} on validation"


def _settings_for(small: SmallTree) -> dict[str, object]:
    return {"pruning": "size", "leaves": small.leaves, "branching": small.branching}


def _offer(screen: Screen, label: str, why: str, **settings: object) -> None:
    st.button(label, key="suggestion", help=why, type="primary", on_click=screen.state.change, kwargs=settings)
