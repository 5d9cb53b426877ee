"""The columns that a Reading names, found in the training table."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from treeviz.data.dataset import Kind
from treeviz.data.problems import DataError, listed, quoted
from treeviz.data.reading import Reading
from treeviz.data.spelling import fold
from treeviz.data.table import Table


@dataclass(frozen=True)
class Choices:
    """Columns by 0-based position."""

    target: int
    ignored: frozenset[int]
    kept: frozenset[int]
    """Columns to use even if they seem to name rows. Choosing a column's kind keeps it too."""
    kinds: dict[int, Kind]


def resolve(reading: Reading, table: Table) -> Choices:
    if len(table.names) < 2:
        raise DataError(
            f"{table.name} has only one column, {quoted(table.names[0])}, but a tree needs a class and an attribute. "
            "If there are more columns, choose the separator between them (--separator)."
        )
    ignored, kept = _find_all(table, reading.ignore, "--ignore"), _find_all(table, reading.keep, "--keep")
    categorical = _find_all(table, reading.categorical, "--categorical")
    numeric = _find_all(table, reading.numeric, "--numeric")
    _check_apart(table, ignored & kept, "left out (--ignore) and kept (--keep)")
    _check_apart(table, categorical & numeric, "categorical (--categorical) and numeric (--numeric)")
    last = max(set(range(len(table.names))) - ignored, default=len(table.names) - 1)
    target = last if reading.target is None else min(_find_all(table, [reading.target], "--target"))
    _check_apart(table, ignored & {target}, "the target (--target) and left out (--ignore)", about_target=True)
    _check_apart(table, numeric & {target}, "the target (--target) and numeric (--numeric)", about_target=True)
    kinds: dict[int, Kind] = {
        place: "numeric" if place in numeric else "categorical" for place in categorical | numeric
    }
    return Choices(target, ignored, kept | categorical | numeric, kinds)


def _find_all(table: Table, choices: Iterable[str], option: str) -> frozenset[int]:
    places = {str(place + 1): place for place in range(len(table.names))}
    places |= {fold(name): place for place, name in enumerate(table.names)}
    return frozenset(_find(table, places, choice, option) for choice in choices)


def _find(table: Table, places: dict[str, int], choice: str, option: str) -> int:
    names = table.names
    if (place := places.get(fold(str(choice)))) is None:
        raise DataError(
            f"{table.name} has no column {quoted(str(choice))} ({option}). "
            f"Choose one of {listed(names, 12)}, or a position from 1 to {len(names)}.",
            about_target=option == "--target",
        )
    return place


def _check_apart(table: Table, both: frozenset[int], what: str, about_target: bool = False) -> None:
    if both:
        raise DataError(
            f"{table.name}: column {quoted(table.names[min(both)])} cannot be both {what}. Choose one.",
            about_target=about_target,
        )
