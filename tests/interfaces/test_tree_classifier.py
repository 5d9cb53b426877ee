"""TreeClassifier among scikit-learn's own."""

import pickle
import sys

import numpy as np
import pandas as pd
import polars as pl
import pytest
from command_line import IRIS, PENGUINS, TENNIS, TRAIN, VALIDATION, in_process
from sklearn.exceptions import NotFittedError
from sklearn.impute import SimpleImputer
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder
from sklearn.tree import DecisionTreeClassifier

from treeviz import TreeClassifier, TreevizError, load, open_tree, prune

CHECKS = """
from sklearn.utils import estimator_checks as checks
from treeviz import TreeClassifier

for estimator in (TreeClassifier(), TreeClassifier("gain-ratio", "one-vs-rest", "reduced-error")):
    checks.check_dataframe_column_names_consistency("TreeClassifier", estimator)
    for result in checks.check_estimator(estimator, on_fail=None):
        print(result["status"], result["check_name"])
"""


def split(file):
    frame = pd.read_csv(file)
    return frame.iloc[:, :-1], frame.iloc[:, -1]


def test_every_check_of_scikit_learn_passes():
    # Without this variable, which SciPy reads on import, one check is skipped.
    done = in_process(sys.executable, "-c", CHECKS, SCIPY_ARRAY_API="1")
    lines = done.stdout.decode().splitlines()
    assert done.returncode == 0 and lines, done.stderr
    assert [line for line in lines if not line.startswith("passed")] == []


FORMS = {
    "category": lambda X: X.astype({"island": "category", "sex": "category"}),
    "nullable": lambda X: X.convert_dtypes(),
    "arrow": lambda X: X.convert_dtypes(dtype_backend="pyarrow"),
    "object": lambda X: X.astype(object).where(X.notna(), None),
    "repeated index": lambda X: X.set_axis([0] * len(X)),
    "object array": lambda X: X.to_numpy(),
    "text array": lambda X: X.to_numpy().astype(str),
    "Polars": pl.from_pandas,
    "single precision": lambda X: X.astype({"bill_length_mm": "float32", "bill_depth_mm": "float32"}),
    "lists": lambda X: X.to_numpy().tolist(),
}


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_text_and_missing_values_in_any_form_give_one_tree(form):
    X, y = split(PENGUINS)
    plain, other = TreeClassifier().fit(X, y), TreeClassifier().fit(form(X), y)
    assert np.array_equal(other.tree_.tree.counts, plain.tree_.tree.counts)
    assert list(map(other.tree_.tree.split, other.tree_.tree.forks)) == list(
        map(plain.tree_.tree.split, plain.tree_.tree.forks)
    )
    assert np.array_equal(other.predict(form(X)), plain.predict(X))


@pytest.mark.parametrize("kind", [int, float, bool, str, "category", "Int64", "boolean", "string"])
def test_predictions_are_the_callers_own_labels(kind):
    X, y = split(IRIS)
    y = (y == y.iloc[-1]).astype(int).astype(kind)
    assert (TreeClassifier().fit(X, y).predict(X) == y).all()


def test_a_matrix_gives_the_tree_of_the_table_reader():
    rng = np.random.default_rng(0)
    X = np.column_stack([rng.integers(3, size=300), rng.integers(9, size=300), rng.normal(size=300).round(1)])
    X[rng.random(X.shape) < 0.1] = np.nan
    y, unseen = rng.choice([10, -1, 9], 300), X + 1
    matrix, table = (TreeClassifier(pruning="random").fit(each, y) for each in (X, X.astype(object)))
    assert str(matrix.tree_) == str(table.tree_)
    assert np.array_equal(matrix.predict(unseen), table.predict(unseen))


def test_no_column_is_dropped():
    X, y = split(TENNIS)
    assert str(TreeClassifier().fit(X, y).tree_).startswith("Day = ")
    X = X.assign(**{"class": 1, y.name: None})
    assert len(TreeClassifier().fit(X, y).feature_importances_) == X.shape[1]


def test_a_category_column_is_categorical_even_if_it_holds_numbers():
    X = pd.DataFrame({"zip": pd.Categorical([10, 20, 30])})
    assert str(TreeClassifier().fit(X, list("aba")).tree_) == "zip = 10 : a\nzip = 20 : b\nzip = 30 : a"


COLUMNS = {
    "category of numbers": (pd.Categorical([10, 20, 30.5, None]), "categorical"),
    "category with a unit": (pd.Categorical([f"{number} mm" for number in range(12)]), "categorical"),
    "five digits": ([-9, 0, 1, 2, 9, np.nan], "categorical"),
    "six digits": ([0, 1, 2, 3, 4, 5], "numeric"),
    "two digits long": ([0, 10], "numeric"),
    "fractions": ([0, 0.5], "numeric"),
    "digits as text": (["1", "2", "?"], "categorical"),
    "inf among words": (["inf", "sup", "mid"], "categorical"),
}


def frame_of(cells):
    X = pd.concat([pd.DataFrame({"x": cells})] * 4, ignore_index=True)
    return X, pd.Series(np.arange(len(X)) % 2, name="class")


