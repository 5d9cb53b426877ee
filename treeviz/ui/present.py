"""Present: any page without the sidebar, in type that reads from the back of a hall.

`--smallest-type`, in `static/style.css`, is that type. The page takes it up in `present.css`, every chart in
`present.js`, and the graph in its camera.
"""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from treeviz.render.graph.network import asset
from treeviz.ui import text
from treeviz.ui.state import Field, State


def _presenting(state: State) -> Field[bool]:
    return state.flag("present")


def is_presenting(state: State) -> bool:
    return _presenting(state).value


def control(state: State) -> None:
    """One button, in the same corner on the way in and on the way out."""
    field = _presenting(state)
    if field.value:
        st.html(f"<style>{asset('present.css', 'ui')}</style>")
        st.button("Leave", key="leave-present", icon=":material/close:", on_click=field.set, args=(False,))
    else:
        meaning = "Present: large type and no sidebar, for a projector."
        st.button("Present", "present", meaning, icon=":material/co_present:", on_click=field.set, args=(True,))


def stage(with_sliders: bool) -> tuple[DeltaGenerator, DeltaGenerator | None]:
    """The place for the page, and the bar under it for the sliders.

    In a place of its own the page is drawn afresh, and so its tables and charts measure their type again.
    """
    page = st.container(key="presented")
    return page, st.container(key="slider-bar", horizontal=True, vertical_alignment="center") if with_sliders else None


def point_to_sidebar(state: State) -> None:
    if is_presenting(state):
        text.notice("Present hides the sidebar. Press Leave to bring it back.")
