"""Names that differ only in the middle can be told apart wherever they are drawn."""

import re
from itertools import product

import numpy as np
import pandas as pd
import pytest

import treeviz
from treeviz.analysis.growth import Ranking
from treeviz.analysis.metrics import Confusion
from treeviz.analysis.predictions import Explanation
from treeviz.export import FORMATS
from treeviz.render import inspector, sentences
from treeviz.render.graph.arrange import View, arrange
from treeviz.render.graph.network import Overview, scene, surroundings
from treeviz.render.graph.shapes import Marks
from treeviz.ui.compare.attributes import importances
from treeviz.ui.compare.errors import confusion_matrix
from treeviz.ui.data.reading import class_balance
from treeviz.ui.predict import one_row
from treeviz.ui.steps.scores import candidate_scores

ATTRIBUTES, VALUES, CLASSES = ("dawn", "dusk"), ("calm", "wild"), ("stay", "swap")


def long(word):
    return f"{'A long way in, ' * 5}{word}{', and a long way out' * 2}"


ROWS = [(long(a), long(b), long(CLASSES[a == b])) for a, b in product(VALUES, repeat=2)]
DATA = treeviz.load(pd.DataFrame(ROWS * 5, columns=[*map(long, ATTRIBUTES), "choice"]), hold_out=0)
RESULT = treeviz.grow(DATA).result
TREE, GROWN = RESULT.full, RESULT.grown
LEAVES = np.flatnonzero(~TREE.is_fork).tolist()


def visible(markup):
    return re.sub("<[^>]*>", "", markup)


def drawn(part, focus=None):
    return scene(arrange(TREE, View((2000, 600), focus=focus)), TREE, TREE, Marks())[part]


def explanations():
    return [Explanation.of(TREE, GROWN.dataset.train.take(np.array([row]))) for row in range(len(ROWS))]


def attributes_chart():
    shares = np.full(2, 0.5)
    return importances(list(map(long, ATTRIBUTES)), shares, shares, "gain-ratio", 580)


EVERYTHING = ATTRIBUTES + VALUES + CLASSES
PLACES = {
    "nodes and edges": (lambda: [node["shapes"] for node in drawn("nodes")], EVERYTHING),
    "list of nodes": (lambda: [node["entry"] for node in drawn("nodes") if "entry" in node], VALUES + CLASSES),
    "crumbs": (lambda: [drawn("crumbs", leaf) for leaf in LEAVES], ("dawn", *VALUES)),
    "legend": (lambda: surroundings(Overview.of(TREE), TREE, Marks())["classes"], CLASSES),
    "picture": (lambda: visible(FORMATS["svg"].export(RESULT, TREE).partition("</metadata>")[2]), EVERYTHING),
    "rules": (lambda: [visible(inspector.rule_html(TREE, leaf)) for leaf in LEAVES], EVERYTHING),
    "counts": (lambda: visible(inspector.counts_html(TREE.schema.classes, {"train": TREE.counts[0]})), CLASSES),
    "candidates": (lambda: visible(inspector.reason_html(GROWN, 0)), ATTRIBUTES + VALUES),
    "where": (lambda: [sentences.where(TREE, leaf) for leaf in LEAVES], ATTRIBUTES + VALUES),
    "answer": (lambda: [one_row.prediction_outcome("It", None, each, each) for each in explanations()], CLASSES),
    "because": (lambda: [visible(one_row.explanation_html("It", each)) for each in explanations()], EVERYTHING),
    "scores": (lambda: candidate_scores(Ranking.at(GROWN, 0), True).layout.yaxis.ticktext, ATTRIBUTES),
    "importances": (lambda: attributes_chart().layout.yaxis.ticktext, ATTRIBUTES),
    "balance": (lambda: class_balance(GROWN.dataset, 190).to_json(), CLASSES),
    "confusion": (lambda: confusion_matrix(Confusion(np.eye(2, dtype=int)), TREE.schema.classes, 290), CLASSES),
}


@pytest.mark.parametrize("place", PLACES)
def test_the_part_that_differs_is_shown(place):
    show, words = PLACES[place]
    shown = str(show())
    assert [word for word in words if word not in shown] == []
    assert not any(long(word) in shown for word in words)
