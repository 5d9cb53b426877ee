"""A cause is named when a program with that bug grew the tree, and not otherwise."""

import random

import pytest
from hypothesis import assume, given

from tests import oracle
from tests.cases import Case, cases, examples, growths, random_case, sample, seeds, walk
from tests.homework.buggy import CAUSES, Student
from tests.homework.homework_helpers import TENNIS, verdict
from tests.homework.printers import PRINTERS
from treeviz.cli.terminal import with_flag
from treeviz.homework.judge import FaultKind
from treeviz.homework.report import arithmetic_lines, fault_html
from treeviz.learn.impurity import DISTINCT, GREEDY, HEURISTICS

every_heuristic = pytest.mark.parametrize("heuristic", GREEDY)
BIG = random_case(3, 200, "bbbcccn", 2, gaps=0)


@pytest.mark.parametrize(
    ("used", "cause"),
    [
        ({"heuristic": "gini"}, "a best one by variance impurity or Gini"),
        *(({"heuristic": name}, f"a best one by {HEURISTICS[name].label.lower()}") for name in DISTINCT[1:]),
        ({"branching": "one-vs-rest"}, "with one-vs-rest branching"),
        ({"max_depth": 2}, "right as a pruned tree"),
    ],
)
def test_other_settings_are_named_as_the_cause(used, cause):
    found = verdict(BIG.dataset, BIG.printed(**used))
    assert found.outcome == "wrong" and cause in found.diagnosis.worded(with_flag)


@every_heuristic
def test_the_lowest_score_in_place_of_the_highest(heuristic):
    id3 = BIG.id3(heuristic=heuristic)
    id3.best = lambda candidates: sorted(candidates, key=id3.score)[:1]
    assert "the lowest gain" in verdict(BIG.dataset, BIG.text(id3.grow()), heuristic=heuristic).cause


@pytest.mark.parametrize("limit", [{"max_depth": 2}, {"min_rows": 30}])
def test_going_past_a_limit(limit):
    found = verdict(BIG.dataset, BIG.printed(), **limit)
    assert found.faults[0].kind is FaultKind.PAST_LIMIT and "limit" in found.cause


