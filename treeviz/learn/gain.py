"""Each attribute's best split of a node, and its gain:

    gain = impurity(node) − remainder,    remainder = Σ (rows of a branch / rows) · impurity(branch)

A set's *cost* is its rows × its impurity, so a split's remainder is the sum of its branches' costs, over the rows.
Three tricks keep this quick and exact:

- Impurity is looked up by count, as `impurity.py` explains, and summed in fixed point. So the order of the rows cannot
  change a score by even a rounding error.
- One pass over the rows fills a *histogram* for all the categorical attributes at once (`histogram.py`).
- An attribute that cannot split a node is *retired* at that depth, and is not looked at in the subtree.
"""

import math
from typing import Any

import numpy as np

from treeviz.compiled import Array, at, helper
from treeviz.data.dataset import MISSING
from treeviz.learn.histogram import fill_histogram, level_of
from treeviz.learn.storage import MULTIWAY, NONE, ONE_VS_REST, THRESHOLD
from treeviz.learn.workspace import Workspace, class_of, row_of

TIE = 1e-12
"""Scores this close are equal."""
NEVER = 2**31 - 1


@helper
def score_gains(
    work: Workspace, codes: Array, numbers: Array, counts: Array, start: int, size: int, depth: int
) -> None:
    """Write each attribute's best split of a node, and its gain, into `work.columns`."""
    scale = math.ldexp(1.0, 61 - math.frexp(work.term[size])[1])  # as large as lets the terms fit 64 bits
    for count in range(size + 1):
        work.fixed_term[count] = work.term[count] * scale
    unit = size * scale  # the cost of the node if its impurity were 1

    classes = terms = 0
    for label in range(len(counts)):  # list the classes that are here, so that later loops skip the rest
        work.present[classes] = label
        classes += counts[label] > 0
        terms = with_class(work, terms, counts[label])
    whole = cost(work, size, terms)

    fill_histogram(work, codes, counts, start, size, depth, classes)
    histogram = work.histograms[level_of(work, depth)]
    for column in work.columns:
        column["gain"] = NONE
        if column["retired"] < depth:  # what cannot split a node cannot split its descendants
            continue
        if column["test"] == THRESHOLD:
            remainder, size_terms = best_threshold(work, column, numbers, counts, start, size, classes, unit)
        else:
            remainder, size_terms = best_categories(work, histogram, column, counts, size, classes, unit)
        column["retired"] = depth if remainder == math.inf else NEVER
        if remainder < math.inf:
            gain = (whole - remainder) / unit
            column["gain"] = gain if gain > TIE / 10 else 0.0
            column["split_information"] = cost(work, size, size_terms) / unit


@helper
def highest_score(columns: Array, by_ratio: bool, ties_last: bool) -> int:
    """The attribute with the best gain or gain ratio, or NONE if there is no candidate."""
    total = candidates = 0.0
    for column in columns:
        total += max(column["gain"], 0.0)
        candidates += column["gain"] != NONE
    highest = 0.0
    for column in columns:
        column["score"] = column["gain"]
        if by_ratio and column["gain"] != NONE:
            has_mean_gain = column["gain"] >= total / candidates - TIE
            column["score"] = column["gain"] / column["split_information"] if has_mean_gain else NONE
        highest = max(highest, column["score"])
    chosen = NONE
    for attribute in range(len(columns)):
        if columns[attribute]["score"] >= highest - TIE and (chosen == NONE or ties_last):
            chosen = attribute
    return chosen


@helper
def with_class(work: Workspace, terms: int, count: Any) -> int:
    """The terms of a set's classes so far, together with that of one more."""
    term = work.fixed_term[at(count)]
    return max(terms, term) if work.takes_largest else terms + term


@helper
def terms_of(work: Workspace, counts: Array, classes: int) -> int:
    terms = 0
    for label in work.present[:classes]:
        terms = with_class(work, terms, counts[at(label)])
    return terms


@helper
def cost(work: Workspace, rows: Any, terms: Any) -> float:
    """Rows × impurity, in fixed point, of a set whose classes have these `terms`."""
    return work.weight[at(rows)] * (work.fixed_term[at(rows)] - terms)


