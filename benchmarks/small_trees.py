"""The test accuracy of `size` pruning with one-vs-rest, beside scikit-learn's `max_leaf_nodes`."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from sklearn import datasets
from sklearn.metrics import accuracy_score, balanced_accuracy_score
from sklearn.model_selection import StratifiedShuffleSplit
from sklearn.tree import DecisionTreeClassifier

from benchmarks import tables
from benchmarks.timing import table
from tests.server import SAMPLE_DATA, SAMPLE_FILES
from treeviz import TreeClassifier

SPLITS = StratifiedShuffleSplit(20, test_size=0.3, random_state=0)


def examples() -> Iterator[tuple[str, pd.DataFrame, pd.Series, bool]]:
    """Each table's name, X, y, and whether it is scored as balanced."""
    for name, frame in (
        ("Exam", pd.concat(map(pd.read_csv, SAMPLE_FILES))),
        ("Penguins", pd.read_csv(SAMPLE_DATA / "penguins.csv")),
    ):
        yield name, frame.iloc[:, :-1], frame.iloc[:, -1], False
    for name, load in (
        ("Wine", datasets.load_wine),
        ("Breast cancer", datasets.load_breast_cancer),
        ("Digits", datasets.load_digits),
    ):
        yield name, *load(return_X_y=True, as_frame=True), False
    X, y = tables.table("text", 10_000, 10)
    yield "Words", X, pd.Series(y), False
    X, y = datasets.make_classification(10_000, 10, n_informative=5, weights=[0.98], flip_y=0.005, random_state=0)
    yield "2% positives, balanced", pd.DataFrame(X), pd.Series(y), True


def compare(name: str, X: pd.DataFrame, y: pd.Series, balanced: bool) -> dict[str, object]:
    score = balanced_accuracy_score if balanced else accuracy_score
    dummies = pd.get_dummies(X)
    row: dict[str, object] = {"Table": name, "Rows": f"{len(X):,}"}
    for leaves in (8, 16):
        ours = TreeClassifier(branching="one-vs-rest", pruning="size", leaves=leaves, balanced=balanced)
        weights = "balanced" if balanced else None
        theirs = DecisionTreeClassifier(
            criterion="entropy", max_leaf_nodes=leaves, class_weight=weights, random_state=0
        )
        for who, model, columns in (("treeviz", ours, X), ("scikit-learn", theirs, dummies)):
            scores = [
                score(y.iloc[test], model.fit(columns.iloc[train], y.iloc[train]).predict(columns.iloc[test]))
                for train, test in SPLITS.split(X, y)
            ]
            row[f"{who}, {leaves}"] = f"{np.mean(scores):.1%}"
    return row


def run() -> None:
    table(compare(*example) for example in examples())
