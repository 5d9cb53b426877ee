"""pandas DataFrames, as tables."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
import pyarrow as pa

from treeviz.data.limits import MAX_COLUMNS, MAX_ROWS
from treeviz.data.problems import DataError, no_rows, too_many_columns, too_many_rows
from treeviz.data.reading import Form
from treeviz.data.table import Table, unique_names

if TYPE_CHECKING:
    import pandas as pd


def read_frame(frame: pd.DataFrame, name: str, form: Form) -> Table:
    """The index is not a column. Columns labelled 0, 1, 2… are taken to have no names."""
    import pandas as pd

    if not isinstance(frame, pd.DataFrame):
        raise DataError(f"A table must be a file or a pandas DataFrame, not {type(frame).__name__}.")
    rows, width = frame.shape
    if not rows or not width:
        raise no_rows(name)
    if rows > MAX_ROWS:
        raise too_many_rows(name)
    if width > MAX_COLUMNS:
        raise too_many_columns(name)
    labels: list[object] = list(frame.columns)
    has_header = labels != list(range(width))
    names = unique_names([str(label) if has_header else "" for label in labels])
    cells = pa.Table.from_arrays([_cells(frame.iloc[:, place]) for place in range(width)], names)
    return Table(name, cells, Form(header=has_header, decimal=form.decimal), place=lambda row: f"row {row + 1}")


def _cells(series: pd.Series[Any]) -> pa.Array | pa.ChunkedArray:
    # Copies, so that a later change to the caller's frame cannot reach the dataset.
    if series.dtype.kind in "iu" and not series.hasnans:
        return pa.array(series.to_numpy(copy=True))
    if series.dtype.kind in "iuf":
        return pa.array(series.to_numpy(np.float64, copy=True, na_value=np.nan))
    try:
        return pa.array(series.astype("str").fillna("")).cast(pa.large_string())
    except UnicodeError:
        raise DataError("A DataFrame holds text that is not valid Unicode. Read it with the right encoding.") from None
