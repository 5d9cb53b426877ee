"""C4.5's pessimistic pruning (Quinlan, 1993), by subtree replacement."""

import numpy as np

from treeviz.compiled import Array
from treeviz.learn.tree import Tree
from treeviz.option import Option
from treeviz.pruning.explanation import MOST_LISTED, Reason, Reasons, Table, digits, leaves_below, restored
from treeviz.pruning.method import Evidence, Method
from treeviz.pruning.reduced_error import best_subtree
from treeviz.words import counted, decimals_for, leaves

# C4.5 interpolates the normal deviate of a confidence in this short table.
_DEVIATES = {0: 4.0, 0.001: 3.09, 0.005: 2.58, 0.01: 2.33, 0.05: 1.65, 0.1: 1.28, 0.2: 0.84, 0.4: 0.25, 1: 0.0}


def pessimistic(evidence: Evidence, confidence: float) -> Array:
    """Cut each fork where a leaf is expected to make no more errors than the subtree."""
    return _cuts(evidence.tree, _expected_errors(evidence, confidence))


def _expected_errors(evidence: Evidence, confidence: float) -> Array:
    """Of each node, were it a leaf."""
    rows, errors = evidence.remembered(rows_and_errors)
    return rows * upper_error_rate(errors, rows, confidence)


def _cuts(tree: Tree, expected: Array) -> Array:
    of_children = np.bincount(tree.parents[1:], expected[1:], len(expected))
    return best_subtree(tree, np.where(tree.is_fork, expected - of_children, 0))


def reasons(evidence: Evidence, confidence: float) -> Reasons:
    tree = evidence.tree
    rows, errors = evidence.remembered(rows_and_errors)
    expected = _expected_errors(evidence, confidence)
    cuts = _cuts(tree, expected)
    weighted = "weighted " * tree.is_balanced
    key = (
        f"N is {'the weight of the' if tree.is_balanced else 'the number of'} training rows, and E of the errors. "
        f"U is the upper limit of the error rate at confidence {digits(confidence, confidence)}."
    )

    def reason(fork: int) -> Reason:
        ends = leaves_below(restored(tree, cuts, fork), fork)
        reached = ends[rows[ends] > 0]
        as_leaf, as_subtree = expected[fork], expected[reached].sum()
        shown = f"{{:,.{decimals_for([as_leaf, as_subtree])}f}}".format

        def line(name: str, node: int) -> list[str]:
            counts = (f"{count[node]:,.{2 if tree.is_balanced else 0}f}" for count in (rows, errors))
            return [name, *counts, f"{expected[node] / rows[node]:.3f}", shown(expected[node])]

        lines = [line(tree.condition(end).shortened(12), end) for end in reached[:MOST_LISTED].tolist()]
        if len(others := reached[MOST_LISTED:]):
            lines.append([counted(len(others), "more leaf", "more leaves"), "", "", "", shown(expected[others].sum())])
        totals = [["As a subtree", "", "", "", shown(as_subtree)], line("As a leaf", fork)]
        because = (
            f"a leaf is expected to make {shown(as_leaf)} {weighted}errors, "
            f"against {shown(as_subtree)} for the {leaves(len(ends))} below"
        )
        return Reason(fork in cuts, because, Table(["Leaf", "N", "E", "U", "N × U"], lines, totals), [key])

    return reason


def rule(confidence: float) -> str:
    return (
        "From the bottom up, cut a fork if a leaf is expected to make no more errors than the leaves left below. "
        f"With E errors in N training rows, that is N × U. If E is 0, U = 1 − {digits(confidence, confidence)}^(1/N). "
        "Otherwise U = (F + z²/2 + z √(F (1 − F/N) + z²/4)) / (N + z²), "
        f"where F = E + ½ and z = {_deviate(confidence):.4g}."
    )


_CONFIDENCE = Option(
    "Confidence",
    "C4.5's confidence factor. The lower it is, the more is cut.",
    0.25,
    low=0.0001,
    high=1,
    stops=(0.0001, 0.0003, 0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.35, 0.4, 0.5, 0.75, 1),
    is_whole=False,
)
PESSIMISTIC = Method(
    "Pessimistic",
    "C4.5's estimate from training rows alone",
    pessimistic,
    {"confidence": _CONFIDENCE},
    needs_validation=False,
    reasons=reasons,
    rule=rule,
)


def rows_and_errors(evidence: Evidence) -> tuple[Array, Array]:
    """The training rows at each node, and those that a leaf there gets wrong. Balanced rows may be fractions."""
    train = evidence.train
    weighed = train.counts @ train.weights
    return train.in_rows(weighed), train.in_rows(weighed - train.as_leaf)


def _deviate(confidence: float) -> float:
    return float(np.interp(confidence, list(_DEVIATES), list(_DEVIATES.values())))


def upper_error_rate(errors: Array, rows: Array, confidence: float) -> Array:
    """U(E, N): the upper confidence limit on the error rate of a leaf with E errors in N rows."""
    z = _deviate(confidence)
    rows = np.where(rows > 0, rows, 1.0)
    with_none = 1 - confidence ** (1 / rows)
    wrong = np.minimum(np.maximum(errors, 1) + 0.5, rows)
    with_some = (wrong + z**2 / 2 + z * np.sqrt(wrong * (1 - wrong / rows) + z**2 / 4)) / (rows + z**2)
    # As in C4.5, a fraction of one error lies between none and one.
    return np.where(errors >= 1, with_some, with_none + errors * (with_some - with_none))
