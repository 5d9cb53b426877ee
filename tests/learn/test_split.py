"""A split lists its branches, routes values and prints itself."""

import math

import pytest

from treeviz.data.dataset import MISSING, UNSEEN, Attribute, Schema
from treeviz.learn.split import MultiwaySplit, OneVsRestSplit, ThresholdSplit

SCHEMA = Schema((Attribute("wind", "numeric"), Attribute("sky", "categorical", ("clear", "grey", "rain"))), "play", ())
NUMBERS, CODES = [2.0, 2.5, 2.6, math.nan], [0, 1, 2, MISSING, UNSEEN]


@pytest.mark.parametrize(
    ("split", "title", "branches", "taken"),
    [
        (ThresholdSplit(SCHEMA, 0, 2.5), "wind <= 2.5", "wind <= 2.5, wind > 2.5", [0, 0, 1, -1]),
        (
            ThresholdSplit(SCHEMA, 0, 2.0, has_both_sides=False, has_missing_branch=True),
            "wind <= 2",
            "wind <= 2, wind is missing",
            [0, -1, -1, 1],
        ),
        (MultiwaySplit(SCHEMA, 1), "sky", "sky = clear, sky = grey, sky = rain", [0, 1, 2, -1, -1]),
        (
            OneVsRestSplit(SCHEMA, 1, 1, has_missing_branch=True),
            "sky = grey",
            "sky = grey, sky != grey, sky is missing",
            [1, 0, 1, 2, 1],
        ),
    ],
)
def test_each_kind(split, title, branches, taken):
    assert (str(split), ", ".join(map(str, split.branches))) == (title, branches)
    assert split.route(CODES if split.attribute else NUMBERS).tolist() == taken
