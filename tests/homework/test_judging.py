"""Right trees pass however their ties fell, and a planted fault is found where it was planted."""

import random
import re

import pytest
from hypothesis import assume, given

from tests import oracle
from tests.cases import Case, cases, examples, growths, limited_shapes, random_case, sample, seeds, shapes, walk
from tests.homework.homework_helpers import verdict
from treeviz.cli.terminal import with_flag
from treeviz.data.samples import SAMPLES
from treeviz.data.source import Source
from treeviz.homework.check import Checker
from treeviz.homework.judge import FaultKind
from treeviz.learn.impurity import DISTINCT, GREEDY
from treeviz.settings import Settings
from treeviz.ui.homework.inputs import faulty_example

every_heuristic = pytest.mark.parametrize("heuristic", GREEDY)
CLEAR = 1e-9


def shuffle_branches(tree, rng):
    for fork in oracle.forks(tree):
        rng.shuffle(fork.branches)


@every_heuristic
@examples(120)
@given(cases(), shapes | limited_shapes, seeds)
def test_any_tie_may_fall_any_way(heuristic, case, shape, seed):
    rng = random.Random(seed)
    tree = case.id3(rng, heuristic=heuristic, **shape).grow()
    shuffle_branches(tree, rng)
    found = verdict(case.dataset, case.text(tree), heuristic=heuristic, **shape)
    assert found.outcome == "right", found.finding(with_flag)
    assert found.accuracy["train"] == oracle.correct(tree, case.train) / len(case.train)


@pytest.mark.parametrize("branching", ["multiway", "one-vs-rest"])
def test_tied_splits_of_one_attribute_may_differ_in_gain_ratio(branching):
    """Which of them is taken then decides which attribute wins."""
    options, decided_by_a_tie = {"heuristic": "gain-ratio", "branching": branching, "max_depth": 1}, 0
    for seed in range(1_500):
        case = random_case(seed, 7, "nnn" if branching == "multiway" else "ccc", 4, gaps=0)
        id3 = case.id3(**options)
        allowed = {tuple(split.conditions) for split in id3.best(id3.candidates(case.train))}
        id3.rng = random.Random(seed)
        for split in id3.best(id3.candidates(case.train)):
            if split.conditions[0].column not in {conditions[0].column for conditions in allowed}:
                decided_by_a_tie += 1
                tree = id3.fork(case.train, split, 0, case.train[0][-1])
                assert verdict(case.dataset, case.text(tree), **options).outcome == "right"
    assert decided_by_a_tie


@examples(40)
@given(cases(), growths)
def test_the_submitted_trees_own_accuracy(case, growth):
    tree = oracle.random_trial(case.id3(**growth).grow(), 3, 0, 0)
    found = verdict(case.dataset, case.text(tree), pruned=True, **growth)
    assert found.outcome == "right"
    assert found.accuracy == {
        name: oracle.correct(tree, rows) / sum(row[-1] is not None for row in rows) for name, rows in case.sets.items()
    }


def best_gain(id3, rows):
    return max((split.gain for split in id3.candidates(rows)), default=0)


# Each planter lists the ways to spoil one node: a replacement for it, and the conditions from it to the fault.


def wrong_attribute(id3, node, rows, depth):
    candidates = id3.candidates(rows) if node.branches else []
    every_split = [split for column in range(len(id3.values)) for split in id3.splits(rows, column)]
    # A split that ties with its attribute's best could have been the rival, so all of those must beat it.
    rivals = [s for best in id3.best(candidates) for s in every_split if abs(s.gain - best.gain) < CLEAR]
    for split in candidates:
        if id3.score(split) < min(map(id3.score, rivals)) - CLEAR and not any(
            abs(other.gain - split.gain) < CLEAR and id3.score(other) > id3.score(split) + CLEAR
            for other in id3.splits(rows, split.conditions[0].column)
        ):
            yield id3.fork(rows, split, depth, node.label), []


