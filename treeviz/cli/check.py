"""`treeviz check`."""

import glob
import json
import os
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from treeviz.cli.commands import dataset_of, settings_of
from treeviz.cli.terminal import say, say_csv, showing_progress, with_flag
from treeviz.data.problems import DataError
from treeviz.data.source import Source
from treeviz.errors import Message, TreevizError
from treeviz.homework.check import Checker, Verdict
from treeviz.homework.report import arithmetic_lines, how_judged, own_accuracy, verdict_records
from treeviz.homework.submissions import files_in, is_archive, unpacked
from treeviz.render.spreadsheet import records_csv


def check(given: Namespace) -> int:
    all_settings = settings_of(given)
    dataset, growths = dataset_of(given, all_settings[0]), [settings.growth for settings in all_settings]
    checker = Checker(dataset, growths, given.pruned, fixes_heuristic=bool(given.heuristic))
    paths = [path for given_path in given.submissions for path in _expand_wildcards(given_path)]
    verdicts = []
    for path in paths:
        # The paths inside one folder or archive tell its files apart, but two may hold the same paths.
        for file in _files(path, str(path), prefix="" if len(paths) == 1 else f"{path}/"):
            if isinstance(file, Verdict):
                verdicts.append(file)
                continue
            with showing_progress(f"Checking {file.name}"):
                verdicts += checker.check(file)
    # One unreadable submission is reported with the rest. If none can be read, the input is bad.
    is_bad_input = not any(verdict.judgement for verdict in verdicts)
    if is_bad_input and len(verdicts) == 1:
        name = verdicts[0].file
        problem = verdicts[0].finding(with_flag)
        raise TreevizError(problem if problem.startswith(name) else f"{name}: {problem}")

    if given.json:
        print(json.dumps({"trees": list(map(_as_json, verdicts))}, indent=2))
    elif given.csv:
        say_csv(records_csv(verdict_records(verdicts)))
    else:
        _report(verdicts)
    if is_bad_input:
        raise TreevizError("No submission could be read as a tree for this data.")
    return int(any(verdict.outcome != "right" for verdict in verdicts))


def _expand_wildcards(path: Path) -> list[Path]:
    """Windows' shells leave * and ? to the program. A pattern that matches nothing stays, to be reported as absent."""
    if os.path.lexists(path):
        return [path]
    pattern = str(path).replace("[", "[[]")  # on Windows, brackets are just part of a name
    return [Path(match) for match in sorted(glob.glob(pattern))] or [path]  # noqa: PTH207 (Path.glob refuses C:\*)


def _files(path: Path, name: str, prefix: str) -> Iterator[Source | Verdict]:
    """Each file at a path, or the verdict on one that cannot be opened. Those inside it are named after `prefix`."""
    try:
        if path.is_dir():
            for file in files_in(path):
                inner = prefix + file.relative_to(path).as_posix()
                yield from _files(file, inner, prefix=f"{inner}/")
        elif is_archive(path.name):
            yield from (replace(each, name=prefix + each.name) for each in unpacked(Source.open(path)))
        else:
            yield Source(name, Source.open(path).content)
    except TreevizError as error:
        # A table's cures, such as using fewer rows, do not help here.
        problem = Message(error.message.cause) if isinstance(error, DataError) and path.exists() else error.message
        yield Verdict(name, problem=problem, is_tree=False)


def _report(verdicts: list[Verdict]) -> None:
    trees_in = Counter(verdict.file for verdict in verdicts)
    for verdict in verdicts:
        which = f", tree {verdict.number}" if trees_in[verdict.file] > 1 else ""
        say(f"{verdict.file}{which}: {verdict.outcome}", f"  {verdict.finding(with_flag)}")
        if verdict.faults:
            say(f"    > {verdict.faults[0].quote}", *(f"    {line}" for line in arithmetic_lines(verdict)))
        if verdict.diagnosis:
            say(f"  Likely cause: {verdict.diagnosis.worded(with_flag)}")
        say(*(f"  Remark: {remark}" for remark in verdict.remarks))
        if verdict.judgement:
            say(f"  {how_judged(verdict)}", f"  Its own accuracy: {own_accuracy(verdict)}.")
    say("", f"{sum(verdict.outcome == 'right' for verdict in verdicts):,} of {len(verdicts):,} right.")


def _as_json(verdict: Verdict) -> dict[str, Any]:
    first = None
    if verdict.faults:
        fault = verdict.faults[0]
        first = {"line": fault.line, "kind": fault.kind.value, "path": verdict.place, "text": fault.quote}
    standard = verdict.judgement.standard if verdict.judgement else None
    return {
        "file": verdict.file,
        "tree": verdict.number,
        "verdict": verdict.outcome,
        "finding": verdict.finding(with_flag),
        "faults": len(verdict.faults),
        "first_fault": first,
        "cause": verdict.cause or None,
        "accuracy": verdict.accuracy,
        "heading": verdict.heading.text or None,
        "judged_by": {"heuristic": standard.growth.heuristic, "pruned": standard.pruned} if standard else None,
        "remarks": verdict.remarks,
    }
