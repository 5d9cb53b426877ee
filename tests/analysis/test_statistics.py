"""The statistics, against published figures and plain counting."""

from math import comb

import numpy as np
import pytest

from treeviz.analysis.metrics import corrected_t_test, mcnemar, wilson_interval


@pytest.mark.parametrize(
    ("correct", "rows", "interval"),
    [(81, 263, (0.2553, 0.3662)), (15, 148, (0.0624, 0.1605)), (0, 20, (0, 0.1611)), (1, 29, (0.0061, 0.1718))],
)
def test_wilson_is_as_in_newcombe_1998(correct, rows, interval):
    assert wilson_interval(correct, rows) == pytest.approx(interval, abs=5e-5)


def test_wilson_always_holds_the_accuracy():
    for rows in range(1, 300):
        assert (wilson_interval(0, rows)[0], wilson_interval(rows, rows)[1]) == (0, 1)


@pytest.mark.parametrize("split", [(0, 1), (5, 5), (4, 5), (0, 30), (114, 98), (900, 100)])
def test_mcnemar_counts_the_splits_that_are_as_uneven(split):
    tosses = sum(split)
    ways = sum(comb(tosses, heads) for heads in range(tosses + 1) if min(heads, tosses - heads) <= min(split))
    assert mcnemar(*split) == pytest.approx(ways / 2**tosses, rel=1e-6, abs=0)


def test_trees_that_never_differ_are_no_evidence():
    assert mcnemar(0, 0) == corrected_t_test(np.zeros(25), 5) == 1


@pytest.mark.parametrize(("t", "p"), [(1.711, 0.1), (2.064, 0.05), (-2.797, 0.01)])
def test_the_corrected_test_meets_the_t_table_for_24_degrees_of_freedom(t, p):
    spread = np.array([-1, 1] * 12 + [0])  # mean 0, variance 1
    assert corrected_t_test(spread + t * (1 / 25 + 1 / 4) ** 0.5, 5) == pytest.approx(p, rel=1e-3)


def test_a_gap_that_never_varies_is_certain():
    assert corrected_t_test(np.full(25, 0.25), 5) == 0
