"""TreeClassifier."""

from __future__ import annotations

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, Self

import numpy as np
import pandas as pd
from scipy.sparse import issparse
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_array, check_consistent_length, check_is_fitted, column_or_1d, validate_data

from treeviz.analysis.metrics import importance
from treeviz.api import Model, Texts, as_texts
from treeviz.compiled import Array
from treeviz.data.dataset import MISSING, UNSEEN, Dataset, Rows, Schema
from treeviz.data.files.frames import as_pandas, is_frame
from treeviz.data.files.table import unique_names
from treeviz.data.holdout import with_hold_out
from treeviz.data.load import load, load_rows
from treeviz.data.options import Form, ReadOptions
from treeviz.data.problems import MAX_CLASSES, MAX_COLUMNS, MAX_ROWS, DataError
from treeviz.data.spelling import Key, Spelling
from treeviz.errors import Cure, TreevizError
from treeviz.estimator.matrix import MatrixEncoder, SimpleTable, find_attributes
from treeviz.experiment import run
from treeviz.settings import OPTIONS, Settings
from treeviz.words import quoted

_DEFAULTS = Settings()
_LIMITS = f"The limits are {MAX_ROWS:,} rows and {MAX_COLUMNS:,} columns, y included."
_CLASS_SPELLING = Spelling(keeps_case=True)
_ANY_CLASS = "a class"


class TreeClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """ID3 with multiway splits, for arrays and DataFrames with text and missing values as they are.

    The parameters are treeviz's settings, except that `pruning` defaults to "none", and the `dates` and `missing` of
    `treeviz.load`. After `fit`, `tree_` prints, saves and draws itself.
    """

    _class_order: Array
    """The place in `classes_` of each of the tree's classes."""
    _encoder: MatrixEncoder | None
    """None if the training rows took the table reader."""

    def __init__(
        self,
        heuristic: str = _DEFAULTS.heuristic,
        branching: str = _DEFAULTS.branching,
        pruning: str = "none",
        *,
        L: int = _DEFAULTS.L,
        K: int = _DEFAULTS.K,
        seed: int = _DEFAULTS.seed,
        ties: str = _DEFAULTS.ties,
        max_depth: int | None = _DEFAULTS.max_depth,
        min_rows: int = _DEFAULTS.min_rows,
        hold_out: int = _DEFAULTS.hold_out,
        leaves: int | None = _DEFAULTS.leaves,
        alpha: float | None = _DEFAULTS.alpha,
        confidence: float = _DEFAULTS.confidence,
        significance: float = _DEFAULTS.significance,
        balanced: bool = _DEFAULTS.balanced,
        dates: str | None = None,
        missing: Texts = None,
    ) -> None:
        self.heuristic = heuristic
        self.branching = branching
        self.pruning = pruning
        self.L = L
        self.K = K
        self.seed = seed
        self.ties = ties
        self.max_depth = max_depth
        self.min_rows = min_rows
        self.hold_out = hold_out
        self.leaves = leaves
        self.alpha = alpha
        self.confidence = confidence
        self.significance = significance
        self.balanced = balanced
        self.dates = dates
        self.missing = missing

    def fit(self, X: Any, y: Any, X_val: Any = None, y_val: Any = None) -> Self:
        """Grow and prune. A method that needs validation rows holds some out, unless they are given."""
        self.__dict__.pop("tree_", None)  # a fit that fails must not leave the old tree with the new columns
        settings = Settings(**{name: getattr(self, name) for name in OPTIONS})
        if (X_val is None) != (y_val is None):
            raise TreevizError("Give both X_val and y_val, or neither.")
        X = self._checked(X, y, reset=True)
        target = getattr(y, "name", None)
        classes, labels = self._learn_classes(y)
        if len(X) != len(labels):
            raise TreevizError(f"X has {len(X):,} rows and y has {len(labels):,}. Give one class for each row.")
        schema, train = self._learn_rows(X, target if isinstance(target, str) else "class", classes, labels)
        nothing = train.take(np.arange(0))
        dataset = Dataset(schema, train, nothing, nothing, files=("train", "test"))
        if X_val is not None:
            dataset = replace(dataset, validation=self._validation_rows(X_val, y_val, schema))
        elif settings.needs_validation:
            dataset = with_hold_out(dataset, settings.hold_out, settings.seed)
            self._class_order = self._class_order[[classes.index(name) for name in dataset.schema.classes]]
            self._encoder = self._encoder and MatrixEncoder(dataset.schema, self._encoder.word_slots)

        result = run(dataset, settings)
        if result.note:
            warnings.warn(f"{result.note} Pass X_val and y_val.", stacklevel=2)
            settings = replace(settings, pruning="none")
        self.tree_ = Model(result.pruned, settings, paths=())
        return self

    def predict(self, X: Any) -> Array:
        check_is_fitted(self)
        tree = self.tree_.tree
        return self.classes_[self._class_order].take(tree.predict(self._rows(X, tree.schema)))

    def predict_proba(self, X: Any) -> Array:
        """The class shares of the training rows at the node where each row ends, in the order of `classes_`."""
        check_is_fitted(self)
        tree = self.tree_.tree
        ends = tree.route(self._rows(X, tree.schema))
        shares = np.zeros((len(ends), len(self.classes_)))
        shares[:, self._class_order] = tree.shares(ends)
        # Of tied classes, the one that the tree prints gets the next float up, so that the largest share is its.
        predicted = self._class_order[tree.labels[ends]]
        tied = np.flatnonzero(shares.argmax(axis=1) != predicted)
        shares[tied, predicted[tied]] = np.nextafter(shares[tied, predicted[tied]], 1)
        return shares

    @property
    def feature_importances_(self) -> Array:
        check_is_fitted(self)
        return importance(self.tree_.tree, self.tree_.settings.heuristic)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.string = tags.input_tags.sparse = True
        return tags

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "tree_")

    def _checked(self, X: Any, y: Any = "no_validation", reset: bool = False) -> Array | pd.DataFrame:
        """A matrix if X is all numbers, and otherwise a DataFrame for the table reader."""
        is_as_before = y is not None if reset else getattr(X, "shape", ())[1:] == (self.n_features_in_,)
        if _is_matrix(X) and is_as_before and not hasattr(self, "feature_names_in_"):
            self.n_features_in_: int = X.shape[1]  # on a small matrix, scikit-learn's checks take longer than the tree
            return X
        if issparse(X):
            X = _dense(X)
        elif is_frame(X):
            X = as_pandas(X)
        table = X
        if isinstance(X, pd.DataFrame):
            kinds = set(X.dtypes.array)
            loses_single_precision = len(kinds) > 1 and np.dtype(np.float32) in kinds
            if all(isinstance(kind, np.dtype) and kind.kind in "iufc" for kind in kinds) and not loses_single_precision:
                table = check_array(X, dtype=None, ensure_all_finite=False, estimator=self)
        else:
            table = check_array(X, dtype=None, ensure_all_finite=False, estimator=self)
        validate_data(self, X, y, reset=reset, skip_check_array=True)
        if isinstance(table, pd.DataFrame):
            return table.infer_objects() if np.dtype(object) in kinds else table
        return table if table.dtype.kind in "iuf" else pd.DataFrame(table).infer_objects()

    def _learn_classes(self, y: Any) -> tuple[tuple[str, ...], Array]:
        """The names of the classes in treeviz's order, which breaks ties, and each row's index into them."""
        if not _is_matrix(y, dimensions=1):
            y = column_or_1d(y, warn=True)
        if y.dtype.kind == "f":
            check_array(y, ensure_2d=False, input_name="y")
        labels, found = _factorized(y)
        if labels.min(initial=0) < 0:
            raise TreevizError("y has a missing class. Leave such rows out.")
        if y.dtype.kind not in "iub":
            # Any float may have a fraction, but a few objects show their type. More than 20 would draw a warning.
            check_classification_targets(found if y.dtype.kind == "f" else found[:20])
        if len(found) > MAX_CLASSES:
            raise TreevizError(f"y has {len(found):,} classes, and the limit is {MAX_CLASSES}.")
        self.classes_ = np.sort(found)
        keys = [_class_key(str(each)) for each in self.classes_]
        self._class_order = np.array(sorted(range(len(keys)), key=keys.__getitem__))
        places = self._class_order.argsort()[np.searchsorted(self.classes_, found)].astype(np.int16)
        return tuple(map(str, self.classes_[self._class_order])), places.take(labels)

    def _learn_rows(
        self, X: Array | pd.DataFrame, target: str, classes: tuple[str, ...], labels: Array
    ) -> tuple[Schema, Rows]:
        if len(X) > MAX_ROWS or X.shape[1] >= MAX_COLUMNS:
            raise TreevizError(_LIMITS)
        *names, target = unique_names([*getattr(self, "feature_names_in_", [""] * X.shape[1]), target])
        self._encoder = None
        if self.missing is None and (simple := SimpleTable.of(X)):
            schema = Schema(find_attributes(simple, names), target, classes)
            self._encoder = MatrixEncoder(schema, simple.words)
            return schema, self._encoder.rows(simple, labels)
        # The reader wants a class column, so it gets a constant one, and the real classes are put in afterwards.
        X = pd.DataFrame(X)
        frame = pd.concat([X.set_axis(names, axis=1), pd.Series(_ANY_CLASS, X.index, name=target)], axis=1)
        with _without_reader_options():
            dataset = load(frame, reading=ReadOptions(keep=tuple(names), forms=(self._form,) * 3))
        return replace(dataset.schema, classes=classes), replace(dataset.train, labels=labels)

    def _validation_rows(self, X_val: Any, y_val: Any, schema: Schema) -> Rows:
        check_consistent_length(X_val, y_val)
        # A class that y lacks gets -1, which is MISSING.
        labels = pd.Index(self.classes_[self._class_order]).get_indexer(column_or_1d(y_val))
        if np.all(labels == MISSING):
            raise TreevizError("y_val has no class in common with y. Write the classes the same way in both.")
        return replace(self._rows(X_val, schema), labels=labels.astype(np.int16))

    def _rows(self, X: Any, schema: Schema) -> Rows:
        rows = self._encoded(self._checked(X), schema)
        # A few new categories are usual in a cross-validation. A whole column of them is a mistake.
        for slot in np.flatnonzero(rows.codes[0] == UNSEEN):
            if np.all(rows.codes[:, slot] == UNSEEN):
                name = [each.name for each in schema.attributes if rows.is_unparted or each.kind == "categorical"][slot]
                warnings.warn(f"Training had none of the categories in column {quoted(name)}.", stacklevel=3)
        return rows

    def _encoded(self, X: Array | pd.DataFrame, schema: Schema) -> Rows:
        if self._encoder and (simple := SimpleTable.of(X)) and self._encoder.fits(simple):
            return self._encoder.rows_to_route(simple)
        frame = pd.DataFrame(X).set_axis([attribute.name for attribute in schema.attributes], axis=1)
        with _without_reader_options():
            return load_rows(schema, frame, self._form).rows

    @property
    def _form(self) -> Form:
        return Form(dates=self.dates, missing=None if self.missing is None else as_texts(self.missing))


