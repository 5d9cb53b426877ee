"""Why a tree is wrong. A cause is named only if a program with that mistake would print the whole tree."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from itertools import islice, product

from treeviz import progress
from treeviz.errors import Cure, Message
from treeviz.homework import bugs
from treeviz.homework.faults import miscounted
from treeviz.homework.judge import FaultKind, Judge, Node, Standard
from treeviz.homework.subsets import Division
from treeviz.learn.candidates import TIE
from treeviz.learn.id3 import BRANCHINGS, Growth
from treeviz.learn.impurity import DISTINCT, HEURISTICS, Measure
from treeviz.learn.split import ThresholdSplit
from treeviz.render.sentences import in_sentence, with_twins

MOST_CAUSES = 3
"""A small tree can fit many mistakes. If more than these fit, it says too little to name any."""
LEAST_ODDS = 20
"""A way of choosing splits is named only if at most one in so many trees, chosen blindly, would be this one."""
MOST_SWAPS = 8
"""How many forks above the first fault are each tried with their branches swapped."""

_OTHER_ROWS = "other training rows: the counts at the top of the tree are not this file's"
_OF_ONE_KIND = {
    FaultKind.LOST_BRANCH: "a lost branch: check that the code visits, and prints, every value of the attribute",
    FaultKind.WRONG_LEAF: "a wrong leaf: check how the majority class is found",
    FaultKind.EARLY_STOP: "an early stop. Every leaf has its majority class, so it is right as a pruned tree",
    FaultKind.PAST_LIMIT: "a limit that was not applied: check max-depth and min-rows",
}


@dataclass
class Diagnoser:
    """Finds the causes in a class's trees, and remembers what they share."""

    _regrower: bugs.Regrower = field(default_factory=bugs.Regrower)
    _bugs: dict[Measure, list[bugs.Bug]] = field(default_factory=dict)

    def likely_cause(self, judge: Judge, nodes: list[Node]) -> Message | None:
        faulty = sorted((node for node in nodes if node.fault), key=lambda node: node.line.number)
        if not faulty:
            return None
        if _counts_other_rows(nodes) and nodes[0] in miscounted(nodes):  # then the tree is no evidence of any bug
            return Message(
                f"{_OTHER_ROWS}.", (Cure("if treeviz grew it, give the share that it held out", "hold_out"),)
            )
        kinds = {node.fault for node in faulty}
        with progress.span(1, 1):
            causes = list(dict.fromkeys(self._mistakes(judge, nodes, faulty)))
        if sum(not cause.endswith(bugs.BLIND) for cause in causes) > MOST_CAUSES:
            causes = []
        only_stops = kinds == {FaultKind.EARLY_STOP}
        if only_stops or len(faulty) == 1 or not causes:  # a pruning or a slip could equally have done it
            causes += islice(_plain_causes(nodes, faulty, judge.standard.growth), 1)
        if causes and kinds == {FaultKind.WRONG_SPLIT} and len(faulty) == 1:
            causes.append("a slip at that one fork")
        cures = (Cure("judge it as one", "pruned", switch=True),) if only_stops else ()
        return Message(f"{'; or '.join(causes)}.", cures) if causes else None

    def _mistakes(self, judge: Judge, nodes: list[Node], faulty: list[Node]) -> Iterator[str]:
        growth, kinds = judge.standard.growth, {node.fault for node in faulty}
        if FaultKind.WRONG_SPLIT in kinds:
            yield from islice(_other_settings(judge, faulty), 1)
        if _has_swapped_branches(judge, faulty[0]):
            yield "branches swapped: the subtrees are right, but stand under each other's tests"
        if not kinds <= {FaultKind.WRONG_SPLIT, FaultKind.EARLY_STOP}:
            return  # no way of choosing splits explains a wrong leaf
        forks = [node.division for node in nodes if node.division and node.subset.is_mixed]
        if math.prod(_choices(fork, growth) for fork in forks[:100]) < LEAST_ODDS:
            return
        if _shares_attributes(nodes, growth):
            yield "one list of attributes shared between siblings, so that what one branch uses is lost to the next"
        if FaultKind.WRONG_SPLIT not in kinds:
            return  # nearly any wrong score could explain a mere stop
        named = set()
        if all(_is_best_of_attribute(fork, growth) and fork.is_worst(growth) for fork in forks):
            named.add(bugs.LOWEST)
            yield bugs.LOWEST
        if _scores_all_rows(nodes, growth):
            yield "gains computed on all the training rows, and not on those that reach the node"
        yield from self._scoring_bugs(judge, nodes, named)

    def _scoring_bugs(self, judge: Judge, nodes: list[Node], named: set[str]) -> Iterator[str]:
        heuristic, schema = HEURISTICS[judge.standard.growth.heuristic], judge.everything.dataset.schema
        if heuristic.ratio or judge.everything.size * len(schema.attributes) * len(schema.classes) > bugs.MOST_CELLS:
            return
        if heuristic.measure not in self._bugs:
            self._bugs[heuristic.measure] = list(bugs.scoring_bugs(heuristic.measure, schema.classes))
        for bug in self._bugs[heuristic.measure]:
            if bug.cause not in named and self._regrower.reproduces(bug, nodes, judge.standard.growth.branching):
                named.add(bug.cause)
                yield bug.cause


def _choices(fork: Division, growth: Growth) -> int:
    """The attributes that it could have tested. A threshold counts as one choice more."""
    return max(len(fork.whole.candidates(growth)) + isinstance(fork.split, ThresholdSplit), 1)


