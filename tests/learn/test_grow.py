"""Growth and prediction, against the oracle."""

import random
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given

from tests import oracle
from tests.cases import Case, cases, class_names, examples, limited_shapes, random_case, seeds, shapes, walk
from treeviz import progress
from treeviz.errors import TreevizError
from treeviz.learn import id3, workspace
from treeviz.learn.impurity import GREEDY
from treeviz.learn.split import ThresholdSplit

every_heuristic = pytest.mark.parametrize("heuristic", GREEDY)
every_branching = pytest.mark.parametrize("branching", id3.BRANCHINGS)


@every_heuristic
@examples(150)
@given(cases(), shapes | limited_shapes)
def test_tree_and_predictions_are_the_oracles(heuristic, case, shape):
    grown, plain = case.grown(heuristic=heuristic, **shape), case.id3(heuristic=heuristic, **shape).grow()
    tree = grown.tree
    assert str(tree) == case.text(plain)
    assert tree.leaves == oracle.leaves(plain)
    assert tree.sizes[tree.order].tolist() == [len(rows) for _, rows, _ in walk(plain, case.train)]
    for name, rows in case.sets.items():
        predicted = class_names(tree, tree.predict(case.dataset.sets[name]))
        assert predicted == [str(oracle.predict(plain, row)) for row in rows]
        assert grown.correct(tree)[name] == oracle.correct(plain, rows)


@every_heuristic
@every_branching
def test_a_larger_tree_is_the_oracles(heuristic, branching):
    case, options = random_case(5, 600, "nncbncb", 4), {"heuristic": heuristic, "branching": branching}
    assert case.printed(**options) == case.text(case.id3(**options).grow())


@every_heuristic
def test_a_hundred_classes(heuristic):
    rng = random.Random(0)
    case = Case([[float(rng.randrange(12)), rng.randrange(5), index % 100] for index in range(250)], (0,))
    assert case.printed(heuristic=heuristic) == case.text(case.id3(heuristic=heuristic).grow())


@every_heuristic
@examples(30)
@given(cases(200), limited_shapes, seeds)
def test_row_order_never_matters(heuristic, case, shape, seed):
    shuffled = replace(case, train=random.Random(seed).sample(case.train, len(case.train)))
    assert shuffled.printed(heuristic=heuristic, **shape) == case.printed(heuristic=heuristic, **shape)


@every_heuristic
@pytest.mark.parametrize(
    ("rows", "numeric", "expected"),
    [
        pytest.param([["x", "yes"], ["y", "yes"]], (), "yes", id="one class"),
        pytest.param([["x", 1.5, "no"]], (1,), "no", id="one row"),
        pytest.param([["x", 1.0, "no"], ["x", 1.0, "yes"], ["x", 1.0, "yes"]], (1,), "yes", id="constant columns"),
        pytest.param([[None, None, "yes"], [None, None, "no"]], (1,), "no", id="all missing"),
        pytest.param([["yes"], ["no"], ["yes"]], (), "yes", id="no attributes"),
        pytest.param([["x", 10], ["x", 9], ["y", -1]], (), "a = x : 9\na = y : -1", id="contradictory rows"),
        pytest.param([[2.5, "no"], [None, "yes"]], (0,), "a <= 2.5 : no\na is missing : yes", id="only gaps split"),
    ],
)
def test_degenerate_tables(heuristic, rows, numeric, expected):
    assert Case(rows, numeric).printed(heuristic=heuristic) == expected


@every_branching
def test_only_missing_categories_make_the_split(branching):
    case = Case([["x", "no"], [None, "yes"]])
    assert case.printed(branching=branching) == "a = x : no\na is missing : yes"


@every_heuristic
def test_zero_gain_does_not_stop_growth(heuristic):
    grown = Case([[a, b, a ^ b] for a in (0, 1) for b in (0, 1)]).grown(heuristic=heuristic)
    assert grown.accuracy(grown.tree) == {"train": 1}


@pytest.mark.parametrize(("branching", "expected"), [("multiway", ["no", "no"]), ("one-vs-rest", ["yes", "no"])])
def test_a_new_category_and_a_new_gap(branching, expected):
    case = Case([["x", "no"], ["x", "no"], ["y", "yes"]], test=[["new", None], [None, None]])
    tree = case.grown(branching=branching).tree
    assert class_names(tree, tree.predict(case.dataset.test)) == expected


def alternating(rows):
    return Case([[float(number), number % 2] for number in range(rows)], (0,))


