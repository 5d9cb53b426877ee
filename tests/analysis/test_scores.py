"""Confusion matrices and importance, against scikit-learn."""

import numpy as np
import pytest
from hypothesis import given
from sklearn import metrics
from sklearn.tree import DecisionTreeClassifier

from tests import oracle
from tests.cases import Case, cases, examples, growths
from treeviz.analysis.metrics import Confusion, importance
from treeviz.experiment import prune
from treeviz.settings import Settings


@examples(25)
@given(cases(), growths)
def test_confusion_precision_and_recall(case, growth):
    result, classes = prune(case.grown(**growth), Settings(L=5, K=3)), list(case.dataset.classes)
    plain = oracle.random_pruning(case.id3(**growth).grow(), case.validation, 5, 3)
    labelled = [row for row in case.test if row[-1] is not None]
    truth, predicted = [str(row[-1]) for row in labelled], [str(oracle.predict(plain, row)) for row in labelled]
    confusion = Confusion.of(result.grown.tallies["test"], result.pruned, len(classes))

    matrix = metrics.confusion_matrix(truth, predicted, labels=classes)
    expected = metrics.precision_recall_fscore_support(truth, predicted, labels=classes, zero_division=np.nan)
    np.testing.assert_array_equal(confusion.matrix, matrix)
    np.testing.assert_allclose([confusion.precision, confusion.recall], expected[:2])
    np.fill_diagonal(matrix, 0)
    assert matrix[confusion.commonest_mistake] == matrix.max() if matrix.any() else not confusion.commonest_mistake


@pytest.mark.parametrize(("heuristic", "criterion"), [("information-gain", "entropy"), ("variance-impurity", "gini")])
def test_importance_counts_only_the_standing_forks(heuristic, criterion):
    rng = np.random.default_rng(0)
    numbers = rng.normal(size=(2_000, 4)).round(3)
    labels = np.digitize(numbers @ [1, 0.8, 0.6, 0] + rng.normal(size=2_000), [-1, 1])
    case = Case([[*row, label] for row, label in zip(numbers.tolist(), labels.tolist(), strict=True)], (0, 1, 2, 3))
    tree = case.grown(heuristic=heuristic).tree
    expected = DecisionTreeClassifier(criterion=criterion, max_depth=3, random_state=0).fit(numbers, labels)
    assert importance(tree.with_cuts(tree.depths == 3), heuristic) == pytest.approx(expected.feature_importances_)


def test_no_attribute_matters_where_nothing_is_gained():
    xor = Case([[a, b, a ^ b] for a in (0, 1) for b in (0, 1)])
    for depth in (0, 1):
        assert importance(xor.grown(max_depth=depth).tree, "information-gain").tolist() == [0, 0]
