"""The regions of a plane, against the plain oracle."""

import math
import sys
from itertools import product

import numpy as np
import pytest

from tests import oracle
from tests.cases import Case, random_case
from treeviz.analysis import regions as module
from treeviz.analysis.regions import Axis, Plane, class_borders, most_used, plane_attributes, resampled, typical_row


def plane_of(case, tree, pair=(0, 1)):
    across, up = (Axis.around(case.dataset.schema, [case.dataset.train], attribute) for attribute in pair)
    return Plane.of(tree, across, up, typical_row(case.dataset.train))


def extremes(attribute, low, high):
    """Every category in a stretch, or its lowest and highest number."""
    if attribute.kind == "numeric":
        return [math.nextafter(low, math.inf), high]
    return attribute.values[math.ceil(low) : math.ceil(high)]


def area(plane, regions):
    left, right, bottom, top = plane.shares(regions).T
    return ((right - left) * (top - bottom)).sum()


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("branching", ["multiway", "one-vs-rest"])
@pytest.mark.parametrize("pair", [(0, 1), (2, 0), (4, 2)])
def test_the_regions_tile_the_plane_and_each_corner_has_its_regions_class(seed, branching, pair):
    case = random_case(seed, 80, "nncnc")
    schema, typical = case.dataset.schema, typical_row(case.dataset.train)
    tree, plain = case.grown(branching=branching).tree, case.id3(branching=branching).grow()
    plane = plane_of(case, tree, pair)
    regions = plane.regions(tree)
    assert area(plane, regions) == pytest.approx(1)
    row = [typical.value(schema, 0, attribute) for attribute in range(5)]
    across, up = (schema.attributes[attribute] for attribute in pair)
    for (left, right, bottom, top), label in zip(regions.edges.tolist(), regions.labels, strict=True):
        for corner in product(extremes(across, left, right), extremes(up, bottom, top)):
            row[pair[0]], row[pair[1]] = corner
            assert str(oracle.predict(plain, row)) == case.dataset.classes[label]


@pytest.mark.parametrize("seed", range(6))
def test_a_pruned_trees_regions_are_where_its_rows_end(seed):
    case = random_case(seed, 120, "nnc")
    full = case.grown().tree
    pruned = full.with_cuts(np.random.default_rng(seed).choice(full.forks[1:], 5))
    plane = plane_of(case, full)
    regions = plane.regions(pruned)
    corners = typical_row(case.dataset.train).take(np.zeros(len(regions.nodes), int))
    corners.numbers[:] = regions.edges[:, [1, 3]]
    assert pruned.route(corners).tolist() == regions.nodes.tolist()
    assert area(plane, regions) == pytest.approx(1)


@pytest.mark.parametrize(
    "values",
    [[1.0, 1 + 2**-52, 1 + 2**-51, 1 + 3 * 2**-52], [-sys.float_info.max / 2, 0.0, sys.float_info.max], [0.0, 5e-324]],
)
def test_extreme_numbers_lie_in_regions_of_their_own_class(values):
    case = Case([[value, 0.0, index % 2] for index, value in enumerate(values)], (0, 1))
    plane = plane_of(case, case.grown().tree)
    regions = plane.regions(case.grown().tree)
    assert np.isfinite(plane.shares(regions)).all()
    left, right = regions.edges[:, :2].T
    found = [regions.labels[(left < value) & (value <= right)].item() for value in values]
    assert found == [index % 2 for index in range(len(values))]


def test_past_the_limit_forks_stay_undivided_and_are_counted(monkeypatch):
    monkeypatch.setattr(module, "MOST_BOXES", 9)
    case = random_case(0, 200, "nn")
    tree = case.grown().tree
    plane = plane_of(case, tree)
    regions = plane.regions(tree)
    assert regions.undivided == tree.is_fork[regions.nodes].sum() > 0
    assert area(plane, regions) == pytest.approx(1)


def test_borders_lie_only_between_classes():
    edges = np.array([[0, 0.5, 0, 1], [0.5, 1, 0, 0.25], [0.5, 1, 0.25, 1]])
    assert class_borders(edges, np.array([0, 0, 1])).tolist() == [[0.5, 0.25, 0.5, 1], [0.5, 0.25, 1, 0.25]]


def test_a_bootstrap_sample_has_as_many_rows_and_about_63_percent_of_them():
    dataset = Case([[float(number), number % 2] for number in range(2_000)], (0,)).dataset
    numbers = resampled(dataset, 1).train.numbers[:, 0]
    assert len(numbers) == 2_000 and len(set(numbers)) / 2_000 == pytest.approx(1 - 1 / math.e, abs=0.03)
    assert set(numbers) != set(resampled(dataset, 2).train.numbers[:, 0])


def test_the_planes_attributes_and_the_typical_row():
    rows = [[None, 1.0, 4.0, "x", None, 0], [None, 1.0, 9.0, "y", None, 1], [None, None, 5.0, "y", None, 0]]
    case = Case(rows, (0, 1, 2))
    schema, train = case.dataset.schema, case.dataset.train
    assert most_used(case.grown().tree, plane_attributes(schema, train)) == [2, 1, 3]
    assert [typical_row(train).value(schema, 0, attribute) for attribute in range(5)] == [None, 1, 5, "y", None]
