"""Screens that their owners have shared. A visitor gets a copy of the state, and a loan of the files."""

import secrets
import threading
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from treeviz.errors import Cure, TreevizError
from treeviz.ui.lockers import LOCKERS, Address, Lockers

MOST_OF_ONE_OWNER = 20
MOST_SHARES = 2_000


@dataclass(frozen=True)
class Snapshot:
    """One screen, with all that its URL leaves in its owner's locker."""

    page: str
    link: Mapping[str, list[str]]
    files: tuple[Address, ...]
    work: Mapping[Address, list[str]]


@dataclass(frozen=True)
class Share:
    token: str
    owner: str
    snapshot: Snapshot
    title: str
    """What its owner knows it by."""
    ends: float

    @property
    def files(self) -> list[Address]:
        """It has a locker of its own, so the owner may go on to other files. No cookie can hold such a key."""
        return [address._replace(key=f"share; {self.token}") for address in self.snapshot.files]


class Shares:
    def __init__(self, lockers: Lockers, clock: Callable[[], float] = time.time) -> None:
        self._lockers, self._clock = lockers, clock
        self._open: dict[str, Share] = {}
        self._guard = threading.RLock()

    def open(self, owner: str, snapshot: Snapshot, title: str, seconds: float) -> Share:
        share = Share(secrets.token_urlsafe(16), owner, snapshot, title, self._clock() + seconds)
        with self._guard:
            if len(self.of(owner)) >= MOST_OF_ONE_OWNER:
                raise TreevizError(
                    f"You have {MOST_OF_ONE_OWNER} links open, which is the limit.", Cure("withdraw one")
                )
            if len(self._open) >= MOST_SHARES:
                raise TreevizError(f"This server has {MOST_SHARES:,} links open, which is the limit.")
            for given, held in zip(snapshot.files, share.files, strict=True):
                self._lockers.lend(given, held.key, share.token)
            self._open[share.token] = share
        return share

    def of(self, owner: str) -> list[Share]:
        with self._guard:
            self.expire()
            return [share for share in self._open.values() if share.owner == owner]

    def seconds_left(self, share: Share) -> float:
        return share.ends - self._clock()

    def visit(self, token: str, visitor: str) -> Snapshot | None:
        """None if there is no such share, or no longer."""
        with self._guard:
            if not (share := self._open.get(token)) or not self._is_alive(share):
                return None
            for address in share.files:
                self._lockers.lend(address, visitor, token)
            for address, work in share.snapshot.work.items():
                self._lockers.put_work(address._replace(key=visitor), work)
            return share.snapshot

    def withdraw(self, share: Share) -> None:
        with self._guard:
            self._open.pop(share.token, None)
            self._lockers.recall(share.token)

    def expire(self) -> None:
        with self._guard:
            for share in [each for each in self._open.values() if not self._is_alive(each)]:
                self.withdraw(share)

    def _is_alive(self, share: Share) -> bool:
        """Looking at its files also counts as a use of them, so they are the last to make room."""
        return self.seconds_left(share) > 0 and all(map(self._lockers.files, share.files))


SHARES = Shares(LOCKERS)
