"""How far long work is. The work reports, and whoever waits for it may watch, or stop it by raising."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")
Watcher = Callable[[float], None]

_watcher: ContextVar[Watcher] = ContextVar("watcher", default=lambda share: None)


def report(share: float) -> None:
    """Say that this share of the work is done. Long work does so several times a second."""
    _watcher.get()(share)


@contextmanager
def watched_by(watcher: Watcher) -> Iterator[None]:
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


@contextmanager
def part(number: int, of: int) -> Iterator[None]:
    """One of several equal parts of the work, counted from 0. What it reports is scaled to fit."""
    whole = _watcher.get()
    whole(number / of)
    with watched_by(lambda share: whole((number + share) / of)):
        yield


def each(work: Callable[[T], R], items: Collection[T]) -> list[R]:
    """Do the work for each item, as equal parts."""
    results = []
    for number, item in enumerate(items):
        with part(number, of=len(items)):
            results.append(work(item))
    return results
