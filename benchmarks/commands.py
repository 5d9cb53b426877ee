"""The command line, each as a whole process."""

import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pandas as pd

from benchmarks import tables
from benchmarks.timing import duration, ratio, seconds, table
from tests import oracle
from tests.homework.buggy import CAUSES, Student
from tests.server import ROOT, SAMPLE_FILES

RUNS = 5
USUAL_SCRIPT = """
import sys
import pandas as pd
from sklearn.tree import DecisionTreeClassifier
train, test = map(pd.read_csv, sys.argv[1:])
tree = DecisionTreeClassifier(criterion="entropy").fit(train.iloc[:, :-1], train.iloc[:, -1])
print(tree.score(test.iloc[:, :-1], test.iloc[:, -1]))
"""


def python(*arguments: object, status: int = 0) -> float:
    def once() -> None:
        done = subprocess.run([sys.executable, *map(str, arguments)], cwd=ROOT, capture_output=True)
        assert done.returncode == status, done.stderr

    return min(seconds(once) for _ in range(RUNS))


def write_class(folder: Path, bugs: Sequence[str]) -> Path:
    """200 trees. The first have these bugs, and the rest are right, each with its ties broken another way."""
    train = pd.read_csv(SAMPLE_FILES[0])
    rows = train.to_numpy().tolist()
    folder.mkdir()
    for seed in range(200):
        tree = Student(rows, bug=bugs[seed]).tree() if seed < len(bugs) else oracle.ID3(rows, rng=Random(seed)).grow()
        (folder / f"{seed}.txt").write_text(oracle.printed(tree, list(train)))
    return folder


def run() -> None:
    train, _, test = SAMPLE_FILES
    ours, theirs = python("tree.py", 4, 10, *SAMPLE_FILES, "yes"), python("-c", USUAL_SCRIPT, train, test)
    table(
        [
            {
                "python tree.py": duration(ours),
                "pandas and scikit-learn, one tree": duration(theirs),
                "Speed": ratio(theirs, ours),
            }
        ]
    )

    with TemporaryDirectory() as name:
        folder = Path(name)
        (large := folder / "large.csv").write_bytes(tables.csv("mixed", 100_000, 20))

        def on_both(command: str, *options: object) -> tuple[list[object], ...]:
            return tuple([command, path, *options] for path in (train, large))

        commands = {
            "run": on_both("run"),
            "sweep": on_both("sweep"),
            **{f"sweep --over {name}": on_both("sweep", "--over", name) for name in ("max-depth", "min-rows", "rows")},
            **{f"export {kind}": on_both("export", "-o", folder / f"tree{kind}") for kind in (".svg", ".html", ".md")},
            **{
                f"export {option}": on_both("export", option, "-o", folder / "page.html")
                for option in ("--report", "--worksheet", "--solution")
            },
        }
        for path in (train, large):
            python("-m", "treeviz", "export", path, "-o", folder / f"{path.stem}.json")
        commands["predict"] = tuple(["predict", folder / f"{path.stem}.json", path] for path in (train, large))
        table(
            {
                "treeviz": title,
                "600 rows": duration(python("-m", "treeviz", *small)),
                "100,000 rows": duration(python("-m", "treeviz", *big)),
            }
            for title, (small, big) in commands.items()
        )
        check = "-m", "treeviz", "check", "--train", train
        all_right = python(*check, write_class(folder / "right", []))
        with_bugs = python(*check, write_class(folder / "mixed", [*CAUSES] * 4), status=1)
        table(
            [
                {
                    "treeviz check, 200 submissions": duration(all_right),
                    f"with {4 * len(CAUSES)} of them buggy": duration(with_bugs),
                    "treeviz exercise": duration(python("-m", "treeviz", "exercise")),
                    "treeviz --help": duration(python("-m", "treeviz", "--help")),
                }
            ]
        )
