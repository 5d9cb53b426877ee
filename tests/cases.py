"""Small seeded tables, each in the oracle's form and in the engine's."""

import random
from collections import Counter
from dataclasses import asdict, dataclass, field
from functools import cache

import numpy as np
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st

from tests import oracle
from treeviz.data.dataset import MISSING, UNSEEN, Attribute, Dataset, Rows, Schema
from treeviz.data.load import load
from treeviz.data.samples import SAMPLES
from treeviz.experiment import grow_on
from treeviz.lazy import cached_property
from treeviz.learn.id3 import BRANCHINGS
from treeviz.learn.impurity import GREEDY, HEURISTICS
from treeviz.settings import Settings


def examples(count):
    """Hypothesis settings that give the same examples on every run and machine."""
    return settings(
        max_examples=count,
        derandomize=True,
        deadline=None,
        phases=[Phase.explicit, Phase.generate],  # shrinking a seed takes minutes and simplifies nothing
        suppress_health_check=list(HealthCheck),
    )


@dataclass
class Case:
    """Rows as the oracle takes them: the class last, and None where a cell is missing."""

    train: list
    numeric: tuple = ()
    validation: list = field(default_factory=list)
    test: list = field(default_factory=list)
    names: tuple = ()

    def __post_init__(self):
        self.names = self.names or tuple(
            chr(ord("a") + column % 26) * (1 + column // 26) for column in range(len(self.train[0]) - 1)
        )

    @property
    def sets(self):
        return {"train": self.train, "validation": self.validation, "test": self.test}

    @cached_property
    def dataset(self):
        """Encoded here, so that the engine is tested apart from the reader."""
        *values, classes = (sorted(set(column) - {None}) for column in zip(*self.train, strict=True))
        new_classes = sorted({row[-1] for row in self.validation + self.test} - {None, *classes})
        attributes = tuple(
            Attribute(name, "numeric")
            if column in self.numeric
            else Attribute(name, "categorical", tuple(map(str, values[column])))
            for column, name in enumerate(self.names)
        )
        categorical = [column for column in range(len(values)) if column not in self.numeric]

        def code(cell, known):
            return MISSING if cell is None else known.index(cell) if cell in known else UNSEEN

        def encoded(rows):
            codes = np.array([[code(row[c], values[c]) for c in categorical] for row in rows], np.int16)
            numbers = np.array([[row[column] for column in self.numeric] for row in rows], float)
            labels = np.array([code(row[-1], classes + new_classes) for row in rows], np.int16)
            shapes = (len(rows), len(categorical)), (len(rows), len(self.numeric))
            return Rows(codes.reshape(shapes[0]), numbers.reshape(shapes[1]), labels).read_only()

        schema = Schema(attributes, "class", tuple(map(str, classes)))
        return Dataset(schema, *map(encoded, self.sets.values()), "", tuple(map(str, new_classes)))

    def grown(self, choices=None, **options):
        return grow_on(self.dataset, Settings(**options).growth, choices)

    def printed(self, **options):
        return str(self.grown(**options).tree)

    def id3(self, rng=None, **options):
        """The oracle, with the same options."""
        rules = asdict(Settings(**options).growth)
        del rules["balanced"]
        if rules["heuristic"] not in oracle.HEURISTICS:  # a new heuristic lends its impurity, and the rest is checked
            new = HEURISTICS[rules["heuristic"]]
            rules["heuristic"] = lambda labels: float(new.measure.impurity([*Counter(labels).values()])), new.ratio
        return oracle.ID3(self.train, self.numeric, **rules, rng=rng)

    def text(self, plain_tree):
        return oracle.printed(plain_tree, self.names)


def random_case(seed, rows=40, kinds="ccnn", classes=3, gaps=0.1):
    """`kinds` has a letter a column: categorical, numeric or binary. Few values make for many ties.

    The validation and test rows also have new values, new classes, values on thresholds, and no class at all.
    """
    rng = random.Random(seed)
    labels = rng.choice([["no", "yes", "maybe", "never"], [10, -3, 7, 2]])[:classes]
    steps = [rng.choice([1, 4, 10]) for _ in kinds]
    domains = [
        {
            "b": [0, 1],
            "c": ["red", "green", "blue", "grey"][: rng.randint(1, 4)],
            "n": [number / step for number in rng.sample(range(-9, 30), rng.choice([1, 2, 4, 8]))],
        }[kind]
        for kind, step in zip(kinds, steps, strict=True)
    ]
    rates = [rng.choice([0, gaps, 4 * gaps]) for _ in kinds]

    def row(strange):
        cells = [None if rng.random() < rate else rng.choice(known) for known, rate in zip(domains, rates, strict=True)]
        signal = sum(known.index(cell) for known, cell in zip(domains[:2], cells, strict=False) if cell is not None)
        cells.append(rng.choice(labels) if rng.random() < 0.4 else labels[signal % classes])
        if strange:
            novelties = [
                {"b": 2, "c": "new", "n": (rng.choice(known) + rng.choice(known)) / 2 if kind == "n" else None}[kind]
                for kind, known in zip(kinds, domains, strict=True)
            ]
            column = rng.randrange(len(cells))
            cells[column] = rng.choice([None, [*novelties, labels[0] * 5][column]])
        return cells

    train = [row(False) for _ in range(rows)]
    validation, test = ([row(index % 3 == 1) for index in range(30)] for _ in range(2))
    return Case(train, tuple(column for column, kind in enumerate(kinds) if kind == "n"), validation, test)


seeds = st.integers(0, 2**32 - 1)


def cases(most_rows=50):
    return st.builds(
        random_case,
        seeds,
        rows=st.sampled_from([most_rows, most_rows // 2, most_rows // 4]) | st.integers(1, most_rows),
        kinds=st.sampled_from(["ccnn", "bbbbb", "nnn", "ccc", "ncb", "n", "c"]),
        classes=st.integers(2, 4),
        gaps=st.sampled_from([0.1, 0]),
    )


SHAPES = {"branching": st.sampled_from(list(BRANCHINGS)), "ties": st.sampled_from(["first", "last"])}
shapes = st.fixed_dictionaries(SHAPES)
limited_shapes = st.fixed_dictionaries(SHAPES, optional={"max_depth": st.integers(0, 4), "min_rows": st.integers(1, 9)})
growths = st.fixed_dictionaries({"heuristic": st.sampled_from(GREEDY), **SHAPES})


@cache
def sample(name):
    """One of the project's samples, with nothing held out."""
    return load(*SAMPLES[name].sources)


def walk(node, rows, path=()):
    """Each node of an oracle's tree in printed order, with its rows and the conditions that lead to it."""
    yield node, rows, path
    for condition, child in node.branches:
        yield from walk(child, [row for row in rows if condition.holds(row)], (*path, condition))


def class_names(tree, labels):
    return [tree.schema.classes[label] for label in labels]
