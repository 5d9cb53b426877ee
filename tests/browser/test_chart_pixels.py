"""No text on a chart touches other text or the chart's edge, by the boxes that the browser gives them."""

from itertools import combinations
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from plotly.offline import get_plotlyjs

import treeviz
from tests.server import SAMPLE_FILES
from treeviz.analysis.growth import Ranking
from treeviz.analysis.metrics import Confusion
from treeviz.learn.impurity import DISTINCT
from treeviz.render.charts.accuracy import before_and_after
from treeviz.settings import Settings
from treeviz.ui.compare.attributes import MOST_BARS, importances
from treeviz.ui.compare.errors import confusion_matrix
from treeviz.ui.compare.heuristics import accuracy_by_heuristic, size_by_heuristic
from treeviz.ui.compare.pair import intervals
from treeviz.ui.data.reading import class_balance
from treeviz.ui.steps.scores import candidate_scores

SETS = ("train", "validation", "test")
# The chart's own box, then each text's with whether it is upright. A slanted label's box says little.
BOXES = """chart => {
  const box = (element) => ["left", "top", "right", "bottom"].map((side) => element.getBoundingClientRect()[side]);
  const upright = (text) => !/rotate\\((?!-?(0|90)[,)])/.test(text.getAttribute("transform"));
  const shown = (text) => text.textContent.trim() && text.getBoundingClientRect().width;
  const texts = [...chart.querySelectorAll("text")].filter(shown);
  return [box(chart.querySelector(".main-svg")), texts.map((text) => [text.textContent, box(text), upright(text)])];
}"""
DRAW = """([spec, width]) => {
  const { data, layout } = JSON.parse(spec);
  layout.font.family ??= "Helvetica, Arial, sans-serif";
  return Plotly.newPlot("chart", data, { ...layout, width }, { staticPlot: true }).then(() => null);
}"""
# A text's box has a little air above and below its letters.
LEADING = 2
ACCURACIES = {
    "near 0%": [(0, 0.004), (0.01, 0), (0, 0)],
    "near 100%": [(1, 0.9995), (0.9995, 1), (1, 1)],
    "far apart": [(0, 1), (1, 0), (0.5, 0.5001)],
    "equal": [(0.8, 0.8)] * 3,
    "falling": [(1, 0.7), (0.9, 0.7), (0.72, 0.71)],
    "usual": [(1, 0.9133), (0.755, 0.831), (0.7295, 0.807)],
}


def collisions(chart):
    (left, top, right, bottom), texts = chart.evaluate(BOXES)
    assert texts
    boxes = [(text, (a, b + LEADING, c, d - LEADING), upright) for text, (a, b, c, d), upright in texts]
    found = [(text, "the edge") for text, (a, b, c, d), _ in boxes if a < left or b < top or c > right or d > bottom]
    for (one, first, _), (other, second, _) in combinations([box for box in boxes if box[2]], 2):
        if first[0] < second[2] and second[0] < first[2] and first[1] < second[3] and second[1] < first[3]:
            found.append((one, other))
    return found


@pytest.fixture
def drawn(page):
    page.set_content('<div id="chart"></div>')
    page.add_script_tag(content=get_plotlyjs())

    def draw(figure, width):
        page.evaluate(DRAW, [figure.to_json(), width])
        return page.locator("#chart")

    return draw


def result_with(pairs, heuristic="information-gain", leaves=(125, 47), baseline=0.5):
    """Just what the charts read of a result, so that any accuracies can be tried."""
    full, pruned = (SimpleNamespace(stage=stage, leaves=leaves[stage], skips_thresholds=False) for stage in range(2))
    return SimpleNamespace(
        full=full,
        pruned=pruned,
        grown=SimpleNamespace(
            accuracy=lambda tree: {name: pairs[n][tree.stage] for n, name in enumerate(SETS)},
            tallies=dict.fromkeys(SETS, SimpleNamespace(baseline=baseline, total=1)),
            score_name="accuracy",
            growth=Settings(heuristic).growth,
        ),
        dataset=SimpleNamespace(sets=dict.fromkeys(SETS, SimpleNamespace(labelled=20_000))),
        settings=SimpleNamespace(heuristic=heuristic, balanced=False),
    )


