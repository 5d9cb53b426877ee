"""What a view needs before it can answer. Where that is lacking, these say so and offer a way on."""

import streamlit as st

from treeviz.data.holdout import FEWEST_ROWS
from treeviz.settings import OPTIONS
from treeviz.ui import text
from treeviz.ui.lab import Lab
from treeviz.ui.state import DEFAULT_SAMPLE


def has_rows(lab: Lab, name: str, purpose: str) -> bool:
    """Whether a set has labelled rows."""
    if lab.dataset.sets[name].labelled:
        return True
    text.headline(f"{purpose} needs {name} rows, and this data has none.")
    if name in lab.whole.files:
        text.say(f"The {name} file has no classes. Upload one that has, or remove it so that rows can be held out.")
    elif len(lab.whole.train) >= FEWEST_ROWS:
        text.say(f"Upload a {name} file in the sidebar, or set some of the training rows aside.")
        percent = OPTIONS["hold_out"].default
        offer_change(lab, f"Hold out {percent}% of the training rows", hold_out=percent)
    else:
        text.say(f"Under {FEWEST_ROWS} training rows, none are held out. Upload a {name} file, or try larger data.")
        offer_sample(lab, "Open a larger sample", DEFAULT_SAMPLE)
    return False


def prunes_at_random(lab: Lab) -> bool:
    """Whether the L and K sliders are in force."""
    if not has_rows(lab, "validation", "Random pruning"):
        return False
    if lab.settings.pruning != "random":
        text.headline("This view is about random pruning, which is not the method chosen in the sidebar.")
        offer_change(lab, "Switch to random pruning", pruning="random")
    return lab.settings.pruning == "random"


def offer_change(lab: Lab, label: str, **settings: object) -> None:
    st.button(label, type="primary", on_click=lab.state.change, kwargs=settings)


def offer_sample(lab: Lab, label: str, sample: str) -> None:
    st.button(label, type="primary", on_click=lab.state.show_sample, args=(sample,))
