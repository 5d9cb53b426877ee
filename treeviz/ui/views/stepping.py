"""Step by step's transport: back, next, play and finish."""

import time
from typing import Any

import streamlit as st

from treeviz.ui.widgets import bound

PAUSE_SECONDS = 1.6


def show_controls(lesson: dict[str, Any], steps: int) -> None:
    def go(index: int) -> None:
        lesson.update(index=min(max(index, 0), steps - 1), playing=None, answered=None)

    index, playing = lesson["index"], lesson["playing"] is not None
    first, last = index == 0, index == steps - 1
    st.button("Start", icon=":material/first_page:", disabled=first, on_click=go, args=(0,))
    # These two read the step when clicked, so that quick clicks add up.
    st.button("Back", icon=":material/chevron_left:", disabled=first, on_click=lambda: go(lesson["index"] - 1))
    st.button(
        "Next", icon=":material/chevron_right:", type="primary", disabled=last, on_click=lambda: go(lesson["index"] + 1)
    )
    st.button(
        "Pause" if playing else "Play",
        key="play",
        icon=":material/pause:" if playing else ":material/play_arrow:",
        disabled=last,
        on_click=lambda: lesson.update(playing=None if playing else time.monotonic()),
    )
    st.button("Finish", icon=":material/last_page:", disabled=last, on_click=go, args=(steps - 1,))
    if steps > 1:
        bound(
            st.slider,
            "Step",
            "step",
            index + 1,
            lambda number: go(number - 1),
            min_value=1,
            max_value=steps,
            label_visibility="collapsed",
        )


def keep_playing(lesson: dict[str, Any], steps: int) -> None:
    """A timer in the browser asks for the next step, so the server never sleeps."""

    @st.fragment(run_every=PAUSE_SECONDS)
    def tick() -> None:
        if lesson["playing"] is not None and time.monotonic() - lesson["playing"] > 0.8 * PAUSE_SECONDS:
            index = min(lesson["index"] + 1, steps - 1)
            lesson.update(index=index, playing=time.monotonic() if index < steps - 1 else None, answered=None)
            st.rerun()

    if lesson["playing"] is not None:
        tick()
