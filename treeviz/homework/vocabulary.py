"""The words of a printed tree, in a schema's terms: attributes, values, thresholds, classes and counts.

All the formats share it. A class's trees repeat the same few phrases, so each is read once.
"""

import math
import re
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

import pyarrow as pa

from treeviz.data.columns.categories import digits_of
from treeviz.data.columns.dates import read_dates
from treeviz.data.dataset import Attribute, Schema
from treeviz.data.spelling import Key, Spelling, fold, is_missing
from treeviz.errors import Cure, Message, TreevizError
from treeviz.homework.printed import NO_CLASS, Counts, Test
from treeviz.lazy import cached_property
from treeviz.learn.split import Operator
from treeviz.words import one_line, quoted, quoted_list

MOST_TRIES = 20
"""Names may hold signs and colons of their own, so this many of each are tried in a line."""
LONGEST = 20_000
"""A longer text is no name, value, class or list of counts."""
MOST_REMEMBERED = 50_000

SIGN = re.compile(r"<=|>=|!=|==|<>|[=<>≤≥≠]|\bis missing\b")
LEADS_TO = re.compile(r":|-{1,3}>|={1,2}>|[→⇒]|\b(?:then|THEN)\b")
"""What stands between a test and its class."""
JOINS_TESTS = re.compile(r"(?i)(\band\b|[,&∧^])[^=<>≤≥≠,&]{1,80}[=<>≤≥≠]")

_OPERATORS = {
    **{sign: operator for operator in Operator for sign in (operator.typed, operator.typeset)},
    "==": Operator.EQUALS,
    "<>": Operator.DIFFERS,
    "<": Operator.AT_MOST,
    ">=": Operator.ABOVE,
    "≥": Operator.ABOVE,
}
_STRICT = ("<", ">=", "≥")
_BRACKETS = {")": "(", "]": "[", "}": "{"}
_FIGURE = r"[0-9]{1,12}(?:\.[0-9]{0,20})?"
_PERCENTAGE = re.compile(rf"({_FIGURE}) ?%")
_ROWS = re.compile(rf"(?i)(?:(?:n|rows|samples|count) ?[=:] ?)?({_FIGURE})(?:[+-]| rows?| samples?| examples?)?")
_SCORE = re.compile(rf"(?i)[a-z ]{{0,20}}(gain|entropy|gini|impurity|ig|ratio) ?[=:]? ?-?{_FIGURE}")
_NAMED_COUNTS = [
    re.compile(rf"(?P<label>.+?) ?[:=] ?(?P<count>{_FIGURE})"),
    re.compile(rf"(?P<count>{_FIGURE}) (?P<label>.+)"),
    re.compile(rf"(?P<label>.+) (?P<count>{_FIGURE})"),
]


class Outcome(NamedTuple):
    """What follows a test: a class, counts, both or neither."""

    label: int | None = None
    counts: Counts | None = None


