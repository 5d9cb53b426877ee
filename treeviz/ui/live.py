"""The socket that answers a held slider with frames. A rerun for each would be too slow, and would crowd out others.

A frame changes nothing on the server. Only the release of the slider does, through an ordinary rerun.
"""

import asyncio
import json
import secrets
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any
from weakref import WeakValueDictionary, ref

from cachetools import TTLCache
from starlette.status import WS_1008_POLICY_VIOLATION
from starlette.websockets import WebSocket, WebSocketDisconnect

from treeviz import progress
from treeviz.experiment import Grown, Result, prune
from treeviz.pruning import METHODS
from treeviz.settings import Settings
from treeviz.ui.scripts import script
from treeviz.ui.slider import typed, value_of
from treeviz.ui.state import State

SHARE_OF_TIME = 0.1
"""What a crowd's frames may take of the server's time. The rest is for the reruns of those who have let go."""
SENDING_SECONDS = 0.0005
LONGEST_PAUSE_SECONDS = 1.0
LONGEST_FRAME_SECONDS = 0.25
"""Slower pruning waits for the release, when it gets a progress bar."""
NO_FRAME, NEEDS_RERUN = "null", '"rerun"'


class _TooSlow(Exception):
    pass


@dataclass(frozen=True)
class Feed:
    """All that one tab's frames are made from. It outlives its run, so it does not keep the tree alive."""

    grown: ref[Grown]
    settings: Settings
    draw: Callable[[Result], str]

    def read(self, values: Mapping[str, str]) -> dict[str, Any]:
        options = METHODS[self.settings.pruning].options
        return {name: value_of(option, values[name]) for name, option in options.items() if name in values}

    def frame(self, moved: Mapping[str, Any]) -> str:
        """The page as it would be with the sliders at these values, in JSON."""
        grown = self.grown()
        if grown is None:
            return NEEDS_RERUN
        deadline = time.monotonic() + LONGEST_FRAME_SECONDS

        def give_up_if_late(share: float) -> None:
            if time.monotonic() > deadline:
                raise _TooSlow

        with suppress(_TooSlow, MemoryError), progress.watched_by(give_up_if_late):
            return self.draw(prune(grown, replace(self.settings, **moved)))
        return NO_FRAME


@dataclass
class _Tab:
    feed: Feed
    token: str = field(default_factory=secrets.token_urlsafe)
    """Only this tab is told it, and nothing else leads to the feed."""
    runs: int = 0


_TABS: WeakValueDictionary[str, _Tab] = WeakValueDictionary()
"""Each lasts as long as its session."""
_DRAGGING: TTLCache[WebSocket, None] = TTLCache(10_000, 1.2 * LONGEST_PAUSE_SECONDS)


def follow_sliders(
    state: State, result: Result, draw: Callable[[Result], str], figures: str, graph: str = "explore"
) -> None:
    """Have the page follow a held slider. It goes back to this run's `figures` when the slider agrees with the run."""
    settings = result.settings
    feed = Feed(ref(result.grown), settings, draw)
    tab = state.passing.setdefault("live", _Tab(feed))
    tab.feed = feed
    tab.runs += 1  # Streamlit tells a component of a run only if its data has changed
    _TABS[tab.token] = tab
    values = {name: typed(getattr(settings, name)) for name in METHODS[settings.pruning].options}
    run = json.dumps({"token": tab.token, "number": tab.runs, "values": values, "graph": graph})
    script("Follower")(key="follower", data=f"[{run},{figures}]".encode())


async def answer(socket: WebSocket) -> None:
    """A browser asks for one frame at a time, and always for its latest values, so nothing queues."""
    await socket.accept()
    with suppress(WebSocketDisconnect):
        while True:
            try:
                draw = _frame_asked_for(await socket.receive_text())
            except (ValueError, KeyError, TypeError, RecursionError):
                return await socket.close(WS_1008_POLICY_VIOLATION, "Send a token, and values that the sliders allow.")
            frame, seconds = await asyncio.to_thread(_timed, draw)
            _DRAGGING[socket] = None
            await socket.send_text(f'{{"pause":{pause(seconds, len(_DRAGGING) - 1):.4f},"frame":{frame}}}')


def _frame_asked_for(request: str) -> Callable[[], str]:
    asked = json.loads(request)
    if not (tab := _TABS.get(asked["token"])):
        return lambda: NEEDS_RERUN
    feed = tab.feed  # a run may replace it at any moment
    return partial(feed.frame, feed.read(asked["values"]))


def _timed(draw: Callable[[], str]) -> tuple[str, float]:
    start = time.thread_time()
    return draw(), time.thread_time() - start


def pause(seconds: float, others: int) -> float:
    """How long to wait after a frame that took these seconds. Waiting before it would only make the frame stale."""
    return min(others * (seconds + SENDING_SECONDS) / SHARE_OF_TIME, LONGEST_PAUSE_SECONDS)
