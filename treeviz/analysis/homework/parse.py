"""Find the printed trees in a text: the course's format, in any spacing, or Weka's."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice

from treeviz.data.dataset import Schema
from treeviz.data.problems import quoted
from treeviz.data.spelling import Key, Spelling, fold, is_missing
from treeviz.errors import TreevizError
from treeviz.learn.conditions import Operator
from treeviz.words import listed, one_line

NO_CLASS = -1
"""Weka's `null`, on a branch that no row reaches."""
LONGEST_LINE = 100_000

_INDENT = re.compile(r"[|│\s]*")
_OPERATOR = re.compile(r"<=|>=|!=|==|<>|[=<>≤≥≠]|\bis missing\b")
_OPERATORS: dict[str, Operator] = {"==": "=", "<>": "!=", "≠": "!=", "≤": "<=", "<": "<=", "≥": ">", ">=": ">"}
_OPERATORS |= {"=": "=", "!=": "!=", "<=": "<=", ">": ">", "is missing": "is missing"}
_ROW_COUNTS = re.compile(r" \([0-9./]+\)$")


@dataclass(eq=False)
class Branch:
    """One line of a printed tree."""

    line: int
    attribute: int = -1
    operator: Operator = "="
    value: float | None = None
    """A threshold or a category's code. None for a category that training lacks."""
    label: int | None = None
    below: list["Branch"] = field(default_factory=list)

    @property
    def test(self) -> tuple[int, Operator, float | None]:
        return self.attribute, self.operator, self.value


@dataclass(eq=False)
class Submitted:
    """One tree: a root with no test of its own, or the reason that it cannot be read."""

    root: Branch
    heading: str = ""
    problem: str = ""


def parse(text: str, schema: Schema) -> list[Submitted]:
    """Every tree in a text. Raises TreevizError if there is none."""
    reader, lines = _Reader(schema), re.split(r"\r\n|[\r\n]", text)
    for number, line in enumerate(lines, 1):
        if line.strip():
            reader.read(number, line[:LONGEST_LINE])
    if trees := reader.trees or list(reader.single_leaves(lines)):
        return trees
    number, line = next(((n, line) for n, line in enumerate(lines, 1) if line.strip()), (0, ""))
    example = f"{schema.attributes[0].name} = … : {schema.classes[0]}" if schema.attributes else schema.classes[0]
    found = f"Line {number} is {quoted(line.strip())}" if number else "The text is empty"
    raise TreevizError(f"No tree was found. {found}, where a branch such as {quoted(example)} was expected.")


