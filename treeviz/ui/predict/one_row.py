"""One row's way down the tree."""

from functools import partial

import streamlit as st
from markupsafe import Markup

from treeviz.analysis.predictions import FILTERS, Explanation, filtered_rows
from treeviz.data.dataset import MISSING, Rows
from treeviz.learn.split import merged
from treeviz.learn.tree import Tree, class_text
from treeviz.render.graph.shapes import Marks
from treeviz.render.inspector import condition_html
from treeviz.render.markup import macros
from treeviz.ui import text
from treeviz.ui.graph import Graph, for_reading, inspecting
from treeviz.ui.predict.typed_row import MOST_FIELDS, TypedRow, cell_text, type_row, values_of
from treeviz.ui.screen import Screen
from treeviz.ui.state import About
from treeviz.ui.widgets import choose_set, entry, menu, switch
from treeviz.words import SET_NAMES, listed

STAGES = {"after": "After pruning", "before": "Before pruning"}
MODES = {"picked": "Pick a row", "typed": "Type a row"}


def show(screen: Screen, saved: Tree | None) -> None:
    with for_reading(screen.state).in_use():
        _show_row(screen, saved)


def _show_row(screen: Screen, saved: Tree | None) -> None:
    pruned = saved or screen.result().pruned
    top = st.container()
    left, right = st.columns([3.5, 6.5], gap="medium")
    with right:
        stage = switch(screen, "Path", "row-path", STAGES)
    with left:
        picking = not saved and switch(screen, "Row", "row-mode", MODES, width="stretch") == "picked"
        chosen = pick_from_set(screen) if picking else None
        answers = st.container()
        chosen = chosen if picking else type_row(pruned, TypedRow.of(screen, "typed", saved))
    if chosen is None:
        with top:
            text.headline("No row of this set passes that filter." if picking else "Correct the row to see its class.")
        return

    name, row = chosen
    ways = {"after": Explanation.of(pruned, row), "before": Explanation.of(pruned.full, row)}
    truth = None if row.labels[0] == MISSING else screen.dataset.classes[row.labels[0]]
    with top:
        text.headline(prediction_outcome(name, truth, ways["before"], ways["after"]))
    with answers:
        _explain(ways, with_cells=picking)
    with right:
        way = ways[stage]
        marks = Marks(frozenset(way.tree.path(way.node)), way.node)
        panel = None if saved else inspecting(screen.grown(), way.tree)
        Graph(screen.state, "path", way.tree, (660, 556), marks, ghosts=False, inspect=panel).show()


def _explain(ways: dict[str, Explanation], with_cells: bool) -> None:
    after = ways["after"]
    if after.node == ways["before"].node:
        text.block("answer", explanation_html("Before and after pruning", after))
    else:
        for stage, way in ways.items():
            text.block("answer", explanation_html(STAGES[stage], way))
    if with_cells:
        schema = after.tree.schema
        values = values_of(schema, after.row)
        text.aside(", ".join(cell_text(schema, index, values) for index in range(len(values))[:MOST_FIELDS]))


def pick_from_set(screen: Screen) -> tuple[str, Rows] | None:
    """What to call a row, and the row. None if the filter leaves none."""
    name = choose_set(screen, "row-set", labelled=False)
    left, right = st.columns([5, 4])
    with left:
        wanted = menu("Show", screen.state.choice("row-filter", FILTERS, FILTERS[0]), {each: each for each in FILTERS})
    indices = filtered_rows(screen.result(), name, wanted)
    if not len(indices):
        return None
    with right:
        field = screen.state.number("row", range(1, len(indices) + 1), 1, About((screen.table, name, wanted)))
        number = entry(st.number_input, f"Which, of {len(indices):,}", field, min_value=1, max_value=len(indices))

    row = screen.dataset.sets[name].take(indices[number - 1 : number])
    assert row.positions is not None
    place = int(indices[number - 1]) + 1
    in_file = int(row.positions[0]) + 1
    return f"{SET_NAMES[name]} row {place:,}" + ("" if place == in_file else f" (row {in_file:,} of its file)"), row


def prediction_outcome(row: str, truth: str | None, before: Explanation, after: Explanation) -> str:
    short = partial(class_text, after.tree.schema)
    answer = f"{row} is predicted as {short(after.prediction)}"
    if truth is not None:
        answer += ", which is right" if truth == after.prediction else f", but its class is {short(truth)}"
    if before.prediction == after.prediction:
        return f"{answer}."
    return f"{answer}. Before pruning it was {short(before.prediction)}."


def explanation_html(title: str, explanation: Explanation) -> str:
    """A row's path as a sentence, with the class shares where it ends."""
    tree, shares = explanation.tree, explanation.shares
    classes = tree.schema.classes
    template = macros("dashboard.html")
    because = listed(map(condition_html, merged(tree.conditions(explanation.node))), most=30)
    largest_first = sorted(shares.nonzero()[0].tolist(), key=lambda label: -shares[label])
    mix = listed(str(template.share(shares[label], classes[label], classes)) for label in largest_first)
    rows = tree.sizes[explanation.node] or tree.sizes[tree.parent(explanation.node)]
    return str(template.answer(title, explanation, Markup(because), rows, Markup(mix)))
