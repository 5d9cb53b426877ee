"""What is wrong at one node, in words and with the numbers."""

from treeviz.homework.subsets import Division, Subset
from treeviz.learn.candidates import TIE, Candidate
from treeviz.learn.id3 import Growth
from treeviz.learn.impurity import HEURISTICS
from treeviz.words import counted, decimals_for, shortened

PAST_LIMIT = "the tree goes on past max-depth or min-rows"
STRAY_LINE = "this line does not belong where it stands"


def lost_branch(subset: Subset, has_line: bool) -> str:
    lack = "the branch has no class and no subtree" if has_line else "the tree has no such branch"
    return f"{counted(len(subset.indices), 'training row')} would come this way, but {lack}"


def wrong_leaf(subset: Subset, label: int, majority: int) -> str:
    classes = subset.dataset.schema.classes
    said, right = (shortened(classes[each], among=classes) for each in (label, majority))
    if rows := len(subset.indices):
        share = f"{subset.counts[majority]:,} of {counted(rows, 'row')}"
        return f"the leaf says {said}, but {right} is the majority, with {share}"
    return f"the leaf says {said}, but no row reaches it, so it takes its parent's majority, {right}"


def early_stop(subset: Subset, best: Candidate) -> str:
    [gain] = _figures(best.gain)
    return f"the tree stops, but its {len(subset.indices):,} rows are mixed and {best.split} gains {gain}"


def wrong_split(division: Division, growth: Growth) -> str:
    """The submitted split against the best one, or against the best on its own attribute."""
    best = division.whole.best(growth)
    own = division.candidate(growth)
    gain = division.gain(growth)
    assert best is not None
    title = division.split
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
