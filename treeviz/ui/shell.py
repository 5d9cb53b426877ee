"""The frame around every page: the user's state and its URL, navigation, the sidebar, and why there is no tree."""

import gc
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from contextvars import ContextVar
from functools import cache, partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from treeviz.data.problems import DataError
from treeviz.errors import TreevizError
from treeviz.paths import APP
from treeviz.render.graph.network import asset
from treeviz.ui import present, share, sidebar, text
from treeviz.ui.cache import SHARED
from treeviz.ui.data import EDITING, READING
from treeviz.ui.files import WHY_GONE
from treeviz.ui.lockers import LOCKERS
from treeviz.ui.saving import ask_for_file
from treeviz.ui.screen import FilesGone, NoTrainingFile, Screen
from treeviz.ui.scripts import load_scripts
from treeviz.ui.server import COOKIE
from treeviz.ui.shares import SHARES
from treeviz.ui.state import Link, State
from treeviz.words import SET_NAMES, listed, quoted

PAGES = {
    "explore": "Explore",
    "data": "Data",
    "compare": "Compare",
    "pruning": "Pruning",
    "step_by_step": "Step by step",
    "playground": "Playground",
    "predict": "Predict",
    "check_homework": "Check homework",
}
WITHOUT_PRUNING = ("Data", "Step by step", "Check homework")
"""The pages that Present gives no pruning sliders."""

_frame: ContextVar[tuple[Screen, DeltaGenerator | None]] = ContextVar("frame")
"""For the page: this run's Screen, and the place for the sliders, if there is one."""


def run() -> None:
    state = _state()
    st.set_page_config("treeviz", asset("icon.svg", "ui"), layout="wide", initial_sidebar_state=272)
    page = st.navigation(_pages(), position="top")
    state.in_playground = page.title == "Playground"
    write_link(state)  # a page link empties the URL
    st.logo(asset("logo.svg", "ui"))
    st.html(f"<style>{asset('style.css', 'ui')}{asset('explore.css', 'ui')}{asset('board.css')}</style>")
    load_scripts(partial(ask_for_file, state))
    if state.text(share.PARAMETER, "").value:
        share.say_gone(state)
        return
    state.on_screen.clear()
    share.control(state)
    present.control(state)

    screen = _new_screen(state, "status")
    if present.is_presenting(state):
        room, sliders = present.stage(with_sliders=page.title not in WITHOUT_PRUNING)
    else:
        room, sliders = None, _draw_sidebar(screen, page.title)

    entered = _frame.set((screen, sliders))
    try:
        with room or nullcontext():
            if unknown := state.unknown_sample:
                text.notice(f"This server has no sample called {quoted(unknown)}, so this is other data.")
            page.run()
    finally:
        _frame.reset(entered)
    state.is_opening = False
    share.show_if_asked(state, page.url_path, page.title)
    _exempt_libraries_from_gc()


def _draw_sidebar(screen: Screen, page: str) -> DeltaGenerator:
    """Returns the place for the sliders."""
    with st.sidebar:
        sidebar.choose_data(screen.state)
        pointer = st.container(key="pointer", gap="xxsmall")
        sliders = sidebar.choose_settings(screen, tries_every_method=page in ("Compare", "Pruning"))
    with pointer:
        sidebar.point_to_data(screen)
    return sliders


def show(draw: Callable[[Screen], None]) -> None:
    """Every page ends with this, or with `show_live`."""
    _draw_page(draw, *_frame.get())


def show_live(draw: Callable[[Screen], None]) -> None:
    """A slider or a click then redraws only the page, and not the frame around it."""
    screen, sliders = _frame.get()
    state = screen.state  # the fragment outlives this run, and must not hold the data
    gone = state.gone

    @st.fragment
    def redraw() -> None:
        if state.gone != gone:  # the sidebar's list of files is out of date
            st.rerun()
        _draw_page(draw, _new_screen(state, "status.live"), sliders)

    redraw()


