"""Painting points onto a generated sample."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import streamlit as st

from treeviz.data.patterns import CLASSES, SIDE, STEPS, Stroke
from treeviz.render.colours import class_colour
from treeviz.ui.state import MOST_PAINTED, Field, State
from treeviz.ui.widgets import segments

NO_BRUSH = "none"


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

    def show_controls(self) -> None:
        strokes = self.state.strokes
        dots = {name: f':color[●]{{foreground="{class_colour(label)}"}} {name}' for label, name in enumerate(CLASSES)}
        segments("Paint", self.chosen, {NO_BRUSH: "Point", **dots, CLASSES[0]: f"Paint {dots[CLASSES[0]]}"})
        if strokes.value:
            look: dict[str, Any] = {"type": "tertiary"}
            st.button("Undo", icon=":material/undo:", on_click=lambda: strokes.set(strokes.value[:-1]), **look)
            st.button("Clear", on_click=strokes.set, args=((),), **look)

    def for_script(self) -> dict[str, Any]:
        name = self.chosen.value
        colour = class_colour(CLASSES.index(name)) if name in CLASSES and self.room else None
        return {"name": name, "colour": colour, "steps": SIDE * STEPS, "taken": self._taken}

    @property
    def _taken(self) -> tuple[int, int]:
        """The serial number of the last stroke that came, and how many of its points."""
        return self.state.passing.get("stroke", (0, 0))

    def take(self, sent: Any) -> None:
        """The browser sends each stroke as it grows, and again until it hears that all of it came."""
        with suppress(ValueError, TypeError, AttributeError):
            for serial, text in sent:
                self._add(int(serial), Stroke.read(text))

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
