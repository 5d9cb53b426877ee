"""Printed trees as people really hand them in."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.cases import Case, examples, random_case, sample
from tests.homework.homework_helpers import TENNIS, findings, outcomes, verdict, verdicts
from treeviz.cli import course
from treeviz.cli.terminal import with_flag
from treeviz.data.load import load
from treeviz.data.source import Source
from treeviz.homework import formats, judge
from treeviz.homework.submissions import MOST_BYTES

WEKA = """\
=== Run information ===

Scheme:       weka.classifiers.trees.Id3
Instances:    14
Attributes:   5
              Outlook
              Wind

=== Classifier model (full training set) ===

Id3


Outlook = sunny
|  Humidity = high: no
|  Humidity = normal: yes
Outlook = overcast: yes
Outlook = rain
|  Wind = strong: no
|  Wind = weak: yes

Time taken to build model: 0 seconds

=== Confusion Matrix ===

 a b   <-- classified as
 9 0 | a = yes
 0 5 | b = no
"""
FORMS = {
    "course": TENNIS,
    "weka": WEKA,
    "no spaces": TENNIS.replace(" ", ""),
    "wide": TENNIS.replace(" ", "   "),
    "tabs": TENNIS.replace("| ", "|\t"),
    "spaces for bars": TENNIS.replace("| ", "    "),
    "tabs for bars": TENNIS.replace("| ", "\t"),
    "box bars": TENNIS.replace("|", "│"),
    "no-break spaces": TENNIS.replace(" ", "\u00a0"),
    "a bar before the root": re.sub("(?m)^(?=.)", "| ", TENNIS),
    "indented but for the first line": TENNIS.replace("\n", "\n    "),
    "double spaced": TENNIS.replace("\n", " \n\n"),
    "windows": TENNIS.replace("\n", "\r\n").encode("utf-16"),
    "byte order mark": TENNIS.encode("utf-8-sig"),
    "shouted": TENNIS.upper(),
    "python": re.sub(r"= (\w+)", r"== '\1'", TENNIS),
    "class on the next line": TENNIS.replace(": ", ":\n"),
    "row counts": TENNIS.replace("Weak : Yes", "Weak : Yes (3.0)"),
    "in a report": f"# Homework 1\nWith L = 4 and K = 10:\n```\n{TENNIS}```\nAccuracy: 100%\nYes\n",
    "before a table": f"{TENNIS}\n| L | K | accuracy |\n|---|---|---|\n| L = 4 | 10 | 75% |\n",
    "a page break": TENNIS.replace("| Wind = Weak", "\fPage 1 of 5\n| Wind = Weak"),
    "after the gains": f"Outlook = 0.247\nHumidity = 0.152\nWind = 0.048\n{TENNIS}",
    "before a prediction": f"{TENNIS}\nOutlook = Sunny : No\n",
    "before a row to classify": f"{TENNIS}Test row:\nOutlook = Rain\nWind = Weak\nYes",
    "after a table of counts": f"Wind = Weak: [6 Yes/2 No]\nWind = Strong: [3 Yes/3 No]\nTree:\n{TENNIS}",
    "in colour": TENNIS.replace("Yes", "\x1b[32mYes\x1b[0m"),
    "dots for bars": TENNIS.replace("| ", ".. "),
    "each fork announced": "Outlook\n" + TENNIS.replace("| Wind = Strong", "| Wind?\n| Wind = Strong"),
    "before a lone class": f"{TENNIS}Yes\n",
    "mitchell's counts": TENNIS.replace("Rain :", "Rain [3+,2-] :").replace("Sunny :", "Sunny (gain = 0.971) :"),
    "the target's name": re.sub(": (Yes|No)", r"--> PlayTennis = \1", TENNIS),
    "a course site's page": f"<p>{TENNIS.replace(chr(10), '<br>').replace('| ', '|&nbsp;')}</p>",
    "an outline with lists": "outlook\n\tovercast ->  ['yes']\n\n\train\n\t\twind\n\t\t\tstrong ->  ['no']\n"
    "\t\t\tweak ->  ['yes']\n\tsunny -> Humidity?\n\t\thigh: no\n\t\tnormal: yes",
    "numpy's dict": "tree = {'Outlook': {np.str_('Overcast'): np.str_('Yes'), 'Rain': {'Wind': {'Strong': 'No', "
    "'Weak': 'Yes'}}, 'Sunny': {'Humidity': {'High': 'No', 'Normal': 'Yes'}}}} (done)",
    "one dash a level": TENNIS.replace("| ", "-"),
    "one dot a level": TENNIS.replace("| ", "."),
    "under a banner": f"| My homework\n{TENNIS}",
    "right before a row": f"{TENNIS}Outlook = Rain\nWind = Weak\nPrediction: Yes",
    "right before a prediction": f"{TENNIS}Outlook = Rain -> Yes",
    "before a row's path": f"{TENNIS}\nOutlook = Rain :\n| Wind = Weak : Yes",
    "before a captioned path": f"{TENNIS}\nDay 15:\nOutlook = Rain :\n| Wind = Weak : Yes",
    "before its predictions": f"{TENNIS}\nThe tree gives:\nOutlook = Rain -> Yes\nOutlook = Sunny -> No",
    "before its rules": f"{TENNIS}Rules:\nOutlook = Overcast => Yes\nOutlook = Rain and Wind = Weak => Yes\n"
    "Outlook = Sunny => No",
    "after its workings": f"Growing the tree...\nWind = Weak: [6 Yes/2 No]\nWind = Strong: [3 Yes/3 No]\nOK\n{TENNIS}",
    "after an answer": f"Print tree\nYes\nDecision tree\nNo\n{TENNIS}",
    "after its subtrees": "{'Wind': {'Strong': 'No', 'Weak': 'Yes'}}\n{'Outlook': {'Overcast': 'Yes', 'Rain': {'Wind':"
    "\n {'Strong': 'No', 'Weak': 'Yes'}}, 'Sunny': {'Humidity': {'High': 'No', 'Normal': 'Yes'}}}}",
    "below its program": f'def grow():\n    """As in\n    Wind = Weak : No\n    Wind = Strong : No\n    """\n{TENNIS}',
    "after a remark on an attribute": f"Wind = the weakest attribute\nMy tree:\n{TENNIS}",
}


@pytest.mark.parametrize("form", FORMS)
def test_real_forms(form):
    found = verdict(sample("tennis"), FORMS[form])
    assert (found.outcome, found.judgement.tree.leaves) == ("right", 5)
    assert not found.remarks


def test_wekas_null_is_right_only_where_no_row_goes():
    case = Case([["x", "p", "no"], ["x", "q", "yes"], *[["y", value, "maybe"] for value in "pqr"]])
    text = "a = x\n|  b = p: no\n|  b = q: yes\n|  b = r: null\na = y: maybe"
    assert outcomes(case.dataset, text) == ["right"]
    found = verdict(case.dataset, text.replace("maybe", "null"))
    assert (found.faults[0].kind, found.place) == (judge.FaultKind.LOST_BRANCH, ["a = y"])


def test_wekas_one_leaf_tree():
    assert outcomes(Case([["x", "yes"]]).dataset, "Id3\n\n: yes\n\nTime taken: 0 seconds") == ["right"]


@pytest.mark.parametrize(
    ("below", "above"),
    [("<= -1.5", "> -1.5"), ("< -1", ">= -1"), ("< -1.5", "> -1.5"), ("<= -1.5", ">= -1.5"), ("≤ −1,50", "> -15e-1")],
)
def test_ways_to_write_a_threshold(below, above):
    case = Case([[-2.0, "no"], [-1.0, "yes"]], (0,))
    assert outcomes(case.dataset, f"a {below} : no\na {above} : yes") == ["right"]


@pytest.mark.parametrize("between", ["", "\n", "\nThe next tree:\n", "-----\n"])
def test_several_trees_in_a_file(between):
    wrong = TENNIS.replace("Weak : Yes", "Weak : No")
    text = between.join([TENNIS, wrong, "Wind = Weak : Yes\nWind = Strong : No\n", TENNIS])
    assert outcomes(sample("tennis"), text) == ["right", "wrong", "wrong", "right"]


def test_trees_that_differ_only_in_the_roots_threshold_or_value():
    numbers, colours = Case([[1.0, "no"], [4.0, "yes"]], (0,)), Case([["x", "no"], ["y", "yes"]])
    assert outcomes(numbers.dataset, "a <= 2 : no\na > 2 : yes\na <= 3 : no\na > 3 : yes") == ["right"] * 2
    assert outcomes(colours.dataset, "a = x : no\na != x : yes\na = y : yes\na != y : no") == ["right"] * 2


@pytest.mark.parametrize("validation", ["0,0,0\n0,1,1\n1,0,1\n", "0,0,1\n0,1,1\n1,0,1\n"], ids=["whole", "one leaf"])
def test_the_course_commands_output_holds_four_trees(validation, tmp_path, capsys):
    train, other = tmp_path / "train.csv", tmp_path / "other.csv"
    train.write_text("L,K,Class\n" + "0,0,0\n0,1,1\n1,0,1\n1,1,1\n" * 2)
    other.write_text("L,K,Class\n" + validation)
    course.main(["20", "3", str(train), str(other), str(other), "yes"])
    found = verdicts(load(Source.open(train)), capsys.readouterr().out)
    assert [each.outcome for each in found] == ["right"] * 4
    names, stages = ("information gain", "variance impurity"), ("unpruned", "pruned")
    assert [each.judged_by for each in found] == [f"{name}, {stage}" for name in names for stage in stages]


AWKWARD = [
    "<=50K",
    ">50K",
    "a : b",
    "x = y",
    "12:30",
    "end:",
    ":)",
    "p|q",
    "|x|",
    "!= 3",
    "it is missing",
    "色泽",
    "'q'",
]


@examples(150)
@given(
    st.lists(
        st.sampled_from([*AWKWARD, "age", "age > 30", "age = x", "two\nlines"]), min_size=3, max_size=3, unique=True
    ),
    st.permutations(AWKWARD),
    st.integers(0, 99),
    st.sampled_from(["multiway", "one-vs-rest"]),
)
def test_awkward_names_values_and_classes(names, words, seed, branching):
    plain = random_case(seed, 20, "cnc", gaps=0.05)
    texts = sorted({str(cell) for row in plain.train for cell in row if isinstance(cell, str | int)})
    renamed = dict(zip(texts, words, strict=False))
    rows = [[renamed[str(cell)] if isinstance(cell, str | int) else cell for cell in row] for row in plain.train]
    case = Case(rows, plain.numeric, names=tuple(names))
    found = verdict(case.dataset, case.printed(branching=branching), branching=branching)
    assert found.outcome == "right", found.finding(with_flag)


def test_a_tree_deeper_than_python_can_recurse():
    case = Case([[float(number), number % 2] for number in range(1_200)], (0,))
    found = verdict(case.dataset, case.printed())
    assert (found.outcome, found.judgement.tree.depth) == ("right", 1_199)


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("", "The text is empty"),
        ("\n\nSee attached.", 'Line 3 is "See attached."'),
        (TENNIS.replace("Wind = Weak", "Wnd = Weak"), 'Line 4: "Wnd" is not an attribute'),
        (TENNIS.replace("Outlook", "Sky"), 'Line 2: "Sky" is not an attribute'),
        (TENNIS.replace("Strong : No", "Strong : Maybe"), 'Line 3: "Maybe" is not a class'),
        (TENNIS.replace("Wind = Weak", "Wind Weak"), "Line 4: .* is not a branch"),
        (TENNIS.replace("Wind = Weak", "Wind > 2"), 'Line 4: "Wind" is categorical'),
        (TENNIS.replace("Sunny", "Suny"), 'Line 5: no training row has "Suny" .* no branch for "Sunny"'),
        (TENNIS.replace("Outlook = Overcast", "Outlok = Overcast"), 'Line 1: "Outlok" is not an attribute'),
        (TENNIS.replace("Outlook = Overcast :", "Outlook Overcast"), "Line 1: .* is not a branch"),
        (TENNIS.replace("| ", ""), "Line 3: .*Was the indentation lost"),
        (TENNIS.replace("| Humidity = Normal", "Humidity = Normal"), "Line 7: it is not a branch of the root"),
        (TENNIS + "| Humidity = Normal : Yes", "Line 8: .* repeats the branch on line 7"),
        (TENNIS.replace("Outlook = Rain :\n", ""), "Line 2: it is below line 1, which already has a class"),
        (TENNIS.replace(": No", "[2 0]"), "Line 3: .* its counts name no classes"),
        ("Sky = Blue :\n| Sea = Calm : Yes\n| Sea = Rough : No\nSky = Grey : No", '"Sea" is not an attribute'),
        ("{'Outlook': {'Rain': 'No', 'Sunny': {'Wind':", "Line 1: this is not whole Python or JSON"),
        ("{'Wind': {'Weak': 'Yes', 'Strong': print('No')}}", "Line 1: a part of it is neither a class nor a fork"),
        pytest.param("{'Wind': " * 500 + "'No'" + "}" * 500, "Line 1: ", id="deep dict"),
        ("Yes\nNo\nYes", 'No tree was found. Line 1 is "Yes". A line that can be read is "Outlook = Overcast : Yes"'),
        ("Predictions\nOutlook = Sunny -> No\nOutlook = Rain -> Yes", "No tree was found. Line 2"),
        (TENNIS.replace("| Humidity = Normal : Yes", "..."), 'Line 7: "..." is not a branch'),
        (TENNIS.replace("Outlook =", "Outlook is"), 'Line 2: "Outlook is Rain :" is not a branch'),
        ("Root: Outlook\n Value Rain\n  Wind\n   Weak: Yes\n   Strong: No", 'Line 1: "Root: Outlook" is not an'),
        (TENNIS.replace("Outlook = ", ""), 'Line 2: "Rain :" is not a branch'),
        (TENNIS + "Outlook = Overcast : No", "Line 8: it is not a branch of the root"),
        (TENNIS + "Outlook = Rain :", "Line 8: it is not a branch of the root"),
        (TENNIS + "| Humidity = High and Wind = Weak : No", "Line 8: .* joins several tests"),
        ("if Outlook = Rain and Wind = Weak then Yes\nif Outlook = Overcast then Yes", "Line 1: .* joins several"),
        ("Wind\n Weak\n  Yes\n Strong\n  No\n Score: 0.6", 'Line 6: "Score: 0.6" is no value'),
        (TENNIS.replace(": Yes", "Yes").replace(": No", "No"), 'Line 1: "Overcast Yes" is not a value'),
        ("Wind = Weak:\n  Node(Yes)\nWind = Strong:\n  Node(No)", 'Line 2: "Node.Yes." is not a branch'),
        ("Day 3\nOutlook = Rain\n  Wind = Weak -> Yes", "No tree was found. Line 2, .* one row's path"),
        ("The gain of Wind\nWind = Weak: [6 Yes/2 No]\nWind = Strong: [3 Yes/3 No]", "No tree was found. Line 2"),
        ("import csv\n# like {'Wind': {'Weak': 'Yes', 'Strong': 'No'}}", "No tree was found. Line 2"),
        ("def test():\n    assert f() == {'Wind': {'Weak': 'Yes', 'Strong': 'No'}}", "No tree was found. Line 2"),
        (b"%PDF-1.4\n1 0 obj", "Give the printed tree as plain text"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "binary file. Give the printed tree as plain text"),
        pytest.param("x\n" * (formats.MOST_LINES + 1), "at most 200,000 lines", id="too long"),
        pytest.param(b" " * (MOST_BYTES + 1), "at most 5 MB", id="too large"),
    ],
)
def test_what_cannot_be_read_says_where_and_why(text, problem):
    found = verdict(sample("tennis"), text)
    assert found.outcome == "unreadable" and re.search(problem, found.finding(with_flag)), findings([found])
    assert "CSV" not in found.finding(with_flag)


@pytest.mark.parametrize(
    ("text", "is_tree"),
    [
        ("1", True),
        ("|--- class: 1", True),
        ("Pruned tree:\n1\nAccuracy: 0.75", True),
        ("Gain ratio, after reduced-error pruning\n-----\n1", True),
        ("1\n0\n1", False),
        ("Decision tree\n1\n0\n1", False),
        ("Accuracy of the pruned tree\n1", False),
        ("Information gain, after pruning:\n1.0", False),
        ("Enter L for pruning:\n1", False),
        ("After pruning:\n1", False),
        ("Predictions for row 2\nUnpruned tree:\n0\nPruned tree:\n1", False),
        ("The tree says:\n1", False),
        ("Print the tree?\n1", False),
    ],
)
def test_a_lone_class_is_a_tree_only_if_it_is_alone_or_announced(text, is_tree):
    case = Case([[0, 0], [1, 1], [1, 1]])
    assert outcomes(case.dataset, text, pruned=True) == ["right" if is_tree else "unreadable"]


@pytest.mark.parametrize(
    ("text", "remark"),
    [
        (TENNIS + "Outlook = Foggy : No", 'Line 8 is a branch for "Foggy", which no training row has.'),
        (TENNIS.replace("Outlook = Sunny", "Ann Lee, homework\nOutlook = Sunny"), 'Line 5, "Ann Lee, homework", was'),
        (TENNIS.replace("Rain :", "Rain [2 4] :"), 'Line 2 counts "[2 4]", but the training rows there are 2 No and 3'),
        (TENNIS.replace("Rain :", "Rain [3 No/2 Yes] :"), "Line 2 counts"),
        (TENNIS.replace("Weak : Yes", "Weak : Yes (75%)"), 'Line 4 counts "(75%)"'),
        (f"[5 No/10 Yes]\n{TENNIS}", "Line 1 counts"),
    ],
)
def test_what_is_harmless_gets_a_remark(text, remark):
    found = verdict(sample("tennis"), text)
    assert found.outcome == "right" and len(found.remarks) == 1 and found.remarks[0].startswith(remark)


def test_a_branch_lost_where_text_interrupts_may_be_that_text():
    lost = TENNIS.replace("| Wind = Weak : Yes", "{}")
    assert outcomes(sample("tennis"), lost.format("if weak, play")) == ["unreadable"]
    assert outcomes(sample("tennis"), lost.format("Page 2 of 3")) == ["wrong"]


@pytest.mark.parametrize("interruption", ["", "\n\nPage 1 of 5\n\fAnn Lee, homework 1\n", "\n   7"])
def test_a_long_tree_over_several_pages(interruption):
    case = random_case(7, 300, "b" * 12, 2, gaps=0)
    lines = [line + interruption * (number % 9 == 8) for number, line in enumerate(case.printed().split("\n"))]
    assert outcomes(case.dataset, "\n".join(lines)) == ["right"]
    assert outcomes(case.dataset, "\n".join(line.lstrip("| ") for line in lines)) == ["unreadable"]


def test_a_dict_is_never_run(tmp_path):
    text = f"{{'Wind': {{'Weak': 'Yes', 'Strong': open({str(tmp_path / 'ran')!r}, 'w')}}}}"
    assert outcomes(sample("tennis"), text) == ["unreadable"] and not list(tmp_path.iterdir())


def test_a_file_may_hold_only_so_many_trees():
    found = verdict(sample("tennis"), TENNIS * (formats.MOST_TREES + 1))
    assert f"at most {formats.MOST_TREES} trees" in found.finding(with_flag)


def test_a_tree_with_too_many_nodes_is_refused(monkeypatch):
    monkeypatch.setattr(judge, "MOST_NODES", 6)
    assert outcomes(sample("tennis"), TENNIS + "Wind = Weak : Yes\nWind = Strong : No") == ["unreadable", "wrong"]


PENGUINS = ["island", "sex", "body_mass_g", "Dream", "male", "Adelie", "Gentoo", "null", "?", "4000", "1e999", "-0"]
pieces = st.sampled_from([*PENGUINS, "=", "!=", "<=", ">", "<", ":", "|", "is missing", "\n", "'"]) | st.text(
    max_size=3
)
branch_lines = st.tuples(
    st.sampled_from(["", "| ", "| | ", "  "]),
    st.sampled_from(["sex = male", "sex != male", "sex != x", "sex = ?", "island = Dream", "island = x"])
    | st.sampled_from(["body_mass_g <= 4000", "body_mass_g > 4000", "body_mass_g < 0", "body_mass_g is missing"]),
    st.sampled_from([" :", " : Adelie", " : Gentoo", ": null"]),
).map("".join)
texts = st.lists(branch_lines, max_size=12) | st.lists(branch_lines | st.lists(pieces, max_size=6).map(" ".join))


@examples(300)
@given(
    texts.map("\n".join) | st.text() | st.binary(), st.sampled_from(["information-gain", "gain-ratio"]), st.booleans()
)
def test_any_text_gets_verdicts(text, heuristic, one_vs_rest):
    found = verdicts(
        sample("penguins"), text, heuristic=heuristic, branching="one-vs-rest" if one_vs_rest else "multiway"
    )
    assert found
    for each in found:
        assert each.finding(with_flag) and each.outcome != "right"
