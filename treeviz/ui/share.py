"""Share: a link and a QR code for what is on screen."""

import math
import os
import shlex
import shutil
import subprocess
import sys
from urllib.parse import urlencode, urlsplit

import streamlit as st

from treeviz.errors import TreevizError
from treeviz.render.markup import macros
from treeviz.ui import patches, text
from treeviz.ui.lockers import LOCKERS
from treeviz.ui.samples import FOLDER_VARIABLE
from treeviz.ui.server import is_loopback
from treeviz.ui.shares import SHARES, Share, Snapshot
from treeviz.ui.state import Field, State
from treeviz.ui.widgets import segments
from treeviz.words import counted, quoted_list

PARAMETER = "share"
HOUR, DAY = 3_600, 24 * 3_600
LIFETIMES = {2 * HOUR: "2 hours", DAY: "A day", 7 * DAY: "A week"}
LONGEST_IN_CODE = 250
"""A longer URL makes a QR code too fine to scan across a room."""


def control(state: State) -> None:
    meaning = "Share: a link and a QR code for what is on screen."
    st.button("Share", "share", meaning, icon=":material/share:", on_click=state.passing.update, kwargs={"share": True})


def show_if_asked(state: State, page: str, title: str) -> None:
    """After the page, since only then is it known which files are on screen."""
    if state.passing.pop("share", False):
        _dialog(state, state.snapshot(page), title)


@st.dialog("Share what is on screen", width="medium")
def _dialog(state: State, snapshot: Snapshot, title: str) -> None:
    origin = _origin()
    if is_loopback(urlsplit(origin).hostname or ""):
        cure = "To open it to the room, stop it, run this, and give any uploads again:"
        text.notice(f"This server listens only on this machine, so no other device can open its links. {cure}")
        st.code(_command_for_the_room(), language=None, wrap_lines=True)
    plain = f"{origin}/{snapshot.page}?{urlencode(snapshot.link, doseq=True)}".removesuffix("?")
    open_shares = SHARES.of(state.key)
    current = next((share for share in open_shares if share.snapshot == snapshot), None)
    if current:
        _show_link(f"{origin}/{snapshot.page}?{PARAMETER}={current.token}")
    elif any(map(LOCKERS.is_borrowed, snapshot.files)):
        text.say("Some of these files were shared with you, and only their owner can make a link to them.")
        text.say("The address bar has your settings, for anyone who has the same files.")
    elif snapshot.files or snapshot.work or len(plain) > LONGEST_IN_CODE:
        _ask(state, snapshot, title)
    else:
        _show_link(plain)
        text.aside("It holds only settings, so it does not lapse. Each visitor gets a copy to play with.")
    for share in reversed(open_shares):
        _offer_withdrawal(share, is_current=share is current)


def _origin() -> str:
    """The server's address as others must type it. Its owner may well have it open as localhost."""
    seen = urlsplit(st.context.url or f"http://127.0.0.1:{st.get_option('server.port')}")
    host = seen.netloc
    if is_loopback(seen.hostname or "") and not is_loopback(st.get_option("server.address") or "0.0.0.0"):
        host = f"{patches.own_address() or seen.hostname}:{seen.port or 80}"
    return f"{seen.scheme}://{host}/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/")


def _command_for_the_room() -> str:
    """A clone that has only its requirements has no `treeviz` command."""
    program = ["treeviz"] if shutil.which("treeviz") else [sys.executable, "-m", "treeviz"]
    data = ["--data", folder] if (folder := os.environ.get(FOLDER_VARIABLE)) else []
    words = [*program, *data, "--host", "0.0.0.0", "--port", str(st.get_option("server.port"))]
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


def _ask(state: State, snapshot: Snapshot, title: str) -> None:
    """Nothing is shared until the button is pressed."""
    names = [file.name for address in snapshot.files for file in LOCKERS.files(address) or ()]
    what = f"see and copy all of {quoted_list(names)}" if names else "see what is on screen now"
    text.say(f"Anyone who has the link and can reach this server will be able to {what}.")
    text.say("Each gets a copy to play with, and cannot change yours. What they download or edit stays with them.")
    text.say("You can withdraw the link until you close this browser.")
    lasts = Field("lasts", lambda: state.passing.get("lasts", DAY), lambda time: state.passing.update(lasts=time))

    def create() -> None:
        try:
            SHARES.open(state.key, snapshot, f"{title}, {quoted_list(names, 2)}" if names else title, lasts.value)
        except TreevizError as error:
            state.passing["refused share"] = error.message.worded(text.with_no_control)

    with st.container(horizontal=True, vertical_alignment="center"):
        st.button("Create the link", type="primary", on_click=create)
        st.html('<span class="tv-aside">It lapses after</span>', width="content")
        segments("It lapses after", lasts, LIFETIMES)
    if refusal := state.passing.pop("refused share", None):
        text.problem(refusal)


def _show_link(url: str) -> None:
    import segno  # few visits need it

    if len(url) <= LONGEST_IN_CODE:
        code = segno.make(url, micro=False).svg_data_uri(light="#fff", omitsize=True)
        text.block("qr", str(macros("dashboard.html").qr_code(code)))
    with st.container(key="shared-link"):
        st.code(url, language=None, wrap_lines=True)


def _offer_withdrawal(share: Share, is_current: bool) -> None:
    minutes = math.ceil(SHARES.seconds_left(share) / 60)
    left = counted(minutes, "minute") if minutes < 100 else counted(round(minutes / 60), "hour")
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        text.aside(f"{'This link' if is_current else 'An earlier link'}: {share.title}. It lapses in {left}.")
        st.button("Withdraw", key=f"withdraw.{share.token[:8]}", on_click=SHARES.withdraw, args=(share,))


def say_gone(state: State) -> None:
    text.headline("This shared link has been withdrawn, or has lapsed.")
    text.say("A restart of the server also ends it. Ask whoever gave it to you for a new one.")
    st.button("Open treeviz without it", type="primary", on_click=state.text(PARAMETER, "").set, args=("",))
