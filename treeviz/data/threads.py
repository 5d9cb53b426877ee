"""Work on a long table's columns side by side. pyarrow and NumPy release the GIL, so threads suffice."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

_WORTHWHILE = 50_000
_MOST_THREADS = 4


def for_each(work: Callable[[Item], Result], items: Iterable[Item], rows: int) -> list[Result]:
    """Results come in order, and so the first item that fails is the one that raises."""
    if rows < _WORTHWHILE:
        return [work(item) for item in items]
    with ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS)) as pool:
        return list(pool.map(work, items))
