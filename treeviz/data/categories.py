"""A column's different values, with the spellings of each merged."""

from __future__ import annotations

from collections import Counter, defaultdict
from dataclasses import dataclass

from treeviz.data.column import Column
from treeviz.data.spelling import Key, Spelling, are_two_letter_codes


@dataclass(frozen=True)
class Categories:
    values: tuple[str, ...]
    """In sorted order, each in its most frequent spelling."""
    keeps_case: bool
    merged: tuple[tuple[str, tuple[str, ...]], ...]
    """Each value that was written in several ways, with those ways."""


def find_categories(column: Column, decimal: str, is_class: bool = False, keeps_case: bool | None = None) -> Categories:
    texts: list[str] = column.spellings.to_pylist()
    if keeps_case is None:
        keeps_case = are_two_letter_codes(map(Spelling(is_class=is_class).tidy, texts))
    spelling = Spelling(keeps_case, is_class, decimal)
    groups: defaultdict[Key, Counter[str]] = defaultdict(Counter)
    keys = [spelling.key(text) for text in texts]
    # Rows need counting only if some spellings are rivals.
    counts = column.counts.tolist() if len(set(keys)) < len(keys) else [1] * len(keys)
    for key, text, count in zip(keys, texts, counts, strict=True):
        if key is not None:
            groups[key][text.strip()] += count
    ways = [groups[key] for key in sorted(groups)]
    # Sorting first settles a tie the same way whatever the order of the rows.
    values = tuple(spelling.tidy(max(sorted(group), key=group.__getitem__)) for group in ways)
    merged = tuple((value, tuple(sorted(group))) for value, group in zip(values, ways, strict=True) if len(group) > 1)
    return Categories(values, keeps_case, merged)
