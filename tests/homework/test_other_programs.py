"""Trees that scikit-learn, Weka and rpart really print."""

import shutil
import subprocess
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.tree import DecisionTreeClassifier, export_text

from tests.cases import sample
from tests.homework.homework_helpers import findings, outcomes, verdict
from tests.server import ROOT
from treeviz.data.load import load
from treeviz.data.source import Source

SAMPLE_DATA = ROOT / "sample_data"
WEKA = Path("/usr/share/java/weka.jar")
needs_r = pytest.mark.skipif(not shutil.which("Rscript"), reason="R is not installed")


def dataset_of(frame):
    return load(Source("rows.csv", frame.to_csv(index=False).encode()))


def fitted(features, classes, criterion="entropy", **options):
    return DecisionTreeClassifier(criterion=criterion, random_state=0, **options).fit(features, classes)


@pytest.mark.parametrize(("criterion", "heuristic"), [("entropy", "information-gain"), ("gini", "variance-impurity")])
@pytest.mark.parametrize("name", ["iris.csv", "training_set.csv"])
@pytest.mark.parametrize("named", [True, False])
def test_export_text(name, criterion, heuristic, named):
    frame = pd.read_csv(SAMPLE_DATA / name)
    model = fitted(frame.iloc[:, :-1], frame.iloc[:, -1], criterion)
    text = export_text(model, feature_names=list(frame)[:-1] if named else None, max_depth=99, show_weights=named)
    found = verdict(dataset_of(frame), text, heuristic=heuristic)
    assert (found.outcome, found.remarks, found.judgement.tree.leaves) == ("right", (), model.get_n_leaves())


@pytest.mark.parametrize("seed", range(5))
def test_export_text_rounds_its_thresholds(seed):
    rng = np.random.default_rng(seed)
    frame = pd.DataFrame(rng.random((150, 3)).round(4), columns=["x", "y", "z"]).assign(c=rng.choice(["p", "q"], 150))
    text = export_text(fitted(frame.iloc[:, :-1], frame.c), feature_names=["x", "y", "z"], max_depth=99)
    found = verdict(dataset_of(frame), text)
    assert (found.outcome, found.accuracy["train"]) == ("right", 1), findings([found])


def test_export_text_of_one_hot_columns():
    frame = pd.read_csv(SAMPLE_DATA / "play_tennis.csv").drop(columns="Day")
    features = pd.get_dummies(frame.iloc[:, :-1])
    text = export_text(fitted(features, frame.PlayTennis), feature_names=list(features))
    assert outcomes(sample("tennis"), text, branching="one-vs-rest") == ["right"]
    assert verdict(sample("tennis"), text).cause.startswith("another branching")


def test_what_export_text_leaves_out_is_not_held_against_the_tree():
    frame = pd.read_csv(SAMPLE_DATA / "iris.csv")
    model = fitted(frame.iloc[:, :-1], frame.species)
    assert "truncated branch" in findings([verdict(dataset_of(frame), export_text(model, max_depth=1))])[0]
    frame.iloc[::7, :-1] = np.nan
    text = export_text(fitted(frame.iloc[:, :-1], frame.species), max_depth=99)
    assert outcomes(dataset_of(frame), text) == ["unreadable"]
    stump = export_text(fitted(frame.iloc[:, :-1], frame.species, max_depth=1))
    assert "does not show where they go" in findings([verdict(dataset_of(frame), stump)])[0]


@pytest.mark.skipif(not (WEKA.exists() and shutil.which("java")), reason="Weka is not installed")
@pytest.mark.parametrize("classifier", ["Id3", "J48", "REPTree -P"])
def test_weka(classifier, tmp_path):
    pd.read_csv(SAMPLE_DATA / "play_tennis.csv").drop(columns="Day").to_csv(tmp_path / "rows.csv", index=False)
    command = ["java", "-cp", WEKA, *f"weka.classifiers.trees.{classifier}".split(), "-t", tmp_path / "rows.csv"]
    found = verdict(sample("tennis"), subprocess.run(command, capture_output=True, check=True).stdout)
    assert (found.outcome, found.remarks, found.judgement.tree.leaves) == ("right", (), 5)


def rpart(name, formula, options=""):
    control = "control = rpart.control(minsplit = 2, minbucket = 1, cp = -1, xval = 0)"
    rows = f"read.csv('{(SAMPLE_DATA / name).as_posix()}', stringsAsFactors = TRUE)"
    script = f"library(rpart); print(rpart({formula}, {rows}, {options or control}))"
    return subprocess.run(["Rscript", "-e", script], capture_output=True, check=True).stdout


@needs_r
@pytest.mark.parametrize(
    ("name", "formula"),
    [("iris.csv", "species ~ ."), ("training_set.csv", "Exam ~ ."), ("play_tennis.csv", "PlayTennis ~ . - Day")],
)
def test_rpart(name, formula):
    dataset, text = load(Source.open(SAMPLE_DATA / name)), rpart(name, formula)
    found = verdict(dataset, text, heuristic="variance-impurity", branching="one-vs-rest")
    assert (found.outcome, found.remarks) == ("right", ()), findings([found])
    tree = found.judgement.tree
    assert np.count_nonzero(tree.sizes[~tree.is_fork]) == text.count(b") *")


@needs_r
def test_rpart_prunes_by_default():
    found = verdict(sample("iris"), rpart("iris.csv", "species ~ .", "method = 'class'"))
    assert found.outcome == "wrong" and "right as a pruned tree" in found.cause


def test_rparts_groups_of_values_cannot_be_judged():
    dataset = dataset_of(pd.DataFrame({"a": list("pqrs") * 2, "c": list("xxyy") * 2}))
    text = "1) root 8 4 x (0.5 0.5)\n  2) a=p,q 4 0 x (1 0) *\n  3) a=r,s 4 0 y (0 1) *"
    assert findings([verdict(dataset, text)])[0].startswith("Line 2: it groups values")
