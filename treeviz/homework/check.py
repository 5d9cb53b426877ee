"""A verdict on each tree of each submission."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from treeviz import progress
from treeviz.data.dataset import Dataset
from treeviz.data.source import Source
from treeviz.errors import Cure, Message, TreevizError, Wording
from treeviz.homework.causes import Diagnoser
from treeviz.homework.faults import Fault, Working, as_submitted, fault_at, remarks, workings
from treeviz.homework.formats import find_trees
from treeviz.homework.headings import Heading
from treeviz.homework.judge import FaultKind, Judge, Node, Standard
from treeviz.homework.printed import Printed, Unreadable
from treeviz.homework.submissions import text_of
from treeviz.homework.subsets import Subset
from treeviz.homework.vocabulary import Vocabulary
from treeviz.learn.id3 import Growth
from treeviz.learn.impurity import GREEDY, HEURISTICS, OPTIMAL
from treeviz.learn.split import Condition
from treeviz.learn.tally import Tally
from treeviz.learn.tree import Tree, TreeBuilder
from treeviz.render.sentences import in_sentence, limits_of
from treeviz.words import counted, listed, quoted


@dataclass(frozen=True, eq=False)
class Judgement:
    standard: Standard
    follows_heading: bool
    """Whether the standard is the heading's."""
    tree: Tree
    """The submitted tree. A lost branch stands in it as a leaf with its parent's majority class."""
    faults: list[Fault]
    """In reading order."""
    submitted: Working | None = None
    due: Working | None = None
    """The two splits at the first fault, if it is about a split."""


@dataclass(frozen=True, eq=False)
class Verdict:
    file: str
    number: int = 1
    """Which of the file's trees this is."""
    heading: Heading = field(default_factory=Heading)
    judgement: Judgement | None = None
    problem: Message | None = None
    """Why there is no judgement."""
    diagnosis: Message | None = None
    """The likely cause of its faults."""
    remarks: tuple[str, ...] = ()
    accuracy: dict[str, float] = field(default_factory=dict)
    is_tree: bool = True
    """False for a file in which none was found."""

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
    def judged_by(self) -> str:
        """Such as "information gain, pruned"."""
        if self.judgement is None:
            return ""
        growth = self.judgement.standard.growth
        terms = [
            in_sentence(HEURISTICS[growth.heuristic].label),
            "pruned" if self.judgement.standard.pruned else "unpruned",
            growth.branching if growth.branching != "multiway" else "",
            limits_of(growth),
        ]
        return ", ".join(filter(None, terms))

    @property
    def lost(self) -> frozenset[int]:
        """The nodes that the submission should have had, but lacks."""
        return frozenset(fault.node for fault in self.faults if fault.kind is FaultKind.LOST_BRANCH)

    @property
    def place(self) -> list[str]:
        return [as_submitted(str(each)) for each in self._way]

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
            return f"Every node is right by {in_sentence(HEURISTICS[self.judgement.standard.growth.heuristic].label)}."
        first = self.faults[0]
        conditions = listed((as_submitted(each.shortened(24)) for each in self._way), most=20)
        where = f"where {conditions}" if conditions else "at the root"
        rest = f" {counted(len(self.faults) - 1, 'more fault')} after it." if len(self.faults) > 1 else ""
        return f"Line {first.line}, {where}: {first.message}.{rest}"


ONLY_GREEDY = "The checker judges greedy growth, one fork at a time, and an optimal tree is not grown that way."


