"""Beside the tree at a fork: the question, the candidates' scores, and a closer look at one of them."""

from functools import partial

import streamlit as st

from treeviz.analysis.growth import Choice, Ranking, Step
from treeviz.analysis.thresholds import Thresholds
from treeviz.learn.candidates import Candidate
from treeviz.learn.split import ThresholdSplit
from treeviz.render.arithmetic import arithmetic
from treeviz.render.sentences import where
from treeviz.ui import text
from treeviz.ui.saving import Saved
from treeviz.ui.screen import Screen
from treeviz.ui.state import About
from treeviz.ui.steps.lesson import Lesson, thresholds_at
from treeviz.ui.steps.rows import GroupBy, show_rows
from treeviz.ui.steps.scores import candidate_scores, score_records, with_bars
from treeviz.ui.steps.threshold import drag_threshold, show_threshold
from treeviz.ui.widgets import chart, menu

MOST_BARS_IN_SIGHT = 6


class Fork:
    """One step's fork, with the attribute that the user has picked to look at or to test."""

    def __init__(self, screen: Screen, lesson: Lesson, step: Step, ranking: Ranking, you_choose: bool) -> None:
        self.state = state = screen.state
        self.lesson = lesson
        self.step = step
        self.ranking = ranking
        self.you_choose = you_choose
        # In column order, so that nothing gives their scores away.
        self.names = {each.attribute: each.split.column.name for each in ranking.found}
        first = ranking.chosen.attribute if step.decided else next(iter(self.names))
        here = step.grown.tree.digest, step.node
        self.pick = state.choice("pick", self.names, first, About(here))
        self.request = f"split {here}"
        self.subject = *here, self.pick.value
        self.thresholds = thresholds_at(screen, step.grown, step.node, self.pick.value)
        if self.thresholds:
            start = self._starting_place(self.thresholds)
            self.place = state.number("threshold", self.thresholds.places, start, About((self.subject, you_choose)))

    def _starting_place(self, thresholds: Thresholds) -> int:
        in_force = self.ranking.split
        if not self.step.decided:
            return thresholds.middle
        if isinstance(in_force, ThresholdSplit) and in_force.attribute == self.pick.value:
            return thresholds.place_of(in_force)
        return thresholds.place_of(thresholds.best)

    @property
    def picked(self) -> Candidate:
        if self.thresholds:
            return self.ranking.scored(self.thresholds.split(self.place.value))
        return self.ranking.entry(self.pick.value)

    def split_if_asked(self) -> None:
        """The button's own callback could come before that of a threshold just let go, so it only leaves word."""
        if self.request in self.state.once:
            self.state.once.remove(self.request)
            step, place = self.step, self.place.value if self.thresholds else None
            self.lesson.choose(Choice(step.index, step.node, self.picked.split), place, step.grown.tree)
            st.rerun()

    def ask(self) -> None:
        """A choice that has been made can be changed."""
        decided, revealed = self.step.decided, self.lesson.revealed
        is_in_force = decided and self.picked.split == self.ranking.split
        with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
            menu("Attribute to test", self.pick, self.names, label_visibility="collapsed")
            request = partial(self.state.once.add, self.request)
            st.button("Split on it", key="split", type="primary", disabled=is_in_force, on_click=request)
            if not (decided or revealed.value):
                st.button("Reveal scores", on_click=revealed.set, args=(True,))
        if self.thresholds:
            drag_threshold(self.ranking, self.thresholds, self.place, self.subject)

    def explain(self) -> None:
        """The picture of the picked split comes before its arithmetic: the strip for numbers, or else the table."""
        ranking, decided, picked = self.ranking, self.step.decided, self.picked
        if not (decided or self.lesson.revealed.value):
            self._show_rows(GroupBy(picked, ranking.found, (), self.pick))
            return
        bars = with_bars(ranking, decided)
        with st.container(key="many-bars" if len(bars) > MOST_BARS_IN_SIGHT else "bars"):
            title = f"The candidates {where(self.step.grown.tree, self.step.node)}"
            saved = Saved("candidates", title, partial(score_records, ranking))
            chart(candidate_scores(ranking, decided, picked.split), "scores", saved, hover=False)
        with st.container():  # always there, so that the table keeps its place and can regroup smoothly
            if self.thresholds and not self.you_choose:
                show_threshold(ranking, self.thresholds, self.place.value)
            if self.thresholds:
                self._show_arithmetic(picked)
        self._show_rows(GroupBy(picked, ranking.candidates, bars, self.pick))
        if not self.thresholds:
            self._show_arithmetic(picked)

    def _show_rows(self, group_by: GroupBy) -> None:
        show_rows(self.state, self.step.grown.tree.schema, self.ranking.rows, group_by)

    def _show_arithmetic(self, candidate: Candidate) -> None:
        ranking = self.ranking
        counts = candidate.branch_counts(ranking.rows)
        text.block("board", arithmetic(candidate, counts, ranking.heuristic, ranking.decimals))
