"""Work on a long table's columns side by side. pyarrow and NumPy release the GIL, so threads suffice."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

import pyarrow as pa

Item = TypeVar("Item")
Result = TypeVar("Result")

_WORTHWHILE = 50_000
_MOST_THREADS = 4


def for_each(work: Callable[[Item], Result], items: Iterable[Item], rows: int) -> list[Result]:
    """Results come in order, and so the first item that fails is the one that raises."""
    if rows < _WORTHWHILE:
        return [work(item) for item in items]
    with ThreadPoolExecutor(min(pa.cpu_count(), _MOST_THREADS)) as pool:
        return list(pool.map(work, items))