def _factorized(y: Array) -> tuple[Array, Array]:
    """Each row's place among the classes found, and those. Classes numbered from 0 are their own places."""
    if y.dtype.kind == "i" and len(y) and y.min() == 0 and y.max() < MAX_CLASSES and (sizes := np.bincount(y)).all():
        return y, np.arange(len(sizes), dtype=y.dtype)
    return pd.factorize(y)


def _dense(X: Any) -> Array:
    """One-hot columns take a byte a cell."""
    X = X.tocsr()
    if X.shape[0] > MAX_ROWS or X.shape[1] >= MAX_COLUMNS:
        raise TreevizError(_LIMITS)
    return (X.astype(np.int8) if np.isin(X.data, (0, 1)).all() else X).toarray()


@contextmanager
def _without_reader_options() -> Iterator[None]:
    """TreeClassifier lacks most of the reader's arguments, so the other cures must be done to X itself."""
    try:
        yield
    except DataError as error:
        own = [cure for cure in error.message.cures if cure.option in ("dates", "missing")]
        edits = [Cure(cure.action) for cure in error.message.cures if cure.option in ("", "ignore", "categorical")]
        raise DataError(error.message.cause, *own, *edits) from None


def _class_key(name: str) -> Key:
    """Sorts classes as the reader does. A name such as "NA", which in a file means missing, sorts as a word."""
    return _CLASS_SPELLING.key(name) or (1, name.casefold(), "")


def _is_matrix(X: Any, dimensions: int = 2) -> bool:
    return type(X) is np.ndarray and X.ndim == dimensions and X.size > 0 and X.dtype.kind in "iuf"
