"""DataFrames: those of pandas, and any that speak Arrow, as those of Polars do."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from treeviz.data.files.layout import Heading
from treeviz.data.files.table import Table, unique_names
from treeviz.data.options import Form
from treeviz.data.problems import MAX_COLUMNS, MAX_ROWS, DataError, no_rows, too_many_columns, too_many_rows
from treeviz.errors import Cure
from treeviz.floats import as_typed


def is_frame(table: Any) -> bool:
    return isinstance(table, pd.DataFrame) or (hasattr(table, "__arrow_c_stream__") and hasattr(table, "columns"))


def as_pandas(frame: Any) -> pd.DataFrame:
    if not is_frame(frame):
        raise DataError(f"A table must be a file, or a DataFrame of pandas or Polars, not {type(frame).__name__}.")
    if isinstance(frame, pd.DataFrame):
        return frame
    table = pa.table(frame)
    # Polars numbers its categories without a sign, which older releases of pyarrow cannot hand to pandas.
    signed = pa.dictionary(pa.int32(), pa.large_string())
    fields = [each.with_type(signed) if pa.types.is_dictionary(each.type) else each for each in table.schema]
    return table.cast(pa.schema(fields)).to_pandas()


def read_frame(frame: Any, name: str, form: Form) -> Table:
    """The index is not a column. Columns labelled 0, 1, 2… are taken to have no names."""
    frame = as_pandas(frame)
    rows, width = frame.shape
    if not rows or not width:
        raise no_rows(name)
    if rows > MAX_ROWS:
        raise too_many_rows(name)
    if width > MAX_COLUMNS:
        raise too_many_columns(name)
    has_header = list(frame.columns) != list(range(width))
    names = unique_names([str(label) if has_header else "" for label in frame.columns])
    return Table(
        name,
        pa.table([_cells(column) for _, column in frame.items()], names),
        [
            Heading(name, "categorical" if dtype.name == "category" else None)
            for name, dtype in zip(names, frame.dtypes, strict=True)
        ],
        replace(form, encoding=None, separator=None, header=has_header, skip=None, sheet=None),
        place=lambda row: f"row {row + 1}",
    )


def _cells(series: "pd.Series[Any]") -> pa.Array | pa.ChunkedArray:
    # Copies, so that a later change to the caller's frame cannot reach the dataset.
    if series.dtype.kind in "iu" and not series.hasnans:
        return pa.array(series.to_numpy(copy=True))
    if series.dtype.kind in "iuf":
        is_single = series.dtype.kind == "f" and series.dtype.itemsize == 4  # type: ignore[union-attr]
        return pa.array(as_typed(series.to_numpy(np.float32 if is_single else np.float64, True, np.nan)))
    try:
        # Before pandas 3, astype turns a missing cell into the text "None" or "nan".
        return pa.array(series.astype("str").mask(series.isna(), "")).cast(pa.large_string())
    except UnicodeError:
        cure = Cure("read it with the right encoding")
        raise DataError("A DataFrame holds text that is not valid Unicode.", cure) from None
