"""The frame around every page: navigation, the sidebar, and what is shown when the data cannot be used."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from treeviz.data.problems import DataError
from treeviz.errors import TreevizError
from treeviz.offline import stop_address_lookups
from treeviz.paths import APP
from treeviz.render.graph.network import asset
from treeviz.ui import sidebar, state, text
from treeviz.ui.graph import load_graph_script
from treeviz.ui.lab import Lab, NoTrainingFile
from treeviz.ui.pauses import exempt_libraries_from_gc, send_without_delay
from treeviz.uploads import keep_uploads_in_memory

PAGES = {
    "explore": "Explore",
    "data": "Data",
    "compare": "Compare",
    "pruning": "Pruning",
    "step_by_step": "Step by step",
    "predict": "Predict",
    "check_homework": "Check homework",
}

_frame: ContextVar[tuple[Lab, DeltaGenerator] | None] = ContextVar("frame", default=None)


def enter() -> Lab:
    """Every page's first call."""
    lab, sliders = _entered()
    with sliders:
        sidebar.choose_trials(lab)
    return lab


def enter_live(draw: Callable[[Lab], None]) -> None:
    """In place of `enter`: a slider or a click then redraws only the page, and not the frame around it."""
    lab, sliders = _entered()
    user = lab.state

    @st.fragment
    def redraw() -> None:
        now = Lab(user)
        with sliders:
            sidebar.choose_trials(now)
        with _explaining_errors():
            draw(now)
        state.write_link(user)

    redraw()


def _entered() -> tuple[Lab, DeltaGenerator]:
    """On a fresh server Streamlit runs a linked page without dashboard.py, so the page runs the shell."""
    frame = _frame.get()
    if frame is None:
        run()
        st.stop()
    return frame


def run() -> None:
    stop_address_lookups()
    keep_uploads_in_memory()
    send_without_delay()
    st.set_page_config("treeviz", asset("icon.svg", "ui"), layout="wide", initial_sidebar_state=272)
    page = st.navigation(_pages(), position="top")
    st.logo(asset("logo.svg", "ui"))
    st.html(f"<style>{asset('style.css', 'ui')}{asset('board.css')}</style>")

    lab = Lab(state.current())
    with st.sidebar:
        sidebar.choose_data(lab.state)
        pointer = st.container(key="pointer", gap="xxsmall")
        sliders = sidebar.choose_settings(lab.state)
    load_graph_script()
    state.write_link(lab.state)
    with pointer:
        sidebar.point_to_data(lab)
    if st.session_state.get("page") != page.url_path:
        st.session_state["page"] = page.url_path
        sidebar.resend_trials()

    entered = _frame.set((lab, sliders))
    try:
        with _explaining_errors():
            page.run()
    finally:
        _frame.reset(entered)
    exempt_libraries_from_gc()


def _pages() -> list[st.Page]:
    home, *others = ((APP / "pages" / f"{name}.py", title) for name, title in PAGES.items())
    return [
        st.Page(home[0], title=home[1], url_path="home", default=True),
        # Streamlit serves the default page only at /, so /explore needs an entry of its own.
        st.Page(home[0], title=home[1], visibility="hidden"),
        *(st.Page(path, title=title) for path, title in others),
    ]


@contextmanager
def _explaining_errors() -> Iterator[None]:
    try:
        yield
    except NoTrainingFile:
        text.headline("Upload a training file in the sidebar, and its tree appears here.")
        text.say("Any table will do: CSV, other separated text, or .xlsx, with one example a row and the class last.")
        text.say("Validation and test files are optional. Without them, some training rows are held out.")
        text.say("A link or a reload keeps your settings, but not your files.")
    except TreevizError as error:
        text.headline("There is no tree yet.")
        text.problem(str(error))
        if isinstance(error, DataError):
            st.page_link(sidebar.DATA_PAGE, label="Change how the files are read", icon=":material/arrow_forward:")
        else:
            text.say("The sidebar has that under More settings.")
