"""Small tables to grow a tree from by hand, a new one for each seed."""

from dataclasses import dataclass, replace
from itertools import product
from math import inf
from random import Random
from typing import TypeAlias

import numpy as np

from treeviz.data.dataset import Attribute, Rows, Schema
from treeviz.learn.candidates import candidates
from treeviz.learn.id3 import Growth, grow
from treeviz.learn.impurity import distinct_name
from treeviz.settings import Settings

ROWS = 12
DEPTHS = (2, 3)
FEWEST_OF_A_CLASS = 4
FEWEST_LEAVES = 5
LEAST_LEADS = {"information-gain": 0.02, "variance-impurity": 0.005, "gain-ratio": 0.02}
"""Of the best score over the next, so that sums rounded by hand cannot tie either. Gini follows variance impurity."""

Rule: TypeAlias = int | tuple[int, list["Rule"]]
"""A class, or an attribute with a rule for each of its values."""


def _theme(target: str, **attributes: str) -> Schema:
    columns = (Attribute(name, "categorical", tuple(sorted(values.split()))) for name, values in attributes.items())
    return Schema(tuple(columns), target, ("No", "Yes"))


# In none of these can common sense guess the answer, or contradict it.
THEMES = (
    _theme("Friendly", Skin="Blue Green Purple", Eyes="One Three", Antennae="Curly Straight", Voice="Deep High Silent"),
    _theme("Hatches", Shell="Bumpy Smooth", Colour="Gold Grey Red", Nest="Cave Cliff Marsh", Size="Large Small"),
    _theme("Glows", Cap="Bell Flat Round", Stem="Short Tall", Spots="Plain Spotted", Soil="Clay Moss Sand"),
    _theme("Works", Colour="Amber Pink Teal", Smell="Mint Smoke", Bottle="Clay Glass Tin", Texture="Fizzy Still"),
    _theme("Dances", Head="Dome Round Square", Drive="Legs Tracks Wheels", Paint="Matt Shiny", Arms="Long Short"),
    _theme("Sings", Beak="Hooked Long Short", Tail="Fan Forked", Feathers="Brown White Yellow", Crest="Low Tall"),
    _theme("Flies", Wings="Dotted Striped", Legs="Thick Thin", Home="Bark Leaf Pond", Colour="Black Copper Green"),
    _theme("Treasure", Coast="Reef Rock Sand", Trees="Oak Palm Pine", Shape="Long Round", Side="North South"),
)


@dataclass(frozen=True)
class Exercise:
    schema: Schema
    rows: Rows

    @classmethod
    def of(cls, seed: int) -> "Exercise":
        """Tables are drawn until one has a single right tree by each heuristic, of a depth that suits a page."""
        random = Random(seed)
        schema = THEMES[_below(random, len(THEMES))]
        while not (exercise := cls(schema, _drawn_rows(schema, random)))._is_fair():
            pass
        return exercise

    def _is_fair(self) -> bool:
        schema, rows = self.schema, self.rows
        if np.bincount(rows.labels, minlength=2).min() < FEWEST_OF_A_CLASS:
            return False
        if any(len(set(rows.values(schema, place))) < len(each.values) for place, each in enumerate(schema.attributes)):
            return False
        growths = [replace(Settings().growth, heuristic=name) for name in LEAST_LEADS]
        if grow(schema, rows, growths[0]).leaves < FEWEST_LEAVES:
            return False
        return all(_depth_without_ties(schema, rows, growth) in DEPTHS for growth in growths)

    def csv(self) -> str:
        schema, rows = self.schema, self.rows
        lines = [schema.names]
        for codes, label in zip(rows.codes.tolist(), rows.labels.tolist(), strict=True):
            cells = (attribute.values[code] for attribute, code in zip(schema.attributes, codes, strict=True))
            lines.append((*cells, schema.classes[label]))
        return "".join(",".join(line) + "\n" for line in lines)


def has_one_tree(settings: Settings) -> bool:
    """Whether an exercise is free of ties under these settings."""
    return distinct_name(settings.heuristic) in LEAST_LEADS and settings.branching == Settings().branching


def _below(random: Random, count: int) -> int:
    """Only `random()` is promised to give the same numbers in every Python, so a student's table never changes."""
    return int(random.random() * count)


def _drawn_rows(schema: Schema, random: Random) -> Rows:
    """Different rows, with the classes that a hidden rule gives them."""
    rule = _drawn_rule(schema, list(range(len(schema.attributes))), random)
    every_row = product(*(range(len(attribute.values)) for attribute in schema.attributes))
    codes = sorted(every_row, key=lambda _: random.random())[:ROWS]
    labels = [_class_by(rule, row) for row in codes]
    return Rows(np.array(codes, np.int16), np.empty((ROWS, 0)), np.array(labels, np.int16))


def _drawn_rule(schema: Schema, unused: list[int], random: Random) -> Rule:
    depth = len(schema.attributes) - len(unused)
    if random.random() < depth / max(DEPTHS):
        return _below(random, len(schema.classes))
    attribute = unused[_below(random, len(unused))]
    others = [each for each in unused if each != attribute]
    return attribute, [_drawn_rule(schema, others, random) for _ in schema.attributes[attribute].values]


def _class_by(rule: Rule, row: tuple[int, ...]) -> int:
    return rule if isinstance(rule, int) else _class_by(rule[1][row[rule[0]]], row)


def _depth_without_ties(schema: Schema, rows: Rows, growth: Growth) -> float:
    """Of the tree of these rows. Infinite if two attributes nearly tie, or a branch has no rows to give it a class."""
    if len(set(rows.labels.tolist())) < 2:
        return 0 if len(rows) else inf
    # A student's gain ratio may lack C4.5's rule about the mean gain, so the best must lead with or without it.
    best, *others = sorted(candidates(schema, rows, growth), key=lambda each: -each.score)
    if not best.best or best.score - (others[0].score if others else 0) < LEAST_LEADS[growth.heuristic]:
        return inf
    taken = best.split.route(rows.values(schema, best.attribute))
    parts = (rows.take(taken == branch) for branch in range(best.split.branch_count))
    return 1 + max(_depth_without_ties(schema, part, growth) for part in parts)