class Vocabulary:
    def __init__(self, schema: Schema) -> None:
        self.schema = schema
        self._attributes = _other_names(schema)
        self._attributes |= {fold(one_line(column.name)): place for place, column in enumerate(schema.attributes)}
        self._class_spelling = Spelling(schema.target_keeps_case, is_class=True, missing=())
        self._classes = _codes(schema.classes, self._class_spelling)
        self._class_prefix = re.compile(
            rf"(?i)(?:class|label|leaf|predict(?:ion)?|return|{re.escape(schema.target)}) ?(?:[:=]| ) ?"
        )
        remember = lru_cache(MOST_REMEMBERED)
        self.attribute = remember(self._attribute)
        self.branch = remember(self._branch)
        self.test = remember(self._test)
        self.outcome = remember(self._outcome)
        self._values = lru_cache(None)(self._values_of)

    # Whole lines.

    def _branch(self, text: str) -> tuple[Test, Outcome] | Message | None:
        """A line such as `a = x : yes`, or its problem. None unless it starts with an attribute and a sign."""
        if len(text) > 3 * LONGEST:
            return None
        readings: list[tuple[Test, Outcome]] = []
        problem = None
        for sign in islice(SIGN.finditer(text), MOST_TRIES):
            name = text[: sign.start()].strip()
            if self.attribute(name) is not None or self._indicator(name):
                try:
                    readings.append(self.test_and_outcome(name, sign[0], text[sign.end() :]))
                except TreevizError as error:
                    problem = error.message
        # Of `age` and `age > 30`, the longer name wins, unless only the shorter makes sense.
        return max(reversed(readings), key=lambda reading: not reading[0].is_unseen, default=problem)

    def test_and_outcome(self, name: str, sign: str, rest: str) -> tuple[Test, Outcome]:
        """Divide the rest of a line where that leaves a known value before, and a class or nothing after."""
        unseen = problem = no_class = None
        for value, counts, after in self._divisions(rest):
            outcome = self.outcome(after)
            try:
                test = self.test(name, sign, value)
            except TreevizError as error:
                problem = problem or error
                continue
            if outcome is None:
                no_class = no_class or (None if test.is_unseen else self.not_a_class(after))
                continue
            reading = test, Outcome(outcome.label, outcome.counts or counts)
            if not test.is_unseen:
                return reading
            unseen = unseen or reading
        if no_class or not unseen:
            raise no_class or problem or self.not_a_class(rest)
        return unseen

    def _divisions(self, rest: str) -> Iterator[tuple[str, Counts | None, str]]:
        """Each way to cut a text into a value, its counts, and what follows them."""
        marks = [mark.span() for mark in islice(LEADS_TO.finditer(rest), MOST_TRIES)]
        for start, end in [*marks, (len(rest), len(rest))]:  # Weka's forks have no colon
            value, after = rest[:start].strip(), rest[end:].strip()
            yield value, None, after
            bare, counts = self._without_counts(value)
            if counts:
                yield bare, counts, after

    # Tests.

    def _attribute(self, name: str) -> int | None:
        name = fold(name)
        return self._attributes.get(name, self._attributes.get(re.sub("^(el)?if ", "", name).strip("'\"[]?: ")))

    def not_an_attribute(self, name: str) -> TreevizError:
        names = quoted_list([attribute.name for attribute in self.schema.attributes])
        return TreevizError(f"{quoted(name)} is not an attribute. The data has {names}.")

    def code(self, attribute: int, text: str) -> int | None:
        spelling, codes = Spelling(self.schema.attributes[attribute].keeps_case, missing=()), self._values(attribute)
        return codes.get(spelling.key(text), codes.get(spelling.key(text.strip("'\""))))

    def may_be_value(self, text: str) -> bool:
        """Whether it could be a branch of some attribute, as `Rain` and `<= 2` could."""
        if (sign := SIGN.match(text)) and re.match(r"-?[0-9]|$", text[sign.end() :].strip()):
            return sign[0] != "="
        values = {text, text[sign.end() :].strip()} if sign else {text}
        return any(Spelling().key(value.strip("'\"")) in self._all_values for value in values)

    def mentions_value(self, text: str) -> bool:
        """Whether a text is a branch in some other words, as `Outlook is Rain`, `Value: Rain` and `Rain:` are."""
        first, *others = re.findall(r"[\w.-]+", text[:LONGEST]) or [""]
        if not others:
            return first[:1].isalpha() and self.label(first) is None and self.may_be_value(first)
        names_attribute = self.attribute(first) is not None or first.lower() in ("value", "branch", "case")
        return names_attribute and len(others) < 4 and self.may_be_value(others[-1])

    @cached_property
    def _all_values(self) -> set[Key | None]:
        return {Spelling().key(one_line(value)) for column in self.schema.attributes for value in column.values}

    def _values_of(self, attribute: int) -> dict[Key | None, int]:
        column = self.schema.attributes[attribute]
        return _codes(column.values, Spelling(column.keeps_case, missing=()))

    def edge(self, name: str, text: str) -> Test:
        """A test whose attribute was named apart from it, so that its text is `x` or `<= 2`."""
        return self.test(name, *self.sign_and_value(name, text))

    def sign_and_value(self, name: str, text: str) -> tuple[str, str]:
        attribute, sign = self.attribute(name), SIGN.match(text)
        if sign and (attribute is None or self.code(attribute, text) is None):
            return sign[0], text[sign.end() :].strip()
        return "=", text

    def _test(self, name: str, sign: str, value: str) -> Test:
        attribute, operator = self.attribute(name), _OPERATORS[sign]
        if attribute is None:
            return self._test_of_indicator(name, sign, value)
        column, code = self.schema.attributes[attribute], self.code(attribute, value)
        says_missing = code is None and (is_missing(value.strip("'\"")) or value.lower() in ("missing", "none"))
        if (operator is Operator.IS_MISSING and not value) or (operator is Operator.EQUALS and value and says_missing):
            return Test(attribute, Operator.IS_MISSING)
        if operator is Operator.IS_MISSING or not value:
            raise TreevizError(f"{quoted(f'{name} {sign} {value}'.strip())} is not a whole test.")
        if code is None and JOINS_TESTS.search(value):
            cause = f"{quoted(f'{name} {sign} {value}')} joins several tests, and such rules are not read."
            raise TreevizError(cause, Cure("print the tree with one test a line"))
        is_threshold = operator in (Operator.AT_MOST, Operator.ABOVE)
        if is_threshold and column.kind == "numeric":
            threshold, rounding = (self._date(sign, value), 0) if column.is_date else _threshold(sign, value)
            return Test(attribute, operator, threshold, value, rounding, sign in _STRICT)
        if is_threshold and self._parts_two_numbers(column, sign, value):
            return Test(attribute, Operator.EQUALS, int(operator is Operator.ABOVE), value)
        if is_threshold or column.kind == "numeric":
            other = "categorical" if column.kind == "numeric" else "numeric"
            raise TreevizError(
                f"{quoted(column.name)} is {column.kind} in the data, so it cannot be tested with {sign}.",
                Cure(f"if it is meant to be {other}, change its kind", other),
            )
        return Test(attribute, operator, code, value)

    def _date(self, sign: str, text: str) -> float:
        """As `_threshold`. A date is never taken as rounded."""
        readings = read_dates(pa.array([one_line(text).strip("'\"")]))
        dates = {order: float(seconds[0]) for order, seconds in readings.items() if not math.isnan(seconds[0])}
        likely = {dates[order]} if (order := self.schema.dates or "") in dates else set(dates.values())
        if len(likely) != 1:
            raise TreevizError(f"the threshold {quoted(text)} is not a date such as 2024-05-31.")
        return _at_most(sign, likely.pop())

    @staticmethod
    def _parts_two_numbers(column: Attribute, sign: str, value: str) -> bool:
        """scikit-learn and rpart test a column of 0 and 1 with `<= 0.5`."""
        try:
            low, high = digits_of(column.values) or map(float, column.values)
            return low <= _threshold(sign, value)[0] < high
        except ValueError:
            return False

    def _indicator(self, name: str) -> tuple[int, int] | None:
        """The attribute and the code of a one-hot column, such as `Outlook_Sunny`."""
        for mark in islice(re.finditer("_", name), MOST_TRIES):
            attribute = self.attribute(name[: mark.start()])
            if attribute is not None and (code := self.code(attribute, name[mark.end() :])) is not None:
                return attribute, code
        return None

    def _test_of_indicator(self, name: str, sign: str, value: str) -> Test:
        indicator, operator = self._indicator(name), _OPERATORS[sign]
        if (
            not indicator
            or operator not in (Operator.AT_MOST, Operator.ABOVE)
            or not 0 <= _threshold(sign, value)[0] < 1
        ):
            raise self.not_an_attribute(name)
        attribute, code = indicator
        return Test(attribute, Operator.EQUALS if operator is Operator.ABOVE else Operator.DIFFERS, code, value)

    # Classes and counts.

    def label(self, text: str) -> int | None:
        """The class that a text is, perhaps quoted or in a list of one."""
        keys = map(self._class_spelling.key, (text, text.strip("'\"[] ")))
        label = next((self._classes[key] for key in keys if key in self._classes), None)
        return NO_CLASS if label is None and text.lower() in ("null", "none") else label

    def not_a_class(self, text: str) -> TreevizError:
        return TreevizError(f"{quoted(text.strip())} is not a class. The data has {quoted_list(self.schema.classes)}.")

    def _outcome(self, text: str) -> Outcome | None:
        """None unless all of the text is understood."""
        if not text or len(text) > LONGEST:
            return None if text else Outcome()
        if (label := self._announced_class(text)) is not None:
            return Outcome(label)
        bare, counts = self._without_counts(text)
        if counts and not bare:
            return Outcome(None, counts)
        if counts and (label := self._announced_class(bare)) is not None:
            return Outcome(label, counts)
        # The counts may come first, as in scikit-learn's `weights: [3, 0] class: no`.
        before, bracket, after = text.removeprefix("weights:").partition("]")
        bare, counts = self._without_counts(before + bracket)
        label = self._announced_class(after.strip())
        return Outcome(label, counts) if counts and not bare and label is not None else None

    def _announced_class(self, text: str) -> int | None:
        """A class, perhaps after an arrow or a word such as `class:`."""
        for prefix in (LEADS_TO, self._class_prefix):
            if (label := self.label(text)) is not None:
                return label
            if found := prefix.match(text):
                text = text[found.end() :].strip()
        return self.label(text)

    def _without_counts(self, text: str) -> tuple[str, Counts | None]:
        """A text without the one or two notes at its end, and the first of them."""
        text, counts = text.strip(), None
        for _ in range(2):
            start = text.rfind(_BRACKETS.get(text[-1:], " "))
            note = text[max(start, 0) :].strip()
            found = self.counts(note) if note[-1:] in (*_BRACKETS, "%") else None
            if not found:
                break
            text, counts = text[: max(start, 0)].rstrip(), found
        return text, counts

    def counts(self, note: str) -> Counts | None:
        """Such as `[84 19]`, `[13 no/1 yes]`, `(3.0/1.0)` or `(100%)`."""
        if len(note) > LONGEST:
            return None
        counts = Counts(note)
        items = [" ".join(item.split()) for item in re.split("[,;/]", note.strip("()[]{}"))]
        for item in items:
            # Where the classes are numbers, `[3 0]` is two counts, but `[3 0/1 1]` names its classes.
            figures = [_ROWS.fullmatch(word) for word in ([item] if _ROWS.fullmatch(item) else item.split())]
            are_figures = bool(figures) and all(figures)
            if percentage := _PERCENTAGE.fullmatch(item):
                counts = replace(counts, percentages=(*counts.percentages, percentage[1]))
            elif (len(items) > 1 or not are_figures) and (named := self._named_count(item)):
                counts = replace(counts, by_class=(*counts.by_class, named))
            elif are_figures:
                counts = replace(counts, unnamed=(*counts.unnamed, *(float(each[1]) for each in figures if each)))
            elif not _SCORE.fullmatch(item):
                return None
        return counts

    def _named_count(self, item: str) -> tuple[int, float] | None:
        for found in filter(None, (pattern.fullmatch(item) for pattern in _NAMED_COUNTS)):
            if (label := self.label(found["label"])) not in (None, NO_CLASS):
                assert label is not None
                return label, float(found["count"])
        return None


