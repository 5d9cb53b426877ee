"""Data's small charts: which attributes tell the classes apart?"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain, pairwise

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from treeviz.analysis.distributions import Categories, Histogram, by_gain
from treeviz.compiled import Array
from treeviz.data.dataset import DAY, Attribute, Dataset, Schema
from treeviz.learn.candidates import Candidate
from treeviz.learn.impurity import HEURISTICS
from treeviz.learn.split import ANSWERS, ThresholdSplit
from treeviz.render.charts import Spec, axis, figure, level, lines_in, literal, named_rows, widest, with_legend
from treeviz.render.colours import ACCENT, GREY, class_colour
from treeviz.render.graph.labels import branch_text
from treeviz.render.markup import macros
from treeviz.ui import text
from treeviz.ui.graph import yes_or_no
from treeviz.ui.saving import Records, Saved
from treeviz.ui.screen import Screen
from treeviz.ui.state import About, Field
from treeviz.ui.widgets import chart, menu
from treeviz.words import counted, decimals_for, percent, shortened

AT_A_TIME = 12
MOST_CLASSES = 8
LONGEST_CATEGORY = 14
LONGEST_TICK = 7
HISTOGRAM_HEIGHT, BAR_HEIGHT = 108, 28
MARGIN = {"l": 4, "r": 4, "t": 8, "b": 4, "pad": 3}
PLOT_WIDTH = 175
"""The pixels that a histogram's ticks can count on."""

Ranked = list[tuple[int, Candidate | None]]
Bars = list[tuple[str, Array]]
"""Each one's name, and its rows of each class."""


@dataclass(frozen=True)
class Series:
    """The classes that share a colour."""

    name: str
    colour: str
    labels: list[int]


def series_of(dataset: Dataset) -> list[Series]:
    """One for each class. Past what can be told apart, the rarest are drawn as one."""
    classes = dataset.schema.classes
    commonest = np.argsort(-np.bincount(dataset.train.labels, minlength=len(classes)), kind="stable").tolist()
    own = len(classes) if len(classes) <= MOST_CLASSES else MOST_CLASSES - 1
    series = [Series(shortened(classes[n], 20, classes), class_colour(n), [n]) for n in sorted(commonest[:own])]
    if rarest := commonest[own:]:
        series.append(Series(f"{len(rarest):,} rarer classes", GREY, rarest))
    return series


def show_distributions(screen: Screen) -> None:
    dataset, growth = screen.dataset, screen.settings.growth
    schema = dataset.schema
    rank = partial(by_gain, schema, dataset.train, growth)
    ranked = screen.cached(("by gain", dataset.key, growth), rank, "Scoring the attributes…")
    first = screen.state.number("from", range(1, len(ranked) + 1), 1, About(screen.table))
    series = series_of(dataset)
    score_name = HEURISTICS[growth.heuristic].score_name
    decimals = decimals_for([candidate.score for _, candidate in ranked if candidate and candidate.eligible])
    answered = yes_or_no(screen.state)

    with st.container(key="distributions-key", horizontal=True, vertical_alignment="center"):
        text.block("key", str(macros("distributions.html").key(f"Training rows, by {score_name} at the root", series)))
        if len(ranked) > AT_A_TIME:
            _choose_first(first, ranked, schema)
    start = first.value if len(ranked) > AT_A_TIME else 1
    with st.container(key="distributions"):
        for place, (index, candidate) in enumerate(ranked[start - 1 :][:AT_A_TIME]):
            attribute = schema.attributes[index]
            if attribute.kind == "numeric":
                drawn, bars, notes = _numeric(dataset, index, candidate, series)
            else:
                drawn, bars, notes = _categorical(dataset, index, series, attribute.name in answered)
            if candidate and not candidate.eligible:
                notes.append("Ruled out: its gain is below the mean.")
            score = f"{score_name} {candidate.score:.{decimals}f}" if candidate else "no split"
            name = shortened(attribute.name, 28, schema.names)
            with st.container(key=f"distribution-{place}", gap=None):
                text.block("attribute", str(macros("distributions.html").title(name, score)))
                saved = Saved(
                    "distribution",
                    f"{name}: {score}",
                    partial(_records, attribute.name, bars, schema),
                    partial(with_legend, drawn),
                )
                chart(drawn, f"spread-{place}", saved)
                for note in notes:
                    text.aside(note)


