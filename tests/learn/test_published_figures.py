"""The textbooks' figures, on the project's samples."""

import pytest

from tests.cases import sample
from treeviz.analysis.growth import Ranking
from treeviz.data.load import row_from_values
from treeviz.experiment import grow_on
from treeviz.learn.impurity import ENTROPY, GINI, GREEDY, MISCLASSIFICATION
from treeviz.learn.tree import ROOT
from treeviz.settings import Settings


def grown(name, **options):
    return grow_on(sample(name), Settings(**options).growth)


def root_gains(name, **options):
    ranking = Ranking.at(grown(name, **options), ROOT)
    return {each.split.column.name: round(each.gain, 3) for each in ranking.candidates}


def test_play_tennis():
    tree = grown("tennis").tree
    assert round(float(ENTROPY.impurity(tree.counts[ROOT])), 3) == 0.940
    assert root_gains("tennis") == {"Outlook": 0.247, "Humidity": 0.152, "Wind": 0.048, "Temperature": 0.029}
    assert tree.leaves == 5


def test_play_tennis_by_gini_and_by_misclassification():
    counts = grown("tennis").tree.counts[ROOT]
    assert [round(float(each.impurity(counts)), 3) for each in (GINI, MISCLASSIFICATION)] == [0.459, 0.357]
    assert root_gains("tennis", heuristic="gini")["Outlook"] == 0.116
    by_errors = root_gains("tennis", heuristic="misclassification")
    assert by_errors == {"Outlook": 0.071, "Humidity": 0.071, "Temperature": 0, "Wind": 0}
    assert len(Ranking.at(grown("tennis", heuristic="misclassification"), ROOT).best) == 2


def test_restaurant():
    gains, restaurant = root_gains("restaurant"), grown("restaurant")
    tree = restaurant.tree
    assert (gains["Patrons"], gains["Type"]) == (0.541, 0)
    assert [tree.attribute_name(fork) for fork in tree.forks] == ["Patrons", "Hungry", "Type", "Fri/Sat"]
    full = next(child for child in tree.children(ROOT) if str(tree.condition(child)) == "Patrons = Full")
    assert len(Ranking.at(restaurant, full).best) == 5


@pytest.mark.parametrize("heuristic", GREEDY)
@pytest.mark.parametrize(
    ("flower", "species"),
    [
        ((5.1, 3.0, 1.1, 0.1), "setosa"),
        ((5, 3, 1, 0.1), "setosa"),
        ((6, 5, 3, 1.5), "versicolor"),
        ((7.5, 4, 6, 2), "virginica"),
    ],
)
def test_iris(heuristic, flower, species):
    tree = grown("iris", heuristic=heuristic).tree
    assert (tree.sizes[ROOT], str(tree.condition(1))) == (150, "petal length <= 2.45")
    row = row_from_values(
        tree.schema, {a.name: cell for a, cell in zip(tree.schema.attributes, flower, strict=True)}
    ).rows
    assert tree.class_name(tree.route(row)[0]) == species
