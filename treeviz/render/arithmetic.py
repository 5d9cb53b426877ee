"""A candidate's score, worked out as one would on a board."""

from collections.abc import Callable
from typing import NamedTuple

from markupsafe import Markup

from treeviz.compiled import Array
from treeviz.learn.candidates import Candidate
from treeviz.learn.impurity import ENTROPY, GINI, MISCLASSIFICATION, VARIANCE, Heuristic, Measure
from treeviz.render.graph.labels import branch_text
from treeviz.render.markup import macros

MOST_TERMS = 12
LONGEST_LABEL = 18


class _Equation(NamedTuple):
    working: str
    value: str


def arithmetic(
    candidate: Candidate, branch_counts: Array, heuristic: Heuristic, decimals: int, spelt: Callable[[str], str] = str
) -> str:
    """The node's impurity, each branch's, the gain and, for gain ratio, the quotient. `spelt` may reword a test."""
    measure = heuristic.measure
    symbol, formula, _ = _formula_of(measure)

    def number(value: float) -> str:
        return f"{value:.{decimals}f}" if value else "0"

    node_counts = branch_counts.sum(axis=0)
    node = _Equation(formula(node_counts.tolist()), number(float(measure.impurity(node_counts))))

    labels = _branch_labels(candidate, spelt)
    sizes = branch_counts.sum(axis=1).tolist()
    impurities = [number(impurity) for impurity in measure.impurity(branch_counts).tolist()]
    reached = [branch for branch, size in enumerate(sizes) if size]
    branches = [
        (labels[branch], _Equation(formula(branch_counts[branch].tolist()), impurities[branch]))
        for branch in reached[:MOST_TERMS]
    ]

    rows = sum(sizes)
    remainder = [f"{_fraction(sizes[branch], rows)} · {impurities[branch]}" for branch in reached]
    gain = _Equation(_sum(remainder, "(", ")"), number(candidate.gain))

    split_information = ratio = None
    if heuristic.ratio:
        split_information = _Equation(formula(sizes), number(candidate.split_information))
        quotient = _terms([_fraction(gain.value, split_information.value)])
        ratio = _Equation(quotient, number(candidate.gain / candidate.split_information))
    return str(macros("arithmetic.html").board(symbol, node, branches, len(reached), gain, split_information, ratio))


def definition(measure: Measure) -> str:
    """Such as `The entropy is H = −Σ p log₂ p`."""
    formula = _formula_of(measure)
    return f"The {measure.name} is {formula.symbol} = {formula.in_shares}"


def impurity_html(measure: Measure, counts: Array) -> str:
    formula = _formula_of(measure)
    equation = _Equation(formula.working(counts.tolist()), f"{float(measure.impurity(counts)) + 0.0:.3f}")
    return str(macros("arithmetic.html").impurity(formula.symbol, equation))


def plain_arithmetic(
    candidate: Candidate, branch_counts: Array, heuristic: Heuristic, decimals: int, spelt: Callable[[str], str] = str
) -> str:
    """The gain, and any gain ratio, on one line of plain text."""

    def number(value: float) -> str:
        return f"{value:.{decimals}f}" if value else "0"

    sizes = branch_counts.sum(axis=1).tolist()
    impurities = heuristic.measure.impurity(branch_counts).tolist()
    terms = [f"{size}/{sum(sizes)} * {number(each)}" for size, each in zip(sizes, impurities, strict=True) if size]
    if len(terms) > MOST_TERMS:
        terms = [*terms[: MOST_TERMS - 1], "...", terms[-1]]
    node = number(float(heuristic.measure.impurity(branch_counts.sum(axis=0))))
    line = f"Gain({spelt(str(candidate.split))}) = {node} - ({' + '.join(terms)}) = {number(candidate.gain)}"
    if not heuristic.ratio:
        return line
    quotient = f"{number(candidate.gain)} / {number(candidate.split_information)}"
    return f"{line}, and its ratio = {quotient} = {number(candidate.gain / candidate.split_information)}"


def _branch_labels(candidate: Candidate, spelt: Callable[[str], str]) -> list[str]:
    """Each branch's condition, without the attribute if that would make any too long."""
    conditions = candidate.split.branches
    labels = [spelt(condition.typeset) for condition in conditions]
    if max(map(len, labels)) > LONGEST_LABEL:
        return [spelt(branch_text(condition)) for condition in conditions]
    return labels


def _entropy(counts: list[int]) -> Markup:
    rows = sum(counts)
    shares = [_fraction(count, rows) for count in counts if count]
    return _terms([f"− {share} log₂ {share}" for share in shares])


def _variance(counts: list[int]) -> Markup:
    rows = sum(counts)
    if len(counts) == 2:
        return _terms([" · ".join(_fraction(count, rows) for count in counts)])
    return _sum(_squared_shares(counts), "½ · (1 − (", "))")


def _gini(counts: list[int]) -> Markup:
    return _terms(["1", *(f"− {square}" for square in _squared_shares(counts))])


def _squared_shares(counts: list[int]) -> list[str]:
    return [f"({_fraction(count, sum(counts))})²" for count in counts if count]


def _misclassification(counts: list[int]) -> Markup:
    return _terms([f"1 − {_fraction(max(counts), sum(counts))}"])


class _Formula(NamedTuple):
    symbol: str
    working: Callable[[list[int]], str]
    """For a node's class counts."""
    in_shares: str


_FORMULAS = {
    ENTROPY: _Formula("H", _entropy, "−Σ p log₂ p"),
    VARIANCE: _Formula("VI", _variance, "½ (1 − Σ p²)"),
    GINI: _Formula("Gini", _gini, "1 − Σ p²"),
    MISCLASSIFICATION: _Formula("Error", _misclassification, "1 − max p"),
}


def _formula_of(measure: Measure) -> _Formula:
    return _FORMULAS.get(measure, _Formula("I", lambda counts: f"{measure.name} of {counts}", "I(p₁, p₂, …)"))


# These three take only numbers, so nothing needs escaping. A node can need thousands: too many to call macros for.
def _fraction(top: int | str, bottom: int | str) -> str:
    return f'<span class="fraction"><span>{top}</span><span>{bottom}</span></span>'


def _terms(terms: list[str]) -> Markup:
    """A line may wrap between terms, but not within one."""
    if len(terms) > MOST_TERMS:
        terms = [*terms[: MOST_TERMS - 1], "…", terms[-1]]
    return Markup(" ".join(f'<span class="term">{term}</span>' for term in terms))


def _sum(terms: list[str], opening: str, closing: str) -> Markup:
    signed = [opening + terms[0], *(f"+ {term}" for term in terms[1:])]
    signed[-1] += closing
    return _terms(signed)
