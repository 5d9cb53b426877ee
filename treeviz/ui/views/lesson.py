"""Where one user is in Step by step, and what they have chosen."""

import time
from dataclasses import astuple

from treeviz.analysis.steps import Choice, with_choice
from treeviz.learn.grow import NODE_LIMIT
from treeviz.learn.tree import Tree
from treeviz.ui.cache import digest
from treeviz.ui.state import About, State, dotted, whole_numbers

Choices = tuple[Choice, ...]
MOST_UNDOS = 50


class Lesson:
    """The fields of the state that belong to one greedy tree. They wait while another tree is shown."""

    def __init__(self, state: State, greedy: Tree) -> None:
        self._state, self._attributes = state, len(greedy.schema.attributes)
        about = About(digest(greedy), is_work=True)
        nothing: Choices = ()
        self.step = state.number("step", range(1, NODE_LIMIT + 1), 1, about)
        self.choices = state.field("chosen", nothing, lambda words: self._read(words[-1]), _write, about)
        self._earlier = state.field("undo", list[str](), list, list, About(about, is_work=True, is_private=True))
        """The choices that were in force before each one, as in the URL."""
        self.revealed = state.flag("scores", about=About((about, self.step.value)))

    def _read(self, word: str) -> Choices:
        numbers = whole_numbers(word) if word else []
        choices = tuple(Choice(*three) for three in zip(numbers[::3], numbers[1::3], numbers[2::3], strict=True))
        return tuple(each for each in choices if each.node < NODE_LIMIT and each.attribute < self._attributes)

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
        before = self.choices.value
        if (after := with_choice(before, choice, tree)) != before:
            self._earlier.set([*self._earlier.value, *_write(before)][-MOST_UNDOS:])
            self.choices.set(after)
        self.play(self.played_at is not None)

    def undo(self) -> None:
        """Someone who came by a link has no earlier choices, and loses the last step's."""
        undone, earlier = self.choices.value, self._earlier.value
        restored = self._read(earlier[-1]) if earlier else undone[:-1]
        self._earlier.set(earlier[:-1])
        self.choices.set(restored)
        self.go_to(1 + min((choice.index for choice in set(undone) - set(restored)), default=0))

    def reset(self) -> None:
        self._earlier.set([])
        self.choices.set(())
        self.go_to(1)


def _write(choices: Choices) -> list[str]:
    return [dotted(number for choice in choices for number in astuple(choice))]
