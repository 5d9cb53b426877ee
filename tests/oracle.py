"""A plain recursive ID3 and a plain copy-and-rescore pruner, for tests and benchmarks to compare the engine with.

Nothing here comes from treeviz, and nothing is meant to be fast. A row is a list of Python values with its class
last, and None where a cell is missing.
"""

import copy
import math
from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise

TIE = 1e-12


def entropy(labels):
    return -sum(count / len(labels) * math.log2(count / len(labels)) for count in Counter(labels).values())


def variance_impurity(labels):
    return (1 - sum((count / len(labels)) ** 2 for count in Counter(labels).values())) / 2


def gini(labels):
    return sum(count / len(labels) * (1 - count / len(labels)) for count in Counter(labels).values())


def misclassification(labels):
    return 1 - max(Counter(labels).values()) / len(labels)


HEURISTICS = {
    "information-gain": (entropy, False),
    "variance-impurity": (variance_impurity, False),
    "gain-ratio": (entropy, True),
    "gini": (gini, False),
    "misclassification": (misclassification, False),
}
"""Each one's impurity, and whether it divides the gain by the split information."""


@dataclass(frozen=True)
class Condition:
    column: int
    operator: str
    value: object = None

    def holds(self, row):
        cell = row[self.column]
        if cell is None or self.operator == "is missing":
            return cell is None and self.operator == "is missing"
        if self.operator in ("=", "!="):
            return (cell == self.value) == (self.operator == "=")
        return (cell <= self.value) == (self.operator == "<=")

    def text(self, names):
        value = repr(self.value).removesuffix(".0") if isinstance(self.value, float) else self.value
        return f"{names[self.column]} {self.operator}" + ("" if value is None else f" {value}")


@dataclass(eq=False)
class Node:
    label: object
    branches: list = field(default_factory=list)
    """(Condition, Node) pairs. A leaf has none."""


@dataclass(frozen=True)
class Split:
    conditions: list
    gain: float
    information: float


def classes_of(rows):
    return [row[-1] for row in rows]


def midpoint(low, high):
    """Halfway, to 15 significant digits where that is enough to part the two."""
    middle = low / 2 + high / 2
    rounded = round(middle, 14 - math.floor(math.log10(max(abs(low), abs(high))))) + 0.0
    return rounded if low < rounded < high else middle if middle < high else low


class ID3:
    """Grows trees on some rows. `numeric` lists the numeric columns. With an `rng`, every tie falls at random."""

    def __init__(
        self,
        rows,
        numeric=(),
        heuristic="information-gain",
        branching="multiway",
        ties="first",
        max_depth=None,
        min_rows=2,
        rng=None,
    ):
        self.rows, self.numeric, self.branching, self.ties, self.rng = rows, numeric, branching, ties, rng
        self.max_depth, self.min_rows = math.inf if max_depth is None else max_depth, min_rows
        self.impurity, self.ratio = HEURISTICS.get(heuristic, heuristic)
        self.values = [sorted({row[column] for row in rows} - {None}) for column in range(len(rows[0]) - 1)]

    def grow(self, rows=None, depth=0, default=None):
        rows = self.rows if rows is None else rows
        if not rows:
            return Node(default)
        counts = Counter(classes_of(rows))
        label = self.pick(sorted(label for label in counts if counts[label] == max(counts.values())))
        if len(counts) == 1 or depth >= self.max_depth or len(rows) < self.min_rows:
            return Node(label)
        best = self.best(self.candidates(rows))
        if not best:
            return Node(label)
        return self.fork(rows, self.pick(best[::-1] if self.ties == "last" else best), depth, label)

    def fork(self, rows, split, depth, label):
        parts = [[row for row in rows if condition.holds(row)] for condition in split.conditions]
        children = [self.grow(part, depth + 1, label) for part in parts]
        return Node(label, list(zip(split.conditions, children, strict=True)))

    def pick(self, tied):
        return self.rng.choice(tied) if self.rng else tied[0]

    def best(self, candidates):
        """The candidates that tie for the highest score."""
        if self.ratio and candidates:
            mean = sum(split.gain for split in candidates) / len(candidates)
            candidates = [split for split in candidates if split.gain >= mean - TIE]
        return _highest(candidates, self.score)

    def score(self, split):
        return split.gain / split.information if self.ratio else split.gain

    def candidates(self, rows):
        """The best split of each attribute that has one."""
        tied = (_highest(self.splits(rows, column), lambda split: split.gain) for column in range(len(self.values)))
        return [self.pick(splits) for splits in tied if splits]

    def splits(self, rows, column):
        """Every way to divide the rows by one attribute."""
        cells = {row[column] for row in rows}
        if len(cells) < 2:
            return []
        seen, missing = sorted(cells - {None}), [Condition(column, "is missing")] * (None in cells)
        if column in self.numeric and len(seen) > 1:
            thresholds = [midpoint(low, high) for low, high in pairwise(seen)]
            ways = [[("<=", threshold), (">", threshold)] for threshold in thresholds]
        elif column in self.numeric:
            ways = [[("<=", seen[0])]]
        elif self.branching == "multiway":
            ways = [[("=", value) for value in self.values[column]]]
        else:
            ways = [[("=", value), ("!=", value)] for value in seen] if len(seen) > 1 else [[("=", seen[0])]]
        return [self.scored(rows, [Condition(column, *test) for test in way] + missing) for way in ways]

    def scored(self, rows, conditions):
        parts = [part for condition in conditions if (part := [row[-1] for row in rows if condition.holds(row)])]
        remainder = sum(len(part) / len(rows) * self.impurity(part) for part in parts)
        information = entropy([place for place, part in enumerate(parts) for _ in part])
        return Split(conditions, self.impurity(classes_of(rows)) - remainder, information)


