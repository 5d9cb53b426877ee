"""Where one user is in Step by step and what they have chosen, with the controls for both."""

import time
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import streamlit as st

from treeviz.analysis.growth import Choice, Ranking, with_choice
from treeviz.analysis.thresholds import Thresholds
from treeviz.experiment import Grown
from treeviz.learn.id3 import NODE_LIMIT
from treeviz.learn.tree import Tree
from treeviz.render.sentences import telling_set
from treeviz.ui import text
from treeviz.ui.screen import Screen
from treeviz.ui.state import About, State, whole_number
from treeviz.ui.stepper import step_buttons
from treeviz.ui.widgets import entry
from treeviz.words import SET_NAMES, counted, leaves, percent

MOST_UNDOS = 50
PAUSE_SECONDS = 1.6


class Pick(NamedTuple):
    """A choice as the URL has it: `3.2`, or `3.2-14` with the attribute's 14th threshold."""

    step: int
    attribute: int
    place: int | None = None
    """Without one, the threshold is the best. The threshold itself would give a user's cells away."""

    def __str__(self) -> str:
        return f"{self.step}.{self.attribute}" + (f"-{self.place}" if self.place else "")


Picks = tuple[Pick, ...]


class Lesson:
    """The fields of the state that belong to one greedy tree. They wait while another tree is shown."""

    def __init__(self, state: State, greedy: Tree) -> None:
        self._state = state
        about = About(greedy.digest, is_work=True)
        self.step = state.number("step", range(1, NODE_LIMIT + 1), 1, about)
        self.revealed = state.flag("scores", about=About((about, self.step.value)))
        self._picks = state.field("chosen", _read(""), lambda words: _read(words[-1]), _write, about)
        self._earlier = state.field("undo", list[str](), list, list, About(about, is_work=True, is_private=True))
        """The picks that were in force before each one."""
        self._choices: tuple[Choice, ...] = ()

    def grow(self, screen: Screen) -> Grown:
        """The tree that the choices give, made one after another. Any that an edited link got wrong are dropped."""
        grown = screen.grown()
        sound: Picks = ()
        for _, pick in sorted({pick.step: pick for pick in self._picks.value}.items()):
            if not (choice := _choice_of(screen, grown, pick)):
                break
            sound += (pick,)
            self._choices += (choice,)
            grown = screen.grown(choices={choice.node: choice.split for choice in self._choices})
        if sound != self._picks.value:
            self._picks.set(sound)
        if self.step.value > grown.tree.size:
            self.step.set(grown.tree.size)
        return grown

    @property
    def played_at(self) -> float | None:
        """When Play last moved on; None while paused."""
        return self._state.passing.get("played at")

    def play(self, on: bool) -> None:
        self._state.passing["played at"] = time.monotonic() if on else None

    def go_to(self, step: int) -> None:
        self.step.set(step)
        self.play(False)

    def choose(self, choice: Choice, place: int | None, tree: Tree) -> None:
        """`place` is that of its threshold, and `tree` is the one that the choices so far have given."""
        before = self._picks.value
        picks = {pick.step: pick for pick in (*before, Pick(choice.index + 1, choice.split.attribute, place))}
        after = tuple(picks[each.index + 1] for each in with_choice(self._choices, choice, tree))
        if after != before:
            self._earlier.set([*self._earlier.value, *_write(before)][-MOST_UNDOS:])
            self._picks.set(after)
        self.play(self.played_at is not None)

    def undo(self) -> None:
        """Someone who came by a link has no earlier picks, and loses the last step's."""
        undone, earlier = self._picks.value, self._earlier.value
        restored = _read(earlier[-1]) if earlier else undone[:-1]
        self._earlier.set(earlier[:-1])
        self._picks.set(restored)
        self.go_to(min((pick.step for pick in set(undone) - set(restored)), default=1))

    def reset(self) -> None:
        self._earlier.set([])
        self._picks.set(())
        self.go_to(1)