@helper
def best_threshold(
    work: Workspace, column: Any, numbers: Array, counts: Array, start: int, size: int, classes: int, unit: float
) -> Any:
    """Slide the cut along the sorted rows. Returns the least cost of the branches, and their sizes' terms."""
    line = work.order[column["slot"], start : start + size]
    term, left, right = work.fixed_term, work.left, work.right
    for label in work.present[:classes]:
        left[label] = 0
        right[label] = counts[label]

    known = size  # missing cells are sorted last
    while column["has_gaps"] and known and math.isnan(numbers[row_of(line[known - 1]), column["slot"]]):
        known -= 1
        right[class_of(line[known])] -= 1
    left_terms, right_terms, missing_terms = 0, terms_of(work, right, classes), 0
    for label in work.present[:classes]:
        missing_terms = with_class(work, missing_terms, counts[label] - right[label])
    uncut = cost(work, known, right_terms)

    least, cut = math.inf, known
    tie = TIE * unit
    is_noting = len(work.remainders) > 0
    for position in range(1, known):
        # One row crosses from right to left, which changes only its own class's terms.
        label = class_of(line[at(position - 1)])
        on_left, on_right = left[label], right[label]
        left[label], right[label] = on_left + 1, on_right - 1
        if work.takes_largest:
            left_terms, right_terms = with_class(work, left_terms, on_left + 1), terms_of(work, right, classes)
        else:
            left_terms += term[at(on_left + 1)] - term[at(on_left)]
            right_terms += term[at(on_right - 1)] - term[at(on_right)]
        both = cost(work, position, left_terms) + cost(work, known - position, right_terms)
        both = both if line[at(position)] & 1 else math.inf  # no threshold parts equal values
        if is_noting:
            work.remainders[at(position)] = both / unit
        if both < least - tie:
            least, cut = both, position
    if known == 0 or cut == size:
        return math.inf, 0

    column["below"] = row_of(line[cut - 1])
    column["above"] = row_of(line[min(cut, known - 1)])
    column["missing"] = size - known
    # If the known values are all alike, only the missing cells make the split.
    of_known = uncut if cut == known else least
    return of_known + cost(work, size - known, missing_terms), term[cut] + term[known - cut] + term[size - known]


@helper
def best_categories(
    work: Workspace, histogram: Array, column: Any, counts: Array, size: int, classes: int, unit: float
) -> Any:
    """Read an attribute's bins. Returns the least cost of the branches, and their sizes' terms."""
    term, offset = work.fixed_term, column["offset"]
    least = 0.0 if column["test"] == MULTIWAY else math.inf
    missing_cost = 0.0
    missing = size_terms = reached = 0
    for code in range(-column["has_gaps"], column["values"]):
        rows = terms = 0
        for label in work.present[:classes]:
            count = histogram[at(label), at(offset + code)]
            rows += count
            terms = with_class(work, terms, count)
        reached += rows > 0
        if code == MISSING:
            missing = rows
            missing_cost = cost(work, rows, terms)
        elif column["test"] == MULTIWAY:
            least += cost(work, rows, terms)
            size_terms += term[at(rows)]
        elif rows:  # this value against the rest
            rest = size - missing - rows
            rest_terms = 0
            for label in work.present[:classes]:
                count = counts[label] - histogram[label, offset + code]
                count -= histogram[label, offset + MISSING] if missing else 0
                rest_terms = with_class(work, rest_terms, count)
            both = cost(work, rows, terms) + cost(work, rest, rest_terms)
            if len(work.remainders):
                work.remainders[code] = both / unit
            if both < least - TIE * unit:
                least = both
                size_terms = term[rows] + term[rest]
                column["below"] = code
                column["above"] = code if rest == 0 else NONE
    column["missing"] = missing
    return least + missing_cost if reached > 1 else math.inf, size_terms + term[missing]


@helper
def set_best_test(node: Any, column: Any, attribute: int, numbers: Array) -> None:
    """Give a node an attribute's best split."""
    node["attribute"] = attribute
    node["test"] = column["test"]
    node["slot"] = column["slot"]
    node["missing"] = column["missing"] > 0
    # Where only missing cells make the split, there is no `>` or `!=` branch.
    sides = 1 if column["below"] == column["above"] else 2
    node["branches"] = (column["values"] if column["test"] == MULTIWAY else sides) + node["missing"]
    if column["test"] == THRESHOLD:
        node["pivot"] = midpoint(numbers[column["below"], column["slot"]], numbers[column["above"], column["slot"]])
    elif column["test"] == ONE_VS_REST:
        node["pivot"] = column["below"]


@helper
def midpoint(low: float, high: float) -> float:
    """Halfway, without binary noise: 2.35, where floats would give 2.3499999999999996."""
    if low == high:
        return low
    middle = low / 2 + high / 2
    decimals = 14 - math.floor(math.log10(max(abs(low), abs(high))))
    if 0 <= decimals <= 22:  # such powers of ten are exact
        power = 10.0**decimals
        clean = np.rint(middle * power) / power + 0.0
        if low < clean < high:
            return float(clean)
    return middle if low <= middle < high else low
