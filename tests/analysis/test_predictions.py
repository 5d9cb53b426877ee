"""Explanations and row filters."""

import math

import numpy as np
from hypothesis import given

from tests import oracle
from tests.cases import Case, cases, class_names, examples, growths, random_case, walk
from treeviz.analysis.predictions import FILTERS, Explanation, filtered_rows, rule_texts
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
