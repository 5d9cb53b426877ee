"""Homework verdicts, as a table and in words."""

from collections import Counter

from treeviz.errors import plainly
from treeviz.homework.check import Verdict
from treeviz.render.graph.shapes import Marks
from treeviz.render.inspector import TEMPLATE, counts_html, rule_html
from treeviz.render.markup import macros
from treeviz.words import SET_NAMES, counted, listed, percent


def verdict_records(verdicts: list[Verdict]) -> list[dict[str, object]]:
    """A row per tree, with accuracies as percentages."""
    set_names = next((list(verdict.accuracy) for verdict in verdicts if verdict.accuracy), [])
    return [_record(verdict, set_names) for verdict in verdicts]


def _record(verdict: Verdict, set_names: list[str]) -> dict[str, object]:
    accuracy = {
        f"{SET_NAMES[name]} %": round(100 * verdict.accuracy[name], 2) if verdict.accuracy else None
        for name in set_names
    }
    return {
        "File": verdict.file,
        "Tree": verdict.number,
        "Verdict": verdict.outcome,
        "Faults": len(verdict.faults) if verdict.judgement else None,
        **accuracy,
        "Finding": verdict.finding(plainly),
        "Likely cause": verdict.cause,
    }


def own_accuracy(verdict: Verdict) -> str:
    return ", ".join(f"{percent(share)} on {SET_NAMES[name].lower()}" for name, share in verdict.accuracy.items())


def homework_outcome(verdicts: list[Verdict]) -> str:
    if len(verdicts) == 1:
        faults = counted(len(verdicts[0].faults), "fault")
        return {
            "right": "The tree is right.",
            "wrong": f"The tree is wrong: it has {faults}.",
            "unreadable": "This cannot be read as a tree for this data.",
        }[verdicts[0].outcome]
    outcomes = Counter(verdict.outcome for verdict in verdicts)
    counts = [f"{outcomes[name]:,} {name}" for name in ("right", "wrong", "unreadable") if outcomes[name]]
    return f"Of {len(verdicts):,} trees, {listed(counts)}."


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
