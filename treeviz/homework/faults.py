"""What is wrong with a judged tree, and what is only worth a remark: in words, and with the numbers."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass

from treeviz.compiled import Array
from treeviz.homework.judge import FaultKind, Node
from treeviz.homework.printed import Line, Printed
from treeviz.homework.subsets import Division, Subset
from treeviz.learn.candidates import TIE, Candidate
from treeviz.learn.id3 import Growth
from treeviz.learn.impurity import ENTROPY, HEURISTICS
from treeviz.words import counted, decimals_for, listed, number_text, quoted, shortened


@dataclass(frozen=True)
class Fault:
    kind: FaultKind
    node: int
    line: int
    quote: str
    """What the submission has on that line."""
    message: str


@dataclass(frozen=True, eq=False)
class Working:
    """A split, with all that its arithmetic needs."""

    candidate: Candidate
    counts: Array
    """Branches × classes."""


def fault_at(node: Node, number: int, growth: Growth) -> Fault:
    assert node.fault
    return Fault(node.fault, number, node.line.number, _quote(node.line), _message(node, growth))


def as_submitted(test: str) -> str:
    """`x < 3.1` is judged as `x <=` the number just below 3.1, which nobody would know for their own."""
    if not (found := re.search(r"(<=|≤|>) (-?[0-9]+(\.[0-9]+)?(e[-+][0-9]+)?)$", test)):
        return test
    above = number_text(math.nextafter(float(found[2]), math.inf) + 0.0)
    is_strict = len(above) + 3 < len(found[2])
    return f"{test[: found.start()]}{'>=' if found[1] == '>' else '<'} {above}" if is_strict else test


def _quote(line: Line) -> str:
    return shortened(line.text.strip().expandtabs(2), 200)


def _message(node: Node, growth: Growth) -> str:
    match node.fault:
        case FaultKind.WRONG_SPLIT:
            assert node.division
            return _wrong_split(node.division, growth)
        case FaultKind.LOST_BRANCH:
            lack = "the branch has no class and no subtree" if node.branch else "the tree has no such branch"
            return f"{counted(node.subset.size, 'training row')} would come this way, but {lack}"
        case FaultKind.WRONG_LEAF:
            return _wrong_leaf(node.subset, node.label, node.majorities[0])
        case FaultKind.EARLY_STOP:
            best = node.subset.best(growth)
            assert best
            [gain] = _figures(best.gain)
            return f"the tree stops, but its {node.subset.size:,} rows are mixed and {best.split} gains {gain}"
    return "the tree goes on past max-depth or min-rows"


def _wrong_leaf(subset: Subset, label: int, majority: int) -> str:
    classes = subset.dataset.schema.classes
    said, right = (shortened(classes[each], among=classes) for each in (label, majority))
    if subset.size:
        share = f"{subset.counts[majority]:,} of {counted(subset.size, 'row')}"
        return f"the leaf says {said}, but {right} is the majority, with {share}"
    return f"the leaf says {said}, but no row reaches it, so it takes its parent's majority, {right}"


def _wrong_split(division: Division, growth: Growth) -> str:
    best = division.whole.best(growth)
    own = division.candidate(growth)
    gain = division.gain(growth)
    assert best is not None
    title = as_submitted(str(division.split))
    by_ratio = HEURISTICS[growth.heuristic].ratio
    if by_ratio and own and not own.eligible and gain <= own.gain + 2 * TIE:
        return f"here {title} is ruled out by a gain below the mean, and {best.split} is best"
    if by_ratio and own and division.ties_with(own, growth):
        ours, theirs = _figures(division.score(growth), best.score)
        return f"here {title} has a gain ratio of {ours}, but {best.split} has {theirs}"
    rival = own if own and (own.best or by_ratio) else best
    if gain > rival.gain - TIE:
        return f"here {title} is split in a way that {growth.branching} branching does not allow"
    ours, theirs = _figures(gain, rival.gain)
    return f"here {title} gains {ours}, but {rival.split} gains {theirs}"


def _figures(*scores: float) -> list[str]:
    return [f"{score:.{decimals_for(scores)}f}" for score in scores]


def workings(node: Node, growth: Growth) -> tuple[Working | None, Working | None]:
    """Of the split that was submitted at a faulty node, and of the one that was due there."""
    if node.fault not in (FaultKind.WRONG_SPLIT, FaultKind.EARLY_STOP):
        return None, None
    division = node.division
    own = division and division.candidate(growth)
    best = own if own and own.best else node.subset.best(growth)
    assert best
    due = Working(best, best.branch_counts(node.subset.rows))
    information = float(ENTROPY.impurity(division.counts.sum(axis=1))) if division else 0
    if not (division and information):  # a split that parts no rows has no ratio, and nothing to work out
        return None, due
    submitted = Candidate(division.split, division.gain(growth), information, division.score(growth), True, False)
    return Working(submitted, division.counts), due


def miscounted(nodes: list[Node]) -> list[Node]:
    """The nodes whose printed counts are not those of the training rows, in the order of their lines."""
    all_rows = nodes[0].subset.size
    found = [
        node
        for node in nodes
        if node.branch and node.branch.counts and not node.branch.counts.agree_with(node.subset.counts, all_rows)
    ]
    return sorted(found, key=lambda node: node.branch.line.number if node.branch else 0)


def remarks(printed: Printed, nodes: list[Node]) -> Iterator[str]:
    """What does not change the verdict, but a marker would want to know."""
    if wrong := miscounted(nodes):
        branch, subset = wrong[0].branch, wrong[0].subset
        assert branch and branch.counts
        classes = zip(subset.counts, subset.dataset.schema.classes, strict=True)
        due = listed(f"{count:,} {shortened(name)}" for count, name in classes if count) or "none"
        yield (
            f"Line {branch.line.number} counts {quoted(branch.counts.text)}, but the training rows there are {due}"
            f"{_others(len(wrong))}. That usually means that the tree was grown on other rows."
        )
    unseen = [branch for node in nodes for branch in node.below if branch.test and branch.test.is_unseen]
    if unseen:
        first = min(unseen, key=lambda branch: branch.line.number)
        assert first.test
        value = quoted(first.test.spelling)
        yield f"Line {first.line.number} is a branch for {value}, which no training row has{_others(len(unseen))}."
    if printed.skipped:
        line = printed.skipped[0]
        text = quoted(line.text.strip())
        yield f"Line {line.number}, {text}, was not taken as part of the tree{_others(len(printed.skipped))}."


def _others(lines: int) -> str:
    return f" (and so on for {counted(lines - 1, 'more line')})" if lines > 1 else ""
