"""What each browser has handed in: its files and its hand-made work. They outlive its session, in memory only."""

import hashlib
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from cachetools import TTLCache

from treeviz.data.source import Source

LIFETIME_SECONDS = 24 * 3_600
MOST_FILE_BYTES = 2_000 * 2**20
MOST_WORK_BYTES = 100 * 2**20
ENTRY_BYTES = 1_000
"""Charged for every entry on top of its content, which also bounds their number."""

Files = tuple[Source, ...]


class Address(NamedTuple):
    key: str
    """The browser's."""
    name: str
    """What the entry is for, such as `train` or `cuts`."""
    fingerprint: str


@dataclass
class _Upload:
    files: Files
    used: float
    is_put_aside: bool = False
    """Removed or replaced. Another tab may still show it, so it stays, but it is the first to make room."""
    loans: set[str] = field(default_factory=set)
    """The shares that lend it, if it is not the browser's own."""


def fingerprint(files: Files) -> str:
    """Names files by their content alone, so that they are known again under any name."""
    return hashlib.sha256("".join(file.digest for file in files).encode()).hexdigest()[:12]


class Lockers:
    def __init__(self, most_file_bytes: int = MOST_FILE_BYTES, clock: Callable[[], float] = time.monotonic) -> None:
        self._most_file_bytes, self._clock = most_file_bytes, clock
        self._uploads: dict[Address, _Upload] = {}
        self._work: TTLCache[Address, list[str]] = TTLCache(MOST_WORK_BYTES, LIFETIME_SECONDS, clock, _work_bytes)
        self._guard = threading.Lock()

    def files(self, address: Address) -> Files | None:
        with self._guard:
            if upload := self._uploads.get(address):
                upload.used = self._clock()
                upload.is_put_aside = False
        return upload.files if upload else None

    def peek(self, address: Address) -> Source | None:
        """Its first file. That does not count as a use."""
        with self._guard:
            return upload.files[0] if (upload := self._uploads.get(address)) else None

    def latest(self, key: str, name: str) -> str | None:
        """The fingerprint of what a browser last used for a purpose."""
        with self._guard:
            used = {
                address.fingerprint: upload.used
                for address, upload in self._uploads.items()
                if (address.key, address.name) == (key, name) and not upload.is_put_aside
            }
        return max(used, key=used.__getitem__, default=None)

    def put_files(self, key: str, name: str, files: Sequence[Source]) -> str:
        """Returns their fingerprint."""
        address = Address(key, name, fingerprint(tuple(files)))
        with self._guard:
            # A whole class uploads the same file, and it is held once.
            held = self._distinct_files()
            shared = (_renamed(held.get(file.digest, file), file.name) for file in files)
            self._uploads[address] = _Upload(tuple(shared), self._clock())
            self._make_room()
        return address.fingerprint

    def put_aside(self, address: Address) -> None:
        with self._guard:
            if upload := self._uploads.get(address):
                upload.is_put_aside = True

    def lend(self, address: Address, key: str, loan: str) -> None:
        """The same files, not a copy, in another locker. They stay there until the loan is recalled."""
        with self._guard:
            if given := self._uploads.get(address):
                held = self._uploads.setdefault(
                    address._replace(key=key), _Upload(given.files, self._clock(), loans={loan})
                )
                if held.loans:
                    held.loans.add(loan)
                self._make_room()

    def recall(self, loan: str) -> None:
        with self._guard:
            self._uploads = {address: upload for address, upload in self._uploads.items() if upload.loans != {loan}}
            for upload in self._uploads.values():
                upload.loans.discard(loan)

    def is_borrowed(self, address: Address) -> bool:
        with self._guard:
            return bool((upload := self._uploads.get(address)) and upload.loans)

    def work(self, address: Address) -> list[str]:
        with self._guard:
            return self._work.get(address, [])

    def put_work(self, address: Address, work: list[str]) -> None:
        with self._guard:
            self._work[address] = work

    def expire(self) -> None:
        with self._guard:
            oldest = self._clock() - LIFETIME_SECONDS
            self._uploads = {address: upload for address, upload in self._uploads.items() if upload.used > oldest}
            self._work.expire()

    def _distinct_files(self) -> dict[str, Source]:
        return {file.digest: file for upload in self._uploads.values() for file in upload.files}

    def _file_bytes(self) -> int:
        entries = sum(len(upload.files) for upload in self._uploads.values())
        return ENTRY_BYTES * entries + sum(len(file.content) for file in self._distinct_files().values())

    def _make_room(self) -> None:
        def worth(address: Address) -> tuple[bool, float]:
            return not self._uploads[address].is_put_aside, self._uploads[address].used

        while self._file_bytes() > self._most_file_bytes:
            del self._uploads[min(self._uploads, key=worth)]


def _renamed(file: Source, name: str) -> Source:
    twin = Source(name, file.content)
    vars(twin)["digest"] = file.digest  # or it would be worked out again while everyone waits
    return twin


def _work_bytes(work: list[str]) -> int:
    return ENTRY_BYTES + sum(map(len, work))


LOCKERS = Lockers()
