"""From the release of the mouse button to the last thing redrawn, in Chromium at 1366×768."""

import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import sync_playwright

from benchmarks import tables
from benchmarks.timing import duration, ratio, seconds, table
from tests.dashboard import Dashboard
from tests.server import ROOT, SAMPLE_FILES, serving
from treeviz.data.dataset import SETS

APPS = Path(__file__).parent / "apps"
PRIVATE = ("--server.address=127.0.0.1", "--browser.gatherUsageStats=false")
AS_THE_DASHBOARD = (
    *PRIVATE,
    "--runner.postScriptGC=false",
    "--runner.magicEnabled=false",
    "--server.fileWatcherType=none",
)
SLIDER_PLACES = (0.1, 0.5, 0.2, 0.6, 0.25, 0.7, 0.15, 0.8, 0.4, 0.9, 0.45, 0.75)
STOPWATCH = """
const stamp = () => requestAnimationFrame(() => (window.drawn = performance.now()));
addEventListener("pointerup", () => (window.released = performance.now()), true);
addEventListener("message", (event) => event.data === "drawn" && stamp());
addEventListener("tree-graph-loaded", () => {
  const { show } = TreeGraph.prototype;
  TreeGraph.prototype.show = function (data) { show.call(this, data); stamp(); };
}, { once: true });
new MutationObserver((changes) => changes.some(({ target }) => target.closest?.(".js-plotly-plot")) && stamp())
  .observe(document, { subtree: true, childList: true });
"""


@contextmanager
def chromium() -> Iterator[Any]:
    with sync_playwright() as playwright:
        program = shutil.which("chromium")
        yield playwright.chromium.launch(executable_path=program, args=["--disable-background-networking"])


def data_sets() -> Iterator[tuple[str, list[Path]]]:
    yield "Default sample", SAMPLE_FILES
    with TemporaryDirectory() as folder:
        large = [Path(folder, f"{seed}.csv") for seed in range(3)]
        for seed, path in enumerate(large):
            path.write_bytes(tables.csv("mixed", 20_000 if seed else 100_000, 20, seed))
        yield "100,000 rows", large


def open_on(dashboard: Dashboard, files: list[Path]) -> dict[str, list[str]]:
    """Returns the link to them."""
    if files == SAMPLE_FILES:
        dashboard.open()
    else:
        dashboard.open(data="uploads")
        for name, path in zip(SETS, files, strict=True):
            dashboard.upload(f"upload.{name}", path.read_bytes(), path.name)
    return parse_qs(urlsplit(dashboard.page.url).query)


@contextmanager
def opened(browser: Any, *server: Any, **environment: str) -> Iterator[Dashboard]:
    with (
        serving(*server, **environment) as running,
        browser.new_context(viewport={"width": 1366, "height": 768}) as context,
    ):
        page = context.new_page()
        page.add_init_script(STOPWATCH)
        yield Dashboard(page, running.url)


def latency(dashboard: Dashboard, act: Callable[[Any], object], cases: Any) -> float:
    """The median over the cases, after one round to warm up."""
    times = []
    for case in (*cases, *cases):
        act(case)
        dashboard.page.wait_for_function("window.drawn > window.released", timeout=60_000)
        dashboard.page.wait_for_timeout(150)
        times.append(dashboard.settle().page.evaluate("window.drawn - window.released") / 1000)
    return median(times[len(cases) :])


def slider(dashboard: Dashboard, places: tuple[float, ...] = SLIDER_PLACES) -> float:
    def drag(place: float) -> None:
        slider, mouse = dashboard.widget("K").get_by_role("slider"), dashboard.page.mouse
        track = dashboard.widget("K").bounding_box()
        is_ours = dashboard.widget("K").locator(".tv-slider").count()
        thumb = (slider if is_ours else slider.locator("../..")).bounding_box()
        mouse.move(thumb["x"] + thumb["width"] / 2, thumb["y"] + thumb["height"] / 2)
        mouse.down()
        mouse.move(track["x"] + place * track["width"], thumb["y"] + thumb["height"] / 2, steps=3)
        dashboard.page.wait_for_timeout(50)
        mouse.up()

    return latency(dashboard, drag, places)


def slider_race(browser: Any, title: str, files: list[Path]) -> dict[str, object]:
    times = []
    for server in ((), (APPS / "no_engine.py", *AS_THE_DASHBOARD)):
        with opened(browser, *server) as dashboard:
            open_on(dashboard, files)
            times.append(slider(dashboard))
    with opened(browser, APPS / "usual_way.py", *PRIVATE, FILES=os.pathsep.join(map(str, files))) as dashboard:
        usual = slider(dashboard.open(), SLIDER_PLACES[:6])
    ours, floor = times
    return {
        "Slider move": title,
        "treeviz": duration(ours),
        "Without the engine": duration(floor),
        "Cost": ratio(ours, floor),
        "The usual way": duration(usual),
        "Speed": ratio(usual, ours),
    }


def other_actions(browser: Any) -> Iterator[dict[str, object]]:
    with opened(browser) as dashboard:
        page = dashboard.open().page
        moving = slider(dashboard)

        def link(title: str) -> None:
            page.get_by_role("link", name=title, exact=True).click()

        actions = {
            "Node click": (lambda node: page.mouse.click(*dashboard.node_position(node)[:2]), (1, 3, 4, 0, 3, 4)),
            "Heuristic change": (
                lambda name: dashboard.choose("heuristic", name),
                ("Variance impurity", "Gain ratio", "Information gain"),
            ),
            "Page change": (link, ("Data", "Compare", "Pruning", "Predict", "Explore", "Step by step")),
            "Next step": (lambda _: page.get_by_text("Next", exact=True).click(), range(8)),
        }
        for title, (act, cases) in actions.items():
            taken = latency(dashboard, act, cases)
            yield {"Action": title, "Time": duration(taken), "Against a slider move": ratio(taken, moving)}


def launches(browser: Any) -> dict[str, object]:
    def launch(cache: str) -> None:
        with opened(browser, ROOT / "dashboard.py", NUMBA_CACHE_DIR=cache) as dashboard:
            dashboard.page.goto(dashboard.url)
            dashboard.graph.wait_for(timeout=120_000)

    with TemporaryDirectory() as cache:
        first, later = seconds(lambda: launch(cache)), seconds(lambda: launch(cache))
    return {
        "First launch, to a drawn tree": duration(first),
        "A later launch": duration(later),
        "Compiling": duration(first - later),
    }


def run() -> None:
    with chromium() as browser:
        table(slider_race(browser, *case) for case in data_sets())
        table(other_actions(browser))
        table([launches(browser)])
