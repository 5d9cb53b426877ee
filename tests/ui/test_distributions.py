"""Data's small charts, against pandas."""

import re

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import pytest

from tests.server import SAMPLE_DATA, SAMPLE_FILES
from tests.ui.app import App

EVERY_ROW = {"hold-out": "0"}


def uploaded(table, **link):
    return App("data", **EVERY_ROW, **link).upload("train", table.to_csv(index=False).encode())


def cards(app):
    """Each attribute's name, with its score and its chart."""
    titles = [re.fullmatch(r"(.*) (gain.*|no split)", title.strip()).groups() for title in app.said("attribute")]
    charts = app.charts[1:]  # after the classes' shares
    for chart in charts:
        go.Figure(chart)  # raises on any property that plotly does not know
    return {name: (score, chart) for (name, score), chart in zip(titles, charts, strict=True)}


def bars(chart):
    """Bars × classes, by the names that their tooltips give."""
    along = "x" if chart["data"][0].get("orientation") == "h" else "y"
    return pd.DataFrame({trace["name"]: trace[along] for trace in chart["data"]}, chart["data"][0]["customdata"])


def entropy(classes):
    shares = classes.value_counts(normalize=True)
    return -(shares * np.log2(shares)).sum()


def gain(values, classes):
    return entropy(classes) - sum(len(part) * entropy(part) for _, part in classes.groupby(values)) / len(classes)


def inside(values, bar, read=float):
    """Which values a bar's tooltip claims."""
    if bar == "missing":
        return values.isna()
    low, _, high = bar.partition(" to ")
    if high.startswith("under "):
        return values.between(read(low), read(high.removeprefix("under ")), inclusive="left")
    return values.between(read(low), read(high or low))


def check_histogram(chart, values, classes, read=float):
    shown = bars(chart)
    for bar, counts in shown.iterrows():
        assert counts[counts > 0].to_dict() == classes[inside(values, bar, read)].value_counts().to_dict(), bar
    return shown.to_numpy().sum()


def test_the_exams_attributes_come_in_order_of_gain_with_their_counts():
    table = pd.read_csv(SAMPLE_FILES[0])
    gains = pd.Series({name: gain(table[name], table["Exam"]) for name in table.columns[:-1]})
    app = App("data")
    shown = cards(app)
    assert len(shown) == 12
    shown |= cards(app.press("Next"))
    assert list(shown) == list(gains.sort_values(ascending=False).index)
    for name, (score, chart) in shown.items():
        assert score == f"gain {gains[name]:.3f}"
        assert bars(chart).to_dict() == pd.crosstab(table[name].map({0: "no", 1: "yes"}), table["Exam"]).to_dict()
    assert "13–20 of 20" in app.text and list(cards(app.copied())) == list(shown)[12:]
    assert next(iter(cards(app.set("from", 7)))) == list(shown)[6]


@pytest.mark.parametrize("sample", ["penguins", "iris"])
def test_every_row_is_in_the_bar_that_says_so(sample):
    table = pd.read_csv(SAMPLE_DATA / f"{sample}.csv")
    shown = cards(App("data", sample=sample, **EVERY_ROW))
    assert set(shown) == set(table.columns[:-1])
    for name, (_, chart) in shown.items():
        if pd.api.types.is_numeric_dtype(table[name]):
            assert check_histogram(chart, table[name], table["species"]) == len(table)
        else:
            assert bars(chart).to_dict() == pd.crosstab(table[name].fillna("missing"), table["species"]).to_dict()


def test_the_line_stands_at_the_best_threshold():
    app = App("data", sample="iris", **EVERY_ROW)
    _, chart = cards(app)["petal length"]
    assert "Best split: ≤ 2.45" in app.said("aside")
    bar = list(bars(chart).index).index("2 to under 2.5")
    assert chart["layout"]["shapes"][0]["x0"] == pytest.approx(bar + 0.9)


def test_gain_ratio_has_its_own_order():
    link = {"sample": "tennis", "keep": "Day"}
    assert cards(App("data", **link))["Day"][0] == "gain 0.940"
    app = App("data", sample="restaurant", heuristic="gain-ratio")
    root = App(sample="restaurant", heuristic="gain-ratio").graphs[0]["nodes"][0]
    name, (score, _) = next(iter(cards(app).items()))
    assert f"tests {name} " in root["says"] and score.startswith("gain ratio ")


@pytest.mark.parametrize("step", ["D", "7h", "13s"])
def test_dates_are_binned_as_dates(step):
    when = pd.Series(pd.date_range("2023-11-05 00:00", periods=400, freq=step)).mask(lambda each: each.index % 9 == 0)
    table = pd.DataFrame({"when": when, "class": np.where(when.index % 100 < 40, "p", "q")})
    _, chart = cards(uploaded(table, keep="1"))["when"]
    assert check_histogram(chart, when, table["class"], pd.Timestamp) == 400


@pytest.mark.parametrize("values", [[1e308, -1e308, 0.5], [1e15 + 0.125, 1e15 + 0.25], [1e-300, 3e-300], [7.5]])
def test_extreme_numbers_lose_no_row(values):
    table = pd.DataFrame({"x": values * 30, "other": "k", "class": ["p", "q", "q"] * 10 * len(values)})
    _, chart = cards(uploaded(table).set("numeric", ["x"]))["x"]
    assert check_histogram(chart, table["x"], table["class"]) == len(table)


def test_what_is_left_out_is_stated():
    random = np.random.default_rng(0)
    table = pd.DataFrame(
        {
            "town": [f"t{int(n)}" for n in 1000 * random.random(20_000) ** 2],
            "income": [1e9, -1e9, *random.normal(size=19_998).round(3)],
            "class": [f"c{int(n)}" for n in 100 * random.random(20_000) ** 3],
        }
    )
    app = uploaded(table)
    shown = cards(app)
    commonest = table["class"].value_counts().index[:7]
    classes = table["class"].where(table["class"].isin(commonest), "93 rarer classes")
    towns = table["town"].value_counts()
    assert bars(shown["town"][1]).to_dict() == pd.crosstab(table["town"], classes).loc[towns.index[:6]].to_dict()
    assert f"The 6 commonest of {len(towns):,} values, with {towns[:6].sum() / 20_000:.1%} of the rows." in app.text
    drawn = check_histogram(shown["income"][1], table["income"], classes)
    assert 19_600 <= drawn < 20_000 and f"Not shown: {20_000 - drawn} rows far out." in app.text


def test_users_names_stay_text():
    table = pd.DataFrame({"a <b>b</b>": ["<i>%{x}</i>", "plain"] * 9, "class": ["<u>p</u>", "q"] * 9})
    app = uploaded(table)
    ((name, (_, chart)),) = cards(app).items()
    assert name == "a <b>b</b>" and "<u>p</u>" in app.said("key")[0]
    assert list(bars(chart).index) == ["&lt;i&gt;&#37;{x}&lt;/i&gt;", "plain"]
