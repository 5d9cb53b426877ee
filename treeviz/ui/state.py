"""One user's choices. They outlive every widget, and are mirrored in the URL."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

import streamlit as st

from treeviz.data.dataset import SETS
from treeviz.data.reading import COLUMN_CHOICES, Form, Reading
from treeviz.data.samples import SAMPLES
from treeviz.data.source import Source
from treeviz.settings import OPTIONS, Settings, spelling

T = TypeVar("T")

DEFAULT_SAMPLE = next(iter(SAMPLES))
UPLOADS = "uploads"


@dataclass
class State:
    settings: Settings = field(default_factory=Settings)
    sample: str = DEFAULT_SAMPLE
    uses_uploads: bool = False
    uploads: dict[str, Source] = field(default_factory=dict)
    readings: dict[str, Reading] = field(default_factory=dict)
    """What the user overruled about the columns, for each sample and for UPLOADS."""
    forms: dict[str, Form] = field(default_factory=dict)
    """What the user overruled about a file, by its digest."""

    @property
    def data(self) -> str:
        return UPLOADS if self.uses_uploads else self.sample

    @property
    def sources(self) -> tuple[Source | None, ...]:
        return tuple(map(self.uploads.get, SETS)) if self.uses_uploads else SAMPLES[self.sample].sources

    @property
    def reading(self) -> Reading:
        train, validation, test = (
            self.forms.get(source.digest, Form()) if source else Form() for source in self.sources
        )
        return replace(self.readings.get(self.data, Reading()), forms=(train, validation, test))

    def change(self, **settings: Any) -> None:
        self.settings = replace(self.settings, **settings)

    def show_sample(self, sample: str) -> None:
        self.sample, self.uses_uploads = sample, False


def current() -> State:
    if "state" not in st.session_state:
        st.session_state.state = _from_link()
    return st.session_state.state


def _from_link() -> State:
    """Whatever makes no sense in the URL falls back to its default."""
    link, state = st.query_params, State()
    for name, option in OPTIONS.items():
        text = link.get(spelling(name), "")
        value = int(text) if text.isascii() and text.isdigit() and len(text) < 12 else text
        if option.allows(value):
            state.change(**{name: value})
    state.uses_uploads = link.get("data") == UPLOADS
    if link.get("sample") in SAMPLES:
        state.sample = link["sample"]
    state.readings[state.sample] = Reading(link.get("target"), *(tuple(link.get_all(name)) for name in COLUMN_CHOICES))  # type: ignore[arg-type]
    return state


def write_link(state: State) -> None:
    """Put all that differs from the defaults in the URL. Nothing about an uploaded file goes there."""
    reading = Reading() if state.uses_uploads else state.reading
    changed = state.settings.changed
    ours = {spelling(name): [str(changed[name])] if name in changed else [] for name in OPTIONS}
    ours["sample"] = [] if state.data in (UPLOADS, DEFAULT_SAMPLE) else [state.sample]
    ours["data"] = [UPLOADS] if state.uses_uploads else []
    ours["target"] = [] if reading.target is None else [reading.target]
    ours |= {name: list(getattr(reading, name)) for name in COLUMN_CHOICES}
    present = {name: st.query_params.get_all(name) for name in st.query_params}
    if (wanted := {name: values for name, values in (present | ours).items() if values}) != present:
        st.query_params.from_dict(wanted)


def remember(key: str) -> Callable[[Any], None]:
    return lambda value: st.session_state.update({key: value})


def kept_while(name: str, about: object, start: Callable[[], T]) -> T:
    """A view's own choices, which start afresh when what they are about changes."""
    if st.session_state.get(f"{name}.about") != about:
        st.session_state.update({f"{name}.about": about, f"{name}.kept": start()})
    return st.session_state[f"{name}.kept"]
