"""The statistics, against SciPy."""

import numpy as np
import pytest
from scipy import stats

from treeviz.analysis.metrics import corrected_t_test, mcnemar, student_tails, wilson_interval


@pytest.mark.parametrize(("correct", "rows"), [(0, 1), (1, 1), (0, 50), (9, 14), (1517, 2000), (10**6, 10**6)])
def test_wilson(correct, rows):
    expected = stats.binomtest(correct, rows).proportion_ci(method="wilson")
    assert wilson_interval(correct, rows) == pytest.approx(tuple(expected), abs=1e-12)


def test_wilson_always_holds_the_accuracy():
    for rows in range(1, 300):
        assert (wilson_interval(0, rows)[0], wilson_interval(rows, rows)[1]) == (0, 1)


@pytest.mark.parametrize("split", [(0, 1), (5, 5), (4, 5), (0, 30), (114, 98), (900, 100), (200_000, 201_000)])
def test_mcnemar(split):
    assert mcnemar(*split) == pytest.approx(stats.binomtest(split[0], sum(split)).pvalue, rel=1e-6, abs=0)


def test_trees_that_never_differ_are_no_evidence():
    assert mcnemar(0, 0) == corrected_t_test(np.zeros(25), 5) == 1


@pytest.mark.parametrize("freedom", [1, 2, 3, 4, 9, 24, 99])
def test_student_tails(freedom):
    for t in (0, 0.3, 1, 2.064, 8, 1e6):
        assert student_tails(t, freedom) == pytest.approx(2 * stats.t.sf(t, freedom), abs=1e-12)


def test_the_corrected_test_shrinks_the_plain_t():
    gaps = np.random.default_rng(0).normal(-0.01, 0.02, 25)
    t = stats.ttest_1samp(gaps, 0).statistic / np.sqrt(1 + 25 * 0.2 / 0.8)
    assert corrected_t_test(gaps, 5) == pytest.approx(2 * stats.t.sf(abs(t), 24))
    assert corrected_t_test(np.full(25, 0.25), 5) == 0
