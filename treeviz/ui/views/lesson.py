"""Where one user is in Step by step, and what they have chosen."""

import time
from dataclasses import dataclass, field

from treeviz.analysis.steps import Choice, with_choice


@dataclass
class Lesson:
    index: int = 0
    history: list[tuple[Choice, ...]] = field(default_factory=lambda: [()])
    """The choices in force after each one that was made, for Undo."""
    answered: bool = False
    revealed: bool = False
    played_at: float | None = None
    """When Play last moved on; None while paused."""
    jumps: int = 0
    """How often the step was changed by anything but the slider."""

    @property
    def choices(self) -> dict[int, int]:
        return {choice.node: choice.attribute for choice in self.history[-1]}

    def slide_to(self, index: int) -> None:
        self.index, self.answered, self.revealed, self.played_at = index, False, False, None

    def jump_to(self, index: int) -> None:
        self.slide_to(index)
        self.jumps += 1

    def toggle_play(self) -> None:
        self.played_at = time.monotonic() if self.played_at is None else None

    def reveal(self) -> None:
        self.revealed = True

    def choose(self, node: int, attribute: int) -> None:
        self.history.append(with_choice(self.history[-1], Choice(self.index, node, attribute)))
        self.answered = True
        if self.played_at is not None:
            self.played_at = time.monotonic()

    def undo(self) -> None:
        if len(self.history) > 1:
            self.jump_to(self.history.pop()[-1].index)

    def reset(self) -> None:
        del self.history[1:]
        self.jump_to(0)
