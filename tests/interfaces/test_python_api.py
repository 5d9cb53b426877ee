"""treeviz.load, grow, prune and open_tree."""

import pickle
import sys
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from command_line import IRIS, PENGUINS, TENNIS, TEST, TRAIN, VALIDATION, in_process, modules_after

import treeviz
from treeviz import TreevizError


def test_from_csv_to_a_pruned_tree(tmp_path):
    full = treeviz.grow(treeviz.load(TRAIN, VALIDATION, TEST))
    tree = treeviz.prune(full, "reduced-error")
    tree.save(tmp_path / "tree.txt")
    assert tree.leaves < full.leaves and tree.accuracy["test"] > full.accuracy["test"]
    assert tree.accuracy["test"] == np.mean(pd.read_csv(TEST).iloc[:, -1] == tree.predict(TEST))
    assert (tmp_path / "tree.txt").read_text() == f"{tree}\n"
    assert str(treeviz.prune(tree, "none")) == str(full)


def test_a_dataframe_gives_the_tree_of_its_file_and_is_left_alone():
    frame = pd.read_csv(PENGUINS)
    tree = treeviz.prune(frame)
    assert str(tree) == str(treeviz.prune(PENGUINS))
    assert tree.predict(frame.iloc[:, ::-1]) == tree.predict(PENGUINS)
    assert frame.equals(pd.read_csv(PENGUINS))


def test_a_dict_is_read_as_a_dataframes_row_is():
    frame, tree = pd.read_csv(PENGUINS).convert_dtypes(), treeviz.grow(PENGUINS)
    assert [tree.predict(dict(row))[0] for _, row in frame.iterrows()] == tree.predict(frame)


def test_validation_rows_can_come_later_and_are_read_in_the_same_form(tmp_path):
    for file in (TRAIN, VALIDATION):
        (tmp_path / file.name).write_text(file.read_text().replace(",", "~"))
    full = treeviz.grow(treeviz.load(tmp_path / TRAIN.name, hold_out=0, separator="~"))
    later = treeviz.prune(full, validation=tmp_path / VALIDATION.name)
    assert str(later) == str(treeviz.prune(treeviz.load(TRAIN, VALIDATION, hold_out=0)))


def test_the_seed_of_prune_also_holds_out_rows_from_a_file():
    assert str(treeviz.prune(TRAIN, seed=7)) == str(treeviz.prune(treeviz.load(TRAIN, seed=7)))


def test_what_was_decided_is_said():
    data = treeviz.load(TENNIS)
    with pytest.warns(UserWarning, match="left whole"):
        tree = treeviz.prune(data)
    assert "Day" in repr(data) and tree.notices == data.notices
    assert repr(tree) == "<Tree for 'PlayTennis': 5 leaves, depth 2>"


def test_a_notebook_gets_a_picture_that_fits():
    picture = ElementTree.fromstring(treeviz.grow(TRAIN)._repr_svg_())
    assert picture.tag.endswith("svg") and int(picture.get("width")) < 1100


def test_a_tree_can_be_pickled():
    tree = treeviz.prune(IRIS)
    assert pickle.loads(pickle.dumps(tree)).predict(IRIS) == tree.predict(IRIS)


def test_an_opened_tree_does_all_that_needs_no_rows(tmp_path):
    tree = treeviz.prune(IRIS)
    for name in ("tree.json", "tree.svg"):
        tree.save(tmp_path / name)
    opened = treeviz.open_tree(tmp_path / "tree.json")
    opened.save(tmp_path / "opened.svg")
    assert (tmp_path / "opened.svg").read_bytes() == (tmp_path / "tree.svg").read_bytes()
    for needs_rows in (lambda: opened.save(tmp_path / "tree.html"), lambda: treeviz.prune(opened)):
        with pytest.raises(TreevizError, match="rows"):
            needs_rows()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: treeviz.load(None), "a DataFrame of pandas or Polars"),
        (lambda: treeviz.load("a,b\n1,2"), "not by its contents"),
        (lambda: treeviz.load(IRIS, "species"), "does not exist"),
        (lambda: treeviz.load(IRIS, target=["species"]), "target must be a name or a position"),
        (lambda: treeviz.load(IRIS, ignore=2.5), "no column"),
        (lambda: treeviz.load(IRIS, header=0), "header must be True or False"),
        (lambda: treeviz.load(IRIS, skip="1"), "skip must be a whole number"),
        (lambda: treeviz.load(IRIS, separator=9), "separator must be text"),
        (lambda: treeviz.load(IRIS, hold_out=0.2), "hold-out must be a whole number"),
        (lambda: treeviz.grow(np.zeros((3, 3))), "not ndarray"),
        (lambda: treeviz.grow(IRIS, "twoing"), "one of information-gain"),
        (lambda: treeviz.grow(IRIS, max_depth=-1), "max-depth must be"),
        (lambda: treeviz.prune(IRIS, 100), "pruning must be one of"),
        (lambda: treeviz.prune(IRIS, K=True), "K must be"),
        (lambda: treeviz.grow(IRIS).predict([5, 3, 1, 0.1]), "not list"),
        (lambda: treeviz.grow(IRIS).predict({0: 5}), "no attribute"),
        (lambda: treeviz.grow(PENGUINS).predict({"body_mass_g": "heavy"}), "not a number"),
        (lambda: treeviz.grow(IRIS).save(None), "by its path"),
        (lambda: treeviz.open_tree({}), "by its path"),
    ],
)
def test_wrong_arguments_are_explained(call, message):
    with pytest.raises(TreevizError, match=message):
        call()


def test_plain_use_imports_no_dashboard_and_no_scikit_learn(tmp_path):
    code = f"""from treeviz import *
tree = prune({str(IRIS)!r}); tree.predict({str(IRIS)!r}); str(tree); tree._repr_svg_()
for suffix in "svg txt md dot py json".split(): tree.save({str(tmp_path / "tree.")!r} + suffix)"""
    assert modules_after(code).isdisjoint({"streamlit", "plotly", "sklearn"})


def test_without_scikit_learn_the_classifier_names_the_extra():
    done = in_process(
        sys.executable, "-c", "import sys, treeviz; sys.modules['sklearn'] = None; treeviz.TreeClassifier"
    )
    assert b"ImportError: TreeClassifier needs scikit-learn" in done.stderr.splitlines()[-1]


def test_an_error_names_only_arguments_that_can_be_given(tmp_path):
    rows = tmp_path / "rows.csv"
    rows.write_text("a,b\n1,x\n2\n3,y\n")
    with pytest.raises(TreevizError, match=r"\(separator= in treeviz.load\)"):
        treeviz.grow(rows)
    with pytest.raises(TreevizError, match=r"\(separator=\)"):
        treeviz.grow(IRIS).predict(rows)
    with pytest.raises(TreevizError, match=r"^[^=]*$"):
        treeviz.grow(IRIS).predict({IRIS.read_text().split(",")[0]: "long"})
