"""The sample datasets. sample_data/README.md gives their sources and licences."""

from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path

from treeviz.data.dataset import SETS
from treeviz.data.problems import DataError
from treeviz.data.source import Source
from treeviz.lazy import cached_property
from treeviz.paths import APP

HABITS = (
    "Attends", "Coffee", "Revises", "Cycles", "Sleeps", "Glasses", "Tutor", "Pet", "Quizzes", "Gamer",
    "Notes", "Sings", "Group", "Vegan", "Job", "Tall", "Laptop", "Swims", "Twin", "Chess",
)  # fmt: skip


@dataclass(frozen=True)
class Sample:
    label: str
    lesson: str
    files: tuple[str | Path | None, ...]
    """Training, then validation and test if it has them. A bare name is in sample_data."""
    yes_or_no: frozenset[str] = frozenset()
    """The attributes whose 0 and 1 the dashboard's pictures show as no and yes. Programs read the digits."""

    @cached_property
    def sources(self) -> tuple[Source | None, ...]:
        """One for each of the three sets, or None."""
        return tuple(_opened(name, file) if file else None for name, file in zip_longest(SETS, self.files))


def _opened(name: str, file: str | Path) -> Source:
    try:
        return Source.open(APP / "sample_data" / file)
    except DataError as error:
        error.set = name
        raise


SAMPLES = {
    "exam": Sample(
        "Passing the exam",
        "Noisy labels make the full tree overfit.",
        ("training_set.csv", "validation_set.csv", "test_set.csv"),
        yes_or_no=frozenset(HABITS),
    ),
    "tennis": Sample("PlayTennis", "Small enough to work every gain by hand.", ("play_tennis.csv",)),
    "late": Sample(
        "Late for class",
        "Small enough to prune by hand, and each method cuts it differently.",
        ("late_training.csv", "late_validation.csv"),
    ),
    "restaurant": Sample("Restaurant", "Ties, and a branch that no row reaches.", ("restaurant.csv",)),
    "iris": Sample("Iris", "Numeric attributes are cut at thresholds.", ("iris.csv",)),
    "penguins": Sample("Palmer penguins", "Numbers, categories and missing cells.", ("penguins.csv",)),
    "xor": Sample("XOR", "No single attribute gains, so greed is misled.", ("xor.csv",)),
}