class Checker:
    """Checks submissions against one dataset. A tree is right if it is right under any of the growth settings.

    A tree's heading says whether it is pruned unless `pruned` does, and names its heuristic unless `fixes_heuristic`.
    """

    def __init__(
        self, dataset: Dataset, growths: Sequence[Growth], pruned: bool | None = None, fixes_heuristic: bool = False
    ) -> None:
        if not all(HEURISTICS[growth.heuristic].is_greedy for growth in growths):
            raise TreevizError(ONLY_GREEDY, Cure("choose the heuristic that the trees were grown with", "heuristic"))
        self.dataset, self.growths, self.pruned, self.fixes_heuristic = dataset, growths, pruned, fixes_heuristic
        self._everything = Subset.of(dataset, np.arange(len(dataset.train)))
        self._words = Vocabulary(dataset.schema)
        self._diagnoser = Diagnoser()

    def check_all(self, sources: Iterable[Source]) -> list[Verdict]:
        return [verdict for verdicts in progress.each(self.check, list(sources)) for verdict in verdicts]

    def check(self, source: Source) -> list[Verdict]:
        try:
            trees = find_trees(text_of(source), self._words)
        except TreevizError as error:
            return [Verdict(source.name, problem=self._explained(error), is_tree=False)]
        verdicts = []
        for place, (printed, heading) in enumerate(trees):
            blank = Verdict(source.name, place + 1, heading)
            try:
                with progress.part(place, of=len(trees)):
                    verdicts.append(self._verdict(blank, printed))
            except TreevizError as error:
                verdicts.append(replace(blank, problem=self._explained(error)))
        return verdicts

    def _explained(self, error: TreevizError) -> Message:
        """With an example of what is read, where the trouble is a line and nothing else would cure it."""
        if error.message.cures or not isinstance(error, Unreadable):
            return error.message
        return Message(f"{error.message.cause} A line that can be read is {quoted(self._example(), 100)}.")

    def _example(self) -> str:
        """The first branch of a right tree, with its majority class."""
        classes = self.dataset.schema.classes
        with progress.span(1, 1):
            best = self._everything.best(self.growths[0])
        if best is None:
            return classes[self._everything.majorities[0]]
        first = self._everything.divided(best.split).parts[0]
        return f"{best.split.branches[0].shortened()} : {classes[first.majorities[0]]}"

    def _standards(self, heading: Heading) -> list[Standard]:
        """The heading's comes first, so that it is the one reported among equals."""
        named, hinted = (
            [replace(self.growths[0], heuristic=name) for name in names if name in GREEDY]
            for names in (heading.heuristics, heading.hints)
        )
        if self.fixes_heuristic:
            growths = [*(growth for growth in named + hinted if growth in self.growths), *self.growths]
        elif named and not heading.is_inherited:
            growths = named + hinted
        else:  # an inherited one may have been about the earlier tree alone
            growths = [*named, *self.growths, *hinted]
        pruned = heading.is_pruned if self.pruned is None else self.pruned
        return [Standard(growth, pruned) for growth in dict.fromkeys(growths)]

    def _verdict(self, blank: Verdict, printed: Printed) -> Verdict:
        if printed.problem:
            raise Unreadable(printed.problem.cause, *printed.problem.cures)
        if OPTIMAL in blank.heading.heuristics and not (blank.heading.is_inherited or self.fixes_heuristic):
            raise TreevizError(f"Its heading says that this tree is optimal. {ONLY_GREEDY}")
        if blank.heading.is_balanced:
            raise TreevizError("This tree counts each class equally, and the checker knows only plain majorities.")
        judges = [Judge(printed, self._everything, standard) for standard in self._standards(blank.heading)]
        attempts = zip(judges, progress.each(Judge.nodes, judges), strict=True)
        judge, nodes = min(attempts, key=lambda attempt: sum(node.fault is not None for node in attempt[1]))
        only_stops = {node.fault for node in nodes} - {None} == {FaultKind.EARLY_STOP}
        if only_stops and self.pruned is None and (line := blank.heading.doubt):
            cause = f"{quoted(line.text)} does not settle whether the tree is pruned. It is right if it is, and stops"
            raise Unreadable.at(line, f"{cause} early if not.", Cure("if it is, judge it so", "pruned", switch=True))
        judgement = self._judgement(judge.standard, blank.heading, nodes)
        tallies = {name: Tally(judgement.tree, rows) for name, rows in self.dataset.sets.items() if rows.labelled}
        return replace(
            blank,
            judgement=judgement,
            diagnosis=self._diagnoser.likely_cause(judge, nodes),
            remarks=(*self._hint_taken(judge.standard, blank.heading), *remarks(printed, nodes)),
            accuracy={name: tally.correct(judgement.tree) / tally.rows.labelled for name, tally in tallies.items()},
        )

    def _hint_taken(self, standard: Standard, heading: Heading) -> list[str]:
        if standard in self._standards(replace(heading, hints=())):
            return []
        label = in_sentence(HEURISTICS[standard.growth.heuristic].label)
        return [f"No title names {label}, but text above the tree does."]

    def _judgement(self, standard: Standard, heading: Heading, nodes: list[Node]) -> Judgement:
        builder = TreeBuilder(self.dataset.schema)
        faulty = []
        for node in nodes:
            number = builder.add(node.subset.counts, node.label, node.division.split if node.division else None)
            if node.fault:
                faulty.append((node, number))
        faulty.sort(key=lambda pair: pair[0].line.number)
        faults = [fault_at(node, number, standard.growth) for node, number in faulty]
        splits = workings(faulty[0][0], standard.growth) if faulty else (None, None)
        names_heuristic = not self.fixes_heuristic and standard.growth.heuristic in heading.heuristics
        follows_heading = names_heuristic or (self.pruned is None and heading.is_pruned)
        return Judgement(standard, follows_heading, builder.tree(), faults, *splits)