def test_accuracies_have_room_at_any_width(drawn):
    for case, pairs in ACCURACIES.items():
        results = [result_with([pair] * 3, name) for pair, name in zip(pairs, DISTINCT[1:], strict=True)]
        with_baselines = [before_and_after(result_with(pairs, baseline=share)) for share in (0.02, 0.5, 0.7, 0.98)]
        for figure in (*with_baselines, accuracy_by_heuristic(results, "validation", 295)):
            for width in (300, 390, 900):
                chart = drawn(figure, width)
                assert collisions(chart) == [], (case, width)
                assert all(f"{100 * share:.2f}%" in chart.text_content() for pair in pairs for share in pair)


def test_the_other_charts_have_room_when_narrow(drawn):
    random = np.random.default_rng(0)
    names = [f"Happiness with the {when} train timetable" for when in ("weekday", "weekend", "holiday")]
    rows = pd.DataFrame(random.normal(size=(300, 3)).round(3), columns=names)
    grown = treeviz.grow(rows.assign(label=(rows.sum(axis=1) > 0).map(str)), "gain-ratio").result.grown
    sizes = [result_with([], name, (123_456, 123_456)) for name in DISTINCT]
    shares = np.array([1.0, 0, 0])
    pair = [treeviz.grow(treeviz.load(*SAMPLE_FILES), name).result for name in DISTINCT[:2]]
    figures = {
        "sizes": (size_by_heuristic(sizes, 295), 300),
        "scores": (candidate_scores(Ranking.at(grown, 0), decided=True), 300),
        "confusion": (confusion_matrix(Confusion(np.full((5, 5), 12_345)), list("abcde"), 290), 300),
        # These are as wide as the page.
        "intervals": (intervals(pair, 170), 360),
        "importances": (importances(names, np.full(3, 1 / 3), shares, "gain-ratio", 580), 360),
        "balance": (class_balance(grown.dataset, 190), 360),
    }
    found = {name: collisions(drawn(figure, width)) for name, (figure, width) in figures.items()}
    assert found == {name: [] for name in figures}


def test_the_attributes_chart_says_when_it_leaves_some_out(drawn):
    count = MOST_BARS + 5
    shares = np.full(count, 1 / count)
    chart = drawn(importances([f"a{n}" for n in range(count)], shares, shares, "gain-ratio", 580), 360)
    assert chart.locator(".ytick").count() == MOST_BARS
    assert f"The top {MOST_BARS} of the {count} attributes" in chart.text_content()
    assert collisions(chart) == []


@pytest.mark.parametrize("size", [(1024, 768), (390, 844)], ids=str)
def test_the_dashboards_charts_have_room(dashboard, size):
    def check(count):
        charts = dashboard.page.get_by_test_id("stPlotlyChart")
        charts.nth(count - 1).locator(".ytick").first.wait_for()
        dashboard.settle()
        assert [collisions(chart) for chart in charts.all()] == [[]] * count

    dashboard.page.set_viewport_size({"width": size[0], "height": size[1]})
    dashboard.open()
    check(1)
    dashboard.open("compare")
    check(4)
    dashboard.press("Attributes")
    check(1)
    assert dashboard.widget("importance").locator(".ytick").count() == 20
    dashboard.open("step_by_step", sample="penguins", heuristic="gain-ratio")
    check(2)


def test_every_predicted_class_is_named_however_long(drawn):
    classes = ["a", "b", "A very long name that goes on and on"]
    chart = drawn(confusion_matrix(Confusion(np.eye(3, dtype=int)), classes, 290), 320)
    assert [tick.is_visible() for tick in chart.locator(".xtick text").all()] == [True] * 3
    assert collisions(chart) == []
