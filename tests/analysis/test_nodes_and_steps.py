"""Why each node is what it is, growth step by step, and the class's own choices."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import treeviz
from tests import oracle
from tests.cases import Case, cases, examples, growths, limited_shapes, random_case, walk
from tests.server import SAMPLE_DATA
from treeviz.analysis.dots import Dots, source_of_dots
from treeviz.analysis.growth import PSEUDOCODE, Choice, Ranking, Step, Stop, stopping_rule, with_choice
from treeviz.analysis.thresholds import Thresholds
from treeviz.learn.impurity import GREEDY
from treeviz.learn.split import MultiwaySplit
from treeviz.learn.tree import ROOT

every_heuristic = pytest.mark.parametrize("heuristic", GREEDY)


@examples(60)
@given(cases(), limited_shapes)
def test_each_leaf_names_a_rule_that_holds_there(case, shape):
    grown, id3 = case.grown(**shape), case.id3(**shape)
    for node, (plain, rows, path) in zip(grown.tree.order, walk(id3.grow(), case.train), strict=True):
        holds = {
            None: plain.branches,
            Stop.EMPTY: not rows,
            Stop.PURE: len(set(oracle.classes_of(rows))) == 1,
            Stop.MAX_DEPTH: len(path) == id3.max_depth,
            Stop.MIN_ROWS: len(rows) < id3.min_rows,
            Stop.NO_CANDIDATE: not id3.candidates(rows),
        }
        assert stopping_rule(grown, node) == next(rule for rule in holds if holds[rule])


@every_heuristic
@examples(20)
@given(cases(), limited_shapes)
def test_each_contest_and_gain_curve_is_the_oracles(heuristic, case, shape):
    grown, id3 = case.grown(heuristic=heuristic, **shape), case.id3(heuristic=heuristic, **shape)
    forks = [(node, rows) for node, rows, _ in walk(id3.grow(), case.train) if node.branches]
    for fork, (plain, rows) in zip(grown.tree.forks, forks, strict=True):
        ranking, splits = Ranking.at(grown, fork), id3.candidates(rows)
        assert ranking.chosen is ranking.candidates[0] and ranking.chosen.attribute == plain.branches[0][0].column
        assert {each.attribute for each in ranking.best} == {split.conditions[0].column for split in id3.best(splits)}
        scores = [round(each.score, 9) for each in ranking.candidates if each.eligible]
        assert scores == sorted(scores, reverse=True)
        assert ("tied" in ranking.remark(ranking.chosen)) == (len(id3.best(splits)) > 1)
        for candidate in (each for each in ranking.candidates if each.attribute in case.numeric):
            cuts = [split for split in id3.splits(rows, candidate.attribute) if split.conditions[1].operator == ">"]
            found = Thresholds.of(ranking, candidate.attribute)
            places = found.places if found else []
            assert [found.threshold(place) for place in places] == [cut.conditions[0].value for cut in cuts]
            for place, cut in zip(places, cuts, strict=True):
                by_hand = ranking.scored(found.split(place))
                assert found.place_of(by_hand.split) == place
                assert (found.gain(place), by_hand.gain) == pytest.approx((cut.gain, cut.gain), abs=1e-9)
                assert by_hand.score == pytest.approx(id3.score(cut), abs=1e-9)


def test_a_thinned_gain_curve_keeps_the_best_threshold():
    ranking = Ranking.at(Case([[float(number), number > 3_332] for number in range(7_000)], (0,)).grown(), ROOT)
    thresholds = Thresholds.of(ranking, 0)
    best = max(thresholds.thinned(), key=thresholds.gain)
    assert len(thresholds.thinned()) < 2_000
    assert (thresholds.threshold(best), thresholds.gain(best)) == pytest.approx((3_332.5, ranking.chosen.gain))


@examples(30)
@given(cases(), growths)
def test_stepping_to_the_end_gives_the_engines_tree(case, growth):
    grown = case.grown(**growth)
    order = grown.tree.order.tolist()
    for index in range(len(order)):
        for decided in (False, True):
            step, done = Step(grown, index, decided), order[: index + decided]
            assert step.tree.forks.tolist() == [node for node in done if grown.tree.is_fork[node]]
            assert step.waiting == set(step.tree.order.tolist()) - set(done)
        assert step.stop in PSEUDOCODE[step.line][1]
    assert str(step.tree) == str(grown.tree)


@examples(60)
@given(cases().filter(lambda case: len(case.grown().tree.forks)), growths, st.data())
def test_the_rest_grows_from_each_choice(case, growth, data):
    grown, id3, choices = case.grown(**growth), case.id3(**growth), ()
    plain, index = id3.grow(), 0
    for _ in range(3):
        later = [place for place, node in enumerate(grown.tree.order) if place >= index and grown.tree.is_fork[node]]
        index = data.draw(st.sampled_from(later))
        node, rows, path = list(walk(plain, case.train))[index]
        split = data.draw(st.sampled_from(id3.candidates(rows)))
        node.branches = id3.fork(rows, split, len(path), node.label).branches

        fork = Step(grown, index).node
        chosen = Ranking.at(grown, fork).entry(split.conditions[0].column).split
        choices = with_choice(choices, Choice(index, fork, chosen), grown.tree)
        grown = case.grown({choice.node: choice.split for choice in choices}, **growth)
        assert str(grown.tree) == case.text(plain)


def test_an_earlier_choice_makes_later_ones_lapse_unless_it_confirms_the_tree():
    tree = treeviz.grow(SAMPLE_DATA / "play_tennis.csv").result.full
    first, second, third = (Choice(i, int(tree.order[i]), tree.split(tree.order[i])) for i in (0, 2, 5))
    other = replace(second, split=MultiwaySplit(tree.schema, 1))
    assert with_choice((first, second, third), other, tree) == (first, other)
    assert with_choice((first, second, third), second, tree) == (first, second, third)
    assert with_choice((first, third), second, tree) == (first, second, third)


def test_the_dots_give_every_node_its_share_of_each_class_and_never_run_out():
    grown = random_case(3, rows=3_000, kinds="nnccnn", classes=2).grown()
    tree, sources = grown.tree, set()
    for index in range(0, tree.size, 7):
        step = Step(grown, index)
        dots = Dots.of(grown, source_of_dots(step))
        sources.add(dots.source)
        share = len(dots.labels) / tree.sizes[dots.source]
        here = np.bincount(dots.labels[tree.holds(step.node, dots.ends)], minlength=2)
        assert here == pytest.approx(share * tree.counts[step.node], abs=1)
        assert step.stop or here.sum() >= min(tree.sizes[step.node], 13)
    assert ROOT in sources and len(sources) > 1
