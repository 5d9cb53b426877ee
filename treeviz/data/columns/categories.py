"""A column's categories, and each cell's place among them."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike, NDArray

from treeviz.data.columns.column import Column
from treeviz.data.dataset import MISSING, UNSEEN
from treeviz.data.spelling import Key, Spelling, are_two_letter_codes

_DIGITS = {Spelling().key(str(digit)): digit for digit in range(-9, 10)}


@dataclass(frozen=True)
class Categories:
    values: tuple[str, ...]
    """In sorted order, each in its most frequent spelling."""
    keeps_case: bool
    merged: tuple[tuple[str, tuple[str, ...]], ...]
    """Each value that was written in several ways, with those ways."""


def find_categories(column: Column, decimal: str, is_class: bool = False, keeps_case: bool | None = None) -> Categories:
    texts: list[str] = column.spellings.to_pylist()
    spelling = Spelling(bool(keeps_case), is_class, decimal, column.missing_words)
    if keeps_case is None:
        present = [spelling.tidy(text) for text in texts if spelling.key(text)]
        spelling = replace(spelling, keeps_case=bool(present) and are_two_letter_codes(present))
    groups: defaultdict[Key, Counter[str]] = defaultdict(Counter)
    keys = [spelling.key(text) for text in texts]
    # The counts only choose among spellings of one value, so mostly they are not needed.
    counts = column.counts.tolist() if len(set(keys)) < len(keys) else [1] * len(keys)
    for key, text, count in zip(keys, texts, counts, strict=True):
        if key is not None:
            groups[key][text.strip()] += count
    # Sorting first settles a tie the same way whatever the order of the rows.
    ways = {spelling.tidy(max(sorted(group), key=group.__getitem__)): group for _, group in sorted(groups.items())}
    merged = tuple((value, tuple(sorted(group))) for value, group in ways.items() if len(group) > 1)
    return Categories(tuple(ways), spelling.keeps_case, merged)


def codes_of(column: Column, values: Sequence[str], spelling: Spelling) -> tuple[NDArray[np.int16], dict[str, str]]:
    """Each row's place in `values`, or MISSING, or UNSEEN; and the new numbers, with the digit that each counts as."""
    value_key = replace(spelling, decimal=".", missing=()).key
    by_key = {value_key(value): code for code, value in enumerate(values)} | {None: MISSING}
    exact = {value: code for code, value in enumerate(values)}  # a version 1 tree may tell True from 1
    digits = [] if spelling.is_class else digits_of(values)
    codes = []
    rounded = {}
    for text in column.spellings.to_pylist():
        key = spelling.key(text)
        code = exact[text] if key and text in exact and spelling.decimal == "." else by_key.get(key, UNSEEN)
        if code == UNSEEN and digits and key and not isinstance(key[1], str):
            code = int(nearest(digits, float(key[1])))
            rounded[text.strip()] = values[code]
        codes.append(code)
    return np.array(codes, np.int16).take(column.index), rounded


def digits_of(values: Sequence[str]) -> list[int]:
    """Empty unless all the categories are single digits. True and False are 1 and 0."""
    digits = [_DIGITS.get(Spelling().key(value), 10) for value in values[: len(_DIGITS) + 1]]
    return digits if 10 not in digits and digits == sorted(digits) else []


def nearest(digits: Sequence[int], numbers: ArrayLike) -> NDArray[np.intp]:
    """For each number, the place of the nearest digit, and of the lower on a tie."""
    midpoints = np.add(digits[:-1], digits[1:]) / 2
    return np.asarray(np.searchsorted(midpoints, numbers))
