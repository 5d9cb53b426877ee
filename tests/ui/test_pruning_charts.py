"""The pruning charts say what is so."""

import plotly.graph_objects as go
import pytest

from tests.cases import Case, random_case, sample
from treeviz.analysis.curves import GrowthCurve
from treeviz.analysis.trials import Replay, seed_trees, spread_over_seeds
from treeviz.experiment import prune
from treeviz.pruning import METHODS
from treeviz.render.charts.overfitting import overfitting
from treeviz.settings import Settings
from treeviz.ui.pruning.seeds import seed_spread
from treeviz.ui.pruning.trials import trials_chart

CASE = random_case(11, 60, "bbbbb")
TICKS = """async ([figure, width]) => {
  const chart = await Plotly.newPlot("chart", figure.data, {...figure.layout, width});
  return ["x", "y"].map(axis => [...chart.querySelectorAll(`.${axis}tick text`)].map(tick => tick.textContent));
}"""


def checked(figure):
    """Charts are built without plotly's checks."""
    return go.Figure(figure.to_dict())


def test_no_axis_repeats_a_number(page):
    from plotly.offline import get_plotlyjs

    page.set_content('<div id="chart"></div>')
    page.add_script_tag(content=get_plotlyjs())
    flawless = Case([[0, "a"], [1, "b"]], validation=[[0, "a"], [1, "b"]]).grown()
    figures = [trials_chart(Replay(CASE.grown(), Settings(L=L)), 1, 400) for L in (*range(1, 14), 30, 31)]
    figures += [trials_chart(Replay(flawless, Settings(L=4)), 1, 400)]
    figures += [overfitting(GrowthCurve.of(flawless), [prune(flawless, Settings())])]
    for figure in figures:
        for labels in page.evaluate(TICKS, [checked(figure).to_dict(), 2400]):
            assert 0 < len(labels) == len(set(labels)), labels


@pytest.mark.parametrize("name", ["penguins", "exam"])
def test_the_spread_shows_each_seeds_own_unpruned_accuracy(name):
    spread = spread_over_seeds(seed_trees(sample(name), Settings(), 8), 50, 3)
    traces = checked(seed_spread(spread, "gain-ratio", "accuracy", 400)).data
    unpruned = [trace.y for trace in traces if trace.name == "Unpruned"]
    pruned = [trace.y for trace in traces if trace.name == "One seed, pruned"]
    assert pruned == [tuple(after) for after in spread.after.values()]
    for drawn, before in zip(unpruned, spread.before.values(), strict=True):
        assert drawn == (tuple(before) if name == "penguins" else (before[0], before[-1]))


@pytest.mark.parametrize(("test", "unseen", "lines"), [(CASE.test, "test", 2), ([], None, 1)])
def test_overfitting_without_validation_rows_shows_only_methods_that_ran(test, unseen, lines):
    grown = Case(CASE.train, test=test).grown()
    curve = GrowthCurve.of(grown)
    traces = checked(overfitting(curve, [prune(grown, Settings(pruning=name)) for name in METHODS])).data
    assert curve.unseen == unseen
    assert [trace.name.partition(":")[0] for trace in traces[lines:]] == ["Pessimistic", "Chi-square", "Unpruned"]
