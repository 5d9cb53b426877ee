"""Nested Python dicts and JSON, which are parsed and never run:

{'Outlook': {'Overcast': 'Yes', 'Rain': {'Wind': {'Strong': 'No', 'Weak': 'Yes'}}}}
{"attribute": "Wind", "children": {"Strong": {"label": "No"}, "Weak": {"label": "Yes"}}}
"""

import ast
import re
import warnings
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate

from treeviz.errors import TreevizError
from treeviz.homework.printed import Branch, Line, Printed, Unreadable, reading
from treeviz.homework.vocabulary import Vocabulary
from treeviz.words import one_line, quoted, shortened

LONGEST = 1_000_000
"""In characters. Python's parser takes some hundred bytes for each."""

_STRING = r"""'(?:[^'\\\n]|\\.)*+'|"(?:[^"\\\n]|\\.)*+\""""
_START = re.compile(rf"\{{\s*+(?:{_STRING})\s*+:")
_GOES_ON = re.compile(rf",?\s*+\}}|,\s*+(?:{_STRING}|[-0-9.]++|True|False) ?:")
_TOKEN = re.compile(rf"(?<!\\)(?:{_STRING})|[{{}}]")
_ATTRIBUTE_KEYS = ("attribute", "feature", "attr", "name", "split")
_BRANCH_KEYS = ("children", "branches", "nodes", "values")
_CLASS_KEYS = ("label", "class", "prediction", "leaf", "result")


def trees(lines: list[Line], words: Vocabulary) -> Iterator[Printed]:
    text = "\n".join(line.text for line in lines)
    starts = [0, *accumulate(len(line.text) + 1 for line in lines)] if "{" in text else []
    for start, end in _dicts(text, words):
        first, last = (bisect_right(starts, place) - 1 for place in (start, end - 1))
        tree = _tree(text[start:end], lines[first : last + 1], words)
        if _GOES_ON.match(text, end):
            tree.problem = Unreadable.at(lines[last], "the dict closes here, but its text goes on.").message
        yield tree


def _dicts(text: str, words: Vocabulary) -> list[tuple[int, int]]:
    """Where those that may be trees start and end."""
    spans: list[tuple[int, int, str]] = []
    end = 0
    while found := _START.search(text, end):
        end, strings = _extent(text, found.start())
        literal = "".join(text[found.start() : end].split())
        # A dict of gains or of one row's cells is flat, and one of scores names no attribute.
        if literal.count("{") > 1 and any(words.attribute(string[1:-1]) is not None for string in strings):
            while spans and f":{spans[-1][2]}" in literal:  # a recursion printed its subtrees on the way
                spans.pop()
            spans.append((found.start(), end, literal))
    return [(start, end) for start, end, _ in spans]


def _extent(text: str, start: int) -> tuple[int, set[str]]:
    """Where a dict ends, and the strings in it. One that is never closed ends at its last brace or string."""
    depth, end, strings = 0, start + 1, set()
    for token in _TOKEN.finditer(text, start):
        end = token.end()
        depth += {"{": 1, "}": -1}.get(token[0], 0)
        strings.add(token[0])
        if depth == 0:
            break
    return end, strings


def parsed(source: str, lines: list[Line], mode: str) -> ast.AST:
    """The syntax of some Python, which stands on these lines."""
    if len(source) > LONGEST:
        raise Unreadable.at(lines[0], f"a tree in Python or JSON may have at most {LONGEST:,} characters.")
    try:
        with warnings.catch_warnings(action="ignore"):  # about a stray backslash, say
            return ast.parse(source, mode=mode)
    except SyntaxError as error:
        line = lines[min(error.lineno or 1, len(lines)) - 1]
        raise Unreadable.at(line, f"this is not whole Python or JSON: {error.msg.partition(' on line')[0]}.") from None
    except (ValueError, RecursionError, MemoryError):
        raise Unreadable.at(lines[0], "this is nested too deeply to be read.") from None


def _tree(literal: str, lines: list[Line], words: Vocabulary) -> Printed:
    tree = Printed(lines[0].number, lines[-1].number, Branch(lines[0]))
    assert tree.root
    try:
        expression = parsed(literal, lines, "eval")
        assert isinstance(expression, ast.Expression)
        leaves = (value for each in ast.walk(expression) if isinstance(each, ast.Dict) for value in each.values)
        tree.is_evident = any(_is_class(leaf, words) for leaf in leaves) and not _is_table(expression.body, words)
        _fill(tree.root, _unwrapped(expression.body, words), lines, words)
    except TreevizError as error:
        tree.problem = error.message
    return tree