def _draw_page(draw: Callable[[Screen], None], screen: Screen, sliders: DeltaGenerator | None) -> None:
    if sliders is not None:
        with sliders:
            sidebar.choose_method_settings(screen)
    write_link(screen.state)  # the page may take long
    with _explaining_errors(screen.state):
        draw(screen)
    write_link(screen.state)
    screen.state.once.clear()


def _new_screen(state: State, key: str) -> Screen:
    return Screen(state, st.container(key=key).empty())


def _state() -> State:
    """A session can end at any time. The next one starts from the URL and the locker, and so shows the same."""
    if "state" not in st.session_state:
        link, key = _browsers_link(), _browsers_key()
        # The token then leaves the address bar, so that a visitor's URL gives no more away than any other.
        snapshot = SHARES.visit(link[share.PARAMETER][-1], key) if link.get(share.PARAMETER) else None
        st.session_state["state"] = State(snapshot.link if snapshot else link, LOCKERS, key)
    return st.session_state["state"]


def _browsers_key() -> str:
    """Without the cookie, the files last as long as the session."""
    return st.context.cookies.get(COOKIE) or secrets.token_urlsafe()


def _browsers_link() -> Link:
    return {name: st.query_params.get_all(name) for name in st.query_params}


def write_link(state: State) -> None:
    # What was last sent may still be on its way to the browser.
    if not state.link == _browsers_link() == state.passing.get("sent link"):
        st.query_params.from_dict(link := state.link)
        state.passing["sent link"] = link


def _pages() -> list[st.Page]:
    home, *others = ((APP / "pages" / f"{name}.py", title) for name, title in PAGES.items())
    return [
        st.Page(home[0], title=home[1], url_path="home", default=True),
        # Streamlit serves the default page only at /, so /explore needs an entry of its own.
        st.Page(home[0], title=home[1], visibility="hidden"),
        *(st.Page(path, title=title) for path, title in others),
    ]


@cache
def _exempt_libraries_from_gc() -> None:
    """Once all is imported. Each full collection would otherwise stop every user for 300 ms to walk it."""
    gc.freeze()


@contextmanager
def _explaining_errors(state: State) -> Iterator[None]:
    try:
        yield
    except NoTrainingFile:
        text.headline("Upload a training file in the sidebar, and its tree appears here.")
        text.say(
            "Any table will do: CSV, other separated text, .xlsx or ARFF, with one example a row and the class last."
        )
        text.say("Validation and test files are optional. Without them, some training rows are held out.")
        text.say("Files stay in the server's memory for a day, for this browser alone. A link does not carry them.")
        if st.button("Type or paste a table", icon=":material/edit:"):
            sidebar.open_data(state, EDITING)
        present.point_to_sidebar(state)
    except FilesGone as gone:
        _ask_again(state, gone.sets)
        present.point_to_sidebar(state)
    except TreevizError as error:
        text.headline("There is no tree yet.")
        text.problem(error.message.worded(text.with_control))
        if isinstance(error, DataError) and st.button("Change how the files are read", icon=":material/arrow_forward:"):
            sidebar.open_data(state, READING)
    except MemoryError:
        SHARED.clear()
        text.headline("The server ran out of memory.")
        text.say("Your files and settings are kept. Use fewer rows or columns, or set Max depth under More settings.")
        st.button("Try again", type="primary")


def _ask_again(state: State, sets: list[str]) -> None:
    def go_on() -> None:
        for name in sets:
            state.set_files(name, ())

    names = listed(SET_NAMES[name].lower() for name in sets)
    files, them = ("file is", "it") if len(sets) == 1 else ("files are", "them")
    if state.is_visitor.value and "train" in sets:
        text.headline("The files that were shared with you are not here.")
        text.say("Their link has been withdrawn or has lapsed, or this browser never opened it. Ask for a new one.")
    else:
        text.headline(f"The {names} {files} not here. Upload {them} again in the sidebar.")
        text.say(WHY_GONE)
        text.say("The settings are kept, and the column choices come back with the same file.")
    st.button("Start with other files" if "train" in sets else f"Go on without {them}", on_click=go_on)
