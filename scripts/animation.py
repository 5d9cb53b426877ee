"""Make the README's animation of the Playground: python scripts/animation.py

It needs Chromium, and treeviz installed from this checkout with the test extra.
"""

import io
import shutil
from collections.abc import Iterator

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.dashboard import Dashboard
from tests.playground import Playground
from tests.server import ROOT, serving
from treeviz.settings import OPTIONS

WINDOW = {"width": 1366, "height": 768}
WIDTH = 1024
COLOURS = 255
LEAVES = (2, 3, 4, 5, 6, 8, 12, 20, 30, 50, 20, 8, 6)
STROKE = ((7.4, 9.2), (9.4, 9.2), (9.4, 8.3), (7.4, 8.3))
STEP_MS, PAUSE_MS = 450, 1_300
# A screenshot has no pointer in it.
POINTER = """addEventListener("pointermove", ({ clientX, clientY }) => {
  window.pointer ??= document.body.appendChild(document.createElement("div"));
  pointer.style = `position: fixed; left: ${clientX - 12}px; top: ${clientY - 12}px; z-index: 9999999; width: 24px;
    height: 24px; border: 2px solid #1d2130; border-radius: 50%; background: #1d213022; pointer-events: none`;
}, true)"""


def scenes(dashboard: Dashboard) -> Iterator[int]:
    """Acts, and after each act yields how long its picture should stay."""
    plane = Playground(dashboard, sample="moons", pruning="size", leaves=LEAVES[-1])
    mouse, stops = dashboard.page.mouse, OPTIONS["leaves"].stops
    yield PAUSE_MS
    for leaves in LEAVES:
        nearest = min(range(len(stops)), key=lambda stop: abs(stops[stop] - leaves))
        dashboard.hold("leaves", nearest / (len(stops) - 1))
        yield PAUSE_MS if leaves == max(LEAVES) else STEP_MS
    dashboard.release()
    for node in (1, 4):
        mouse.move(*dashboard.node_position(node)[:2])
        yield PAUSE_MS
    dashboard.widget("leaves").get_by_role("checkbox").check()
    plane.brush("C")
    mouse.move(*plane.pixel(*STROKE[0]))
    mouse.down()
    for place in STROKE[1:]:
        mouse.move(*plane.pixel(*place), steps=4)
        yield STEP_MS
    mouse.up()
    yield 2 * PAUSE_MS


def picture(dashboard: Dashboard) -> Image.Image:
    shot = Image.open(io.BytesIO(dashboard.settle().page.screenshot())).convert("RGB")
    return shot.resize((WIDTH, WIDTH * shot.height // shot.width), Image.Resampling.LANCZOS)


def with_one_palette(pictures: list[Image.Image]) -> list[Image.Image]:
    """What stays the same between two frames then takes no room."""
    width, height = pictures[0].size
    sheet = Image.new("RGB", (width, height * len(pictures)))
    for number, each in enumerate(pictures):
        sheet.paste(each, (0, height * number))
    sheet = sheet.quantize(COLOURS, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
    return [sheet.crop((0, height * number, width, height * (number + 1))) for number in range(len(pictures))]


if __name__ == "__main__":
    with serving() as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
        )
        page = browser.new_page(viewport=WINDOW, reduced_motion="reduce")
        page.add_init_script(POINTER)
        dashboard = Dashboard(page, server.url)
        pictures, durations = zip(*((picture(dashboard), stay) for stay in scenes(dashboard)), strict=True)
    first, *others = with_one_palette(list(pictures))
    first.save(ROOT / "docs" / "playground.gif", save_all=True, append_images=others, duration=durations, loop=0)
