"""Where one user is in Step by step and what they have chosen, with the controls for both."""

import time
from collections.abc import Iterable
from dataclasses import replace
from functools import partial

import streamlit as st

from treeviz.analysis.growth import Choice, Ranking, Step, with_choice
from treeviz.experiment import Grown
from treeviz.learn.id3 import NODE_LIMIT
from treeviz.learn.tree import Tree
from treeviz.render.sentences import telling_set
from treeviz.ui import text
from treeviz.ui.screen import Screen
from treeviz.ui.state import About, State, dotted, whole_numbers
from treeviz.ui.widgets import entry, menu
from treeviz.words import SET_NAMES, counted, leaves, percent

Picks = tuple[tuple[int, int], ...]
"""Each choice as the URL has it: a step and an attribute."""
MOST_UNDOS = 50

PAUSE_SECONDS = 1.6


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
        for step, attribute in sorted(dict(self._picks.value).items()):
            if not (1 <= step <= grown.tree.size and grown.tree.is_fork[node := int(grown.tree.order[step - 1])]):
                break
            splits = {each.attribute: each.split for each in ranking_at(screen, grown, node).candidates}
            if attribute not in splits:
                break
            self._choices += (Choice(step - 1, node, splits[attribute]),)
            grown = screen.grown(choices={choice.node: choice.split for choice in self._choices})
        if _picks_of(self._choices) != self._picks.value:
            self._picks.set(_picks_of(self._choices))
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

    def choose(self, choice: Choice, tree: Tree) -> None:
        """`tree` is the one that the choices so far have given."""
        before = self._picks.value
        after = _picks_of(with_choice(self._choices, choice, tree))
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
        self.go_to(min((step for step, _ in set(undone) - set(restored)), default=1))

    def reset(self) -> None:
        self._earlier.set([])
        self._picks.set(())
        self.go_to(1)


def ranking_at(screen: Screen, grown: Grown, fork: int) -> Ranking:
    return screen.cached(("ranking", grown.key, fork), partial(Ranking.at, grown, fork), "Scoring…")


def _picks_of(choices: Iterable[Choice]) -> Picks:
    return tuple((choice.index + 1, choice.split.attribute) for choice in choices)


def _read(word: str) -> Picks:
    numbers = whole_numbers(word) if word else []
    return tuple(zip(numbers[::2], numbers[1::2], strict=True))


def _write(picks: Picks) -> list[str]:
    return [dotted(number for pick in picks for number in pick)]


def show_controls(lesson: Lesson, steps: int) -> None:
    def move(by: int) -> None:
        lesson.go_to(min(max(lesson.step.value + by, 1), steps))

    first = lesson.step.value == 1
    last = lesson.step.value == steps
    playing = lesson.played_at is not None
    play, icon = ("Pause", ":material/pause:") if playing else ("Play", ":material/play_arrow:")
    st.button("Start", icon=":material/first_page:", disabled=first, on_click=move, args=(-steps,))
    st.button("Back", icon=":material/chevron_left:", disabled=first, on_click=move, args=(-1,))
    st.button("Next", icon=":material/chevron_right:", type="primary", disabled=last, on_click=move, args=(1,))
    st.button(play, key="play", icon=icon, disabled=last, width=92, on_click=lesson.play, args=(not playing,))
    st.button("Finish", icon=":material/last_page:", disabled=last, on_click=move, args=(steps,))
    if steps > 1:
        field = replace(lesson.step, set=lesson.go_to)
        entry(st.slider, "Step", field, min_value=1, max_value=steps, label_visibility="collapsed")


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


def ask(state: State, lesson: Lesson, step: Step, ranking: Ranking) -> None:
    """Offer the candidates in column order, so that nothing gives their scores away. A choice made can be changed."""
    names = dict(sorted((each.attribute, each.split.column.name) for each in ranking.candidates))
    tree = step.grown.tree
    in_force = tree.attribute(step.node) if step.decided else None
    first = next(iter(names)) if in_force is None else in_force
    pick = state.choice("pick", names, first, About((tree.digest, step.node)))
    index, node = step.index, step.node
    splits = {each.attribute: each.split for each in ranking.candidates}

    def split() -> None:
        lesson.choose(Choice(index, node, splits[pick.value]), tree)

    with st.container(horizontal=True, vertical_alignment="bottom"):
        picked = menu("Attribute to test", pick, names)
        st.button("Split on it", key="split", type="primary", on_click=split, disabled=picked == in_force)
        if not step.decided:
            st.button("Reveal scores", on_click=lesson.revealed.set, args=(True,), disabled=lesson.revealed.value)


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