def _records(attribute: str, bars: Bars, schema: Schema) -> Records:
    for name, counts in bars:
        for label, rows in enumerate(counts.tolist()):
            yield {"attribute": attribute, "value": name, "class": schema.classes[label], "rows": rows}


def _choose_first(first: Field[int], ranked: Ranked, schema: Schema) -> None:
    """Turn the pages, or look an attribute up."""
    start = first.value
    end = min(start + AT_A_TIME - 1, len(ranked))
    names = (shortened(schema.attributes[index].name, among=schema.names) for index, _ in ranked)
    choices = {place: f"{place:,}. {name}" for place, name in enumerate(names, 1)}
    with st.container(key="pager", horizontal=True, vertical_alignment="center", width="content", gap="xsmall"):
        st.html(f'<span class="tv-aside">{start:,}–{end:,} of {len(ranked):,}</span>', width="content")
        menu("Start at", first, choices, label_visibility="collapsed", width=180)
        st.button("Previous", disabled=start == 1, on_click=first.set, args=(max(start - AT_A_TIME, 1),))
        st.button("Next", disabled=end == len(ranked), on_click=first.set, args=(end + 1,))


def _stacked(counts: Array, series: Sequence[Series], names: Sequence[str], along: str, **look: object) -> list[Spec]:
    """A trace for each series, whose rows run `along` x or y."""
    traces = []
    for each in series:
        rows = counts[:, each.labels].sum(axis=1).tolist()
        name = literal(each.name)
        hover = f"%{{customdata}}<br>{name}: %{{{along}:,}}<extra></extra>"
        bars = {"type": "bar", "name": name, along: rows, "marker": {"color": each.colour}}
        traces.append(bars | {"customdata": list(names), "hovertemplate": hover} | look)
    return traces


def _categorical(
    dataset: Dataset, index: int, series: Sequence[Series], is_yes_or_no: bool
) -> tuple[go.Figure, Bars, list[str]]:
    found = Categories.of(dataset.schema, dataset.train, index)
    values = dataset.schema.attributes[index].values
    words = ANSWERS if is_yes_or_no else {}
    shown = [words.get(values[code], values[code]) for code in found.codes]
    ticks = [literal(value, LONGEST_CATEGORY, values) for value in shown]
    names = [literal(value, 60, values) for value in shown]
    counts = found.counts
    if found.missing.any():
        counts, ticks, names = np.vstack([counts, found.missing]), [*ticks, "<i>missing</i>"], [*names, "missing"]
    inside = {"texttemplate": "%{x:,}", "textposition": "inside", "insidetextanchor": "middle", "textangle": 0}
    inside |= {"textfont": {"size": 13, "color": "#10121a"}}
    traces = _stacked(counts, series, names, "x", orientation="h", y=list(range(len(counts))), **inside)
    across = axis("", visible=False, range=[0, int(counts.sum(axis=1).max())])
    height = 12 + BAR_HEIGHT * max(len(counts), 3)
    layout = _small(bargap=0.12, uniformtext={"minsize": 12, "mode": "hide"})
    notes = []
    if len(found.codes) < len(values):
        share = percent(found.counts.sum() / len(dataset.train), 1)
        notes.append(f"The {len(found.codes)} commonest of {len(values):,} values, with {share} of the rows.")
    bars = list(zip([*shown, "missing"], counts, strict=False))
    return figure(traces, height, across, named_rows(ticks), **layout), bars, notes


