"""Take the README's picture of Explore: python scripts/screenshot.py

It needs Chromium, and treeviz installed from this checkout with the test extra.
"""

import shutil

from playwright.sync_api import sync_playwright

from tests.dashboard import Dashboard
from tests.server import ROOT, serving

if __name__ == "__main__":
    with serving() as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
        )
        page = browser.new_page(viewport={"width": 1366, "height": 768}, device_scale_factor=1.5)
        dashboard = Dashboard(page, server.url).open()
        dashboard.widget("accuracy").get_by_text("Accuracy").wait_for()
        dashboard.settle().page.screenshot(path=ROOT / "docs" / "explore.png")
