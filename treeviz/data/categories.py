"""A column's different values, with the spellings of each merged."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from treeviz.data.column import Column
from treeviz.data.dataset import MISSING, UNSEEN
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


def codes_of(column: Column, values: Sequence[str], spelling: Spelling) -> NDArray[np.int16]:
    """Each row's place in `values`, or MISSING, or UNSEEN. `spelling` is how the column is written."""
    codes = {value: code for code, value in enumerate(values)}
    texts: list[str] = column.spellings.to_pylist()
    if not (spelling.decimal == "." and codes.keys() >= set(texts)):  # mostly they are written just as the values are
        known = replace(spelling, decimal=".").key
        by_key = {None: MISSING} | {known(value): code for code, value in enumerate(values)}
        codes = {text: by_key.get(spelling.key(text), UNSEEN) for text in texts}
    return np.array([codes[text] for text in texts], np.int16).take(column.index)
