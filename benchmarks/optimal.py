"""The optimal tree on binary columns, beside STreeD. One thread each."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from pystreed import STreeDClassifier
from sklearn.datasets import load_breast_cancer

from benchmarks import tables
from benchmarks.timing import duration, fastest, ratio, table
from treeviz import TreeClassifier

SHAPES = [(500, 20, 2), (500, 50, 2), (2_000, 30, 10), (10_000, 20, 2), (10_000, 40, 2)]
"""Rows, columns and classes."""


def problems() -> Iterator[tuple[str, Any, Any]]:
    for rows, columns, classes in SHAPES:
        yield f"Synthetic, {classes} classes", *tables.table("binary", rows, columns, classes)
    X, y = load_breast_cancer(return_X_y=True)
    yield "Breast cancer, cut at the medians", (np.median(X, axis=0) < X).astype(int), y
    X = tables.table("binary", 2_000, 40)[0]
    yield "A rule with no noise", X, np.where(X[:, 0], X[:, 1] ^ X[:, 2], X[:, 3] & X[:, 4] | X[:, 5])


def compare(name: str, X: Any, y: Any, depth: int) -> dict[str, object]:
    ours, theirs = TreeClassifier("optimal", max_depth=depth), []

    def fit_streed() -> None:
        theirs.append(STreeDClassifier(max_depth=depth))  # one that is fitted again remembers its search
        theirs[-1].fit(X, y)

    own, streed = fastest(lambda: ours.fit(X, y)), fastest(fit_streed)
    return {
        "Table": name,
        "Rows": f"{len(X):,}",
        "Columns": X.shape[1],
        "Depth": depth,
        "Errors": f"{(ours.predict(X) != y).sum():,}",
        "STreeD's": f"{(theirs[-1].predict(X) != y).sum():,}",
        "fit": duration(own),
        "STreeD": ratio(streed, own),
    }


def run() -> None:
    TreeClassifier("optimal").fit(*tables.table("binary", 50, 10))  # compile first
    table(compare(*problem, depth) for problem in problems() for depth in (4, 5))
