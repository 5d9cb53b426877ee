"""Check homework: is this printed tree right, and if not, where does it first go wrong?"""

import streamlit as st

from treeviz.analysis.homework.check import Checker
from treeviz.analysis.homework.example import faulty_example
from treeviz.data.source import Source
from treeviz.render.graph.shapes import Marks
from treeviz.render.spreadsheet import records_csv
from treeviz.render.text import printed_tree
from treeviz.render.verdicts import homework_outcome, node_html, own_accuracy, verdict_records
from treeviz.ui import shell, text
from treeviz.ui.graph import Graph
from treeviz.ui.lab import source_key
from treeviz.ui.widgets import csv_download, kept_files, remember

lab = shell.enter()
top = st.container()
left, right = st.columns([3.2, 6.8], gap="medium")

with left:
    pasted = st.text_area(
        "Paste a printed tree",
        key="pasted",
        height=230,
        placeholder="rain = 0 :\n| wind = 0 : 1\n| wind = 1 : 0\nrain = 1 : 0",
        persist_state="session",
    )
    sources = [*kept_files("Or upload any number of them", "submissions", several=True)]
    sources += [Source("Pasted text", pasted.encode(errors="replace"))] if pasted.strip() else []
    pruned = st.checkbox(
        "The trees are pruned",
        key="pruned",
        persist_state="session",
        help="Accept early leaves that have the majority class.",
    )
    held_out = len(lab.dataset.train) < len(lab.whole.train)
    dataset = (
        lab.dataset
        if held_out
        and st.checkbox(
            "Grown without the held-out rows",
            key="held-out",
            persist_state="session",
            help="As treeviz's own trees are. Otherwise the whole training file counts.",
        )
        else lab.whole
    )
    text.aside(
        f"Trees are judged on {len(dataset.train):,} training rows, by the sidebar's heuristic. "
        "Any tie may be broken any way."
    )

if not sources:
    with top:
        text.headline("Paste or upload a printed tree to see whether it is right, and where it first goes wrong.")
    with right:
        text.say(
            "The course's format and Weka's Id3 output both work, with other text around them. "
            "First choose the training data and the heuristic in the sidebar."
        )
        st.button(
            "Try one with a mistake in it",
            type="primary",
            on_click=lambda: remember("pasted")(printed_tree(faulty_example(dataset, lab.settings.growth))),
        )
    st.stop()

growth = lab.settings.growth
key = "homework", dataset.key, growth, pruned, tuple(map(source_key, sources))
verdicts = lab.cached(key, lambda: Checker(dataset, [growth], pruned).check_all(sources), "Checking…")
with top:
    text.headline(homework_outcome(verdicts))

with right:
    shown = 0
    if len(verdicts) > 1:
        records = verdict_records(verdicts)
        st.dataframe(records, hide_index=True, row_height=28, height=min(150, 38 + 28 * len(records)), placeholder="–")
        with st.container(horizontal=True):
            names = [f"{verdict.file}, tree {verdict.number}: {verdict.outcome}" for verdict in verdicts]
            first_wrong = next((place for place, verdict in enumerate(verdicts) if verdict.outcome != "right"), 0)
            shown = st.selectbox(
                "Show", range(len(names)), first_wrong, names.__getitem__, label_visibility="collapsed"
            )
            csv_download("Download the table", "homework.csv", lambda: records_csv(records))

    verdict = verdicts[shown]
    (text.notice if verdict.outcome == "right" else text.problem)(verdict.finding)
    if verdict.judgement:
        text.say(
            f"{f'Likely cause: {text.without_flags(verdict.cause)}. ' if verdict.cause else ''}Its own accuracy: "
            f"{own_accuracy(verdict)}."
        )
        tree, faults = verdict.judgement.tree, verdict.faults
        target = faults[0].node if faults else None
        marks = Marks(
            frozenset(tree.path(target or 0)),
            target,
            verdict.lost,
            {fault.node: "✗" for fault in faults}.get,
            legend={"✗": "fault"} if faults else {},
        )
        height = 300 if len(verdicts) > 1 else 480
        Graph(
            "submitted",
            (key, shown),
            tree,
            (700, height),
            marks=marks,
            target=target,
            inspect=lambda node: node_html(verdict, node),
        ).show()
