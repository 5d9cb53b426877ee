"""The chart of a node's candidates."""

from itertools import chain

import plotly.graph_objects as go

from treeviz.analysis.growth import Ranking
from treeviz.learn.candidates import Candidate
from treeviz.learn.split import MultiwaySplit, Split
from treeviz.render.charts import (
    SHORTEST_BARS,
    axis,
    figure,
    lines_in,
    named_rows,
    names_beside_bars,
    widest,
)
from treeviz.render.colours import ACCENT, GREY
from treeviz.ui.saving import Records

MOST_BARS = 100


def with_bars(ranking: Ranking, decided: bool) -> list[Candidate]:
    shown = ranking.candidates[:MOST_BARS]
    if decided and ranking.chosen not in shown:
        shown[-1] = ranking.chosen
    return shown


def score_records(ranking: Ranking) -> Records:
    for each in ranking.candidates:
        split = each.split
        test = split.column.name if isinstance(split, MultiwaySplit) else str(split.branch(0))
        yield {"test": test, "gain": round(each.gain, 9), ranking.heuristic.score_name: round(each.score, 9)}


def candidate_scores(ranking: Ranking, decided: bool, picked: Split | None = None) -> go.Figure:
    """The chosen bar is in the accent colour, and a `picked` one is outlined in it."""
    shown = with_bars(ranking, decided)
    chosen = ranking.chosen if decided else None
    titles = [str(each.split) for each in shown]
    figures = [(ranking.shown(each.score), ranking.remark(each, decided)) for each in shown]
    values = [" ".join(filter(None, figure)) for figure in figures]
    right = widest(values) + 6
    if lines_in(names_beside_bars(titles, right)) > 1:
        # With remarks on a line of their own, the bars get more room.
        values = ["<br>".join(filter(None, figure)) for figure in figures]
        right = widest(chain(*figures)) + 6
    bars = {
        "type": "bar",
        "orientation": "h",
        "x": [candidate.score for candidate in shown],
        "y": list(range(len(shown))),
        "text": values,
        "textposition": "outside",
        "constraintext": "none",
        "cliponaxis": False,
        "hoverinfo": "skip",
        "marker": {
            "color": [ACCENT if candidate is chosen else GREY for candidate in shown],
            "line": {"color": ACCENT, "width": [2 * (candidate.split == picked) for candidate in shown]},
        },
    }
    title = ranking.heuristic.score_name.capitalize()
    if len(shown) < len(ranking.candidates):
        title += f": {len(shown)} of {len(ranking.candidates):,} candidates"
    # Each bar has its figure, and a narrow chart has no room for ticks too.
    highest = max(candidate.score for candidate in shown)
    across = axis(title, range=[0, highest or 1], showgrid=False, showticklabels=False, side="top")
    names = names_beside_bars(titles, right)
    height = 34 + (3 + 18 * lines_in(names + values)) * max(len(shown), 2)
    margin = {"l": 8, "r": right, "t": 30, "b": 4}
    return figure([bars], height, across, named_rows(names), margin=margin, minreducedwidth=SHORTEST_BARS // 2)
