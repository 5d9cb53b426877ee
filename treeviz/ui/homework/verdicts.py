"""The table of a class's verdicts, and one verdict in full."""

from collections import Counter
from functools import partial
from typing import Any

import streamlit as st

from treeviz.homework.check import Verdict
from treeviz.homework.report import (
    fault_html,
    fault_marks,
    how_judged,
    node_html,
    own_accuracy,
    short_names,
    verdict_records,
)
from treeviz.render.spreadsheet import records_csv
from treeviz.ui import text
from treeviz.ui.files import csv_download
from treeviz.ui.graph import Graph
from treeviz.ui.homework.inputs import offer_replacement
from treeviz.ui.homework.marking import PASTED, PASTED_NAMES, Marking
from treeviz.ui.state import About, State
from treeviz.ui.widgets import HEADER_HEIGHT, ROW_HEIGHT, menu, percentage
from treeviz.words import one_line

OTHER_DATA = "Trees are judged by the data in the sidebar. For one grown on other data, upload that under My files."
MOST_ROWS = 17
LONGEST_NAME = 32
WIDTHS = {"Verdict": 100, "Judged by": 185, "Heading": 170, "Likely cause": 300, "Finding": 480, "Remarks": 400}
MARKS = {"right": "✓", "wrong": "✗", "unreadable": "?"}
FIRST_COLUMNS = ("Verdict", "File", "Judged by", "Finding", "Likely cause", "Heading", "Remarks")


def choose_verdict(marking: Marking) -> Verdict:
    """One table for all the trees, and a way to look at any of them."""
    screen, verdicts = marking.screen, marking.verdicts
    records = verdict_records(verdicts)
    titles = dict(enumerate(_titles(verdicts), 1))
    # The verdict stands beside the box for text, so pasted trees come first, and then those that need a look.
    first = min(
        verdicts, key=lambda each: (each.file != PASTED, not each.faults, not each.is_tree, each.outcome == "right")
    )
    about = About(marking.key)
    field = screen.state.choice("verdict", titles, verdicts.index(first) + 1, about)

    def pick() -> None:
        for row, _ in st.session_state[f"class.{about.tag}"].selection.cells:
            field.set(row + 1)

    _table(records, _names(verdicts), key=f"class.{about.tag}", on_select=pick, selection_mode="single-cell")
    with st.container(horizontal=True):
        shown = verdicts[menu("Show", field, titles, label_visibility="collapsed") - 1]
        if shown.file not in PASTED_NAMES:
            offer_replacement(screen.state, shown.file)
        st.button("Remove this file", icon=":material/close:", on_click=_remove, args=(screen.state, shown.file))
        csv_download(screen, "Download the table", "homework.csv", lambda: records_csv(records))
    return shown


def _names(verdicts: list[Verdict]) -> list[str]:
    trees_in = Counter(verdict.file for verdict in verdicts)
    files = short_names(trees_in)
    return [
        one_line(files[each.file]) + (f", tree {each.number}" if trees_in[each.file] > 1 else "") for each in verdicts
    ]


def _titles(verdicts: list[Verdict]) -> list[str]:
    return [f"{name}: {each.outcome}" for name, each in zip(_names(verdicts), verdicts, strict=True)]


def _fitted(name: str) -> str:
    """A path starts with the student and ends with the file, so it gives up its middle."""
    half = LONGEST_NAME // 2
    return name if len(name) <= LONGEST_NAME else f"{name[: half - 1]}…{name[-half:]}"


def _table(records: list[dict[str, object]], names: list[str], **picking: Any) -> None:
    """What a marker needs comes first, and a column that says nothing is left out."""
    rows = [
        record | {"File": _fitted(name), "Verdict": f"{MARKS[str(record['Verdict'])]} {record['Verdict']}"}
        for record, name in zip(records, names, strict=True)
    ]
    order = [name for name in dict.fromkeys([*FIRST_COLUMNS, *records[0]]) if any(row[name] for row in rows)]
    order.remove("Tree")
    columns = {name: percentage(name.removesuffix(" %")) for name in order if name.endswith("%")}
    columns["File"] = st.column_config.Column(width=20 + int(6.5 * max(len(str(row["File"])) for row in rows)))
    columns |= {name: st.column_config.Column(width=width) for name, width in WIDTHS.items()}
    height = HEADER_HEIGHT + int(ROW_HEIGHT * min(len(rows), MOST_ROWS + 0.5))
    look: dict[str, Any] = {"height": height, "row_height": ROW_HEIGHT, "hide_index": True, "placeholder": ""}
    st.dataframe(rows, column_order=order, column_config=columns, **look, **picking)


def _remove(state: State, file_name: str) -> None:
    for name in ("submissions", "pasted"):
        files = state.files(name) or ()
        if len(kept := [file for file in files if file.name != file_name]) < len(files):
            state.set_files(name, kept)


def show_verdict(marking: Marking, verdict: Verdict) -> None:
    if len(verdicts := marking.verdicts) > 1:
        text.heading(_titles(verdicts)[verdicts.index(verdict)])
    (text.notice if verdict.outcome == "right" else text.problem)(verdict.finding(text.with_control))
    if verdict.judgement is None:
        text.say(OTHER_DATA)
        return
    if verdict.faults and (ticks := marking.missed_ticks(verdict)):
        text.say(f"It is right if you tick {ticks}.")
    elif verdict.diagnosis:
        text.say(f"Likely cause: {verdict.diagnosis.worded(text.with_control)}")
    if verdict.remarks:
        text.notice(*verdict.remarks)
    text.aside(f"{how_judged(verdict)} Its own accuracy: {own_accuracy(verdict)}.")
    if verdict.faults:
        text.block("fault", fault_html(verdict))
    size = (660, 360 if verdict.faults else 560)
    panel = partial(node_html, verdict)
    Graph(marking.screen.state, "submitted", verdict.judgement.tree, size, fault_marks(verdict), inspect=panel).show()
