"""Handing in: the box for pasted text, the uploader, the example, and the boxes that say how to judge."""

from functools import partial

import streamlit as st

from treeviz.analysis.growth import Ranking
from treeviz.data.dataset import Dataset
from treeviz.data.source import Source
from treeviz.errors import TreevizError
from treeviz.experiment import grow_on
from treeviz.homework.report import short_names
from treeviz.homework.submissions import (
    MOST_ARCHIVE_MEGABYTES,
    MOST_MEGABYTES,
    gathered,
    with_corrections,
    with_replacement,
)
from treeviz.learn.id3 import Growth
from treeviz.render.graph.network import asset
from treeviz.settings import spelling
from treeviz.ui import text
from treeviz.ui.files import WHY_GONE, list_in_use, uploader
from treeviz.ui.homework.marking import EXAMPLE, PASTED, TICKS, Marking
from treeviz.ui.screen import source_key
from treeviz.ui.state import Field, State
from treeviz.ui.widgets import entry
from treeviz.words import counted, quoted_list

PLACEHOLDER = "rain = 0 :\n| wind = 0 : 1\n| wind = 1 : 0\nrain = 1 : 0"
MOST_LINES = 600


def take_submissions(marking: Marking) -> None:
    state = marking.screen.state
    _take_text(state)
    _take_files(state)
    for name in marking.offered_ticks:
        entry(st.checkbox, TICKS[name][0], state.flag(spelling(name)), help=TICKS[name][1], wrap=True)
    by = "the sidebar's heuristic" + ("" if marking.fixes_heuristic else " unless a heading names another")
    text.aside(f"Trees are judged on {len(marking.dataset.train):,} training rows, by {by}. Ties may fall any way.")


def _take_text(state: State) -> None:
    def store(typed: str) -> None:
        state.set_files("pasted", [Source(PASTED, typed.encode(errors="replace"))] if typed.strip() else [])

    # Pasted text is kept as a file is.
    pasted = Field("pasted", lambda: "".join(file.content.decode() for file in state.files("pasted") or ()), store)
    with st.container(key="editor", gap="xsmall"):
        checked = entry(st.text_area, "Paste a printed tree", pasted, height=220, placeholder=PLACEHOLDER)
        st.button("Check", key="check", width="stretch")  # leaving the box is what sends its text
    st.components.v2.component("editor", js=asset("editor.js", "ui"))(key="editor-script", data={"checked": checked})
    if state.files("pasted") is None:
        text.notice(f"The pasted tree is not here. {WHY_GONE}")


def _take_files(state: State) -> None:
    with st.container(key="upload.submissions", gap="xxsmall"):
        limits = f"Up to {MOST_MEGABYTES} MB a file, or {MOST_ARCHIVE_MEGABYTES} MB a ZIP."
        options = {"accept_multiple_files": True, "max_upload_size": MOST_ARCHIVE_MEGABYTES}
        uploader(state, "submissions", "Or upload files, or a class's ZIP", partial(_add, state), **options)
        text.aside(limits)
        files = state.files("submissions")
        if files:
            list_in_use(
                state, "submissions", files[0].name if len(files) == 1 else f"All {counted(len(files), 'file')}"
            )
    if files is None:
        text.notice(f"The uploaded trees are not here. {WHY_GONE}")


def tell_of_upload(state: State) -> None:
    """What the last upload did, for as long as its result stands."""
    result, refusals, replaced = state.passing.get("last upload", (None, [], []))
    if result == _names(state):
        for refusal in refusals:
            text.problem(refusal)
        if replaced:
            text.notice(f"The new upload replaced {quoted_list(list(short_names(replaced).values()), most=4)}.")


def _add(state: State, uploads: list[Source]) -> None:
    earlier = state.files("submissions") or ()
    files, errors = gathered(uploads)
    try:
        state.set_files("submissions", with_corrections(earlier, files))
    except TreevizError as error:
        files, errors = [], [*errors, error]
    if files and [file.name for file in state.files("pasted") or ()] == [EXAMPLE]:
        state.set_files("pasted", ())  # it is no student's
    replaced = sorted({file.name for file in earlier} & {file.name for file in files})
    refusals = [error.message.worded(text.with_no_control) for error in errors]
    state.passing["last upload"] = _names(state), refusals, replaced


def offer_replacement(state: State, name: str) -> None:
    def take(uploads: list[Source]) -> None:
        refusals, replaced = [], [name]
        try:
            state.set_files("submissions", with_replacement(state.files("submissions") or (), name, uploads[0]))
        except TreevizError as error:
            refusals, replaced = [error.message.worded(text.with_no_control)], []
        state.passing["last upload"] = _names(state), refusals, replaced

    # Under a new key it is closed, as it should be once the files have changed.
    key = f"replace.{hash(tuple(map(source_key, state.files('submissions') or ())))}"
    with st.popover("Replace", icon=":material/upload:", key=key), st.container(key="upload.correction"):
        uploader(state, "correction", "A corrected file, in place of this one", take, max_upload_size=MOST_MEGABYTES)


def _names(state: State) -> list[str]:
    return [file.name for file in state.files("submissions") or ()]


def paste_example(marking: Marking) -> None:
    example = faulty_example(marking.dataset, marking.screen.settings.growth)
    marking.screen.state.set_files("pasted", [Source(EXAMPLE, example.encode())])


def faulty_example(dataset: Dataset, growth: Growth) -> str:
    """The right tree, but for one fork near the top that takes a worse attribute, or else stops early."""
    grown = grow_on(dataset, growth)
    tree = grown.tree
    for fork in [*tree.forks[1:4].tolist(), *tree.forks[:1].tolist()]:
        if worse := [each for each in Ranking.at(grown, fork).candidates if not each.best]:
            tree = grow_on(dataset, growth, {fork: worse[0].split}).tree
            break
    else:
        return str(tree.with_cuts([*tree.forks[-1:], *tree.order[MOST_LINES:]]))
    # A large tree is cut short to fit the box. That is not the mistake, so its heading owns up to it.
    short = tree.with_cuts([*tree.cuts, *tree.full.order[MOST_LINES:]])
    return f"Pruned tree\n{short}" if short.size < tree.size else str(tree)
