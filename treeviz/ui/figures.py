"""Charts and tables on a page."""

from collections.abc import Callable, Mapping, Sized
from typing import Any

import plotly.graph_objects as go
import pyarrow as pa
import streamlit as st

from treeviz.render.charts.base import CONFIG

HEADER_HEIGHT, ROW_HEIGHT = 38, 28


def chart(
    figure: go.Figure, key: str, on_pick: Callable[[Mapping[str, Any]], object] | None = None, hover: bool = True
) -> None:
    """A chart, which may hand a clicked point to `on_pick`. One that needs no hovering draws faster."""

    def picked() -> None:
        if on_pick and (points := st.session_state[key].selection.points):
            on_pick(points[0])

    picking: dict[str, Any] = {"on_select": picked, "selection_mode": "points"} if on_pick else {}
    st.plotly_chart(figure, key=key, config=CONFIG | {"staticPlot": not hover}, height=figure.layout.height, **picking)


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
