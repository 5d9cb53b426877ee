"""A heading sets how its tree is judged, unless the user chose otherwise."""

import pytest

from tests.cases import random_case, sample
from tests.homework.homework_helpers import TENNIS, verdict, verdicts
from treeviz.experiment import run
from treeviz.export import FORMATS
from treeviz.homework.report import how_judged
from treeviz.settings import Settings

CASE = random_case(3, 200, "bbbcccn", 2, gaps=0)


@pytest.mark.parametrize(
    ("above", "judged_by"),
    [
        ("My tree", "information gain, unpruned"),
        ("== VARIANCE_IMPURITY ==", "variance impurity, unpruned"),
        ("Tree by Gini index (pruned)", "variance impurity, pruned"),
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
