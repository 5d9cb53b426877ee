"""Every view shows an answer, the right figures and valid charts, on every sample and on awkward data."""

import plotly.graph_objects as go
import pytest

from tests.awkward import awkward_csv
from tests.figures import FIGURES, Experiment
from tests.server import SAMPLE_DATA
from tests.ui.app import App
from treeviz.data.samples import SAMPLES
from treeviz.settings import Settings

DEFAULTS = Settings()

EDGES = {
    "one row": b"sky,wind,play\nclear,calm,yes\n",
    "one class": b"x,y,play\n" + b"".join(b"%d.5,%d.25,yes\n" % (n % 17, n % 13) for n in range(120)),
    "constant and empty columns": b"a,b,c,d,play\n" + b"".join(b"1,,7.5,2.5,%s\n" % w for w in [b"yes", b"no"] * 60),
    "only gaps split": b"x,y,play\n" + b"1.5,2.5,yes\n,2.5,no\n" * 60,
    "twelve classes": b"x,y,class\n" + b"".join(b"%d.5,%d.5,c%d\n" % (n * 7 % 12, n % 5, n % 12) for n in range(240)),
    "deep": b"x,class\n" + b"".join(b"%d.5,%d\n" % (n, n % 2) for n in range(1200)),
    "awkward": awkward_csv(),
}


def check_every_view(app, files, settings=DEFAULTS):
    expected = Experiment((*files, None, None)[:3], settings, {})
    seen = []
    for view in app.tour():
        seen.append(view)
        assert len(app.said("headline")) == 1, view
        assert not app.said("problem"), view
        assert "nan" not in app.headline.split(), view
        for figure in FIGURES[view](expected):
            assert figure in app.text, view
        for chart in app.charts:
            go.Figure(chart)  # raises on any property that plotly does not know
    assert sorted(seen) == sorted(expected.views)
    if expected.full.leaves > 1 and not expected.is_optimal:
        assert app.go("check_homework").press("Try one with a mistake in it").headline.startswith("The tree is")


def sample_files(sample):
    return [SAMPLE_DATA / name for name in SAMPLES[sample].files]


@pytest.mark.parametrize("sample", SAMPLES)
def test_on_a_sample(sample):
    check_every_view(App(sample=sample), sample_files(sample))


@pytest.mark.parametrize("edge", EDGES)
def test_on_an_edge_case(edge, tmp_path):
    (tmp_path / "rows.csv").write_bytes(EDGES[edge])
    hold_out = 0 if edge == "deep" else DEFAULTS.hold_out
    app = App(**{"hold-out": str(hold_out)}).upload("train", EDGES[edge])
    check_every_view(app, [tmp_path / "rows.csv"], Settings(hold_out=hold_out))


@pytest.mark.parametrize(
    ("sample", "settings"),
    [
        ("penguins", {"heuristic": "gain-ratio", "branching": "one-vs-rest", "pruning": "pessimistic"}),
        ("penguins", {"heuristic": "optimal", "pruning": "size"}),
        ("restaurant", {"heuristic": "optimal", "max_depth": 2}),
        ("late", {"heuristic": "gini"}),
        ("iris", {"heuristic": "misclassification", "balanced": True}),
        ("iris", {"heuristic": "variance-impurity", "max_depth": 0, "L": 0}),
    ],
)
def test_with_other_settings(sample, settings):
    link = {name.replace("_", "-"): str(value) for name, value in settings.items()}
    check_every_view(App(sample=sample, **link), sample_files(sample), Settings(**settings))


def test_with_a_test_file_that_has_no_classes(tmp_path):
    train, test = tmp_path / "train.csv", tmp_path / "test.csv"
    train.write_bytes(EDGES["twelve classes"])
    test.write_bytes(b"x,y\n1.5,2.5\n")
    check_every_view(App().upload("train", train.read_bytes()).upload("test", test.read_bytes()), [train, None, test])
