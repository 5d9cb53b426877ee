"""Accuracy against depth, size or the number of training rows, for one heuristic or several."""

from collections.abc import Sequence

import plotly.graph_objects as go

from treeviz.analysis.sweeps import Sweep
from treeviz.learn.impurity import HEURISTICS
from treeviz.render.charts import UNLISTED, Spec, axis, counting_axis, figure, line
from treeviz.render.charts.overfitting import score_axis, size_axis
from treeviz.render.colours import GREY, SET_COLOURS, heuristic_colour
from treeviz.words import SET_NAMES

DASHES = {"train": "dot", "validation": "dash", "test": "solid"}


def sweep_chart(over: str, sweeps: Sequence[Sweep], score_name: str, height: int) -> go.Figure:
    """With one heuristic, colour tells the sets apart. With several it tells those apart, and dashes the sets."""
    is_alone = len(sweeps) == 1
    bands, lines = [], []
    for place, sweep in enumerate(sweeps):
        for name in sweep.accuracy:
            colour = SET_COLOURS[name] if is_alone else heuristic_colour(sweep.heuristic)
            label = SET_NAMES[name] if is_alone else f"{HEURISTICS[sweep.heuristic].label}, {SET_NAMES[name].lower()}"
            # Each heuristic's line is thinner than the last's, so that equal trees all show.
            stroke = {"color": colour, "width": 2.5} if is_alone else _stroke(colour, name, len(sweeps) - place)
            marker = {"color": colour, "size": 7 if is_alone and len(sweep.values) <= 60 else 4}
            look = {"name": label, "showlegend": is_alone, "mode": "lines+markers", "marker": marker}
            lines.append(line(sweep.values, sweep.mean(name), stroke, hovertemplate="%{x:,}: %{y:.2%}", **look))
            if sweep.is_sampled:
                bands.append(_band(sweep, name, colour, 0.18 if is_alone else 0.08))
    keys = [] if is_alone else _keys(sweeps)
    across = _across(over, max(sweep.values[-1] for sweep in sweeps))
    return figure(
        [*bands, *lines, *keys], height, across, score_axis(score_name), legend={"font": {"size": 14}}, showlegend=True
    )


def _stroke(colour: str, name: str, rank: int) -> Spec:
    return {"color": colour, "dash": DASHES[name], "width": 1.2 + 0.7 * rank}


def _band(sweep: Sweep, name: str, colour: str, opacity: float) -> Spec:
    """From the lowest sample to the highest."""
    shares = sweep.accuracy[name]
    outline = [*shares.max(axis=1), *shares.min(axis=1)[::-1]]
    look = {"fill": "toself", "fillcolor": colour, "opacity": opacity}
    return line(sweep.values + sweep.values[::-1], outline, {"width": 0}, **look, **UNLISTED)


def _keys(sweeps: Sequence[Sweep]) -> list[Spec]:
    colours = [
        (HEURISTICS[each.heuristic].label, {"color": heuristic_colour(each.heuristic), "width": 4}) for each in sweeps
    ]
    dashes = [(SET_NAMES[name], {"color": GREY, "dash": DASHES[name]}) for name in sweeps[0].accuracy]
    return [line([None], [None], stroke, name=name) for name, stroke in colours + dashes]


def _across(over: str, most: int) -> Spec:
    if over == "max-depth":
        return counting_axis("Maximum depth", most)
    if over == "rows":
        return axis("Training rows", tickformat=",d", rangemode="tozero")
    return size_axis("Leaves" if over == "leaves" else "Fewest rows that a split needs", most)
