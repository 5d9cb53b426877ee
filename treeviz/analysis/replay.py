"""The L trials of random pruning, one by one."""

from dataclasses import dataclass

from treeviz.analysis.sweeps import best_so_far
from treeviz.experiment import Grown, prune
from treeviz.lazy import cached_property
from treeviz.learn.compiled import Array
from treeviz.pruning.random_trials import Trials, best_trial
from treeviz.settings import Settings
from treeviz.words import counted, percent


@dataclass(frozen=True, eq=False)
class Replay:
    """Trials are numbered from 1 here, and accuracies are on the validation rows."""

    grown: Grown
    settings: Settings

    @cached_property
    def _trials(self) -> Trials:
        return Trials(self.grown.tallies["validation"])

    @cached_property
    def _changes(self) -> Array:
        return self._trials.changes(self.settings.L, self.settings.K, self.settings.seed)

    def _accuracy(self, changes: Array) -> Array:
        tally = self._trials.tally
        return (tally.correct(self.grown.tree) + changes) / tally.rows.labelled

    @cached_property
    def accuracies(self) -> Array:
        return self._accuracy(self._changes)

    @cached_property
    def best(self) -> Array:
        """The best accuracy after 0, 1, … L trials."""
        return self._accuracy(best_so_far(self._changes))

    @cached_property
    def ceiling(self) -> float:
        """What reduced-error pruning reaches, which no set of cuts can pass."""
        return self.grown.accuracy(prune(self.grown, Settings(pruning="reduced-error")).pruned)["validation"]

    @property
    def winner(self) -> int | None:
        best = best_trial(self._changes)
        return None if best is None else best + 1

    def cuts(self, trial: int) -> list[int]:
        return self._trials.cuts(trial - 1, self.settings.K, self.settings.seed).tolist()

    def verdict(self, trial: int) -> str:
        """Why a trial was kept or dropped."""
        reached, to_beat = self.accuracies[trial - 1], self.best[trial - 1]
        holder = best_trial(self._changes[: trial - 1])
        rival = f"the {percent(to_beat)} of {'the full tree' if holder is None else f'trial {holder + 1:,}'}"
        did = f"Trial {trial:,} made {counted(len(self.cuts(trial)), 'cut')} and scored {percent(reached)}"
        if reached > to_beat:
            return (
                f"{did}. It was kept, "
                f"because it beat {rival}{'' if trial == self.winner else ', until a later one won'}."
            )
        return (
            f"{did}. It was dropped, because it {'only equalled' if reached == to_beat else 'fell short of'} {rival}."
        )
