"""Homework verdicts as a table."""

from treeviz.analysis.homework.check import Verdict
from treeviz.words import SET_NAMES


def verdict_records(verdicts: list[Verdict]) -> list[dict[str, object]]:
    """A row per tree, with accuracies as percentages."""
    sets = next((verdict.accuracy for verdict in verdicts if verdict.accuracy), {})
    return [
        {
            "File": verdict.file,
            "Tree": verdict.number,
            "Verdict": verdict.outcome,
            "Faults": len(verdict.faults) if verdict.judgement else None,
            **{
                f"{SET_NAMES[name]} %": round(100 * verdict.accuracy[name], 2) if verdict.accuracy else None
                for name in sets
            },
            "Finding": verdict.finding,
            "Likely cause": verdict.cause,
        }
        for verdict in verdicts
    ]


def own_accuracy(verdict: Verdict) -> str:
    return ", ".join(f"{100 * share:.2f}% on {SET_NAMES[name].lower()}" for name, share in verdict.accuracy.items())
