"""Homework verdicts, as a table and in words."""

import re
from collections import Counter
from collections.abc import Callable, Iterable

from markupsafe import Markup

from treeviz.errors import plainly
from treeviz.homework.check import Judgement, Verdict
from treeviz.homework.faults import Working, as_submitted
from treeviz.learn.impurity import HEURISTICS, Heuristic
from treeviz.render.arithmetic import arithmetic, plain_arithmetic
from treeviz.render.graph.shapes import Marks
from treeviz.render.inspector import TEMPLATE, counts_html, rule_html
from treeviz.render.markup import macros
from treeviz.words import SET_NAMES, counted, decimals_for, in_percent, listed, percent, quoted


def verdict_records(verdicts: list[Verdict]) -> list[dict[str, object]]:
    """A row per tree, with accuracies as percentages."""
    set_names = next((list(verdict.accuracy) for verdict in verdicts if verdict.accuracy), [])
    return [_record(verdict, set_names) for verdict in verdicts]


def _record(verdict: Verdict, set_names: list[str]) -> dict[str, object]:
    accuracy = {
        f"{SET_NAMES[name]} %": in_percent(verdict.accuracy[name]) if verdict.accuracy else None for name in set_names
    }
    return {
        "File": verdict.file,
        "Tree": verdict.number,
        "Verdict": verdict.outcome,
        "Faults": len(verdict.faults) if verdict.judgement else None,
        **accuracy,
        "Finding": verdict.finding(plainly),
        "Likely cause": verdict.cause,
        "Heading": verdict.heading.text,
        "Judged by": verdict.judged_by,
        "Submitted line": verdict.faults[0].quote if verdict.faults else "",
        "Remarks": " ".join(verdict.remarks),
    }


def short_names(files: Iterable[str]) -> dict[str, str]:
    """Paths without what tells no student apart: the one archive that they came in, and Moodle's numbers."""
    paths = list(dict.fromkeys(files))
    archives = {path.partition("/")[0] for path in paths if "/" in path}
    shared = f"{archives.pop()}/" if len(archives) == 1 else ""
    inner = [path.removeprefix(shared) if shared.lower().endswith(".zip/") else path for path in paths]
    for litter in ("_[0-9]+_assignsubmission_[a-z]+_?/?", "_assignsubmission_[a-z]+_?/?"):
        names = [re.sub(litter, "/", path) for path in inner]
        if len(set(names)) == len(paths):
            return dict(zip(paths, names, strict=True))
    return dict(zip(paths, paths, strict=True))


def own_accuracy(verdict: Verdict) -> str:
    return ", ".join(f"{percent(share)} on {SET_NAMES[name].lower()}" for name, share in verdict.accuracy.items())


def how_judged(verdict: Verdict) -> str:
    assert verdict.judgement
    if not verdict.judgement.follows_heading:
        return f"Judged by {verdict.judged_by}."
    is_own = not verdict.heading.is_inherited or verdict.judgement.standard.pruned
    heading = f"the heading {quoted(verdict.heading.text, 100)}" if is_own else "an earlier heading"
    return f"Judged by {verdict.judged_by}, under {heading}."


def arithmetic_lines(verdict: Verdict) -> list[str]:
    """The submitted split's gain and the one that was due, in plain text."""
    assert verdict.judgement
    heuristic, decimals = _heuristic_and_decimals(verdict.judgement)
    splits = ("Submitted", verdict.judgement.submitted, as_submitted), ("Due", verdict.judgement.due, str)
    return [
        f"{title}: {plain_arithmetic(split.candidate, split.counts, heuristic, decimals, spelt)}"
        for title, split, spelt in splits
        if split
    ]


def fault_html(verdict: Verdict) -> str:
    """The submitted line of the first fault, beside the arithmetic that was due there."""
    assert verdict.judgement
    judgement, fault = verdict.judgement, verdict.faults[0]
    heuristic, decimals = _heuristic_and_decimals(judgement)

    def board(split: Working | None, spelt: Callable[[str], str] = str) -> Markup:
        return Markup(arithmetic(split.candidate, split.counts, heuristic, decimals, spelt) if split else "")

    counts = Markup(counts_html(judgement.tree.schema.classes, {"train": judgement.tree.counts[fault.node]}))
    due_split = str(judgement.due.candidate.split) if judgement.due else ""
    boards = board(judgement.submitted, as_submitted), board(judgement.due)
    return str(macros("homework.html").fault(fault, due_split, *boards, counts))


def _heuristic_and_decimals(judgement: Judgement) -> tuple[Heuristic, int]:
    scores = [split.candidate.score for split in (judgement.submitted, judgement.due) if split]
    return HEURISTICS[judgement.standard.growth.heuristic], decimals_for(scores)


def homework_outcome(verdicts: list[Verdict]) -> str:
    if len(verdicts) == 1:
        faults = counted(len(verdicts[0].faults), "fault")
        return {
            "right": "The tree is right.",
            "wrong": f"The tree is wrong: it has {faults}.",
            "unreadable": "This cannot be read as a tree for this data.",
        }[verdicts[0].outcome]
    outcomes = Counter(verdict.outcome for verdict in verdicts if verdict.is_tree)
    counts = [f"{outcomes[name]:,} {name}" for name in ("right", "wrong", "unreadable") if outcomes[name]]
    others = len(verdicts) - outcomes.total()
    sentences = [
        f"Of {counted(outcomes.total(), 'tree')}, {listed(counts)}." if counts else "",
        f"No tree was found in {counted(others, 'file')}." if others else "",
    ]
    return " ".join(filter(None, sentences))


def node_html(verdict: Verdict, node: int) -> str:
    """One node of a submitted tree: its rule, its training rows, and what is wrong with it."""
    assert verdict.judgement is not None
    tree = verdict.judgement.tree
    faults = [fault for fault in verdict.faults if fault.node == node]
    faults_html = str(macros(TEMPLATE).faults(faults))
    return rule_html(tree, node) + faults_html + counts_html(tree.schema.classes, {"train": tree.counts[node]})


def fault_marks(verdict: Verdict) -> Marks:
    """A cross on each fault, and the way to the first one lit."""
    if not (verdict.judgement and verdict.faults):
        return Marks()
    first = verdict.faults[0].node
    crosses = {fault.node: "✗" for fault in verdict.faults}
    path = frozenset(verdict.judgement.tree.path(first))
    return Marks(path=path, current=first, undecided=verdict.lost, tag=crosses.get, legend={"✗": "fault"})
