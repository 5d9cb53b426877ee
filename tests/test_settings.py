"""The settings take what the docs say, and refuse the rest in words."""

import json
from dataclasses import asdict

import numpy as np
import pytest

from treeviz.errors import TreevizError
from treeviz.settings import Settings

DOCUMENTED = {
    "L": (0, 100_000),
    "K": (1, 1_000),
    "seed": (0, 2**32 - 1),
    "max_depth": (0, 5_000),
    "min_rows": (1, 2_000_000),
    "hold_out": (0, 90),
}


@pytest.mark.parametrize("name", DOCUMENTED)
def test_a_range_includes_its_ends_and_nothing_else(name):
    low, high = DOCUMENTED[name]
    for value in (low, high):
        assert json.loads(json.dumps(asdict(Settings(**{name: np.int64(value)}))))[name] == value
    for value in (low - 1, high + 1, 2.5, "3", True, float("nan"), [3], *[None] * (name != "max_depth")):
        with pytest.raises(TreevizError, match=f"must be a whole number from {low} to {high:,}, not"):
            Settings(**{name: value})


@pytest.mark.parametrize(
    ("name", "choices"),
    [
        ("heuristic", "information-gain, variance-impurity, gain-ratio"),
        ("pruning", "random, reduced-error, cost-complexity, pessimistic"),
        ("branching", "multiway, one-vs-rest"),
        ("ties", "first, last"),
    ],
)
@pytest.mark.parametrize("value", ["unheard-of", None, 0, ["first"]])
def test_a_wrong_choice_lists_the_right_ones(name, choices, value):
    with pytest.raises(TreevizError, match=f"{name} must be one of {choices}"):
        Settings(**{name: value})


def test_a_pruning_method_is_given_only_its_own_settings():
    assert Settings(L=4, seed=9).of_method == {"L": 4, "K": 10, "seed": 9}
    assert Settings(L=4, seed=9, pruning="reduced-error").of_method == {}


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("entropy", "information-gain"),
        ("Information Gain", "information-gain"),
        ("gain_ratio", "gain-ratio"),
        ("Gini", "gini"),
        ("majority error", "misclassification"),
        ("missclassification", "misclassification"),
        ("optimum", "optimal"),
        ("Information gain ratio", "gain-ratio"),
        ("gini-gain", "gini"),
        ("misclass", "misclassification"),
        ("banana", None),
    ],
)
def test_a_mistyped_heuristic_gets_the_right_name_suggested(typed, meant):
    with pytest.raises(TreevizError) as error:
        Settings(typed)
    assert str(error.value).endswith(f"Did you mean {meant}?" if meant else f"not {typed!r}.")