@pytest.mark.parametrize("bug", CAUSES)
def test_each_classic_bug_is_named(bug):
    wrong = 0
    for seed, kinds in enumerate(["bbbbbbbb", "cccccc", "bbccn", "bbbcc"] * 2):
        case = random_case(f"{bug} {seed}", 100, kinds, 2 + seed // 4, gaps=0)
        found = verdict(case.dataset, case.text(Student(case.train, case.numeric, bug).tree()))
        if found.outcome != "right":  # on some tables a bug does no harm
            wrong += 1
            assert CAUSES[bug] in found.cause, seed
    assert wrong >= 2


def test_a_student_with_no_bug_is_right():
    assert verdict(BIG.dataset, BIG.text(Student(BIG.train, BIG.numeric).tree())).outcome == "right"


@pytest.mark.parametrize("bug", CAUSES)
def test_on_a_large_tree_no_other_bug_is_named(bug):
    case = random_case(7, 300, "b" * 12, 2, gaps=0)
    found = verdict(case.dataset, case.text(Student(case.train, (), bug).tree()))
    assert {words for words in CAUSES.values() if words in found.cause} == {CAUSES[bug]}


def test_a_split_chosen_at_random_is_put_down_to_no_bug():
    case = random_case(7, 300, "b" * 12, 2, gaps=0)
    for seed in range(10):
        rng = random.Random(seed)
        id3 = case.id3(rng)
        tree = id3.grow()
        node, rows, path = rng.choice([place for place in walk(tree, case.train) if len(place[2]) == 2])
        worse = rng.choice(sorted(id3.candidates(rows), key=id3.score)[:-3])
        node.branches = id3.fork(rows, worse, len(path), node.label).branches
        found = verdict(case.dataset, case.text(tree))
        assert (found.outcome, found.cause) == ("wrong", "")


@examples(150)
@given(cases(12), growths, seeds)
def test_any_tree_at_all_is_judged_and_explained(case, growth, seed):
    """Its splits fall at random, and need not divide any rows."""
    rng = random.Random(seed)
    id3 = case.id3(rng, **growth)
    splits = [split for column in range(len(case.names)) for split in id3.splits(case.train, column)]
    assume(splits)

    def grow(rows, depth):
        labels = oracle.classes_of(rows or case.train)
        tests = rng.choice(splits).conditions if depth == 0 or rng.random() < 0.8**depth * (depth < 4) else []
        below = [(test, grow(list(filter(test.holds, rows)), depth + 1)) for test in tests]
        return oracle.Node(max(labels, key=labels.count), below)

    tree = grow(case.train, 0)
    found = verdict(case.dataset, case.text(tree), pruned=rng.random() < 0.5, **growth)
    assert found.accuracy["train"] == oracle.correct(tree, case.train) / len(case.train)
    if found.faults:
        assert f"on line {found.faults[0].line}" in fault_html(found)
        assert not any("nan" in line for line in arithmetic_lines(found))


def test_branches_swapped_at_one_fork():
    tree = BIG.id3().grow()
    fork = next(fork for fork in oracle.forks(tree)[1:] if len(fork.branches) == 2)
    (first, one), (second, other) = fork.branches
    fork.branches = [(first, other), (second, one)]
    assert verdict(BIG.dataset, BIG.text(tree)).cause.startswith("branches swapped")


def test_a_wrong_threshold():
    case = Case([[float(number), number > 6] for number in range(20)], (0,))
    text = "a <= 9.5 :\n| a <= 6.5 : False\n| a > 6.5 : True\na > 9.5 : True"
    assert verdict(case.dataset, text).cause.startswith("a wrong threshold")
    assert verdict(case.dataset, text).cause.endswith("a slip at that one fork")


def test_one_fork_is_no_evidence_of_a_bug_and_keeps_its_own_sign():
    case = Case([[1.0, "no"], [2.0, "no"], [3.0, "yes"], [4.1, "yes"]], (0,))
    found = verdict(case.dataset, "a < 4.1 : no\na >= 4.1 : yes")
    assert found.cause == ""
    assert "here a < 4.1 gains" in found.finding(with_flag) and "Gain(a < 4.1)" in arithmetic_lines(found)[0]
    assert "4.0999" not in fault_html(found)


@pytest.mark.parametrize("text", ["Yes", "Outlook = Overcast : Yes\nOutlook = Rain : Yes\nOutlook = Sunny : No"])
def test_a_mere_stop_is_put_down_to_no_wrong_score(text):
    assert verdict(sample("tennis"), text).cause.startswith("an early stop")


def test_always_the_first_attribute():
    case = random_case(7, 100, "b" * 6, 2, gaps=0)
    student = Student(case.train)
    student.choose = lambda rows, splits: splits[0]
    assert verdict(case.dataset, case.text(student.tree())).cause.startswith("the first attribute")


def test_faults_of_several_kinds_have_no_one_cause():
    text = TENNIS.replace("Overcast : Yes", "Overcast : No").replace("| Wind = Weak : Yes\n", "")
    assert (len(verdict(sample("tennis"), text).faults), verdict(sample("tennis"), text).cause) == (2, "")


def test_counts_show_that_a_tree_was_grown_on_other_rows():
    half = Case(BIG.train[:100], BIG.numeric)
    found = verdict(BIG.dataset, PRINTERS["counts after the branch"](half, half.id3().grow()))
    assert found.cause.startswith("other training rows") and "grown on other rows" in found.remarks[0]


def test_the_submitted_line_is_quoted_beside_mitchells_arithmetic():
    found = verdict(sample("tennis"), "Mine:\nWind = Strong : No\nWind = Weak : Yes", pruned=True)
    assert (found.faults[0].line, found.faults[0].quote) == (2, "Wind = Strong : No")
    assert arithmetic_lines(found) == [
        "Submitted: Gain(Wind) = 0.940 - (6/14 * 1.000 + 8/14 * 0.811) = 0.048",
        "Due: Gain(Outlook) = 0.940 - (4/14 * 0 + 5/14 * 0.971 + 5/14 * 0.971) = 0.247",
    ]
