"""Every view opens with an answer and valid charts, on every sample and on the data that breaks other tools."""

import plotly.graph_objects as go
import pytest

from tests.awkward import awkward_csv
from tests.ui.app import VIEWS, App
from treeviz.data.samples import SAMPLES

EDGES = {
    "one row": b"sky,wind,play\nclear,calm,yes\n",
    "one class": b"x,y,play\n" + b"".join(b"%d.5,%d.25,yes\n" % (n % 17, n % 13) for n in range(120)),
    "constant and empty columns": b"a,b,c,d,play\n" + b"".join(b"1,,7.5,2.5,%s\n" % w for w in [b"yes", b"no"] * 60),
    "only gaps split": b"x,y,play\n" + b"1.5,2.5,yes\n,2.5,no\n" * 60,
    "twelve classes": b"x,y,class\n" + b"".join(b"%d.5,%d.5,c%d\n" % (n * 7 % 12, n % 5, n % 12) for n in range(240)),
    "deep": b"x,class\n" + b"".join(b"%d.5,%d\n" % (n, n % 2) for n in range(1200)),
    "awkward": awkward_csv(),
}


def visit_every_view(app):
    for page, views in VIEWS.items():
        for view in views:
            app.go(page, view)
            assert len(app.said("headline")) == 1, (page, view)
            assert not app.said("problem"), (page, view)
            assert "nan" not in app.headline.split(), (page, view)
            for chart in app.charts:
                go.Figure(chart)  # raises on any property that plotly does not know
    if len(app.go("explore").graphs[0]["nodes"]) > 1:
        assert app.go("check_homework").press("Try one with a mistake in it").headline.startswith("The tree is")


@pytest.mark.parametrize("sample", SAMPLES)
def test_on_a_sample(sample):
    visit_every_view(App(sample=sample))


@pytest.mark.parametrize("edge", EDGES)
def test_on_an_edge_case(edge):
    visit_every_view(App(**{"hold-out": "0"} if edge == "deep" else {}).upload("train", EDGES[edge]))


@pytest.mark.parametrize(
    "link",
    [
        {"sample": "penguins", "heuristic": "gain-ratio", "branching": "one-vs-rest", "pruning": "pessimistic"},
        {"sample": "iris", "heuristic": "variance-impurity", "max-depth": "0", "L": "0"},
    ],
)
def test_with_other_settings(link):
    visit_every_view(App(**link))


def test_with_a_test_file_that_has_no_classes():
    visit_every_view(App().upload("train", EDGES["twelve classes"]).upload("test", b"x,y\n1.5,2.5\n"))
