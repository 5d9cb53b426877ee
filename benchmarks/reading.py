"""Reading a clean million-row file into encoded rows, beside pandas.read_csv."""

import tempfile
from pathlib import Path

import pandas as pd

import treeviz
from benchmarks import tables
from benchmarks.timing import duration, ratio, seconds, table

RUNS = 7


def compare(kind: str, rows: int, columns: int, folder: Path) -> dict[str, object]:
    path = folder / "rows.csv"
    size = path.write_bytes(tables.csv(kind, rows, columns))
    dates = list(range(columns)) if kind == "date" else None
    works = (lambda: treeviz.load(path, hold_out=0)), (lambda: pd.read_csv(path, parse_dates=dates))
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
    cases = [(kind, 1_000_000, 20) for kind in ("binary", "text", "numeric", "mixed")]
    cases += [("date", 1_000_000, 10), ("mixed", 250_000, 20)]
    with tempfile.TemporaryDirectory() as folder:
        table(compare(*case, Path(folder)) for case in cases)
