"""Every option's default, range and help text. All the front ends read them from here."""

from dataclasses import dataclass, fields, replace
from typing import Any

from treeviz.errors import TreevizError
from treeviz.learn.id3 import DEPTH_LIMIT, Growth
from treeviz.learn.impurity import HEURISTICS, OPTIMAL, OTHER_NAMES
from treeviz.option import Option
from treeviz.pruning import METHODS

OPTIMAL_DEPTH = 3
"""That of an optimal tree, where no maximum is set."""

OPTIONS = {
    "heuristic": Option(
        "Heuristic",
        "How each node chooses the attribute that it tests.",
        "information-gain",
        {name: heuristic.label for name, heuristic in HEURISTICS.items()},
        other_names={other: name for name, others in OTHER_NAMES.items() for other in others},
    ),
    "pruning": Option(
        "Pruning",
        "How to choose the forks that become leaves after growing.",
        "random",
        {name: method.label for name, method in METHODS.items()},
    ),
    **{name: option for method in METHODS.values() for name, option in method.options.items()},
    "seed": Option("Seed", "Fixes the random trials and the held-out rows.", 0, high=2**32 - 1),
    "branching": Option(
        "Branching",
        "Give a categorical attribute one branch per value, or two: one value against the rest.",
        "multiway",
        {"multiway": "Multiway", "one-vs-rest": "One vs rest"},
    ),
    "ties": Option(
        "Ties", "Which column wins when scores are equal.", "first", {"first": "First column", "last": "Last column"}
    ),
    "max_depth": Option(
        "Max depth",
        f"The most tests on any path. Unset, the optimal tree has {OPTIMAL_DEPTH}.",
        None,
        high=DEPTH_LIMIT,
    ),
    "min_rows": Option("Min rows", "The fewest rows that a node needs to be split.", 2, low=1, high=2_000_000),
    "hold_out": Option(
        "Hold-out %", "The share of training rows set aside for each set that has no file.", 20, high=90
    ),
    "balanced": Option(
        "Balanced",
        "Count each class equally, however few rows it has: in each node's class, in pruning and in the scores.",
        False,
    ),
}


@dataclass(frozen=True)
class Settings:
    """One value for each option, checked."""

    heuristic: str = OPTIONS["heuristic"].default
    pruning: str = OPTIONS["pruning"].default
    L: int = OPTIONS["L"].default
    K: int = OPTIONS["K"].default
    seed: int = OPTIONS["seed"].default
    branching: str = OPTIONS["branching"].default
    ties: str = OPTIONS["ties"].default
    max_depth: int | None = OPTIONS["max_depth"].default
    min_rows: int = OPTIONS["min_rows"].default
    hold_out: int = OPTIONS["hold_out"].default
    leaves: int | None = OPTIONS["leaves"].default
    alpha: float | None = OPTIONS["alpha"].default
    confidence: float = OPTIONS["confidence"].default
    significance: float = OPTIONS["significance"].default
    balanced: bool = OPTIONS["balanced"].default

    def __post_init__(self) -> None:
        for name, option in OPTIONS.items():
            value = getattr(self, name)
            if not option.allows(value):
                guess = f" Did you mean {meant}?" if (meant := option.meant_by(value)) else ""
                raise TreevizError(f"{spelling(name)} must be {option.allowed}, not {value!r}.{guess}")
            object.__setattr__(self, name, option.plain(value))

    @property
    def growth(self) -> Growth:
        growth = Growth(**{option.name: getattr(self, option.name) for option in fields(Growth)})
        needs_depth = self.heuristic == OPTIMAL and self.max_depth is None
        return replace(growth, max_depth=OPTIMAL_DEPTH) if needs_depth else growth

    @property
    def of_method(self) -> dict[str, Any]:
        """The chosen pruning method's own settings, and the seed if it draws at random."""
        method = METHODS[self.pruning]
        names = [*method.options, "seed"] if method.is_random else method.options
        return {name: getattr(self, name) for name in names}

    @property
    def needs_validation(self) -> bool:
        method = METHODS[self.pruning]
        return method.needs_validation and all(getattr(self, name) is None for name in method.choosable)

    @property
    def changed(self) -> dict[str, Any]:
        """The options that are not at their defaults."""
        return {name: getattr(self, name) for name, option in OPTIONS.items() if getattr(self, name) != option.default}


def spelling(name: str) -> str:
    """An option's name as users type it, on the command line and in a link."""
    return name.replace("_", "-")