@pytest.mark.parametrize(("cells", "kind"), COLUMNS.values(), ids=COLUMNS)
def test_a_column_has_the_kind_that_load_gives_it(cells, kind):
    X, y = frame_of(cells)
    (attribute,) = TreeClassifier().fit(X, y).tree_.tree.schema.attributes
    assert load(X.join(y)).dataset.schema.attributes == (attribute,)
    assert attribute.kind == kind


def test_infinity_as_text_is_refused_as_load_refuses_it():
    X, y = frame_of(["inf", "-Infinity"])
    for call in (lambda: load(X.join(y)), lambda: TreeClassifier().fit(X, y)):
        with pytest.raises(TreevizError, match='"inf" is infinite'):
            call()


def test_load_can_still_be_told_that_a_category_column_is_numeric():
    X, y = frame_of(pd.Categorical([10, 20]))
    assert load(X.join(y), numeric="x").dataset.schema.attributes[0].kind == "numeric"


def test_its_errors_name_no_argument_that_it_lacks():
    with pytest.raises(TreevizError, match=r"or make the column categorical\.$"):
        TreeClassifier().fit(*frame_of([*map(str, range(10)), "ten"]))


def test_shares_follow_classes_and_agree_with_predictions():
    X, _ = split(PENGUINS)
    y = np.random.default_rng(0).choice(["10", "9", "b", "B", "NA"], len(X))
    fitted = TreeClassifier(max_depth=5).fit(X, y)
    for rows in (X, X.assign(island="Atlantis", bill_depth_mm=np.nan)):
        shares, places = fitted.predict_proba(rows), np.searchsorted(fitted.classes_, fitted.predict(rows))
        assert np.allclose(shares.sum(axis=1), 1)
        assert np.array_equal(shares[np.arange(len(rows)), places], shares.max(axis=1))
    assert np.allclose(fitted.predict_proba(X).mean(axis=0), [np.mean(y == each) for each in fitted.classes_])


def test_a_class_that_is_held_out_keeps_its_column():
    X, y = np.arange(120.0)[:, None], np.array([0] + [1] * 59 + [2] * 60)
    fitted = TreeClassifier(pruning="reduced-error", hold_out=60).fit(X, y)
    assert fitted.predict_proba(X[[30, 100]]).tolist() == [[0, 1, 0], [0, 0, 1]]
    assert fitted.predict(X[[30, 100]]).tolist() == [1, 2]


def test_importances_agree_with_scikit_learn():
    X = np.random.default_rng(0).normal(size=(500, 4))
    y = X @ [3, 2, 1, 0] > 0
    theirs = DecisionTreeClassifier(criterion="entropy", max_depth=2).fit(X, y)
    assert np.allclose(TreeClassifier(max_depth=2).fit(X, y).feature_importances_, theirs.feature_importances_)
    assert not TreeClassifier(max_depth=0).fit(X, y).feature_importances_.any()


@pytest.mark.parametrize(
    ("pruning", "given", "rows"), [("random", False, 450), ("random", True, 600), ("pessimistic", False, 600)]
)
def test_rows_are_held_out_only_when_needed(pruning, given, rows):
    tree = TreeClassifier(pruning=pruning, hold_out=25).fit(*split(TRAIN), *split(VALIDATION)[: 2 * given]).tree_.tree
    assert tree.sizes[0] == rows and tree.leaves < tree.full.leaves


@pytest.mark.parametrize("file", [IRIS, PENGUINS, TRAIN], ids=lambda file: file.stem)
@pytest.mark.parametrize("kind", [None, object], ids=["plain", "objects"])
def test_it_holds_out_the_rows_that_a_file_with_a_test_set_would(file, kind):
    X, y = split(file)
    fitted = TreeClassifier(pruning="reduced-error", seed=4).fit(X.astype(kind) if kind else X, y)
    assert str(fitted.tree_) == str(prune(load(file, test=file, seed=4), "reduced-error"))


def test_too_few_rows_to_hold_out_give_a_warning():
    with pytest.warns(UserWarning, match="Pass X_val and y_val"):
        TreeClassifier(pruning="random").fit(*split(TENNIS))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda fit, X, y: fit(X, y, X), "both X_val and y_val"),
        (lambda fit, X, y: fit(X, y, X, np.zeros(len(y))), "no class in common"),
        (lambda fit, X, y: fit(X, y.where(y.index > 0)), "missing class"),
        (lambda fit, X, y: fit(X, np.arange(len(y))), "150 classes"),
        (lambda fit, X, y: fit(X * np.inf, y), "infinity"),
    ],
)
def test_a_fit_that_fails_says_why_and_leaves_no_tree(call, message):
    X, y = split(IRIS)
    fitted = TreeClassifier().fit(X, y)
    with pytest.raises(TreevizError, match=message):
        call(fitted.fit, X, y)
    with pytest.raises(NotFittedError):
        fitted.predict(X)


