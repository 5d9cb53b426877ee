"""The heat map, spread, sweep, replay, growth curve and cuts by hand, against pruning afresh each time."""

from itertools import accumulate

import numpy as np
import pytest
from hypothesis import given

from tests import oracle
from tests.cases import Case, cases, examples, growths, random_case
from treeviz.analysis.curves import GrowthCurve
from treeviz.analysis.pairs import COURSE_PAIRS, MOST_PAIRS, parse_pairs
from treeviz.analysis.trials import Replay, mean_gains, seed_trees, spread_over_seeds, sweep
from treeviz.errors import TreevizError
from treeviz.experiment import prune
from treeviz.settings import Settings
from treeviz.ui.pruning.by_hand import effects_of_cutting, toggled

CASE = random_case(11, 60, "bbbbb")
PLAIN = CASE.id3().grow()


def accuracy(tree, rows):
    return oracle.correct(tree, rows) / sum(row[-1] is not None for row in rows)


def after(L, K, seed, name="validation"):
    return accuracy(oracle.random_pruning(PLAIN, CASE.validation, L, K, seed), CASE.sets[name])


def test_the_heat_map():
    Ls, Ks = (5, 0, 1, 9), (1, 4)
    expected = [[np.mean([after(L, K, seed) - after(0, K, seed) for seed in range(3)]) for L in Ls] for K in Ks]
    assert np.max(expected) > 0
    np.testing.assert_allclose(mean_gains(seed_trees(CASE.dataset, Settings(), 3), Ls, Ks), expected, atol=1e-12)


@pytest.mark.parametrize("L", [0, 4])
def test_the_spread_over_seeds(L):
    found = spread_over_seeds(seed_trees(CASE.dataset, Settings(), 6), L, 3)
    spread = {name: values.tolist() for name, values in found.after.items()}
    assert spread == {name: [after(L, 3, seed, name) for seed in range(6)] for name in ("validation", "test")}


def test_the_sweep():
    pairs = [(3, 2), (10, 5)]
    for row, (L, K) in zip(sweep([CASE.grown()], pairs, 7), pairs, strict=True):
        assert (row["L"], row["K"], row["leaves before"]) == (L, K, oracle.leaves(PLAIN))
        assert row["leaves after"] == oracle.leaves(oracle.random_pruning(PLAIN, CASE.validation, L, K, 7))
        for name in ("validation", "test"):
            assert row[f"{name} before"] == round(100 * after(0, K, 7, name), 2)
            assert row[f"{name} after"] == round(100 * after(L, K, 7, name), 2)


@pytest.mark.parametrize(
    "text", ["10,5 20,10", "(10, 5), (20, 10)", "L=10 K=5; L=20 K=10", "l=10 k=5; l=20 k=10", "10x5\n20×10"]
)
def test_pairs_in_any_punctuation(text):
    assert parse_pairs(text) == [(10, 5), (20, 10)]


@pytest.mark.parametrize(
    "text",
    ["", "10", "10,5 20", "-1,5", "1.5,2", "a,b", "²,³", "L=1 L=2", "2k 10", "K=5 100", "1,1 " * (MOST_PAIRS + 1)],
)
def test_what_is_no_list_of_pairs_is_refused(text):
    with pytest.raises(TreevizError, match="L, K pairs"):
        parse_pairs(text)


@pytest.mark.parametrize(
    ("text", "pairs"),
    [
        ("K=5 L=100", [(100, 5)]),
        ("k: 5, l: 100; L=20,K=3", [(100, 5), (20, 3)]),
        ("(K, L) = (5, 100)", [(100, 5)]),
        ("1,500, 10", [(1500, 10)]),
        ("1,500 10", [(1500, 10)]),
        ("1,500,10", [(1500, 10)]),
        ("L=1,500 K=10", [(1500, 10)]),
        ("K=1,000 L=100,000", [(100_000, 1000)]),
        ("1,500 1,000", [(1500, 1000)]),
        ("1,500 10 2,500 20", [(1500, 10), (2500, 20)]),
        ("10,5 1,500 10", [(10, 5), (1500, 10)]),
        ("10,5 100,10", [(10, 5), (100, 10)]),
        ("10,5,100,10", [(10, 5), (100, 10)]),
        ("10,100 20,100", [(10, 100), (20, 100)]),
        ("500,100", [(500, 100)]),
        ("1000,100", [(1000, 100)]),
        ("1, 500", [(1, 500)]),
        ("1x500", [(1, 500)]),
    ],
)
def test_named_numbers_and_thousands(text, pairs):
    assert parse_pairs(text) == pairs


