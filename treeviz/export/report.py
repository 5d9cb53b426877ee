"""A one-file report of the experiment, for a student to hand in."""

import html
from collections.abc import Iterable, Sequence
from itertools import islice

import numpy as np
import plotly.graph_objects as go
import plotly.io as pio

from treeviz.analysis.curves import GrowthCurve
from treeviz.data.dataset import Dataset
from treeviz.experiment import Result
from treeviz.export.command import command_for
from treeviz.export.document import document
from treeviz.export.svg import drawing
from treeviz.learn.tree import Tree
from treeviz.pruning import METHODS
from treeviz.render.charts import CONFIG
from treeviz.render.charts.accuracy import before_and_after, overfitting
from treeviz.render.graph.arrange import View, arrange
from treeviz.render.graph.network import asset
from treeviz.render.markup import escaped, name
from treeviz.render.sentences import pruning_outcome
from treeviz.settings import OPTIONS
from treeviz.words import SET_NAMES, leaves, percent

ROOM = (860, 520)
MOST_LINES = 50_000


def export(result: Result, tree: Tree) -> str:
    """The report shows both trees, whichever was asked for."""
    return report(result)


def report(result: Result, no_command: str = "") -> str:
    """`no_command` says why the command line cannot give these trees, if it cannot."""
    title = f"A decision tree for {result.dataset.schema.target}"
    was_pruned = result.settings.pruning != "none" and not result.note
    trees = {"Before pruning": result.full, "After pruning": result.pruned} if was_pruned else {"Unpruned": result.full}
    body = [
        f'<body><h1>{escaped(title)}</h1><p class="lead">{escaped(pruning_outcome(result))}</p>',
        f"<h2>Data</h2>{_data(result.dataset)}",
        f"<h2>Settings</h2>{_settings(result)}",
        f"<h2>Accuracy</h2>{_accuracy(result, trees)}",
        *_charts(result, was_pruned),
        *(_drawing(heading, tree) for heading, tree in trees.items()),
        f"<h2>To reproduce this</h2>{_paragraphs([no_command]) if no_command else _command(result)}",
    ]
    return document(title, asset("report.css"), "\n".join(body))


def _table(head: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    def line(tag: str, cells: Sequence[object]) -> str:
        return f"<tr>{''.join(f'<{tag}>{escaped(str(cell))}</{tag}>' for cell in cells)}</tr>"

    return f"<table>{line('th', head)}{''.join(line('td', row) for row in rows)}</table>"


def _paragraphs(texts: Iterable[str]) -> str:
    return "".join(f"<p>{escaped(text)}</p>" for text in texts)


def _data(dataset: Dataset) -> str:
    sets = {SET_NAMES[each]: rows.labels[rows.labels >= 0] for each, rows in dataset.sets.items() if rows.labelled}
    counts = np.column_stack([np.bincount(labels, minlength=len(dataset.classes)) for labels in sets.values()])
    rows = [
        [label, *(f"{n:,}" for n in line)]
        for label, line in zip([*dataset.classes, "All rows"], [*counts, counts.sum(axis=0)], strict=True)
    ]
    kinds: dict[str, list[str]] = {}
    for attribute in dataset.schema.attributes:
        kinds.setdefault(attribute.kind, []).append(name(attribute.name, among=dataset.schema.names))
    attributes = "".join(f"<p><b>{kind.title()} attributes:</b> {', '.join(each)}.</p>" for kind, each in kinds.items())
    return (
        _table([dataset.schema.target, *sets], rows)
        + attributes
        + _paragraphs(notice.cause for notice in dataset.notices)
    )


def _settings(result: Result) -> str:
    """Only the settings that had an effect."""
    dataset, settings = result.dataset, result.settings
    of_method = {} if result.note else settings.of_method
    has_hold_out = any(len(rows) for each, rows in dataset.sets.items() if each not in dataset.files)
    used = {name: name in of_method for method in METHODS.values() for name in method.options}
    used |= {"seed": "seed" in of_method or has_hold_out, "hold_out": has_hold_out}
    values = ((option, getattr(settings, each)) for each, option in OPTIONS.items() if used.get(each, True))
    rows = [
        (option.label, "No limit" if value is None else option.choices.get(value, value)) for option, value in values
    ]
    return _table(["Setting", "Value"], rows)


def _accuracy(result: Result, trees: dict[str, Tree]) -> str:
    accuracy = result.grown.accuracy
    rows = [
        [stage, f"{tree.leaves:,}", f"{tree.depth:,}", *map(percent, accuracy(tree).values())]
        for stage, tree in trees.items()
    ]
    return _table(["Tree", "Leaves", "Depth", *(SET_NAMES[each] for each in accuracy(result.full))], rows)


def _charts(result: Result, was_pruned: bool) -> list[str]:
    charts: dict[str, go.Figure] = {"Before and after pruning": before_and_after(result, 200)} if was_pruned else {}
    charts["As the tree grows"] = overfitting(GrowthCurve.of(result.grown), [result], 360)
    if not was_pruned:
        charts["As the tree grows"].update_traces(visible=False, selector={"legendgroup": "methods"})
    parts = []
    for index, (heading, chart) in enumerate(charts.items()):
        spec = chart.to_dict()
        spec["layout"]["template"] = pio.templates["plotly_white"].to_plotly_json()
        plot = pio.to_html(
            spec, dict(CONFIG), full_html=False, include_plotlyjs=not index, div_id=f"chart-{index}", validate=False
        )
        parts.append(f"<figure><h3>{heading}</h3>{plot}</figure>")
    return parts


def _drawing(heading: str, tree: Tree) -> str:
    places = arrange(tree, View(ROOM))
    folded = "A + counts the nodes that are folded away. " if any(place.folded for place in places) else ""
    caption = f"{folded}A leaf shows how many of its training rows have its class."
    figure = f"<figure>{drawing(tree, places)}<figcaption>{caption}</figcaption></figure>"
    return f"<h2>{heading}: {leaves(tree.leaves)}</h2>{figure}{_printed(tree)}"


def _printed(tree: Tree) -> str:
    text = html.escape("\n".join(islice(tree.lines(), MOST_LINES)))
    lines = tree.size - 1
    if lines <= MOST_LINES:
        heading = "<h3>Printed in full</h3>"
    else:
        heading = f"<h3>The first {MOST_LINES:,} of its {lines:,} printed lines</h3><p>A .txt export has them all.</p>"
    return f'{heading}<pre class="tree" tabindex="0">{text}</pre>'


def _command(result: Result) -> str:
    command = command_for(result)
    steps = _paragraphs([*command.first, "In the folder of the files, run:"])
    # A word to a span, so that no line breaks inside --pruning.
    words = " ".join(f"<span>{escaped(word)}</span>" for word in command.line.split(" "))
    return f'{steps}<pre class="command">{words}</pre>'
