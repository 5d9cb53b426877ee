"""Check homework's inputs: the submitted trees, and what to judge them by."""

from dataclasses import dataclass, replace

import streamlit as st

from treeviz.analysis.homework.check import Checker, Verdict
from treeviz.analysis.homework.example import faulty_example
from treeviz.data.source import Source
from treeviz.render.text import printed_tree
from treeviz.settings import spelling
from treeviz.ui import text
from treeviz.ui.controls import entry
from treeviz.ui.files import WHY_GONE, file_picker
from treeviz.ui.lab import Lab, source_key
from treeviz.ui.state import Field, State
from treeviz.words import listed

PLACEHOLDER = "rain = 0 :\n| wind = 0 : 1\n| wind = 1 : 0\nrain = 1 : 0"
OPTIONS = {
    "pruned": ("The trees are pruned", "Accept early leaves that have the majority class."),
    "held_out": ("Grown without the held-out rows", "As treeviz's own trees are. Otherwise the whole file counts."),
}


@dataclass(frozen=True)
class Submissions:
    lab: Lab
    sources: tuple[Source, ...]
    pruned: bool = False
    held_out: bool = False

    @property
    def _checker(self) -> Checker:
        return Checker(self.lab.dataset if self.held_out else self.lab.whole, [self.lab.settings.growth], self.pruned)

    @property
    def key(self) -> tuple[object, ...]:
        checker = self._checker
        return "homework", checker.dataset.key, *checker.growths, self.pruned, *map(source_key, self.sources)

    @property
    def verdicts(self) -> list[Verdict]:
        checker = self._checker
        return self.lab.cached(self.key, lambda: checker.check_all(self.sources), "Checking…")

    def missed_ticks(self, verdict: Verdict) -> str:
        """The boxes that would make a wrong tree right, as they do treeviz's own."""
        alone = replace(self, sources=tuple(source for source in self.sources if source.name == verdict.file))
        offered = [name for name in _offered(self.lab) if not getattr(self, name)]
        for ticks in [*([name] for name in offered), offered]:
            again = replace(alone, **dict.fromkeys(ticks, True)).verdicts  # type: ignore[arg-type]
            if ticks and all(each.outcome == "right" for each in again if each.number == verdict.number):
                return listed(f"“{OPTIONS[name][0]}”" for name in ticks)
        return ""

    def paste_example(self) -> None:
        tree = faulty_example(self._checker.dataset, self.lab.settings.growth)
        _pasted(self.lab.state).set(printed_tree(tree))
        if len(tree.cuts) > 1:  # it was cut short to fit the box, and that is not the mistake
            self.lab.state.flag("pruned").set(True)


def _pasted(state: State) -> Field[str]:
    """Pasted text is kept as a file is."""

    def store(typed: str) -> None:
        state.set_files("pasted", [Source("Pasted text", typed.encode(errors="replace"))] if typed.strip() else [])

    return Field("pasted", lambda: "".join(file.content.decode() for file in state.files("pasted") or ()), store)


def take_submissions(lab: Lab) -> Submissions:
    state = lab.state
    entry(st.text_area, "Paste a printed tree", _pasted(state), height=230, placeholder=PLACEHOLDER)
    uploaded, pasted = (
        file_picker(state, "submissions", "Or upload any number of them", many=True),
        state.files("pasted"),
    )
    if uploaded is None or pasted is None:
        text.notice(f"The {'uploaded trees are' if uploaded is None else 'pasted tree is'} not here. {WHY_GONE}")
    sources = [*(uploaded or ()), *(pasted or ())]
    ticks = {
        name: entry(st.checkbox, OPTIONS[name][0], state.flag(spelling(name)), help=OPTIONS[name][1], wrap=True)
        for name in _offered(lab)
    }
    rows = len((lab.dataset if ticks.get("held_out") else lab.whole).train)
    text.aside(
        f"Trees are judged on {rows:,} training rows, by the sidebar's heuristic. Any tie may be broken any way."
    )
    return Submissions(lab, tuple(sources), **ticks)


def _offered(lab: Lab) -> list[str]:
    return list(OPTIONS) if len(lab.dataset.train) < len(lab.whole.train) else ["pruned"]
