"""Timing, and printing the results."""

import time
from collections.abc import Callable, Iterable, Mapping

ENOUGH_SECONDS = 1.5
MOST_RUNS = 25


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def fastest(work: Callable[[], object]) -> float:
    """The best of as many runs as fit in a second and a half."""
    times = [seconds(work)]
    while sum(times) < ENOUGH_SECONDS and len(times) < MOST_RUNS:
        times.append(seconds(work))
    return min(times)


def duration(time_taken: float) -> str:
    return f"{time_taken:.3g} s" if time_taken >= 0.9995 else f"{1000 * time_taken:.3g} ms"


def ratio(theirs: float, ours: float) -> str:
    return f"{theirs / ours:,.{0 if theirs > 20 * ours else 1}f}×"


def table(rows: Iterable[Mapping[str, object]]) -> None:
    """Each row is printed as soon as it is measured."""
    for number, row in enumerate(rows):
        if number == 0:
            print(f"\n| {' | '.join(row)} |\n|{' --- |' * len(row)}")
        print(f"| {' | '.join(map(str, row.values()))} |", flush=True)
