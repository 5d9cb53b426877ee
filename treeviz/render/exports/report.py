"""A one-file report of the experiment, for a student to hand in."""

import html
import shlex
from collections.abc import Iterable, Sequence
from dataclasses import asdict

import numpy as np

from treeviz.analysis.overfitting import GrowthCurve
from treeviz.data.dataset import Dataset
from treeviz.experiment import Result
from treeviz.learn.tree import Tree
from treeviz.render.charts.accuracy import before_and_after
from treeviz.render.charts.base import CONFIG
from treeviz.render.charts.pruning import overfitting
from treeviz.render.exports.document import document
from treeviz.render.exports.svg import check_drawable, picture
from treeviz.render.graph.arrange import View
from treeviz.render.graph.network import asset
from treeviz.render.markup import escaped
from treeviz.render.sentences import pruning_outcome
from treeviz.render.text import printed_tree
from treeviz.settings import OPTIONS, Settings, spelling
from treeviz.words import SET_NAMES, leaves, percent

ROOM = (860, 520)


def export(result: Result, tree: Tree) -> str:
    """The report shows both trees, whichever was asked for."""
    check_drawable(result.full)
    title = f"A decision tree for {result.dataset.schema.target}"
    settings = [
        (option.label, option.choices.get(value := getattr(result.settings, name), "none" if value is None else value))
        for name, option in OPTIONS.items()
    ]
    charts = [before_and_after(result), overfitting(GrowthCurve.of(result.grown), [result])]
    body = [
        f'<body><h1>{escaped(title)}</h1><p class="lead">{escaped(pruning_outcome(result))}</p>',
        f"<h2>Data</h2>{_data(result.dataset)}",
        f"<h2>Settings</h2>{_table(['Setting', 'Value'], settings)}",
        f"<h2>Accuracy</h2>{_accuracy(result)}",
        *(
            chart.update_layout(template="plotly_white").to_html(
                CONFIG, full_html=False, include_plotlyjs=not index, div_id=f"chart-{index}"
            )
            for index, chart in enumerate(charts)
        ),
        _drawing("Before pruning", result.full),
        _drawing("After pruning", result.pruned),
        f"<h2>To reproduce this</h2><pre>{escaped(command(result.dataset, result.settings))}</pre>",
    ]
    return document(title, asset("report.css"), "\n".join(body))


def command(dataset: Dataset, settings: Settings) -> str:
    """The command line that gives the same trees, run in the folder of the files."""
    assert dataset.decisions is not None
    train, *others = dataset.decisions.files
    reading = asdict(dataset.decisions.reading)
    options = [(file.set, file.name) for file in others]
    for name, value in (reading | reading.pop("forms")[0]).items():
        if name != "forms":
            options += [(name, each) for each in (value if isinstance(value, tuple) else [value]) if each is not None]
    options += ({"heuristic": settings.heuristic} | settings.changed).items()
    words = ["treeviz", "run", f"./{train.name}" if train.name.startswith("-") else train.name]
    for name, value in options:
        flag = f"{'-' if len(name) == 1 else '--'}{spelling(name)}"
        if isinstance(value, bool):
            words.append(flag if value else f"--no-{name}")
        else:
            words += [f"{flag}={value}"] if str(value).startswith("-") else [flag, str(value)]
    return shlex.join([*words, "--print"])


def _table(head: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    def line(tag: str, cells: Sequence[object]) -> str:
        return f"<tr>{''.join(f'<{tag}>{escaped(str(cell))}</{tag}>' for cell in cells)}</tr>"

    return f"<table>{line('th', head)}{''.join(line('td', row) for row in rows)}</table>"


def _data(dataset: Dataset) -> str:
    sets = {SET_NAMES[name]: rows.labels[rows.labels >= 0] for name, rows in dataset.sets.items() if rows.labelled}
    counts = np.column_stack([np.bincount(labels, minlength=len(dataset.classes)) for labels in sets.values()])
    rows = [
        [name, *(f"{n:,}" for n in line)]
        for name, line in zip([*dataset.classes, "All rows"], [*counts, counts.sum(axis=0)], strict=True)
    ]
    attributes = ", ".join(f"{attribute.name} ({attribute.kind})" for attribute in dataset.schema.attributes)
    notes = [f"Attributes: {attributes}.", *dataset.notices]
    return _table([dataset.schema.target, *sets], rows) + "".join(f"<p>{escaped(note)}</p>" for note in notes)


def _accuracy(result: Result) -> str:
    accuracy = result.grown.accuracy
    trees = {"Before pruning": result.full, "After pruning": result.pruned}
    rows = [
        [name, f"{tree.leaves:,}", tree.depth, *map(percent, accuracy(tree).values())] for name, tree in trees.items()
    ]
    return _table(["Tree", "Leaves", "Depth", *(SET_NAMES[name] for name in accuracy(result.full))], rows)


def _drawing(title: str, tree: Tree) -> str:
    printed = f"<pre>{html.escape(printed_tree(tree))}</pre>"
    return f"<h2>{title}: {leaves(tree.leaves)}</h2><figure>{picture(tree, View(ROOM))}</figure>{printed}"
