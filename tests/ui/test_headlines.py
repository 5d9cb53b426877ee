"""From an upload to a readable, honestly described tree."""

import re

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.metrics import balanced_accuracy_score, confusion_matrix

import treeviz
from tests.server import SAMPLE_FILES
from tests.ui.app import App
from treeviz.pruning import METHODS


def rare_faults(rows=6_000):
    """About 2% are faults, and nowhere are they the majority."""
    rng = np.random.default_rng(0)
    frame = pd.DataFrame({"heat": rng.normal(size=rows).round(2), "noise": rng.normal(size=rows).round(2)})
    return frame.assign(fault=(rng.random(rows) < np.where(frame.heat > 1, 0.11, 0.003)).astype(int))


def uploaded(frame, **link):
    return App(**link).upload("train", frame.to_csv(index=False).encode())


def take_suggestion(app):
    button = app.test.button(key="suggestion")
    label = button.label
    button.click()
    app.run()
    return label


def test_a_tree_that_finds_no_rare_row_says_so_and_offers_balance():
    frame = rare_faults()
    app = uploaded(frame, pruning="reduced-error")
    test = treeviz.load(frame).dataset.test
    assert "tree for fault" in app.headline
    assert app.headline.endswith(f"But it finds none of the {test.labels.sum()} test rows of fault = 1.")
    offer = take_suggestion(app)
    leaves = int(app.link["leaves"])
    model = treeviz.prune(treeviz.grow(frame, balanced=True), "size", leaves=leaves)
    assert (
        offer == f"Count each class equally: {leaves} leaves, {model.accuracy['validation']:.1%} balanced on validation"
    )
    score = balanced_accuracy_score(test.labels, model.tree.predict(test))
    assert score > 0.8 and "balanced test accuracy" in app.headline and f"to {score:.2%}." in app.headline
    _, (false_alarms, found) = confusion_matrix(test.labels, model.tree.predict(test)).T
    assert app.headline.endswith(
        f"finds {found} of {test.labels.sum()} rows of fault = 1, with {false_alarms} false alarms."
    )
    assert app.reloaded().headline == app.headline


def test_a_large_tree_comes_with_the_offer_of_a_small_one():
    app = App()
    offer = take_suggestion(app)
    data = treeviz.load(*SAMPLE_FILES)
    trees = [treeviz.prune(treeviz.grow(data), "size", leaves=leaves) for leaves in range(1, 120)]
    best = max(tree.accuracy["validation"] for tree in trees)
    small = next(tree for tree in trees if tree.accuracy["validation"] >= best - (best * (1 - best) / 2_000) ** 0.5)
    assert offer == f"Try {small.leaves} leaves, {small.accuracy['validation']:.1%} on validation"
    assert f"to {small.leaves} leaves" in app.headline and app.link["pruning"] == "size"
    assert not [button for button in app.test.button if button.key == "suggestion"]


def test_the_target_is_chosen_beside_the_upload_even_while_the_last_column_will_not_do():
    app = uploaded(rare_faults(500)[["fault", "heat", "noise"]])
    assert "is a measurement" in app.said("problem")[0]
    assert "tree for fault" in app.set("predicted", "fault").headline
    assert "fault = 0" in str(app.graphs)


@pytest.mark.parametrize("link", [{}, {"pruning": "none"}, {"balanced": "yes"}])
def test_heuristics_and_noise_give_one_verdict(link):
    app = App("compare", **link)
    found = re.search(r"best: (.+?) leads? with .* gap to (.+) is (within noise \(p = [0-9.]+\))", app.headline)
    pruning = link.get("pruning", "random")
    first, second = (f"{name.split(' and ')[0].replace(' ', '-')}.{pruning}" for name in found.groups()[:2])
    assert found[3] in App("compare", view="Is it noise?", a=first, b=second, **link).headline


def test_the_p_value_is_scipys():
    data = treeviz.load(*SAMPLE_FILES)
    test = data.dataset.test
    ours, theirs = (
        treeviz.prune(treeviz.grow(data, name)).tree.predict(test) == test.labels
        for name in ("information-gain", "variance-impurity")
    )
    p_value = stats.binomtest(int((ours & ~theirs).sum()), int((ours != theirs).sum())).pvalue
    assert f"(p = {p_value:.3f})" in App("compare", view="Is it noise?").headline


@pytest.mark.parametrize("method", METHODS)
def test_every_view_and_the_page_export_work_on_a_balanced_tree(method, tmp_path):
    frame = rare_faults(1_000)
    app = uploaded(frame, pruning=method, balanced="yes", node="0", **{"max-depth": "3"})
    model = treeviz.prune(treeviz.grow(frame, balanced=True, max_depth=3), method)
    said = {(page, view): app.text.strip() for page, view in app.tour()}
    assert "weighted so that each class counts equally" in said["predict", "One row"]
    assert f"{model.accuracy['test']:.2%}" in said["explore", ""]
    assert "is right on" not in said["compare", "Is it noise?"]
    model.save(tmp_path / "tree.html")
    assert "Balanced accuracy" in (tmp_path / "tree.html").read_text("utf-8")


def test_with_no_validation_rows_a_small_tree_is_still_offered():
    app = uploaded(rare_faults(3_000), **{"hold-out": "0"})
    assert take_suggestion(app) == "Try 8 leaves"
    assert int(re.search(r"to (\d+) lea", app.headline)[1]) <= 8
