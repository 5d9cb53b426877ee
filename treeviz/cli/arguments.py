"""The commands and their options."""

import argparse
import textwrap
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NoReturn

from treeviz.data.options import DATE_ORDERS, SEPARATORS
from treeviz.errors import TreevizError
from treeviz.settings import OPTIONS, spelling

USUAL_HEURISTICS = ("information-gain", "variance-impurity", "gain-ratio")
"""Those that `run` compares unless it is told which."""
_GROWTH_SETTINGS = ("heuristic", "branching", "ties", "max_depth", "min_rows", "hold_out", "seed")
_COLUMN_HELP = {
    "ignore": "Leave a column out.",
    "keep": "Use a column that was left out because it only names rows.",
    "categorical": "Treat a column's values as categories.",
    "numeric": "Treat a column's values as numbers.",
}


class _Formatter(argparse.HelpFormatter):
    """Wraps help without breaking a name such as one-vs-rest, and leaves the examples' lines alone."""

    def _split_lines(self, text: str, width: int) -> list[str]:
        return textwrap.wrap(text, width, break_on_hyphens=False)

    def _fill_text(self, text: str, width: int, indent: str) -> str:
        return text if "\n" in text else super()._fill_text(text, width, indent)


class Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        super().__init__(formatter_class=_Formatter, allow_abbrev=False, **options)

    def error(self, message: str) -> NoReturn:
        raise TreevizError(f"{message}. See {self.prog} --help.")


def _examples(*lines: str) -> str:
    return "examples:\n" + "\n".join(f"  treeviz {line}".rstrip() for line in lines)


def parser() -> argparse.ArgumentParser:
    top = Parser(
        prog="treeviz",
        description="See how decision trees grow and are pruned. With no command, open the dashboard.",
        epilog=_examples("", "--data course --host 0.0.0.0 --port 8080", "run train.csv --test test.csv --print"),
    )
    top.add_argument(
        "--host",
        default="127.0.0.1",
        help="The address to listen on. 0.0.0.0 lets in anyone who can reach this machine. Default: 127.0.0.1.",
    )
    top.add_argument("--port", type=int, help="The port to listen on. Default: the first free one from 8501.")
    top.add_argument("--data", type=Path, metavar="FOLDER", help="Offer a folder's tables as the first samples.")
    commands = top.add_subparsers(dest="command", title="commands", metavar="COMMAND")

    def command(name: str, summary: str, *examples: str) -> argparse.ArgumentParser:
        return commands.add_parser(
            name, help=summary, description=summary, epilog=_examples(*(f"{name} {each}" for each in examples))
        )

    run = command(
        "run",
        "Grow and prune a tree with several heuristics, and report accuracy.",
        "train.csv --validation valid.csv --test test.csv -L 200 -K 5",
        "titanic.csv --target Survived --pruning reduced-error --print",
    )
    run.add_argument("--print", action="store_true", help="Print each tree, before and after pruning.")
    run.add_argument("--json", action="store_true", help="Write the results as JSON.")
    _add_experiment(run, OPTIONS)

    sweep = command(
        "sweep",
        "Report accuracy for a list of L, K pairs, or over depth, size or the number of training rows.",
        "train.csv --validation valid.csv --test test.csv",
        "train.csv --pairs 10,5 100,10 --heuristic variance-impurity --csv",
        "train.csv --over max-depth --heuristic gini --heuristic gain-ratio",
    )
    sweep.add_argument(
        "--over",
        choices=("max-depth", "min-rows", "leaves", "rows"),
        metavar="NAME",
        help="One of max-depth, min-rows, leaves, or rows for the learning curve. Default: L and K.",
    )
    sweep.add_argument(
        "--pairs", nargs="+", action="extend", metavar="L,K", help="Default: -L and -K if given, else ten pairs."
    )
    _add_formats(sweep, "table")
    _add_experiment(sweep, (*_GROWTH_SETTINGS, "balanced", "L", "K"))

    export = command(
        "export",
        "Save a tree as .svg, .html, .txt, .md, .dot, .py or .json.",
        "train.csv --output tree.svg",
        "train.csv --test test.csv --report --output report.html",
        "train.csv --worksheet --output sheet.html",
    )
    export.add_argument(
        "-o", "--output", type=Path, required=True, metavar="FILE", help="The format follows the extension."
    )
    export.add_argument("--full", action="store_true", help="Save the tree before pruning.")
    export.add_argument("--report", action="store_true", help="Save a report of the whole experiment, as .html.")
    export.add_argument("--worksheet", action="store_true", help="Save questions on this data to print, as .html.")
    export.add_argument("--solution", action="store_true", help="Save the worksheet's key, as .html.")
    export.add_argument("--show-cut", action="store_true", help="In an .svg, draw what pruning removed as ghosts.")
    _add_experiment(export, OPTIONS)

    exercise = command(
        "exercise", "Write a small new table, whose tree no tie can change, as CSV.", "--seed 7 > exercise.csv"
    )
    exercise.add_argument("--seed", type=int, default=0, metavar="N", help="Each number has its own table. Default: 0.")

    predict = command(
        "predict", "Write rows as CSV, with a saved tree's prediction last.", "tree.json rows.csv > predictions.csv"
    )
    predict.add_argument("tree", type=Path, metavar="TREE.json", help="A tree that treeviz exported.")
    predict.add_argument("rows", type=Path, metavar="ROWS.csv", help="The rows to predict, with or without a class.")
    predict.add_argument(
        "-o", "--output", type=Path, metavar="FILE", help="Save them in the form that they came in, such as a workbook."
    )
    predict.add_argument("--rules", action="store_true", help="Add the rule that each row follows.")
    _add_form(predict)

    check = command(
        "check",
        "Check printed trees against the training data. Exit with 0 if all are right, and 1 if not.",
        "class.zip --train train.csv --csv",
        "submissions/*.txt --train train.csv",
        "output.txt --train train.csv --pruned --heuristic variance-impurity",
    )
    check.add_argument(
        "submissions", nargs="+", type=Path, metavar="SUBMISSION", help="A file of printed trees, a folder or a ZIP."
    )
    check.add_argument(
        "--pruned",
        action=argparse.BooleanOptionalAction,
        help="Whether to accept early leaves that have the majority class. Default: as each tree's heading says.",
    )
    _add_formats(check, "verdicts")
    check.add_argument(
        "--train", type=Path, required=True, metavar="FILE", help="The rows that the trees were grown on."
    )
    _add_data(check)
    _add_settings(check, _GROWTH_SETTINGS, hold_out=0)
    return top


