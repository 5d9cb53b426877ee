"""One cache for all users, keyed by content and bounded by size. What goes in is never changed."""

import sys
import threading
from collections import deque
from collections.abc import Callable, Hashable, Mapping
from copy import copy
from dataclasses import is_dataclass
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from cachetools import TTLCache

from treeviz.data.dataset import Dataset, Rows
from treeviz.errors import TreevizError

T = TypeVar("T")

MOST_BYTES = 1_500 * 2**20
LIFETIME_SECONDS = 3_600
ENTRY_BYTES = 100_000
"""Charged for every entry on top of its arrays, which also bounds their number."""


def footprint(value: object) -> int:
    """The bytes in a value's arrays and text. A dataset inside it has its own entry, and is not counted again."""
    seen: set[int] = set()
    total, waiting = 0, deque([value])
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


class Cache:
    def __init__(self, most_bytes: int = MOST_BYTES) -> None:
        self._entries: TTLCache[Hashable, tuple[Any, int]] = TTLCache(
            most_bytes, LIFETIME_SECONDS, getsizeof=lambda entry: entry[1]
        )
        self._guard = threading.Lock()
        self._in_progress: WeakValueDictionary[Hashable, threading.Lock] = WeakValueDictionary()

    def has(self, key: Hashable) -> bool:
        with self._guard:
            return key in self._entries

    def get(self, key: Hashable, compute: Callable[[], T]) -> T:
        """Users who want the same thing wait for one computation; nobody else waits at all."""
        with self._guard:
            turn = self._in_progress.setdefault(key, threading.Lock())
        with turn:
            with self._guard:
                entry = self._entries.get(key)
            value = entry[0] if entry else self._store(key, compute)
        if isinstance(value, TreevizError):
            raise copy(value)
        return value

    def _store(self, key: Hashable, compute: Callable[[], Any]) -> Any:
        try:
            value = compute()
        except TreevizError as error:
            value = copy(error)  # a refusal is remembered too, without the frames that it came through
        size = min(ENTRY_BYTES + footprint(value), int(self._entries.maxsize) // 2)
        with self._guard:
            self._entries[key] = value, size
        return value


SHARED = Cache()
