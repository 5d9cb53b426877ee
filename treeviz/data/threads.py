"""Work on a large table's columns side by side. pyarrow and NumPy release the GIL, so threads suffice."""

from __future__ import annotations

from collections.abc import Callable, Collection
from concurrent.futures import ThreadPoolExecutor, wait
from typing import TypeVar

import pyarrow as pa

from treeviz import progress

Item = TypeVar("Item")
Result = TypeVar("Result")

_WORTHWHILE = 50_000
_MOST_THREADS = 4
_SECONDS_BETWEEN_REPORTS = 0.1


def for_each(work: Callable[[Item], Result], items: Collection[Item], rows: int) -> list[Result]:
    """Results come in order, and so the first item that fails is the one that raises."""
    if rows < _WORTHWHILE:
        return progress.each(work, items)
    pool = ThreadPoolExecutor(min(pa.cpu_count(), _MOST_THREADS))
    try:
        results: list[Result] = []
        for future in [pool.submit(work, item) for item in items]:
            progress.report(len(results) / len(items))
            while wait([future], _SECONDS_BETWEEN_REPORTS).not_done:
                progress.report(len(results) / len(items))
            results.append(future.result())
        return results
    finally:
        # After Ctrl-C or a watcher's stop, nobody wants the columns that are under way.
        pool.shutdown(wait=False, cancel_futures=True)
