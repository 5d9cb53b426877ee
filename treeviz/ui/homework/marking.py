"""The submissions on the page, how the user wants them judged, and their verdicts."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import partial

from treeviz import progress
from treeviz.data.dataset import Dataset
from treeviz.data.source import Source
from treeviz.homework.check import Checker, Verdict
from treeviz.lazy import cached_property
from treeviz.settings import spelling
from treeviz.ui.cache import SHARED
from treeviz.ui.screen import Screen, source_key
from treeviz.words import listed

PASTED_NAMES = PASTED, EXAMPLE = "Pasted text", "Example"
TICKS = {
    "pruned": ("The trees are pruned", "Accept early leaves that have the majority class, whatever a heading says."),
    "held_out": ("Grown without the held-out rows", "As treeviz's own trees are. Otherwise the whole file counts."),
    "ignore_headings": ("Ignore the headings", "Otherwise a tree's heading can name its heuristic, or call it pruned."),
}


@dataclass(frozen=True)
class Marking:
    screen: Screen
    sources: tuple[Source, ...]
    ticks: frozenset[str]

    @classmethod
    def of(cls, screen: Screen) -> Marking:
        state = screen.state
        uploaded, pasted = state.files("submissions") or (), state.files("pasted") or ()
        ticks = frozenset(name for name in TICKS if state.flag(spelling(name)).value)
        return cls(screen, (*uploaded, *pasted), ticks)

    @property
    def dataset(self) -> Dataset:
        return self.screen.dataset if "held_out" in self.ticks else self.screen.whole

    @property
    def fixes_heuristic(self) -> bool:
        """A heuristic other than the default is the user's own choice, which no heading overrules."""
        return "ignore_headings" in self.ticks or "heuristic" in self.screen.settings.changed

    @property
    def _pruned(self) -> bool | None:
        if "pruned" in self.ticks:
            return True
        return False if "ignore_headings" in self.ticks else None

    @property
    def _rules(self) -> tuple[object, ...]:
        return "homework", self.dataset.key, self.screen.settings.growth, self._pruned, self.fixes_heuristic

    @property
    def key(self) -> tuple[object, ...]:
        return *self._rules, tuple(map(source_key, self.sources))

    @cached_property
    def verdicts(self) -> list[Verdict]:
        rules, sources = self._rules, self.sources
        make_checker = partial(Checker, self.dataset, [self.screen.settings.growth], self._pruned, self.fixes_heuristic)

        def check_all() -> list[Verdict]:
            checker = make_checker()

            def check(source: Source) -> list[Verdict]:
                """Each file is remembered, so that correcting one does not check the class again."""
                return SHARED.get((*rules, source_key(source)), partial(checker.check, source))

            return [verdict for verdicts in progress.each(check, sources) for verdict in verdicts]

        return self.screen.cached(self.key, check_all, "Checking…") if sources else []

    @property
    def offered_ticks(self) -> list[str]:
        """Those that would change something, and any that is ticked, so that none is in force unseen."""
        headings = (verdict.heading for verdict in self.verdicts)
        applies = {
            "pruned": True,
            "held_out": len(self.screen.dataset.train) < len(self.screen.whole.train),
            "ignore_headings": any(each.heuristics or each.hints or each.is_pruned or each.doubt for each in headings),
        }
        return [name for name in TICKS if applies[name] or name in self.ticks]

    def missed_ticks(self, verdict: Verdict) -> str:
        """The boxes that would make a wrong tree right, as they do treeviz's own."""
        alone = tuple(source for source in self.sources if source.name == verdict.file)
        offered = [name for name in self.offered_ticks if name not in {*self.ticks, "ignore_headings"}]
        for ticks in [*([name] for name in offered), offered]:
            again = replace(self, sources=alone, ticks=self.ticks | set(ticks)).verdicts
            if ticks and all(each.outcome == "right" for each in again if each.number == verdict.number):
                return listed(f"“{TICKS[name][0]}”" for name in ticks)
        return ""
