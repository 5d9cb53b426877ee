"""A heading sets how its tree is judged, unless the user chose otherwise."""

import pytest

from tests.cases import random_case, sample
from tests.homework.homework_helpers import TENNIS, verdict, verdicts
from treeviz.errors import TreevizError
from treeviz.experiment import run
from treeviz.export import FORMATS
from treeviz.export.saved import to_json
from treeviz.homework.check import Checker
from treeviz.homework.report import how_judged
from treeviz.settings import Settings

CASE = random_case(3, 200, "bbbcccn", 2, gaps=0)


@pytest.mark.parametrize(
    ("above", "judged_by"),
    [
        ("My tree", "information gain, unpruned"),
        ("== VARIANCE_IMPURITY ==", "variance impurity, unpruned"),
        ("Tree by Gini index (pruned)", "Gini, pruned"),
        ("Tree using majority error:", "misclassification, unpruned"),
        ("Information gain ratio, after post-pruning:", "gain ratio, pruned"),
        ("Gain ratio\nAfter pruning\n-----", "gain ratio, pruned"),
        ("Gain ratio\nAccuracy: 75%", "gain ratio, unpruned"),
        ("Pruned tree (L = 4, K = 10)", "information gain, pruned"),
        ("J48 unpruned tree", "information gain, unpruned"),
        ("Before post-pruning", "information gain, unpruned"),
        ("The tree is not pruned", "information gain, unpruned"),
        ("Variance impurity, after pruning: 76.05%", "information gain, unpruned"),
        ("Accuracy of the pruned tree is 76", "information gain, unpruned"),
        ("Enter L for pruning:", "information gain, unpruned"),
    ],
)
def test_what_a_heading_says(above, judged_by):
    assert verdict(sample("tennis"), f"{above}\n{TENNIS}").judged_by == judged_by


STUMP = "Outlook = Overcast : Yes\nOutlook = Rain : Yes\nOutlook = Sunny : No"
EARLY_STOPS = {
    "right": [
        "Reduced Error Pruned Tree:",
        "Cost complexity pruning result",
        "Max depth 3, pruned tree",
        "Pruned tree (test accuracy: 71%)",
        "Pruned tree\nAccuracy before pruning 0.7\nValidation 0.7\nTest 0.7",
        "2. Tree after prune",
        "Pruned: True",
    ],
    "wrong": [
        "Pruned: False",
        "Pruned:\nno",
        "Options: K=5 pruned=False",
        "Post-pruning: off",
        "My tree (not yet pruned)",
        "The tree to be pruned",
        "We did not get to pruning.",
        "Pruned 0 nodes",
    ],
    "unreadable": [
        "Lab 2: trees and pruning",
        "Pruned tree accuracy: 0.7",
        "Pruned tree\nAccuracy: 0.7\nGini tree",
        "Pruned tree\nFor comparison, the whole tree:",
    ],
}


@pytest.mark.parametrize(("outcome", "above"), [(key, each) for key, texts in EARLY_STOPS.items() for each in texts])
def test_only_a_title_makes_early_stops_right(outcome, above):
    assert verdict(sample("tennis"), f"{above}\n{STUMP}").outcome == outcome


def test_a_doubt_about_pruning_is_told_and_the_user_can_settle_it():
    text = f"Ann Lee\nI pruned it by hand\n{STUMP}"
    assert verdict(sample("tennis"), text).problem.cause.startswith('Line 2: "I pruned it by hand" does not settle')
    assert [verdict(sample("tennis"), text, pruned=each).outcome for each in (True, False)] == ["right", "wrong"]


@pytest.mark.parametrize(
    "above",
    ["Removing low variance columns", "Gini of all rows = 0.4 (200)", "Part VI", "By Le Vi", "No gain ratio yet"],
)
def test_a_mention_of_a_heuristic_does_not_bind(above):
    found = verdict(CASE.dataset, f"{above}\n{CASE.printed()}")
    assert (found.outcome, found.judged_by) == ("right", "information gain, unpruned")


