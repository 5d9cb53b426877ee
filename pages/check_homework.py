"""Check homework: is this printed tree right, and if not, where does it first go wrong?"""

from functools import partial

import streamlit as st

from treeviz.render.spreadsheet import records_csv
from treeviz.render.verdicts import fault_marks, homework_outcome, node_html, own_accuracy, verdict_records
from treeviz.ui import shell, text
from treeviz.ui.controls import menu
from treeviz.ui.figures import percentage, table
from treeviz.ui.files import csv_download
from treeviz.ui.graph import Graph
from treeviz.ui.lab import Lab
from treeviz.ui.state import About
from treeviz.ui.views.submissions import Submissions, take_submissions

OTHER_DATA = "Trees are judged by the data in the sidebar. For one grown on other data, upload that under My files."


def choose_verdict(submissions: Submissions) -> int:
    """One table for all the trees, and a way to look at any of them."""
    lab, verdicts = submissions.lab, submissions.verdicts
    records = verdict_records(verdicts)
    columns = {name: percentage(name.removesuffix(" %")) for name in records[0] if name.endswith("%")}
    table(records, 4, columns | {"Finding": None, "Likely cause": None})
    # Numbered, since two students' files can have one name.
    names = {n: f"{n}. {each.file}, tree {each.number}: {each.outcome}" for n, each in enumerate(verdicts, 1)}
    first_wrong = next((n for n, each in enumerate(verdicts, 1) if each.outcome != "right"), 1)
    field = lab.state.choice("verdict", names, first_wrong, About(submissions.key))
    with st.container(horizontal=True):
        shown = menu("Show", field, names, label_visibility="collapsed")
        csv_download(lab, "Download the table", "homework.csv", lambda: records_csv(records))
    return shown - 1


def show_verdict(submissions: Submissions, place: int) -> None:
    verdicts = submissions.verdicts
    verdict = verdicts[place]
    (text.notice if verdict.outcome == "right" else text.problem)(verdict.finding)
    if verdict.judgement is None:
        text.say(OTHER_DATA)
        return
    cause = verdict.cause and f"Likely cause: {text.without_flags(verdict.cause)}."
    if verdict.faults and (ticks := submissions.missed_ticks(verdict)):
        cause = f"It is right if you tick {ticks}."
    text.say(f"{cause} Its own accuracy: {own_accuracy(verdict)}.")
    size, panel = (700, 350 if len(verdicts) > 1 else 540), partial(node_html, verdict)
    Graph(submissions.lab.state, "submitted", verdict.judgement.tree, size, fault_marks(verdict), inspect=panel).show()


def draw(lab: Lab) -> None:
    top = st.container()
    left, right = st.columns([3.2, 6.8], gap="medium")
    with left:
        given = take_submissions(lab)

    if given.sources:
        with top:
            text.headline(homework_outcome(given.verdicts))
        with right:
            show_verdict(given, choose_verdict(given) if len(given.verdicts) > 1 else 0)
        return
    with top:
        text.headline("Paste or upload a printed tree to see whether it is right, and where it first goes wrong.")
    with right:
        text.say(f"The course's format and Weka's Id3 output both work, with other text around them. {OTHER_DATA}")
        if lab.grown().tree.size > 1 and st.button("Try one with a mistake in it", type="primary"):
            given.paste_example()
            st.rerun()


shell.show(draw)