def _codes(values: tuple[str, ...], spelling: Spelling) -> dict[Key | None, int]:
    return {spelling.key(one_line(value)): code for code, value in enumerate(values)}


def _other_names(schema: Schema) -> dict[str, int]:
    """What programs call the attributes: `petal.width` in R, `petal_width`, and `feature_3` in scikit-learn."""
    meanings: dict[str, set[int]] = {}
    # Once a column is left out, a position could count it or not.
    has_positions = len(schema.columns) <= len(schema.names)
    for place, column in enumerate(schema.attributes):
        for mark in "._":
            meanings.setdefault(re.sub(r"\W", mark, fold(column.name)), set()).add(place)
        if has_positions:
            meanings.setdefault(f"feature_{place}", set()).add(place)
    return {name: min(places) for name, places in meanings.items() if len(places) == 1}


def _threshold(sign: str, text: str) -> tuple[float, float]:
    """The number that `<=` would have, and how far off a number may be that rounds to this text."""
    spelled = text.replace(",", ".").replace("−", "-")
    try:
        number = float(spelled)
        last_digit = 10.0 ** int(Decimal(spelled).as_tuple().exponent)
    except (ValueError, ArithmeticError):
        number = math.nan
    if not math.isfinite(number):
        raise TreevizError(f"the threshold {quoted(text)} is not a number.")
    # A half may round either way, even in single precision. But between whole numbers every threshold is a half, and
    # a test that is off by one must not pass for a rounded one.
    rounding = last_digit * (0.499_999 if last_digit == 1 else 0.501)
    return _at_most(sign, number), rounding


def _at_most(sign: str, number: float) -> float:
    """`x < t` takes the same rows as `x <=` the number just below t."""
    return math.nextafter(number, -math.inf) if sign in _STRICT else number
