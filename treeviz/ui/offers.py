"""What a view needs before it can answer. Where that is lacking, these say so and offer a way on."""

import streamlit as st

from treeviz.analysis.greed import USUAL_GREED
from treeviz.data.holdout import FEWEST_ROWS
from treeviz.learn.impurity import HEURISTICS
from treeviz.settings import OPTIONS
from treeviz.ui import text
from treeviz.ui.screen import Screen
from treeviz.ui.state import DEFAULT_SAMPLE


def has_rows(screen: Screen, name: str, purpose: str) -> bool:
    """Whether a set has labelled rows."""
    if screen.dataset.sets[name].labelled:
        return True
    text.headline(f"{purpose} needs {name} rows, and this data has none.")
    if name in screen.whole.files:
        text.say(f"The {name} file has no classes. Upload one that has, or remove it so that rows can be held out.")
    elif len(screen.whole.train) >= FEWEST_ROWS:
        text.say(f"Upload a {name} file in the sidebar, or set some of the training rows aside.")
        percent = OPTIONS["hold_out"].default
        offer_change(screen, f"Hold out {percent}% of the training rows", hold_out=percent)
    else:
        text.say(f"Under {FEWEST_ROWS} training rows, none are held out. Upload a {name} file, or try larger data.")
        offer_sample(screen, "Open a larger sample", DEFAULT_SAMPLE)
    return False


def has_forks(screen: Screen) -> bool:
    """Whether the full tree has anything to prune."""
    if screen.grown().tree.size > 1:
        return True
    text.headline("The tree is a single leaf, so there is nothing to cut.")
    limits = {name: OPTIONS[name].default for name in ("max_depth", "min_rows") if name in screen.settings.changed}
    if limits:
        offer_change(screen, "Lift the limits on its growth", **limits)
    else:
        offer_sample(screen, "Open a sample that has forks", "late")
    return False


def prunes_at_random(screen: Screen) -> bool:
    """Whether the L and K sliders are in force."""
    if not has_rows(screen, "validation", "Random pruning"):
        return False
    if screen.settings.pruning != "random":
        text.headline("This view is about random pruning, which is not the method chosen in the sidebar.")
        offer_change(screen, "Switch to random pruning", pruning="random")
    return screen.settings.pruning == "random"


def is_greedy(screen: Screen, only_greedy: str) -> bool:
    """Whether the sidebar's heuristic is. `only_greedy` says why the page needs that."""
    if HEURISTICS[screen.settings.heuristic].is_greedy:
        return True
    text.headline(only_greedy)
    text.say("A search finds it whole. Click one of its forks on Explore to see what looking ahead bought there.")
    offer_change(screen, "Switch to information gain", heuristic=USUAL_GREED)
    return False


def offer_change(screen: Screen, label: str, **settings: object) -> None:
    st.button(label, type="primary", on_click=screen.state.change, kwargs=settings)


def offer_sample(screen: Screen, label: str, sample: str) -> None:
    st.button(label, type="primary", on_click=screen.state.show_sample, args=(sample,))
