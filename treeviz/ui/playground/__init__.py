"""Playground: how does the tree divide the points?"""

import json
from functools import partial

import numpy as np
import streamlit as st

from treeviz.analysis.regions import Axis, Plane
from treeviz.data.dataset import Rows
from treeviz.data.patterns import PATTERNS, SIDE
from treeviz.data.samples import SAMPLES
from treeviz.experiment import Result
from treeviz.render.graph.network import asset
from treeviz.ui import text
from treeviz.ui.cache import SHARED
from treeviz.ui.graph import Picture, for_reading
from treeviz.ui.live import follow_sliders
from treeviz.ui.playground import controls, saved, words
from treeviz.ui.playground.board import GRAPH, Board, Places
from treeviz.ui.playground.brush import Brush
from treeviz.ui.playground.chart import Outlines, Points
from treeviz.ui.playground.subject import Subject
from treeviz.ui.predict.saved_tree import UnusableTree, opened_tree
from treeviz.ui.predict.typed_row import TypedRow
from treeviz.ui.present import is_presenting
from treeviz.ui.screen import Screen
from treeviz.ui.slider import sliders
from treeviz.ui.state import DEFAULT_PATTERN, DEFAULT_SAMPLE, MOST_PAINTED, State
from treeviz.ui.widgets import choose_set, entry
from treeviz.words import in_reading_order, one_line

MOST_EARLIER = 8


def draw(screen: Screen) -> None:
    st.html(f"<style>{asset('playground.css', 'ui')}</style>")
    if _shows_saved_tree(screen):
        return
    if subject := Subject.of(screen):
        _show(screen, subject)
        return
    text.headline("A plane needs two attributes, and this data has fewer.")
    if st.button(f"Open {PATTERNS[DEFAULT_PATTERN].label}", type="primary"):
        screen.state.show_sample(DEFAULT_PATTERN)
        st.rerun()  # the sidebar too


def _shows_saved_tree(screen: Screen) -> bool:
    """Predict says what is wrong with one that cannot be used."""
    try:
        tree = opened_tree(screen)
    except UnusableTree:
        return False
    if tree and entry(st.toggle, "Show the saved tree that is open on Predict", screen.state.flag("saved", True)):
        saved.show(screen, tree)
        return True
    return False


def _show(screen: Screen, subject: Subject) -> None:
    state, scatter, current = screen.state, screen.state.scatter, subject.current
    result, start = current.result(), words.which_tree(subject)
    brush, is_presented = Brush(state) if scatter else None, is_presenting(state)
    with st.container(key="outcome"):
        text.headline(words.headline(start, result))

    with st.container(key="above-board", horizontal=True, vertical_alignment="center"):
        if brush:
            brush.show_controls()
        else:
            controls.choose_axes(screen.dataset.schema, subject.axes)
        if is_presented:  # the tree needs all of the height, so these move up
            controls.offer_resample(subject.resample)
            with st.popover("More", key="more-controls"), st.container(width=420):
                controls.choose_pruning(state)
                if scatter:
                    controls.shape_pattern(state)
        with st.container(key="shown-rows", width="content"):
            shown = choose_set(current, "map-set", labelled=True, first="train")
    places = Places.side_by_side()
    under = places.under_graph if is_presented else st
    below = last_line = under.container(key="below-board", horizontal=True, vertical_alignment="center")
    with below:
        if scatter and not is_presented:
            controls.shape_pattern(state)
        others, about_slice = _choose_others(screen, subject, result)
        if not is_presented:
            controls.offer_resample(subject.resample)
        if scatter and not is_presented:
            controls.offer_files(screen)
    if not is_presented:
        with (last_line := st.container(key="last-line", horizontal=True)):
            controls.choose_pruning(state)
    if others is None:
        with places.plane:
            text.problem(about_slice)
        return

    board = _board(subject, result, others, shown)
    graph = board.show(places, state, result.pruned, brush)
    figures = json.dumps({"headline": _plain_headline(start, result)})
    follow_sliders(state, result, partial(_frame, start, board, graph.picture), figures, GRAPH)
    with places.plane, st.container(key="by-the-tree", gap="xxsmall"):  # in sight only where the sidebar is folded away
        sliders(current, "near-")
    notes = [about_slice, *words.about_points(board.points), words.about_regions(board.plane, result.pruned)]
    if board.earlier:
        notes.append(words.about_earlier(len(board.earlier)))
    with last_line:
        _show_notes(state, brush, notes)


def _choose_others(screen: Screen, subject: Subject, result: Result) -> tuple[Rows | None, str]:
    """A row with the values of the attributes that are not on show, and a sentence on them."""
    if subject.has_others:
        controls.choose_slice(screen.state)
    if not subject.is_slice:
        return subject.screen.dataset.train.take(np.arange(1)), ""
    with for_reading(screen.state).in_use():
        return controls.fix_others(TypedRow.of(screen, "others", None), result.full, subject.pair)


def _board(subject: Subject, result: Result, others: Rows, shown: str) -> Board:
    scatter, number = subject.screen.state.scatter, subject.resample.value
    dataset = subject.screen.dataset
    if scatter:
        across, up = (Axis(attribute, 0, SIDE) for attribute in (0, 1))
    else:
        across, up = (Axis.around(dataset.schema, dataset.sets.values(), attribute) for attribute in subject.pair)

    def plane_of(each: Result) -> Plane:
        key = "plane", each.grown.key, across, up, others.fingerprints().item()
        return SHARED.get(key, partial(Plane.of, each.full, across, up, others))

    before = (subject.on_sample(each).result() for each in range(number)[-MOST_EARLIER:])
    earlier = [Outlines.of(plane_of(each), each.pruned) for each in before]
    plane = plane_of(result)
    painted = scatter.painted if scatter and not number else 0
    points = Points.of(result.full, plane, result.dataset.sets[shown], painted)
    return Board(plane, points, dataset.classes, shown != "train", earlier)


def _plain_headline(start: str, result: Result) -> str:
    return one_line(in_reading_order(words.headline(start, result)))


def _frame(start: str, board: Board, picture: Picture, result: Result) -> str:
    """All that follows a held slider, in JSON."""
    figures = {"headline": _plain_headline(start, result), "pruning": board.frame(result.pruned)}
    return f'{{"figures":{json.dumps(figures, separators=(",", ":"))},"graph":{picture.of(result.pruned, None)}}}'


def _show_notes(state: State, brush: Brush | None, notes: list[str]) -> None:
    if brush and state.strokes.value:
        notes.append("Each painted point also adds one nearby to the validation rows, and one to the test rows.")
    if brush and "paint" in state.lost:
        notes.append("The painted points are not here: they were too many for a link.")
    elif brush and not state.is_linked("paint"):
        notes.append("The painted points are too many for a link, so only this browser has them.")
    if brush and not brush.room:
        notes.append(f"{MOST_PAINTED:,} points are painted, which is the most.")
    is_stand_in = bool(brush) and not state.chosen_sample and not is_presenting(state)
    if is_stand_in:
        notes.append(f"The other pages still show {SAMPLES[DEFAULT_SAMPLE].label}.")
    with st.container(key="plane-notes", horizontal=True, vertical_alignment="center", gap="xsmall"):
        if any(notes):
            text.aside(" ".join(filter(None, notes)))
        if is_stand_in:
            st.button("Use these there", type="tertiary", on_click=state.show_sample, args=(state.sample,))
