"""What can be printed for a class."""

import secrets

import streamlit as st

from treeviz.export import FORMATS
from treeviz.settings import Settings
from treeviz.ui import text
from treeviz.ui.data.editor import as_download
from treeviz.ui.files import csv_download, offer_file
from treeviz.ui.samples import EXERCISE
from treeviz.ui.screen import Screen
from treeviz.ui.widgets import lazy_menu

FRESH_NUMBERS = 100_000


def offer_handouts(screen: Screen) -> None:
    menu = lazy_menu("Handouts", "handouts", 170, icon=":material/print:")
    if menu is None:
        return
    state, result = screen.state, screen.result()
    with menu, st.container(gap="xxsmall", width=270):
        for name in ("worksheet", "solution"):
            offer_file(screen, FORMATS[name], result, result.full)
        text.aside("Both follow the greedy tree, and print on A4 or Letter.")
        if state.sample == EXERCISE and not state.uses_uploads:
            assert screen.whole.decisions
            table = screen.whole.decisions.files[0].table
            csv_download(screen, "The table (CSV)", table.name, lambda: as_download(table), type="tertiary")
        elif st.button("Make a fresh exercise", icon=":material/casino:", type="tertiary"):
            state.show_sample(EXERCISE)
            state.exercise.set(secrets.randbelow(FRESH_NUMBERS))
            state.change(branching=Settings().branching)
            st.rerun()
