"""Every heuristic's accuracy and size, before and after pruning."""

from dataclasses import replace

import streamlit as st

from treeviz.learn.heuristics import HEURISTICS
from treeviz.render.charts.accuracy import accuracy_by_heuristic, size_by_heuristic
from treeviz.render.sentences import heuristics_outcome
from treeviz.ui import text
from treeviz.ui.figures import chart
from treeviz.ui.lab import Lab

HEIGHT = 295


def show(lab: Lab) -> None:
    results = [lab.result(replace(lab.settings, heuristic=name)) for name in HEURISTICS]
    text.headline(heuristics_outcome(results))
    if results[0].note:
        text.aside(results[0].note)
    sets = [name for name in ("validation", "test", "train") if lab.dataset.sets[name].labelled]
    figures = {name: accuracy_by_heuristic(results, name, HEIGHT) for name in sets} | {
        "size": size_by_heuristic(results, HEIGHT)
    }
    columns = st.columns(2, gap="medium")
    for place, (name, figure) in enumerate(figures.items()):
        with columns[place % 2]:
            chart(figure, f"heuristics.{name}")
