"""A threshold parts its two neighbours, and its printed form is the stored number."""

import math
import sys

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from tests.cases import Case, examples
from treeviz.data.load import load
from treeviz.data.options import ReadOptions
from treeviz.data.source import Source
from treeviz.experiment import run
from treeviz.settings import Settings

HUGE = sys.float_info.max
finite = st.floats(allow_nan=False, allow_infinity=False)
neighbours = finite.filter(lambda number: number < HUGE).map(lambda low: [low, math.nextafter(low, math.inf)])


@examples(300)
@given(st.lists(finite, min_size=2, max_size=2, unique=True) | neighbours)
@example([-HUGE, HUGE])
@example([HUGE / 1.5, HUGE])
@example([0.0, 5e-324])
@example([-5e-324, 5e-324])
@example([1.5e-323, 2e-323])
@example([0.3, 0.1 + 0.2])
@example([2.0**53, 2.0**53 + 2])
def test_a_printed_threshold_routes_as_the_stored_one(pair):
    low, high = sorted(pair)
    case = Case([[high, "high"], [low, "low"]], (0,))
    tree = case.grown().tree
    printed = float(str(tree).split()[2])
    assert printed == tree.condition(1).value
    assert low <= printed < high
    assert tree.predict(case.dataset.train).tolist() == case.dataset.train.labels.tolist()


@pytest.mark.parametrize(
    ("low", "high", "text"),
    [(2.3, 2.4, "2.35"), (0.1, 0.2, "0.15"), (-0.1, 0.1, "0"), (10.0, 20.0, "15"), (-0.7, -0.1, "-0.4")],
)
def test_a_midpoint_has_no_binary_noise(low, high, text):
    assert Case([[low, 0], [high, 1]], (0,)).printed() == f"a <= {text} : 0\na > {text} : 1"


def test_the_sign_of_zero_does_not_let_row_order_matter():
    def printed(*rows):
        dataset = load(Source("rows.csv", "\n".join(["x,class", *rows]).encode()), reading=ReadOptions(numeric=("x",)))
        return str(run(dataset, Settings()).full)

    assert printed("0.0,no", "-0.0,no", "?,yes") == printed("-0.0,no", "0.0,no", "?,yes")
