"""Peak memory while growing on 1,000,000 × 20, each in a process of its own."""

from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks import tables
from benchmarks.timing import ratio, table


def peak_megabytes(library: str, folder: Path) -> tuple[float, float]:
    """The process's peak before and after fitting."""
    if library == "treeviz":
        from treeviz import TreeClassifier

        model = TreeClassifier()
    else:
        from sklearn.tree import DecisionTreeClassifier

        model = DecisionTreeClassifier(criterion="entropy")
    X, y = np.load(folder / "X.npy"), np.load(folder / "y.npy")
    model.fit(X[:50], y[:50])
    before = _peak()
    model.fit(X, y)
    return before, _peak()


def _peak() -> float:
    # getrusage would report the peak of the parent that started this process.
    status = Path("/proc/self/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) / 1024


def compare(kind: str) -> dict[str, object]:
    with TemporaryDirectory() as folder, ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        for name, array in zip("Xy", tables.table(kind, 1_000_000, 20), strict=True):
            np.save(Path(folder, name), array)
        ours, theirs = (pool.submit(peak_megabytes, name, Path(folder)).result() for name in ("treeviz", "sklearn"))
    return {
        "Columns": f"20 {kind}",
        "Peak of the process": f"{ours[1]:.0f} MB",
        "scikit-learn's": f"{theirs[1]:.0f} MB",
        "Cost": ratio(ours[1], theirs[1]),
        "Added by fit": f"{ours[1] - ours[0]:.0f} MB against {theirs[1] - theirs[0]:.0f} MB",
    }


def run() -> None:
    table(map(compare, ("binary", "numeric", "mixed")))