def wrong_threshold(id3, node, rows, depth):
    splits = id3.splits(rows, node.branches[0][0].column) if node.branches else []
    for split in splits:
        if split.gain < max(other.gain for other in splits) - CLEAR:
            yield id3.fork(rows, split, depth, node.label), []


def lost_branch(id3, node, rows, depth):
    for condition, _ in node.branches:
        rest = [branch for branch in node.branches if branch[0] != condition]
        # A lone `is missing` line no longer says what the test was, and one line alone is no tree.
        is_tree = depth or len(rest) > 1 or any(child.branches for _, child in rest)
        if is_tree and any(map(condition.holds, rows)) and any(other.operator != "is missing" for other, _ in rest):
            yield oracle.Node(node.label, rest), [condition]


def wrong_leaf(id3, node, rows, depth):
    labels = oracle.classes_of(rows)
    for label in sorted(set(oracle.classes_of(id3.rows))) if not node.branches else []:
        if labels.count(label) < labels.count(node.label):
            yield oracle.Node(label), []


def early_stop(id3, node, rows, depth):
    if node.branches and best_gain(id3, rows) > CLEAR:
        yield oracle.Node(node.label), []


@pytest.mark.parametrize(
    ("plant", "kind", "cause"),
    [
        (wrong_attribute, FaultKind.WRONG_SPLIT, ""),
        (wrong_threshold, FaultKind.WRONG_SPLIT, ""),
        (lost_branch, FaultKind.LOST_BRANCH, "a lost branch"),
        (wrong_leaf, FaultKind.WRONG_LEAF, "a wrong leaf"),
        (early_stop, FaultKind.EARLY_STOP, "an early stop"),
    ],
)
@examples(70)
@given(cases(30), growths, seeds)
def test_one_planted_fault_is_found_where_it_was_planted(plant, kind, cause, case, growth, seed):
    rng = random.Random(seed)
    id3 = case.id3(rng, **growth)
    tree = id3.grow()
    places = list(walk(tree, case.train))
    rng.shuffle(places)
    spoilt = ((node, path, way) for node, rows, path in places if (way := list(plant(id3, node, rows, len(path)))))
    node, path, ways = next(spoilt, (None, None, None))
    assume(node)
    replacement, onward = rng.choice(ways)
    node.label, node.branches = replacement.label, replacement.branches

    found = verdict(case.dataset, case.text(tree), **growth)
    assert [fault.kind for fault in found.faults] == [kind]
    assert found.place == [condition.text(case.names) for condition in (*path, *onward)]
    assert cause in found.cause


def test_the_first_fault_is_the_first_on_the_page():
    found = verdict(Case([["x", "no"], ["y", "yes"]]).dataset, "a = y : no\na = x : yes")
    assert [fault.line for fault in found.faults] == [1, 2]
    assert found.finding(with_flag).startswith("Line 1, where a = y") and found.finding(with_flag).endswith(
        "1 more fault after it."
    )


def test_a_wrong_attribute_is_shown_with_both_gains():
    found = verdict(sample("tennis"), "Wind = Strong : No\nWind = Weak : Yes", pruned=True)
    assert found.finding(with_flag) == "Line 1, at the root: here Wind gains 0.048, but Outlook gains 0.247."


def test_a_fork_with_only_its_missing_branch_left_is_wrong():
    case = Case([[1.0, 0, "no"], [2.0, 0, "yes"], [None, 0, "yes"], [None, 1, "no"]], (0,))
    found = verdict(case.dataset, "a is missing :\n| b = 0 : yes\n| b = 1 : no")
    assert FaultKind.LOST_BRANCH in [fault.kind for fault in found.faults]


@pytest.mark.parametrize(
    ("threshold", "outcome"), [("1", "right"), ("1.99", "right"), ("2", "wrong"), ("0.99", "wrong")]
)
def test_a_threshold_is_right_if_it_divides_the_rows_as_the_best_does(threshold, outcome):
    case = Case([[1.0, "no"], [2.0, "yes"]], (0,))
    assert verdict(case.dataset, f"a <= {threshold} : no\na > {threshold} : yes").outcome == outcome


