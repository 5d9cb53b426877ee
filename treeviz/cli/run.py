"""`treeviz run`."""

import json
from argparse import Namespace
from dataclasses import asdict
from typing import Any

from treeviz.cli.inputs import dataset_of, result_of, settings_of
from treeviz.cli.terminal import say, say_all, say_table, warn, with_flag
from treeviz.data.dataset import Dataset
from treeviz.experiment import Result
from treeviz.learn.impurity import HEURISTICS
from treeviz.learn.tree import ROOT, Tree
from treeviz.words import counted, percent


def main(given: Namespace) -> int:
    all_settings = settings_of(given, HEURISTICS)
    dataset = dataset_of(given, all_settings[0])
    results = [result_of(dataset, settings) for settings in all_settings]
    if given.json:
        figures = {"data": _data(dataset, results[0].note), "results": [_result(each, given.print) for each in results]}
        print(json.dumps(figures, indent=2))
        return 0
    if results[0].note:
        warn(f"Note: {results[0].note}")
    _say_accuracy(dataset, results)
    for result in results if given.print else ():
        _say_trees(result)
    return 0


def _say_accuracy(dataset: Dataset, results: list[Result]) -> None:
    attributes = counted(len(dataset.schema.attributes), "attribute")
    sizes = ", ".join(f"{rows.labelled:,} {name}" for name, rows in dataset.sets.items() if rows.labelled)
    say(f"Accuracy in predicting {dataset.schema.target} from {attributes}. Rows: {sizes}.", "")
    say_table(
        [
            {"heuristic": result.settings.heuristic, "pruning": pruning, "leaves": tree.leaves, "depth": tree.depth}
            | {name: percent(accuracy) for name, accuracy in result.grown.accuracy(tree).items()}
            for result in results
            for pruning, tree in _stages(result).items()
        ]
    )


def _say_trees(result: Result) -> None:
    for pruning, tree in _stages(result).items():
        stage = "before" if pruning == "none" else f"after {pruning}"
        say("", f"{HEURISTICS[result.settings.heuristic].label}, {stage} pruning")
        say_all(tree.lines())


def _stages(result: Result) -> dict[str, Tree]:
    return {"none": result.full} | ({} if result.note else {result.settings.pruning: result.pruned})


def _data(dataset: Dataset, note: str) -> dict[str, Any]:
    return {
        "target": dataset.schema.target,
        "classes": dataset.schema.classes,
        "attributes": {attribute.name: attribute.kind for attribute in dataset.schema.attributes},
        "left_out": dataset.left_out,
        "rows": {name: rows.labelled for name, rows in dataset.sets.items()},
        "notices": [*(notice.worded(with_flag) for notice in dataset.notices), *filter(None, [note])],
    }


def _result(result: Result, with_text: bool) -> dict[str, Any]:
    def summary(tree: Tree) -> dict[str, Any]:
        root = tree.attribute_name(ROOT) if tree.is_fork[ROOT] else None
        text = {"printed": str(tree)} if with_text else {}
        return {"root": root, "leaves": tree.leaves, "depth": tree.depth, "correct": result.grown.correct(tree), **text}

    return asdict(result.settings) | {"full": summary(result.full), "pruned": summary(result.pruned)}