def test_sorted_alternating_labels_grow_as_deep_as_the_limit():
    grown = alternating(id3.DEPTH_LIMIT + 1).grown()
    assert grown.tree.depth == id3.DEPTH_LIMIT
    assert grown.tree.predict(grown.dataset.train).tolist() == grown.dataset.train.labels.tolist()


def test_a_deeper_tree_is_refused_and_the_cure_works():
    case = alternating(id3.DEPTH_LIMIT + 2)
    with pytest.raises(TreevizError, match=f"{id3.DEPTH_LIMIT:,} levels deep. Set a maximum depth"):
        case.grown()
    assert case.grown(max_depth=id3.DEPTH_LIMIT).tree.depth == id3.DEPTH_LIMIT


def test_a_long_crawl_is_refused_before_it_reaches_the_limit(monkeypatch):
    case = alternating(60_000)
    monkeypatch.setattr(id3, "NODE_LIMIT", 300)  # reached at depth 150, so only an earlier refusal speaks of depth
    with pytest.raises(TreevizError, match="levels deep"):
        case.grown()
    assert case.grown(max_depth=120).tree.depth == 120


@pytest.mark.parametrize(("limit", "per_node"), [("NODE_LIMIT", 1), ("COUNT_LIMIT", 3)])
def test_node_limits_are_exact(monkeypatch, limit, per_node):
    case = random_case(1, classes=3)
    size = case.grown().tree.size
    monkeypatch.setattr(id3, limit, size * per_node)
    assert case.grown().tree.size == size
    monkeypatch.setattr(id3, limit, size * per_node - 1)
    with pytest.raises(TreevizError, match=f"over {size - 1} nodes"):
        case.grown()


@pytest.mark.parametrize("levels", [1, 2, 3])
@pytest.mark.parametrize("branching", id3.BRANCHINGS)
def test_with_few_histograms_to_subtract_from_the_tree_is_still_the_oracles(monkeypatch, levels, branching):
    monkeypatch.setattr(workspace, "HISTOGRAM_LEVELS", levels)
    for seed in range(10):
        case = random_case(seed, classes=3)
        assert case.printed(branching=branching) == case.text(case.id3(branching=branching).grow())


def test_a_chosen_threshold_is_taken_and_the_rest_grows_from_it():
    case = Case([[1.0, "no"], [2.0, "no"], [3.0, "yes"], [4.0, "yes"]], (0,))
    choice = ThresholdSplit(case.dataset.schema, 0, 1.25)
    assert str(case.grown({0: choice}).tree) == "a <= 1.25 : no\na > 1.25 :\n| a <= 2.5 : no\n| a > 2.5 : yes"


@pytest.mark.parametrize(("threshold", "last"), [(1.5, None), (9.0, 4.0)])
def test_a_choice_that_strands_rows_or_divides_none_is_passed_over(threshold, last):
    case = Case([[1.0, "no"], [2.0, "no"], [3.0, "yes"], [last, "yes"]], (0,))
    choice = ThresholdSplit(case.dataset.schema, 0, threshold)
    assert str(case.grown({0: choice}).tree) == case.text(case.id3().grow())


@pytest.mark.parametrize(
    "values",
    [[2] * 32, [2] * 70, [3] * 43, [63, *[2] * 7], [64, *[2] * 7], [65, *[2] * 7], [*[7] * 9, 1, 1, 9]],
    ids=["one word", "three words", "across words", "63", "64", "too many", "constants"],
)
@pytest.mark.parametrize("gaps", [0, 0.05])
@pytest.mark.parametrize("branching", ["multiway", "one-vs-rest"])
def test_tables_at_the_edges_of_one_hot_words(values, gaps, branching):
    """Over 255 rows of a class, so that a byte would overflow."""
    rng = random.Random(len(values))
    rows = [[None if rng.random() < gaps else rng.randrange(count) for count in values] for _ in range(620)]
    case = Case([[*row, ((row[0] or 0) + (row[-1] or 0) + (rng.random() < 0.1)) % 2] for row in rows])
    options = {"branching": branching, "max_depth": 4}
    assert case.printed(**options) == case.text(case.id3(**options).grow())


@examples(40)
@given(cases(), shapes)
def test_gini_grows_the_tree_of_variance_impurity(case, shape):
    assert case.printed(heuristic="gini", **shape) == case.printed(heuristic="variance-impurity", **shape)


def test_misclassification_that_peels_off_a_row_at_a_time_is_refused_early():
    numbers = np.arange(40_000.0)
    case, heard = Case([[number, (number > 20_000) != (number % 10 == 5)] for number in numbers.tolist()], (0,)), []
    with pytest.raises(TreevizError, match="levels deep"), progress.watched_by(heard.append):
        case.grown(heuristic="misclassification")
    assert len(heard) < 5
