"""Reading a clean million-row file into encoded rows, beside pandas.read_csv."""

import re
import tempfile
from pathlib import Path
from typing import Any

import pandas as pd

import treeviz
from benchmarks import tables
from benchmarks.timing import duration, ratio, seconds, table

RUNS = 7


def written(kind: str, rows: int, columns: int) -> tuple[bytes, dict[str, Any]]:
    """A file, and what pandas has to be told about it."""
    plain = tables.csv(kind.partition(",")[0], rows, columns)
    if kind == "numeric, with gaps":
        return re.sub(rb"(?m)(?<=,)0\.1[0-9]*", b"", plain), {}
    if kind == "numeric, decimal commas":
        return plain.replace(b",", b";").replace(b".", b","), {"sep": ";", "decimal": ","}
    if kind == "text, with accents":
        return plain.replace(b"amber", "ámbar".encode()), {}
    if kind == "date, day first":
        dates = {"parse_dates": list(range(columns)), "date_format": "%d/%m/%Y"}
        return re.sub(rb"([0-9]{4})-([0-9]+)-([0-9]+)", rb"\3/\2/\1", plain), dates
    return plain, {"parse_dates": list(range(columns))} if kind == "date" else {}


def compare(kind: str, rows: int, columns: int, folder: Path) -> dict[str, object]:
    path = folder / "rows.csv"
    content, options = written(kind, rows, columns)
    size = path.write_bytes(content)
    works = (lambda: treeviz.load(path, hold_out=0)), (lambda: pd.read_csv(path, **options))
    ours, theirs = map(min, zip(*([seconds(work) for work in works] for _ in range(RUNS)), strict=True))
    return {
        "Columns": f"{columns} {kind}",
        "Rows": f"{rows:,}",
        "MB": round(size / 1e6),
        "treeviz.load": duration(ours),
        "pandas.read_csv": duration(theirs),
        "Cost": ratio(ours, theirs),
    }


def run() -> None:
    kinds = "binary", "text", "text, with accents", "numeric", "numeric, with gaps", "numeric, decimal commas", "mixed"
    cases = [(kind, 1_000_000, 20) for kind in kinds]
    cases += [("date", 1_000_000, 10), ("date, day first", 1_000_000, 10), ("mixed", 1_000_000, 5)]
    with tempfile.TemporaryDirectory() as folder:
        table(compare(*case, Path(folder)) for case in cases)
