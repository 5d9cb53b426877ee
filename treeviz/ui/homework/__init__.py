"""Check homework: is this printed tree right, and if not, where does it first go wrong?"""

import streamlit as st

from treeviz.homework.report import homework_outcome
from treeviz.ui import text
from treeviz.ui.homework.inputs import paste_example, take_submissions
from treeviz.ui.homework.marking import Marking
from treeviz.ui.homework.verdicts import OTHER_DATA, choose_verdict, show_verdict
from treeviz.ui.screen import Screen

FORMATS = (
    "It reads a branch a line, nested dicts and JSON, the output of Weka, scikit-learn and rpart, and treeviz's own "
    "exports, with other text around them."
)


def draw(screen: Screen) -> None:
    # While the pasted text differs from what was checked, style.css hides the containers whose keys start so.
    top = st.container(key="checked-class")
    left, right = st.columns([3.7, 6.3], gap="medium")
    marking = Marking.of(screen)
    with left:
        take_submissions(marking)

    if not marking.sources:
        with top:
            text.headline("Paste or upload a printed tree to see whether it is right, and where it first goes wrong.")
        with right:
            text.say(f"{FORMATS} {OTHER_DATA}")
            if screen.grown().tree.size > 1:
                st.button("Try one with a mistake in it", type="primary", on_click=paste_example, args=(marking,))
        return

    verdicts = marking.verdicts
    with top:
        text.headline(homework_outcome(verdicts))
        shown = choose_verdict(marking) if len(verdicts) > 1 else verdicts[0]
    with right, st.container(key="checked-tree"):
        show_verdict(marking, shown)
