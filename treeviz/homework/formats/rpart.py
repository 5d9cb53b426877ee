"""R's rpart, which numbers the branches of node n as 2n and 2n + 1:

1) root 14 5 Yes (0.36 0.64)
  2) Outlook=Rain,Sunny 10 5 No (0.50 0.50) *
"""

import re
from collections.abc import Iterator
from dataclasses import replace

from treeviz.errors import TreevizError
from treeviz.homework.printed import Branch, Counts, Line, Printed, Test, Unreadable, reading
from treeviz.homework.vocabulary import SIGN, Vocabulary
from treeviz.learn.split import Operator
from treeviz.words import quoted

# R Markdown starts each line of output with ##.
_NUMBERED = re.compile(r"[#\s]*+([0-9]{1,400})\) (.*)")
_ROOT = re.compile(r"[#\s]*+1\) root [0-9]")
_NODE = re.compile(r"(?P<test>.+) (?P<rows>[0-9]{1,12}) (?P<errors>[0-9]{1,12}) (?P<label>.+)")
_SHARES = re.compile(r"[0-9.e -]+\)(?P<star> \*)?")
_PREAMBLE = re.compile(r"[#\s]*+(n= ?[0-9]|node\), split|\* denotes|$)")


def trees(lines: list[Line], words: Vocabulary) -> Iterator[Printed]:
    for start in [place for place, line in enumerate(lines) if _ROOT.match(line.text)]:
        first, end = start, start + 1
        while first and _PREAMBLE.match(lines[first - 1].text):
            first -= 1
        while end < len(lines) and _belongs(lines[end], lines[end + 1 : end + 2]):
            end += 1
        tree = Printed(lines[first].number, lines[end - 1].number, hides_missing=True)
        try:
            tree.root = _root(lines[start:end], words)
        except TreevizError as error:
            tree.problem = error.message
        for line in lines[end : end + 1]:
            tree.doubt = _not_a_node(line).message
        yield tree


def _belongs(line: Line, following: list[Line]) -> bool:
    """Whether it is a further node, or stands between two."""

    def is_node(each: Line) -> bool:
        return bool(_NUMBERED.match(each.text)) and each.text.endswith((")", "*")) and not _ROOT.match(each.text)

    return not _ROOT.match(line.text) and any(map(is_node, [line, *following]))


def _not_a_node(line: Line) -> Unreadable:
    form = "node) split n loss yval (yprob)"
    return Unreadable.at(line, f"{quoted(line.text.strip())} is not a node of a classification tree: {form}.")


def _root(lines: list[Line], words: Vocabulary) -> Branch:
    nodes: dict[int, Branch] = {}
    for line in lines:
        numbered = _NUMBERED.match(line.text)
        before, _, after = " ".join(numbered[2].split() if numbered else []).rpartition(" (")
        node, shares = _NODE.fullmatch(before), _SHARES.fullmatch(after)
        if not (numbered and node and shares):
            raise _not_a_node(line)
        number = int(numbered[1])
        if number in nodes or (number != 1 and number // 2 not in nodes):
            raise Unreadable.at(line, f"node {number} is repeated, or the node above it is absent.")
        counts = Counts(f"{node['rows']} {node['errors']}", unnamed=(int(node["rows"]), int(node["errors"])))
        with reading(line):
            if (label := words.label(node["label"])) is None:
                raise words.not_a_class(node["label"])
            test = _test(node["test"], words) if nodes else None
        nodes[number] = Branch(line, test, label if shares["star"] else None, counts)
        if number > 1:
            nodes[number // 2].below.append(nodes[number])
    for fork in nodes.values():
        _pair_groups(fork.below)
    return nodes[1]


def _test(text: str, words: Vocabulary) -> Test:
    """Several values, as in `Outlook=Rain,Sunny`, give a test that lists them."""
    sign = SIGN.search(text)
    if not sign:
        raise TreevizError(f"{quoted(text)} is not a test.")
    name, value = text[: sign.start()].strip(), text[sign.end() :].strip()
    test = words.test(name, sign[0], value)
    codes = {words.code(test.attribute, each) for each in value.split(",")}
    if test.is_unseen and None not in codes:
        return replace(test, operator=Operator.DIFFERS, among=frozenset(code for code in codes if code is not None))
    return test


def _pair_groups(branches: list[Branch]) -> None:
    """A group of values against a single one is that one against the rest."""
    for branch in branches:
        if branch.test and branch.test.among:
            single = [other.test.value for other in branches if other.test and other.test.operator is Operator.EQUALS]
            if not single or single[0] in branch.test.among:
                cause = "it groups values. Only a branch for each value, or one value against the rest, can be judged."
                raise Unreadable.at(branch.line, cause)
            branch.test = replace(branch.test, value=single[0])
