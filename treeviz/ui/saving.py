"""Saving a chart. `static/saving.js` gives each its menu, and turns a figure into a picture."""

import json
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

import plotly.graph_objects as go
import streamlit as st
from plotly.io.json import to_json_plotly

from treeviz.render.spreadsheet import records_csv
from treeviz.ui.files import deliver, deliver_picture
from treeviz.ui.state import State
from treeviz.words import in_reading_order, one_line

Records = Iterable[Mapping[str, object]]


@dataclass(frozen=True)
class Saved:
    """What a chart's files hold. None of it is worked out until one is asked for."""

    name: str
    """Of the file, without its extension."""
    title: str
    """Plain text, to stand above the picture."""
    numbers: Callable[[], Records]
    figure: Callable[[], go.Figure] | None = None
    """For a chart that leans on its page, such as for its legend: one that stands alone."""
    seeds: str = ""
    """If it is not of the sidebar's seed."""


def ask_for_file(state: State, wish: object) -> None:
    """The browser names a chart by its key, and a kind of file, as in `accuracy.png`."""
    state.once.add(f"chart {wish}")


def save_if_asked(key: str, figure: go.Figure, saved: Saved) -> None:
    state: State = st.session_state["state"]
    in_page = re.sub("[^A-Za-z0-9_-]", "-", key)  # as Streamlit spells it in a class
    for kind in ("png", "svg", "csv"):
        if (wish := f"chart {in_page}.{kind}") not in state.once:
            continue
        seed, file_name = saved.seeds or state.settings.seed, f"{saved.name}.{kind}"
        if kind == "csv":
            records = [{**record, "seed": record.get("seed", seed)} for record in saved.numbers()]
            deliver(records_csv(records).encode("utf-8-sig"), file_name, "text/csv")
        else:
            whole = json.loads(to_json_plotly((saved.figure() if saved.figure else figure).to_dict()))
            lines = [one_line(in_reading_order(saved.title)), f"Seed{'s' * bool(saved.seeds)} {seed}"]
            deliver_picture(file_name, figure=whole, chart=in_page, lines=lines)
        state.once.discard(wish)
