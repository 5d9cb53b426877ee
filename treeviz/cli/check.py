"""`treeviz check`."""

import glob
import json
import os
from argparse import Namespace
from collections import Counter
from pathlib import Path
from typing import Any

from treeviz.cli.commands import dataset_of, settings_of
from treeviz.cli.terminal import say, say_csv, showing_progress, with_flag
from treeviz.data.source import Source
from treeviz.errors import TreevizError
from treeviz.homework.check import Checker, Verdict
from treeviz.homework.report import own_accuracy, verdict_records
from treeviz.render.spreadsheet import records_csv


def check(given: Namespace) -> int:
    all_settings = settings_of(given)
    checker = Checker(dataset_of(given, all_settings[0]), [settings.growth for settings in all_settings], given.pruned)
    paths = [path for given_path in given.submissions for path in _expand_wildcards(given_path)]
    verdicts = []
    for number, path in enumerate(paths, 1):
        with showing_progress(f"Checking {number} of {len(paths)}"):
            verdicts += _check_file(checker, path)
    # One unreadable submission is reported with the rest. If none can be read, the input is bad.
    if not any(verdict.judgement for verdict in verdicts):
        file = verdicts[0].file
        problem = verdicts[0].finding(with_flag)
        raise TreevizError(problem if problem.startswith(file) else f"{file}: {problem}")

    if given.json:
        print(json.dumps({"trees": list(map(_as_json, verdicts))}, indent=2))
    elif given.csv:
        say_csv(records_csv(verdict_records(verdicts)))
    else:
        _report(verdicts)
    return int(any(verdict.outcome != "right" for verdict in verdicts))


def _expand_wildcards(path: Path) -> list[Path]:
    """Windows' shells leave * and ? to the program. A pattern that matches nothing stays, to be reported as absent."""
    if os.path.lexists(path):
        return [path]
    pattern = str(path).replace("[", "[[]")  # on Windows, brackets are just part of a name
    return [Path(match) for match in sorted(glob.glob(pattern))] or [path]  # noqa: PTH207 (Path.glob refuses C:\*)


def _check_file(checker: Checker, path: Path) -> list[Verdict]:
    try:
        return checker.check(Source(str(path), Source.open(path).content))
    except TreevizError as error:
        return [Verdict(str(path), problem=error.message)]


def _report(verdicts: list[Verdict]) -> None:
    trees_in = Counter(verdict.file for verdict in verdicts)
    for verdict in verdicts:
        which = f", tree {verdict.number}" if trees_in[verdict.file] > 1 else ""
        say(f"{verdict.file}{which}: {verdict.outcome}", f"  {verdict.finding(with_flag)}")
        if verdict.diagnosis:
            say(f"  Likely cause: {verdict.diagnosis.worded(with_flag)}")
        if verdict.accuracy:
            say(f"  Its own accuracy: {own_accuracy(verdict)}.")
    say("", f"{sum(verdict.outcome == 'right' for verdict in verdicts):,} of {len(verdicts):,} right.")


def _as_json(verdict: Verdict) -> dict[str, Any]:
    first = None
    if verdict.faults:
        fault = verdict.faults[0]
        first = {"line": fault.line, "kind": fault.kind.value, "path": verdict.place}
    return {
        "file": verdict.file,
        "tree": verdict.number,
        "verdict": verdict.outcome,
        "finding": verdict.finding(with_flag),
        "faults": len(verdict.faults),
        "first_fault": first,
        "cause": verdict.cause or None,
        "accuracy": verdict.accuracy,
    }
