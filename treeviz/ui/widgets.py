"""Widgets that only show a field of the state and hand changes to it, and the charts and tables beside them."""

from collections.abc import Callable, Iterable, Mapping, Sequence, Sized
from functools import partial
from typing import Any, TypeVar

import plotly.graph_objects as go
import pyarrow as pa
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from treeviz.render.charts import CONFIG
from treeviz.ui.patches import ReadyChart
from treeviz.ui.saving import Saved, save_if_asked
from treeviz.ui.screen import Screen
from treeviz.ui.state import Field
from treeviz.words import SET_NAMES

T = TypeVar("T")

HEADER_HEIGHT, ROW_HEIGHT = 38, 28

PREVIEW_ROWS = 200
TableRow = dict[str, object]


def show_field(
    field: Field[T], draw: Callable[..., Any], offered: object = None, read: Callable[[Any], T] = lambda held: held
) -> T:
    """Draw a widget that starts at the field's value, and return that value.

    A widget is never told to change, since the browser can miss that or answer with the old value. When the value or
    what is `offered` changes by any other hand, a new widget takes its place. `read` finds the value in what
    Streamlit holds for the widget.
    """
    widgets = st.session_state.setdefault("widgets", {})
    value = field.value
    serial, showing = widgets.get(field.name, (0, (value, offered)))
    is_outdated = showing != (value, offered)
    serial += is_outdated
    widgets[field.name] = serial, (value, offered)
    key = f"{field.name}--{serial}"

    def take(answer: T) -> None:
        widgets[field.name] = serial, (answer, offered)
        field.set(answer)

    def changed() -> None:
        # A browser that lags still reports widgets that are gone, and Streamlit takes each for a change.
        latest, (held, _) = widgets[field.name]
        if latest == serial and key in st.session_state and read(st.session_state[key]) != held:
            take(read(st.session_state[key]))

    answer = draw(value, key=key, on_change=changed)
    if answer != value and not is_outdated:  # no callback told of it, as after a lost connection
        take(answer)
        st.rerun()
    return value


def entry(widget: Callable[..., Any], label: str, field: Field[T], **options: Any) -> T:
    """Any widget that takes a `value`: a toggle, a slider, or a box for a number or text."""
    limits = [options.get(name) for name in ("min_value", "max_value", "options")]
    return show_field(field, lambda value, **hooks: widget(label, value=value, **hooks, **options), limits)


def optional_number(label: str, field: Field[int | None], **options: Any) -> None:
    """Only a box that starts empty can be emptied, so this one is filled afresh on each run."""

    def draw(value: int | None, key: str, **hooks: Any) -> int | None:
        st.session_state[key] = value
        return st.number_input(label, value=None, key=key, **hooks, **options)

    show_field(field, draw)


def menu(label: str, field: Field[T], names: Mapping[Any, str], **options: Any) -> T:
    """A drop-down list of the keys of `names`. A long one can be searched."""
    options.setdefault("filter_mode", "fuzzy" if len(names) > 12 else None)

    def draw(value: T, **hooks: Any) -> Any:
        index = list(names).index(value) if value in names else None
        return st.selectbox(label, list(names), index, lambda key: names.get(key, key), **hooks, **options)

    return show_field(field, draw, dict(names))


def several(widget: Callable[..., Any], label: str, field: Field[list[T]], among: Sequence[T], **options: Any) -> None:
    """Any widget that picks some of a list."""
    show_field(field, lambda value, **hooks: widget(label, among, default=value, **hooks, **options), list(among))


def segments(label: str, field: Field[T], names: Mapping[T, str], **options: Any) -> T:
    """A row of buttons, of which one is always pressed. It is left out if there is no choice."""
    if len(names) < 2:
        return field.value
    look = {"format_func": names.get, "required": True, "label_visibility": "collapsed"}
    draw = partial(st.segmented_control, label, list(names), **look, **options)
    return show_field(field, lambda value, **hooks: draw(default=value, **hooks), list(names))


def lazy_menu(label: str, key: str, height: int, **look: Any) -> DeltaGenerator | None:
    """A popover that is filled only while it is open, and otherwise None.

    It opens before it is filled, on the side where it then fits. So until then it holds a blank of about its height.
    """
    menu = st.popover(label, key=key, on_change="rerun", **look)
    if not menu.open:
        menu.container(height=height, width=250, border=False)
    return menu if menu.open else None


def switch(screen: Screen, label: str, name: str, names: Mapping[str, str], **options: Any) -> str:
    """Segments for a parameter of the URL. The first is its default."""
    return segments(label, screen.state.choice(name, names, next(iter(names))), names, **options)


def choose_set(screen: Screen, name: str, labelled: bool, first: str = "test") -> str:
    """One of the sets that has rows, or labelled rows."""
    sets = [each for each, rows in screen.dataset.sets.items() if (rows.labelled if labelled else len(rows))]
    field = screen.state.choice(name, sets, first if first in sets else sets[-1])
    return segments("Rows", field, {each: SET_NAMES[each] for each in sets})


def choose_view(screen: Screen, views: Iterable[str]) -> str:
    """Tabs of which only the open one is computed."""
    names = {name: name for name in views}
    return segments("Question", screen.state.view(list(names)), names)


def chart(
    figure: go.Figure,
    key: str,
    saved: Saved,
    on_pick: Callable[[Mapping[str, Any]], object] | None = None,
    hover: bool = True,
) -> None:
    """A chart, which may hand a clicked point to `on_pick`. One that needs no hovering draws faster."""

    def picked() -> None:
        if on_pick and (points := st.session_state[key].selection.points):
            on_pick(points[0])

    picking: dict[str, Any] = {"on_select": picked, "selection_mode": "points"} if on_pick else {}
    st.plotly_chart(figure, key=key, config=CONFIG | {"staticPlot": not hover}, height=figure.layout.height, **picking)
    save_if_asked(key, figure, saved)


def ready_chart(spec: str, key: str, saved: Saved) -> None:
    """A chart from its JSON, with no hovering."""
    figure = ReadyChart(spec)
    st.plotly_chart(figure, key=key, config=CONFIG | {"staticPlot": True}, height=figure.to_dict()["layout"]["height"])
    save_if_asked(key, figure, saved)


def table(rows: Any, most_rows: int, columns: Mapping[str, Any] | None = None) -> None:
    """A table that scrolls past `most_rows`. Half a row then shows that there are more."""
    count = len(rows) if isinstance(rows, Sized) else len(rows.index)  # a Styler has no length
    height = HEADER_HEIGHT + int(ROW_HEIGHT * min(count, most_rows + 0.5))
    st.dataframe(rows, height=height, row_height=ROW_HEIGHT, hide_index=True, placeholder="", column_config=columns)


def users_table(cells: pa.Table, most_rows: int) -> None:
    """Users' cells, with no column so wide that it hides the others."""
    samples = cells.slice(0, 20).to_pydict()
    wide = [name for name, sample in samples.items() if max(len(str(each)) for each in (name, *sample)) > 50]
    table(cells, most_rows, dict.fromkeys(wide, st.column_config.Column(width=360)))


def percentage(label: str | None = None, meaning: str | None = None) -> Any:
    """A column of numbers that are already percentages."""
    return st.column_config.NumberColumn(label, format="%.2f%%", help=meaning)
