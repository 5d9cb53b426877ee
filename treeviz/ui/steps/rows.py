"""The table of a node's rows, and how each candidate would group them. `static/rows.js` draws it."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import streamlit as st

from treeviz.analysis.dots import even_sample
from treeviz.compiled import Array
from treeviz.data.dataset import Rows, Schema
from treeviz.learn.candidates import Candidate
from treeviz.learn.split import ThresholdSplit, notation
from treeviz.render.colours import class_colour
from treeviz.render.graph.labels import branch_text
from treeviz.ui import text
from treeviz.ui.scripts import script
from treeviz.ui.state import Field, State
from treeviz.ui.widgets import entry
from treeviz.words import counted, shortened

ROWS_IN_SIGHT = 14
SAMPLED_ROWS = 12
MOST_ROWS = 200
MOST_COLUMNS = 30
FEW_BRANCHES = 8
"""With no more than these, a branch is listed even if the sample has none of its rows."""
LONGEST_CELL = 40
Json = dict[str, Any]


@dataclass(frozen=True)
class GroupBy:
    """What the rows can be grouped by."""

    picked: Candidate
    """It groups them until the pointer is on another."""
    others: Sequence[Candidate]
    bars: Sequence[Candidate]
    """Those in the chart of scores, while that is shown."""
    pick: Field[int]
    """The attribute, which a click sets."""


def show_rows(state: State, schema: Schema, rows: Rows, group_by: GroupBy | None = None) -> None:
    """Of many rows it starts with a sample, so that every group is in sight."""
    wants_more = state.flag("more-rows")
    most = MOST_ROWS if wants_more.value or len(rows) <= ROWS_IN_SIGHT else SAMPLED_ROWS
    shown = rows.take(even_sample(rows.labels, np.arange(len(rows)), most))
    candidates = [group_by.picked, *group_by.others] if group_by else []
    attributes = _columns(schema, candidates)

    data = _table(schema, shown, attributes) | {
        "count": counted(len(rows), "row"),
        "plain": {"groups": [_one_group(rows, np.arange(len(shown)))]},
        "groupings": [
            _grouping(each, group_by, rows, shown) for each in candidates if group_by and each.attribute in attributes
        ],
    }

    pick = group_by.pick if group_by else None  # the callback outlives this run, and must not hold the rows

    def picked() -> None:
        if pick and (attribute := st.session_state["rows"].get("pick")) is not None:
            pick.set(attribute)

    script("Rows")(key="rows", data=json.dumps(data).encode(), on_pick_change=picked)
    if len(rows) > ROWS_IN_SIGHT:
        with st.container(horizontal=True, vertical_alignment="center", key="more-rows"):
            entry(st.toggle, "More rows", wants_more)
            if len(shown) < len(rows):
                text.aside(f"{len(shown)} of {len(rows):,} are listed, and all are counted.")
    if len(attributes) < len(schema.attributes):
        text.aside(f"The table has {len(attributes)} of the {len(schema.attributes):,} attributes.")


def _columns(schema: Schema, candidates: Sequence[Candidate]) -> list[int]:
    """In the file's order. Where there are too many, the first candidates have the room."""
    wanted = dict.fromkeys([*(each.attribute for each in candidates), *range(len(schema.attributes))])
    return sorted(list(wanted)[:MOST_COLUMNS])


def _table(schema: Schema, shown: Rows, attributes: list[int]) -> Json:
    names, classes = schema.names, schema.classes

    def cell(row: int, attribute: int) -> str:
        return shortened(notation().value(names[attribute], shown.cell(row, attribute) or ""), LONGEST_CELL)

    return {
        "target": shortened(schema.target, 24, names),
        "classes": [[shortened(name, 24, classes), class_colour(label)] for label, name in enumerate(classes)],
        "columns": [{"attribute": each, "name": shortened(names[each], 28, names)} for each in attributes],
        "labels": shown.labels.tolist(),
        "cells": [[cell(row, each) for each in attributes] for row in range(len(shown))],
    }


def _grouping(candidate: Candidate, group_by: GroupBy, rows: Rows, shown: Rows) -> Json:
    split = candidate.split
    values = shown.values(split.schema, split.attribute)
    order = np.argsort(values, kind="stable")
    # A best threshold is part of the answer, so it stays hidden for as long as the bars do.
    if isinstance(split, ThresholdSplit) and not group_by.bars and candidate is not group_by.picked:
        groups = [_one_group(rows, order)]
    else:
        counts = candidate.branch_counts(rows)
        taken = split.route(values[order])
        reached = np.flatnonzero(counts.any(axis=1))
        listed = reached if len(reached) <= FEW_BRANCHES else np.unique(taken)
        groups = [
            _group(branch_text(split.branch(each)), counts[each], order[taken == each]) for each in listed.tolist()
        ]
    bar = next((place for place, each in enumerate(group_by.bars) if each.split == split), None)
    return {"attribute": split.attribute, "bar": bar, "groups": groups}


def _one_group(rows: Rows, order: Array) -> Json:
    return _group("", np.bincount(rows.labels), order)


def _group(branch: str, counts: Array, order: Array) -> Json:
    present = [[label, count] for label, count in enumerate(counts.tolist()) if count]
    return {"branch": branch, "counts": present, "rows": order.tolist()}
