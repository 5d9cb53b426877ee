"""The formats that can predict do so exactly as the engine does."""

import json
import operator
import re
import subprocess
import sys

import pandas as pd
import pytest
from export_cases import LEVELS, NAMES, case, exported
from hypothesis import given, settings
from hypothesis import strategies as st

import treeviz
from treeviz.data.load import load_rows
from treeviz.data.spelling import Spelling
from treeviz.export.cells import category, cell_in
from treeviz.words import one_line

pytestmark = pytest.mark.filterwarnings("ignore:.*training lacks")
every_case = pytest.mark.parametrize("name", NAMES)
every_kind_of_cell = pytest.mark.parametrize("name", [*NAMES, "dates and digits"])
CODE_SPAN = re.compile(r"(?<!`)(`+)(?!`)(.+?)(?<!`)\1(?!`)")
COMPARISONS = {"=": operator.eq, "!=": operator.ne, "<=": operator.le, ">": operator.gt}


@pytest.mark.parametrize("name", ["multiway", "one-vs-rest"])
def test_the_awkward_trees_are_pruned_and_some_rows_stop_at_forks(name):
    model = case(name).model
    tree, full = model.tree, model.result.full
    assert 10 < tree.leaves < full.leaves
    assert len({tree.attribute(fork) for fork in tree.forks}) == len(tree.schema.attributes)
    rows = load_rows(tree.schema, case(name).probes)[1]
    assert tree.is_fork[tree.route(rows)].any()


def test_the_deep_tree_is_deep_and_pruned():
    model = case("deep").model
    assert LEVELS <= model.depth < model.result.full.depth


@every_kind_of_cell
def test_the_python_function_predicts_as_the_engine_does(name):
    module = {}
    exec(exported(name, "py"), module)
    assert [module["predict"](row) for row in case(name).rows] == case(name).expected


def test_the_python_function_needs_only_python(tmp_path):
    case("multiway").model.save(tmp_path / "model.py")
    rows = case("multiway").probes.to_json(orient="records", double_precision=15)
    script = "import json, sys, model; print(json.dumps(list(map(model.predict, json.load(sys.stdin)))))"
    done = subprocess.run(
        [sys.executable, "-S", "-c", script], input=rows, cwd=tmp_path, capture_output=True, text=True
    )
    assert json.loads(done.stdout) == case("multiway").model.predict(pd.DataFrame(json.loads(rows)))


@settings(deadline=None, derandomize=True, max_examples=500)
@given(st.lists(st.text("01１.eE-+aAＡ ?n/ßé\u0301\n", max_size=4), min_size=2, max_size=30))
def test_the_python_function_merges_the_spellings_that_the_reader_merges(texts):
    pairs = {(category(text) or None, Spelling(missing=()).key(text)) for text in texts}
    assert len(pairs) == len({ours for ours, _ in pairs}) == len({theirs for _, theirs in pairs})
    assert all((ours is None) == (theirs is None) for ours, theirs in pairs)


@every_kind_of_cell
def test_the_saved_tree_predicts_prints_and_saves_as_the_original(name, tmp_path):
    model = case(name).model
    model.save(tmp_path / "tree.json")
    opened = treeviz.open_tree(tmp_path / "tree.json")
    assert opened.predict(case(name).probes) == case(name).expected
    assert (str(opened), opened.settings) == (str(model), model.settings)
    opened.save(tmp_path / "again.json")
    assert (tmp_path / "again.json").read_bytes() == (tmp_path / "tree.json").read_bytes()


def read_rules(markdown):
    """Each rule's conditions and class, as a person reads them."""
    for line in re.findall(r"^- (.*)", markdown, re.MULTILINE):
        spans = iter(text[1:-1] if text[0] == text[-1] == " " else text for _, text in CODE_SPAN.findall(line))
        signs = re.findall(r"§ (is missing|!=|<=|=|>)", CODE_SPAN.sub("§", line))
        yield [(next(spans), sign, None if sign == "is missing" else next(spans)) for sign in signs], next(spans)


def holds(cell, sign, value, attribute):
    if attribute.kind == "numeric":
        cell, value = None if pd.isna(cell) else cell, value and float(value)
    else:
        key = Spelling(attribute.keeps_case).key
        written = {one_line(each): each for each in attribute.values}
        cell, value = None if pd.isna(cell) else key(cell), value and key(written[value])
    return cell is None if sign == "is missing" else cell is not None and COMPARISONS[sign](cell, value)


@every_case
def test_the_rules_predict_as_the_engine_does(name):
    rules = list(read_rules(exported(name, "md")))
    attributes = {one_line(each.name): each for each in case(name).model.tree.schema.attributes}

    def fits(row, conditions):
        return all(holds(cell_in(row, attributes[n].name), sign, value, attributes[n]) for n, sign, value in conditions)

    found = [next(label for conditions, label in rules if fits(row, conditions)) for row in case(name).rows]
    assert found == list(map(one_line, case(name).expected))


def test_rules_merge_their_conditions_and_account_for_every_row():
    markdown, tree = exported("deep", "md"), case("deep").model.tree
    assert max(len(conditions) for conditions, _ in read_rules(markdown)) == 2
    evidence = [(int(n), float(share)) for n, share in re.findall(r"support (\d+) rows?, accuracy (.+)%", markdown)]
    assert len(evidence) == tree.leaves
    assert sum(rows for rows, _ in evidence) == tree.sizes[0]
    assert (
        sum(round(rows * share / 100) for rows, share in evidence)
        == case("deep").model.result.grown.correct(tree)["train"]
    )


def test_a_lone_leaf_is_one_rule():
    assert re.findall(r"^- (\w+)", exported("one leaf", "md"), re.MULTILINE) == ["ALWAYS"]
