"""Seeded tables: a rule on five columns, with 10% of the classes drawn at random."""

from functools import lru_cache
from typing import Any

import numpy as np
import pandas as pd

WORDS = np.array(["amber", "blue", "coral", "green", "ivory", "olive", "red", "violet"])
NOISE = 0.1


def table(kind: str, rows: int, columns: int, classes: int = 2, seed: int = 0) -> tuple[Any, Any]:
    """X and y. X is an array, except for "text", where it is a DataFrame of eight words a column."""
    random = np.random.default_rng(seed)
    if kind in ("numeric", "mixed"):
        X = random.normal(size=(rows, columns))
        if kind == "mixed":
            X[:, ::2] = random.integers(4, size=X[:, ::2].shape)
    else:
        X = random.integers({"binary": 2, "categorical": 5, "text": len(WORDS)}[kind], size=(rows, columns))
    signal = X[:, :5] @ [1.0, 0.8, -0.6, 0.5, 0.3] + X[:, 0] * X[:, 1]
    y = np.searchsorted(np.quantile(signal, np.arange(1, classes) / classes), signal)
    y = np.where(random.random(rows) < NOISE, random.integers(classes, size=rows), y)
    return (pd.DataFrame(WORDS[X]).add_prefix("x") if kind == "text" else X), y


@lru_cache(1)
def csv(kind: str, rows: int, columns: int, seed: int = 0) -> bytes:
    X, y = table("numeric" if kind == "date" else kind, rows, columns, seed=seed)
    if kind == "date":
        X = (np.datetime64("2020-01-01") + (500 * X).astype(int)).astype(str)
    frame = X if kind == "text" else pd.DataFrame(X).add_prefix("x")
    return frame.assign(y=y).to_csv(index=False, float_format="%.6g").encode()
