"""Step by step's transport: back, next, play and finish."""

import time

import streamlit as st

from treeviz.ui.controls import bound
from treeviz.ui.views.lesson import Lesson

PAUSE_SECONDS = 1.6


def show_controls(lesson: Lesson, steps: int) -> None:
    def move(by: int) -> None:
        lesson.jump_to(min(max(lesson.index + by, 0), steps - 1))

    first, last = lesson.index == 0, lesson.index == steps - 1
    play, icon = ("Play", ":material/play_arrow:") if lesson.played_at is None else ("Pause", ":material/pause:")
    st.button("Start", icon=":material/first_page:", disabled=first, on_click=move, args=(-steps,))
    st.button("Back", icon=":material/chevron_left:", disabled=first, on_click=move, args=(-1,))
    st.button("Next", icon=":material/chevron_right:", type="primary", disabled=last, on_click=move, args=(1,))
    st.button(play, key="play", icon=icon, disabled=last, width=92, on_click=lesson.toggle_play)
    st.button("Finish", icon=":material/last_page:", disabled=last, on_click=move, args=(steps,))
    if steps > 1:
        # A new slider after each jump, or a quick second click would come with the old position and undo the first.
        key, look = f"step.{lesson.jumps}", {"min_value": 1, "max_value": steps, "label_visibility": "collapsed"}
        bound(st.slider, "Step", key, lesson.index + 1, lambda number: lesson.slide_to(number - 1), **look)


def keep_playing(lesson: Lesson, steps: int) -> None:
    """A timer in the browser asks for the next step, so the server never sleeps."""

    @st.fragment(run_every=PAUSE_SECONDS)
    def tick() -> None:
        if lesson.played_at is not None and time.monotonic() - lesson.played_at > 0.8 * PAUSE_SECONDS:
            lesson.jump_to(min(lesson.index + 1, steps - 1))
            if lesson.index < steps - 1:
                lesson.toggle_play()
            st.rerun()

    if lesson.played_at is not None:
        tick()
