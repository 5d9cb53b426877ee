"""Find the printed trees in a text: the course's format, in any spacing, or Weka's.

Other text divides the lines into runs of branches. Indentation then nests each run into one tree, or several.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import islice

from treeviz.data.dataset import Schema
from treeviz.data.problems import quoted
from treeviz.errors import Message, TreevizError
from treeviz.homework.lines import NO_CLASS, Branch, LineReader
from treeviz.learn.split import Operator

LONGEST_LINE = 100_000
MOST_TREES = 500

_BARS = "|│"
_BODY = re.compile(rf"[^{_BARS}\s]|$")
# A class alone on a line is a one-leaf tree under "Pruned tree:", but a figure under "Accuracy of the tree:".
_ANNOUNCES_TREE = re.compile(r"(?i)(?!.*(accura|predict|depth|size|number)).*(tree|prun)")


@dataclass(eq=False)
class Submitted:
    """One tree: a root with no test of its own, or the reason that it cannot be read."""

    root: Branch
    heading: str = ""
    problem: Message | None = None

    @property
    def may_be_prose(self) -> bool:
        """Whether it is a single line with no class, such as `K = 10` where an attribute is called K."""
        lines = self.root.below
        return len(lines) == 1 and lines[0].label is None and not lines[0].below


@dataclass(frozen=True)
class _Line:
    number: int
    margin: str
    body: str

    @classmethod
    def of(cls, number: int, text: str) -> "_Line":
        start = next(_BODY.finditer(text)).start()
        return cls(number, text[:start], text[start:].rstrip())

    @property
    def text(self) -> str:
        return (self.margin + self.body).strip()

    @property
    def bars(self) -> int:
        return sum(map(self.margin.count, _BARS))

    @property
    def is_indented_by_bars(self) -> bool:
        """A table's row starts with a bar too, but it also ends with one."""
        return self.bars > 0 and self.body[-1] not in _BARS


@dataclass
class _Run:
    """Lines with no other text between them."""

    heading: str
    branches: list[tuple[_Line, Branch]] = field(default_factory=list)
    leaf: Branch | None = None
    """The one-leaf tree that stands here in place of branches."""


def parse(text: str, schema: Schema) -> list[Submitted]:
    """Every tree in a text. Raises TreevizError if there is none."""
    reader = LineReader(schema)
    every_line = (_Line.of(n, line[:LONGEST_LINE]) for n, line in enumerate(re.split(r"\r\n|[\r\n]", text), 1))
    lines = [line for line in every_line if line.body]
    found = [tree for run in _runs(lines, reader) for tree in _trees(run)]
    trees = [tree for tree in found if not tree.may_be_prose]
    if not trees:
        leaves = filter(None, (_leaf(line, reader) for line in lines))
        trees = found or list(map(Submitted, islice(leaves, MOST_TREES + 1)))
    if len(trees) > MOST_TREES:
        raise TreevizError(f"A file may hold at most {MOST_TREES} trees. Check that this one is a submission.")
    if not trees:
        example = f"{schema.attributes[0].name} = … : {schema.classes[0]}" if schema.attributes else schema.classes[0]
        seen = f"Line {lines[0].number} is {quoted(lines[0].text)}" if lines else "The text is empty"
        raise TreevizError(f"No tree was found. {seen}, where a branch such as {quoted(example)} was expected.")
    return trees


def _runs(lines: list[_Line], reader: LineReader) -> Iterator[_Run]:
    run = _Run("")
    for line, following in zip(lines, [*lines[1:], None], strict=False):
        last = run.branches[-1][1] if run.branches else None
        if found := _branch(line, reader):
            run.branches.append(found)
        elif last and last.label is None and (label := reader.lone_class(line.body)) is not None:
            last.label = label
        elif not last and _ANNOUNCES_TREE.match(run.heading) and (leaf := _leaf(line, reader)):
            yield _Run(run.heading, leaf=leaf)
            run = _Run("")
        elif problem := _misprint(line, following, last is not None, reader):
            run.branches.append((line, Branch(line.number, problem=Message(problem))))
        elif last or any(map(str.isalpha, line.body)):  # a rule of dashes keeps the heading above it
            yield run
            run = _Run(line.body if any(map(str.isalpha, line.body)) else "")
    yield run


def _branch(line: _Line, reader: LineReader) -> tuple[_Line, Branch] | None:
    branch = reader.branch(line.number, line.body)
    if branch is None and line.margin.endswith("|"):  # the bar may belong to a name, as in |x|
        line = _Line(line.number, line.margin[:-1], "|" + line.body)
        branch = reader.branch(line.number, line.body)
    in_table = line.bars and not line.is_indented_by_bars
    return (line, branch) if branch and (branch.is_understood or not in_table) else None


def _leaf(line: _Line, reader: LineReader) -> Branch | None:
    label = reader.lone_class(line.text)
    return None if label in (None, NO_CLASS) else Branch(line.number, label=label)


def _misprint(line: _Line, following: _Line | None, in_tree: bool, reader: LineReader) -> str:
    """What is wrong with a line that is no branch but stands where one should; empty for ordinary text."""
    problem = reader.unknown_attribute(line.body)
    if not line.is_indented_by_bars:
        opens_subtree = following is not None and following.is_indented_by_bars
        return problem if opens_subtree and (in_tree or line.body.endswith(":")) else ""
    if not problem and in_tree and any(map(str.isalnum, line.body)):
        return f"{quoted(line.body)} is not a branch of the form attribute = value : class."
    return problem


def _trees(run: _Run) -> Iterator[Submitted]:
    if run.leaf:
        yield Submitted(run.leaf, run.heading)
    if not run.branches:
        return
    # Spaces show the depth only where there are forks and no bars.
    by_bars = any(line.bars for line, _ in run.branches) or all(b.label is not None for _, b in run.branches)
    tree = Submitted(Branch(run.branches[0][0].number), run.heading)
    tests = _RootTests()
    above: list[tuple[int, Branch]] = []
    for line, branch in run.branches:
        depth = line.bars if by_bars else len(line.margin.expandtabs(4))
        while above and above[-1][0] >= depth:
            above.pop()
        if not above and not branch.problem:
            if tests.exclude(branch):
                yield tree
                tree = Submitted(Branch(line.number))
                tests = _RootTests()
            tests.add(branch)
        (above[-1][1] if above else tree.root).below.append(branch)
        above.append((depth, branch))
        if branch.problem and not tree.problem:
            tree.problem = replace(branch.problem, cause=f"Line {line.number}: {branch.problem.cause}")
    yield tree


class _RootTests:
    """The branches of a root so far. A line that cannot join them starts the next tree."""

    def __init__(self) -> None:
        self.attribute: int | None = None
        self.values: dict[Operator, set[float | None]] = {}

    def add(self, branch: Branch) -> None:
        self.attribute = branch.attribute
        if branch.is_understood:
            self.values.setdefault(branch.operator, set()).add(branch.value)

    def exclude(self, branch: Branch) -> bool:
        if self.attribute not in (None, branch.attribute):
            return True
        if branch.operator is Operator.EQUALS and Operator.DIFFERS not in self.values:
            # Only a multiway fork repeats an operator.
            return branch.value in self.values.get(Operator.EQUALS, ())
        return branch.operator in self.values
