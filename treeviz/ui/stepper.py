"""Back and Next, by button, clicker or arrow key. `static/stepper.js` numbers the presses, so each counts once."""

import json
from typing import Any

import streamlit as st

from treeviz.ui.scripts import script
from treeviz.ui.state import Field, State


def step_buttons(state: State, step: Field[int], steps: range) -> None:
    def button(label: str, icon: str, by: int, **look: Any) -> None:
        is_idle = step.value + by not in steps
        st.button(label, key=label.lower(), icon=icon, disabled=is_idle, on_click=_move, args=(step, steps, by), **look)

    button("Back", ":material/chevron_left:", -1)
    button("Next", ":material/chevron_right:", 1, type="primary")
    step_keys(state, step, steps)


def step_keys(state: State, step: Field[int], steps: range) -> None:
    def take_presses() -> None:
        for number, by in st.session_state["stepper"].get("presses") or ():
            if number > state.passing.get("last press", 0):
                state.passing["last press"] = number
                _move(step, steps, by)

    st.html("<style>.st-key-stepper { display: none; }</style>")
    taken = json.dumps(state.passing.get("last press", 0)).encode()
    script("Stepper")(key="stepper", data=taken, on_presses_change=take_presses)


def _move(step: Field[int], steps: range, by: int) -> None:
    if step.value + by in steps:
        step.set(step.value + by)
