"""Painting points onto a generated sample."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import streamlit as st

from treeviz.data.patterns import CLASSES, SIDE, STEPS, Stroke
from treeviz.render.colours import class_colour
from treeviz.ui.state import MOST_PAINTED, About, Field, State
from treeviz.ui.widgets import segments

NO_BRUSH = "none"
MOST_CLEARED = 10


@dataclass(frozen=True)
class Brush:
    state: State

    @property
    def chosen(self) -> Field[str]:
        return self.state.choice("brush", CLASSES, NO_BRUSH)

    @property
    def room(self) -> int:
        """How many more points may be painted."""
        return MOST_PAINTED - sum(len(stroke.points) for stroke in self.state.strokes.value)

    @property
    def _cleared(self) -> Field[list[str]]:
        """The paintings that Clear took from this pattern, the latest last. A link has no need of them."""
        about = About(self.state.sample, is_work=True, is_private=True)
        return self.state.field("cleared", list[str](), list, list, about)

    def clear(self) -> None:
        if strokes := self.state.strokes.value:
            self._cleared.set([*self._cleared.value, "-".join(map(str, strokes))][-MOST_CLEARED:])
            self.state.strokes.set(())

    def undo(self) -> None:
        strokes, cleared = self.state.strokes, self._cleared.value
        if strokes.value:
            strokes.set(strokes.value[:-1])
        elif cleared:
            self._cleared.set(cleared[:-1])
            with suppress(ValueError):  # a link can hold anything
                strokes.set(tuple(map(Stroke.read, cleared[-1].split("-"))))

    def show_controls(self) -> None:
        dots = {name: f':color[●]{{foreground="{class_colour(label)}"}} {name}' for label, name in enumerate(CLASSES)}
        segments("Paint", self.chosen, {NO_BRUSH: "Point", **dots, CLASSES[0]: f"Paint {dots[CLASSES[0]]}"})
        # Both are always there, or the first stroke would move the plane.
        is_blank = not self.state.strokes.value
        is_new = is_blank and not self._cleared.value
        st.button("Undo", "undo-paint", icon=":material/undo:", type="tertiary", on_click=self.undo, disabled=is_new)
        st.button("Clear", "clear-paint", type="tertiary", on_click=self.clear, disabled=is_blank)

    def for_script(self) -> dict[str, Any]:
        name = self.chosen.value
        colour = class_colour(CLASSES.index(name)) if name in CLASSES and self.room else None
        return {"name": name, "colour": colour, "steps": SIDE * STEPS, "taken": self._taken}

    @property
    def _taken(self) -> tuple[int, int]:
        """The serial number of the last stroke or press that came, and how many of its points."""
        return self.state.passing.get("stroke", (0, 0))

    def take(self, sent: Any) -> None:
        """The browser sends each press, and each stroke as it grows, again and again until it hears that it came."""
        presses = {"undo": self.undo, "clear": self.clear}
        with suppress(ValueError, TypeError, AttributeError):
            for serial, text in sent:
                if text not in presses:
                    self._add(int(serial), Stroke.read(text))
                elif int(serial) > self._taken[0]:
                    self.state.passing["stroke"] = int(serial), 0
                    presses[text]()

    def _add(self, serial: int, stroke: Stroke) -> None:
        last, count = self._taken
        if (serial, len(stroke.points)) <= (last, count):
            return
        self.state.passing["stroke"] = serial, len(stroke.points)
        strokes, start = self.state.strokes, count if serial == last else 0
        earlier, points = strokes.value, stroke.points[: start + self.room]
        if start and earlier[-1:] == (Stroke(stroke.label, stroke.points[:start]),):
            strokes.set((*earlier[:-1], Stroke(stroke.label, points)))
        elif points[start:]:
            strokes.set((*earlier, Stroke(stroke.label, points[start:])))