def best_tree(id3, rows, depth, default=None):
    """Tries every tree that `id3`'s tests can make. Returns the errors, the leaves and the tree."""
    counts = Counter(classes_of(rows))
    label = min(counts, key=lambda label: (-counts[label], label), default=default)
    best = len(rows) - counts[label], 1, Node(label)
    if depth == 0 or len(counts) < 2 or len(rows) < id3.min_rows:
        return best
    columns = sorted(range(len(id3.values)), reverse=id3.ties == "last")
    splits = [split for column in columns for split in id3.splits(rows, column)]
    for split in sorted(splits, key=lambda split: -round(split.gain, 11)):
        parts = [[row for row in rows if condition.holds(row)] for condition in split.conditions]
        errors, sizes, children = zip(*(best_tree(id3, part, depth - 1, label) for part in parts), strict=True)
        if (sum(errors), sum(sizes)) < best[:2]:
            best = sum(errors), sum(sizes), Node(label, list(zip(split.conditions, children, strict=True)))
    return best


def _highest(splits, score):
    top = max(map(score, splits), default=0)
    return [split for split in splits if score(split) >= top - TIE]


def predict(node, row):
    for condition, child in node.branches:
        if condition.holds(row):
            return predict(child, row)
    return node.label


def correct(tree, rows):
    return sum(predict(tree, row) == row[-1] for row in rows)


def forks(node):
    """In printed order."""
    return [node, *(fork for _, child in node.branches for fork in forks(child))] if node.branches else []


def leaves(node):
    return sum(leaves(child) for _, child in node.branches) or 1


def printed(tree, names):
    def lines(node, depth):
        for condition, child in node.branches:
            yield f"{'| ' * depth}{condition.text(names)} :" + ("" if child.branches else f" {child.label}")
            yield from lines(child, depth + 1)

    return "\n".join(lines(tree, 0)) or str(tree.label)


def split_mix(state):
    """Steele, Lea and Flood's SplitMix64."""
    while True:
        bits = state = (state + 0x9E3779B97F4A7C15) % 2**64
        bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        bits = (bits ^ bits >> 27) * 0x94D049BB133111EB % 2**64
        yield bits ^ bits >> 31


def draws(seed, K, trial):
    """One trial's random numbers. The seed, K and the trial's number each pick an output to seed the next stream."""
    state = 0
    for skipped in (seed, K, trial):
        state = next(split_mix(state + skipped * 0x9E3779B97F4A7C15))
    return split_mix(state)


def random_trial(tree, K, seed, trial):
    """A copy of the tree after one trial, numbered from 0."""
    tree, numbers = copy.deepcopy(tree), draws(seed, K, trial)
    for _ in range(1 + next(numbers) % K):
        if standing := forks(tree):
            standing[next(numbers) % len(standing)].branches = []
    return tree


def random_pruning(tree, validation, L, K, seed=0):
    best, most = tree, correct(tree, validation)
    for trial in range(L):
        pruned = random_trial(tree, K, seed, trial)
        if (score := correct(pruned, validation)) > most:
            best, most = pruned, score
    return best
