"""Each line on the board is worked out as written, and must come to what the board says."""

import math
import re

import pytest
from hypothesis import given

from tests.cases import Case, cases, examples, shapes
from treeviz.analysis.growth import Ranking
from treeviz.learn.impurity import GREEDY
from treeviz.learn.tree import ROOT
from treeviz.render.arithmetic import MOST_TERMS, arithmetic


def board(ranking, candidate):
    """Each line as its name, its working in Python's syntax, and its result."""
    html = arithmetic(candidate, candidate.branch_counts(ranking.rows), ranking.heuristic, 9)
    html = re.sub(r'<span class="fraction"><span>(.*?)</span><span>(.*?)</span></span>', r"(\1/\2)", html)
    signs = str.maketrans({"−": "-", "·": "*", "²": "**2", "½": "0.5"})
    lines = (re.sub("<.*?>", "", line) for line in re.findall("<div>(.*?)</div>", html))
    return [line.replace("log₂ ", "* log2").translate(signs).rsplit(" = ", 2) for line in lines]


@pytest.mark.parametrize("heuristic", GREEDY)
@examples(25)
@given(cases().filter(lambda case: len(case.grown().tree.forks)), shapes)
def test_every_line_adds_up_to_the_oracles_score(heuristic, case, shape):
    ranking = Ranking.at(case.grown(heuristic=heuristic, **shape), ROOT)
    id3 = case.id3(heuristic=heuristic, **shape)
    for split in id3.candidates(case.train):
        lines = board(ranking, ranking.entry(split.conditions[0].column))
        for _, working, result in lines:
            if " of [" not in working:  # a measure with no formula of its own is only named
                assert eval(working, {"log2": math.log2}) == pytest.approx(float(result), abs=1e-7)
        assert float(lines[-1][-1]) == pytest.approx(id3.score(split), abs=1e-9)


def test_many_branches_are_abridged():
    ranking = Ranking.at(Case([[number, number % 2] for number in range(50)]).grown(), ROOT)
    lines = board(ranking, ranking.chosen)
    assert len(lines) == MOST_TERMS + 3 and "all 50 branches" in lines[-2][0]
    assert "…" in lines[-1][1] and float(lines[-1][2]) == 1