@pytest.mark.parametrize("text", ["1,500", "L=1,500", "1,500 10 5", "1,500,10,2,500,20"])
def test_a_comma_that_could_be_either_is_refused_with_both_cures(text):
    with pytest.raises(TreevizError, match=r"thousands.* 1500 .* 1x500 "):
        parse_pairs(text)


@pytest.mark.parametrize(
    ("text", "message"),
    [("2,000", "not a list"), ("200,000 5", "L must"), ("5 2,500", "K must")],
)
def test_a_pair_is_within_the_limits(text, message):
    assert parse_pairs("K=5 L=1,500") == [(1500, 5)]
    with pytest.raises(TreevizError, match=message):
        parse_pairs(text)


def test_the_course_asks_for_ten_pairs():
    assert len(set(parse_pairs(COURSE_PAIRS))) == 10


def test_the_replay():
    grown, settings = CASE.grown(), Settings(L=40, K=4, seed=2)
    replay, trials = Replay(grown, settings), [oracle.random_trial(PLAIN, 4, 2, trial) for trial in range(40)]
    scores = [accuracy(tree, CASE.validation) for tree in trials]
    best = list(accumulate(scores, max, initial=accuracy(PLAIN, CASE.validation)))
    assert (replay.accuracies.tolist(), replay.best.tolist()) == (scores, best)
    assert replay.winner == scores.index(best[-1]) + 1
    assert replay.ceiling >= best[-1]
    for number, (tree, score, to_beat) in enumerate(zip(trials, scores, best, strict=False), 1):
        assert str(grown.tree.with_cuts(replay.cuts(number))) == CASE.text(tree)
        assert ("beat" if score > to_beat else "equalled" if score == to_beat else "short") in replay.verdict(number)


def test_a_replay_of_no_trials():
    replay = Replay(CASE.grown(), Settings(L=0))
    assert (replay.winner, replay.best.tolist()) == (None, [accuracy(PLAIN, CASE.validation)])


@examples(25)
@given(cases(), growths)
def test_the_curve_passes_through_the_tree_of_each_size_and_ends_at_the_full_one(case, growth):
    grown = case.grown(**growth)
    curve = GrowthCurve.of(grown)
    sized = (prune(grown, Settings(pruning="size", leaves=most)).pruned for most in range(1, grown.tree.leaves + 1))
    trees = {tree.leaves: tree for tree in (*sized, grown.tree)}
    assert curve.leaves.tolist() == list(trees)
    for name, line in curve.accuracy.items():
        rows = case.dataset.sets[name]
        assert line.tolist() == [(tree.predict(rows) == rows.labels).sum() / rows.labelled for tree in trees.values()]


def test_past_the_sliders_end_the_curve_follows_the_weakest_links():
    rng = np.random.default_rng(0)
    rows = [[*map(float, rng.random(2)), int(rng.integers(2))] for _ in range(2_000)]
    grown = Case(rows, (0, 1)).grown()
    curve, tree = GrowthCurve.of(grown), prune(grown, Settings(pruning="cost-complexity", alpha=0.0004)).pruned
    assert 256 < tree.leaves < grown.tree.leaves == curve.leaves[-1]
    assert (np.diff(curve.leaves) > 0).all() and (np.diff(curve.accuracy["train"]) >= 0).all()
    assert curve.accuracy["train"][curve.leaves == tree.leaves].tolist() == [grown.accuracy(tree)["train"]]


@examples(25)
@given(cases(), growths)
def test_each_fork_shows_what_cutting_it_does(case, growth):
    grown, rows = case.grown(**growth), case.dataset.validation
    cuts = frozenset(grown.tree.forks[2::5].tolist())
    tree = grown.tree.with_cuts(cuts)
    effects = effects_of_cutting(grown.tallies["validation"], tree)
    for fork in tree.forks.tolist():
        cut = grown.tree.with_cuts(toggled(cuts, tree, fork))
        assert effects[fork] == (cut.predict(rows) == rows.labels).sum() - (tree.predict(rows) == rows.labels).sum()
        assert toggled(cuts | {fork}, cut, fork) == cuts
    for hidden in np.flatnonzero(~tree.standing).tolist():
        assert grown.tree.with_cuts(toggled(cuts, tree, hidden)).standing[hidden]