def _is_class(node: ast.expr, words: Vocabulary) -> bool:
    text = _scalar(node)
    return text is not None and words.label(text) is not None


def _is_table(node: ast.expr, words: Vocabulary) -> bool:
    """Whether it has an entry for each of several attributes, as a DataFrame's `to_dict` does."""
    keys = [_scalar(key) or "" for key in node.keys] if isinstance(node, ast.Dict) else []
    return sum(words.attribute(key) is not None for key in keys) > 1


def _unwrapped(node: ast.expr, words: Vocabulary) -> ast.expr:
    """The tree in `{"tree": …, "accuracy": …}`."""
    return _fields(node).get("tree", node) if words.attribute("tree") is None else node


def _fields(node: ast.expr) -> dict[str, ast.expr]:
    if not isinstance(node, ast.Dict):
        return {}
    return {_scalar(key) or "": value for key, value in zip(node.keys, node.values, strict=True)}


def _fill(branch: Branch, node: ast.expr, lines: list[Line], words: Vocabulary) -> None:
    """Give a branch its class or its branches. Python's parser refuses whatever is too deep to recurse on."""
    with reading(lines[node.lineno - 1]):
        fork = _fork(node)
        if fork is None:
            branch.label = _label(node, words)
            return
    name, values = fork
    for key, below in zip(values.keys, values.values, strict=True):
        line, value = lines[(key or below).lineno - 1], _scalar(key)
        with reading(line):
            if value is None:
                raise TreevizError(f"a key below {quoted(name)} is not a value.")
            test = words.edge(name, value)
        # A whole tree may be on one line, so a branch quotes only its own part of it.
        part = f"{name!r}: {{{value!r}: {'…' if _scalar(below) is None else repr(_scalar(below))}}}"
        branch.below.append(Branch(Line(line.number, part), test))
        _fill(branch.below[-1], below, lines, words)


def _fork(node: ast.expr) -> tuple[str, ast.Dict] | None:
    """A fork's attribute, and its dict of branches."""
    fields = _fields(node)
    if isinstance(node, ast.Dict) and len(node.keys) == 1 and isinstance(node.values[0], ast.Dict):
        return next(iter(fields)), node.values[0]
    name = next((_scalar(fields[key]) for key in _ATTRIBUTE_KEYS if key in fields), None)
    values = next((fields[key] for key in _BRANCH_KEYS if key in fields), None)
    return (name, values) if name and isinstance(values, ast.Dict) and values.keys else None


def _label(node: ast.expr, words: Vocabulary) -> int | None:
    fields = _fields(node)
    text = next(filter(None, (_scalar(fields.get(key)) for key in _CLASS_KEYS)), None) or _scalar(node)
    if text is None:
        keys = shortened(", ".join(fields), 40)
        what = f"the dict with the keys {quoted(keys)}" if fields else "a part of it"
        raise TreevizError(f"{what} is neither a class nor a fork such as {{attribute: {{value: …}}}}.")
    outcome = words.outcome(text)
    if outcome is None:
        raise words.not_a_class(text)
    return outcome.label


def _scalar(node: ast.expr | None) -> str | None:
    """A plain value as text, or None for anything else."""
    match node:
        case ast.Constant(str(text)):  # JSON writes an emoji as two halves
            return one_line(text.encode("utf-16", "surrogatepass").decode("utf-16", "replace"))
        case ast.Constant(int() | float() | None as value) if not isinstance(value, int) or value.bit_length() < 1_000:
            return str(value)
        case ast.UnaryOp(ast.USub(), ast.Constant(int() | float()) as number):
            return f"-{_scalar(number)}"
        case ast.Name("true" | "false" | "null" | "nan" | "NaN" as word):
            return word
        case ast.Attribute(ast.Name("np"), "True_" | "False_" as word):
            return word.rstrip("_")
        case ast.Call(ast.Attribute(ast.Name("np")), [only], []) | ast.List([only]):  # as NumPy 2 prints: np.int64(1)
            return _scalar(only)
    return None
