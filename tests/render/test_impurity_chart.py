"""The chart of impurity against p, read back from its SVG."""

import re

import numpy as np
import pytest

from tests import oracle
from tests.cases import sample
from treeviz.learn.impurity import ENTROPY, GINI, MISCLASSIFICATION
from treeviz.render.impurity_chart import HEIGHT, WIDTH, impurity_chart

OUTLOOK = np.array([[0, 4], [2, 3], [3, 2]])
WIND = np.array([[3, 3], [2, 6]])


@pytest.mark.parametrize(
    ("measure", "plain", "peak"),
    [(ENTROPY, oracle.entropy, 1), (GINI, oracle.gini, 0.5), (MISCLASSIFICATION, oracle.misclassification, 0.5)],
)
def test_the_dots_are_the_branches_and_the_gap_is_the_gain(measure, plain, peak):
    chart = impurity_chart(sample("tennis").schema, OUTLOOK, measure)
    circles = np.array(re.findall(r'<circle cx="(.*?)" cy="(.*?)"', chart), float)
    *branches, mean = np.stack([circles[:, 0] / WIDTH, peak * (1 - circles[:, 1] / HEIGHT)], axis=1)
    labels = [["No"] * no + ["Yes"] * yes for no, yes in OUTLOOK]
    assert np.allclose(branches, [(each.count("Yes") / len(each), plain(each)) for each in labels], atol=1e-3)
    assert np.allclose(mean, (9 / 14, sum(len(each) * plain(each) for each in labels) / 14), atol=1e-3)
    assert 'the share of <bdi title="Yes">' in chart


def test_it_says_when_misclassification_sees_nothing():
    said = ["leaves no gap" in impurity_chart(sample("tennis").schema, each, GINI) for each in (OUTLOOK, WIND)]
    assert said == [False, True]


def test_it_needs_just_two_classes_at_the_node():
    schema = sample("iris").schema
    assert impurity_chart(schema, np.array([[5, 0, 0], [0, 5, 5]]), GINI) == ""
    assert "virginica" in impurity_chart(schema, np.array([[0, 4, 0], [0, 1, 5]]), GINI)
