"""How far long work is. The work reports, and whoever waits for it may watch, or stop it by raising."""

import os
from collections.abc import Callable, Collection, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")
Watcher = Callable[[float], None]

_MOST_THREADS = 4
_SECONDS_BETWEEN_REPORTS = 0.1


def _nobody(share: float) -> None:
    pass


_watcher: ContextVar[Watcher] = ContextVar("watcher", default=_nobody)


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
def span(start: float, end: float) -> Iterator[None]:
    """The stretch of the work between two shares. What it reports is scaled to fit, and never goes back."""
    whole = _watcher.get()
    reached = 0.0

    def scaled(share: float) -> None:
        nonlocal reached
        reached = max(reached, share)
        whole(start + (end - start) * reached)

    whole(start)
    with watched_by(_nobody if whole is _nobody else scaled):
        yield


def part(number: int, of: int) -> AbstractContextManager[None]:
    """One of several equal parts of the work, counted from 0."""
    return span(number / of, (number + 1) / of)


def each(work: Callable[[T], R], items: Collection[T]) -> list[R]:
    """Do the work for each item, as equal parts."""
    if _watcher.get() is _nobody:  # many small items would otherwise pay for a bar that no one draws
        return [work(item) for item in items]
    results = []
    for number, item in enumerate(items):
        with part(number, of=len(items)):
            results.append(work(item))
    return results


def each_on_threads(work: Callable[[T], R], items: Collection[T]) -> list[R]:
    """For work that releases the GIL. Results come in order, so the first item that fails raises."""
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS))
    try:
        results: list[R] = []
        for future in [pool.submit(work, item) for item in items]:
            report(len(results) / len(items))
            while wait([future], _SECONDS_BETWEEN_REPORTS).not_done:
                report(len(results) / len(items))
            results.append(future.result())
        return results
    finally:
        # After Ctrl-C or a watcher's stop, nobody wants the items that are under way.
        pool.shutdown(wait=False, cancel_futures=True)
