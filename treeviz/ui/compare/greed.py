"""How much does greed cost? Each heuristic beside the optimal tree, depth by depth."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import cycle

import plotly.graph_objects as go
import streamlit as st

from treeviz.analysis.greed import USUAL_GREED, ByDepth, deepest_quick
from treeviz.analysis.leaderboard import greedy_base, search_base
from treeviz.learn.impurity import HEURISTICS, OPTIMAL, distinct_name
from treeviz.render.charts import Spec, axis, figure, free_accuracy_axis, line, set_title, with_legend
from treeviz.render.colours import GREY, heuristic_colour
from treeviz.render.markup import macros
from treeviz.render.sentences import SOME_THRESHOLDS, telling_set, with_twins
from treeviz.ui import text
from treeviz.ui.compare.pair import choose_depth, depth_field, set_side_by_side
from treeviz.ui.offers import offer_sample
from treeviz.ui.saving import Records, Saved
from treeviz.ui.screen import Screen, shared_tree
from treeviz.ui.state import DEFAULT_SAMPLE
from treeviz.ui.widgets import chart
from treeviz.words import SET_NAMES, in_percent, leaves, percent

HEIGHT = 380
SYMBOLS = {"circle": "●", "square": "■", "diamond": "◆", "triangle-up": "▲", "triangle-down": "▼"}


def show(screen: Screen, open_side_by_side: Callable[[], None]) -> None:
    dataset, settings = screen.dataset, screen.settings
    greedy = distinct_name(settings.heuristic) if HEURISTICS[settings.heuristic].is_greedy else USUAL_GREED
    base = search_base(settings)
    quick = screen.cached(("quick", dataset.key, base), partial(deepest_quick, dataset, base), "Counting the work…")
    if not quick:
        _say_why_not(screen)
        return

    def up_to(depth: int) -> ByDepth:
        search = partial(ByDepth.up_to, depth, base, partial(shared_tree, dataset))
        return screen.cached(("by depth", dataset.key, base, depth), search, "Searching for the optimal trees…")

    def compare_trees() -> None:
        set_side_by_side(screen, greedy, OPTIMAL, field.value)
        open_side_by_side()

    field = depth_field(screen, up_to(quick).most_telling(greedy))
    top = st.container()
    with st.container(horizontal=True, vertical_alignment="center"):  # before a slow search, so that it can be undone
        choose_depth(screen, field, quick)
        st.button("See where they part", icon=":material/call_split:", on_click=compare_trees)
    curves = up_to(max(quick, field.value))
    with top:
        text.headline(greed_outcome(curves, greedy, field.value))
    # One legend serves both charts.
    entries = [(sign, heuristic_colour(name), with_twins(name)) for name, (_, sign) in _markers(curves).items()]
    text.block("text", str(macros("dashboard.html").legend(entries)))
    sets = dict.fromkeys(["train", telling_set(curves.points[OPTIMAL][1].accuracy)])
    for name, column in zip(sets, st.columns(len(sets), gap="medium"), strict=True):
        with column:
            rows = dataset.sets[name].labelled
            figure = accuracy_by_depth(curves, name, rows, greedy, field.value)
            saved = Saved(
                f"greed-{name}",
                "Greedy trees and the optimal one",
                partial(depth_records, curves, name),
                partial(with_legend, figure),
            )
            chart(figure, f"greed.{name}", saved, on_pick=lambda point: field.set(int(point["x"])))
    text.say(overfitting(curves))
    asides = ["No tree here is pruned."]
    asides += ["Balanced is left off, since the search counts every row alike."] * settings.balanced
    asides += [SOME_THRESHOLDS] * curves.skips_thresholds
    text.aside(" ".join(asides))


def _say_why_not(screen: Screen) -> None:
    if screen.grown(replace(greedy_base(screen.settings), max_depth=1)).tree.size > 1:
        text.headline("This table is too large for a quick search, even of one level.")
    else:
        text.headline("The tree is a single leaf, so greed has no choice to make.")
    offer_sample(screen, "Open a sample", DEFAULT_SAMPLE)


def greed_outcome(curves: ByDepth, heuristic: str, depth: int) -> str:
    best, greedy = curves.points[OPTIMAL][depth], curves.points[heuristic][depth]
    label = HEURISTICS[heuristic].label.lower()
    ours, theirs = (percent(each.accuracy["train"]) for each in (best, greedy))
    if best.accuracy["train"] > greedy.accuracy["train"]:
        outcome = f"At depth {depth}, the optimal tree gets {ours} of the training rows right, and {label} {theirs}."
    elif best.leaves < greedy.leaves:
        sizes = f"{leaves(greedy.leaves)} where {best.leaves:,} would do"
        outcome = f"At depth {depth}, {label} matches the optimal {ours} on training, but with {sizes}."
    else:
        outcome = f"At depth {depth}, greed costs nothing: {label} matches the optimal {ours} on training."
    if (name := telling_set(best.accuracy)) == "train":
        return outcome
    ours, theirs = (percent(each.accuracy[name]) for each in (best, greedy))
    scores = f"both get {ours}" if ours == theirs else f"the optimal tree gets {ours}, against {theirs}"
    return f"{outcome} On {SET_NAMES[name].lower()}, {scores}."


def overfitting(curves: ByDepth) -> str:
    meaning = "Optimal means the fewest errors on the training rows, and promises nothing about new ones."
    name = telling_set(curves.points[OPTIMAL][1].accuracy)
    if name == "train":
        return f"{meaning} This data has none to test it on."
    unseen, training = curves.accuracy(OPTIMAL, name), curves.accuracy(OPTIMAL, "train")
    peak, last = max(unseen, key=unseen.__getitem__), curves.depths[-1]
    score = f"{SET_NAMES[name].lower()} accuracy"
    if unseen[last] == unseen[peak]:
        return f"{meaning} So far its {score} is as high at depth {last} as at any other."
    fall = f"by depth {last}, its {score} falls from {percent(unseen[peak])} to {percent(unseen[last])}"
    if training[last] == training[peak]:
        return f"{meaning} Past depth {peak} it gains nothing on training, and {fall}."
    rise = f"training accuracy rises from {percent(training[peak])} to {percent(training[last])}"
    return f"{meaning} Past depth {peak} it overfits: {fall}, while {rise}."


def depth_records(curves: ByDepth, name: str) -> Records:
    for heuristic, points in curves.points.items():
        for depth, point in points.items():
            yield {
                "heuristic": heuristic,
                "depth": depth,
                "leaves": point.leaves,
                name: in_percent(point.accuracy[name]),
            }


def _markers(curves: ByDepth) -> dict[str, tuple[str, str]]:
    """Each heuristic's symbol, as plotly names it and as text."""
    return dict(zip(curves.points, cycle(SYMBOLS.items()), strict=False)) | {OPTIMAL: ("star", "★")}