def test_it_can_be_pickled_and_its_tree_saved(tmp_path):
    X, y = split(PENGUINS)
    fitted = TreeClassifier(pruning="reduced-error").fit(X, y)
    assert np.array_equal(pickle.loads(pickle.dumps(fitted)).predict_proba(X), fitted.predict_proba(X))
    fitted.tree_.save(tmp_path / "tree.json")
    assert open_tree(tmp_path / "tree.json").predict(PENGUINS) == fitted.predict(X).tolist()


def test_in_a_pipeline_a_cross_validation_and_a_search():
    X, y = split(PENGUINS)
    pipeline = make_pipeline(SimpleImputer(strategy="most_frequent"), TreeClassifier())
    assert cross_val_score(pipeline, X, y, error_score="raise").mean() > 0.9
    grid = {"max_depth": np.array([0, 4]), "pruning": ["none", "reduced-error"]}
    search = GridSearchCV(TreeClassifier(), grid, scoring="roc_auc_ovr", cv=3, error_score="raise").fit(X, y)
    assert search.best_params_["max_depth"] == 4 and search.best_score_ > 0.9


@pytest.mark.parametrize(("trained", "scored"), [(bool, int), (int, bool), (bool, float)])
def test_dummies_score_as_in_scikit_learn_whether_they_are_truths_or_numbers(trained, scored):
    X, y = split(TENNIS)
    fitted, given = (pd.get_dummies(X, dtype=kind) for kind in (trained, scored))
    theirs = DecisionTreeClassifier().fit(fitted, y).score(given, y)
    assert TreeClassifier().fit(fitted, y).score(given, y) == theirs == 1


def test_sparse_columns_give_the_tree_of_dense_ones():
    X, y = split(TENNIS)
    sparse, dense = (
        make_pipeline(OneHotEncoder(sparse_output=each), TreeClassifier()).fit(X, y) for each in (True, False)
    )
    assert str(sparse[-1].tree_) == str(dense[-1].tree_)
    assert sparse.score(X, y) == 1


@pytest.mark.parametrize("form", [np.asarray, pd.DataFrame])
def test_single_precision_thresholds_print_as_typed(form):
    X, y = split(IRIS)
    singles = TreeClassifier().fit(form(X.to_numpy(np.float32)), y)
    assert str(singles.tree_) == str(TreeClassifier().fit(X.to_numpy(), y).tree_)
    at_the_threshold = form(np.array([[5, 3, 2.45, 0.8]], np.float32))
    assert singles.predict(at_the_threshold).tolist() == [y[0]]


@pytest.mark.parametrize("classes", [["b", "A", "a", "B"], ["10", "9", "x", "X"], [3, 1, 2, 0]])
def test_the_prediction_is_the_largest_probability_even_on_a_tie(classes):
    rng = np.random.default_rng(0)
    X, y = rng.integers(5, size=(300, 4)), rng.choice(classes, 300)
    model = TreeClassifier().fit(X[:200], y[:200])
    shares = model.predict_proba(X)
    assert np.any(np.isclose(shares, shares.max(axis=1, keepdims=True)).sum(axis=1) > 1)
    assert model.classes_[shares.argmax(axis=1)].tolist() == model.predict(X).tolist()
    np.testing.assert_allclose(shares.sum(axis=1), 1)


@pytest.mark.parametrize("form", [np.asarray, lambda X: pd.DataFrame(X).astype(object).astype(str)])
def test_a_new_number_counts_as_the_nearest_digit(form):
    model = TreeClassifier().fit(form([[0], [2], [4]] * 2), list("abc") * 2)
    assert model.predict(form([[-5], [1], [1.5], [3], [3.01], [600]])).tolist() == list("aabbcc")


@pytest.mark.parametrize("values", [[0, 1, 2], ["ant", "bee", "cow"]])
def test_a_category_that_only_held_out_rows_have_does_not_shift_the_others(values):
    X, y = pd.DataFrame({"x": values[:1] + values[1:] * 60}), ["b"] + ["b", "c"] * 60
    models = [TreeClassifier(pruning="reduced-error", seed=seed).fit(X, y) for seed in range(20)]
    assert any(len(model.tree_.tree.schema.attributes[0].values) == 2 for model in models)
    assert [model.score(X[1:], y[1:]) for model in models] == [1] * 20


def test_dates_and_missing_words_are_parameters():
    X = pd.DataFrame({"day": ["01/02/2024", "01/04/2024"] * 2, "area": ["NA", "NA", "EU", "EU"]})
    with pytest.raises(TreevizError, match=r"\(dates=\)"):
        TreeClassifier().fit(X, list("abab"))
    assert str(TreeClassifier(dates="month-first").fit(X, list("abab")).tree_).startswith("day <= 2024-01-03")
    assert str(TreeClassifier(missing="?").fit(X[["area"]], list("aabb")).tree_) == "area = EU : b\narea = NA : a"


def test_a_column_of_none_but_new_categories_draws_a_warning():
    X, y = split(TENNIS)
    with pytest.warns(UserWarning, match='none of the categories in column "Wind"'):
        TreeClassifier().fit(X, y).predict(X.assign(Wind="Débil"))
