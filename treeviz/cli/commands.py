"""`treeviz run`, `export`, `exercise` and `predict`, and below them the steps that commands share."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterable
from contextlib import nullcontext
from dataclasses import asdict, fields, replace
from typing import Any

from treeviz.analysis.exercise import Exercise
from treeviz.analysis.small_tree import MissedClass
from treeviz.cli.arguments import USUAL_HEURISTICS
from treeviz.cli.terminal import say, say_all, say_csv, say_table, showing_progress, warn, with_flag
from treeviz.data.dataset import SETS, Dataset
from treeviz.data.holdout import with_hold_out
from treeviz.data.load import load, load_rows
from treeviz.data.options import COLUMN_CHOICES, Form, ReadOptions
from treeviz.data.source import Source
from treeviz.errors import Cure, TreevizError, offering
from treeviz.experiment import Grown, Result, grow_on, prune
from treeviz.learn.impurity import OPTIMAL
from treeviz.learn.tree import ROOT, Tree
from treeviz.pruning import METHODS
from treeviz.render.sentences import SOME_THRESHOLDS, heuristic_label, telling_set
from treeviz.render.spreadsheet import file_type, predictions_csv, predictions_file
from treeviz.settings import OPTIONS, Settings
from treeviz.words import SET_NAMES, counted, leaves, percent, quoted


def run(given: Namespace) -> int:
    all_settings = settings_of(given, USUAL_HEURISTICS)
    dataset = dataset_of(given, all_settings[0])
    results = [result_of(dataset, settings) for settings in all_settings]
    if given.json:
        data = _data_json(dataset, _notes(results))
        print(json.dumps({"data": data, "results": [_result_json(each, given.print) for each in results]}, indent=2))
        return 0
    for note in _notes(results):
        warn(f"Note: {note}")
    _say_accuracy(dataset, results)
    if given.print:
        for result in results:
            _say_trees(result)
    return 0


def _notes(results: list[Result]) -> list[str]:
    """Why the trees were left whole, which settings had no effect, and which rare class a tree misses."""
    settings = results[0].settings
    notes = [results[0].note] if results[0].note else []
    for name, method in METHODS.items():
        for unused in sorted(method.options.keys() & settings.changed.keys() - settings.of_method.keys()):
            notes.append(f"{unused} is not used, since it is a setting of --pruning {name}.")
    if any(result.full.skips_thresholds for result in results):
        notes.append(SOME_THRESHOLDS)
    for result in results:
        name = telling_set(result.grown.accuracy(result.full))
        if missed := MissedClass.of(result, name):
            rows = f"{counted(missed.rows, f'{SET_NAMES[name].lower()} row')} of class {quoted(missed.name)}"
            cure = " To count each class equally, give --balanced --pruning size." * (not settings.balanced)
            notes.append(f"The {result.settings.heuristic} tree finds {missed.found:,} of the {rows}.{cure}")
    return notes


def _say_accuracy(dataset: Dataset, results: list[Result]) -> None:
    attributes = counted(len(dataset.schema.attributes), "attribute")
    sizes = ", ".join(f"{rows.labelled:,} {name}" for name, rows in dataset.sets.items() if rows.labelled)
    score = results[0].grown.score_name.capitalize()
    say(f"{score} in predicting {dataset.schema.target} from {attributes}. Rows: {sizes}.", "")
    table = []
    for result in results:
        name = heuristic_label(result.grown.growth, result.full.skips_thresholds).lower()
        name = name if result.settings.heuristic == OPTIMAL else result.settings.heuristic
        for pruning, tree in _stages(result).items():
            row = {
                "heuristic": name,
                "pruning": pruning,
                "leaves": tree.leaves,
                "depth": tree.depth,
            }
            accuracies = {name: percent(accuracy) for name, accuracy in result.grown.accuracy(tree).items()}
            table.append(row | accuracies)
    say_table(table)


def _say_trees(result: Result) -> None:
    for pruning, tree in _stages(result).items():
        stage = "before" if pruning == "none" else f"after {pruning}"
        say("", f"{heuristic_label(result.grown.growth, result.full.skips_thresholds)}, {stage} pruning")
        say_all(tree.lines())


def _stages(result: Result) -> dict[str, Tree]:
    """The trees by their pruning. A note says why there was none."""
    if result.note:
        return {"none": result.full}
    return {"none": result.full, result.settings.pruning: result.pruned}


def _data_json(dataset: Dataset, notes: list[str]) -> dict[str, Any]:
    return {
        "target": dataset.schema.target,
        "classes": dataset.schema.classes,
        "attributes": {attribute.name: attribute.described for attribute in dataset.schema.attributes},
        "left_out": dataset.left_out,
        "rows": {name: rows.labelled for name, rows in dataset.sets.items()},
        "notices": [*(notice.worded(with_flag) for notice in dataset.notices), *notes],
    }


def _result_json(result: Result, with_text: bool) -> dict[str, Any]:
    def summary(tree: Tree) -> dict[str, Any]:
        root = tree.attribute_name(ROOT) if tree.is_fork[ROOT] else None
        text = {"printed": str(tree)} if with_text else {}
        scores = {"correct": result.grown.correct(tree), "accuracy": result.grown.accuracy(tree)}
        return {"root": root, "leaves": tree.leaves, "depth": tree.depth, **scores, **text}

    settings = asdict(result.settings) | asdict(result.grown.growth)  # with the depth that an optimal tree had
    return settings | {"full": summary(result.full), "pruned": summary(result.pruned)}


def export(given: Namespace) -> int:
    from treeviz.export import format_of, picture_options, write_whole  # `run` should not wait for the exporters

    file_format = format_of(given.output, given.report, given.worksheet, given.solution)
    options = picture_options(file_format, given.show_cut)
    settings, *others = settings_of(given)
    if others:
        raise TreevizError("A file holds one tree, so give --heuristic only once.")
    result = result_of(dataset_of(given, settings), settings)
    is_sheet = given.worksheet or given.solution  # it has its own tree, and says what it does
    for note in [] if is_sheet else _notes([result]):
        warn(f"Note: {note}")
    tree = result.full if given.full else result.pruned
    inputs = filter(None, (given.train, given.validation, given.test))
    with showing_progress(f"Writing {given.output.name}"):
        write_whole(given.output, file_format.export(result, tree, **options), inputs)
    is_document = is_sheet or given.report
    saved = (
        f"the {file_format.file_name.removesuffix('.html')}" if is_document else f"a tree with {leaves(tree.leaves)}"
    )
    warn(f"Saved {saved} as {given.output}.")
    return 0


def exercise(given: Namespace) -> int:
    say_csv(Exercise.of(Settings(seed=given.seed).seed).csv())
    return 0


def predict(given: Namespace) -> int:
    from treeviz.export import write_whole
    from treeviz.export.saved import from_json

    with showing_progress(f"Reading {given.rows.name}"):
        tree = from_json(Source.open(given.tree)).tree
        with offering(vars(given)):  # a saved tree's columns cannot be chosen again
            table, rows, notices = load_rows(tree.schema, Source.open(given.rows), form_of(given))
    for notice in notices:
        warn(f"Note: {notice.worded(with_flag)}")
    if given.output:
        extension, _ = file_type(table)
        suffix, own = given.output.suffix.lower(), {".xlsx", ".arff"}
        if suffix != extension and own & {suffix, extension}:
            cure = Cure(f"name the file {given.output.stem}{extension}")
            raise TreevizError(f"The rows are saved in the form that they came in, which is {extension}.", cure)
        with showing_progress(f"Writing {given.output.name}"):
            write_whole(given.output, predictions_file(tree, table, rows, given.rules), (given.tree, given.rows))
        warn(f"Saved {counted(len(rows), 'prediction')} as {given.output}.")
        return 0
    # On a terminal the rows themselves show how far it is.
    with nullcontext() if sys.stdout.isatty() else showing_progress("Predicting"):
        for piece in predictions_csv(tree, table, rows, given.rules):
            say_csv(piece)
    return 0


def settings_of(given: Namespace, heuristics: Iterable[str] = (Settings().heuristic,)) -> list[Settings]:
    """One Settings for each heuristic named, or else for each of `heuristics`."""
    values = {name: getattr(given, name, None) for name in OPTIONS if name != "heuristic"}
    shared = {name: value for name, value in values.items() if value is not None}
    return [Settings(heuristic=name, **shared) for name in dict.fromkeys(given.heuristic or heuristics)]


def form_of(given: Namespace) -> Form:
    form = Form(**{each.name: getattr(given, each.name) for each in fields(Form)})
    return replace(form, missing=given.missing and tuple(given.missing))


def dataset_of(given: Namespace, settings: Settings) -> Dataset:
    """Read the files, and print their notices."""
    form = form_of(given)
    columns = {name: tuple(getattr(given, name)) for name in COLUMN_CHOICES}
    with showing_progress(f"Reading {given.train.name}"):
        train, validation, test = (getattr(given, name) and Source.open(getattr(given, name)) for name in SETS)
        dataset = load(train, validation, test, ReadOptions(given.target, forms=(form, form, form), **columns))
    with showing_progress("Holding rows out"):
        dataset = with_hold_out(dataset, settings.hold_out, settings.seed)
    notices_are_in_json = given.command == "run" and given.json
    if not notices_are_in_json:
        for notice in dataset.notices:
            warn(f"Note: {notice.worded(with_flag)}")
    return dataset


def grown_on(dataset: Dataset, settings: Settings) -> Grown:
    with showing_progress(f"Growing with {settings.heuristic}"):
        return grow_on(dataset, settings.growth)


def result_of(dataset: Dataset, settings: Settings) -> Result:
    grown = grown_on(dataset, settings)
    with showing_progress("Pruning"):
        return prune(grown, settings)
