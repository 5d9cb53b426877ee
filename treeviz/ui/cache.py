"""One cache for all users, keyed by content and bounded by size. What goes in is never changed."""

import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Hashable, Mapping
from concurrent.futures import CancelledError, Future
from contextlib import suppress
from copy import copy
from dataclasses import is_dataclass
from typing import Any, TypeVar

from cachetools import TTLCache, cachedmethod

from treeviz import progress
from treeviz.data.dataset import Dataset, Rows
from treeviz.errors import TreevizError

T = TypeVar("T")

MOST_BYTES = 1_500 * 2**20
LIFETIME_SECONDS = 3_600
ENTRY_BYTES = 100_000
"""Charged for every entry on top of its arrays, which also bounds their number."""
PATIENCE_SECONDS = 1.0
"""How long a job goes on with nobody waiting. A rerun is back well within that."""


def footprint(value: object) -> int:
    """The bytes in a value's arrays and text. A dataset inside it has its own entry, and is not counted again."""
    seen: set[int] = set()
    total = 0
    waiting = deque([value])
    while waiting:
        part = waiting.popleft()
        if isinstance(part, Dataset) and part is not value:
            seen.update(map(id, part.sets.values()))
        elif id(part) not in seen:
            seen.add(id(part))
            total += getattr(part, "nbytes", None) or sys.getsizeof(part)
            waiting.extend(_contents(part))
    return total


def _contents(value: object) -> list[object]:
    if isinstance(value, Rows):
        return [value.codes, value.numbers, value.labels, value.positions]  # its cells belong to a Table
    if is_dataclass(value):
        return list(vars(value).values())
    if isinstance(value, Mapping):
        return list(value.values())
    return list(value) if isinstance(value, tuple | list) else []


class _Abandoned(BaseException):
    """Nobody waits for a job any more."""


class _Job:
    """Long work on a thread of its own. It outlives a rerun, but stops soon after the last user stops waiting."""

    def __init__(self) -> None:
        self.outcome: Future[Any] = Future()
        self.share = 0.0
        self._asked = time.monotonic()

    def run(self, compute: Callable[[], Any]) -> None:
        try:
            with progress.watched_by(self._note):
                self.outcome.set_result(compute())
        except _Abandoned:
            self.outcome.cancel()
        except BaseException as error:
            self.outcome.set_exception(error)

    def _note(self, share: float) -> None:
        self.share = share
        if time.monotonic() - self._asked > PATIENCE_SECONDS:
            raise _Abandoned

    def wait(self) -> Any:
        while True:
            self._asked = time.monotonic()
            with suppress(TimeoutError):
                return self.outcome.result(timeout=0.1)
            progress.report(self.share)


class Cache:
    def __init__(self, most_bytes: int = MOST_BYTES) -> None:
        self._entries: TTLCache[Hashable, tuple[Any, int]] = TTLCache(
            most_bytes, LIFETIME_SECONDS, getsizeof=lambda entry: entry[1]
        )
        self._jobs: dict[Hashable, _Job] = {}
        self._guard = threading.Lock()

    def has(self, key: Hashable) -> bool:
        with self._guard:
            return key in self._entries

    def get(self, key: Hashable, compute: Callable[[], T]) -> T:
        """For quick work."""
        value, _ = self._entry(key, compute)
        if isinstance(value, TreevizError):
            raise copy(value)
        return value

    def wait_for(self, key: Hashable, compute: Callable[[], T]) -> T:
        """For work that may be long. Users who want the same thing wait for one job; nobody else waits at all."""
        while not self.has(key):
            with suppress(CancelledError):  # it was given up just as this user came
                return self._job(key, compute).wait()
        return self.get(key, compute)

    def _job(self, key: Hashable, compute: Callable[[], Any]) -> _Job:
        def work() -> Any:
            try:
                return self.get(key, compute)
            finally:
                with self._guard:
                    del self._jobs[key]

        with self._guard:
            if key not in self._jobs:
                job = _Job()
                threading.Thread(target=job.run, args=(work,), daemon=True).start()
                self._jobs[key] = job
            return self._jobs[key]

    @cachedmethod(lambda self: self._entries, key=lambda self, key, compute: key, lock=lambda self: self._guard)
    def _entry(self, key: Hashable, compute: Callable[[], Any]) -> tuple[Any, int]:
        """A value and its size, which is measured here, outside the lock."""
        try:
            value = compute()
        except TreevizError as error:
            if isinstance(error.__context__, MemoryError):  # the next try may have room
                raise MemoryError from None
            value = copy(error)  # a refusal is remembered too, without the frames that it came through
        return value, min(ENTRY_BYTES + footprint(value), int(self._entries.maxsize) // 2)

    def expire(self) -> None:
        with self._guard:
            self._entries.expire()

    def clear(self) -> None:
        with self._guard:
            self._entries.clear()


SHARED = Cache()