@pytest.mark.parametrize(
    ("threshold", "outcome"),
    [("1.23", "right"), ("1.2", "right"), ("1", "right"), ("1.20", "wrong"), ("1.3", "wrong"), ("1.24", "wrong")],
)
def test_a_threshold_is_right_if_the_best_rounds_to_it(threshold, outcome):
    case = Case([[0.5, "no"], [1.231, "no"], [1.233, "yes"], [1.4, "yes"]], (0,))
    found = verdict(case.dataset, f"a <= {threshold} : no\na > {threshold} : yes")
    assert found.outcome == outcome and (found.accuracy["train"] == 1) == (outcome == "right")


@pytest.mark.parametrize(
    ("below", "above", "outcome"),
    [
        ("<= 1.23", "> 1.23", "right"),
        ("< 2.57", ">= 2.57", "wrong"),
        ("< 2.6", ">= 2.6", "right"),
        ("<= 2.6", "> 2.6", "wrong"),
    ],
)
def test_a_threshold_on_a_value_may_be_rounded_too(below, above, outcome):
    case = Case([[1.0, "no"], [1.234, "no"], [2.561, "yes"], [3.0, "yes"]], (0,))
    assert verdict(case.dataset, f"a {below} : no\na {above} : yes").outcome == outcome


@pytest.mark.parametrize("decimals", [0, 1, 2])
def test_rounding_that_blurs_tied_thresholds(decimals):
    for seed in range(40):
        rng = random.Random(seed)
        case = Case([[rng.uniform(0, 3), rng.uniform(0, 3), rng.choice("xy")] for _ in range(20)], (0, 1))
        exact = case.text(case.id3(rng).grow())
        rounded = re.sub(r"[0-9]+\.[0-9]+", lambda number: f"{float(number[0]):.{decimals}f}", exact)
        assert verdict(case.dataset, rounded).outcome == "right", seed


@pytest.mark.parametrize("text", ["0", "1", "b = 0 :\n| a = 0 : 0\n| a = 1 : 1\nb = 1 :\n| a = 0 : 1\n| a = 1 : 0"])
def test_at_zero_gain_a_tree_may_stop_or_go_on(text):
    assert verdict(Case([[a, b, a ^ b] for a in (0, 1) for b in (0, 1)]).dataset, text).outcome == "right"


@examples(30)
@given(cases(), seeds)
def test_a_branch_that_no_row_reaches_may_be_left_out(case, seed):
    tree = case.id3(random.Random(seed)).grow()
    for node, rows, _ in walk(tree, case.train):
        node.branches = [branch for branch in node.branches if any(map(branch[0].holds, rows))]
    assert verdict(case.dataset, case.text(tree)).outcome == "right"


BIG = random_case(3, 200, "bbbcccn", 2, gaps=0)


def test_a_tree_may_be_right_by_any_of_several_heuristics():
    checker = Checker(BIG.dataset, [Settings(heuristic=name).growth for name in DISTINCT])
    found = checker.check_all(Source(name, BIG.printed(heuristic=name).encode()) for name in DISTINCT)
    assert [(each.outcome, each.judgement.standard.growth.heuristic) for each in found] == [
        ("right", n) for n in DISTINCT
    ]


@every_heuristic
@pytest.mark.parametrize("name", SAMPLES)
def test_the_example_with_a_mistake_has_one(heuristic, name):
    text = faulty_example(sample(name), Settings(heuristic=heuristic).growth)
    assert verdict(sample(name), text, heuristic=heuristic).outcome == "wrong"


def test_the_example_has_a_mistake_even_in_a_long_tree_of_one_attribute():
    case = Case([[float(number), number % 2] for number in range(400)], (0,))
    assert verdict(case.dataset, faulty_example(case.dataset, Settings().growth)).outcome == "wrong"
