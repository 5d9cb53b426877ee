"""The frame around every page: navigation, the sidebar, and what is shown when the data cannot be used."""

from contextlib import suppress
from contextvars import ContextVar
from functools import cache
from importlib.resources import files

import streamlit as st

from treeviz.errors import TreevizError
from treeviz.offline import stop_address_lookups
from treeviz.paths import APP
from treeviz.render.graph.network import asset
from treeviz.ui import sidebar, state, text
from treeviz.ui.graph import load_graph_script
from treeviz.ui.lab import Lab, NoTrainingFile
from treeviz.words import counted

PAGES = {
    "explore": "Explore",
    "data": "Data",
    "compare": "Compare",
    "pruning": "Pruning",
    "step_by_step": "Step by step",
    "predict": "Predict",
    "check_homework": "Check homework",
}
DATA_PAGE = APP / "pages" / "data.py"

_lab: ContextVar[Lab | None] = ContextVar("lab", default=None)


def enter() -> Lab:
    """Every page's first call. On a fresh server Streamlit runs a linked page without dashboard.py, so this does."""
    lab = _lab.get()
    if lab is None:
        run()
        st.stop()
    return lab


def run() -> None:
    stop_address_lookups()
    st.set_page_config("treeviz", _static("icon.svg"), layout="wide", initial_sidebar_state=272)
    page = st.navigation(_pages(), position="top")
    st.logo(_static("logo.svg"))
    st.html(f"<style>{_static('style.css')}{asset('board.css')}</style>")

    lab = Lab(state.current())
    with st.sidebar:
        sidebar.choose_data(lab.state)
        pointer = st.container(key="pointer")
        sidebar.choose_settings(lab.state)
    load_graph_script()
    entered = _lab.set(lab)
    try:
        _show(page, lab, pointer)
    finally:
        _lab.reset(entered)


def _pages() -> list[st.Page]:
    home, *others = ((APP / "pages" / f"{name}.py", title) for name, title in PAGES.items())
    return [
        st.Page(home[0], title=home[1], url_path="home", default=True),
        # Streamlit serves the default page only at /, so /explore needs an entry of its own.
        st.Page(home[0], title=home[1], visibility="hidden"),
        *(st.Page(path, title=title) for path, title in others),
    ]


def _show(page: st.Page, lab: Lab, pointer: st.delta_generator.DeltaGenerator) -> None:
    # Reading comes first, so that no page starts to draw on data that then fails.
    with suppress(TreevizError):
        if notices := lab.dataset.notices:
            pointer.page_link(
                DATA_PAGE, label=f"{counted(len(notices), 'notice')} about this data", icon=":material/info:"
            )
    state.write_link(lab.state)
    try:
        page.run()
    except NoTrainingFile:
        text.headline("Upload a training file in the sidebar, and its tree appears here.")
        text.say("Any table will do: CSV, other separated text, or .xlsx, with one example a row and the class last.")
        text.say("Validation and test files are optional. Without them, some training rows are held out.")
    except TreevizError as error:
        text.headline("There is no tree yet.")
        text.problem(str(error))
        st.page_link(DATA_PAGE, label="Change how the files are read on the Data page", icon=":material/arrow_forward:")


@cache
def _static(name: str) -> str:
    return files("treeviz.ui").joinpath("static", name).read_text("utf-8")
