"""A candidate's score, worked out in HTML as one would on a board."""

from collections.abc import Callable, Iterable

from treeviz.compiled import Array
from treeviz.learn.candidates import Candidate
from treeviz.learn.impurity import ENTROPY, VARIANCE, Heuristic, Measure
from treeviz.render import markup
from treeviz.render.graph.labels import branch_text

MOST_TERMS = 12
LONGEST_LABEL = 18


def _fraction(top: object, bottom: object) -> str:
    return f'<span class="fraction"><span>{top}</span><span>{bottom}</span></span>'


def _terms(terms: Iterable[str]) -> str:
    """Terms that may wrap between them, but not within."""
    shown = list(terms)
    if len(shown) > MOST_TERMS:
        shown[MOST_TERMS - 1 : -1] = ["…"]
    return " ".join(f'<span class="term">{term}</span>' for term in shown)


def _sum(terms: list[str], before: str, after: str) -> str:
    signed = [before + terms[0], *(f"+ {term}" for term in terms[1:])]
    return _terms([*signed[:-1], signed[-1] + after])


def _entropy(counts: list[int]) -> str:
    shares = [_fraction(count, sum(counts)) for count in counts if count]
    return _terms(f"− {share} log₂ {share}" for share in shares)


def _variance(counts: list[int]) -> str:
    shares = [_fraction(count, sum(counts)) for count in counts if count or len(counts) == 2]
    if len(counts) == 2:
        return _terms([" · ".join(shares)])
    return _sum([f"({share})²" for share in shares], "½ · (1 − (", "))")


_FORMULAS: dict[Measure, tuple[str, Callable[[list[int]], str]]] = {
    ENTROPY: ("H", _entropy),
    VARIANCE: ("VI", _variance),
}


def arithmetic(candidate: Candidate, branches: Array, heuristic: Heuristic, decimals: int) -> str:
    """The node's impurity, each branch's, the gain and, for gain ratio, the quotient."""
    measure = heuristic.measure
    symbol, formula = _FORMULAS.get(measure, ("I", lambda counts: f"{measure.name} of {counts}"))

    def number(value: float) -> str:
        return f"{value:.{decimals}f}" if value else "0"

    def line(left: str, working: str, value: str) -> str:
        return f'<div>{left} = {working} <span class="term">= {value}</span></div>'

    whole, sizes, impurities = branches.sum(axis=0), branches.sum(axis=1), measure.impurity(branches)
    before, reached = number(float(measure.impurity(whole))), sizes.nonzero()[0]
    lines = [line(f"{symbol}(node)", formula(whole.tolist()), before)]
    conditions = candidate.split.branches
    labels = [condition.typeset for condition in conditions]
    if max(map(len, labels)) > LONGEST_LABEL:
        labels = list(map(branch_text, conditions))
    for branch in reached[:MOST_TERMS]:
        label = markup.name(labels[branch])
        lines.append(line(f"{symbol}({label})", formula(branches[branch].tolist()), number(impurities[branch])))
    if len(reached) > MOST_TERMS:
        lines.append(f"<div>… and so on for all {len(reached):,} branches</div>")

    weighted = [f"{_fraction(sizes[branch], whole.sum())} · {number(impurities[branch])}" for branch in reached]
    lines.append(line("<b>Gain</b>", f"{before} − {_sum(weighted, '(', ')')}", f"<b>{number(candidate.gain)}</b>"))
    if heuristic.ratio:
        gain, split = number(candidate.gain), number(candidate.split_information)
        ratio = number(candidate.gain / candidate.split_information)
        lines.append(line("Split information", formula(sizes.tolist()), split))
        lines.append(line("<b>Gain ratio</b>", _terms([_fraction(gain, split)]), f"<b>{ratio}</b>"))
    return f'<div class="board">{"".join(lines)}</div>'
