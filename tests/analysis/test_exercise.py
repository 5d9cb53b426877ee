import csv
import hashlib
from random import Random

import pytest

from tests import oracle
from tests.cases import walk
from treeviz.analysis.exercise import Exercise
from treeviz.data.load import load
from treeviz.data.source import Source
from treeviz.homework.check import Checker
from treeviz.settings import Settings

TABLES = [Exercise.of(seed).csv() for seed in range(150)]


@pytest.mark.parametrize("heuristic", ["information-gain", "variance-impurity", "gini", "gain-ratio"])
def test_no_way_of_breaking_ties_changes_the_tree(heuristic):
    for table in TABLES:
        names, *rows = csv.reader(table.splitlines())
        trees = [oracle.ID3(rows, heuristic=heuristic, rng=Random(seed)).grow() for seed in range(6)]
        assert len({oracle.printed(tree, names) for tree in trees}) == 1
        nodes = list(walk(trees[0], rows))
        assert len(rows) == 12 and max(len(path) for *_, path in nodes) in (2, 3)
        assert all(len({row[-1] for row in here}) == 1 for node, here, _ in nodes if not node.branches)


def test_the_reader_takes_each_as_it_is_and_the_checker_marks_it():
    for table in TABLES[:40]:
        names, *rows = csv.reader(table.splitlines())
        dataset = load(Source("exercise.csv", table.encode()))
        assert (list(dataset.schema.names), len(dataset.train), dataset.notices) == (names, 12, ())
        right = oracle.printed(oracle.ID3(rows).grow(), names)
        checker = Checker(dataset, [Settings().growth])
        texts = right, right.replace(": Yes", ": No", 1)
        assert [checker.check(Source("tree", text.encode()))[0].outcome for text in texts] == ["right", "wrong"]


def test_each_seed_has_its_own_table_and_keeps_it():
    assert len(set(TABLES)) == len(TABLES)
    # Students have these on paper, so a change to them needs a line in the changelog.
    assert hashlib.sha256("".join(TABLES).encode()).hexdigest()[:12] == "966594496e31"
