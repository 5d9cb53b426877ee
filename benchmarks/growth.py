"""Growing a full tree, and predicting with it, beside scikit-learn and YDF. One thread each."""

from typing import Any

import numpy as np
import pandas as pd
import pyarrow
import ydf
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OrdinalEncoder
from sklearn.tree import DecisionTreeClassifier

from benchmarks import tables
from benchmarks.timing import duration, fastest, ratio, table
from treeviz import TreeClassifier

KINDS = ("binary", "categorical", "text", "numeric", "mixed")
SHAPES = [(600, 20, 2), (10_000, 10, 2), (10_000, 500, 10), (100_000, 20, 2), (100_000, 20, 10), (1_000_000, 20, 2)]
"""Rows, columns and classes."""


def their_tree(kind: str) -> Any:
    tree = DecisionTreeClassifier(criterion="entropy", random_state=0)
    return make_pipeline(OrdinalEncoder(), tree) if kind == "text" else tree


def ydf_seconds(X: Any, y: Any) -> float:
    columns = {
        name: np.asarray(cells, dtype=str if cells.dtype.kind == "O" else None)
        for name, cells in pd.DataFrame(X).rename(columns=str).items()
    }
    learner = ydf.CartLearner(label="y", max_depth=-1, min_examples=1, validation_ratio=0.0, num_threads=1)
    return fastest(lambda: learner.train(columns | {"y": y}, verbose=0))


def compare(kind: str, rows: int, columns: int, classes: int) -> dict[str, object]:
    X, y = tables.table(kind, rows, columns, classes)
    ours, theirs = TreeClassifier(), their_tree(kind)
    own, sklearn, cart = fastest(lambda: ours.fit(X, y)), fastest(lambda: theirs.fit(X, y)), ydf_seconds(X, y)
    new = tables.table(kind, rows, columns, classes, seed=1)[0]
    return {
        "Columns": f"{columns} {kind}",
        "Rows": f"{rows:,}",
        "Classes": classes,
        "fit": duration(own),
        "scikit-learn": ratio(sklearn, own),
        "YDF": ratio(cart, own),
        "predict, scikit-learn": ratio(fastest(lambda: theirs.predict(new)), fastest(lambda: ours.predict(new))),
    }


def deep_trees(rows: int) -> dict[str, object]:
    X, y = tables.table("numeric", rows, 20)
    usual, deep = TreeClassifier(), TreeClassifier("gain-ratio")
    gain, gain_ratio = fastest(lambda: usual.fit(X, y)), fastest(lambda: deep.fit(X, y))
    return {
        "Rows of 20 numeric columns": f"{rows:,}",
        "Information gain": f"{duration(gain)}, depth {usual.tree_.depth:,}",
        "Gain ratio": f"{duration(gain_ratio)}, depth {deep.tree_.depth:,}",
    }


def run() -> None:
    threads = pyarrow.cpu_count()
    pyarrow.set_cpu_count(1)  # the table reader's threads
    for kind in KINDS:
        TreeClassifier().fit(*tables.table(kind, 50, 10))  # compile first
    table(compare(kind, *shape) for kind in KINDS for shape in SHAPES)
    table(map(deep_trees, (10_000, 100_000, 1_000_000)))
    pyarrow.set_cpu_count(threads)
