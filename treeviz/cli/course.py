"""The course assignment's command, `python tree.py`."""

from collections.abc import Sequence
from pathlib import Path

from treeviz.analysis.pairs import COURSE_HEURISTICS
from treeviz.cli.arguments import Parser
from treeviz.cli.commands import result_of
from treeviz.cli.terminal import collecting_seldom, guarded, say, say_all, warn, with_flag
from treeviz.data.load import load
from treeviz.data.source import Source
from treeviz.errors import Cure, TreevizError
from treeviz.learn.impurity import HEURISTICS
from treeviz.settings import OPTIONS, Settings
from treeviz.words import percent


def main(arguments: Sequence[str] | None = None) -> int:
    return guarded(lambda: _run(arguments), _with_flag_of_run)


def _with_flag_of_run(cure: Cure) -> str:
    """This command has no options for reading files."""
    return with_flag(cure, command="treeviz run ")


def _parser() -> Parser:
    parser = Parser(
        prog="tree.py",
        description="Test accuracy before and after random pruning, with information gain and with variance impurity.",
        epilog="example:\n  python tree.py 4 10 training_set.csv validation_set.csv test_set.csv yes",
    )
    for name in ("L", "K"):
        parser.add_argument(name, type=int, help=OPTIONS[name].help)
    for name in ("train", "validation", "test"):
        parser.add_argument(name, type=Path, metavar=name.upper())
    parser.add_argument("print", type=str.lower, choices=["yes", "no"], help="Whether to print the four trees.")
    parser.add_argument("--seed", type=int, default=OPTIONS["seed"].default, help="Fixes the random trials.")
    return parser


@collecting_seldom()
def _run(arguments: Sequence[str] | None) -> int:
    given = _parser().parse_args(arguments)
    all_settings = [Settings(heuristic=name, L=given.L, K=given.K, seed=given.seed) for name in COURSE_HEURISTICS]
    dataset = load(Source.open(given.train), Source.open(given.validation), Source.open(given.test))
    if not dataset.test.labelled:
        raise TreevizError(f"{given.test.name} has no classes, so there is no test accuracy. Add its class column.")
    for notice in dataset.notices:
        warn(f"Note: {notice.worded(_with_flag_of_run)}")

    trees = {}
    say(f"Test accuracy on {dataset.test.labelled:,} rows, with L = {given.L}, K = {given.K} and seed {given.seed}", "")
    for settings in all_settings:
        result = result_of(dataset, settings)
        for stage, tree in (("before", result.full), ("after", result.pruned)):
            title = f"{HEURISTICS[settings.heuristic].label}, {stage} pruning"
            say(f"{title + ':':<35}{percent(result.grown.accuracy(tree)['test']):>7}")
            trees[title] = tree
    if given.print == "yes":
        for title, tree in trees.items():
            say("", title)
            say_all(tree.lines())
    return 0
