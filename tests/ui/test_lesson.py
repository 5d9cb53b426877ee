"""Each link of the lesson opens its slide, and the figures in its paragraph are on that slide."""

import json
import re
from urllib.parse import parse_qs, urlsplit

import pytest

from tests.server import ROOT
from tests.ui.app import App

LINK = re.compile(r"\]\((http://127\.0\.0\.1:8501[^)]*)\)")
FIGURE = re.compile(r"[0-9]+\.[0-9]+%?|[0-9]+ (?:leaves|rows|training rows)")
PARAGRAPHS = [" ".join(each.split()) for each in (ROOT / "docs/lesson.md").read_text("utf-8").split("\n\n")]
SLIDES = {LINK.search(each)[1]: FIGURE.findall(LINK.sub("]", each)) for each in PARAGRAPHS if LINK.search(each)}


def opened(url):
    parts = urlsplit(url)
    return App(parts.path.strip("/") or "explore", **parse_qs(parts.query))


@pytest.mark.parametrize("url", SLIDES)
def test_a_slide_has_its_figures(url):
    app = opened(url)
    shown = app.text + json.dumps(app.graphs)
    assert not app.said("problem")
    assert [figure for figure in SLIDES[url] if not re.search(rf"(?<![0-9.]){re.escape(figure)}", shown)] == []
    asked = parse_qs(urlsplit(url).query)
    assert all(app.widget("view").value == view for view in asked.get("view", []))
    assert app.widget("sample").value == asked["sample"][0]


def test_no_figure_or_link_escapes_that_test():
    assert all(len(LINK.findall(each)) == 1 for each in PARAGRAPHS if LINK.search(each) or FIGURE.search(each))


def test_the_first_slide_asks_and_does_not_answer():
    app = opened(next(iter(SLIDES)))
    assert app.headline == "Which attribute would you test at the root?" and "0.247" not in app.text


@pytest.mark.parametrize("view", ["Overfitting", "By hand", "L × K", "Is it noise?"])
def test_the_views_that_the_released_lesson_links_still_open(view):
    assert App("compare" if "?" in view else "pruning", view=view).widget("view").value == view