def test_a_mention_adds_a_standard_and_a_remark():
    found = verdict(CASE.dataset, f"I chose gain ratio for this\n{CASE.printed(heuristic='gain-ratio')}")
    assert (found.outcome, found.remarks) == ("right", ("No title names gain ratio, but text above the tree does.",))


def test_a_tree_is_held_to_its_heading():
    found = verdict(CASE.dataset, f"Gain ratio\n{CASE.printed()}")
    assert found.outcome == "wrong" and "a best one by information gain" in found.cause
    assert how_judged(found) == 'Judged by gain ratio, unpruned, under the heading "Gain ratio".'


def test_the_users_choice_comes_first():
    text = f"Gain ratio, pruned\n{CASE.printed(max_depth=3)}"
    chosen = verdict(CASE.dataset, text, heuristic="information-gain", pruned=True)
    assert (chosen.outcome, how_judged(chosen)) == ("right", "Judged by information gain, pruned.")
    assert verdict(CASE.dataset, text, heuristic="information-gain", pruned=False).outcome == "wrong"


def test_a_sections_heuristic_carries_on_but_its_pruning_does_not():
    short, whole = CASE.printed(heuristic="gain-ratio", max_depth=3), CASE.printed(heuristic="gain-ratio")
    text = f"Gain ratio\nAfter pruning:\n{short}\nIn full:\n{whole}\nAnd the usual one:\n{CASE.printed()}"
    assert [(each.outcome, each.judged_by) for each in verdicts(CASE.dataset, text)] == [
        ("right", "gain ratio, pruned"),
        ("right", "gain ratio, unpruned"),
        ("right", "information gain, unpruned"),
    ]


def test_treevizs_report_holds_two_trees_and_says_how_each_was_made():
    result = run(sample("exam"), Settings(heuristic="gain-ratio", pruning="reduced-error"))
    found = verdicts(sample("exam"), FORMATS["report"].export(result, result.pruned))
    assert [(each.outcome, each.judged_by, each.judgement.tree.leaves) for each in found] == [
        ("right", "gain ratio, unpruned", result.full.leaves),
        ("right", "gain ratio, pruned", result.pruned.leaves),
    ]


def test_an_optimal_tree_gets_no_verdict():
    case = random_case(3, 200, "bbbcccn", 2, gaps=0)
    grown = case.grown(heuristic="optimal")
    titled = f"Optimal at depth 3, before pruning\n{grown.tree}"
    for text in (titled, to_json(grown.tree, Settings("optimal", "none"))):
        found = verdict(case.dataset, text)
        assert found.outcome == "unreadable" and "judges greedy growth" in found.problem.cause
    with pytest.raises(TreevizError, match="judges greedy growth"):
        Checker(case.dataset, [grown.growth])


def test_a_misclassification_score_does_not_excuse_a_tree():
    case = random_case(3, 200, "bbbcccn", 2, gaps=0)
    printed = case.printed(heuristic="misclassification")
    assert verdict(case.dataset, f"Misclassification error rate is 12%\n{printed}").outcome == "wrong"
    for title in ("Majority error", "Majority Error (ME) tree", "Classification error"):
        assert verdict(case.dataset, f"{title}\n{printed}").outcome == "right"


def test_a_balanced_export_gets_no_verdict():
    case = random_case(3, 200, "bbbcccn", 2, gaps=0)
    saved = to_json(case.grown(balanced=True).tree, Settings(pruning="none", balanced=True))
    assert "counts each class equally" in verdict(case.dataset, saved).problem.cause


@pytest.mark.parametrize(
    "title",
    [
        "Entropy tree (misclassification error = 0.0)",
        "Final tree, misclassification error: 24.2%",
        "Tree with misclassification error 0.0",
        "Misclassification error on training set",
        "Training classification error",
        "Entropy tree, pruned by misclassification error",
    ],
)
def test_a_score_in_a_title_names_no_heuristic(title):
    case = random_case(3, 200, "bbbcccn", 2, gaps=0)
    assert verdict(case.dataset, f"{title}\n{case.printed()}").outcome == "right"