class _Reader:
    def __init__(self, schema: Schema) -> None:
        self.schema = schema
        self.trees: list[Submitted] = []
        self.open: list[tuple[int, Branch]] = []
        """The indent and branch of the lines that the next one may hang from."""
        self.heading = ""
        self.attributes = {fold(one_line(attribute.name)): i for i, attribute in enumerate(schema.attributes)}
        self.class_spelling = Spelling(schema.target_keeps_case, is_class=True)
        self.classes = self._codes(schema.classes, self.class_spelling)
        self.values: dict[int, dict[Key | None, int]] = {}
        self.known_lines: dict[str, Branch] = {}

    def read(self, number: int, line: str) -> None:
        margin = _INDENT.match(line)[0]  # type: ignore[index]
        body, bars = line[len(margin) :].strip(), margin.count("|") + margin.count("│")
        try:
            if branch := self._branch(number, body):
                # Without bars, the depth is in the spaces. With them, the spaces mean nothing.
                self._hang(branch, LONGEST_LINE * bars or len(margin.expandtabs(4)))
            elif self.open and self.open[-1][1].label is None and self._class(body.lstrip(": ")) is not None:
                self.open[-1][1].label = self._class(body.lstrip(": "))  # a class on a line of its own
            elif bars and (found := _OPERATOR.search(body)):
                names = listed(quoted(attribute.name) for attribute in self.schema.attributes)
                raise TreevizError(
                    f"{quoted(body[: found.start()].strip())} is not an attribute. The data has {names}."
                )
            elif bars and self.open and any(map(str.isalnum, body)):
                raise TreevizError(f"{quoted(body)} is not a branch of the form attribute = value : class.")
            elif body:
                self.open, self.heading = [], body if any(map(str.isalpha, body)) else self.heading
        except TreevizError as error:
            if not self.open:
                self._begin(number)
            self.trees[-1].problem = self.trees[-1].problem or f"Line {number}: {error}"

    def single_leaves(self, lines: list[str]) -> Iterator[Submitted]:
        for number, line in enumerate(lines, 1):
            if (label := self._class(line.strip().lstrip(": "))) not in (None, NO_CLASS):
                yield Submitted(Branch(number, label=label))

    def _begin(self, number: int) -> None:
        self.trees.append(Submitted(Branch(number), self.heading))
        self.open, self.heading = [(-1, self.trees[-1].root)], ""

    def _hang(self, branch: Branch, indent: int) -> None:
        has_bars = any(depth >= LONGEST_LINE for depth, _ in self.open[1:3])
        while self.open and (self.open[-1][0] >= indent or (has_bars and indent < LONGEST_LINE and len(self.open) > 1)):
            self.open.pop()
        # A line that cannot be another branch of the root starts the next tree.
        tops = self.open[0][1].below if len(self.open) == 1 else []
        if not self.open or any(
            top.attribute != branch.attribute or (top.test == branch.test and top.value is not None) for top in tops
        ):
            self._begin(branch.line)
        self.open[-1][1].below.append(branch)
        self.open.append((indent, branch))

    def _branch(self, number: int, body: str) -> Branch | None:
        if body not in self.known_lines:
            # A name may itself hold an operator, so each one in the line is tried.
            splits = (
                (self.attributes.get(fold(body[: at.start()])), at) for at in islice(_OPERATOR.finditer(body), 20)
            )
            attribute, found = next((split for split in splits if split[0] is not None), (None, None))
            if attribute is None or found is None:
                return None
            self.known_lines[body] = self._read_branch(attribute, found[0], body[found.end() :])
        known = self.known_lines[body]
        return Branch(number, *known.test, known.label)

    def _read_branch(self, attribute: int, sign: str, rest: str) -> Branch:
        column, operator = self.schema.attributes[attribute], _OPERATORS[sign]
        value, outcome = self._value_and_outcome(attribute, rest)
        label = self._class(outcome) if outcome else None
        if outcome and label is None:
            raise TreevizError(
                f"{quoted(outcome)} is not a class. The data has {listed(map(quoted, self.schema.classes))}."
            )
        if operator == "is missing" or (operator == "=" and is_missing(value)):
            return Branch(0, attribute, "is missing", None, label)
        if (column.kind == "numeric") != (operator in ("<=", ">")):
            other = "categorical" if column.kind == "numeric" else "numeric"
            raise TreevizError(
                f"{quoted(column.name)} is {column.kind} in the data, so it cannot be tested with {sign}. "
                f"If it is meant to be {other}, change its kind (--{other})."
            )
        if column.kind == "categorical":
            return Branch(0, attribute, operator, self._code(attribute, value), label)
        threshold = _number(value)
        # `x < t` takes the same rows as `x <=` the number just below t.
        return Branch(
            0,
            attribute,
            operator,
            math.nextafter(threshold, -math.inf) if sign in ("<", ">=", "≥") else threshold,
            label,
        )

    def _value_and_outcome(self, attribute: int, rest: str) -> tuple[str, str]:
        """Split at the colon. Values and classes may hold colons too, so a split that makes sense is preferred."""
        splits = [
            (rest[: colon.start()].strip(), rest[colon.end() :].strip()) for colon in islice(re.finditer(":", rest), 20)
        ]
        splits.append((rest.strip(), ""))
        sound = [split for split in splits if not split[1] or self._class(split[1]) is not None]
        known = (split for split in (*sound, *splits) if self._code(attribute, split[0]) is not None)
        return next(known, sound[0] if len(sound) > 1 else splits[0])

    def _code(self, attribute: int, text: str) -> int | None:
        column = self.schema.attributes[attribute]
        spelling = Spelling(column.keeps_case)
        if attribute not in self.values:
            self.values[attribute] = self._codes(column.values, spelling)
        codes = self.values[attribute]
        return codes.get(spelling.key(text), codes.get(spelling.key(text.strip("'\""))))

    def _class(self, text: str) -> int | None:
        if text.lower() == "null":
            return NO_CLASS
        spellings = (text, _ROW_COUNTS.sub("", text).strip("'\" "))
        return next((self.classes[key] for key in map(self.class_spelling.key, spellings) if key in self.classes), None)

    @staticmethod
    def _codes(values: tuple[str, ...], spelling: Spelling) -> dict[Key | None, int]:
        return {spelling.key(one_line(value)): code for code, value in enumerate(values)}


def _number(text: str) -> float:
    try:
        number = float(text.replace(",", "."))
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise TreevizError(f"the threshold {quoted(text)} is not a number.")
    return number
