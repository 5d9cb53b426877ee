"""A fork's test, such as `petal <= 2.45`, and the condition on each of its branches."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from enum import Enum
from typing import Any

import numpy as np

from treeviz.compiled import Array
from treeviz.data.dataset import Attribute, Schema
from treeviz.learn import storage
from treeviz.words import shortened


class Operator(Enum):
    """Each as it is typed, as it is typeset, and in words."""

    EQUALS = "=", "=", "is"
    DIFFERS = "!=", "≠", "is not"
    AT_MOST = "<=", "≤", "is at most"
    ABOVE = ">", ">", "is above"
    IS_MISSING = "is missing", "is missing", "is missing"

    def __init__(self, typed: str, typeset: str, words: str) -> None:
        self.typed, self.typeset, self.words = typed, typeset, words


@dataclass(frozen=True)
class Notation:
    """How conditions are written. The default is the one that programs read."""

    is_typeset: bool = False
    yes_or_no: frozenset[str] = frozenset()
    """The attributes whose 0 and 1 read as no and yes."""

    def value(self, name: str, value: str) -> str:
        return ANSWERS.get(value, value) if name in self.yes_or_no else value

    def sign(self, operator: Operator) -> str:
        return operator.typeset if self.is_typeset else operator.typed

    @contextmanager
    def in_use(self) -> Iterator[None]:
        """For this thread. Text that is cached meanwhile needs the notation in its key."""
        token = _IN_USE.set(self)
        try:
            yield
        finally:
            _IN_USE.reset(token)


ANSWERS = {"0": "no", "1": "yes"}
AS_PRINTED = Notation()
_IN_USE = ContextVar("notation", default=AS_PRINTED)


def notation() -> Notation:
    return _IN_USE.get()


@dataclass(frozen=True)
class Condition:
    """What the rows on one branch have in common."""

    schema: Schema = field(compare=False, repr=False)
    attribute: int
    operator: Operator
    value: str | float = ""

    @property
    def column(self) -> Attribute:
        return self.schema.attributes[self.attribute]

    @property
    def name(self) -> str:
        return self.column.name

    @property
    def value_text(self) -> str:
        return notation().value(self.name, self.value) if isinstance(self.value, str) else self.column.text(self.value)

    def __str__(self) -> str:
        return f"{self.name} {self.operator.typed} {self.value_text}".rstrip()

    @property
    def words(self) -> str:
        """The operator, for a sentence."""
        for_dates = {Operator.AT_MOST: "is no later than", Operator.ABOVE: "is after"} if self.column.is_date else {}
        return for_dates.get(self.operator, self.operator.words)

    @property
    def typeset(self) -> str:
        return f"{self.name} {self.operator.typeset} {self.value_text}".rstrip()

    def shortened(self, length: int = 22) -> str:
        """For a sentence or a label. Long names are shortened one by one, so that the operator is never lost."""
        name = shortened(self.name, length, self.schema.names)
        value = shortened(self.value_text, length, self.column.values)
        return f"{name} {notation().sign(self.operator)} {value}".rstrip()


def merged(path: Iterable[Condition]) -> list[Condition]:
    """A path's conditions, grouped by attribute, without those that a later one implies."""
    kept: dict[int, dict[object, Condition]] = {}
    for condition in path:
        on_attribute = kept.setdefault(condition.attribute, {})
        if condition.operator is Operator.EQUALS:
            on_attribute.clear()
        # Every excluded value counts, but a deeper bound replaces the one before, since it is always tighter.
        on_attribute[condition.value if condition.operator is Operator.DIFFERS else condition.operator] = condition
    return [condition for each in kept.values() for condition in sorted(each.values(), key=_lower_bound_first)]


def _lower_bound_first(condition: Condition) -> bool:
    return condition.operator is not Operator.ABOVE


