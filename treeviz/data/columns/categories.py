"""A column's categories, and each cell's place among them."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import compress, takewhile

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
    texts = column.spelling_list
    spelling = Spelling(bool(keeps_case), is_class, decimal, column.missing_words)
    keys = [spelling.key(text) for text in texts]
    if keeps_case is None and any(keys) and are_two_letter_codes(map(spelling.tidy, compress(texts, keys))):
        return find_categories(column, decimal, is_class, keeps_case=True)
    if len(set(keys)) == len(keys):  # mostly each value has one spelling
        in_order = sorted((key, text) for key, text in zip(keys, texts, strict=True) if key)
        return Categories(tuple(spelling.tidy(text) for _, text in in_order), spelling.keeps_case, ())
    groups: defaultdict[Key, Counter[str]] = defaultdict(Counter)
    for key, text, count in zip(keys, texts, column.counts.tolist(), strict=True):
        if key is not None:
            groups[key][text.strip()] += count
    # Sorting first settles a tie the same way whatever the order of the rows.
    ways = {spelling.tidy(max(sorted(group), key=group.__getitem__)): group for _, group in sorted(groups.items())}
    merged = tuple((value, tuple(sorted(group))) for value, group in ways.items() if len(group) > 1)
    return Categories(tuple(ways), spelling.keeps_case, merged)


def codes_of(column: Column, values: Sequence[str], spelling: Spelling) -> tuple[NDArray[np.int16], dict[str, str]]:
    """Each row's place in `values`, or MISSING, or UNSEEN; and the new numbers, with the digit that each counts as."""
    exact = {value: code for code, value in enumerate(values)}  # a version 1 tree may tell True from 1
    texts = column.spelling_list
    if spelling.decimal == "." and all(text in exact and spelling.key(text) for text in texts):
        return np.array([exact[text] for text in texts], np.int16).take(column.index), {}
    value_key = replace(spelling, decimal=".", missing=()).key
    by_key = {value_key(value): code for code, value in enumerate(values)} | {None: MISSING}
    digits = [] if spelling.is_class else digits_of(values)
    codes = []
    rounded = {}
    for text in texts:
        key = spelling.key(text)
        code = exact[text] if key and text in exact and spelling.decimal == "." else by_key.get(key, UNSEEN)
        if code == UNSEEN and digits and key and not isinstance(key[1], str):
            code = int(nearest(digits, float(key[1])))
            rounded[text.strip()] = values[code]
        codes.append(code)
    return np.array(codes, np.int16).take(column.index), rounded


def digits_of(values: Sequence[str]) -> list[int]:
    """Empty unless all the categories are single digits. True and False are 1 and 0."""
    keys = list(takewhile(_DIGITS.__contains__, map(Spelling().key, values)))
    digits = [_DIGITS[key] for key in keys]
    return digits if len(digits) == len(values) and digits == sorted(digits) else []


def nearest(digits: Sequence[int], numbers: ArrayLike) -> NDArray[np.intp]:
    """For each number, the place of the nearest digit, and of the lower on a tie."""
    midpoints = np.add(digits[:-1], digits[1:]) / 2
    return np.asarray(np.searchsorted(midpoints, numbers))
