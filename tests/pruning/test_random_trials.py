"""Random L/K pruning, against the oracle and against the distribution that it promises."""

from collections import Counter
from itertools import islice

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import chisquare

from tests import oracle
from tests.cases import Case, cases, examples, limited_shapes, random_case, sample, seeds
from treeviz.experiment import grow_on, prune
from treeviz.learn.impurity import GREEDY
from treeviz.pruning.random_trials import Trials
from treeviz.settings import Settings

UNLIKELY = 1e-3


@pytest.fixture(scope="module")
def exam():
    return grow_on(sample("exam"), Settings().growth)


def test_the_oracles_generator_is_split_mix():
    assert list(islice(oracle.split_mix(0), 2)) == [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4]


@pytest.mark.parametrize("heuristic", GREEDY)
@examples(30)
@given(cases(), limited_shapes, st.integers(0, 12), st.integers(1, 12), seeds)
def test_the_pruned_tree_is_the_oracles(heuristic, case, shape, L, K, seed):
    pruned = prune(case.grown(heuristic=heuristic, **shape), Settings(L=L, K=K, seed=seed)).pruned
    plain = case.id3(heuristic=heuristic, **shape).grow()
    assert str(pruned) == case.text(oracle.random_pruning(plain, case.validation, L, K, seed))


@pytest.mark.parametrize("K", [1, 7, 40, 1_000])
def test_every_trial_is_the_oracles(K):
    case = random_case(8, 150, "bbbbbbbn")
    grown, plain = case.grown(), case.id3().grow()
    trials = Trials(grown.tallies["validation"])
    for trial, change in enumerate(trials.changes(20, K, seed=2**32 - 1)):
        expected = oracle.random_trial(plain, K, 2**32 - 1, trial)
        assert str(grown.tree.with_cuts(trials.cuts(trial, K, 2**32 - 1))) == case.text(expected)
        assert change == oracle.correct(expected, case.validation) - oracle.correct(plain, case.validation)


def test_raising_l_only_adds_trials(exam):
    trials = Trials(exam.tallies["validation"])
    assert trials.changes(30, 10, 4).tolist() == trials.changes(300, 10, 4)[:30].tolist()
    scores = [exam.correct(prune(exam, Settings(L=L)).pruned)["validation"] for L in range(60)]
    assert scores == sorted(scores) and exam.correct(exam.tree)["validation"] == scores[0] < scores[-1]


def test_a_trial_that_only_equals_the_full_tree_is_dropped():
    case = Case([["x", "no"], ["y", "yes"]], validation=[["x", "no"]])
    assert prune(case.grown(), Settings()).pruned.leaves == 2


def test_m_and_the_first_fork_are_uniform(exam):
    trials, K = Trials(exam.tallies["validation"]), 5
    cuts = [trials.cuts(trial, K, 0).tolist() for trial in range(8_000)]
    # Cutting the root ends a trial early, so these fall short of M.
    lengths = Counter(len(each) for each in cuts if 0 not in each[:1])
    assert sorted(lengths) == list(range(1, K + 1))
    assert chisquare(list(lengths.values())).pvalue > UNLIKELY
    firsts = np.bincount([each[0] for each in cuts], minlength=exam.tree.node_count)
    assert chisquare(firsts[exam.tree.forks]).pvalue > UNLIKELY


def test_later_forks_are_uniform_among_those_still_standing():
    grown = Case([[a, b, c, a ^ b ^ c] for a in (0, 1) for b in (0, 1) for c in (0, 1)]).grown()
    tree, trials, count = grown.tree, Trials(grown.tallies["train"]), 8_000
    chances = Counter()
    for first in tree.forks.tolist():
        standing = tree.with_cuts([first]).forks.tolist()
        chances[first,] += 1 / len(tree.forks) / (2 if standing else 1)
        for second in standing:
            chances[first, second] += 1 / len(tree.forks) / 2 / len(standing)
    seen = Counter(tuple(trials.cuts(trial, 2, 0).tolist()) for trial in range(count))
    assert set(seen) == set(chances)
    assert chisquare([seen[cuts] for cuts in chances], [count * p for p in chances.values()]).pvalue > UNLIKELY