@dataclass(frozen=True)
class Split(ABC):
    """A test of one attribute. The branches for known values come first, and then any for missing cells."""

    schema: Schema = field(compare=False, repr=False)
    attribute: int
    has_missing_branch: bool = field(default=False, kw_only=True)

    @property
    @abstractmethod
    def known_branches(self) -> int:
        """How many branches are for known values."""

    @abstractmethod
    def _known_branch(self, branch: int) -> Condition: ...

    @abstractmethod
    def _stored(self) -> tuple[int, float]:
        """The kernels' test and pivot."""

    @property
    def column(self) -> Attribute:
        return self.schema.attributes[self.attribute]

    @property
    def branch_count(self) -> int:
        return self.known_branches + self.has_missing_branch

    def branch(self, branch: int) -> Condition:
        if branch == self.known_branches:
            return Condition(self.schema, self.attribute, Operator.IS_MISSING)
        return self._known_branch(branch)

    @property
    def branches(self) -> list[Condition]:
        return list(map(self.branch, range(self.branch_count)))

    def route(self, values: Array) -> Array:
        """The branch that each of the attribute's numbers or codes takes, or -1. The tree's own kernel decides."""
        stump = np.zeros(1 + self.branch_count, storage.NODE)
        stump[0] = self.record()
        stump["slot"][0] = 0
        stump["first_child"][0] = 1
        column = np.reshape(values, (-1, 1))
        if self.column.kind == "numeric":
            return storage.route(stump, np.empty((len(column), 0), np.int16), column.astype(float)) - 1
        return storage.route(stump, column.astype(np.int16), np.empty((len(column), 0))) - 1

    def __str__(self) -> str:
        return self.branch(0).shortened()

    # To and from the kernels' storage, for `learn/` alone.

    def record(self) -> tuple[float, ...]:
        """The fields of a `storage.NODE` that has this test, and no place in a tree yet."""
        test, pivot = self._stored()
        slot = self.schema.slots[self.attribute]
        return pivot, 0, 0, 0, self.attribute, slot, self.branch_count, 0, test, self.has_missing_branch

    @staticmethod
    def of_record(schema: Schema, record: Iterable[Any]) -> Split:
        pivot, _, _, _, attribute, _, branches, _, test, missing = record
        if test == storage.MULTIWAY:
            return MultiwaySplit(schema, attribute, has_missing_branch=bool(missing))
        has_both_sides = branches - missing == 2
        if test == storage.THRESHOLD:
            return ThresholdSplit(schema, attribute, float(pivot), has_both_sides, has_missing_branch=bool(missing))
        return OneVsRestSplit(schema, attribute, int(pivot), has_both_sides, has_missing_branch=bool(missing))


@dataclass(frozen=True)
class MultiwaySplit(Split):
    """A branch for each category."""

    @property
    def known_branches(self) -> int:
        return len(self.column.values)

    def _known_branch(self, branch: int) -> Condition:
        return Condition(self.schema, self.attribute, Operator.EQUALS, self.column.values[branch])

    def _stored(self) -> tuple[int, float]:
        return storage.MULTIWAY, 0

    def __str__(self) -> str:
        return shortened(self.column.name, 28, self.schema.names)


@dataclass(frozen=True)
class ThresholdSplit(Split):
    """`<=` and then `>`."""

    threshold: float
    has_both_sides: bool = True
    """False where the known values are all alike, so that only the missing cells make the split."""

    @property
    def known_branches(self) -> int:
        return 1 + self.has_both_sides

    def _known_branch(self, branch: int) -> Condition:
        return Condition(self.schema, self.attribute, Operator.ABOVE if branch else Operator.AT_MOST, self.threshold)

    def _stored(self) -> tuple[int, float]:
        return storage.THRESHOLD, self.threshold


@dataclass(frozen=True)
class OneVsRestSplit(Split):
    """`=` and then `!=`."""

    code: int
    """The one value, as an index into the attribute's."""
    has_both_sides: bool = True

    @property
    def known_branches(self) -> int:
        return 1 + self.has_both_sides

    def _known_branch(self, branch: int) -> Condition:
        operator = Operator.DIFFERS if branch else Operator.EQUALS
        return Condition(self.schema, self.attribute, operator, self.column.values[self.code])

    def _stored(self) -> tuple[int, float]:
        return storage.ONE_VS_REST, self.code
