"""What Explore offers when the pruned tree is blind to a rare class, or too large to read."""

from dataclasses import dataclass, replace

import streamlit as st

from treeviz.analysis.leaderboard import branchings
from treeviz.analysis.small_tree import MOST_READABLE_LEAVES, MissedClass, SmallTree
from treeviz.experiment import Result
from treeviz.learn.impurity import OPTIMAL
from treeviz.render.sentences import telling_set
from treeviz.ui.screen import Screen
from treeviz.ui.state import Field
from treeviz.words import leaves, percent

FEW_LEAVES = 8
_FEW: dict[str, object] = {"pruning": "size", "leaves": FEW_LEAVES}


@dataclass(frozen=True)
class _Offer:
    label: str
    why: str
    settings: dict[str, object]


def suggest(screen: Screen, result: Result, ghosts: Field[bool]) -> None:
    """At most one button. It may have another tree to grow, so a page draws it last."""
    offer = _offer(screen, result)
    if offer and st.button(offer.label, key="suggestion", help=offer.why, width="stretch"):
        screen.state.change(**offer.settings)
        if "leaves" in offer.settings:
            ghosts.set(False)  # they would crowd a small tree's own leaves out of sight
        st.rerun()  # the sidebar too


def _offer(screen: Screen, result: Result) -> _Offer | None:
    settings = result.settings
    is_blind = MissedClass.of(result, telling_set(result.grown.accuracy(result.full))) is not None
    if is_blind and not settings.balanced:
        return _offer_balance(screen)
    if result.pruned.leaves > MOST_READABLE_LEAVES:
        if not result.dataset.validation.labelled:
            return _Offer(f"Try {leaves(FEW_LEAVES)}", "With no validation rows, this size is only a guess.", _FEW)
        small = _small_tree(screen, balanced=settings.balanced)
        if 1 < small.leaves < result.pruned.leaves:
            best = "the best" if small.is_as_good else f"the best with up to {MOST_READABLE_LEAVES} leaves"
            why = f"On validation, it is the smallest tree within one standard error of {best}."
            why += " Larger trees do better." * (not small.is_as_good)
            return _Offer(f"Try {_outcome(small, settings.balanced)}", why, _settings_for(small))
    return None


def _offer_balance(screen: Screen) -> _Offer:
    """A full tree's leaves are pure, so balance alone would change little. It comes with a size that suits it."""
    why = "Each class then weighs the same, however few rows it has."
    if not screen.dataset.validation.labelled:
        return _Offer(f"Count each class equally, with {leaves(FEW_LEAVES)}", why, {"balanced": True, **_FEW})
    small = _small_tree(screen, balanced=True)
    label = f"Count each class equally: {_outcome(small, is_balanced=True)}"
    return _Offer(label, why, {"balanced": True, **_settings_for(small)})


def _small_tree(screen: Screen, balanced: bool) -> SmallTree:
    is_searched = screen.settings.heuristic == OPTIMAL  # with another branching, that could take long or be refused
    ways = [screen.settings.branching] if is_searched else branchings(screen.dataset, screen.settings)
    trees = [screen.grown(replace(screen.settings, branching=way, balanced=balanced)) for way in ways]
    return screen.cached(("small tree", *(each.key for each in trees)), lambda: SmallTree.among(trees), "Pruning…")


def _outcome(small: SmallTree, is_balanced: bool) -> str:
    return f"{leaves(small.leaves)}, {percent(small.accuracy, 1)}{' balanced' * is_balanced} on validation"


def _settings_for(small: SmallTree) -> dict[str, object]:
    return {"pruning": "size", "leaves": small.leaves, "branching": small.branching}
