"""Every chart of every view can be saved."""

import csv
import json
import re
from unittest import mock

import plotly.graph_objects as go
import pytest

from tests.ui.app import App


def files_of(app):
    """For each chart on screen, the rows of its CSV and the figure of its picture."""
    keys = [re.sub(r"[^\w-]", "-", chart.proto.id.split("-", 2)[2]) for chart in app.test.get("plotly_chart")]
    app.test.session_state["state"].once.update(f"chart {key}.{kind}" for key in keys for kind in ("csv", "png"))
    with mock.patch("treeviz.ui.saving.deliver") as deliver:
        app.run()
    tables = [list(csv.DictReader(call.args[0].decode("utf-8-sig").splitlines())) for call in deliver.call_args_list]
    parts = (each.proto for each in app.test.get("bidi_component"))
    pictures = [json.loads(each.bytes) for each in parts if each.component_name == "Picture"]
    return dict(zip(keys, zip(tables, pictures, strict=True), strict=True))


@pytest.mark.parametrize("link", [{"sample": "penguins", "folds": "yes"}, {"sample": "late", "pruning": "size"}])
def test_every_chart_has_numbers_and_a_picture_with_the_seed(link):
    app, seen = App(seed="7", **link), 0
    for view in app.tour():
        for key, (rows, picture) in files_of(app).items():
            seen += 1
            go.Figure(picture["figure"])  # raises on any property that plotly does not know
            seeds = {row["seed"] for row in rows}
            if key in ("heat-map", "spread"):
                assert picture["lines"][1] == "Seeds 0 to 29" and seeds in ({"0 to 29"}, set(map(str, range(30))))
            else:
                assert (seeds, picture["lines"][1]) == ({"7"}, "Seed 7"), (view, key)
    assert seen >= 20


def column(app, key, name):
    return [row[name] for row in files_of(app)[key][0]]


def test_the_numbers_are_those_on_screen():
    assert column(App(), "accuracy", "after") == ["91.33", "83.1", "80.7"]
    gains = column(App("step_by_step", sample="tennis"), "scores", "gain")
    assert [round(float(gain), 3) for gain in gains] == [0.247, 0.152, 0.048, 0.029]
    assert column(App("data", sample="tennis"), "spread-0", "rows") == ["0", "4", "2", "3", "3", "2"]
    by_depth = column(App("pruning", view="Overfitting", over="max-depth"), "overfitting", "validation")
    assert (by_depth[0], by_depth[5], by_depth[-1]) == ("50.9", "85.25", "75.5")
    assert len(column(App("playground"), "plane-chart", "x up to")) == 16


def test_a_name_is_no_formula():
    app = App("data").upload("train", b"sky,play\n=A1,yes\n=A1,yes\ndull,no\ndull,no\n")
    assert set(column(app, "spread-0", "value")) == {"'=A1", "dull"}
