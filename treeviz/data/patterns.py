"""Generated samples of two numeric attributes, to which a user may add points by painting."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from treeviz.data.source import Source

SIDE = 10
"""Both attributes run from 0 to this."""
STEPS = 100
"""Coordinates are whole hundredths."""
CLASSES = ("A", "B", "C")
FILES = ("training", "validation", "test")
SEED = 0
HAND_SHAKE = 0.12
"""How far a painted point's validation and test twins lie from it, as a standard deviation."""

Points = tuple[NDArray[Any], NDArray[Any]]
"""Rows × 2 coordinates, and each row's class."""


def _blobs(random: np.random.Generator, rows: int) -> Points:
    labels = np.arange(rows) % 3
    centres = np.array([[2.8, 3.0], [7.2, 3.8], [4.6, 7.3]])
    return random.normal(centres[labels], 1.05), labels


def _diagonal(random: np.random.Generator, rows: int) -> Points:
    places = random.uniform(0, SIDE, (rows, 2))
    return places, (places[:, 1] > places[:, 0]).astype(int)


def _moons(random: np.random.Generator, rows: int) -> Points:
    labels = np.arange(rows) % 2
    angles = random.uniform(0, np.pi, rows)
    upper = np.column_stack([3.65 + 2.7 * np.cos(angles), 4.0 + 4.2 * np.sin(angles)])
    return random.normal(np.where(labels[:, None], SIDE - upper, upper), 0.45), labels


def _checkerboard(random: np.random.Generator, rows: int) -> Points:
    places = random.uniform(0, SIDE, (rows, 2))
    return places, (places // (SIDE / 4)).sum(axis=1).astype(int) % 2


def _spiral(random: np.random.Generator, rows: int) -> Points:
    labels = np.arange(rows) % 2
    along = np.sqrt(random.uniform(0.01, 1, rows))  # the root spreads the points evenly along an arm
    angles = np.pi * (2.6 * along + labels)
    arms = 4.5 * along[:, None] * np.column_stack([np.cos(angles), np.sin(angles)])
    return random.normal(SIDE / 2 + arms, 0.22), labels


@dataclass(frozen=True)
class Pattern:
    label: str
    lesson: str
    scatter: Callable[[np.random.Generator, int], Points]
    classes: int = 2


PATTERNS = {
    "moons": Pattern("Two moons", "Straight cuts close in on a curve.", _moons),
    "blobs": Pattern("Blobs", "Two cuts do nearly all the work.", _blobs, classes=3),
    "diagonal": Pattern("Diagonal", "One slanted line costs a whole staircase.", _diagonal),
    "checkerboard": Pattern("Checkerboard", "No first cut gains, so greed is misled.", _checkerboard),
    "spiral": Pattern("Spiral", "Each turn costs a few more cuts.", _spiral),
}


@dataclass(frozen=True)
class Stroke:
    """The points of one click or one sweep of the brush."""

    label: int
    points: tuple[tuple[int, int], ...]
    """In hundredths."""

    def __str__(self) -> str:
        """Such as `B.250.731.262.740`, which a URL need not escape."""
        return ".".join([CLASSES[self.label], *(str(number) for point in self.points for number in point)])

    @classmethod
    def read(cls, text: str) -> "Stroke":
        """Raises ValueError for what makes no sense."""
        name, *parts = text.split(".")
        numbers = list(map(int, parts))
        if not numbers or not all(0 <= number <= SIDE * STEPS for number in numbers):
            raise ValueError(text)
        return cls(CLASSES.index(name), tuple(zip(numbers[::2], numbers[1::2], strict=True)))


@dataclass(frozen=True)
class Scatter:
    """All that a generated sample depends on."""

    pattern: str
    rows: int = 300
    """In each of the three sets, before painting."""
    noise: int = 10
    """The percentage of those rows that are given a wrong class."""
    strokes: tuple[Stroke, ...] = ()

    @property
    def painted(self) -> int:
        return sum(len(stroke.points) for stroke in self.strokes)

    def sources(self) -> tuple[Source, ...]:
        """The training, validation and test files. In each, the painted rows come last."""
        return tuple(Source(f"{self.pattern}_{name}.csv", self._csv(number)) for number, name in enumerate(FILES))

    def _csv(self, file: int) -> bytes:
        places, labels = map(np.concatenate, zip(self._generated(file), self._painted(file), strict=True))
        xs, ys = places.clip(0, SIDE).T.tolist()
        lines = (f"{x:.2f},{y:.2f},{CLASSES[label]}\n" for x, y, label in zip(xs, ys, labels.tolist(), strict=True))
        return ("x,y,class\n" + "".join(lines)).encode()

    def _generated(self, file: int) -> Points:
        """More noise keeps the points where they are, and the wrong ones wrong."""
        pattern, random = PATTERNS[self.pattern], np.random.default_rng([SEED, file])
        places, labels = pattern.scatter(random, self.rows)
        wrong = random.permutation(self.rows) < round(self.rows * self.noise / 100)
        shifts = random.integers(1, pattern.classes, self.rows)
        return places, (labels + wrong * shifts) % pattern.classes

    def _painted(self, file: int) -> Points:
        """Validation and test get a twin near each point, or pruning would take all painting for noise."""
        places = np.array([point for stroke in self.strokes for point in stroke.points]).reshape(-1, 2) / STEPS
        labels = np.array([stroke.label for stroke in self.strokes for _ in stroke.points], int)
        shake = HAND_SHAKE if file else 0
        return np.random.default_rng([SEED, file, 1]).normal(places, shake), labels
