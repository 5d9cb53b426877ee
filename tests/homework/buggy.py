"""ID3 as students write it, with one classic bug switched on. Nothing here comes from treeviz or the oracle's ID3."""

import math
from collections import Counter
from itertools import pairwise

import numpy as np

from tests.oracle import Condition, Node

CAUSES = {
    "summed": "not weighted",
    "averaged": "not weighted",
    "all rows": "on all the training rows",
    "shared list": "shared between siblings",
    "one term": "term left out",
    "nan loses": "NaN",
    "nan wins": "NaN",
    "rounded to 1": "rounded",
    "rounded to 2": "rounded",
    "swapped": "branches swapped",
    "lowest": "the lowest gain",
}
"""Each bug, and the words that name it."""


class Student:
    def __init__(self, rows, numeric=(), bug=""):
        self.rows, self.numeric, self.bug = rows, numeric, bug
        self.classes = sorted({row[-1] for row in rows})

    def tree(self):
        return self.id3(self.rows, list(range(len(self.rows[0]) - 1)), None)

    def id3(self, rows, attributes, default):
        if not rows:
            return Node(default)
        majority = Counter(row[-1] for row in rows).most_common(1)[0][0]
        splits = [split for column in attributes for split in self.splits(rows, column)]
        if len({row[-1] for row in rows}) == 1 or not splits:
            return Node(majority)
        split = self.choose(rows, splits)
        column = split[0].column
        if self.bug == "shared list":
            attributes.remove(column)
        elif column not in self.numeric or self.bug == "all rows":
            attributes = [other for other in attributes if other != column]
        children = [self.id3([row for row in rows if test.holds(row)], attributes, majority) for test in split]
        return Node(majority, list(zip(split, children[::-1] if self.bug == "swapped" else children, strict=True)))

    def splits(self, rows, column):
        if column not in self.numeric:
            return [[Condition(column, "=", value) for value in sorted({row[column] for row in self.rows})]]
        values = sorted({row[column] for row in (self.rows if self.bug == "all rows" else rows)})
        return [[Condition(column, sign, (low + high) / 2) for sign in ("<=", ">")] for low, high in pairwise(values)]

    def choose(self, rows, splits):
        gains = [self.gain(self.rows if self.bug == "all rows" else rows, split) for split in splits]
        if self.bug == "nan wins":
            return splits[np.argmax(gains)]
        if self.bug == "lowest":
            return splits[np.argmin(gains)]
        best, highest = splits[0], -math.inf
        for split, gain in zip(splits, gains, strict=True):
            if gain > highest:
                best, highest = split, gain
        return best

    def gain(self, rows, split):
        parts = [part for test in split if (part := [row for row in rows if test.holds(row)])]
        weights = {"summed": [1] * len(parts), "averaged": [1 / len(parts)] * len(parts)}
        shares = weights.get(self.bug, [len(part) / len(rows) for part in parts])
        gain = self.entropy(rows) - sum(share * self.entropy(part) for share, part in zip(shares, parts, strict=True))
        return round(gain, int(self.bug[-1])) if self.bug.startswith("rounded") else gain

    def entropy(self, rows):
        counts = Counter(row[-1] for row in rows)
        shares = [counts[label] / len(rows) for label in self.classes[self.bug == "one term" :]]
        of_zero = math.nan if self.bug.startswith("nan") else 0
        return -sum(share * math.log2(share) if share else of_zero for share in shares)