def _other_settings(judge: Judge, faulty: list[Node]) -> Iterator[str]:
    growth = judge.standard.growth
    for branching, name in product(dict.fromkeys([growth.branching, *BRANCHINGS]), [growth.heuristic, *DISTINCT]):
        other = replace(growth, heuristic=name, branching=branching)
        if other == growth or not Judge(judge.printed, judge.everything, Standard(other, pruned=True)).is_right():
            continue
        if name != growth.heuristic and HEURISTICS[name].measure.takes_largest and _fits_by_ties(faulty, other):
            continue
        by, along = f"by {in_sentence(with_twins(name))}", f"with {branching} branching"
        if branching == growth.branching:
            yield f"another heuristic: every split is a best one {by}"
        elif name == growth.heuristic:
            yield f"another branching: every split is a best one {along}"
        else:
            yield f"another heuristic and branching: every split is a best one {by}, {along}"


def _fits_by_ties(faulty: list[Node], growth: Growth) -> bool:
    """Misclassification ties so often that a slip, or another bug, is likely to be one of its best splits too."""
    forks = [node.subset.candidates(growth) for node in faulty[:100]]
    return math.prod(len(found) / sum(each.best for each in found) for found in forks if found) < LEAST_ODDS


def _has_swapped_branches(judge: Judge, first: Node) -> bool:
    """At every fork, at every threshold, or at one fork above the first fault."""

    def at_thresholds(node: Node) -> bool:
        return bool(node.division and isinstance(node.division.split, ThresholdSplit))

    def only_at(fork: Node) -> Callable[[Node], bool]:
        return lambda node: node.branch is fork.branch

    ways = [lambda node: True, at_thresholds, *map(only_at, islice(first.ancestors(), MOST_SWAPS))]
    return any(Judge(judge.printed, judge.everything, judge.standard, way).is_right() for way in ways)


def _scores_all_rows(nodes: list[Node], growth: Growth) -> bool:
    """Such a program ranks the attributes once, and every path takes them in that order."""
    everything = nodes[0].subset
    overall = {each.attribute: each.score for each in everything.candidates(growth)}
    for node in nodes:
        if not node.subset.is_mixed or not (node.division or node.fault):
            continue
        used = {above.division.split.attribute for above in node.ancestors() if above.division}
        rivals = [overall[each.attribute] for each in node.subset.candidates(growth) if each.attribute not in used]
        own = 0.0
        if division := node.division:
            is_local_best = _is_best_of_attribute(division, growth)
            own = (
                overall.get(division.split.attribute, 0)
                if is_local_best
                else everything.divided(division.split).score(growth)
            )
        if own < max(rivals, default=0) - bugs.CLOSE:
            return False
    return True


def _shares_attributes(nodes: list[Node], growth: Growth) -> bool:
    """Such a program uses an attribute once in the whole tree. It may have printed its branches in another order."""
    tested = [node.division.split.attribute for node in nodes if node.division]
    if not tested or len(set(tested)) < len(tested):
        return False

    def fits(order: list[Node]) -> bool:
        used: set[int] = set()
        for node in order:
            left = [each.score for each in node.subset.candidates(growth) if each.attribute not in used]
            own = node.division.score(growth) if node.division else 0
            if (node.division or node.fault) and own < max(left, default=0) - bugs.CLOSE:
                return False
            if node.division:
                used.add(node.division.split.attribute)
        return True

    return fits(_as_printed(nodes)) or fits(nodes)


def _as_printed(nodes: list[Node]) -> list[Node]:
    of_branch = {node.branch: node for node in nodes}
    order, waiting = [], nodes[:1]
    while waiting:
        order.append(waiting.pop())
        waiting += [of_branch[branch] for branch in reversed(order[-1].below) if branch in of_branch]
    return order


def _is_best_of_attribute(division: Division, growth: Growth) -> bool:
    own = division.candidate(growth)
    return own is None or division.gain(growth) >= own.gain - 2 * TIE


def _plain_causes(nodes: list[Node], faulty: list[Node], growth: Growth) -> Iterator[str]:
    """What the faults have in common, where no mistake in the algorithm explains them."""
    if _counts_other_rows(nodes):
        yield _OTHER_ROWS
    kind, *others = {node.fault for node in faulty}
    if kind and not others and kind in _OF_ONE_KIND:
        yield _OF_ONE_KIND[kind]
    if all(node.fault is FaultKind.WRONG_SPLIT and _has_wrong_pivot(node, growth) for node in faulty):
        assert faulty[0].division
        if isinstance(faulty[0].division.split, ThresholdSplit):
            yield "a wrong threshold: check that every midpoint between neighbouring values is tried"
        yield "a wrong value: check that each value is tried against the rest"


def _counts_other_rows(nodes: list[Node]) -> bool:
    """A fault further down cannot change the counts of the root or of its branches."""
    only_stops = all(node.fault in (None, FaultKind.EARLY_STOP) for node in nodes)
    top = [node for node in miscounted(nodes) if node.depth <= 1]
    return not only_stops and (len(top) > 1 or nodes[0] in top)


def _has_wrong_pivot(node: Node, growth: Growth) -> bool:
    """Whether the attribute is right, and only its threshold or its value is not."""
    assert node.division
    own = node.division.candidate(growth)
    return bool(own and own.best and type(own.split) is type(node.division.split))
