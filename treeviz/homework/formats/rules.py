"""treeviz's IF-THEN rules, one a leaf in printed order:

    - IF `Outlook` = `Rain` AND `Wind` = `Weak` THEN `Yes` (support 3 rows, accuracy 100.0%)

A rule leaves out a bound that a later one implies. So the rules for x <= 1, 1 < x <= 2 and x > 2 do not say which
threshold is the root's, and the judge is given each reading.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby

from treeviz.errors import Cure, TreevizError
from treeviz.homework.formats.exports import title_in
from treeviz.homework.printed import Branch, Counts, Line, Printed, Test, Unreadable, reading
from treeviz.homework.vocabulary import Vocabulary
from treeviz.learn.split import Operator
from treeviz.words import quoted

MOST_STEPS = 3_000_000
"""How often, in all, a rule may be looked at while its tree is pieced together."""

_SPAN = re.compile(r"(`++)(.+?)(?<!`)\1(?!`)")
_RULE = re.compile(r"- (?:ALWAYS|IF (?P<tests>.+) THEN) ` \(support (?P<rows>[0-9,]{1,15}) rows?, [^()]*\)")
_TEST = re.compile(r"` (?:(=|!=|<=|>) `|(is missing))")
_LONGEST_FENCE = "`" * 20


@dataclass(frozen=True)
class _Rule:
    line: Line
    tests: list[Test]
    label: int | None
    counts: Counts


@dataclass
class _Effort:
    left: int = MOST_STEPS


@dataclass(eq=False, slots=True)
class _Rules(Branch):
    """A branch, with the rules of the leaves below it."""

    rules: list[_Rule] = field(default_factory=list)
    path: frozenset[tuple[int, Operator, float | None]] = frozenset()
    effort: _Effort = field(default_factory=_Effort)
    readings: list[list[Branch]] | None = None

    def forks(self) -> list[list[Branch]]:
        if self.readings is None:
            self.readings = [] if self.label is not None else list(self._readings())
            if self.label is None and not self.readings:
                raise Unreadable.at(self.line, "this rule and those after it are not the leaves of one tree.")
        return self.readings

    def _readings(self) -> Iterator[list[Branch]]:
        # A rule names its attributes in the order that the path first tests them.
        tested = {attribute for attribute, _, _ in self.path}
        newcomer = next((test.attribute for test in self.rules[0].tests if test.attribute not in tested), None)
        self._spend(len(self.rules))
        open_tests = [test for rule in self.rules for test in rule.tests if _key(test) not in self.path]
        for attribute in dict.fromkeys(test.attribute for test in open_tests):
            if attribute in tested or attribute == newcomer:
                for pivot in _pivots([test for test in open_tests if test.attribute == attribute]):
                    if branches := self._divided(pivot):
                        yield branches

    def _divided(self, pivot: Test) -> list[Branch]:
        """Empty unless each rule lies within one branch, and each branch's rules are together."""
        sides = []
        for rule in self.rules:
            self._spend(1)
            if (side := _side(rule, pivot)) is None:
                return []
            sides.append(side)
        groups = [list(group) for _, group in groupby(zip(sides, self.rules, strict=True), lambda pair: _key(pair[0]))]
        if len(groups) > len(set(map(_key, sides))):
            return []
        return [_branch(group[0][0], [rule for _, rule in group], self) for group in groups]

    def _spend(self, steps: int) -> None:
        self.effort.left -= steps
        if self.effort.left < 0:
            raise TreevizError("These rules are too many to piece together.", Cure("give the tree as printed text"))


def _branch(test: Test | None, rules: list[_Rule], parent: _Rules) -> _Rules:
    path = parent.path | {_key(test)} if test else parent.path
    branch = _Rules(rules[0].line, test, rules=rules, path=path, effort=parent.effort)
    if len(rules) == 1 and all(_key(each) in path for each in rules[0].tests):
        branch.label, branch.counts = rules[0].label, rules[0].counts
    return branch


def _key(test: Test) -> tuple[int, Operator, float | None]:
    return test.attribute, test.operator, test.value


def _pivots(tests: list[Test]) -> list[Test]:
    """A test for each fork that could come next on one attribute: `>`, `!=`, or else any, for a branch a value."""
    bounds = [test for test in tests if test.operator not in (Operator.EQUALS, Operator.IS_MISSING)]
    return list({test.value: test for test in bounds}.values()) or tests[:1]


def _side(rule: _Rule, pivot: Test) -> Test | None:
    """The branch of the pivot's fork that all of a rule's rows take."""

    def side(operator: Operator) -> Test:
        return Test(pivot.attribute, operator, pivot.value, pivot.spelling)

    for test in rule.tests:
        if test.attribute != pivot.attribute:
            continue
        if test.operator is Operator.IS_MISSING or pivot.operator in (Operator.EQUALS, Operator.IS_MISSING):
            return test
        if test.operator is Operator.EQUALS:
            return side(Operator.EQUALS if test.value == pivot.value else Operator.DIFFERS)
        if test.value == pivot.value:
            return side(test.operator)
        is_bound = test.operator is not Operator.DIFFERS and test.value is not None and pivot.value is not None
        if is_bound and ((test.value or 0) < (pivot.value or 0)) == (test.operator is Operator.AT_MOST):
            return side(test.operator)
    return None


def trees(lines: list[Line], words: Vocabulary) -> Iterator[Printed]:
    starts = [place for place, line in enumerate(lines) if line.text.startswith("# Rules for `")]
    for start, limit in zip(starts, [*starts[1:], len(lines)], strict=False):
        items = [place for place in range(start, limit) if lines[place].text.startswith(("- IF", "- ALW", "- OTHER"))]
        if not items:
            continue
        own = lines[start : items[-1] + 1]
        tree = Printed(own[0].number, own[-1].number, title=title_in(own))
        try:
            rules = list(_rules(lines[items[0] : items[-1] + 1], words))
            tree.root = _branch(None, rules, _Rules(own[0]))
        except TreevizError as error:
            tree.problem = error.message
        yield tree


def _rules(lines: list[Line], words: Vocabulary) -> Iterator[_Rule]:
    for line in lines:
        if line.text.startswith("## ") and line is not lines[0]:  # the rest are for values that have no branch
            return
        with reading(line):
            yield _rule(line, words)


def _rule(line: Line, words: Vocabulary) -> _Rule:
    # With each code span cut down to one backtick, no name can be taken for a word of the rule.
    text = "" if _LONGEST_FENCE in line.text else line.text
    spans = (span[2].strip() for span in _SPAN.finditer(text))
    rule = _RULE.fullmatch(_SPAN.sub("`", text))
    signs = [_TEST.fullmatch(test) for test in rule["tests"].split(" AND ")] if rule and rule["tests"] else []
    if not rule or not all(signs):
        raise TreevizError(f"{quoted(line.text)} is not a rule.")
    tests = [words.test(next(spans), sign[1] or sign[2], next(spans) if sign[1] else "") for sign in signs if sign]
    if (label := words.label(name := next(spans, ""))) is None:
        raise words.not_a_class(name)
    rows = int(rule["rows"].replace(",", "") or 0)
    return _Rule(line, tests, label, Counts(f"support {rule['rows']}", unnamed=(rows,)))