def accuracy_by_depth(curves: ByDepth, name: str, rows: int, greedy: str, depth: int) -> go.Figure:
    traces: list[Spec] = []
    for place, (heuristic, points) in enumerate(curves.points.items()):
        is_best, colour = heuristic == OPTIMAL, heuristic_colour(heuristic)
        is_named = is_best or heuristic == greedy
        # Hollow, and each larger than the last, so that equal trees all show.
        marker = {"color": colour, "size": 8 + 4 * place, "symbol": f"{_markers(curves)[heuristic][0]}-open"}
        if is_named:
            marker |= {"size": 12, "symbol": _markers(curves)[heuristic][0]}
        traces.append(
            line(
                curves.depths,
                [point.accuracy[name] for point in points.values()],
                {"color": colour, "width": 4 if is_named else 1.5},
                mode="lines+markers",
                marker=marker,
                zorder=int(is_named),
                unselected={"marker": {"opacity": 1}},
                name=with_twins(heuristic),
                text=[leaves(point.leaves) for point in points.values()],
                hovertemplate="Depth %{x}: %{y:.2%}, with %{text}",
            )
        )
    up = free_accuracy_axis() | {"title": axis(set_title(name, rows))["title"]}
    across = axis("Maximum depth", tickvals=curves.depths, range=[0.7, curves.depths[-1] + 0.3], showgrid=False)
    band = {"type": "rect", "x0": depth - 0.2, "x1": depth + 0.2, "yref": "paper", "y0": 0, "y1": 1}
    band |= {"fillcolor": GREY, "opacity": 0.16, "line": {"width": 0}, "layer": "below"}
    return figure(traces, HEIGHT, across, up, shapes=[band], showlegend=False, margin={"l": 8, "r": 12, "t": 8, "b": 8})
