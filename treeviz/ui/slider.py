"""The sliders of the pruning method. `static/slider.js` draws each, with a box for any value between its stops."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import streamlit as st

from treeviz import progress
from treeviz.errors import TreevizError
from treeviz.experiment import Grown, prune
from treeviz.option import Option
from treeviz.pruning import METHODS
from treeviz.settings import OPTIONS, Settings
from treeviz.ui import text
from treeviz.ui.screen import Screen
from treeviz.ui.scripts import script
from treeviz.ui.state import Field
from treeviz.ui.widgets import show_field
from treeviz.words import leaves

MOST_STOPS = 200
_THOUSANDS = re.compile(r"\d{1,3}(,\d{3})+")


def typed(value: Any) -> str:
    """A value as it stands in its box, which is empty while it is unset."""
    if isinstance(value, float):
        return np.format_float_positional(value, trim="-")
    return "" if value is None else str(value)


def value_of(option: Option, entered: str) -> Any:
    """The opposite of `typed`, which also takes 1,500 and 0,05. Raises ValueError unless the value is allowed."""
    entered = str(entered).strip()
    if not entered and option.allows(None):
        return None
    marks_thousands = option.is_whole and _THOUSANDS.fullmatch(entered)
    return option.read(entered.replace(",", "" if marks_thousands else "."))


def stops_of(option: Option) -> Sequence[float]:
    if option.stops:
        return option.stops
    evenly = np.linspace(option.low, option.high, MOST_STOPS + 1).round(0 if option.is_whole else 9)
    return [option.plain(stop) for stop in np.unique(evenly)]


def is_idle(screen: Screen) -> bool:
    """Whether the method cannot run, whatever its settings. While there is no data, that is not known."""
    method = METHODS[screen.settings.pruning]
    with suppress(TreevizError, MemoryError):
        return method.needs_validation and not method.choosable and not screen.dataset.validation.labelled
    return False


def sliders(screen: Screen, place: str = "") -> None:
    """One for each number among the method's options. A second set on a page needs a `place` to tell it apart."""
    for name, option in METHODS[screen.settings.pruning].options.items():
        if not (option.choices or option.is_switch or is_idle(screen)):
            _slider(screen, name, place + name)


def _slider(screen: Screen, name: str, key: str) -> None:
    state, option = screen.state, OPTIONS[name]
    setting = state.setting(name)

    def take(entered: str) -> None:
        try:
            setting.set(value_of(option, entered))
        except ValueError:
            state.passing[f"refused.{key}"] = f"{option.label.partition(':')[0]} must be {option.allowed}."

    stops = sorted({*_useful_stops(screen, name), setting.value} - {None})
    look = {"name": name, "label": option.label, "help": option.help, "stops": [*map(typed, stops)]}
    if option.default is None:
        look |= _while_unset(screen, name)

    def draw(value: str, key: str, on_change: Any) -> str:
        hooks = {"default": {"value": value}, "on_value_change": on_change}
        return script("Slider")(key=key, data=json.dumps(look | {"value": value}).encode(), **hooks)["value"]

    field = Field(key, lambda: typed(setting.value), take)
    show_field(field, draw, read=lambda held: held["value"])
    if refusal := state.passing.pop(f"refused.{key}", None):
        with st.container(key=f"refused-{key}"):
            text.problem(refusal)


def _useful_stops(screen: Screen, name: str) -> Sequence[float]:
    """More leaves than the full tree has would change nothing."""
    stops = stops_of(OPTIONS[name])
    with suppress(TreevizError, MemoryError):
        if name == "leaves" and (most := screen.grown().tree.leaves) < stops[-1]:
            return [*(stop for stop in stops if stop < most), most]
    return stops


def _while_unset(screen: Screen, name: str) -> dict[str, str]:
    """What it means to leave an option unset; and if it is unset, what that gave, and the stop that comes nearest."""
    settings, unset = screen.settings, OPTIONS[name].unset
    with suppress(TreevizError, MemoryError):
        if name in METHODS[settings.pruning].choosable and not screen.dataset.validation.labelled:
            unset = "Left whole"
        if getattr(settings, name) is None:
            grown = screen.grown()
            key = "nearest stop", grown.key, settings.pruning, name, *settings.of_method.values()
            size, stop = screen.cached(
                key, partial(_nearest_stop, grown, settings, name, _useful_stops(screen, name)), "Pruning…"
            )
            return {"unset": unset, "chosen": leaves(size), "nearest": typed(stop)}
    return {"unset": unset}


def _nearest_stop(grown: Grown, settings: Settings, name: str, stops: Sequence[float]) -> tuple[int, float]:
    def size_at(value: Any) -> int:
        return prune(grown, replace(settings, **{name: value})).pruned.leaves

    size, *sizes = progress.each(size_at, [None, *stops])
    return size, stops[np.abs(np.array(sizes) - size).argmin()]
