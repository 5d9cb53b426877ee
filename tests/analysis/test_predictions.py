"""Explanations, row filters and the map of decision regions."""

import math
import sys

import numpy as np
import pytest
from hypothesis import given

from tests import oracle
from tests.cases import Case, cases, class_names, examples, growths, random_case, walk
from treeviz.analysis.predictions import FILTERS, Explanation, filtered_rows, rule_texts
from treeviz.analysis.regions import MOST_EDGES, Regions, most_used, plane_attributes, typical_row
from treeviz.experiment import run
from treeviz.learn.split import merged
from treeviz.learn.tree import Tree
from treeviz.settings import Settings


def explain(case, index, **options):
    return Explanation.of(case.grown(**options).tree, case.dataset.test.take(np.array([index])))


@examples(20)
@given(cases(), growths)
def test_an_explanation_follows_the_row(case, growth):
    plain = case.id3(**growth).grow()
    for index, row in enumerate(case.test[:12]):
        explanation = explain(case, index, **growth)
        node, _, path = [each for each in walk(plain, [row]) if each[1]][-1]
        assert explanation.prediction == str(node.label)
        assert class_names(explanation.tree, [explanation.shares.argmax()]) == [str(node.label)]
        assert list(map(str, explanation.tree.conditions(explanation.node))) == [c.text(case.names) for c in path]
        assert ("stops" in explanation.remark) == bool(node.branches)


@examples(30)
@given(cases(), growths)
def test_a_merged_rule_picks_the_same_rows_as_its_path(case, growth):
    tree, rows = case.grown(**growth).tree, case.train + case.test
    for node, (_, reaching, path) in zip(tree.order, walk(case.id3(**growth).grow(), rows), strict=True):
        by_text = {condition.text(case.names): condition for condition in path}
        rule = [by_text[str(condition)] for condition in merged(tree.conditions(node))]
        assert [row for row in rows if all(condition.holds(row) for condition in rule)] == reaching


@examples(30)
@given(cases(), growths)
def test_rules_made_from_their_parents_are_the_merged_paths(case, growth):
    tree = case.grown(**growth).tree
    nodes = tree.order[::-2].tolist()
    for node, rule in rule_texts(tree, nodes).items():
        assert rule.partition(" (stopped")[0] == (" AND ".join(map(str, merged(tree.conditions(node)))) or "every row")


def test_the_rules_of_a_deep_tree_read_each_branch_once(monkeypatch):
    tree = Case([[float(number), number % 2] for number in range(300)], (0,)).grown().tree
    calls, condition = [], Tree.condition
    monkeypatch.setattr(Tree, "condition", lambda tree, node: calls.append(node) or condition(tree, node))
    rule_texts(tree, np.flatnonzero(~tree.is_fork).tolist())
    assert (tree.depth, len(calls)) == (299, tree.size - 1)


def test_a_query_exactly_on_a_threshold_goes_left():
    case = Case([[2.3, "low"], [2.4, "high"]], (0,), test=[[2.35, None], [math.nextafter(2.35, 3), None]])
    found = [
        (each.prediction, rule_texts(each.tree, [each.node])[each.node])
        for each in (explain(case, 0), explain(case, 1))
    ]
    assert found == [("low", "a <= 2.35"), ("high", "a > 2.35")]


def test_a_row_that_stops_says_why():
    case = Case([[1.0, "no"], [None, "yes"]], (0,), test=[[7.5, None]])
    assert "its a is 7.5" in explain(case, 0).remark
    case = Case([["x", "no"], ["y", "yes"]], test=[[None, None]])
    assert "its a is missing" in explain(case, 0).remark


def test_the_row_filters():
    case = random_case(11, 60, "bbbbb")
    result, full = run(case.dataset, Settings(L=20)), case.id3().grow()
    trees = full, oracle.random_pruning(full, case.validation, 20, 10)
    expected = {name: [] for name in FILTERS}
    for index, row in enumerate(case.test):
        before, after = (oracle.predict(tree, row) == row[-1] for tree in trees)
        passes = True, row[-1] is not None and not after, after and not before, before and not after
        for name in np.compress(passes, FILTERS):
            expected[name].append(index)
    assert all(expected.values())
    assert {name: filtered_rows(result, "test", name).tolist() for name in FILTERS} == expected


def plane(case):
    return Regions.of(case.grown().tree, case.dataset.train, 0, 1, typical_row(case.dataset.train))


@pytest.mark.parametrize("seed", range(8))
def test_every_point_of_a_cell_has_the_cells_class(seed):
    case = random_case(seed, 80, "nncn")
    regions, plain, typical = plane(case), case.id3().grow(), typical_row(case.dataset.train)
    others = [typical.value(case.dataset.schema, 0, attribute) for attribute in (2, 3)]
    for (y, x), label in np.ndenumerate(regions.labels):
        lowest = math.nextafter(regions.x_edges[x], math.inf), math.nextafter(regions.y_edges[y], math.inf)
        for corner in (lowest, (regions.x_edges[x + 1], regions.y_edges[y + 1])):
            assert str(oracle.predict(plain, [*corner, *others])) == case.dataset.classes[label]


@pytest.mark.parametrize(
    "values",
    [[1.0, 1 + 2**-52, 1 + 2**-51, 1 + 3 * 2**-52], [-sys.float_info.max, 0.0, sys.float_info.max], [0.0, 5e-324]],
)
def test_extreme_numbers_lie_in_cells_of_their_own_class(values):
    regions = plane(Case([[value, 0.0, index % 2] for index, value in enumerate(values)], (0, 1)))
    assert np.isfinite(regions.x_edges).all()
    cells = np.maximum(np.searchsorted(regions.x_edges, values) - 1, 0)
    assert regions.labels[0, cells].tolist() == [index % 2 for index in range(len(values))]


def test_too_many_thresholds_give_an_even_grid():
    regions = plane(Case([[float(number), 0.0, number % 2] for number in range(2 * MOST_EDGES)], (0, 1)))
    assert len(regions.x_edges) == MOST_EDGES and set(regions.labels.flat) == {0, 1}


def test_the_planes_attributes_and_the_typical_row():
    rows = [[None, 1.0, 4.0, "x", None, 0], [None, 1.0, 9.0, "y", None, 1], [None, None, 5.0, "y", None, 0]]
    case = Case(rows, (0, 1, 2))
    schema, train = case.dataset.schema, case.dataset.train
    assert most_used(case.grown().tree, plane_attributes(schema, train)) == [2, 1]
    assert [typical_row(train).value(schema, 0, attribute) for attribute in range(5)] == [None, 1, 5, "y", None]
