"""Read one line of a printed tree, in the words of a schema."""

import math
import re
from dataclasses import dataclass, field
from itertools import islice

from treeviz.data.dataset import Schema
from treeviz.data.problems import quoted, quoted_list
from treeviz.data.spelling import Key, Spelling, fold, is_missing
from treeviz.errors import Cure, Message, TreevizError
from treeviz.learn.split import Operator
from treeviz.words import one_line

NO_CLASS = -1
"""Weka's `null`, on a branch that no row reaches."""
MOST_TRIES = 20
"""Names may hold operators and colons of their own, so this many of each are tried in a line."""

_SIGN = re.compile(r"<=|>=|!=|==|<>|[=<>≤≥≠]|\bis missing\b")
_OPERATORS = {
    **{sign: operator for operator in Operator for sign in (operator.typed, operator.typeset)},
    "==": Operator.EQUALS,
    "<>": Operator.DIFFERS,
    "<": Operator.AT_MOST,
    ">=": Operator.ABOVE,
    "≥": Operator.ABOVE,
}
_ROW_COUNTS = re.compile(r" \([0-9./]+\)$")


@dataclass(eq=False)
class Branch:
    """One line of a printed tree, or the `problem` with it."""

    line: int = 0
    attribute: int = -1
    operator: Operator = Operator.EQUALS
    value: float | None = None
    """A threshold or a category's code. None for a category that training lacks."""
    label: int | None = None
    problem: Message | None = None
    below: list["Branch"] = field(default_factory=list)

    @property
    def is_understood(self) -> bool:
        """Whether its test is one that a training row could pass."""
        return self.value is not None or self.operator is Operator.IS_MISSING


class LineReader:
    def __init__(self, schema: Schema) -> None:
        self.schema = schema
        self._attributes = {fold(one_line(attribute.name)): i for i, attribute in enumerate(schema.attributes)}
        self._class_spelling = Spelling(schema.target_keeps_case, is_class=True)
        self._classes = _codes(schema.classes, self._class_spelling)
        self._values: dict[int, dict[Key | None, int]] = {}
        self._known: dict[str, Branch | None] = {}

    def branch(self, number: int, text: str) -> Branch | None:
        """None unless the text starts with an attribute and an operator."""
        if text not in self._known:
            self._known[text] = self._best_reading(text)
        known = self._known[text]
        return known and Branch(number, known.attribute, known.operator, known.value, known.label, known.problem)

    def lone_class(self, text: str) -> int | None:
        """The class on a line that holds nothing else, but perhaps a colon."""
        label = self._class(text)
        return self._class(text.lstrip(": ")) if label is None else label

    def unknown_attribute(self, text: str) -> str:
        """What is wrong with a text that has a branch's form but is none; empty if it lacks the form."""
        if not (sign := _SIGN.search(text)):
            return ""
        names = quoted_list([attribute.name for attribute in self.schema.attributes])
        return f"{quoted(text[: sign.start()].strip())} is not an attribute. The data has {names}."

    def _best_reading(self, text: str) -> Branch | None:
        readings = []
        for sign in islice(_SIGN.finditer(text), MOST_TRIES):
            if (attribute := self._attributes.get(fold(text[: sign.start()]))) is not None:
                try:
                    readings.append(self._reading(attribute, sign[0], text[sign.end() :]))
                except TreevizError as error:
                    readings.append(Branch(problem=error.message))
        # Of `age` and `age > 30`, the longer name wins, unless only the shorter makes sense.
        return max(reversed(readings), key=lambda branch: branch.is_understood, default=None)

    def _reading(self, attribute: int, sign: str, rest: str) -> Branch:
        column, operator = self.schema.attributes[attribute], _OPERATORS[sign]
        value, outcome = self._value_and_outcome(attribute, rest)
        label = self._class(outcome) if outcome else None
        if outcome and label is None:
            raise TreevizError(f"{quoted(outcome)} is not a class. The data has {quoted_list(self.schema.classes)}.")
        if operator is Operator.IS_MISSING or (operator is Operator.EQUALS and is_missing(value)):
            return Branch(0, attribute, Operator.IS_MISSING, None, label)
        if (column.kind == "numeric") != (operator in (Operator.AT_MOST, Operator.ABOVE)):
            other = "categorical" if column.kind == "numeric" else "numeric"
            raise TreevizError(
                f"{quoted(column.name)} is {column.kind} in the data, so it cannot be tested with {sign}.",
                Cure(f"if it is meant to be {other}, change its kind", other),
            )
        pivot = _threshold(sign, value) if column.kind == "numeric" else self._code(attribute, value)
        return Branch(0, attribute, operator, pivot, label)

    def _value_and_outcome(self, attribute: int, rest: str) -> tuple[str, str]:
        """Split at the first colon that leaves a known value before it and a class, or nothing, after it."""
        colons = [colon.start() for colon in islice(re.finditer(":", rest), MOST_TRIES)]

        def sense(colon: int) -> tuple[bool, bool]:
            value = rest[:colon].strip()
            outcome = rest[colon + 1 :].strip()
            has_class = colon < len(rest) and (not outcome or self._class(outcome) is not None)
            is_value = self._code(attribute, value) is not None
            return is_value, has_class or (is_value and not outcome)

        best = max([*colons, len(rest)], key=sense)  # Weka's forks have no colon
        return rest[:best].strip(), rest[best + 1 :].strip()

    def _code(self, attribute: int, text: str) -> int | None:
        column = self.schema.attributes[attribute]
        spelling = Spelling(column.keeps_case)
        if attribute not in self._values:
            self._values[attribute] = _codes(column.values, spelling)
        codes = self._values[attribute]
        return codes.get(spelling.key(text), codes.get(spelling.key(text.strip("'\""))))

    def _class(self, text: str) -> int | None:
        if text.lower() == "null":
            return NO_CLASS
        keys = map(self._class_spelling.key, (text, _ROW_COUNTS.sub("", text).strip("'\" ")))
        return next((self._classes[key] for key in keys if key in self._classes), None)


def _codes(values: tuple[str, ...], spelling: Spelling) -> dict[Key | None, int]:
    return {spelling.key(one_line(value)): code for code, value in enumerate(values)}


def _threshold(sign: str, text: str) -> float:
    try:
        number = float(text.replace(",", ".").replace("−", "-"))
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise TreevizError(f"the threshold {quoted(text)} is not a number.")
    # `x < t` takes the same rows as `x <=` the number just below t.
    return math.nextafter(number, -math.inf) if sign in ("<", ">=", "≥") else number