def _numeric(
    dataset: Dataset, index: int, candidate: Candidate | None, series: Sequence[Series]
) -> tuple[go.Figure, Bars, list[str]]:
    """Bar n stands from n to n + 1, so that dates, huge numbers and missing cells can share one kind of axis."""
    attribute = dataset.schema.attributes[index]
    found = Histogram.of(dataset.schema, dataset.train, index)
    counts, bins = found.counts, len(found.counts)
    unit = _unit(attribute, found)
    places = [place + 0.5 for place in range(bins)]
    names = [_bin_text(attribute, low, high, unit) for low, high in pairwise(found.edges)]
    has_missing = bool(found.missing.any())
    ticks = _ticks(attribute, found.edges, unit, PLOT_WIDTH * (0.7 if has_missing else 1))
    end = float(bins)
    if has_missing:
        gap = max(0.25 * bins, 1)
        counts, places, names = np.vstack([counts, found.missing]), [*places, bins + gap], [*names, "missing"]
        ticks[bins + gap] = "<i>missing</i>"
        end = bins + 1.8 * gap

    lines, notes = [], []
    if candidate and isinstance(split := candidate.split, ThresholdSplit) and split.has_both_sides:
        notes.append(f"Best split: {branch_text(split.branch(0))}")
        # Every value up to the threshold is to the left of the line, however the whole numbers fall.
        limit = (split.threshold // unit + 1) * unit if unit else split.threshold
        if found.edges[0] <= limit <= found.edges[-1] < math.inf:
            place = float(np.interp(limit / 2, np.divide(found.edges, 2), range(bins + 1)))  # halves cannot overflow
            lines.append(level(place, "Best split", along="y", dash="solid", colour=ACCENT))
    if found.left_out:
        notes.append(f"Not shown: {counted(found.left_out, 'row')} far out.")
    traces = _stacked(counts, series, names, "y", x=places, width=0.92)
    across = axis("", range=[0, end], tickvals=list(ticks), ticktext=list(ticks.values()), tickangle=0, ticks="outside")
    highest = int(counts.sum(axis=1).max())
    up = axis("", tickformat=",d", nticks=4, **({"dtick": 1} if highest <= 3 else {}))
    across |= {"automargin": False, "ticklen": 3}
    below = 10 + 18 * lines_in(ticks.values())
    layout = _small(shapes=lines, margin=MARGIN | {"b": below})
    return figure(traces, HISTOGRAM_HEIGHT + below, across, up, **layout), list(zip(names, counts, strict=True)), notes


def _small(**layout: object) -> Spec:
    return {"barmode": "stack", "showlegend": False, "margin": MARGIN} | layout


def _unit(attribute: Attribute, histogram: Histogram) -> int:
    """The gap between neighbouring values, or 0 where they may be any number."""
    return DAY if attribute.unit == "day" else int(histogram.is_whole)


def _edge_text(attribute: Attribute, edge: float) -> str:
    return attribute.text(edge).removesuffix("T00:00:00").replace("T", " ")


def _tick_lines(attribute: Attribute, edge: float) -> list[str]:
    """As narrow as it can be, and still exact: a date on several lines, and a huge number with an exponent."""
    usual = _edge_text(attribute, edge)
    if attribute.is_date:
        return usual.replace("-", " ", 1).split()
    return [usual if len(usual) < LONGEST_TICK else min(usual, np.format_float_scientific(edge, trim="-"), key=len)]


def _bin_text(attribute: Attribute, low: float, high: float, unit: int) -> str:
    if not unit or attribute.unit == "second":
        return f"{_edge_text(attribute, low)} to under {_edge_text(attribute, high)}"
    return " to ".join(dict.fromkeys(_edge_text(attribute, end) for end in (low, high - unit)))


def _ticks(attribute: Attribute, edges: list[float], unit: int, room: float) -> dict[float, str]:
    """As many edges as there is room for, evenly spaced, and of those the ones with the shortest spelling."""
    lines = [_tick_lines(attribute, edge) for edge in edges[:-1]]
    if not lines:
        return {}
    texts = ["<br>".join(each) for each in lines]
    width = widest(chain(*lines)) + 14
    every = math.ceil(len(texts) * width / room)
    # A label that is centred near either end would stick out.
    places = [place for place in range(len(texts)) if every / 4 <= place + 0.5 <= len(texts) - every / 4]
    choices = [places[start::every] for start in range(min(every, len(places)))] or [[len(texts) // 2]]

    def clumsiness(some: list[int]) -> tuple[bool, float, int]:
        gives_no_scale = len(some) < 2
        return gives_no_scale, sum(len(texts[place].rstrip("0")) for place in some) / len(some), -len(some)

    chosen = min(choices, key=clumsiness)
    middle = 0.5 if edges[1] - edges[0] == unit else 0  # a bar of one value has its label under it
    return {place + middle: texts[place] for place in chosen}
