"""A pruned tree is a mask over the full one. It must behave like a tree that was really cut."""

import random

import numpy as np
from hypothesis import given

from tests import oracle
from tests.cases import cases, class_names, examples, growths, seeds, walk


@examples(80)
@given(cases(), growths, seeds)
def test_any_cuts_print_predict_and_score_as_real_ones(case, growth, seed):
    grown, plain, rng = case.grown(**growth), case.id3(**growth).grow(), random.Random(seed)
    cuts = [pair for pair in zip(grown.tree.forks, oracle.forks(plain), strict=True) if rng.random() < 0.2]
    for _, fork in cuts:
        fork.branches = []
    tree = grown.tree.with_cuts(node for node, _ in cuts)

    assert str(tree) == case.text(plain)
    assert (tree.leaves, tree.depth) == (oracle.leaves(plain), max(len(path) for *_, path in walk(plain, [])))
    for name, rows in case.sets.items():
        expected = [str(oracle.predict(plain, row)) for row in rows]
        assert class_names(tree, tree.predict(case.dataset.sets[name])) == expected
        assert class_names(tree, grown.tallies[name].predictions(tree)) == expected
        assert grown.correct(tree)[name] == oracle.correct(plain, rows)


@examples(40)
@given(cases(), growths)
def test_each_node_knows_its_rows_and_its_path(case, growth):
    grown, plain = case.grown(**growth), case.id3(**growth).grow()
    tree = grown.tree
    for node, (_, rows, path) in zip(tree.order.tolist(), walk(plain, case.test), strict=True):
        assert [case.test[index] for index in grown.tallies["test"].reaching(node)] == rows
        assert list(map(str, tree.conditions(node))) == [condition.text(case.names) for condition in path]
    assert np.allclose(tree.shares(tree.order).sum(axis=1), 1)
