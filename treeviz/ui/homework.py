"""Check homework: is this printed tree right, and if not, where does it first go wrong?"""

from dataclasses import dataclass, replace
from functools import partial

import streamlit as st

from treeviz.analysis.growth import Ranking
from treeviz.data.dataset import Dataset
from treeviz.data.source import Source
from treeviz.experiment import grow_on
from treeviz.homework.check import Checker, Verdict
from treeviz.homework.report import fault_marks, homework_outcome, node_html, own_accuracy, verdict_records
from treeviz.learn.id3 import Growth
from treeviz.learn.tree import Tree
from treeviz.render.spreadsheet import records_csv
from treeviz.settings import spelling
from treeviz.ui import text
from treeviz.ui.files import WHY_GONE, csv_download, file_picker
from treeviz.ui.graph import Graph
from treeviz.ui.screen import Screen, source_key
from treeviz.ui.state import About, Field, State
from treeviz.ui.widgets import entry, menu, percentage, table
from treeviz.words import listed

OTHER_DATA = "Trees are judged by the data in the sidebar. For one grown on other data, upload that under My files."

PLACEHOLDER = "rain = 0 :\n| wind = 0 : 1\n| wind = 1 : 0\nrain = 1 : 0"
TICKS = {
    "pruned": ("The trees are pruned", "Accept early leaves that have the majority class."),
    "held_out": ("Grown without the held-out rows", "As treeviz's own trees are. Otherwise the whole file counts."),
}

MOST_LINES = 600


@dataclass(frozen=True)
class Submissions:
    screen: Screen
    sources: tuple[Source, ...]
    pruned: bool = False
    held_out: bool = False

    @property
    def _checker(self) -> Checker:
        return Checker(
            self.screen.dataset if self.held_out else self.screen.whole, [self.screen.settings.growth], self.pruned
        )

    @property
    def key(self) -> tuple[object, ...]:
        checker = self._checker
        return "homework", checker.dataset.key, *checker.growths, self.pruned, *map(source_key, self.sources)

    @property
    def verdicts(self) -> list[Verdict]:
        checker = self._checker
        return self.screen.cached(self.key, lambda: checker.check_all(self.sources), "Checking…")

    def missed_ticks(self, verdict: Verdict) -> str:
        """The boxes that would make a wrong tree right, as they do treeviz's own."""
        alone = replace(self, sources=tuple(source for source in self.sources if source.name == verdict.file))
        offered = [name for name in _offered(self.screen) if not getattr(self, name)]
        for ticks in [*([name] for name in offered), offered]:
            again = replace(alone, **dict.fromkeys(ticks, True)).verdicts  # type: ignore[arg-type]
            if ticks and all(each.outcome == "right" for each in again if each.number == verdict.number):
                return listed(f"“{TICKS[name][0]}”" for name in ticks)
        return ""

    def paste_example(self) -> None:
        tree = faulty_example(self._checker.dataset, self.screen.settings.growth)
        _pasted(self.screen.state).set(str(tree))
        if len(tree.cuts) > 1:  # it was cut short to fit the box, and that is not the mistake
            self.screen.state.flag("pruned").set(True)


def draw(screen: Screen) -> None:
    top = st.container()
    left, right = st.columns([3.2, 6.8], gap="medium")
    with left:
        given = take_submissions(screen)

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
        if screen.grown().tree.size > 1 and st.button("Try one with a mistake in it", type="primary"):
            given.paste_example()
            st.rerun()


def choose_verdict(submissions: Submissions) -> int:
    """One table for all the trees, and a way to look at any of them."""
    screen, verdicts = submissions.screen, submissions.verdicts
    records = verdict_records(verdicts)
    columns = {name: percentage(name.removesuffix(" %")) for name in records[0] if name.endswith("%")}
    table(records, 4, columns | {"Finding": None, "Likely cause": None})
    # Numbered, since two students' files can have one name.
    names = {n: f"{n}. {each.file}, tree {each.number}: {each.outcome}" for n, each in enumerate(verdicts, 1)}
    first_wrong = next((n for n, each in enumerate(verdicts, 1) if each.outcome != "right"), 1)
    field = screen.state.choice("verdict", names, first_wrong, About(submissions.key))
    with st.container(horizontal=True):
        shown = menu("Show", field, names, label_visibility="collapsed")
        csv_download(screen, "Download the table", "homework.csv", lambda: records_csv(records))
    return shown - 1


def show_verdict(submissions: Submissions, place: int) -> None:
    verdicts = submissions.verdicts
    verdict = verdicts[place]
    (text.notice if verdict.outcome == "right" else text.problem)(verdict.finding(text.with_control))
    if verdict.judgement is None:
        text.say(OTHER_DATA)
        return
    cause = f"Likely cause: {verdict.diagnosis.worded(text.with_control)}" if verdict.diagnosis else ""
    if verdict.faults and (ticks := submissions.missed_ticks(verdict)):
        cause = f"It is right if you tick {ticks}."
    text.say(f"{cause} Its own accuracy: {own_accuracy(verdict)}.")
    size = (700, 350 if len(verdicts) > 1 else 540)
    panel = partial(node_html, verdict)
    Graph(
        submissions.screen.state, "submitted", verdict.judgement.tree, size, fault_marks(verdict), inspect=panel
    ).show()


def _pasted(state: State) -> Field[str]:
    """Pasted text is kept as a file is."""

    def store(typed: str) -> None:
        state.set_files("pasted", [Source("Pasted text", typed.encode(errors="replace"))] if typed.strip() else [])

    return Field("pasted", lambda: "".join(file.content.decode() for file in state.files("pasted") or ()), store)


def take_submissions(screen: Screen) -> Submissions:
    state = screen.state
    entry(st.text_area, "Paste a printed tree", _pasted(state), height=230, placeholder=PLACEHOLDER)
    uploaded = file_picker(state, "submissions", "Or upload any number of them", many=True)
    pasted = state.files("pasted")
    if uploaded is None or pasted is None:
        text.notice(f"The {'uploaded trees are' if uploaded is None else 'pasted tree is'} not here. {WHY_GONE}")
    sources = [*(uploaded or ()), *(pasted or ())]
    ticks = {
        name: entry(st.checkbox, TICKS[name][0], state.flag(spelling(name)), help=TICKS[name][1], wrap=True)
        for name in _offered(screen)
    }
    rows = len((screen.dataset if ticks.get("held_out") else screen.whole).train)
    text.aside(
        f"Trees are judged on {rows:,} training rows, by the sidebar's heuristic. Any tie may be broken any way."
    )
    return Submissions(screen, tuple(sources), **ticks)


def _offered(screen: Screen) -> list[str]:
    return list(TICKS) if len(screen.dataset.train) < len(screen.whole.train) else ["pruned"]


def faulty_example(dataset: Dataset, growth: Growth) -> Tree:
    """The right tree, but for one fork near the top that takes a worse attribute, or else stops early."""
    grown = grow_on(dataset, growth)
    tree = grown.tree
    for fork in [*tree.forks[1:4].tolist(), *tree.forks[:1].tolist()]:
        if worse := [each for each in Ranking.at(grown, fork).candidates if not each.best]:
            tree = grow_on(dataset, growth, {fork: worse[0].split}).tree
            break
    else:
        tree = tree.with_cuts(tree.forks[-1:])
    # A large tree is cut short, to fit a text box.
    return tree.with_cuts([*tree.cuts, *tree.full.order[MOST_LINES:]])
