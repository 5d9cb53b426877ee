"""A verdict on each tree of each submission, with the likely cause of its faults."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from treeviz import progress
from treeviz.data.dataset import Dataset
from treeviz.data.files.text import to_utf8
from treeviz.data.source import Source
from treeviz.errors import Cure, Message, TreevizError, Wording
from treeviz.homework.formats import Submitted, parse
from treeviz.homework.judge import Fault, FaultKind, Judgement, judge
from treeviz.homework.subsets import Subset
from treeviz.learn.id3 import BRANCHINGS, Growth
from treeviz.learn.impurity import HEURISTICS
from treeviz.learn.split import Condition, ThresholdSplit
from treeviz.learn.tally import Tally
from treeviz.words import counted, listed

MOST_BYTES = 5 * 2**20

_CAUSES = {
    FaultKind.LOST_BRANCH: "a lost branch: check that the code visits, and prints, every value of the attribute",
    FaultKind.STRAY_LINE: "lines that were lost, repeated or wrongly indented in printing",
    FaultKind.WRONG_LEAF: "a wrong leaf: check how the majority class is found",
    FaultKind.EARLY_STOP: "an early stop: check the stopping rules",
    FaultKind.PAST_LIMIT: "a limit that was not applied: check max-depth and min-rows",
}


@dataclass(frozen=True, eq=False)
class Verdict:
    file: str
    number: int = 1
    """Which of the file's trees this is."""
    heading: str = ""
    judgement: Judgement | None = None
    problem: Message | None = None
    """Why there is no judgement."""
    diagnosis: Message | None = None
    """The likely cause of its faults."""
    accuracy: dict[str, float] = field(default_factory=dict)

    @property
    def faults(self) -> list[Fault]:
        return self.judgement.faults if self.judgement else []

    @property
    def cause(self) -> str:
        return self.diagnosis.cause.removesuffix(".") if self.diagnosis else ""

    @property
    def outcome(self) -> str:
        if self.judgement is None:
            return "unreadable"
        return "wrong" if self.faults else "right"

    @property
    def lost(self) -> frozenset[int]:
        """The nodes that the submission should have had, but lacks."""
        return frozenset(fault.node for fault in self.faults if fault.kind is FaultKind.LOST_BRANCH)

    @property
    def place(self) -> list[str]:
        return list(map(str, self._way))

    @property
    def _way(self) -> list[Condition]:
        """The conditions on the way to the first fault."""
        return self.judgement.tree.conditions(self.faults[0].node) if self.judgement and self.faults else []

    def finding(self, wording: Wording) -> str:
        """The first fault and a count of the rest, or why there is none."""
        if self.judgement is None:
            assert self.problem
            return self.problem.worded(wording)
        if not self.faults:
            return f"Every node is right by {HEURISTICS[self.judgement.growth.heuristic].label.lower()}."
        first = self.faults[0]
        conditions = listed((each.shortened() for each in self._way), most=20)
        where = f"where {conditions}" if conditions else "at the root"
        rest = f" {counted(len(self.faults) - 1, 'more fault')} after it." if len(self.faults) > 1 else ""
        return f"Line {first.line}, {where}: {first.message}.{rest}"


class Checker:
    """Checks submissions against one dataset. A tree is right if it is right under any of the growth settings."""

    def __init__(self, dataset: Dataset, growths: Sequence[Growth], pruned: bool = False) -> None:
        self.dataset, self.growths, self.pruned = dataset, growths, pruned
        self.everything = Subset.of(dataset, np.arange(len(dataset.train)))

    def check_all(self, sources: Iterable[Source]) -> list[Verdict]:
        return [verdict for verdicts in progress.each(self.check, list(sources)) for verdict in verdicts]

    def check(self, source: Source) -> list[Verdict]:
        try:
            trees = parse(_text_of(source), self.dataset.schema)
        except TreevizError as error:
            return [Verdict(source.name, problem=error.message)]
        verdicts = []
        for place, tree in enumerate(trees):
            with progress.part(place, of=len(trees)):
                verdicts.append(self._verdict(Verdict(source.name, place + 1, tree.heading), tree))
        return verdicts

    def _verdict(self, blank: Verdict, submitted: Submitted) -> Verdict:
        if submitted.problem:
            return replace(blank, problem=submitted.problem)
        try:
            judgements = progress.each(
                lambda growth: judge(submitted.root, self.everything, growth, self.pruned), self.growths
            )
        except TreevizError as error:
            return replace(blank, problem=error.message)
        judgement = min(judgements, key=lambda each: len(each.faults))
        tallies = {name: Tally(judgement.tree, rows) for name, rows in self.dataset.sets.items() if rows.labelled}
        accuracy = {name: tally.correct(judgement.tree) / tally.rows.labelled for name, tally in tallies.items()}
        return replace(blank, judgement=judgement, diagnosis=likely_cause(judgement), accuracy=accuracy)


def _text_of(source: Source) -> str:
    if len(source.content) > MOST_BYTES:
        raise TreevizError(f"A submission may be at most {MOST_BYTES // 2**20} MB.")
    try:
        return to_utf8(source, None)[0].decode() if source.content else ""
    except TreevizError:
        raise TreevizError(f"{source.name} is a binary file.", Cure("give the printed tree as plain text")) from None


def likely_cause(judgement: Judgement) -> Message | None:
    if not judgement.faults:
        return None
    if all(fault.kind is FaultKind.EARLY_STOP for fault in judgement.faults):
        cause = "an early stop. Every leaf has its majority class, so it is right as a pruned tree."
        return Message(cause, (Cure("judge it as one", "pruned", switch=True),))
    return next((Message(f"{cause}.") for cause in _causes(judgement)), None)


def _causes(judgement: Judgement) -> Iterator[str]:
    """Explanations that fit the evidence, likeliest first."""
    first, growth = judgement.faults[0], judgement.growth
    divisions = judgement.divisions.values()
    if first.kind is not FaultKind.WRONG_SPLIT:
        yield _CAUSES[first.kind]
        return
    for name, heuristic in HEURISTICS.items():
        if all(division.is_best(replace(growth, heuristic=name)) for division in divisions):
            yield f"another heuristic: every split is a best one by {heuristic.label.lower()}"
    for branching in BRANCHINGS:
        if all(division.is_best(replace(growth, branching=branching)) for division in divisions):
            yield f"another branching: every split is a best one with {branching} branching"
    wrong = judgement.divisions[first.node]
    own = wrong.candidate(growth)
    if not (own and own.best) and all(division.is_worst(growth) for division in divisions):
        yield "the lowest gain in place of the highest, at every fork"
    if own and not wrong.ties_with(own, growth) and type(wrong.split) is type(own.split):
        if isinstance(wrong.split, ThresholdSplit):
            yield "a wrong threshold: check that every midpoint between neighbouring values is tried"
        yield "a wrong value: check that each value is tried against the rest"
