"""Printed trees as people really hand them in."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.cases import Case, examples, random_case, sample
from tests.homework.homework_helpers import outcomes, verdict, verdicts
from treeviz.cli import course
from treeviz.cli.terminal import with_flag
from treeviz.data.load import load
from treeviz.data.source import Source
from treeviz.homework import formats, judge
from treeviz.homework.check import MOST_BYTES

TENNIS = """\
Outlook = Overcast : Yes
Outlook = Rain :
| Wind = Strong : No
| Wind = Weak : Yes
Outlook = Sunny :
| Humidity = High : No
| Humidity = Normal : Yes
"""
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
    "row counts": re.sub("(Yes|No)\n", r"\1 (3.0)\n", TENNIS),
    "in a report": f"# Homework 1\nWith L = 4 and K = 10:\n```\n{TENNIS}```\nAccuracy: 100%\nYes\n",
    "before a table": f"{TENNIS}\n| L | K | accuracy |\n|---|---|---|\n| L = 4 | 10 | 75% |\n",
    "after a remark on an attribute": f"Wind = the weakest attribute\nMy tree:\n{TENNIS}",
}


@pytest.mark.parametrize("form", FORMS)
def test_real_forms(form):
    found = verdict(sample("tennis"), FORMS[form])
    assert (found.outcome, found.judgement.tree.leaves) == ("right", 5)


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
    found = verdicts(load(Source.open(train)), capsys.readouterr().out, pruned=True)
    assert [each.outcome for each in found] == ["right"] * 4
    assert [each.heading.split(", ")[1] for each in found] == ["before pruning", "after pruning"] * 2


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
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "binary file. Give the printed tree as plain text"),
        pytest.param(b" " * (MOST_BYTES + 1), "at most 5 MB", id="too large"),
    ],
)
def test_what_cannot_be_read_says_where_and_why(text, problem):
    found = verdict(sample("tennis"), text)
    assert found.outcome == "unreadable" and re.search(problem, found.finding(with_flag))


def test_a_repeated_line_is_stray():
    found = verdict(sample("tennis"), TENNIS + "| Humidity = Normal : Yes")
    assert [(fault.kind, fault.line) for fault in found.faults] == [(judge.FaultKind.STRAY_LINE, 8)]


def test_a_file_of_predictions_is_not_a_thousand_trees():
    found = verdict(sample("tennis"), "Yes\nNo\n" * formats.MOST_TREES)
    assert f"at most {formats.MOST_TREES} trees" in found.finding(with_flag)


def test_a_tree_with_too_many_nodes_is_refused(monkeypatch):
    monkeypatch.setattr(judge, "MOST_NODES", 7)
    assert outcomes(sample("tennis"), TENNIS + "Wind = Weak : Yes") == ["unreadable", "wrong"]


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
