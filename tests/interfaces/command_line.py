"""Running the command line, in this process or in one of its own."""

import os
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from io import StringIO
from pathlib import Path
from typing import NamedTuple

from treeviz.cli import main

ROOT = Path(__file__).resolve().parents[2]
SAMPLE_DATA = ROOT / "sample_data"
IRIS, PENGUINS, TENNIS = (SAMPLE_DATA / f"{name}.csv" for name in ("iris", "penguins", "play_tennis"))
TRAIN, VALIDATION, TEST = (SAMPLE_DATA / f"{name}_set.csv" for name in ("training", "validation", "test"))
EXAM = (TRAIN, "--validation", VALIDATION, "--test", TEST)
TREEVIZ = (sys.executable, "-m", "treeviz")


class Outcome(NamedTuple):
    code: int
    out: str
    err: str


def called(*arguments, command=main):
    with redirect_stdout(StringIO()) as out, redirect_stderr(StringIO()) as err:
        try:
            code = command(list(map(str, arguments)))
        except SystemExit as stop:
            code = stop.code
    return Outcome(code, out.getvalue(), err.getvalue())


def output_of(*arguments):
    outcome = called(*arguments)
    assert outcome.code == 0, outcome.err
    return outcome.out


def environment(**variables):
    inherited = {name: value for name, value in os.environ.items() if name != "PYTHONIOENCODING"}
    return inherited | {"PYTHONPATH": str(ROOT)} | variables


def in_process(*command, stdout=subprocess.PIPE, **variables):
    return subprocess.run(command, stdout=stdout, stderr=subprocess.PIPE, env=environment(**variables), timeout=300)


def modules_after(code):
    """The top-level packages that a fresh Python has imported once it has run some code."""
    done = in_process(sys.executable, "-c", f"{code}\nimport sys; print(*sys.modules, file=sys.stderr)")
    assert done.returncode == 0, done.stderr
    return {name.partition(".")[0] for name in done.stderr.decode().split()}
