"""Explore and the Playground while a slider is held, in Chromium at 1366×768, with real mouse events."""

import time
from itertools import product
from typing import Any

import numpy as np

from benchmarks.browser import chromium, data_sets, open_on, opened
from benchmarks.timing import duration, table
from tests.dashboard import Dashboard
from treeviz.settings import OPTIONS

SECONDS, MOVES_A_SECOND = 6, 60
CASES = {
    "K": ("K", {}),
    "Leaves": ("leaves", {"pruning": "size"}),
    "Leaves, without ghosts": ("leaves", {"pruning": "size", "show-cut": "no"}),
    "α": ("alpha", {"pruning": "cost-complexity"}),
}
PLAYGROUND_CASES = ("K", "Leaves", "α")
PLAYGROUND_ROWS = (1_000, 100_000)
# A task that is posted in an animation frame runs once that frame has been laid out and painted.
RECORDER = """name => {
  window.record = { moves: [], redraws: [] };
  let moved, due;
  addEventListener("pointermove", (event) => (moved = event.getCoalescedEvents().at(-1).timeStamp), true);
  addEventListener("input", ({ target }) => {
    record.moves.push([moved, target.parentNode.querySelector("[type=text]").value]);
  });
  addEventListener("followed", ({ detail }) => {
    if (!due) requestAnimationFrame(() => {
      const value = due;
      due = null;
      scheduler.postTask(() => record.redraws.push([performance.now(), value]), { priority: "user-blocking" });
    });
    due = detail[name];
  });
}"""


def sweep(dashboard: Dashboard, name: str) -> None:
    """Back and forth, one stop with each move."""
    last = len(OPTIONS[name].stops) - 1
    dashboard.hold(name, 0)
    start = time.perf_counter()
    while (elapsed := time.perf_counter() - start) < SECONDS:
        stop = last - abs(int(elapsed * MOVES_A_SECOND) % (2 * last) - last)
        dashboard.hold(name, stop / last)
    dashboard.page.wait_for_timeout(300)


def lags(moves: list[tuple[float, str]], redraws: list[tuple[float, str]]) -> list[float]:
    """For each move, the seconds until the screen shows its value or a later one. Skipped values count too."""
    found: list[float] = []
    for drawn, value in redraws:
        shown = max(number for number, (moved, to) in enumerate(moves) if to == value and moved < drawn)
        found += [(drawn - moved) / 1000 for moved, _ in moves[len(found) : shown + 1]]
    return found


def measure(dashboard: Dashboard, name: str) -> dict[str, object]:
    dashboard.page.evaluate(RECORDER, name)
    sweep(dashboard, name)
    record = dashboard.page.evaluate("record")
    dashboard.release()
    behind = lags(record["moves"], record["redraws"])
    return {
        "Moves a second": round(len(record["moves"]) / SECONDS),
        "Redraws a second": round(len(record["redraws"]) / SECONDS),
        "Behind, median": duration(np.median(behind)),
        "Behind, p95": duration(np.quantile(behind, 0.95)),
    }


def rows(browser: Any) -> Any:
    for title, files in data_sets():
        with opened(browser) as dashboard:
            data = open_on(dashboard, files)
            for slider, (name, link) in CASES.items():
                yield {"Data": title, "Slider": slider} | measure(dashboard.open(**data, **link), name)
    yield from playground_rows(browser)


def playground_rows(browser: Any) -> Any:
    with opened(browser) as dashboard:
        for points, slider in product(PLAYGROUND_ROWS, PLAYGROUND_CASES):
            name, link = CASES[slider]
            dashboard.open("playground", sample="moons", points=points, **link)
            yield {"Data": f"Playground, {points:,} points", "Slider": slider} | measure(dashboard, name)


def run() -> None:
    with chromium() as browser:
        table(rows(browser))
