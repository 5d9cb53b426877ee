"""The scores that the grower shows, against the oracle and scikit-learn."""

import numpy as np
import pytest
from hypothesis import given
from sklearn.tree import DecisionTreeClassifier

from tests import oracle
from tests.cases import Case, cases, examples, shapes
from treeviz.learn.candidates import alternatives, candidates
from treeviz.learn.impurity import GREEDY, HEURISTICS
from treeviz.settings import Settings


def at_root(case, **options):
    return candidates(case.dataset.schema, case.dataset.train, Settings(**options).growth)


@pytest.mark.parametrize("heuristic", GREEDY)
@examples(50)
@given(cases(), shapes)
def test_candidates_are_the_oracles(heuristic, case, shape):
    plain = case.id3(heuristic=heuristic, **shape)
    expected = plain.candidates(case.train) if len(set(oracle.classes_of(case.train))) > 1 else []
    for found, split in zip(at_root(case, heuristic=heuristic, **shape), expected, strict=True):
        assert list(map(str, found.split.branches)) == [condition.text(case.names) for condition in split.conditions]
        assert (found.gain, found.score) == pytest.approx((split.gain, plain.score(split)), abs=1e-12)
        assert found.best == (split in plain.best(expected))
        branches = found.branch_counts(case.dataset.train)
        assert HEURISTICS[heuristic].measure.gain(branches) == pytest.approx(split.gain, abs=1e-12)


@pytest.mark.parametrize(
    ("heuristic", "criterion", "scale"), [("information-gain", "entropy", 1), ("variance-impurity", "gini", 0.5)]
)
@pytest.mark.parametrize(("rows", "classes"), [(30, 2), (300, 3), (20_000, 5)])
def test_root_gains_are_scikit_learns(heuristic, criterion, scale, rows, classes):
    rng = np.random.default_rng(rows)
    numbers = rng.normal(size=(rows, 4)).round(3)
    labels = (numbers[:, 0] + numbers[:, 1] + rng.normal(size=rows)).astype(int) % classes
    case = Case([[*row, label] for row, label in zip(numbers.tolist(), labels.tolist(), strict=True)], (0, 1, 2, 3))
    for found, column in zip(at_root(case, heuristic=heuristic), numbers.T, strict=True):
        stump = DecisionTreeClassifier(criterion=criterion, max_depth=1).fit(column[:, None], labels).tree_
        gain = stump.impurity[0] - stump.impurity[1:] @ stump.n_node_samples[1:] / rows
        assert found.gain == pytest.approx(scale * gain, abs=1e-12)


@pytest.mark.parametrize("heuristic", ["information-gain", "variance-impurity"])
@examples(50)
@given(cases())
def test_every_alternative_has_the_gain_and_sizes_that_counting_gives(heuristic, case):
    growth = Settings(heuristic=heuristic, branching="one-vs-rest").growth
    impurity = oracle.HEURISTICS[heuristic][0]
    for found in at_root(case, heuristic=heuristic, branching="one-vs-rest"):
        column, tried = found.attribute, alternatives(found, case.dataset.train, growth)
        values = sorted({row[column] for row in case.train} - {None})
        is_numeric = column in case.numeric
        firsts = [values[: end + 1] for end in range(len(values) - 1)] if is_numeric else [[each] for each in values]
        for first, gain, sizes in zip(firsts if len(values) > 1 else [], tried.gains, tried.sizes, strict=True):
            groups = first, [value for value in values if value not in first], [None]
            sides = [[row[-1] for row in case.train if row[column] in group] for group in groups]
            remainder = sum(len(side) * impurity(side) for side in sides if side) / len(case.train)
            assert sizes.tolist() == list(map(len, sides))
            assert gain == pytest.approx(impurity(oracle.classes_of(case.train)) - remainder, abs=1e-12)