def _add_formats(command: argparse.ArgumentParser, what: str) -> None:
    group = command.add_mutually_exclusive_group()
    for name in ("csv", "json"):
        group.add_argument(f"--{name}", action="store_true", help=f"Write the {what} as {name.upper()}.")


def _add_experiment(command: argparse.ArgumentParser, settings: Iterable[str]) -> None:
    command.add_argument("train", type=Path, metavar="TRAIN", help="The rows to grow the tree on.")
    _add_data(command)
    _add_settings(command, settings)


def _add_settings(command: argparse.ArgumentParser, names: Iterable[str], **defaults: int) -> None:
    group = command.add_argument_group("settings")
    for name in names:
        option = OPTIONS[name]
        flag = f"-{name}" if len(name) == 1 else f"--{spelling(name)}"
        if option.is_switch:
            group.add_argument(flag, action="store_true", help=option.help)
            continue
        default = defaults.get(name, option.unset.lower() if option.default is None else option.default)
        meaning = f"{option.help} {option.allowed[0].upper()}{option.allowed[1:]}."
        details: dict[str, Any] = {"metavar": "NAME"}
        if not option.choices:
            details = {"type": int, "metavar": "N"} if option.is_whole else {"type": float, "metavar": "X"}
        if name == "hold_out":
            details["metavar"] = "PERCENT"
        if name == "heuristic":
            details["action"] = "append"
            meaning += " May be repeated."
            by_command = {
                "run": ", ".join(USUAL_HEURISTICS),
                "check": f"as each tree's heading says, or else {default}",
            }
            default = by_command.get(command.prog.split()[-1], default)
        meaning = f"{meaning} Default: {default}.".replace("%", "%%")  # argparse reads help as a format
        group.add_argument(flag, default=defaults.get(name), help=meaning, **details)


def _add_data(command: argparse.ArgumentParser) -> None:
    command.add_argument("--validation", type=Path, metavar="FILE", help="The rows to prune on.")
    command.add_argument("--test", type=Path, metavar="FILE", help="The rows to measure accuracy on.")
    group = command.add_argument_group("columns, each by name or 1-based position")
    group.add_argument("--target", metavar="COLUMN", help="The column that holds the class. Default: the last.")
    for name, words in _COLUMN_HELP.items():
        group.add_argument(f"--{name}", action="append", default=[], metavar="COLUMN", help=f"{words} May be repeated.")
    _add_form(command)


def _add_form(command: argparse.ArgumentParser) -> None:
    group = command.add_argument_group("how the files are written, if treeviz decides wrongly")
    group.add_argument(
        "--header", action=argparse.BooleanOptionalAction, help="Whether the first line names the columns."
    )
    group.add_argument("--encoding", metavar="NAME", help="Such as utf-8 or cp1252.")
    group.add_argument("--separator", metavar="NAME", help=f"One character, or one of {', '.join(SEPARATORS)}.")
    group.add_argument("--decimal", choices=[".", ","], metavar="MARK", help="The decimal mark: a point or a comma.")
    group.add_argument("--skip", type=int, metavar="N", help="The number of lines above the table.")
    group.add_argument("--sheet", metavar="NAME", help="A workbook's sheet, by name or position.")
    group.add_argument(
        "--dates", choices=DATE_ORDERS, metavar="ORDER", help=f"How to read 03/04/2024: {', '.join(DATE_ORDERS)}."
    )
    group.add_argument(
        "--missing",
        action="append",
        metavar="TEXT",
        help="A text that marks a missing cell, in place of ?, NA and the like. May be repeated.",
    )