def ranking_at(screen: Screen, grown: Grown, fork: int) -> Ranking:
    return screen.cached(("ranking", grown.key, fork), partial(Ranking.at, grown, fork), "Scoring…")


def thresholds_at(screen: Screen, grown: Grown, fork: int, attribute: int) -> Thresholds | None:
    find = partial(Thresholds.of, ranking_at(screen, grown, fork), attribute)
    return screen.cached(("thresholds", grown.key, fork, attribute), find, "Scoring…")


def _choice_of(screen: Screen, grown: Grown, pick: Pick) -> Choice | None:
    tree = grown.tree
    if not (1 <= pick.step <= tree.size and tree.is_fork[node := int(tree.order[pick.step - 1])]):
        return None
    splits = {each.attribute: each.split for each in ranking_at(screen, grown, node).found}
    if pick.attribute not in splits:
        return None
    if pick.place is None:
        return Choice(pick.step - 1, node, splits[pick.attribute])
    thresholds = thresholds_at(screen, grown, node, pick.attribute)
    if not (thresholds and pick.place in thresholds.places):
        return None
    return Choice(pick.step - 1, node, thresholds.split(pick.place))


def _read(word: str) -> Picks:
    parts = word.split(".") if word else []
    pairs = zip(parts[::2], parts[1::2], strict=True)
    return tuple(Pick(whole_number(step), *map(whole_number, test.split("-", 1))) for step, test in pairs)


def _write(picks: Picks) -> list[str]:
    return [".".join(map(str, picks))]


def show_controls(state: State, lesson: Lesson, steps: int) -> None:
    step = replace(lesson.step, set=lesson.go_to)
    first = step.value == 1
    last = step.value == steps
    playing = lesson.played_at is not None
    play, icon = ("Pause", ":material/pause:") if playing else ("Play", ":material/play_arrow:")
    st.button("Start", key="start", icon=":material/first_page:", disabled=first, on_click=step.set, args=(1,))
    step_buttons(state, step, range(1, steps + 1))
    st.button(play, key="play", icon=icon, disabled=last, on_click=lesson.play, args=(not playing,))
    st.button("Finish", key="finish", icon=":material/last_page:", disabled=last, on_click=step.set, args=(steps,))
    if steps > 1:
        entry(st.slider, "Step", step, min_value=1, max_value=steps, label_visibility="collapsed")


def keep_playing(lesson: Lesson, steps: int) -> None:
    """A timer in the browser asks for the next step, so the server never sleeps."""

    @st.fragment(run_every=PAUSE_SECONDS)
    def tick() -> None:
        if lesson.played_at is not None and time.monotonic() - lesson.played_at > 0.8 * PAUSE_SECONDS:
            lesson.step.set(min(lesson.step.value + 1, steps))
            lesson.play(lesson.step.value < steps)
            st.rerun()

    if lesson.played_at is not None:
        tick()


def show_standing(lesson: Lesson, ours: Grown, greedy: Grown) -> None:
    """The class's tree against the greedy one, with a way back."""
    if ours.choices:
        text.notice(against_greedy(ours, greedy))
        with st.container(horizontal=True):
            st.button("Undo choice", icon=":material/undo:", on_click=lesson.undo)
            st.button("Reset", icon=":material/restart_alt:", on_click=lesson.reset)


def against_greedy(ours: Grown, greedy: Grown) -> str:
    name = telling_set(ours.accuracy(ours.tree))
    yours, theirs = (
        f"{leaves(each.tree.leaves)}, depth {each.tree.depth:,} and {percent(each.accuracy(each.tree)[name])}"
        for each in (ours, greedy)
    )
    return (
        f"Grown on from your {counted(len(ours.choices), 'choice')}: {yours} on {SET_NAMES[name].lower()}. "
        f"The greedy tree: {theirs}."
    )
