"""The test on one branch, such as `petal <= 2.45`."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Literal

from treeviz.data.dataset import Schema
from treeviz.learn import kernels
from treeviz.words import shortened

Operator = Literal["=", "!=", "<=", ">", "is missing"]


def number_text(number: float) -> str:
    """The shortest spelling that reads back as exactly this number."""
    return repr(float(number)).removesuffix(".0")


@dataclass(frozen=True)
class Condition:
    attribute: int
    name: str
    operator: Operator
    value: str | float = ""
    columns: tuple[str, ...] = field(default=(), compare=False, repr=False)
    """The names that `name` is among."""
    values: tuple[str, ...] = field(default=(), compare=False, repr=False)
    """The values that `value` is among."""

    @property
    def value_text(self) -> str:
        return self.value if isinstance(self.value, str) else number_text(self.value)

    @property
    def brief(self) -> str:
        """For a sentence or a label. Long names are shortened one by one, so that the operator is never lost."""
        return self.shortened(22)

    def shortened(self, length: int) -> str:
        name = shortened(self.name, length, self.columns)
        value = shortened(self.value_text, length, self.values)
        return f"{name} {self.operator} {value}".rstrip()

    def __str__(self) -> str:
        return f"{self.name} {self.operator} {self.value_text}".rstrip()


def condition_of(schema: Schema, fork: Any, branch: int) -> Condition:
    """The test on one branch of a `kernels.NODE` record."""
    index = int(fork["attribute"])
    attribute = schema.attributes[index]

    def condition(operator: Operator, value: str | float = "") -> Condition:
        return Condition(index, attribute.name, operator, value, schema.names, attribute.values)

    if fork["missing"] and branch == fork["branches"] - 1:
        return condition("is missing")
    if fork["test"] == kernels.THRESHOLD:
        return condition(">" if branch else "<=", float(fork["pivot"]))
    if fork["test"] == kernels.ONE_VS_REST:
        return condition("!=" if branch else "=", attribute.values[int(fork["pivot"])])
    return condition("=", attribute.values[branch])


def split_title(schema: Schema, fork: Any) -> str:
    """A fork's attribute, with its threshold or its one value if it has one."""
    if fork["test"] == kernels.MULTIWAY:
        return shortened(schema.attributes[int(fork["attribute"])].name, 28, schema.names)
    return condition_of(schema, fork, 0).brief


def merged(path: Iterable[Condition]) -> list[Condition]:
    """A path's conditions, grouped by attribute, without those that a later one implies."""
    kept: dict[int, dict[tuple[str, str | float], Condition]] = {}
    for condition in path:
        same = kept.setdefault(condition.attribute, {})
        if condition.operator == "=":
            same.clear()
        # A deeper bound is always the tighter one, while every excluded value counts.
        same[condition.operator, condition.value if condition.operator == "!=" else ""] = condition
    return [condition for same in kept.values() for condition in sorted(same.values(), key=lambda c: c.operator != ">")]
