"""Check homework: is this printed tree right, and if not, where does it first go wrong?"""

import streamlit as st

from treeviz.homework.check import ONLY_GREEDY
from treeviz.homework.report import homework_outcome
from treeviz.ui import text
from treeviz.ui.homework.inputs import paste_example, take_submissions, tell_of_upload
from treeviz.ui.homework.marking import PASTED_NAMES, Marking
from treeviz.ui.homework.verdicts import OTHER_DATA, choose_verdict, show_verdict
from treeviz.ui.offers import is_greedy
from treeviz.ui.screen import Screen

FORMATS = (
    "It reads a branch a line, nested dicts and JSON, the output of Weka, scikit-learn and rpart, and treeviz's own "
    "exports, with other text around them."
)


def draw(screen: Screen) -> None:
    if not is_greedy(screen, ONLY_GREEDY):
        return
    marking = Marking.of(screen)
    # While the pasted text differs from what was checked, style.css hides the containers whose keys start "checked".
    top = st.container(key="uploaded-class" if screen.state.files("submissions") else "checked-class")
    left, right = st.columns([3.7, 6.3], gap="medium")
    with left:
        take_submissions(marking)

    if not marking.sources:
        with top:
            text.headline("Paste or upload a printed tree to see whether it is right, and where it first goes wrong.")
            tell_of_upload(screen.state)
        with right:
            text.say(f"{FORMATS} {OTHER_DATA}")
            if screen.grown().tree.size > 1:
                st.button("Try one with a mistake in it", type="primary", on_click=paste_example, args=(marking,))
        return

    verdicts = marking.verdicts
    with top:
        text.headline(homework_outcome(verdicts))
        tell_of_upload(screen.state)
        shown = choose_verdict(marking) if len(verdicts) > 1 else verdicts[0]
    with right, st.container(key="checked-tree" if shown.file in PASTED_NAMES else "uploaded-tree"):
        show_verdict(marking, shown)
