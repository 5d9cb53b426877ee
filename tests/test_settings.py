import json
from dataclasses import asdict, fields

import numpy as np
import pytest

from treeviz.errors import TreevizError
from treeviz.learn.grow import BRANCHINGS
from treeviz.learn.heuristics import HEURISTICS
from treeviz.pruning import METHODS
from treeviz.settings import OPTIONS, Settings, spelling

NUMBERS = [name for name, option in OPTIONS.items() if not option.choices]
CHOICES = [name for name, option in OPTIONS.items() if option.choices]


def test_every_setting_is_an_option_with_its_default():
    assert {each.name: each.default for each in fields(Settings)} == {n: o.default for n, o in OPTIONS.items()}
    assert Settings().changed == {}
    assert Settings(L=4, K=OPTIONS["K"].default).changed == {"L": 4}


def test_the_registries_supply_the_choices():
    for name, registry in {"heuristic": HEURISTICS, "pruning": METHODS, "branching": BRANCHINGS}.items():
        assert list(OPTIONS[name].choices) == list(registry)


@pytest.mark.parametrize("name", NUMBERS)
def test_a_range_includes_its_ends_and_nothing_else(name):
    option = OPTIONS[name]
    for value in (option.low, option.high):
        assert json.loads(json.dumps(asdict(Settings(**{name: np.int64(value)}))))[name] == value
    for value in (option.low - 1, option.high + 1, 2.5, "3", True, float("nan"), [3]):
        with pytest.raises(TreevizError, match=f"^{spelling(name)} must be a whole number from {option.low} to"):
            Settings(**{name: value})
    assert option.allows(None) == (name == "max_depth")


@pytest.mark.parametrize("name", CHOICES)
@pytest.mark.parametrize("value", ["gini", None, 0, ["first"]])
def test_a_wrong_choice_lists_the_right_ones(name, value):
    with pytest.raises(TreevizError, match=", ".join(OPTIONS[name].choices)):
        Settings(**{name: value})


def test_pruning_settings_are_no_part_of_growth():
    assert Settings(pruning="none", L=1, K=1, seed=9).growth == Settings().growth != Settings(min_rows=3).growth
