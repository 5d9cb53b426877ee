"""Step by step's transport: back, next, play and finish."""

import time
from dataclasses import replace

import streamlit as st

from treeviz.ui.controls import entry
from treeviz.ui.views.lesson import Lesson

PAUSE_SECONDS = 1.6


def show_controls(lesson: Lesson, steps: int) -> None:
    def move(by: int) -> None:
        lesson.go_to(min(max(lesson.step.value + by, 1), steps))

    first, last, playing = lesson.step.value == 1, lesson.step.value == steps, lesson.played_at is not None
    play, icon = ("Pause", ":material/pause:") if playing else ("Play", ":material/play_arrow:")
    st.button("Start", icon=":material/first_page:", disabled=first, on_click=move, args=(-steps,))
    st.button("Back", icon=":material/chevron_left:", disabled=first, on_click=move, args=(-1,))
    st.button("Next", icon=":material/chevron_right:", type="primary", disabled=last, on_click=move, args=(1,))
    st.button(play, key="play", icon=icon, disabled=last, width=92, on_click=lesson.play, args=(not playing,))
    st.button("Finish", icon=":material/last_page:", disabled=last, on_click=move, args=(steps,))
    if steps > 1:
        field = replace(lesson.step, set=lesson.go_to)
        entry(st.slider, "Step", field, min_value=1, max_value=steps, label_visibility="collapsed")


def keep_playing(lesson: Lesson, steps: int) -> None:
    """A timer in the browser asks for the next step, so the server never sleeps."""

    @st.fragment(run_every=PAUSE_SECONDS)
    def tick() -> None:
        if lesson.played_at is not None and time.monotonic() - lesson.played_at > 0.8 * PAUSE_SECONDS:
            lesson.step.set(min(lesson.step.value + 1, steps))
            lesson.play(lesson.step.value < steps)
            st.rerun()

    if lesson.played_at is not None:
        tick()
